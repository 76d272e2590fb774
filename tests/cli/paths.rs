//! `solve --compact`, `apply` and `shorten`.

use crate::run::{folder_with, run, run_in};

#[test]
fn compact_paths_are_runs_that_check_reads() {
    run("solve --compact 012453786 123456780 213456780", "").prints("R2D2\n\nunsolvable\n");
    run("solve --compact --moves tile 012453786", "").prints("L2U2\n");
    run("solve --compact --moves numbers 012453786", "").fails(&["--compact", "numbers"]);
    let solved = run("solve --compact --format csv 867254301", "").stdout;
    assert!(solved.contains("U2"));
    run("check --solution-column path", solved).prints("optimal 31 moves\n");
}

#[test]
fn apply_starts_from_the_goal_or_from_each_board() {
    run("apply ul", "").prints("1 2 3 4 0 5 7 8 6\n");
    run("apply --size 2x3 --goal blank-first R2D", "").prints("1 2 5/3 4 0\n");
    run("apply down,right 123406758", "").prints("1 2 3 4 5 6 7 8 0\n");
    run("apply --moves tile U", "123406758\n023145786\n").prints("1 2 3 4 5 6 7 0 8\n1 2 3 0 4 5 7 8 6\n");
    run("apply --moves auto 8,7", "").prints("1 2 3 4 5 6 0 7 8\n");
    run("query", run("apply --size 2x4 --format csv UL2", "").stdout).prints("3\n");
}

#[test]
fn apply_names_what_it_can_not_do() {
    run("apply --size 4x4 LU4", "").fails(&["move 5", "illegal"]);
    run("apply --size 4x4 --metric mtm LU4", "").fails(&["move 2", "illegal"]);
    run("apply sideways", "").fails(&["sideways"]);
    run("apply --goal 123/???/??? u", "").fails(&["?"]);
    run("apply --keep-going d", "123456780\n123406758\n").ends(2, "error\n1 2 3 4 5 6 7 0 8\n", &["line 1", "move 1"]);
}

#[test]
fn shorten_says_where_moves_were_lost() {
    let stretches = r#""saved":4,"stretches":[{"first":2,"last":3,"old":"ud","new":"","saved":2},{"first":5,"last":6,"old":"lr","new":"","saved":2}]}"#;
    assert!(run("shorten 123456780 --solution uudllrlu --format jsonl", "").stdout.trim_end().ends_with(stretches));
    // Twelve steps round a block lead back, so ten are two the other way.
    run("shorten 123456780 --solution uldruldruldr", "").prints("\n");
    run("shorten 123456780 --solution uldruldrul", "").prints("lu\n");
    run("shorten 123456780 --metric mtm --compact --solution U2DL2", "").prints("UL2\n");
    run("shorten 123456780 --moves numbers --solution 6,3,3,5", "").prints("6 5\n");
}

#[test]
fn shorten_takes_files_and_columns_and_reads_back() {
    let folder = folder_with(&[("path.txt", b"\xEF\xBB\xBFup, left\r\nright\r\n")]);
    run_in(&folder, "shorten 123456780 --solution-file path.txt", "").prints("u\n");
    let games = "board,moves\n123456780,ulrl\n123456780,rr\n123406758,udd\n";
    run("shorten --solution-column moves --keep-going", games).ends(2, "ul\nerror\nd\n", &["line 3", "move 1"]);
    for format in ["csv", "jsonl"] {
        let shortened = run(&format!("shorten 1+2+3+4/5+6+7+0 --solution uldruldrulrl --format {format}"), "").stdout;
        run("check --solution-column path", shortened).prints("optimal 2 moves\n");
    }
    run("shorten 123456780 --solution u --alike rows", "").fails(&["--alike"]);
}
