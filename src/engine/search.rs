//! The back ends that search: by patterns, and near the goal.

use std::ops::ControlFlow;

use super::{Ask, Engine, Reply};
use crate::{
    batch::Boards,
    error::Error,
    puzzle::{Bounds, Grid, MAX_CELLS, Shape},
    search::{
        Backend, Detail, Outcome, Progress, Question, Questions, Receiver, Watcher,
        near::{Budget, Near},
        patterns::{self, PatternSearch},
    },
};

/// How far a question may go.
#[derive(Clone, Copy)]
pub enum Reach {
    /// To the end for up to 25 cells, however long that takes.
    Whole,
    /// To the end for 4x4, and otherwise as far as the near search gets with this budget. No other table is made.
    Within(Budget),
}

/// The back ends for a batch. Each takes over at the first board that the one before gives up on.
pub struct Plan<'a> {
    pub near: Option<Near>,
    pub patterns: Option<PatternSearch<'a>>,
}

impl Engine<'_> {
    pub(super) fn search(
        &self,
        boards: Boards<'_>,
        ask: Ask,
        reach: Reach,
        each: &mut dyn FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        // A bad board is reported before any time is spent on the others.
        boards.solvable(&mut vec![false; boards.len()])?;
        let detail = match ask {
            _ if ask.count || ask.next_moves => Detail::Count,
            Ask { path: Some(_), .. } => Detail::Path,
            _ => Detail::Distance,
        };
        let question = |index| {
            let (start, goal) = boards.pair(index).expect("the boards are valid");
            Question::new(start, goal, ask.path.unwrap_or_default(), detail)
        };
        self.run(boards.len(), &question, reach, &mut |index, outcome| {
            let Outcome { next_moves, gave_up_at, .. } = outcome;
            let reply = Reply {
                bounds: outcome.distance.map(Bounds::exactly).or(gave_up_at.map(Bounds::at_least)),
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
        reach: Reach,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error> {
        let Some(Question { goal, .. }) = (len > 0).then(|| question(0)) else { return Ok(()) };
        self.plan(&goal, reach)?.answer(len, question, &mut |progress| self.report(progress), receiver)
    }

    pub(super) fn plan(&self, goal: &Grid, reach: Reach) -> Result<Plan<'_>, Error> {
        let shape = goal.shape();
        let near = |budget| Some(Near { budget, threads: self.threads });
        let patterns = match reach {
            _ if shape == Shape::FIFTEEN_PUZZLE => {
                return Ok(Plan { near: None, patterns: Some(self.patterns(goal)?) });
            }
            Reach::Within(budget) => return Ok(Plan { near: near(budget), patterns: None }),
            Reach::Whole if !patterns::serves(shape) => return Ok(Plan { near: near(Budget::NEAR), patterns: None }),
            Reach::Whole => self.patterns(goal)?,
        };
        let budget = match self.made.limit {
            _ if patterns.has_tables(shape) => Budget::GLANCE,
            // No table may fit.
            Some(_) => Budget::NEAR,
            // About the time of the first tables, which doubles with every two cells.
            None => Budget::NEAR.halved(16 - shape.cells() as u8 / 2),
        };
        Ok(Plan { near: near(budget), patterns: Some(patterns) })
    }

    pub(super) fn patterns(&self, goal: &Grid) -> Result<PatternSearch<'_>, Error> {
        let shape = goal.shape();
        let file = self.files.iter().find_map(|file| file.patterns().filter(|file| file.serves(shape)));
        if file.is_none() && !self.files.is_empty() && (shape.cells() <= MAX_CELLS || shape == Shape::FIFTEEN_PUZZLE) {
            return Err(Error::GoalNotServed { shape, goal: goal.clone() });
        }
        Ok(PatternSearch { cache: &self.made.patterns, file, threads: self.threads, beam: Some(&self.made.beam) })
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
        let backends: [Option<&dyn Backend>; _] =
            [self.near.as_ref().map(|it| it as _), self.patterns.as_ref().map(|it| it as _)];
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
