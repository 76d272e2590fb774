//! Grading for the solvers whose every distance is exact.

use super::{assess, reading::Reading, verdict::Grade};
use crate::{
    grid::{Bounds, Grid},
    puzzle::Board,
    solve::{Error, Notation, Solver},
};

impl Solver<'_> {
    /// Replays a solution and grades it.
    ///
    /// The text may have letters in any case, words, arrows, runs (`R2`), tiles with their directions (`4D`), or tile
    /// numbers for [`Notation::Numbers`]. A leading label or count, step numbers, list punctuation, Markdown and a few
    /// words such as "move" and "then" are passed over; any other word makes it [unreadable](Grade::unreadable).
    /// `unsolvable` or `-1` claims that there is no solution.
    ///
    /// ```
    /// use tilebase::{Board, Notation, Size, Solver, Verdict};
    ///
    /// let solver = Solver::new(&Board::standard(Size::EIGHT_PUZZLE))?;
    /// let grade = solver.check(&"123406758".parse()?, "Up, Down, Down, Right", Notation::Blank)?;
    /// assert_eq!((grade.verdict, grade.mistake), (Verdict::Suboptimal, Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is not of the goal's size, or the table is damaged. Bad text is a grade, not an error.
    pub fn check(&self, board: &Board, solution: &str, notation: Notation) -> Result<Grade, Error> {
        self.check_as(board, solution, notation.into())
    }

    /// Like [`check`](Solver::check), but it also reads a list of boards, or finds the notation itself.
    ///
    /// ```
    /// use tilebase::{Board, Reading, Size, Solver};
    ///
    /// let solver = Solver::new(&Board::standard(Size::EIGHT_PUZZLE))?;
    /// let grade = solver.check_as(&"123406758".parse()?, "123456708 -> 123456780", Reading::Auto)?;
    /// assert_eq!(grade.to_string(), "optimal 2 moves; read as boards");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`check`](Solver::check).
    pub fn check_as(&self, board: &Board, solution: &str, reading: Reading) -> Result<Grade, Error> {
        check(board, &self.goal(), solution, reading, |board| self.distance(board))
    }
}

/// [`assess`], by a source of exact distances.
pub fn check<E>(
    start: &Board,
    goal: &Board,
    text: &str,
    reading: Reading,
    mut distance: impl FnMut(&Board) -> Result<Option<u8>, E>,
) -> Result<Grade, E> {
    let bounds = |grid: &Grid| {
        let board = Board::try_from(grid).expect("moves keep a board's size");
        Ok(distance(&board)?.map(|distance| Bounds::exactly(distance.into())))
    };
    assess(&(*start).into(), &(*goal).into(), text, &reading.into(), bounds).map(Grade::from_exact)
}
