//! `solve`, `check`, `sample` and `stats`.

use tilebase::{Notation, Order, Solver};

use crate::{
    common::{board, every_board, known_histograms},
    run::{folder_with, run, run_in},
};

#[test]
fn solve_has_a_line_for_each_board_in_each_mode() {
    let boards = "123406758 123456780 213456780";
    run(&format!("solve {boards}"), "").prints("dr\n\nunsolvable\n");
    run(&format!("solve --moves tile {boards}"), "").prints("ul\n\nunsolvable\n");
    run(&format!("solve --moves numbers {boards}"), "").prints("5 8\n\nunsolvable\n");
    run(&format!("solve --count {boards} 867254301"), "").prints("1\n1\n0\n40\n");
    run(&format!("solve --next {boards} 234150768"), "").prints("d\n\nunsolvable\nudl\n");
    run(&format!("solve --all --keep-going 123455780 {boards}"), "").ends(
        2,
        "1\terror\n2\tdr\n3\t\n4\tunsolvable\n",
        &[],
    );
    run("solve --format jsonl 123406758 213456780", "").prints(concat!(
        r#"{"board":[1,2,3,4,0,6,7,5,8],"goal":[1,2,3,4,5,6,7,8,0],"distance":2,"path":"dr","next":"d","count":1}"#,
        "\n",
        r#"{"board":[2,1,3,4,5,6,7,8,0],"goal":[1,2,3,4,5,6,7,8,0],"distance":-1,"path":null,"next":null,"count":0}"#,
        "\n"
    ));
}

#[test]
fn the_order_is_of_the_printed_letters() {
    run("solve --order ldru 234150768", "").prints("ldruullddrurdllurrd\n");
    run("solve --moves tile 234150768", "").prints("urdldrruuldlurrdlul\n");
    run("solve --next --moves numbers --order ldru 234150768", "").prints("5 8 4\n");
    run("solve --order udl 234150768", "").fails(&["u, d, l and r"]);
}

#[test]
fn solve_in_bulk_gives_the_first_path_in_input_order() {
    // Some 2x4 paths are too long for the cache that bulk runs use.
    for goal in ["5 8 3/1 0 7/2 6 4", "0 1 2 3/4 5 6 7"].map(board) {
        let (solver, order) = (Solver::new(&goal).unwrap(), "rdlu".parse::<Order>().unwrap().opposite());
        let boards: Vec<_> = every_board(goal.size()).step_by(if goal.size().cells() == 9 { 5 } else { 1 }).collect();
        let first = |board| solver.solutions(board, order).unwrap().next().map(Result::unwrap);
        let line =
            |board| first(board).map_or("unsolvable\n".into(), |path| format!("{}\n", path.display(Notation::Tile)));
        let folder = folder_with(&[(
            "boards",
            boards.iter().map(|board| format!("{board:#}\n")).collect::<String>().as_bytes(),
        )]);
        let arguments = format!(
            "solve boards --moves tile --order rdlu --threads 3 --goal {}",
            format!("{goal:#}").replace(' ', "+")
        );
        run_in(&folder, &arguments, "").prints(&boards.iter().map(line).collect::<String>());
    }
}

#[test]
fn a_drawing_fits_the_width_and_marks_each_moved_tile() {
    let drawing = run("solve --show 867254301", "").stdout;
    assert_eq!(drawing.lines().map(|line| line.chars().count()).max(), Some(76));
    assert_eq!((drawing.matches('┌').count(), drawing.matches('[').count()), (32, 31));
}

#[test]
fn check_exits_by_its_verdicts() {
    run("check 123406758 --solution Down,Right", "").prints("optimal 2 moves\n");
    run("check 213456780 --solution -1", "").prints("optimal claim of no solution; the board can't reach the goal\n");
    let hinted = "unfinished 2 moves; the least is 2; move 1 loses ground; it ends 4 from the goal; it works with --moves tile\n";
    run("check 123406758 --solution ul", "").ends(1, hinted, &[]);
    run("check 123406758 --solution 5+8", "").fails(&["--moves numbers"]);

    let sheet = "board,answer\n123406758,\"['Down', 'Right']\"\n123406758,no idea\n123456780,\n";
    let graded = "board,answer,verdict,length,distance,mistake,hint\n123406758,\"['Down', 'Right']\",optimal,2,2,,\n123406758,no idea,unreadable,,2,,\n123456780,,optimal,0,0,,\n";
    run("check --solution-column Answer --annotate", sheet).ends(
        1,
        graded,
        &["2 optimal", "0 illegal", "1 unreadable"],
    );
    run("check --solution-column answer", "123406758\n").fails(&["answer"]);
}

#[test]
fn replies_and_steps_add_their_fields_and_totals() {
    let sheet = "board,reply\n123406758,So. Answer: uddr\n123406758,No idea.\n213456780,Answer: u\n";
    let graded = concat!(
        "board,reply,verdict,length,distance,mistake,hint,remaining,steps\n",
        "123406758,So. Answer: uddr,suboptimal,4,2,1,,0,\"[3,2,1,0]\"\n",
        "123406758,No idea.,unreadable,,2,,,2,\n",
        "213456780,Answer: u,unsolvable,1,-1,,,-1,[-1]\n",
    );
    let totals = "3 checked: 0 optimal, 1 suboptimal, 0 illegal, 0 unfinished, 1 unsolvable, 1 unreadable\n";
    run("check --solution-column reply --reply --steps --annotate", sheet).ends(1, graded, &[totals]);
    let steps = run("check 123406758 --solution uddr --steps --format jsonl", "").stdout;
    assert!(steps.ends_with("\"hint\":null,\"steps\":[3,2,1,0]}\n"), "{steps}");
    run("check 123406758 --solution dr --reply-pattern dr", "").fails(&["--reply-pattern", "group"]);
}

#[test]
fn the_quotes_of_a_json_string_are_not_the_reply() {
    let replies = "{\"board\":\"123406758\",\"r\":\"dr\"}\n{\"board\":\"123406758\",\"r\":\"\"}\n";
    let graded = "optimal 2 moves\nunreadable reply with no answer; the least is 2\n";
    run("check --solution-column r --reply", replies).ends(1, graded, &[]);
    run("check --solution-column r --reply-pattern ^(dr)$", replies).ends(1, graded, &[]);
}

#[test]
fn bad_bytes_spoil_only_their_own_solution() {
    // Together, the halves in the first sheet make a character.
    for [first, second] in [[0xC3, 0xA9], [0xFF, 0xFF]] {
        let sheet =
            [&b"board,path\n123406758,dr\n123406758,"[..], &[first], b"\n123406758,", &[second], b"\n123406758,dr\n"];
        let bad = "unreadable text: can't read \"\u{FFFD}\" as moves; the least is 2\n";
        let graded = format!("optimal 2 moves\n{bad}{bad}optimal 2 moves\n");
        run("check --solution-column path", sheet.concat()).ends(1, &graded, &[]);
    }
}

#[test]
fn what_solve_writes_check_finds_optimal() {
    let solved =
        run("solve --pairs --format jsonl 283164705 123804765 213456780 123456780 123456780 123456780", "").stdout;
    let checked = run("check --solution-column path", solved);
    assert_eq!(checked.code, 0);
    assert!(checked.stderr.contains("3 checked: 3 optimal"));
}

#[test]
fn samples_read_back_at_their_distance() {
    run("query", run("sample -n 50 --distance 20", "").stdout).prints(&"20\n".repeat(50));
    run("query", run("sample -n 50 --distance 9..9 --size 4x2", "").stdout).prints(&"9\n".repeat(50));
    run("query", run("sample -n 50 --goal snail --distance 30 --format csv", "").stdout).prints(&"30\n".repeat(50));
    run("query", run("sample -n 50 --unsolvable --format jsonl", "").stdout).prints(&"-1\n".repeat(50));
    assert!(!run("sample --size 2x2 -n 11 --unique", "").stdout.contains("1 2/3 0"));
    assert_ne!(run("sample -n 9", "").stdout, run("sample -n 9", "").stdout);
}

#[test]
fn a_range_of_walks_has_each_length_equally_often() {
    // No walk of under 7 moves has a shorter way back.
    let distances = run("query", run("sample -n 3000 --walk 0..5 --seed 1", "").stdout).stdout;
    for length in '0'..='5' {
        // Five standard deviations.
        assert!(distances.matches(length).count().abs_diff(500) < 102, "{length}");
    }
    run("sample -n 9 --walk 20..20 --seed 1", "").prints(&run("sample -n 9 --walk 20 --seed 1", "").stdout);
    run("sample --walk 0..2 --unique -n 8", "").fails(&["only 7 boards"]);
    run("sample --walk 9..3", "").fails(&["--walk", "smaller"]);
    for bad in ["5..", "..5", "1..x", "1..4294967296"] {
        run(&format!("sample --walk {bad}"), "").fails(&["--walk", "such as 1..30"]);
    }
}

#[test]
fn an_impossible_sample_says_what_is_possible() {
    run("sample --distance 40", "").fails(&["0 to 31"]);
    run("sample --distance 1000", "").fails(&["0 to 31"]);
    run("sample --distance 31 --unique -n 3", "").fails(&["only 2 boards"]);
    run("sample --distance 9..3", "").fails(&["smaller"]);
}

pub fn histogram_as_csv(histogram: &[u64]) -> String {
    let rows: String =
        histogram.iter().enumerate().map(|(distance, boards)| format!("{distance},{boards}\n")).collect();
    format!("distance,boards\n{rows}")
}

#[test]
fn stats_prints_the_known_figures() {
    let (_, histogram) = known_histograms().nth(2).unwrap();
    run("stats --goal snail --format csv", "").prints(&histogram_as_csv(&histogram));
    let text = run("stats", "").stdout;
    assert!(
        ["181440", "21.9724", "647850321  867254301", "24047  ████"].iter().all(|figure| text.contains(figure)),
        "{text}"
    );
    assert_eq!(text.lines().map(|line| line.chars().count()).max(), Some(80));
}
