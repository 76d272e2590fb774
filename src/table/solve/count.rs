use super::{
    Solver,
    walk::{Position, Walker},
};
use crate::{
    error::{Error, TableError},
    puzzle::{Board, Move, UNSOLVABLE},
};

impl Solver<'_> {
    /// The number of optimal paths, without listing them: 1 for the goal, and 0 for an unsolvable board.
    ///
    /// The first call gives the table a 3 MB cache, which makes later calls about as cheap as a lookup.
    ///
    /// # Errors
    ///
    /// Those of [`distance`](Solver::distance), and [`TableError::Inexact`] where neighbouring entries disagree.
    pub fn count(&self, board: &Board) -> Result<u64, Error> {
        self.check_size(board)?;
        let rank = self.frame.rank(board.cells());
        if self.payload.entry(rank)? == UNSOLVABLE && !board.can_reach(&self.goal()) {
            return Ok(0);
        }
        if let Some(count) = self.known_count(rank) {
            return Ok(count.into());
        }
        let Some((walker, position)) = Walker::start(self, board)? else { return Ok(0) };
        Ok(self.count_from(&walker, &position)?.into())
    }

    fn count_from(&self, walker: &Walker<'_>, position: &Position) -> Result<u32, TableError> {
        if let Some(count) = self.known_count(position.rank) {
            return Ok(count);
        }
        let descents = walker.descents(position)?;
        let mut count = u32::from(position.distance == 0);
        for direction in Move::ALL.into_iter().filter(|&direction| descents.contains(direction)) {
            let onward = self.count_from(walker, &walker.descend(position, direction))?;
            // No exact table comes near the limit.
            count = count.checked_add(onward).ok_or_else(|| walker.inexact(position))?;
        }
        if self.payload.may_cache {
            self.payload.counts.set(position.rank, count);
        }
        Ok(count)
    }

    #[inline]
    fn known_count(&self, rank: u32) -> Option<u32> {
        self.payload.may_cache.then(|| self.payload.counts.get(rank))?
    }
}
