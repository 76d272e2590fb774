//! Settles a run's size and goal, and opens its tables.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use tilebase::{
    AnyTable, Board, Error, GridError, Size, Solver, TableError, Tablebase,
    internal::{Spelling, excerpt},
};

use super::{collect::collect, flags::GoalFlags};
use crate::{
    read::{self, Options},
    write::output::file_name,
};

#[allow(unsafe_code, reason = "mapping a file")]
pub fn map_table(path: &Path) -> Result<AnyTable, TableError> {
    // SAFETY: tilebase only ever replaces a table, and the manual warns against changing one in place while it is used.
    unsafe { AnyTable::map(path) }
}

/// What the puzzle flags come to.
pub struct Setting<'a> {
    /// A name, or a board whose size may have to wait for the input's.
    goal: Option<String>,
    spelling: Spelling<'a>,
    /// `None` if the first board is to settle it.
    pub size: Option<Size>,
    pub tablebase: Tablebase,
}

impl<'a> Setting<'a> {
    pub fn new(flags: &GoalFlags, tables: &[PathBuf], spelling: Spelling<'a>) -> Result<Setting<'a>> {
        let mut tablebase = Tablebase::default();
        for path in tables {
            tablebase.add(map_table(path).with_context(|| file_name(path))?);
        }
        let size = flags.size.or(tablebase.size());
        let mut setting = Setting { goal: flags.goal.clone(), spelling, size, tablebase };
        let Some(goal) = flags.goal.as_ref().filter(|goal| Board::named(goal, Size::EIGHT_PUZZLE).is_none()) else {
            return Ok(setting);
        };
        match setting.parse(goal, size) {
            Ok(goal) => setting.size = Some(goal.size()),
            Err(_) if Path::new(goal).exists() => {
                let options = Options {
                    size: size.map(Size::shape),
                    spelling,
                    has_goal: true,
                    is_goal: true,
                    ..Options::default()
                };
                let goal = collect(&options, &[OsString::from(goal)], 1, "--goal takes a file of one board")?[0].start;
                setting.goal = Some(format!("{goal:#}"));
                setting.size = Some(goal.size());
                setting.spelling = Spelling::default();
            }
            Err(GridError::CellCount { found: 4 | 6 | 8 | 10 | 12, .. }) if size.is_none() => {}
            Err(error) => return Err(bad_goal(goal, error)),
        }
        Ok(setting)
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// The size of a subcommand that reads no boards.
    pub fn assumed_size(&self) -> Size {
        self.size.unwrap_or(Size::EIGHT_PUZZLE)
    }

    /// The goal of the records that have none of their own.
    pub fn goal(&self, size: Size) -> Result<Board> {
        let Some(goal) = &self.goal else { return Ok(self.tablebase.goal(size)) };
        Board::named(goal, size).map_or_else(|| self.parse(goal, Some(size)), Ok).map_err(|error| bad_goal(goal, error))
    }

    /// The solver of a subcommand that goes through a whole table.
    pub fn full_table(&self, command: &str) -> Result<Solver<'_>> {
        ensure!(
            self.size != Some(Size::FIFTEEN_PUZZLE),
            "{command} needs the distance of every board, and 4x4 has too many: a full table would take 21 TB, so its \
             answers are searched for one by one"
        );
        let goal = self.goal(self.assumed_size())?;
        self.tablebase.solver(&goal).map_err(|error| unserved(error, &goal))
    }

    fn parse(&self, goal: &str, size: Option<Size>) -> Result<Board, GridError> {
        Ok(Board::try_from(&read::goal(goal, size.map(Size::shape), self.spelling)?)?)
    }
}

fn bad_goal(goal: &str, error: GridError) -> anyhow::Error {
    let hint = if matches!(error, GridError::CellCount { .. }) { "; for another size, give --size" } else { "" };
    anyhow!("--goal {} is not standard, blank-first, snail, a file or a board: {error}{hint}", excerpt(goal.as_bytes()))
}

/// If no table serves the goal, adds how to make one.
#[cold]
pub fn unserved(error: Error, goal: &Board) -> anyhow::Error {
    let size = goal.size();
    let cause = match error {
        Error::GoalNotServed { .. } => format!("no given table serves the {size} goal {goal:#}"),
        Error::NoTable { .. } => format!("{size} needs a table file"),
        error => return error.into(),
    };
    let goal = if *goal == Board::standard(size) { String::new() } else { format!(" --goal '{goal:#}'") };
    anyhow!("{cause}; make one with `tilebase generate --size {size}{goal} -o FILE`, then give --table FILE")
}
