//! Answers for those who take bounds: exact where that is cheap, and otherwise a short path from the beam.

use std::{num::NonZeroUsize, ops::ControlFlow};

use super::{Ask, Engine, Reply};
use crate::{
    base::parallel,
    batch::Boards,
    error::Error,
    puzzle::{Bounds, Grid, Move, Order, Shape, Size},
    search::{
        Progress, Report, beam, in_order,
        near::{Advance, Budget, NearSearch},
    },
};

/// From this width on, the threads share one board's beam. Below it they take a board each.
const SHARED_WIDTH: usize = 16_384;

/// The size of a shape whose full table every engine can make. No other is looked up, so that a file changes nothing.
pub(super) fn small_size(shape: Shape) -> Option<Size> {
    Size::new(shape.rows(), shape.columns()).ok().filter(|size| !size.is_large())
}

impl Engine<'_> {
    pub(super) fn answer_with_effort(
        &self,
        boards: Boards<'_>,
        order: Option<Order>,
        effort: u8,
        each: &mut dyn FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let shape = boards.shape;
        if let Some(size) = small_size(shape) {
            return self.look_up(size, boards, Ask { path: order, ..Ask::default() }, each);
        }
        // A bad board is reported before any time is spent on the others.
        boards.solvable(&mut vec![false; boards.len()])?;
        let threads = self.threads.unwrap_or_else(parallel::all_cores);
        let is_shared = boards.len() == 1 || beam::width(shape.cells(), effort) >= SHARED_WIDTH;
        let (at_once, for_each) = if is_shared { (NonZeroUsize::MIN, threads) } else { (threads, NonZeroUsize::MIN) };
        let work = |index, report: &mut Report<'_>| {
            let (start, goal) = boards.pair(index)?;
            if !start.can_reach(&goal) {
                return Ok(None);
            }
            let (lower, optimal) = cheap_search(&start, &goal, order.unwrap_or_default(), effort, &mut |_| report(0))?;
            let short = || beam::solve(&self.made.beam, &start, &goal, effort, for_each, report);
            Ok(Some((lower, optimal.map_or_else(short, Ok)?)))
        };
        let watcher = |index, percent| self.report(Progress::Solving { index, percent: percent as u8 });
        in_order(
            || at_once,
            boards.len(),
            work,
            watcher,
            |index, found| {
                let bounds =
                    found.as_ref().map(|(lower, path)| Bounds { lower: *lower, upper: Some(path.len() as u32) });
                let path = order.and(found.as_ref()).map(|(_, path)| &path[..]);
                each(index, Reply { bounds, path, next_moves: None, count: None, is_too_far: false })
            },
        )
    }

    /// The bounds of one board with no beam, and so with an upper bound only if the distance is known.
    pub(super) fn cheap_bounds(&self, start: &Grid, goal: &Grid, effort: u8) -> Result<Option<Bounds>, Error> {
        if !start.can_reach(goal) {
            return Ok(None);
        }
        let (lower, path) =
            cheap_search(start, goal, Order::default(), effort, &mut |bound| self.report_bound(0, bound))?;
        Ok(Some(Bounds { lower, upper: path.map(|_| lower) }))
    }
}

/// A lower bound, and the first optimal path if the search gets that far. The highest effort has the whole budget of
/// the near search, and each below it has half of the next.
fn cheap_search(
    start: &Grid,
    goal: &Grid,
    order: Order,
    effort: u8,
    report: &mut Report<'_>,
) -> Result<(u32, Option<Vec<Move>>), Error> {
    let mut search = NearSearch::new(start, goal, order, u32::MAX);
    let advance = search.advance(Budget::NEAR.halved(Ask::MAX_EFFORT.saturating_sub(effort)), report)?;
    Ok((search.bound(), (advance == Advance::Path).then(|| search.path().collect())))
}
