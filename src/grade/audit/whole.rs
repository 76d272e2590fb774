//! An audit with room for every board, which takes up to 10 cells.

use std::fmt;

use super::{
    estimate::{self, AuditError},
    findings::{Audit, Estimated},
};
use crate::{puzzle::Board, table::Solver};

/// Collects a heuristic's estimates for one goal, and [reports](Auditor::report) on them.
///
/// A heuristic is admissible if no estimate is above the board's distance, and consistent if no move lowers the
/// estimate by more than 1. An excess of up to 0.00001 is taken for rounding, and does not count.
///
/// ```
/// use tilebase::{Auditor, Board, Size};
///
/// let goal = Board::standard(Size::EIGHT_PUZZLE);
/// let mut auditor = Auditor::new(&goal)?;
/// for board in auditor.boards() {
///     // The blank should not count as a misplaced tile.
///     let misplaced = board.cells().iter().zip(goal.cells()).filter(|(tile, wanted)| tile != wanted).count();
///     auditor.add(&board, misplaced as f64)?;
/// }
/// let audit = auditor.report();
/// assert!(!audit.is_admissible());
/// assert_eq!(audit.overestimate.map(|first| (first.distance, first.estimate)), Some((1, 2.0)));
/// # Ok::<(), tilebase::AuditError>(())
/// ```
#[derive(Clone)]
pub struct Auditor {
    solver: Solver<'static>,
    /// By rank. NaN stands for no estimate.
    estimates: Vec<f64>,
    unsolvable: u64,
}

impl Auditor {
    /// An auditor with no estimates yet. It takes 8 bytes for every board of the goal's size.
    ///
    /// # Errors
    ///
    /// If the goal has more than 10 cells.
    pub fn new(goal: &Board) -> Result<Auditor, AuditError> {
        let size = goal.size();
        if size.is_large() {
            return Err(AuditError::TooLarge { cells: size.cells() });
        }
        Ok(Auditor { solver: Solver::new(goal)?, estimates: vec![f64::NAN; size.ranks() as usize], unsolvable: 0 })
    }

    /// Every solvable board, in rank order: what a complete audit needs estimates for.
    pub fn boards(&self) -> impl Iterator<Item = Board> + use<> {
        let goal = self.solver.goal();
        let all = (0..goal.size().ranks()).map(move |rank| Board::unrank(goal.size(), rank));
        all.filter(move |board| board.can_reach(&goal))
    }

    /// Takes one estimate. A board that comes again counts once.
    ///
    /// No estimate is too high for an unsolvable board, so those are only counted, whatever their estimate.
    ///
    /// # Errors
    ///
    /// If the board is not of the goal's size, the estimate is not finite, or the board has another one already.
    /// The auditor is then as it was.
    pub fn add(&mut self, board: &Board, estimate: f64) -> Result<(), AuditError> {
        if self.solver.distance(board)?.is_none() {
            self.unsolvable += 1;
            return Ok(());
        }
        let known = &mut self.estimates[board.rank() as usize];
        *known = estimate::settle(board, Some(*known).filter(|known| !known.is_nan()), estimate)?;
        Ok(())
    }

    /// The findings on the estimates so far.
    pub fn report(&self) -> Audit {
        let size = self.solver.goal().size();
        let ranks = || (0..size.ranks()).filter(|&rank| !self.estimates[rank as usize].is_nan());
        let estimated = |board: Board| {
            let estimate = self.estimates[board.rank() as usize];
            (!estimate.is_nan()).then(|| Estimated { board, estimate, distance: self.distance(&board) })
        };
        let given = ranks().filter_map(|rank| estimated(Board::unrank(size, rank)));
        let beside = |board: &Board, direction| estimated(board.slide(direction)?);
        Audit::new(size.shape(), ranks().count() as u64, self.unsolvable, given, beside)
    }

    fn distance(&self, board: &Board) -> u8 {
        self.solver.distance(board).ok().flatten().expect("only boards with a distance are kept")
    }
}

impl fmt::Debug for Auditor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Auditor").field("goal", &self.solver.goal()).finish_non_exhaustive()
    }
}
