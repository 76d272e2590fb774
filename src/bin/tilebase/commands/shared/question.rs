//! What `query`, `solve` and `check` each supply to the batch that runs them.

use std::sync::Arc;

use anyhow::Result;
use tilebase::{
    Board, Size, Solver,
    internal::{Bulk, Puzzle},
};

use super::{
    output::Output,
    report::Value,
    solvers::{Setting, Solvers},
};

/// What a subcommand asks about each record.
pub trait Question {
    /// The names of the values, for structured output.
    const FIELDS: &'static [&'static str];

    fn values(&mut self, solver: &Solver<'_>, puzzle: &Puzzle<'_>) -> Result<Vec<Value>>;

    /// Writes the answer as text.
    fn text(&mut self, setting: &mut Setting<'_>, puzzle: &Puzzle<'_>, output: &mut Output) -> Result<()>;

    /// Writes the text that stands for a bad record.
    fn text_for_error(&mut self, output: &mut Output) {
        output.bytes.extend(b"error\n");
    }

    /// Gives the same text for many records at once, where it can.
    fn bulk(&self, _goals: Goals) -> Option<Arc<dyn Bulk>> {
        None
    }

    fn solution_column(&self) -> Option<&str> {
        None
    }
}

/// Where the records of a bulk run get their goals.
pub enum Goals {
    Fixed(Solver<'static>),
    /// Each start is followed by its goal.
    Paired(Size, Box<Solvers>),
}

impl Goals {
    /// Calls `answer` for each record in `cells` until one is invalid or fails, and returns the number answered.
    #[inline]
    pub fn answer_each(&self, cells: &[u8], mut answer: impl FnMut(&Solver<'_>, &Board) -> Option<()>) -> usize {
        match self {
            Goals::Fixed(solver) => {
                let size = solver.goal().size();
                cells
                    .chunks_exact(size.cells())
                    .map_while(|cells| answer(solver, &Board::new(size, cells).ok()?))
                    .count()
            }
            Goals::Paired(size, solvers) => {
                let mut solvers = Solvers::clone(solvers);
                let answer_pair = |pair: &[u8]| {
                    let (start, goal) = pair.split_at(size.cells());
                    answer(solvers.for_goal(&Board::new(*size, goal).ok()?).ok()?, &Board::new(*size, start).ok()?)
                };
                cells.chunks_exact(2 * size.cells()).map_while(answer_pair).count()
            }
        }
    }
}
