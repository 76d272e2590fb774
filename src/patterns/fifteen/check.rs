use super::searcher::Searcher;
use crate::{
    grade::{self, Grade, Reading},
    puzzle::Board,
    solve::{Error, Notation},
};

impl Searcher<'_> {
    /// Replays a solution and grades it, as [`Solver::check`](crate::Solver::check) does.
    ///
    /// An optimal solution takes one search. Another takes a few more, however long it is.
    ///
    /// # Errors
    ///
    /// Those of [any question](Searcher#errors). Bad text is a grade, not an error.
    pub fn check(&self, board: &Board, solution: &str, notation: Notation) -> Result<Grade, Error> {
        self.check_as(board, solution, notation.into())
    }

    /// Like [`check`](Searcher::check), but it also reads a list of boards, or finds the notation itself.
    ///
    /// # Errors
    ///
    /// As for [`check`](Searcher::check).
    pub fn check_as(&self, board: &Board, solution: &str, reading: Reading) -> Result<Grade, Error> {
        grade::check(board, &self.goal(), solution, reading, |board| self.distance(board))
    }
}
