//! The back ends that search: by patterns, and near the goal.

use std::ops::ControlFlow;

use super::{Ask, Backend, Engine, Reply};
use crate::{
    fifteen::{Detail, Outcome, PatternSearch, Progress, Question},
    grid::{Boards, Bounds, Grid},
    near::{self, Advance, Budget, NearSearch, Report},
    parallel,
    puzzle::{Board, Move},
    solve::Error,
};

/// An outcome, and if the search gave up before it was whole, the bound that it had reached.
pub type Found = (Outcome, Option<u32>);

impl Engine<'_> {
    pub(super) fn search(
        &self,
        boards: Boards<'_>,
        ask: Ask,
        budget: Budget,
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
        self.run(boards.len(), &question, budget, &mut |index, (outcome, gave_up_at)| {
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

    /// Answers questions of one shape, in order. Only the near search has a budget.
    pub(super) fn run<'q>(
        &self,
        len: usize,
        question: &(dyn Fn(usize) -> Question<'q> + Sync),
        budget: Budget,
        receiver: &mut dyn FnMut(usize, Found) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let Some(Question { goal, .. }) = (len > 0).then(|| question(0)) else { return Ok(()) };
        if self.backend(goal.shape()) == Backend::Near {
            let threads = || self.threads.unwrap_or_else(parallel::all_cores);
            let work = |index, report: &mut Report<'_>| search_near(&question(index), budget, report);
            return near::in_order(threads, len, work, |index, bound| self.report_bound(index, bound), receiver);
        }
        let mut watcher = |progress| match progress {
            Progress::Searching { index, bound } => self.report_bound(index, bound.into()),
            progress => self.report(progress),
        };
        self.patterns(&goal)?.run(len, question, &mut watcher, &mut |index, outcome| receiver(index, (outcome, None)))
    }

    pub(super) fn patterns(&self, goal: &Grid) -> Result<PatternSearch<'_>, Error> {
        let file = self.files.iter().find_map(|file| file.patterns());
        match Board::try_from(goal) {
            Ok(goal) if file.is_none() && !self.files.is_empty() => Err(self.not_served(goal)),
            _ => Ok(PatternSearch { cache: &self.made.patterns, file, threads: self.threads }),
        }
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
