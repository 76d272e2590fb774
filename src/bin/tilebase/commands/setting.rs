//! Settles a run's size and goal, and makes its engine.

use std::{
    borrow::Cow,
    ffi::OsString,
    num::NonZeroUsize,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, anyhow, ensure};
use tilebase::{
    BoardError, Engine, Error, Grid, ReadOptions, Shape, Solver, TableError, TableFile,
    internal::{
        USUAL_SHAPE, excerpt,
        read::{self},
    },
};

use super::{
    collect::collect,
    flags::{GoalFlags, InputFlags, PuzzleFlags, SizeFlag},
};
use crate::{
    signals,
    write::{output::file_name, search_line::SearchLine},
};

#[allow(unsafe_code, reason = "mapping a file")]
pub fn map_table(path: &Path) -> Result<TableFile, TableError> {
    signals::fail_at_cut_table();
    // SAFETY: a write to the file ends the run, by an error or by that handler, before any answer from it is printed.
    unsafe { TableFile::map(path) }
}

enum Goal {
    /// That of the first table of each size, or else the standard one.
    Default,
    /// A name, or cells whose rows have to wait for the input's.
    Text(String),
    Board(Grid),
}

/// What the puzzle flags come to.
pub struct Setting<'a> {
    goal: Goal,
    /// How boards are spelled.
    spelling: ReadOptions<'a>,
    /// `None` if each input is to settle its own.
    pub size: Option<Shape>,
    /// Whether each record has a size of its own.
    is_any_size: bool,
    pub engine: Engine<'static>,
    pub search_line: Arc<SearchLine>,
}

impl PuzzleFlags {
    pub fn setting<'a>(&self, input: &ReadOptions<'a>, threads: Option<NonZeroUsize>) -> Result<Setting<'a>> {
        let mut setting = Setting::new(&self.goal, &self.tables, input, threads)?;
        if let Some(bytes) = self.memory_limit {
            setting.engine = setting.engine.with_memory_limit(bytes);
        }
        Ok(setting)
    }
}

impl<'a> Setting<'a> {
    pub fn new(
        flags: &GoalFlags,
        tables: &[PathBuf],
        input: &ReadOptions<'a>,
        threads: Option<NonZeroUsize>,
    ) -> Result<Setting<'a>> {
        let search_line = Arc::new(SearchLine::new(!tables.is_empty()));
        let line = search_line.clone();
        let mut engine = Engine::default().with_threads(threads).with_watcher(move |progress| {
            line.show(progress);
            ControlFlow::Continue(())
        });
        for path in tables {
            engine = engine.with_file(map_table(path).with_context(|| file_name(path))?);
        }
        let mut size = match flags.size {
            Some(SizeFlag::Any) => None,
            Some(SizeFlag::Fixed(shape)) => Some(shape),
            None => engine.files().first().map(|file| file.goal().shape()),
        };
        let is_any_size = flags.size == Some(SizeFlag::Any);
        let spelling = ReadOptions { blank: input.blank, leading_zero: input.leading_zero, ..ReadOptions::default() };
        let goal = flags
            .goal
            .as_deref()
            .map_or(Ok(Goal::Default), |text| Goal::new(text, ReadOptions { size, ..spelling }))?;
        if let (Goal::Board(goal), false) = (&goal, is_any_size) {
            size = Some(goal.shape());
        }
        Ok(Setting { goal, spelling, size, is_any_size, engine, search_line })
    }

    /// How to read the input.
    pub fn options<'b>(&self, input: &'b InputFlags) -> ReadOptions<'b> {
        ReadOptions { size: self.size, any_size: self.is_any_size, has_goal: self.has_goal(), ..input.options() }
    }

    fn has_goal(&self) -> bool {
        !matches!(self.goal, Goal::Default)
    }

    /// The goal of the records that have none of their own.
    pub fn goal(&self, shape: Shape) -> Result<Cow<'_, Grid>> {
        match &self.goal {
            Goal::Default => Ok(Cow::Owned(self.engine.default_goal(shape))),
            Goal::Board(goal) if goal.shape() == shape => Ok(Cow::Borrowed(goal)),
            Goal::Board(goal) => Err(Error::WrongShape { expected: goal.shape(), found: shape }.into()),
            Goal::Text(text) => Grid::named(text, shape)
                .map_or_else(|| read::goal(text, &ReadOptions { size: Some(shape), ..self.spelling }), Ok)
                .map(Cow::Owned)
                .map_err(|error| bad_goal(text, error)),
        }
    }

    /// The goal of a subcommand that reads no boards.
    pub fn only_goal(&self) -> Result<Cow<'_, Grid>> {
        ensure!(!self.is_any_size, "--size any is for reading boards; give rows and columns, such as 5x5");
        self.goal(self.size.unwrap_or(USUAL_SHAPE))
    }

    /// Fails now, before any input, if the given tables don't serve the given goal.
    pub fn check_served(&self) -> Result<()> {
        if self.has_goal() && self.size.is_some() && !self.engine.files().is_empty() {
            let goal = self.only_goal()?;
            self.engine.distance(&goal, &goal).map_err(|error| self.advise(error))?;
        }
        Ok(())
    }

    /// The solver of a subcommand that goes through a whole table.
    pub fn full_table(&self, command: &str) -> Result<Solver<'_>> {
        self.engine.solver(&*self.only_goal()?).map_err(|error| match error {
            Error::NoFullTable { .. } => anyhow!("{command} needs the distance of every board, but {error}"),
            error => self.advise(error),
        })
    }

    /// If no table serves a goal, adds how to make one, and if a board is too far, what else can be had.
    #[cold]
    pub fn advise(&self, error: Error) -> anyhow::Error {
        let (goal, cause) = match (&error, self.only_goal()) {
            (Error::GoalNotServed { goal, shape, .. }, _) => {
                (goal.clone(), format!("no given table serves the {shape} goal {goal:#}"))
            }
            (Error::TooFar { bounds, .. }, _) if bounds.distance().is_none() => {
                return anyhow!("{error}; --effort 0 to 9 or --time-limit gives a short path and bounds");
            }
            (Error::OutOfMemory | Error::TooManyNodes { .. } | Error::Table(TableError::OutOfMemory { .. }), _) => {
                return anyhow!("{error}; the limit is --memory-limit, or else half of what the process may have");
            }
            (Error::NoTable { size }, Ok(goal)) => (goal.into_owned(), format!("{size} needs a table file for this")),
            _ => return error.into(),
        };
        let shape = goal.shape();
        let goal = if goal == Grid::standard(shape) { String::new() } else { format!(" --goal '{goal:#}'") };
        anyhow!("{cause}; make one with `tilebase generate --size {shape}{goal} -o FILE`, then give --table FILE")
    }
}

impl Goal {
    fn new(text: &str, options: ReadOptions<'_>) -> Result<Goal> {
        if Grid::named(text, USUAL_SHAPE).is_some() {
            return Ok(Goal::Text(text.into()));
        }
        let has_shape = |cells: usize| {
            (2..=Shape::MAX_SIDE).any(|rows| cells.is_multiple_of(rows) && Shape::new(rows, cells / rows).is_ok())
        };
        match read::goal(text, &options) {
            Ok(goal) => Ok(Goal::Board(goal)),
            Err(_) if Path::new(text).exists() => {
                let options = ReadOptions { has_goal: true, is_goal: true, ..options };
                let mut puzzles = collect(&options, &[OsString::from(text)], 1, "--goal takes a file of one board")?;
                Ok(Goal::Board(puzzles.swap_remove(0).start))
            }
            Err(BoardError::CellCount { found, .. }) if options.size.is_none() && has_shape(found) => {
                Ok(Goal::Text(text.into()))
            }
            Err(error) => Err(bad_goal(text, error)),
        }
    }
}

fn bad_goal(goal: &str, error: BoardError) -> anyhow::Error {
    let hint = if matches!(error, BoardError::CellCount { .. }) { "; for another size, give --size" } else { "" };
    anyhow!("--goal {} is not standard, blank-first, snail, a file or a board: {error}{hint}", excerpt(goal.as_bytes()))
}
