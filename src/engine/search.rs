//! The back ends that search: by patterns, by classes, and near the goal.

use std::ops::ControlFlow;

use super::{Ask, Engine, Reply, TableFile};
use crate::{
    batch::Boards,
    error::Error,
    puzzle::{Grid, MAX_CELLS, Shape, Size},
    search::{
        Backend, Detail, Limit, Outcome, Progress, Question, Questions, Receiver, Watcher,
        classes::{ClassSearch, MOST_COST},
        near::{Budget, Near},
        patterns::{PatternFile, PatternSearch},
    },
};

/// The memory in which the first tables of any size can be made.
const FIRST_TABLES: usize = 64_000_000;

/// The back ends for a batch. Each takes over at the first board that the one before gives up on.
pub struct Plan<'a> {
    pub near: Option<Near>,
    pub patterns: Option<PatternSearch<'a>>,
    pub classes: Option<ClassSearch<'a>>,
}

impl Engine<'_> {
    pub(super) fn search(
        &self,
        boards: Boards<'_>,
        ask: Ask,
        each: &mut dyn FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        boards.validate()?;
        let detail = match ask {
            Ask { count: true, .. } | Ask { path: Some(_), next_moves: true, .. } => Detail::Count,
            Ask { next_moves: true, .. } => Detail::NextMoves,
            Ask { path: Some(_), .. } => Detail::Path,
            _ => Detail::Distance,
        };
        let question = |index| {
            let (start, goal) = boards.pair(index).expect("the boards are valid");
            Question::new(start, goal, ask.path.unwrap_or_default(), detail)
        };
        self.run(boards.len(), &question, ask.limit, &mut |index, outcome| {
            let Outcome { next_moves, gave_up_at, .. } = outcome;
            let reply = Reply {
                bounds: outcome.bounds(),
                path: outcome.path.as_deref().filter(|_| ask.path.is_some()),
                next_moves: (ask.next_moves && gave_up_at.is_none()).then_some(next_moves),
                count: outcome.count.filter(|_| ask.count),
                is_too_far: gave_up_at.is_some(),
            };
            each(index, reply)
        })
    }

    /// Answers questions of one shape, in order.
    pub(super) fn run(
        &self,
        len: usize,
        question: &Questions<'_, '_>,
        limit: Limit,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error> {
        let Some(Question { goal, .. }) = (len > 0).then(|| question(0)) else { return Ok(()) };
        self.plan(&goal, limit)?.answer(len, question, &mut |progress| self.report(progress), receiver)
    }

    pub(super) fn plan(&self, goal: &Grid, limit: Limit) -> Result<Plan<'_>, Error> {
        let shape = goal.shape();
        let near = |budget| Some(Near { budget, threads: self.threads });
        let patterns = PatternSearch {
            cache: &self.made.patterns,
            file: self.pattern_file(shape),
            threads: self.threads,
            // A time limit has a beam of its own.
            beam: limit.time.is_none().then_some(&self.made.beam),
            time: limit.time,
        };
        // A size with a built-in table comes here among goals that are not plain.
        if !goal.is_plain() || Size::try_from(shape).is_ok_and(|size| !size.is_large()) {
            let classes = ClassSearch {
                cache: &self.made.classes,
                memory: &self.made.memory,
                files: self.files.iter().filter_map(TableFile::classes).collect(),
                needs_file: !limit.takes_bounds() && self.needs_file(goal),
                patterns,
                budget: limit.class_budget(shape),
                most_cost: limit.class_cost(shape).min(MOST_COST),
            };
            return Ok(Plan { near: None, patterns: None, classes: Some(classes) });
        }
        if let Some(budget) = limit.budget(shape) {
            return Ok(Plan { near: near(budget), patterns: None, classes: None });
        }
        if !limit.takes_bounds() {
            self.check_served(goal)?;
        }
        let near = match self.made.limit {
            _ if shape == Shape::FIFTEEN_PUZZLE => None,
            _ if patterns.has_tables(shape) => near(Budget::GLANCE),
            // No table may fit.
            Some(..FIRST_TABLES) => near(Budget::NEAR),
            // About the time of the first tables, which doubles with every two cells.
            _ => near(Budget::NEAR.halved(16 - shape.cells() as u8 / 2)),
        };
        Ok(Plan { near, patterns: Some(patterns), classes: None })
    }

    pub(super) fn check_served(&self, goal: &Grid) -> Result<(), Error> {
        let is_served = || match goal.is_plain() {
            true => self.pattern_file(goal.shape()).is_some(),
            false => self.files.iter().filter_map(TableFile::classes).any(|file| file.serve(goal)),
        };
        if self.needs_file(goal) && !is_served() {
            return Err(Error::GoalNotServed { shape: goal.shape(), goal: goal.clone() });
        }
        Ok(())
    }

    /// An engine with files makes no table for up to 12 cells, for 4x4 or for a goal that is not plain, unless it is to
    /// give bounds.
    fn needs_file(&self, goal: &Grid) -> bool {
        let shape = goal.shape();
        !self.files.is_empty() && (shape.cells() <= MAX_CELLS || shape == Shape::FIFTEEN_PUZZLE || !goal.is_plain())
    }

    fn pattern_file(&self, shape: Shape) -> Option<&PatternFile> {
        self.files.iter().find_map(|file| file.patterns().filter(|file| file.serves(shape)))
    }

    pub(super) fn report_bound(&self, index: usize, bound: u32) -> ControlFlow<()> {
        self.report(Progress::at_least(index, bound))
    }
}

impl Backend for Plan<'_> {
    fn answer(
        &self,
        len: usize,
        question: &Questions<'_, '_>,
        watcher: &mut Watcher<'_>,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error> {
        let backends: [Option<&dyn Backend>; _] = [
            self.near.as_ref().map(|it| it as _),
            self.patterns.as_ref().map(|it| it as _),
            self.classes.as_ref().map(|it| it as _),
        ];
        let (mut backends, mut first) = (backends.into_iter().flatten().peekable(), 0);
        while let Some(backend) = backends.next() {
            let mut far = None;
            let mut receiver = |at, outcome: Outcome| {
                far = outcome.gave_up_at.and(backends.peek()).map(|_| first + at);
                if far.is_some() { ControlFlow::Break(()) } else { receiver(first + at, outcome) }
            };
            let answered = backend.answer(
                len - first,
                &|at| question(first + at),
                &mut |it| watcher(it.after(first)),
                &mut receiver,
            );
            let Some(far) = far else { return answered };
            first = far;
        }
        Ok(())
    }
}
