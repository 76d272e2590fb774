//! Answers for those who take bounds: exact where the limit allows, and otherwise a short path from the beam.

use std::{num::NonZeroUsize, ops::ControlFlow};

use super::{Ask, Engine, Reply, race::Race};
use crate::{
    base::parallel,
    batch::Boards,
    error::Error,
    puzzle::{Bounds, Move, Size},
    search::{Limit, Progress, Report, Watcher, beam, in_order},
};

/// From this width on, the threads share one board's beam. Below it they take a board each.
const SHARED_WIDTH: usize = 16_384;

impl Engine<'_> {
    /// The size of boards whose answers under this limit come from a full table.
    #[inline]
    pub(super) fn looked_up_within(&self, boards: Boards<'_>, limit: Limit) -> Option<Size> {
        let Boards { shape, goal, .. } = boards;
        // A file must change no bounds, so it serves only where the search would be exact too.
        let is_served = || limit.budget(shape).is_none() && goal.is_some_and(|goal| self.solver(goal).is_ok());
        self.looked_up(shape)
            .filter(|size| boards.is_plain() && (!limit.takes_bounds() || !size.is_large() || is_served()))
    }

    pub(super) fn race_each(
        &self,
        boards: Boards<'_>,
        ask: Ask,
        each: &mut dyn FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        boards.validate()?;
        let mut reply = |index, found: Option<(Vec<Move>, Bounds)>| {
            let (path, bounds) =
                (ask.path.and(found.as_ref()).map(|(path, _)| &path[..]), found.as_ref().map(|it| it.1));
            each(index, Reply { bounds, path, next_moves: None, count: None, is_too_far: false })
        };
        let threads = self.threads.unwrap_or_else(parallel::all_cores);
        let at_once = self.boards_at_once(boards, ask.limit, threads);
        let threads = if at_once.get() > 1 { NonZeroUsize::MIN } else { threads };
        let race = |index, watcher: &mut Watcher<'_>| {
            let (start, goal) = boards.pair(index)?;
            start.can_reach(&goal).then(|| Race::run(self, &start, &goal, ask, threads, watcher)).transpose()
        };
        if at_once.get() == 1 {
            return (0..boards.len()).try_for_each(|index| {
                let found = race(index, &mut |progress| self.report(progress.after(index)))?;
                reply(index, found).continue_value().ok_or(Error::Stopped)
            });
        }
        let work = |index, report: &mut Report<'_>| {
            race(index, &mut |it| report(if let Progress::Solving { percent, .. } = it { percent.into() } else { 0 }))
        };
        let watcher = |index, percent| self.report(Progress::Solving { index, percent: percent as u8 });
        in_order(|| at_once, boards.len(), work, watcher, reply)
    }

    /// A board has all the threads for its time, and for a wide beam. Narrow beams run side by side, as many as fit.
    fn boards_at_once(&self, boards: Boards<'_>, limit: Limit, threads: NonZeroUsize) -> NonZeroUsize {
        let effort = limit.effort.filter(|&effort| beam::width(boards.shape.cells(), effort) < SHARED_WIDTH);
        // Boards that are not plain would each make the same table.
        let Some(effort) = effort.filter(|_| limit.time.is_none() && boards.is_plain()) else {
            return NonZeroUsize::MIN;
        };
        let fit = self.made.memory.left() as u64 / beam::bytes(boards.shape, effort);
        threads.min(NonZeroUsize::new(boards.len().min(fit as usize)).unwrap_or(NonZeroUsize::MIN))
    }
}
