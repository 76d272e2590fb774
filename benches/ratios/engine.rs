//! Boards of any size, and the table's paths beside those of the build that `OTHER_BUILD` names.

use std::{env, fs, path::Path, process::Command};

use tilebase::Size;

use crate::{
    boards::{self, MILLION, shuffled},
    measure::{Target, in_turns, line_count, quietly, report, scratch, skip, tilebase},
};

pub fn run() {
    let folder = scratch();
    let file = folder.path().join("boards");
    let sample = |flags: &str| {
        let output = tilebase(&flags.split(' ').collect::<Vec<_>>(), "--seed=1").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let solvable = |name: &str, boards: String, target: Target| {
        fs::write(&file, boards).unwrap();
        let times = in_turns(11, || quietly(&mut tilebase(&["query", "--solvable"], &file)), || line_count(&file));
        report(&format!("--solvable, {name}"), "wc -l", times, target);
    };
    let marked = sample("sample --size 5x5 -n 1000000");
    solvable("1M 5x5, a line each", marked.replace('/', " "), Target::AtMost(20.0));
    solvable("1M 5x5, five rows each", marked.replace('/', "\n"), Target::AtMost(20.0));
    solvable("1M 5x5, marked rows", marked, Target::AtMost(20.0));
    solvable("1,000 100x100", sample("sample --size 100x100 -n 1000"), Target::None);

    for size in ["5x5", "10x10", "100x100"] {
        fs::write(&file, sample(&format!("sample --size {size} --distance 30 -n 1000"))).unwrap();
        let query = |flags: &[&str]| quietly(&mut tilebase(flags, &file));
        let times = in_turns(3, || query(&["solve"]), || query(&["query", "--solvable"]));
        report(&format!("solve 1,000 {size} at distance 30"), "--solvable", times, Target::None);
    }
    against_other_build(&file);
}

fn against_other_build(file: &Path) {
    let Some(other) = env::var_os("OTHER_BUILD") else { return skip("the table's paths", "OTHER_BUILD is not set") };
    let compare = |name: &str, rounds: usize, arguments: &[&str], input: &Path| {
        let theirs = || quietly(Command::new(&other).args(arguments).arg(input));
        let times = in_turns(rounds, || quietly(&mut tilebase(arguments, input)), theirs);
        report(name, "the other build", times, Target::AtMost(1.1));
    };
    let write = |title: &str, template: &str, count: usize| {
        boards::write(file, title, template, b'0', shuffled(Size::EIGHT_PUZZLE).take(count));
    };
    write("", "?????????\n", 20 * MILLION);
    compare("20M packed", 21, &["query"], file);
    compare("20M packed, --pairs", 21, &["query", "--pairs"], file);
    write("", "?????????\n", MILLION);
    compare("solve, 1M packed", 21, &["solve"], file);
    write("id,board,note\n", "@,?????????,week 5\n", MILLION);
    compare("1M in CSV", 21, &["query"], file);
    compare("one query", 501, &["query"], Path::new("867254301"));

    let Some(korf) = env::var_os("KORF100") else { return skip("Korf's 100", "KORF100 is not set") };
    let board = |line: &str| line.split_whitespace().take(16).collect::<Vec<_>>().join(" ") + "\n";
    fs::write(file, fs::read_to_string(korf).unwrap().lines().map(board).collect::<String>()).unwrap();
    compare("solve Korf's 100", 7, &["solve", "--goal", "blank-first"], file);
}
