//! The commonest work, beside the build whose binary `OTHER_BUILD` names.

use std::{env, fs, path::Path, process::Command};

use tilebase::Size;

use crate::{
    boards::{self, MILLION, shuffled},
    commands::write_solved,
    measure::{Target, in_turns, quietly, report, scratch, skip, tilebase},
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

    let Some(korf) = env::var_os("KORF100") else { return skip("Korf's 100", "KORF100 is not set") };
    let board = |line: &str| line.split_whitespace().take(16).collect::<Vec<_>>().join(" ") + "\n";
    fs::write(file, fs::read_to_string(korf).unwrap().lines().map(board).collect::<String>()).unwrap();
    compare("solve Korf's 100", 7, &["solve", "--goal", "blank-first"], file);
}
