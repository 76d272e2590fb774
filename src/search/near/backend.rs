//! Answers a batch, a board on each thread.

use std::num::NonZeroUsize;

use super::search::{Advance, Budget, NearSearch};
use crate::{
    base::parallel,
    error::Error,
    search::{Backend, Outcome, Progress, Question, Questions, Receiver, Report, Watcher, in_order},
};

#[derive(Clone, Copy)]
pub struct Near {
    /// For each board.
    pub budget: Budget,
    pub threads: Option<NonZeroUsize>,
}

impl Backend for Near {
    fn answer(
        &self,
        len: usize,
        question: &Questions<'_, '_>,
        watcher: &mut Watcher<'_>,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error> {
        let threads = || self.threads.unwrap_or_else(parallel::all_cores);
        let work = |index, report: &mut Report<'_>| search(&question(index), self.budget, report);
        in_order(threads, len, work, |index, bound| watcher(Progress::at_least(index, bound)), receiver)
    }
}

fn search(question: &Question<'_>, budget: Budget, report: &mut Report<'_>) -> Result<Outcome, Error> {
    let Question { start, goal, order, detail, furthest, .. } = question;
    let mut outcome = question.no_path();
    if !start.can_reach(goal) {
        return Ok(outcome);
    }
    let mut search = NearSearch::new(start, goal, *order, furthest.unwrap_or(u32::MAX));
    loop {
        match search.advance(budget, report)? {
            Advance::Path => {}
            Advance::End => return Ok(outcome),
            Advance::GaveUp => return Ok(Outcome { count: None, gave_up_at: Some(search.bound()), ..outcome }),
        }
        outcome.distance = Some(search.bound());
        outcome.path.get_or_insert_with(|| search.path().collect());
        if !detail.has_next_moves() {
            return Ok(outcome);
        }
        outcome.count = outcome.count.map(|count| count + 1);
        search.path().take(1).for_each(|first| outcome.next_moves[first as usize] = true);
    }
}
