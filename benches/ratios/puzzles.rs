//! Puzzles other than the plain one, as whole processes.
//!
//! `ANTIPODES` names a file of 4x4 boards in the multi-tile metric: 16 cells and the distance on each line.

use std::{
    env,
    fs::{self, File},
    path::Path,
    process::Command,
};

use tilebase::{Draw, Engine, Grid, Shape, Size};

use crate::{
    boards::{self, MILLION, shuffled},
    measure::{Target, has_slidy, in_turns, median, quietly, report, report_memory, scratch, skip, tilebase, time},
    solve::path_length,
};

fn generate(table: &Path) -> Command {
    tilebase(&["generate", "--size", "4x4", "--metric", "mtm", "-o"], table)
}

fn printed(command: &mut Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

pub fn run() {
    let folder = scratch();
    let [file, table] = ["boards", "table"].map(|name| folder.path().join(name));
    boards::write(&file, "", "?????????\n", b'0', shuffled(Size::EIGHT_PUZZLE).take(MILLION));
    let query = |flags: &[&str]| quietly(&mut tilebase(&[&["query"], flags].concat(), &file));
    let times = in_turns(41, || query(&["--metric", "mtm"]), || query(&[]));
    report("a million 3x3 in slides", "plain query", times, Target::AtMost(2.0));
    let times = in_turns(3, || query(&["--alike", "rows"]), || query(&[]));
    report("a million 3x3, rows alike", "plain query", times, Target::None);
    if !has_slidy() {
        return skip("4x4", "slidy is not on the PATH");
    }

    let draw = |count| {
        let boards = Engine::default();
        let boards = boards.sample(&Grid::standard(Shape::FIFTEEN_PUZZLE), Draw::Solvable, 28).unwrap().take(count);
        fs::write(&file, boards.map(|board| format!("{:#}\n", board.unwrap())).collect::<String>()).unwrap();
    };
    // It keeps the table that its first run makes.
    let slidy = |flags: &[&str], length: fn(&str) -> u32| {
        let (mut command, mut lengths) = (Command::new("slidy"), Vec::new());
        command.arg("solve").args(flags).env("XDG_CACHE_HOME", folder.path()).stdin(File::open(&file).unwrap());
        (time(|| lengths = printed(&mut command).lines().map(length).collect()), lengths)
    };
    let compare = |work: &str, flags: &[&str], length: fn(&str) -> u32, (peer, lengths): (_, Vec<u32>), speedup| {
        let mut solve = tilebase(&[&["solve", "--compact"], flags].concat(), &file);
        let mut check = || assert_eq!(printed(&mut solve).lines().map(length).collect::<Vec<_>>(), lengths);
        report(work, "slidy", (median((0..3).map(|_| time(&mut check)).collect()), peer), Target::Faster(speedup));
    };
    draw(5);
    compare(
        "5 with fringes alike, no file",
        &["--alike", "fringe"],
        path_length,
        slidy(&["-l", "fringe"], path_length),
        5.0,
    );
    draw(24);
    let slides = |path: &str| path.bytes().filter(u8::is_ascii_alphabetic).count() as u32;
    compare("24 in slides, no file", &["--metric", "mtm"], slides, slidy(&["-m", "mtm"], slides), 5.0);
    report_memory("generate in slides", &generate(&table), 500_000);
    let from_file = ["--table", table.to_str().unwrap()];
    compare("24 in slides, from the file", &from_file, slides, slidy(&["-m", "mtm"], slides), 20.0);
}

/// Checks each published distance, and prints its time.
pub fn antipodes() {
    let Some(file) = env::var_os("ANTIPODES") else { return skip("the antipodes", "ANTIPODES is not set") };
    let folder = scratch();
    let table = folder.path().join("table");
    quietly(&mut generate(&table));
    for (board, distance) in fs::read_to_string(file).unwrap().lines().filter_map(|line| line.trim().rsplit_once(' ')) {
        let mut query = tilebase(&["query", "--table", table.to_str().unwrap()], board);
        println!("  {board:<38}{:>9.2?}", time(|| assert_eq!(printed(&mut query).trim(), distance)));
    }
}
