//! An audit of some boards, at any size.

use std::collections::HashMap;

use super::{
    estimate::{self, AuditError},
    findings::{Audit, Estimated},
};
use crate::{
    error::Error,
    puzzle::{Grid, Shape},
};

/// Like an [`Auditor`](super::Auditor), for a sample of boards of any size. It keeps each board, and the caller gives
/// their distances, which must be exact and from one goal.
///
/// ```
/// use tilebase::{Draw, Engine, Grid, SampleAuditor};
///
/// let (engine, goal) = (Engine::default(), Grid::standard("6x6".parse()?));
/// let mut auditor = SampleAuditor::new(goal.shape());
/// for board in engine.sample(&goal, Draw::Distances(10..=10), 1)?.unique(20)?.take(20) {
///     let board = board?;
///     auditor.add(&board, engine.distance(&board, &goal)?, 11.0)?;
/// }
/// assert_eq!(auditor.report().overestimates, 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SampleAuditor {
    shape: Shape,
    /// Each board's distance and estimate.
    boards: HashMap<Grid, (u32, f64)>,
    unsolvable: u64,
}

impl SampleAuditor {
    /// An auditor with no estimates yet.
    pub fn new(shape: Shape) -> SampleAuditor {
        SampleAuditor { shape, boards: HashMap::new(), unsolvable: 0 }
    }

    /// Takes one estimate, as [`Auditor::add`](super::Auditor::add) does. An unsolvable board has no `distance`.
    ///
    /// # Errors
    ///
    /// If the board is of another shape, the estimate is not finite, or the board has another one already.
    /// The auditor is then as it was.
    pub fn add(&mut self, board: &Grid, distance: Option<u32>, estimate: f64) -> Result<(), AuditError<Grid>> {
        if board.shape() != self.shape {
            return Err(Error::WrongShape { expected: self.shape, found: board.shape() }.into());
        }
        let Some(distance) = distance else {
            self.unsolvable += 1;
            return Ok(());
        };
        let estimate = estimate::settle(board, self.boards.get(board).map(|&(_, first)| first), estimate)?;
        self.boards.insert(board.clone(), (distance, estimate));
        Ok(())
    }

    /// The findings on the estimates so far.
    pub fn report(&self) -> Audit<Grid, u32> {
        let mut boards: Vec<&Grid> = self.boards.keys().collect();
        boards.sort_unstable_by_key(|board| board.tiles());
        let estimated =
            |board: Grid| self.boards.get(&board).map(|&(distance, estimate)| Estimated { board, estimate, distance });
        let beside = |board: &Grid, direction| {
            let mut other = board.clone();
            other.slide(direction).and_then(|_| estimated(other))
        };
        let given = boards.iter().copied().cloned().filter_map(estimated);
        Audit::new(self.shape, boards.len() as u64, self.unsolvable, given, beside)
    }
}
