//! Hints that lead to the goal. A short solution that is found anew after every move can go round in circles, so a plan
//! is kept for as long as the player follows it.

use std::{collections::VecDeque, ops::ControlFlow};

use super::{Ask, Engine};
use crate::{
    grid::{Boards, Grid},
    puzzle::Move,
    solve::{Error, Order},
};

/// The games whose plans are kept.
const KEPT_PLANS: usize = 32;
/// The moves of a plan that a player may make between two hints.
const LOOK_AHEAD: usize = 32;
/// Up to this many cells, a plan of more than the least effort still comes at once.
const SMALL: usize = 100;

struct Plan {
    goal: Grid,
    /// The board of the latest hint.
    board: Grid,
    /// The moves from there, the last one first.
    moves: Vec<Move>,
}

/// The latest comes first.
#[derive(Default)]
pub struct Plans(VecDeque<Plan>);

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

impl Plans {
    /// The plan that the board is on, moved on to there.
    fn take(&mut self, board: &Grid, goal: &Grid) -> Option<Plan> {
        let mut plans = self.0.iter().enumerate().filter(|(_, plan)| plan.goal == *goal);
        let (index, made) = plans.find_map(|(index, plan)| Some((index, plan.moves_to(board)?)))?;
        let mut plan = self.0.remove(index)?;
        plan.moves.truncate(plan.moves.len() - made);
        plan.board.clone_from(board);
        Some(plan)
    }

    fn keep(&mut self, plan: Plan) {
        self.0.truncate(KEPT_PLANS - 1);
        self.0.push_front(plan);
    }
}

impl Plan {
    /// The most of its next moves that lead to this board, if any do.
    fn moves_to(&self, board: &Grid) -> Option<usize> {
        let (mut ahead, mut found) = (self.board.clone(), (self.board == *board).then_some(0));
        for (made, &direction) in (1..=LOOK_AHEAD).zip(self.moves.iter().rev()) {
            ahead.slide(direction);
            found = if ahead == *board { Some(made) } else { found };
        }
        found
    }
}
