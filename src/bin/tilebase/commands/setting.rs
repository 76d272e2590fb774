//! Settles a run's size and goal, and makes its engine.

use std::{
    borrow::Cow,
    ffi::OsString,
    fs,
    num::NonZeroUsize,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, anyhow, ensure};
use tilebase::{
    BoardError, Engine, Error, Grid, Labels, Metric, ReadOptions, Rules, RulesError, Shape, Solver, TableError,
    TableFile,
    internal::{
        USUAL_SHAPE, excerpt,
        read::{self},
    },
};

use super::{
    collect::{Puzzle, collect},
    flags::{GoalFlags, InputFlags, PuzzleFlags, RuleFlags, SizeFlag},
};
use crate::{
    run::Source,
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
    /// `None` for a subcommand that knows only the plain puzzle.
    rules: Option<RuleFlags>,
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
        Ok(Setting { goal, rules: None, spelling, size, is_any_size, engine, search_line })
    }

    /// Lets the goal be other than plain, and puts it under these flags.
    pub fn under(mut self, flags: &RuleFlags) -> Result<Setting<'a>> {
        // Other shapes show by their number of cells.
        let shape =
            flags.alike.as_ref().and_then(Labels::shape).filter(|it| it.rows() != it.columns() || it.rows() == 2);
        self.size = self.size.or(shape.filter(|_| !self.is_any_size));
        self.rules = Some(flags.clone());
        if flags.alike.is_some()
            || flags.metric == Some(Metric::Mtm)
            || matches!(&self.goal, Goal::Board(it) if !it.is_plain())
        {
            self.search_line.advise_no_file();
        }
        // With no goal given, each record may still bring one whose blank the labels suit.
        let may_wait =
            |shape| !self.has_goal() && Grid::standard(shape).under(&self.rules(shape)) == Err(RulesError::Blank);
        if let Some(shape) = self.size.filter(|&shape| !may_wait(shape)) {
            self.goal(shape)?;
        }
        Ok(self)
    }

    /// How to read the input.
    pub fn options<'b>(&'b self, input: &'b InputFlags) -> ReadOptions<'b> {
        let is_open = |goal: &&Grid| !self.has_goal() && goal.is_partial();
        let open_goal = self.engine.files().first().map(TableFile::goal).filter(is_open).filter(|_| !input.pairs);
        let (size, any_size, has_goal) = (self.size, self.is_any_size, self.has_goal());
        ReadOptions { size, any_size, has_goal, open_goal, no_shortcuts: open_goal.is_some(), ..input.options() }
    }

    fn has_goal(&self) -> bool {
        !matches!(self.goal, Goal::Default)
    }

    /// Those of the flags, or else of the first table: of that shape, if any is.
    pub fn rules(&self, shape: Shape) -> Rules {
        let Some(RuleFlags { metric, alike }) = &self.rules else { return Rules::default() };
        let default = self.engine.default_rules(shape);
        Rules { metric: metric.unwrap_or(default.metric), alike: alike.clone().or(default.alike) }
    }

    /// The goal of the records that have none of their own.
    pub fn goal(&self, shape: Shape) -> Result<Cow<'_, Grid>> {
        let goal = self.bare_goal(shape)?;
        if self.rules.is_none() && !goal.is_plain() {
            return Err(Error::NotPlain.into());
        }
        self.ruled(&goal).map(Cow::Owned)
    }

    /// A record's start, and its goal or the common one.
    pub fn with_goal(&self, Puzzle { start, goal }: Puzzle) -> Result<[Grid; 2]> {
        let goal = goal.map_or_else(|| self.goal(start.shape()).map(Cow::into_owned), |goal| self.ruled(&goal))?;
        Ok([start, goal])
    }

    fn ruled(&self, goal: &Grid) -> Result<Grid> {
        goal.under(&self.rules(goal.shape())).map_err(|error| self.advise(error.into()))
    }

    fn bare_goal(&self, shape: Shape) -> Result<Cow<'_, Grid>> {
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
        let labelled = self.rules.as_ref().and_then(|flags| flags.alike.as_ref()?.shape());
        self.goal(self.size.or(labelled).unwrap_or(USUAL_SHAPE))
    }

    /// Fails now, before any input, if the given tables don't serve the given goal.
    pub fn check_served(&self) -> Result<()> {
        let has_rules = self.rules.as_ref().is_some_and(|flags| flags.metric.is_some() || flags.alike.is_some());
        if (self.has_goal() || has_rules) && self.size.is_some() && !self.engine.files().is_empty() {
            let goal = self.only_goal()?;
            self.engine.distance(&goal, &goal).map_err(|error| self.advise(error))?;
        }
        Ok(())
    }

    /// The solver of a subcommand that goes through a whole table.
    pub fn full_table(&self, command: &str) -> Result<Solver<'_>> {
        self.engine.solver(&*self.only_goal()?).map_err(|error| self.advise_whole(command, error))
    }

    pub fn advise_whole(&self, command: &str, error: Error) -> anyhow::Error {
        match error {
            Error::NoFullTable { .. } => anyhow!("{command} needs the distance of every board, but {error}"),
            error => self.advise(error),
        }
    }

    /// If no table serves a goal, adds how to make one, and if a board is too far, what else can be had.
    #[cold]
    pub fn advise(&self, error: Error) -> anyhow::Error {
        let (goal, cause) = match &error {
            Error::GoalNotServed { goal, shape, .. } => {
                let is_plain = self.engine.files().iter().map(TableFile::goal).chain([goal]).all(Grid::is_plain);
                let puzzle = if is_plain { String::new() } else { rule_flags(goal) };
                (goal.clone(), format!("no given table serves the {shape} goal {goal:#}{puzzle}"))
            }
            Error::Rules(error) => {
                let is_given = self.rules.as_ref().is_some_and(|flags| flags.alike.is_some());
                return anyhow!(*error).context(if is_given {
                    "--alike"
                } else {
                    "with no --alike, the table's labels hold"
                });
            }
            Error::TooFar { bounds, .. } if bounds.distance().is_none() => {
                return anyhow!("{error}; --effort 0 to 9 or --time-limit gives a short path and bounds");
            }
            Error::OutOfMemory | Error::TooManyNodes { .. } | Error::Table(TableError::OutOfMemory { .. }) => {
                return anyhow!("{error}; the limit is --memory-limit, or else half of what the process may have");
            }
            Error::NoTable { size } => match self.only_goal() {
                Ok(goal) => (goal.into_owned(), format!("{size} needs a table file for this")),
                Err(_) => return error.into(),
            },
            _ => return error.into(),
        };
        let (shape, rules) = (goal.shape(), if goal.is_plain() { String::new() } else { rule_flags(&goal) });
        let is_usual = goal.cells() == Grid::standard(shape).tiles();
        let goal = if is_usual { rules } else { format!(" --goal '{goal:#}'{rules}") };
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
                if let Some(open) = open_goal_in(Path::new(text)) {
                    return read::goal(&open, &options).map(Goal::Board).map_err(|error| bad_goal(text, error));
                }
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

/// The text of a small file that has `?` for a cell, which no file of boards may.
fn open_goal_in(path: &Path) -> Option<String> {
    fs::metadata(path).ok().filter(|file| file.is_file())?;
    let text = String::from_utf8(Source::open(path).ok()?.read_all(1 << 20).ok()??).ok()?;
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    let has_open_cell =
        |line: &&str| line.split(|it: char| !it.is_alphabetic() && it != '?').any(|it| it.starts_with('?'));
    lines.iter().any(has_open_cell).then(|| lines.join("\n"))
}

fn rule_flags(goal: &Grid) -> String {
    let Rules { metric, alike } = goal.rules();
    format!(" --metric {metric}{}", alike.map(|labels| format!(" --alike '{labels}'")).unwrap_or_default())
}

fn bad_goal(goal: &str, error: BoardError) -> anyhow::Error {
    let hint = if matches!(error, BoardError::CellCount { .. }) { "; for another size, give --size" } else { "" };
    anyhow!("--goal {} is not standard, blank-first, snail, a file or a board: {error}{hint}", excerpt(goal.as_bytes()))
}
