//! The back ends that search: by patterns, and near the goal.

use std::ops::{ControlFlow, Range};

use super::{Ask, Engine, Reply};
use crate::{
    grid::{Boards, Bounds, Grid},
    near::{self, Advance, Budget, NearSearch, Report},
    parallel,
    patterns::{Detail, Outcome, PatternSearch, Progress, Question},
    puzzle::{MAX_CELLS, Move, Shape},
    solve::Error,
};

/// An outcome, and if the search gave up before it was whole, the bound that it had reached.
pub type Found = (Outcome, Option<u32>);

/// How far a question may go.
#[derive(Clone, Copy)]
pub enum Reach {
    /// To the end for up to 25 cells, however long that takes.
    Whole,
    /// To the end for 4x4, and otherwise as far as the near search gets with this budget. No other table is made.
    Within(Budget),
}

pub enum Plan {
    Near(Budget),
    /// The pattern search takes over at the first board for which this is too little.
    NearFirst(Budget),
    Patterns,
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
        self.run(boards.len(), &question, reach, &mut |index, (outcome, gave_up_at)| {
            let next_moves = Move::ALL.map(|direction| outcome.next_moves.contains(&direction));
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
    pub(super) fn run<'q>(
        &self,
        len: usize,
        question: &(dyn Fn(usize) -> Question<'q> + Sync),
        reach: Reach,
        receiver: &mut dyn FnMut(usize, Found) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let Some(Question { goal, .. }) = (len > 0).then(|| question(0)) else { return Ok(()) };
        let budget = match self.plan(&goal, reach)? {
            Plan::Near(budget) => return self.run_near(0..len, question, budget, receiver),
            Plan::NearFirst(budget) => budget,
            Plan::Patterns => return self.run_patterns(0..len, question, receiver),
        };
        let far = self.run_while_near(0..len, question, budget, receiver)?;
        self.run_patterns(far..len, question, receiver)
    }

    pub(super) fn plan(&self, goal: &Grid, reach: Reach) -> Result<Plan, Error> {
        let shape = goal.shape();
        Ok(match reach {
            _ if shape == Shape::FIFTEEN_PUZZLE => Plan::Patterns,
            Reach::Within(budget) => Plan::Near(budget),
            Reach::Whole if !PatternSearch::serves(shape) => Plan::Near(Budget::NEAR),
            Reach::Whole if self.patterns(goal)?.has_tables(shape) => Plan::NearFirst(Budget::GLANCE),
            // No table may fit.
            Reach::Whole if self.made.limit.is_some() => Plan::NearFirst(Budget::NEAR),
            // About the time of the first tables, which doubles with every two cells.
            Reach::Whole => Plan::NearFirst(Budget::NEAR.halved(16 - shape.cells() as u8 / 2)),
        })
    }

    pub(super) fn run_patterns<'q>(
        &self,
        indices: Range<usize>,
        question: &(dyn Fn(usize) -> Question<'q> + Sync),
        receiver: &mut dyn FnMut(usize, Found) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let Some(first) = indices.clone().next() else { return Ok(()) };
        let goal = question(first).goal;
        // A search on changed bytes might never end.
        let if_unchanged = || self.check_unchanged(goal.shape()).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let mut watcher = |progress| {
            if_unchanged()?;
            match progress {
                Progress::Bounded { index, bounds } => self.report(Progress::Bounded { index: first + index, bounds }),
                progress => self.report(progress),
            }
        };
        let mut receiver = |index, outcome| {
            if_unchanged()?;
            receiver(first + index, (outcome, None))
        };
        let search = self.patterns(&goal)?;
        self.guarded(goal.shape(), || {
            search.run(indices.len(), &|at| question(first + at), &mut watcher, &mut receiver)
        })
    }

    fn run_near<'q>(
        &self,
        indices: Range<usize>,
        question: &(dyn Fn(usize) -> Question<'q> + Sync),
        budget: Budget,
        receiver: &mut dyn FnMut(usize, Found) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (first, threads) = (indices.start, || self.threads.unwrap_or_else(parallel::all_cores));
        let work = |at, report: &mut Report<'_>| search_near(&question(first + at), budget, report);
        let watcher = |at, bound| self.report_bound(first + at, bound);
        near::in_order(threads, indices.len(), work, watcher, |at, found| receiver(first + at, found))
    }

    /// Answers the boards before the first that the near search gives up on, and returns that one's index.
    fn run_while_near<'q>(
        &self,
        indices: Range<usize>,
        question: &(dyn Fn(usize) -> Question<'q> + Sync),
        budget: Budget,
        receiver: &mut dyn FnMut(usize, Found) -> ControlFlow<()>,
    ) -> Result<usize, Error> {
        let mut far = None;
        let searched = self.run_near(indices.clone(), question, budget, &mut |index, found| {
            far = found.1.map(|_| index);
            if far.is_some() { ControlFlow::Break(()) } else { receiver(index, found) }
        });
        far.map_or(searched.map(|()| indices.end), Ok)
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
        self.report(Progress::Bounded { index, bounds: Bounds::at_least(bound) })
    }
}

fn search_near(question: &Question<'_>, budget: Budget, report: &mut Report<'_>) -> Result<Found, Error> {
    let Question { start, goal, order, detail, limit, .. } = question;
    let counts = *detail == Detail::Count;
    let mut outcome = Outcome { distance: None, path: None, next_moves: Vec::new(), count: counts.then_some(0) };
    if !start.can_reach(goal) {
        return Ok((outcome, None));
    }
    let mut search = NearSearch::new(start, goal, *order, limit.unwrap_or(u32::MAX));
    loop {
        match search.advance(budget, report)? {
            Advance::Path => {}
            Advance::End => return Ok((outcome, None)),
            Advance::GaveUp => return Ok((Outcome { count: None, ..outcome }, Some(search.bound()))),
        }
        outcome.distance = Some(search.bound());
        outcome.path.get_or_insert_with(|| search.path().collect());
        let Some(count) = &mut outcome.count else { return Ok((outcome, None)) };
        *count += 1;
        outcome.next_moves.extend(search.path().next().filter(|first| !outcome.next_moves.contains(first)));
    }
}
