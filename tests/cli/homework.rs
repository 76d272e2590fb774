//! `check --solution-file` with several boards.

use crate::run::{Run, folder_with, run, run_in};

/// Their solutions are `dr`, `rr` and none.
const BOARDS: &str = "123406758 123456078 213456780";
const ALL_OPTIMAL: &str = "\
a: board 1: optimal 2 moves
a: board 2: optimal 2 moves
a: board 3: optimal claim of no solution; the board can't reach the goal
";

fn graded(arguments: &str, text: impl AsRef<[u8]>) -> Run {
    run_in(&folder_with(&[("a", text.as_ref())]), &format!("check {arguments} --solution-file a"), "")
}

#[test]
fn a_file_is_read_as_people_type_and_save_it() {
    for text in [
        "dr\nrr\nunsolvable",
        "\u{FEFF}dr\r\nrr\r\n-1\r\n",
        "dr\rrr\r-1\r",
        "\ndown, right\n \nR2\n\nNo solution\n\n\n",
        "# Homework 1\n```text\ndr\nrr\n-1\n```\n",
        "1. down, right\n2. right, right\n3. -1\n",
        "0) dr\n1) rr\n2) none\n",
        "**Board 1:** dr\n**Board 2:** rr\n**Board 3:** impossible\n",
        "Case #1: dr\nCase #2: rr\nCase #3: -1\n",
        "Puzzle 1 - dr\nPuzzle 2 - rr\nPuzzle 3 -1\n",
        "a) dr\nb) rr\nc) -1\n",
        "(1) dr\n(2) rr\n(3) -1\n",
        "\"down, right\",,\nrr,,\n-1,,\n,,\n",
        "1\tdr\n2\trr\n3\t-1\n",
        "#1 - dr\n#2 - rr\n#3 - unsolvable\n",
        "1. Down 2. Right\n1. Right 2. Right\nunsolvable\n",
        "5 up, 8 left\n7 left, 8 left\nunsolvable\n",
    ] {
        let graded = graded(BOARDS, text);
        assert_eq!((graded.stdout.as_str(), graded.code), (ALL_OPTIMAL, 0), "{text:?}");
        assert_eq!(
            graded.stderr,
            "tilebase: a: 3 checked: 3 optimal, 0 suboptimal, 0 illegal, 0 unfinished, 0 unsolvable\n"
        );
    }
    let utf16: Vec<u8> = "\u{FEFF}dr\r\nrr\r\n-1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    graded(BOARDS, utf16).prints(ALL_OPTIMAL);
}

#[test]
fn a_title_does_not_stand_in_for_a_missing_solution() {
    let shifted = graded(BOARDS, "My homework\ndr\nrr\n");
    assert_eq!(shifted.stdout.matches("unreadable file: it solves board 1 a line late").count(), 3);
    assert!(graded(BOARDS, "no idea\nrr\n-1\n").stdout.contains("board 2: optimal"));
}

#[test]
fn tiles_are_not_taken_for_the_numbers_of_boards() {
    for text in ["1 2\n2 5\n", "1.0, 2.0\n2.0, 5.0\n", "1. 1 2\n2. 2 5\n"] {
        let boards = "--moves numbers --pairs 012345678 120345678 102345678 125340678";
        graded(boards, text).prints("a: board 1: optimal 2 moves\na: board 2: optimal 2 moves\n");
    }
}

#[test]
fn what_solve_prints_is_optimal_with_its_empty_lines() {
    let boards = "123456780 123406758 123456780 213456780 412/503 1+2+3+4/5+6+7+8/9+10+11+12/13+0+14+15 123456780";
    for moves in ["blank", "tile", "numbers"] {
        let arguments = format!("--moves {moves} {boards}");
        let graded = graded(&arguments, run(&format!("solve {arguments}"), "").stdout);
        assert!(graded.code == 0 && graded.stderr.contains("7 checked: 7 optimal"), "{}", graded.stdout);
    }
}

#[test]
fn a_file_that_does_not_match_the_boards_is_unreadable_for_each() {
    let counted = |found: &str| format!("it has {found} for 3 boards, and needs a line for each");
    for (text, cause) in [
        ("", counted("0 solutions")),
        ("dr\n", counted("1 solution")),
        ("dr\n\nrr\n", counted("2 solutions")),
        ("Homework\ndr\nrr\n-1\n", counted("4 solutions")),
        ("1. dr\n3. -1\n2. rr\n", "its solution 2 has the number 3, and they must be in the boards' order".into()),
        ("Board 1\ndr\nBoard 2\n", "its solution 3 has the number 2, and they must be in the boards' order".into()),
        ("Homework\n1. dr\n2. rr\n", "its solution 3 has the number 2, and they must be in the boards' order".into()),
    ] {
        let lines: String = (1..=3).map(|board| format!("a: board {board}: unreadable file: {cause}\n")).collect();
        graded(BOARDS, text).ends(1, &lines, &["a: 3 checked: 0 optimal", "3 unreadable", &cause]);
    }
}

#[test]
fn each_file_has_its_own_grades_and_totals() {
    let folder = folder_with(&[("a", b"skip\nrr\n"), ("b", b"dr\n"), ("c", b"uddr\nl\n")]);
    let (first, second) = ("1 2 3 4 0 6 7 5 8,1 2 3 4 5 6 7 8 0", "1 2 3 4 5 6 0 7 8,1 2 3 4 5 6 7 8 0");
    let csv = format!(
        "file,board,goal,verdict,length,distance,mistake,hint\n\
         a,{first},unreadable,,2,,\na,{second},optimal,2,2,,\n\
         b,{first},unreadable,,2,,\nb,{second},unreadable,,2,,\n\
         c,{first},suboptimal,4,2,1,\nc,{second},illegal,1,2,1,\n"
    );
    let totals = ["a: 2 checked: 1 optimal", "1 solution for 2", "c: 2 checked: 0 optimal, 1 sub", ": 6 checked"];
    let boards = "123406758\n123456078\n";
    run_in(&folder, "check --format csv --solution-file a b c", boards).ends(1, &csv, &totals);
    run_in(&folder, "check --format csv --solution-file a absent b c", boards).ends(2, &csv, &["absent"]);
}
