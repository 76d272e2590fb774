use core::fmt;

use super::{
    Solver,
    walk::{Moves, Position, Walker},
};
use crate::{
    error::{Error, TableError},
    puzzle::{Board, Move, Order, Path, path::MAX_MOVES},
};

impl<'a> Solver<'a> {
    /// The first optimal path in the order `udlr`, or `None` if the board is unsolvable.
    ///
    /// ```
    /// use tilebase::{Board, Notation, Size, Solver};
    ///
    /// let solver = Solver::new(&Board::standard(Size::EIGHT_PUZZLE))?;
    /// let path = solver.solve(&"123406758".parse()?)?.expect("it is solvable");
    /// assert_eq!(path.to_string(), "dr");
    /// assert_eq!(path.display(Notation::Numbers).to_string(), "5 8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`distance`](Solver::distance), and [`TableError::Inexact`] where neighbouring entries disagree.
    pub fn solve(&self, board: &Board) -> Result<Option<Path>, Error> {
        self.solutions(board, Order::default())?.next().transpose()
    }

    /// Every optimal path, sorted by `order`, found as it is asked for. An unsolvable board has none.
    ///
    /// # Errors
    ///
    /// Those of [`distance`](Solver::distance), and [`TableError::Inexact`] where neighbouring entries disagree.
    pub fn solutions(&self, board: &Board, order: Order) -> Result<Solutions<'a>, Error> {
        let walk = Walker::of(self, board)?;
        Ok(Solutions {
            walk,
            order,
            path: Path::new(*board),
            untried: [Moves::default(); MAX_MOVES + 1],
            started: false,
        })
    }

    /// Every move that starts an optimal path, in the order `udlr`. The goal and an unsolvable board have none.
    ///
    /// # Errors
    ///
    /// Those of [`distance`](Solver::distance), and [`TableError::Inexact`] where neighbouring entries disagree.
    pub fn next_moves(&self, board: &Board) -> Result<impl Iterator<Item = Move> + use<>, Error> {
        let moves = match Walker::of(self, board)? {
            Some((walker, position)) => walker.descents(&position)?,
            None => Moves::default(),
        };
        Ok(Move::ALL.into_iter().filter(move |&direction| moves.contains(direction)))
    }
}

/// The iterator of [`Solver::solutions`]. It ends after an error.
#[derive(Clone)]
pub struct Solutions<'a> {
    walk: Option<(Walker<'a>, Position)>,
    order: Order,
    path: Path,
    /// For each length of the path, the optimal moves from there that are still to be followed.
    untried: [Moves; MAX_MOVES + 1],
    started: bool,
}

impl Solutions<'_> {
    /// Moves on to the next path, if there is one.
    fn advance(&mut self) -> Result<bool, TableError> {
        let Some((walker, position)) = &mut self.walk else { return Ok(false) };
        let mut fresh = !core::mem::replace(&mut self.started, true);
        loop {
            let untried = &mut self.untried[self.path.len()];
            if fresh {
                *untried = walker.descents(position)?;
                if position.distance == 0 {
                    return Ok(true);
                }
            }
            let onward = untried.first(self.order);
            fresh = onward.is_some();
            if let Some(direction) = onward {
                untried.remove(direction);
                self.path.push(direction);
                *position = walker.descend(position, direction);
            } else if let Some(direction) = self.path.pop() {
                *position = walker.ascend(position, direction);
            } else {
                return Ok(false);
            }
        }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Path, Error>;

    fn next(&mut self) -> Option<Result<Path, Error>> {
        match self.advance() {
            Ok(found) => found.then(|| Ok(self.path.clone())),
            Err(error) => {
                self.walk = None;
                Some(Err(error.into()))
            }
        }
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("order", &self.order).finish_non_exhaustive()
    }
}
