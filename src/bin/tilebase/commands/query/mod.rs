mod explain;
mod lines;

use std::{num::NonZeroUsize, sync::Arc};

use anyhow::{Result, ensure};
use lines::Lines;
use tilebase::{
    Error, Solver,
    internal::{Bulk, Puzzle},
};

use super::{
    Status,
    shared::{
        batch::BatchFlags,
        output::Output,
        question::{Goals, Question},
        report::Value,
        solvers::Setting,
    },
};

/// Print the least number of moves for each board, or -1 if it is unsolvable
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count the start as step 1, so print the distance plus 1
    #[arg(long, help_heading = "Output")]
    count_start: bool,

    /// Answer in words, and say why a board is unsolvable
    #[arg(long, help_heading = "Output")]
    explain: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase query 123406758 '8 6 7/2 5 4/3 0 1'
  tilebase query --pairs --count-start 283164705 123804765
  tilebase query --explain 134802765
  tilebase query --goal blank-first --annotate boards.csv";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        ensure!(
            !self.explain || self.batch.report.is_text(),
            "--explain gives text, so it goes with no --format or --annotate"
        );
        self.batch.run(&mut Query { args: self, lines: Lines::new(self.count_start) }, threads)
    }
}

struct Query<'a> {
    args: &'a Args,
    lines: Lines,
}

impl Question for Query<'_> {
    const FIELDS: &'static [&'static str] = &["distance"];

    fn values(&mut self, solver: &Solver<'_>, puzzle: &Puzzle<'_>) -> Result<Vec<Value>> {
        let distance = solver.distance(&puzzle.start)?;
        Ok(vec![Value::distance(distance.map(|moves| i64::from(moves) + i64::from(self.args.count_start)))])
    }

    #[inline]
    fn text(&mut self, setting: &mut Setting<'_>, puzzle: &Puzzle<'_>, output: &mut Output) -> Result<()> {
        if self.args.explain {
            output.bytes.extend(explain::explain(setting, puzzle, self.args.count_start)?.bytes());
        } else {
            self.lines.push_one(setting.for_puzzle(puzzle)?.distance(&puzzle.start)?, &mut output.bytes);
        }
        Ok(())
    }

    fn bulk(&self, goals: Goals) -> Option<Arc<dyn Bulk>> {
        let lookup = match goals {
            _ if self.args.explain => return None,
            Goals::Fixed(solver) => Lookup::Fixed(solver),
            Goals::Paired(..) => return None,
        };
        Some(Arc::new(Distances { lookup, lines: self.lines.clone() }))
    }
}

enum Lookup {
    Fixed(Solver<'static>),
}

struct Distances {
    lookup: Lookup,
    lines: Lines,
}

impl Bulk for Distances {
    fn answer(&self, cells: &[u8], output: &mut Vec<u8>) -> usize {
        let distances = match &self.lookup {
            Lookup::Fixed(solver) => {
                let mut distances = vec![0; cells.len() / solver.goal().size().cells()];
                if let Err(error) = solver.distances(cells, &mut distances) {
                    distances.truncate(if let Error::BadBoard { index, .. } = error { index } else { 0 });
                }
                distances
            }
        };
        self.lines.push(&distances, output);
        distances.len()
    }

    fn share(&self) -> usize {
        32_768
    }
}
