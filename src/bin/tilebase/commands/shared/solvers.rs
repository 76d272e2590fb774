//! Settles a run's size and goal, and finds the table for each goal.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use tilebase::{
    Board, BoardError, Error, Size, Solver, Table, TableError,
    internal::{Puzzle, Spelling, excerpt},
};

use super::flags::{GoalFlags, PuzzleFlags};

impl GoalFlags {
    /// The size that the flags settle, given that of the tables. If none, the first board will.
    pub fn settled_size(&self, table_size: Option<Size>, spelling: &Spelling<'_>) -> Result<Option<Size>> {
        let size = self.size.or(table_size);
        match &self.goal {
            Some(goal) if Board::named(goal, Size::EIGHT_PUZZLE).is_none() => {
                match spelling.board(goal.as_bytes(), size) {
                    Ok(goal) => Ok(Some(goal.size())),
                    Err(BoardError::CellCount { found: 4 | 6 | 8 | 10 | 12, .. }) if size.is_none() => Ok(None),
                    Err(error) => Err(bad_goal(goal, error)),
                }
            }
            _ => Ok(size),
        }
    }

    /// The goal that was asked for, if any.
    pub fn board(&self, size: Size, spelling: &Spelling<'_>) -> Result<Option<Board>> {
        let Some(goal) = &self.goal else { return Ok(None) };
        let board = Board::named(goal, size).map_or_else(|| spelling.board(goal.as_bytes(), Some(size)), Ok);
        board.map(Some).map_err(|error| bad_goal(goal, error))
    }
}

fn bad_goal(goal: &str, error: BoardError) -> anyhow::Error {
    let hint = if matches!(error, BoardError::CellCount { .. }) { "; for another size, give --size" } else { "" };
    anyhow!("--goal {} is not standard, blank-first, snail or a board: {error}{hint}", excerpt(goal.as_bytes()))
}

#[allow(unsafe_code, reason = "mapping a file")]
pub fn map_table(path: &Path) -> Result<Table<'static>, TableError> {
    // SAFETY: tilebase only ever replaces a table, and the manual warns against changing one in place while it is used.
    unsafe { Table::map(path) }
}

/// Solvers for any goals of one size.
#[derive(Clone)]
pub struct Solvers {
    /// If none are given, the built-in ones serve.
    tables: &'static [Table<'static>],
    /// By the cell of the goal's blank.
    latest: [Option<Solver<'static>>; 12],
}

impl Solvers {
    #[inline]
    pub fn for_goal(&mut self, goal: &Board) -> Result<&Solver<'static>> {
        match &mut self.latest[goal.blank()] {
            Some(solver) => {
                solver.set_goal(goal)?;
                Ok(solver)
            }
            empty => Ok(empty.insert(find(self.tables, goal)?)),
        }
    }
}

#[cold]
fn find(tables: &'static [Table<'static>], goal: &Board) -> Result<Solver<'static>> {
    let size = goal.size();
    let unserved = |cause: String| {
        let goal = if *goal == Board::standard(size) { String::new() } else { format!(" --goal '{goal:#}'") };
        anyhow!("{cause}; make one with `tilebase generate --size {size}{goal} -o FILE`, then give --table FILE")
    };
    if !tables.is_empty() {
        let solver = tables.iter().find_map(|table| table.solver(goal).ok());
        return solver.ok_or_else(|| unserved(format!("no given table serves the {size} goal {goal:#}")));
    }
    Solver::new(goal).map_err(|error| match error {
        Error::NoTable { .. } => unserved(format!("{size} needs a table file")),
        error => error.into(),
    })
}

/// What the puzzle flags come to.
pub struct Setting<'a> {
    flags: &'a GoalFlags,
    spelling: Spelling<'a>,
    /// `None` if the first board is to settle it.
    pub size: Option<Size>,
    pub solvers: Solvers,
    /// For the run's own goal, once its size is known.
    main: Option<Solver<'static>>,
}

impl<'a> Setting<'a> {
    pub fn new(flags: &'a PuzzleFlags, spelling: Spelling<'a>) -> Result<Setting<'a>> {
        let open = |path: &Path| map_table(path).with_context(|| super::output::file_name(path));
        // The tables serve until the process ends.
        let tables = flags.tables.iter().map(|path| open(path)).collect::<Result<Vec<_>>>()?.leak();
        let size = flags.goal.settled_size(tables.first().map(|table| table.goal().size()), &spelling)?;
        Ok(Setting {
            flags: &flags.goal,
            spelling,
            size,
            solvers: Solvers { tables, latest: Default::default() },
            main: None,
        })
    }

    /// The solver of a subcommand that reads no boards.
    pub fn into_solver(mut self) -> Result<Solver<'static>> {
        self.main(self.size.unwrap_or(Size::EIGHT_PUZZLE)).cloned()
    }

    #[inline]
    pub fn for_puzzle(&mut self, puzzle: &Puzzle<'_>) -> Result<&Solver<'static>> {
        match &puzzle.goal {
            Some(goal) => self.solvers.for_goal(goal),
            None => self.main(puzzle.start.size()),
        }
    }

    #[inline]
    pub fn main(&mut self, size: Size) -> Result<&Solver<'static>> {
        match &mut self.main {
            Some(solver) => Ok(solver),
            empty => {
                let tables = self.solvers.tables;
                let table_goal = tables.iter().map(Table::goal).find(|goal| goal.size() == size);
                let goal = self.flags.board(size, &self.spelling)?.or(table_goal).unwrap_or(Board::standard(size));
                Ok(empty.insert(find(tables, &goal)?))
            }
        }
    }
}
