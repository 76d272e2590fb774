use std::time::Duration;

use super::{near::Budget, patterns};
use crate::puzzle::Shape;

/// Up to this many cells, an exact answer takes seconds at worst.
const EXACT_CELLS: usize = 16;

/// How far the search of each board may go. The default is no limit, and so an exact answer.
///
/// With an effort or a time, no board is too far. Each gets a path and a proven lower bound, which is its distance if
/// the two meet. With both, whichever ends first holds.
///
/// ```
/// use std::time::Duration;
/// use tilebase::{Engine, Grid, Limit};
///
/// let board: Grid = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
/// let limit = Limit::time(Duration::from_secs(60));
/// let (path, bounds) = Engine::default().solve_within(&board, &Grid::standard(board.shape()), limit)?.expect("solvable");
/// assert_eq!((path.len(), bounds.distance()), (52, Some(52)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Limit {
    pub(crate) effort: Option<u8>,
    pub(crate) time: Option<Duration>,
    reach: Reach,
}

/// How far the exact search goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Reach {
    /// As the effort, the time and the size decide.
    #[default]
    Usual,
    /// To the end for up to 16 cells, and otherwise for this many nodes of the near search.
    Within(Budget),
    /// For the effort's nodes of the near search, at any size.
    Brief,
}

impl Limit {
    /// The highest effort.
    pub const MAX_EFFORT: u8 = 9;

    /// Exact answers that take a few seconds at most: for every board of up to 16 cells, and any larger one that is near
    /// its goal. Another board is too far, even where a search with no limit would end.
    pub const NEAR: Limit = Limit::within(Budget::NEAR);

    /// A fixed amount of work, which gives the same answer on every machine, with any threads and any files.
    ///
    /// Effort 0 is instant, each step costs up to three times the one before, and more than
    /// [`MAX_EFFORT`](Limit::MAX_EFFORT) counts as that. More effort never gives a longer path or a lower bound, and from 1
    /// up every board of up to 16 cells is exact. Later releases may find shorter paths.
    pub fn effort(effort: u8) -> Limit {
        Limit::default().with_effort(effort)
    }

    /// The best that this machine finds in this time, for each board, making tables included. An answer comes as soon as
    /// its bounds meet. The first path comes however short the time is.
    pub fn time(time: Duration) -> Limit {
        Limit::default().with_time(time)
    }

    /// The same with [this effort](Limit::effort).
    #[must_use]
    pub fn with_effort(self, effort: u8) -> Limit {
        Limit { effort: Some(effort.min(Limit::MAX_EFFORT)), ..self }
    }

    /// The same with [this time](Limit::time).
    #[must_use]
    pub fn with_time(self, time: Duration) -> Limit {
        Limit { time: Some(time), ..self }
    }

    /// Whether it has an effort or a time, so that answers are bounds.
    pub fn takes_bounds(self) -> bool {
        self.effort.is_some() || self.time.is_some()
    }

    pub(crate) const fn within(budget: Budget) -> Limit {
        Limit { effort: None, time: None, reach: Reach::Within(budget) }
    }

    /// The same, with the exact search of [`NEAR`](Limit::NEAR).
    pub(crate) fn near(self) -> Limit {
        Limit { reach: Limit::NEAR.reach, ..self }
    }

    /// An effort that makes no tables for a search.
    pub(crate) fn brief(effort: u8) -> Limit {
        Limit { reach: Reach::Brief, ..Limit::effort(effort) }
    }

    /// Whether a board may need a short path, for want of an optimal one.
    pub(crate) fn needs_beam(self, shape: Shape) -> bool {
        self.time.is_some() || self.effort.is_some() && self.budget(shape).is_some()
    }

    /// Like [`budget`](Limit::budget), for a puzzle other than the plain one, whose search has tables only up to 16 cells.
    pub(crate) fn class_budget(self, shape: Shape) -> Option<Budget> {
        self.budget(shape).or((shape.cells() > EXACT_CELLS).then(|| self.whole_budget()))
    }

    /// The most that such a puzzle's own table may cost: about a tenth of a second, ten seconds, or all that fits.
    pub(crate) fn class_cost(self, shape: Shape) -> u64 {
        match (self.reach, self.effort) {
            _ if self.class_budget(shape).is_none() => u64::MAX,
            (Reach::Brief, _) | (Reach::Usual, Some(0)) => 1 << 23,
            (Reach::Usual, Some(_)) => 1 << 29,
            _ => u64::MAX,
        }
    }

    fn whole_budget(self) -> Budget {
        if self.time.is_some() { Budget::UNLIMITED } else { Budget::NEAR }
    }

    /// The nodes after which the near search gives up, or `None` if the pattern search is to go on to the end.
    pub(crate) fn budget(self, shape: Shape) -> Option<Budget> {
        // The highest effort has the whole budget, and each below it has half of the next.
        let of_effort = self.effort.map(|effort| Budget::NEAR.halved(Limit::MAX_EFFORT - effort));
        match (self.reach, self.effort) {
            (Reach::Brief, _) | (Reach::Usual, Some(0)) => of_effort,
            _ if shape.cells() <= EXACT_CELLS => None,
            (Reach::Within(budget), _) => Some(budget),
            (Reach::Usual, Some(_)) => of_effort,
            (Reach::Usual, None) if patterns::serves(shape) => None,
            (Reach::Usual, None) => Some(self.whole_budget()),
        }
    }
}
