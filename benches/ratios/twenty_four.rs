//! The 24-puzzle.
//!
//! `KORF50` names a file of Korf and Felner's 50 boards: on each line 25 cells, the distance and their count of nodes,
//! for the goal `blank-first`. `TABLE_5X5` names a table file, to spare generating one.

use std::{
    env,
    fs::{self, File},
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use tilebase::{Engine, Error, Grid, Progress, TableFile};

use crate::{
    baseline,
    measure::{Target, quietly, report, report_memory, scratch, skip, tilebase, time},
};

/// Korf and Felner's 6-6-6-6, as the baseline's masks.
const PATTERNS: [&str; 4] = ["10E6", "6318", "318C00", "1CE0000"];

/// Each board and its distance, those that took Korf and Felner the fewest nodes first.
pub fn published() -> Option<Vec<(Grid, u32)>> {
    let text = fs::read_to_string(env::var_os("KORF50")?).unwrap();
    let mut rows: Vec<Vec<u64>> =
        text.lines().map(|line| line.split_whitespace().map(|number| number.parse().unwrap()).collect()).collect();
    rows.sort_by_key(|row| row[26]);
    let board = |row: &[u64]| Grid::new(goal().shape(), &Vec::from_iter(row[..25].iter().map(|&it| it as u8))).unwrap();
    Some(rows.iter().map(|row| (board(row), row[25] as u32)).collect())
}

pub fn goal() -> Grid {
    Grid::blank_first("5x5".parse().unwrap())
}

fn generate(table: &Path) -> Command {
    tilebase(&["generate", "--size", "5x5", "-o"], table)
}

/// The table file, and the time of generating it if it was not given.
pub fn table_in(folder: &Path) -> (PathBuf, Option<Duration>) {
    let table = folder.join("5x5.tbl");
    let generated = || (table.clone(), Some(time(|| quietly(&mut generate(&table)))));
    env::var_os("TABLE_5X5").map_or_else(generated, |table| (table.into(), None))
}

/// The five easiest boards, beside the baseline.
pub fn run() {
    let Some(boards) = published() else {
        return skip("the five easiest of the 50", "KORF50 is not set");
    };
    let folder = scratch();
    let (file, (table, generating)) = (folder.path().join("boards"), table_in(folder.path()));
    let lines = boards[..5].iter().map(|(board, distance)| (format!("{board}\n"), format!("{distance}\n")));
    let (text, distances): (String, String) = lines.unzip();
    fs::write(&file, text).unwrap();
    let query = |flags: &[&str]| {
        let mut command = tilebase(&[&["query", "--goal", "blank-first"], flags].concat(), &file);
        time(|| assert_eq!(String::from_utf8(command.output().unwrap().stdout).unwrap(), distances))
    };
    let (from_file, with_none) = (query(&["--threads", "1", "--table", table.to_str().unwrap()]), query(&[]));

    let mut program = baseline::compiled("patterns", &["-DROWS=5", "-DCOLS=5"]);
    let output = program.args(PATTERNS).stdin(File::open(&file).unwrap()).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.lines().filter_map(|line| line.split(' ').next()).eq(distances.lines()), "the distances differ");
    let [its_generating, its_search] = baseline::times(&output);
    report("five boards, file, one thread", "the baseline", (from_file, its_search), Target::Faster(10.0));
    report("five boards, no file", "the baseline", (with_none, its_generating + its_search), Target::Faster(4.0));
    if let Some(generating) = generating {
        report("generate and save", "the baseline", (generating, its_generating), Target::AtMost(15.0));
        report_memory("generate", &generate(&table), 3_900_000);
    }
}

/// As many of the 50 as fit in `MINUTES`, which is 60 unless set, from the file and on all cores. `FIRST` is the
/// number of the board to begin with.
pub fn all_fifty() {
    let Some(boards) = published() else { return skip("Korf and Felner's 50", "KORF50 is not set") };
    let budget = Duration::from_secs_f64(60.0 * env::var("MINUTES").map_or(60.0, |minutes| minutes.parse().unwrap()));
    let first: usize = env::var("FIRST").map_or(1, |first| first.parse().unwrap());
    let folder = scratch();
    let table = TableFile::read(table_in(folder.path()).0).unwrap();
    let began = Instant::now();
    let in_time = |progress| match progress {
        Progress::Bounded { bounds, .. } if began.elapsed() > budget => {
            println!("  the bounds of the next are {bounds}");
            ControlFlow::Break(())
        }
        _ => ControlFlow::Continue(()),
    };
    let engine = Engine::default().with_file(table).with_watcher(in_time);
    println!("  board  moves           nodes       time    nodes so far  time so far");
    for (number, (board, distance)) in (1..).zip(&boards).skip(first - 1) {
        let (nodes, since) = (engine.nodes_searched(), Instant::now());
        match engine.distance(board, &goal()) {
            Err(Error::Stopped) => return println!("  out of time after {} boards", number - 1),
            found => assert_eq!(found.unwrap(), Some(*distance), "{board}"),
        }
        let (all, [time, all_time]) = (engine.nodes_searched(), [since, began].map(|it| it.elapsed().as_secs_f64()));
        println!("  {number:>5}{distance:>7}{:>16}{time:>9.1} s{all:>16}{all_time:>11.1} s", all - nodes);
    }
}
