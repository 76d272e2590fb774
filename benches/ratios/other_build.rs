//! The commonest work, beside the build whose binary `OTHER_BUILD` names.

use std::{env, ffi::OsStr, fs, path::Path, process::Command};

use tilebase::Size;

use crate::{
    boards::{self, MILLION, shuffled},
    commands::write_solved,
    measure::{Target, in_turns, quietly, report, scratch, skip, tilebase},
    twenty_four,
};

pub fn run() {
    let Some(other) = env::var_os("OTHER_BUILD") else { return skip("the commonest work", "OTHER_BUILD is not set") };
    let folder = scratch();
    let file = &folder.path().join("boards");
    let times = |rounds: usize, arguments: &[&str], input: &Path| {
        let theirs = || quietly(Command::new(&other).args(arguments).arg(input));
        in_turns(rounds, || quietly(&mut tilebase(arguments, input)), theirs)
    };
    let compare = |name: &str, rounds: usize, arguments: &[&str], input: &Path| {
        report(name, "the other build", times(rounds, arguments, input), Target::AtMost(1.05));
    };
    // These targets are for the build of 9bc4653.
    let outrun = |name: &str, factor: f64, arguments: &[&str]| {
        report(name, "the other build", times(11, arguments, file), Target::Faster(factor));
    };
    let write = |title: &str, template: &str, count: usize| {
        boards::write(file, title, template, b'0', shuffled(Size::EIGHT_PUZZLE).take(count));
    };
    write("", "?????????\n", 20 * MILLION);
    compare("20M packed", 21, &["query"], file);
    compare("20M packed, --pairs", 21, &["query", "--pairs"], file);
    write("", "?????????\n", MILLION);
    compare("solve, 1M packed", 21, &["solve"], file);
    outrun("solve --format csv, 1M packed", 1.7, &["solve", "--format", "csv"]);
    write_solved(file, file);
    outrun("check, 1M in CSV", 1.7, &["check", "--solution-column", "path"]);
    write("id,board,note\n", "@,?????????,week 5\n", MILLION);
    compare("1M in CSV", 21, &["query"], file);
    let sample = tilebase(&["sample", "--size", "5x5", "-n", "1000000"], "--seed=1").output().unwrap().stdout;
    let boards = String::from_utf8(sample).unwrap().replace('/', " ");
    let records: String = boards.lines().enumerate().map(|(id, board)| format!("{id},{board},week 5\n")).collect();
    fs::write(file, format!("id,board,note\n{records}")).unwrap();
    outrun("--solvable, 1M 5x5 in CSV", 2.0, &["query", "--solvable"]);
    compare("one query", 501, &["query"], Path::new("867254301"));

    searches(&other, folder.path());

    let Some(korf) = env::var_os("KORF100") else { return skip("Korf's 100", "KORF100 is not set") };
    let board = |line: &str| line.split_whitespace().take(16).collect::<Vec<_>>().join(" ") + "\n";
    fs::write(file, fs::read_to_string(korf).unwrap().lines().map(board).collect::<String>()).unwrap();
    compare("solve Korf's 100", 7, &["solve", "--goal", "blank-first"], file);
}

/// The targets are for the build of 9bc4653.
fn searches(other: &OsStr, folder: &Path) {
    let file = &folder.join("searched");
    let outrun = |name: &str, factor: f64, rounds: usize, arguments: &[&str]| {
        let answers = |command: &mut Command| command.output().unwrap().stdout;
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let times = in_turns(
            rounds,
            || ours = answers(&mut tilebase(arguments, file)),
            || theirs = answers(Command::new(other).args(arguments).arg(file)),
        );
        assert!(ours == theirs && !ours.is_empty(), "the answers differ");
        report(name, "the other build", times, Target::Faster(factor));
    };
    let table = folder.join("4x4.tbl");
    quietly(&mut tilebase(&["generate", "--size", "4x4", "-o"], &table));
    fs::write(file, tilebase(&["sample", "--size", "4x4", "-n", "1000"], "--seed=1").output().unwrap().stdout).unwrap();
    outrun("1,000 4x4, no file", 1.5, 7, &["query"]);
    outrun("1,000 4x4, from the file", 1.5, 21, &["query", "--table", table.to_str().unwrap()]);

    let Some(boards) = twenty_four::published() else { return skip("5x5 from the file", "KORF50 is not set") };
    fs::write(file, boards[..10].iter().map(|(board, _)| format!("{board}\n")).collect::<String>()).unwrap();
    let (table, _) = twenty_four::table_in(folder);
    let arguments = ["query", "--threads", "1", "--goal", "blank-first", "--table", table.to_str().unwrap()];
    outrun("ten 5x5, file, one thread", 1.6, 3, &arguments);
}
