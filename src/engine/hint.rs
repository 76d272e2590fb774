//! Hints that lead to the goal. A short solution that is found anew after every move can go round in circles, so a plan
//! is kept for as long as the player follows it.

use std::ops::ControlFlow;

use super::{Ask, Engine, plans::Plan};
use crate::{
    batch::Boards,
    error::Error,
    puzzle::{Grid, Move, Order},
};

/// Up to this many cells, a plan of more than the least effort still comes at once.
const SMALL: usize = 100;

impl Engine<'_> {
    /// The blank's next move on a short way to the goal, or `None` at the goal. It is quick at any size, and optimal
    /// where that is cheap.
    ///
    /// Following hints always reaches the goal, since the engine keeps the plans of the latest 32 games while their
    /// players follow them.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolvable`], and those of [any question](Engine#errors).
    pub fn hint(&self, board: &Grid, goal: &Grid) -> Result<Option<Move>, Error> {
        let boards = Boards::one(board, goal)?;
        let kept = self.made.plans().take(board, goal);
        let plan = match kept {
            Some(plan) => plan,
            None => {
                let effort = if goal.shape().cells() <= SMALL { 2 } else { 0 };
                let mut moves = None;
                self.answer(boards, Ask::default().with_path(Order::default()).with_effort(effort), |_, reply| {
                    moves = reply.path.map(|path| path.iter().rev().copied().collect());
                    ControlFlow::Continue(())
                })?;
                Plan { goal: goal.clone(), board: board.clone(), moves: moves.ok_or(Error::Unsolvable)? }
            }
        };
        let next = plan.moves.last().copied();
        if next.is_some() {
            self.made.plans().keep(plan);
        }
        Ok(next)
    }
}
