//! `--effort`, `--time-limit` and `--memory-limit`, in each command that takes them.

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
fn a_time_limit_gives_what_an_effort_gives() {
    let board = far();
    let record: Value = output("solve --time-limit 0.05 --format jsonl", &board).parse().unwrap();
    let path = record["path"].as_str().unwrap();
    assert!(record["length"] == path.len() && record["lower"].as_u64().unwrap() < path.len() as u64);
    assert!(output(&format!("check --solution {path}"), &board).starts_with("solved"));
    assert!(output("query --time-limit 1e-9", &board).contains(".."));
    assert!(output("draw --time-limit 0.05", &board).contains("or more"));
    run("query --time-limit 1e30 123406758 213456780 15+14+1+6/9+11+4+12/0+10+7+3/13+8+5+2", "").prints("2\n-1\n52\n");
    assert_eq!(output("solve --time-limit 1000 --effort 1", &board), output("solve --effort 1", &board));

    for limit in ["0", "-1", "nan", "inf", "5s"] {
        run(&format!("query --time-limit {limit} 123406758"), "").fails(&["--time-limit", "positive"]);
    }
    for flags in ["solve --all", "solve --count", "solve --next", "query --solvable"] {
        run(&format!("{flags} --time-limit 1 123406758"), "").fails(&["cannot be used with", "--time-limit"]);
    }
}

#[test]
fn a_grade_under_a_limit_has_its_bounds_as_fields() {
    run("check --effort 0 --annotate --solution-column s", "board,s\n123406758,d\n213456780,d\n").ends(
        1,
        "board,s,verdict,length,distance,mistake,hint,lower,upper,remaining_lower,remaining_upper\n\
         123406758,d,unfinished,1,2,,,2,2,1,1\n213456780,d,unsolvable,1,-1,,,,,,\n",
        &[],
    );
    let record: Value = run("check --time-limit 0.05 --format jsonl --solution []", far()).stdout.parse().unwrap();
    assert!(record["remaining_lower"].as_u64().unwrap() < record["remaining_upper"].as_u64().unwrap());
}

#[test]
fn a_memory_limit_gives_the_usual_answer_or_names_itself() {
    run("solve --effort 1 --memory-limit 64MiB", far()).prints(&output("solve --effort 1", &far()));
    run("solve --effort 1 --memory-limit 1M", far()).fails(&["not enough memory", "--memory-limit"]);
    for size in ["0", "-1", "much"] {
        run(&format!("query --memory-limit {size} 123406758"), "").fails(&["--memory-limit", "positive"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_memory_limit_follows_that_of_the_process() {
    // The first rung of the beam alone takes over half of it.
    let script = format!("ulimit -d 7000; exec {} solve --effort 9 --threads 1", crate::run::BINARY);
    let mut shell = assert_cmd::Command::new("sh");
    let refused = shell.args(["-c", &script]).write_stdin(far()).output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("not enough memory"));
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
