use super::{
    Solver,
    solver::BLOCK,
    walk::{Position, Walker},
};
use crate::{
    error::{Error, TableError},
    puzzle::Board,
    table::kernel::Kernel,
};

impl Solver<'_> {
    /// The number of optimal paths, without listing them: 1 for the goal, and 0 for an unsolvable board.
    ///
    /// The first call gives the table a cache of about 3 MB at most, which makes later calls about as cheap as a lookup.
    ///
    /// # Errors
    ///
    /// Those of [`distance`](Solver::distance), and [`TableError::Inexact`] where neighbouring entries disagree.
    #[inline]
    pub fn count(&self, board: &Board) -> Result<u64, Error> {
        self.check_size(board)?;
        let rank = self.frame.rank(board.cells());
        // A damaged table is refused even where the count is known.
        self.payload.entry(rank)?;
        Ok(self.known_count(rank).map_or_else(|| self.learn_count(rank, board), Ok)?.into())
    }

    /// The same for a batch, whose cells follow each other in `cells`. It validates them.
    pub(crate) fn counts(&self, cells: &[u8], counts: &mut [u64]) -> Result<(), Error> {
        let size = self.goal().size();
        self.for_each_block(Kernel::best(), cells, counts.len(), |first, ranks| {
            // Loading a block's counts together lets their cache misses overlap.
            let mut known = [None; BLOCK];
            known.iter_mut().zip(ranks).for_each(|(known, &rank)| *known = self.known_count(rank));
            for (index, (&rank, known)) in (first..).zip(ranks.iter().zip(known)) {
                let board = || Board::from_fn(size, |cell| cells[index * size.cells() + cell]);
                counts[index] = known.map_or_else(|| self.learn_count(rank, &board()), Ok)?.into();
            }
            Ok(())
        })
    }

    #[inline(never)]
    fn learn_count(&self, rank: u32, board: &Board) -> Result<u32, Error> {
        match Walker::start(self, board, rank)? {
            Some((walker, position)) => Ok(self.count_from(&walker, &position)?),
            // Half of all boards are unsolvable, so a branch for them would be mispredicted.
            None => Ok(self.remember_count(rank, 0)),
        }
    }

    fn count_from(&self, walker: &Walker<'_>, position: &Position) -> Result<u32, TableError> {
        let descents = walker.descents(position)?;
        let mut count = u32::from(position.distance == 0);
        for direction in descents.iter() {
            let next = walker.descend(position, direction);
            let onward = self.known_count(next.rank).map_or_else(|| self.count_from(walker, &next), Ok)?;
            // No exact table comes near the limit.
            count = count.checked_add(onward).ok_or_else(|| walker.inexact(position))?;
        }
        Ok(self.remember_count(position.rank, count))
    }

    #[inline]
    fn remember_count(&self, rank: u32, count: u32) -> u32 {
        if self.payload.may_cache {
            self.payload.counts.set(rank, count);
        }
        count
    }

    #[inline]
    fn known_count(&self, rank: u32) -> Option<u32> {
        self.payload.may_cache.then(|| self.payload.counts.get(rank))?
    }
}
