//! Boards of any size.

use std::fs;

use crate::measure::{Target, in_turns, line_count, quietly, report, scratch, tilebase};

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
}
