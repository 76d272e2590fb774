//! `--effort`, in each command that takes it.

use serde_json::{Value, json};

use crate::run::{folder_with, run, run_in};

fn output(arguments: &str, stdin: &str) -> String {
    let run = run(arguments, stdin);
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

fn far() -> String {
    output("sample --size 6x6 --seed 1", "")
}

#[test]
fn a_far_board_gets_a_path_and_bounds() {
    let board = far();
    let path = output("solve --effort 1", &board).trim().to_owned();
    let record: Value = output("solve --effort 1 --format jsonl", &board).parse().unwrap();
    let (length, lower) = (path.len() as u64, record["lower"].as_u64().unwrap());
    assert!(lower < length);
    assert_eq!([&record["path"], &record["length"], &record["distance"]], [&json!(path), &json!(length), &Value::Null]);

    run("query --effort 1", &*board).prints(&format!("{lower}..{length}\n"));
    run("query --effort 1 --count-start", &*board).prints(&format!("{}..{}\n", lower + 1, length + 1));
    run("query --effort 1 --annotate", format!("id,board\n7,{board}"))
        .prints(&format!("id,board,length,lower,distance\n7,{},{length},{lower},\n", board.trim()));
    run("query --effort 1 --explain", &*board)
        .prints(&format!("Board 1 (6x6) is between {lower} and {length} moves from the standard goal.\n"));
    let heading = format!("Board 1: {length} moves of the blank; the least is {lower} or more");
    assert!(output("draw --effort 1", &board).contains(&heading));
}

#[test]
fn what_is_cheap_is_exact() {
    let boards = "123406758 213456780 123456780";
    run(&format!("query --effort 0 {boards}"), "").prints("2\n-1\n0\n");
    run(&format!("solve --effort 9 {boards}"), "").prints("dr\nunsolvable\n\n");
    run("solve --effort 0 --annotate", "board\n123406758\n213456780\n")
        .prints("board,path,length,lower,distance\n123406758,dr,2,2,2\n213456780,,,,-1\n");
    let unsolvable = output("sample --size 30x30 --unsolvable", "");
    let record: Value = output("solve --effort 9 --format jsonl", &unsolvable).parse().unwrap();
    assert_eq!(["path", "length", "lower", "distance"].map(|name| record[name].as_i64()), [None, None, None, Some(-1)]);
    assert_eq!(output("draw --solve --effort 0 123406758", ""), output("draw --solve 123406758", ""));
}

#[test]
fn check_takes_a_shorter_path_as_proof() {
    let board = far();
    let path = output("solve --effort 0", &board);
    let check = |flags: &str| run(&format!("check {flags} --solution {}", path.trim()), &*board);
    assert!(check("--effort 0").stdout.starts_with("solved"));
    let proven = check("--effort 2");
    assert!(proven.code == 1 && proven.stdout.starts_with("suboptimal"), "{}", proven.stdout);
}

#[test]
fn a_refusal_names_the_flag_and_the_flag_is_checked() {
    let board = output("sample --size 9x9 --seed 1", "");
    for command in ["query", "solve", "draw --solve"] {
        run(command, &*board).fails(&["too far", "--effort"]);
    }
    for flags in ["solve --all", "solve --count", "solve --next", "query --solvable"] {
        run(&format!("{flags} --effort 1 123406758"), "").fails(&["cannot be used with", "--effort"]);
    }
    for effort in ["10", "-1", "high"] {
        run(&format!("solve --effort {effort} 123406758"), "").fails(&["--effort"]);
    }
}

#[test]
#[ignore = "generates a 12-cell table"]
fn a_table_changes_no_answer() {
    let (folder, boards) = (folder_with(&[]), output("sample --size 2x6 -n 20 --seed 1", ""));
    assert_eq!(run_in(&folder, "generate --size 2x6 -o table", "").code, 0);
    let solve = "solve --size 2x6 --effort 0 --format csv";
    let answers = output(solve, &boards);
    assert!(answers.contains(",\n"), "no board is far enough to tell");
    run_in(&folder, &format!("{solve} --table table"), boards).prints(&answers);
}
