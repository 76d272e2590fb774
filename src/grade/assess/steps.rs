//! The distance after each move.

use super::{Grader, Role};
use crate::{
    grade::replay::{Replay, Steps},
    puzzle::{Bounds, Grid, Slide},
};

/// Over 16 cells any distance may take seconds, so only this many are asked for from each end of a solution.
const MAX_SEARCHES: usize = 32;

impl<E, F: FnMut(&Grid, Role) -> Result<Option<Bounds>, E>> Grader<'_, F> {
    /// The two ends bound each board between them, and settle those where no ground is lost. The rest are asked for
    /// from each end inwards, until one is too far.
    pub(super) fn each_step(
        &mut self,
        steps: &Steps<'_>,
        end: &Replay,
        least: Bounds,
        remaining: Bounds,
    ) -> Result<Vec<Option<Bounds>>, E> {
        let slides = steps.slides(self.start);
        let unknown = Bounds { lower: 0, upper: None };
        let between = |made| self.tighten(self.tighten(unknown, least, made), remaining, end.made - made);
        let mut all: Vec<Bounds> = (0..=end.made).map(between).collect();
        self.walk(self.start.clone(), least, slides.iter().copied().zip(&mut all[1..]))?;
        let back = slides.iter().map(|slide| slide.opposite()).zip(&mut all[..end.made]).rev();
        self.walk(end.board.clone(), remaining, back)?;
        Ok(all.into_iter().skip(1).map(Some).collect())
    }

    /// Makes each move from a board whose bounds are `last`, and tightens those of where it leads.
    fn walk<'b>(
        &mut self,
        mut board: Grid,
        mut last: Bounds,
        moves: impl Iterator<Item = (Slide, &'b mut Bounds)>,
    ) -> Result<(), E> {
        let mut searches = if board.shape().cells() > 16 { MAX_SEARCHES } else { usize::MAX };
        for (slide, bounds) in moves {
            board.make(slide);
            *bounds = self.tighten(*bounds, last, 1);
            if last.distance().is_some() && bounds.distance().is_none() && searches > 0 {
                let found = self.bounds_of(&board, Role::Between)?;
                *bounds = self.tighten(*bounds, found, 0);
                searches = if bounds.distance().is_some() { searches - 1 } else { 0 };
            }
            last = *bounds;
        }
        Ok(())
    }
}
