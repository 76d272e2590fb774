//! The figures of any goal that has a table.

use super::Engine;
use crate::{base::parallel, error::Error, puzzle::Grid, search::classes, table::Stats};

impl Engine<'_> {
    /// How many boards are at each distance. Boards that the goal can't tell apart count as one. Of a goal that is not
    /// [plain](Grid::is_plain), it lists up to 100 of the hardest.
    ///
    /// # Errors
    ///
    /// Those of [`solver`](Engine::solver) for a plain goal, and else [`Error::TooManyArrangements`] and those of
    /// [any question](Engine#errors).
    pub fn stats(&self, goal: &Grid) -> Result<Stats<Grid>, Error> {
        if goal.is_plain() {
            let Stats { histogram, hardest, .. } = self.solver(goal)?.stats()?;
            return Ok(Stats::new(histogram, hardest.into_iter().map(Grid::from).collect()));
        }
        self.check_served(goal)?;
        let threads = self.threads.unwrap_or_else(parallel::all_cores);
        let (histogram, hardest) = classes::census(goal, &self.made.memory, threads, &mut |it| self.report(it))?;
        Ok(Stats::new(histogram, hardest))
    }
}
