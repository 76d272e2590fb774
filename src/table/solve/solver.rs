use core::fmt;

use super::builtin;
use crate::{
    error::Error,
    puzzle::{Board, BoardError, Frame, UNSOLVABLE},
    table::{Table, kernel::Kernel, payload::Payload},
};

/// The boards of a batch that are ranked together, so that their table loads overlap.
pub const BLOCK: usize = 256;

/// The least number of moves from `start` to `goal`, or `None` if no moves lead there.
///
/// For many boards and one goal, make a [`Solver`] once.
///
/// ```
/// let (start, goal) = ("283164705".parse()?, "123804765".parse()?);
/// assert_eq!(tilebase::distance(&start, &goal)?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`Solver::new`] and of [`Solver::distance`].
pub fn distance(start: &Board, goal: &Board) -> Result<Option<u8>, Error> {
    Solver::new(goal)?.distance(start)
}

/// Answers questions about one goal from a table. It is cheap to make and to clone, and threads can share it.
///
/// With a built-in table, a question about a board of the goal's size never fails.
#[derive(Clone)]
pub struct Solver<'a> {
    pub(crate) payload: Payload<'a>,
    pub(crate) frame: Frame,
    pub(crate) goal: Board,
}

impl Solver<'static> {
    /// A solver that needs no set-up.
    ///
    /// The 3x3 tables are compiled in. With the `std` feature, a table for another size of up to 10 cells is generated
    /// on first use and kept for the life of the process. For 12 cells, use [`Table::solver`](crate::Table::solver).
    ///
    /// # Errors
    ///
    /// [`Error::NoTable`] for a size that has no built-in table, or [`Error::Table`] if memory runs out.
    pub fn new(goal: &Board) -> Result<Solver<'static>, Error> {
        match builtin::SHARED.payload(Frame::representative(goal)) {
            // The representative may lie on its side.
            Err(Error::NoTable { .. }) => Err(Error::NoTable { size: goal.size() }),
            payload => Solver::with_payload(payload?, goal),
        }
    }

    /// One for 3x3 whose distances count slides. It can answer nothing else.
    #[cfg(feature = "std")]
    pub(crate) fn in_slides(goal: &Board) -> Option<Solver<'static>> {
        Solver::with_payload(builtin::in_slides(Frame::representative(goal))?, goal).ok()
    }
}

impl Table<'_> {
    /// A solver for `goal`, which may be any goal with its blank in a cell symmetric to that of the table's own.
    ///
    /// # Errors
    ///
    /// [`Error::GoalNotServed`] for any other goal.
    pub fn solver(&self, goal: &Board) -> Result<Solver<'_>, Error> {
        Solver::with_payload(self.payload(), goal)
    }
}

impl<'a> Solver<'a> {
    pub(crate) fn with_payload(payload: Payload<'a>, goal: &Board) -> Result<Solver<'a>, Error> {
        match Frame::between(goal, &payload.goal) {
            Some(frame) => Ok(Solver { payload, frame, goal: *goal }),
            None => Err(Error::not_served(*goal)),
        }
    }

    /// The goal that answers are about.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// Switches to another goal that the same table serves. This is fastest if the blank stays in its cell.
    ///
    /// # Errors
    ///
    /// [`Error::GoalNotServed`], which leaves the solver as it was.
    #[inline]
    pub fn set_goal(&mut self, goal: &Board) -> Result<(), Error> {
        if goal.size() == self.goal.size() && goal.blank() == self.goal.blank() {
            self.frame.rename(goal, &self.payload.goal);
            self.goal = *goal;
        } else {
            *self = Solver::with_payload(self.payload, goal)?;
        }
        Ok(())
    }

    /// The least number of moves from `board` to the goal, or `None` if no moves lead there.
    ///
    /// # Errors
    ///
    /// [`Error::WrongShape`], or [`Error::Table`] if a mapped table turns out to be damaged.
    #[inline]
    pub fn distance(&self, board: &Board) -> Result<Option<u8>, Error> {
        self.check_size(board)?;
        let entry = self.payload.entry(self.frame.rank(board.cells()))?;
        Ok((entry != UNSOLVABLE).then_some(entry))
    }

    /// Validates and answers a batch of boards, whose cells follow each other in `cells`. Unsolvable is -1.
    ///
    /// ```
    /// use tilebase::{Board, Size, Solver};
    ///
    /// let solver = Solver::new(&Board::standard(Size::EIGHT_PUZZLE))?;
    /// let boards = [[1, 2, 3, 4, 0, 6, 7, 5, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]];
    /// let mut distances = [0; 2];
    /// solver.distances(boards.as_flattened(), &mut distances)?;
    /// assert_eq!(distances, [2, -1]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BatchLength`], [`Error::BadBoard`], or [`Error::Table`] if a mapped table turns out to be damaged.
    pub fn distances(&self, cells: &[u8], distances: &mut [i8]) -> Result<(), Error> {
        self.distances_by(Kernel::best(), cells, distances)
    }

    /// For the project's own tests and benchmarks; not part of the API.
    #[doc(hidden)]
    pub fn distances_by(&self, kernel: Kernel, cells: &[u8], distances: &mut [i8]) -> Result<(), Error> {
        self.for_each_block(kernel, cells, distances.len(), |first, ranks| {
            Ok(self.payload.gather(ranks, &mut distances[first..])?)
        })
    }

    /// Validates and ranks `count` boards. `visit` gets each block's ranks, after the number of boards before it.
    #[inline]
    pub(super) fn for_each_block(
        &self,
        kernel: Kernel,
        cells: &[u8],
        count: usize,
        mut visit: impl FnMut(usize, &[u32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let size = self.goal.size();
        let expected = count.saturating_mul(size.cells());
        if cells.len() != expected {
            return Err(Error::BatchLength { expected, found: cells.len() });
        }
        let mut ranks = [0; BLOCK];
        self.payload.guarded(|| {
            for first in (0..count).step_by(BLOCK) {
                let cells = &cells[first * size.cells()..];
                let len = BLOCK.min(count - first);
                let valid = kernel.rank(&self.frame, cells, &mut ranks[..len]);
                visit(first, &ranks[..valid])?;
                if valid < len {
                    let cause = BoardError::diagnose(size.shape(), &cells[valid * size.cells()..][..size.cells()]);
                    return Err(Error::BadBoard { index: first + valid, is_goal: false, cause });
                }
            }
            Ok(())
        })
    }

    #[inline]
    pub(crate) fn check_size(&self, board: &Board) -> Result<(), Error> {
        let (expected, found) = (self.goal.size(), board.size());
        if found == expected {
            Ok(())
        } else {
            Err(Error::WrongShape { expected: expected.shape(), found: found.shape() })
        }
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("goal", &self.goal).finish_non_exhaustive()
    }
}
