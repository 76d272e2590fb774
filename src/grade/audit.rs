//! Holds a heuristic's estimates against the exact distances.

use std::fmt;

use crate::{
    error::Error,
    puzzle::{Board, Move},
    table::Solver,
};

/// An excess up to this is taken for rounding. It covers sums in single precision, and is far below a move.
const TOLERANCE: f64 = 1e-5;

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

/// Why an estimate can't be audited.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum AuditError {
    /// The goal has more than 10 cells.
    #[error("an audit takes boards of up to 10 cells, not {cells}: it needs the distance of every board")]
    TooLarge { cells: usize },
    /// The estimate of a solvable board is NaN or infinite.
    #[error("the estimate for {board:#} is {estimate}, not a finite number")]
    NotFinite { board: Board, estimate: f64 },
    /// A board came again with another estimate. A heuristic has one for each board.
    #[error("{board:#} has two estimates, {first} and {second}")]
    Conflict { board: Board, first: f64, second: f64 },
    /// The board is not of the goal's size.
    #[error(transparent)]
    Solver(#[from] Error),
}

/// What an [`Auditor`] found. It prints as a few lines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The number of different solvable boards that have an estimate.
    pub boards: u64,
    /// The number of solvable boards that there are.
    pub solvable: u64,
    /// The number of estimates that were left out, because their boards are unsolvable.
    pub unsolvable: u64,
    /// The number of pairs of boards, one move apart, that both have an estimate.
    pub pairs: u64,
    /// The number of boards whose estimate is above their distance.
    pub overestimates: u64,
    /// The number of pairs whose estimates differ by more than 1.
    pub inconsistencies: u64,
    /// The overestimate nearest to the goal, and of those the first in rank order.
    pub overestimate: Option<Overestimate>,
    /// The inconsistent pair nearest to the goal.
    pub inconsistency: Option<Inconsistency>,
    /// The mean of the boards' estimates, or 0 if there are none.
    pub mean_estimate: f64,
    /// The mean of the same boards' distances.
    pub mean_distance: f64,
}

/// A board whose estimate is above its distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub struct Overestimate {
    pub board: Board,
    pub estimate: f64,
    pub distance: u8,
}

/// A move from `board` to `neighbour` that lowers the estimate by more than 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub struct Inconsistency {
    pub board: Board,
    pub estimate: f64,
    pub neighbour: Board,
    pub neighbour_estimate: f64,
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
        if !estimate.is_finite() {
            return Err(AuditError::NotFinite { board: *board, estimate });
        }
        let known = &mut self.estimates[board.rank() as usize];
        if known.is_nan() {
            *known = estimate;
        } else if (*known - estimate).abs() > TOLERANCE {
            return Err(AuditError::Conflict { board: *board, first: *known, second: estimate });
        }
        Ok(())
    }

    /// The findings on the estimates so far.
    pub fn report(&self) -> Audit {
        let size = self.solver.goal().size();
        let given = || (0..).zip(&self.estimates).filter(|(_, estimate)| !estimate.is_nan());
        let boards = given().count() as u64;
        let mut overestimates = Violations::new();
        let mut inconsistencies = Violations::new();
        let (mut pairs, mut moves, mut mean_estimate) = (0, 0, 0.0);
        for (rank, &estimate) in given() {
            let board = Board::unrank(size, rank);
            let distance = self.distance(&board);
            moves += u64::from(distance);
            // Dividing first keeps huge estimates from overflowing.
            mean_estimate += estimate / boards as f64;
            if estimate > f64::from(distance) + TOLERANCE {
                overestimates.add(distance, Overestimate { board, estimate, distance });
            }
            // Each pair is met once, from the board whose blank is above or to the left.
            for other in [Move::Down, Move::Right].into_iter().filter_map(|direction| board.slide(direction)) {
                let other_estimate = self.estimates[other.rank() as usize];
                pairs += u64::from(!other_estimate.is_nan());
                if (estimate - other_estimate).abs() > 1.0 + TOLERANCE {
                    let pair = Inconsistency::between((board, estimate), (other, other_estimate));
                    inconsistencies.add(distance.min(self.distance(&other)), pair);
                }
            }
        }
        Audit {
            boards,
            solvable: u64::from(size.ranks() / 2),
            unsolvable: self.unsolvable,
            pairs,
            overestimates: overestimates.count,
            inconsistencies: inconsistencies.count,
            overestimate: overestimates.nearest.map(|(_, nearest)| nearest),
            inconsistency: inconsistencies.nearest.map(|(_, nearest)| nearest),
            mean_estimate,
            mean_distance: moves as f64 / boards.max(1) as f64,
        }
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

struct Violations<T> {
    count: u64,
    nearest: Option<(u8, T)>,
}

impl<T> Violations<T> {
    fn new() -> Violations<T> {
        Violations { count: 0, nearest: None }
    }

    fn add(&mut self, distance: u8, violation: T) {
        self.count += 1;
        if self.nearest.as_ref().is_none_or(|(nearest, _)| distance < *nearest) {
            self.nearest = Some((distance, violation));
        }
    }
}

impl Inconsistency {
    fn between(one: (Board, f64), other: (Board, f64)) -> Inconsistency {
        let (higher, lower) = if one.1 > other.1 { (one, other) } else { (other, one) };
        Inconsistency { board: higher.0, estimate: higher.1, neighbour: lower.0, neighbour_estimate: lower.1 }
    }
}

impl Audit {
    /// Whether no estimate given is above its board's distance.
    pub fn is_admissible(&self) -> bool {
        self.overestimates == 0
    }

    /// Whether no move between two of the boards given lowers the estimate by more than 1.
    pub fn is_consistent(&self) -> bool {
        self.inconsistencies == 0
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Audit { boards, solvable, unsolvable, pairs, overestimates, inconsistencies, .. } = self;
        let answer = |is_so, tested| match (is_so, tested) {
            (_, 0) => "untested",
            (true, _) => "yes",
            (false, _) => "no",
        };
        let admissible = answer(self.is_admissible(), *boards);
        writeln!(f, "admissible  {admissible}: {overestimates} of {boards} boards overestimated")?;
        if let Some(Overestimate { board, estimate, distance }) = self.overestimate {
            writeln!(f, "  nearest   {board:#} has estimate {estimate}, but distance {distance}")?;
        }
        let consistent = answer(self.is_consistent(), *pairs);
        writeln!(
            f,
            "consistent  {consistent}: {inconsistencies} of {pairs} pairs of neighbours differ by more than 1"
        )?;
        if let Some(Inconsistency { board, estimate, neighbour, neighbour_estimate }) = self.inconsistency {
            writeln!(f, "  nearest   {board:#} has estimate {estimate}, but {neighbour:#} has {neighbour_estimate}")?;
        }
        // Rounded down, so that 100% means all.
        let percent = (boards * 10_000 / solvable) as f64 / 100.0;
        write!(f, "covered     {boards} of {solvable} solvable boards ({percent}%)")?;
        if *unsolvable > 0 {
            write!(f, "; {unsolvable} unsolvable left out")?;
        }
        if *boards > 0 {
            write!(f, "\nmean        estimate {:.3}, distance {:.3}", self.mean_estimate, self.mean_distance)?;
        }
        Ok(())
    }
}
