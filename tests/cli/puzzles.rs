//! `--metric`, `--alike`, and `?` in `--goal`.

use crate::{
    common::classes::{ANY, Puzzle},
    run::{folder_with, run, run_in},
};

const ROW: &str = "--goal 1+2+3+4/?+?+?+? --metric mtm";
const BOARD: &str = "7+6+5+4/3+2+1+0";

fn distance() -> u32 {
    let naive = Puzzle::new(&[1, 2, 3, 4, ANY, ANY, ANY, ANY], 4, None, true);
    naive.search(u32::MAX)[&naive.picture(&[7, 6, 5, 4, 3, 2, 1, 0])]
}

#[test]
fn output_reads_back_under_the_same_flags_or_table() {
    let folder = folder_with(&[("goal.txt", b"# First row\r\n1 2 3 4\r\n\"?\",\"?\",\"?\",\"?\"\r\n")]);
    run_in(&folder, &format!("generate {ROW} -o row.tbl"), "").prints("");
    assert!(run_in(&folder, "verify row.tbl", "").stdout.contains("2x4 in mtm, with the goal 1 2 3 4/? ? ? ?"));
    for flags in [ROW, "--table row.tbl", "--goal goal.txt --metric mtm"] {
        for format in ["csv", "jsonl"] {
            let solved = run_in(&folder, &format!("solve {flags} --format {format} {BOARD}"), "").stdout;
            run_in(&folder, &format!("query {flags}"), &*solved).prints(&format!("{}\n", distance()));
            let graded = run_in(&folder, &format!("check {flags} --solution-column path"), &*solved);
            graded.prints(&format!("optimal {} moves\n", distance()));
            run("query", solved).fails(&["goal", "'?'"]);
        }
    }
    let other = "board,goal\n7 6 5 4/3 2 1 0,1 2 3 4/5 6 7 0\n";
    run_in(&folder, "query --table row.tbl", other).fails(&["line 2", "table"]);
    run_in(&folder, &format!("query --table row.tbl --metric stm {BOARD}"), "").fails(&["generate", "--metric stm"]);
    run_in(&folder, &format!("query --table row.tbl --pairs {BOARD} {BOARD}"), "").fails(&["no given table"]);
    let larger = format!(
        "query --table row.tbl --size 5x5 {}+0+21+22+23+24",
        (1..=20).map(|it| it.to_string()).collect::<Vec<_>>().join("+")
    );
    run_in(&folder, &larger, "").fails(&["--metric mtm"]);
    run_in(&folder, "export --as c --table row.tbl", "").fails(&["plain puzzle"]);
}

#[test]
fn each_records_own_goal_is_under_the_rules() {
    let pairs = "board,goal\n213456780,123456780\n012453786,123456780\n123456780,021453786\n";
    run("query --metric mtm", pairs).prints("-1\n2\n-1\n");
    run("query --alike rows --solvable", pairs).prints("true\ntrue\ntrue\n");
    run("query --alike 112/345/670", pairs).ends(2, "0\n4\n", &["--alike", "blank"]);
    let more = format!("{pairs}123456708,123456780\n");
    run("query --alike 112/345/670 --keep-going", more).ends(2, "0\n4\nerror\n1\n", &["--alike"]);
}

#[test]
fn a_stated_goal_with_open_cells_is_refused() {
    for input in [
        "# goal: 1 2 3/? ? ?/? ? ?\n867254301\n",
        "Target = 123??????\n867254301\n",
        "{\"board\":\"867254301\",\"task\":{\"goal\":\"1 2 3/? ? ?/? ? ?\"}}\n",
        "board,final\n867254301,1 ? ? ? ? ? ? ? ?\n",
    ] {
        run("query", input).fails(&["goal"]);
    }
}

#[test]
fn what_can_not_be_done_is_refused_by_name() {
    run("query --alike 112/122/330 --size 4x4", "").fails(&["--alike", "3x3", "4x4"]);
    run("query --alike frnige 123456780", "").fails(&["--alike", "fringe"]);
    run("query --metric qtm 123456780", "").fails(&["--metric", "stm or mtm"]);
    run("query --goal 11?/???/??? 123456780", "").fails(&["tile 1 appears twice"]);
    run("query 12345678?", "").fails(&["'?'"]);
    run("stats --size 5x5 --metric mtm", "").fails(&["fit in memory"]);
    run("stats --size 4x4 --alike rows --memory-limit 10M", "").fails(&["--memory-limit"]);
    for command in ["sample", "export --as c", "nodes 123456780", "audit --estimate-column h"] {
        run(&format!("{command} --goal 123/???/???"), "board,h\n123456780,0\n").fails(&["plain puzzle"]);
        run(&format!("{command} --metric mtm"), "").fails(&["--metric"]);
    }
    run("query --blank ? --goal 12345678? 1234567?8", "").prints("1\n");
}

#[test]
fn drawings_show_slides_open_cells_and_labels() {
    let steps = run("draw --solve --metric mtm 012453786", "").stdout;
    assert!(steps.contains("2 slides of the blank") && steps.contains(">2: d2<"));
    assert_eq!(steps.matches("font-weight=\"bold\">").count(), 1 + 4);
    let exercise = run("draw --goal 123/45?/??0 --alike rows 012453786", "").stdout;
    assert!(exercise.contains("<title>1 2 3/4 5 ?/? ? 0<") && exercise.contains("<title>1 1 1/2 2 ?/? ? 0<"));
}
