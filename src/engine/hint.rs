//! Hints that lead to the goal.

use super::Engine;
use crate::{
    batch::Boards,
    error::Error,
    puzzle::{Grid, Move},
    search::Limit,
};

/// Up to this many cells, a plan of more than the least effort still comes at once.
const SMALL: usize = 100;

impl Engine<'_> {
    /// The blank's next move on a short way to the goal, or `None` at the goal. It is quick at any size, and optimal
    /// where that is cheap. It moves one tile in either metric, so a long slide takes several hints.
    ///
    /// Following hints reaches the goal, however many games share the engine, since it keeps the plans that their players
    /// follow. They may take a quarter of its memory, and 256 MB at most; then the least recently used go.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolvable`], and those of [any question](Engine#errors).
    pub fn hint(&self, board: &Grid, goal: &Grid) -> Result<Option<Move>, Error> {
        let boards = Boards::one(board, goal)?;
        if let Some(next) = self.made.plans().follow(board, goal, &self.made.memory) {
            return Ok(Some(next));
        }
        let limit = Limit::brief(if goal.shape().cells() <= SMALL { 2 } else { 0 });
        let (path, _) = self.solve_within(board, goal, limit)?.ok_or(Error::Unsolvable)?;
        // A table's moves always lead closer.
        if self.looked_up_within(boards, limit).is_some() || path.is_empty() {
            return Ok(path.first().copied());
        }
        Ok(self.made.plans().begin(board, goal, path, &self.made.memory))
    }
}
