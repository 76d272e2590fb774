use tilebase::{Grade, Notation, Solver, Verdict};

use crate::common::board;

fn grade(start: &str, solution: &str, notation: Notation) -> Grade {
    Solver::new(&board("123456780")).unwrap().check(&board(start), solution, notation).unwrap()
}

#[test]
fn moves_are_read_however_they_are_written() {
    let spellings = [
        "drr",
        "D R R",
        "dR2",
        "Down, right, RIGHT.",
        "['Down', 'Right', 'Right']",
        "DownRightRight",
        "d -> r -> r",
        "↓→→",
        "[\"d\",\"r2\"]",
    ];
    for solution in spellings {
        assert_eq!(grade("123056478", solution, Notation::Blank).to_string(), "optimal 3 moves", "{solution}");
    }
    assert_eq!(grade("123056478", "ul2", Notation::Tile).verdict, Verdict::Optimal);
    assert_eq!(grade("123056478", "[4, 7, 8]", Notation::Numbers).verdict, Verdict::Optimal);
}

#[test]
fn a_grade_names_the_first_move_that_went_wrong() {
    let cases = [
        ("123456780", "", "optimal 0 moves"),
        ("123406758", "dlrr", "suboptimal 4 moves; the least is 2; move 2 loses ground"),
        ("123406758", "drlr", "suboptimal 4 moves; the least is 2; move 3 loses ground"),
        ("123406758", "uddd", "illegal 4 moves; the least is 2; move 4 can't be made"),
        ("123406758", "d", "unfinished 1 move; the least is 2; it ends 1 from the goal"),
        ("123406758", "unsolvable", "unfinished claim of no solution; the least is 2"),
        ("123406758", "d then r", "illegal text: can't read \"then r\" as moves; the least is 2"),
        ("123406758", "dr0", "illegal text: can't read \"0\" as moves; the least is 2"),
        ("213456780", "ul", "unsolvable 2 moves; the board can't reach the goal"),
        ("213456780", "-1", "optimal claim of no solution; the board can't reach the goal"),
        ("213456780", " \"Unsolvable\" ", "optimal claim of no solution; the board can't reach the goal"),
    ];
    for (start, solution, expected) in cases {
        assert_eq!(grade(start, solution, Notation::Blank).to_string(), expected);
    }
    assert_eq!(grade("123406758", "5 1", Notation::Numbers).mistake, Some(2));
    assert_eq!(grade("123406758", "0", Notation::Numbers).verdict, Verdict::Illegal);
}

#[test]
fn a_hint_names_the_notation_that_would_work() {
    let hint = |solution, notation| grade("123406758", solution, notation).hint;
    assert_eq!(hint("ul", Notation::Blank), Some(Notation::Tile));
    assert_eq!(hint("dr", Notation::Tile), Some(Notation::Blank));
    assert_eq!(hint("5 8", Notation::Blank), Some(Notation::Numbers));
    assert_eq!(hint("ur", Notation::Blank), None);
}
