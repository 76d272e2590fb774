//! The counts of nodes that A* can expand.

use super::Engine;
use crate::{
    batch::Boards,
    error::Error,
    grade::{Counter, Heuristic, Nodes},
    puzzle::Grid,
    search::near,
};

impl Engine<'_> {
    /// The fewest and the most boards that A* expands on its way from `start` to `goal`. It lists them, on one thread and
    /// in under 100 bytes each, at any size.
    ///
    /// ```
    /// use tilebase::{Engine, Grid, Heuristic};
    ///
    /// let start: Grid = "1 2 3/4 0 6/7 5 8".parse()?;
    /// let nodes = Engine::default().nodes(&start, &Grid::standard(start.shape()), Heuristic::None)?;
    /// assert_eq!((nodes.distance, nodes.fewest, nodes.most), (Some(2), Some(5), Some(12)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooManyNodes`] if they don't fit in [memory](Engine::with_memory_limit), [`Error::NotPlain`], and those of
    /// [any question](Engine#errors).
    pub fn nodes(&self, start: &Grid, goal: &Grid, heuristic: Heuristic) -> Result<Nodes, Error> {
        if !Boards::one(start, goal)?.is_plain() {
            return Err(Error::NotPlain);
        }
        // A search for the distance could take hours on a board whose count is refused in seconds.
        let looked_up = if self.searches(goal.shape()) { None } else { self.distance(start, goal)? };
        let report = |bound| self.report_bound(0, bound).continue_value().ok_or(Error::Stopped);
        let counter = Counter { start, goal, memory: &self.made.memory, report: &report };
        counter.count(heuristic, looked_up.unwrap_or_else(|| near::lower_bound(start, goal)))
    }
}
