//! Reads a few boards or a solution into memory, for the commands that need them all before they start.

use std::{
    ffi::OsString,
    io,
    path::Path,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result, ensure};
use tilebase::{Batch, Grid, ReadOptions, Shape};

use crate::{
    run::{Answers, Pace, Question, Run, Source},
    write::{
        output::{self, file_name},
        printer::Printer,
    },
};

pub struct Puzzle {
    pub start: Grid,
    pub goal: Option<Grid>,
}

/// At least one record and at most `limit`, or else the error `too_many`. A bad record is an error too.
pub fn collect(options: &ReadOptions<'_>, inputs: &[OsString], limit: u64, too_many: &str) -> Result<Vec<Puzzle>> {
    let options = ReadOptions { keep_going: false, ..options.clone() };
    let collector = Collector { puzzles: Mutex::default(), limit, too_many };
    let mut nowhere = io::sink();
    let mut run =
        Run::new(&options, &collector, None, Printer::new(&mut nowhere, &|note| output::tell(note), None), None);
    let result = run.arguments(inputs);
    run.finish(result)?;
    Ok(collector.puzzles.into_inner().unwrap_or_else(PoisonError::into_inner))
}

pub fn read_solution(path: &Path) -> Result<String> {
    let text = Source::open(path).and_then(|source| source.read_all(16 << 20)).with_context(|| file_name(path))?;
    let text = text.with_context(|| format!("{}: the solution is longer than the limit of 16 MiB", file_name(path)))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

struct Collector<'a> {
    puzzles: Mutex<Vec<Puzzle>>,
    limit: u64,
    too_many: &'a str,
}

impl Question for Collector<'_> {
    fn answer(&self, batch: Batch<'_>, _answers: &mut Answers<'_, '_>) -> Result<()> {
        ensure!(batch.number + batch.len() as u64 <= self.limit + 1, "{}", self.too_many);
        let mut puzzles = self.puzzles.lock().unwrap_or_else(PoisonError::into_inner);
        for index in 0..batch.len() {
            let goal = batch.goal(index).map(|goal| goal.grid(batch.shape)).transpose()?;
            puzzles.push(Puzzle { start: batch.start(index).grid(batch.shape)?, goal });
        }
        Ok(())
    }

    fn pace(&self, _shape: Shape) -> Pace {
        Pace::Alone
    }
}
