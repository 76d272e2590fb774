//! The plans that hints follow.

use std::collections::VecDeque;

use crate::puzzle::{Grid, Move};

/// The games whose plans are kept.
const KEPT_PLANS: usize = 32;
/// The moves of a plan that a player may make between two hints.
const LOOK_AHEAD: usize = 32;

pub struct Plan {
    pub goal: Grid,
    /// The board of the latest hint.
    pub board: Grid,
    /// The moves from there, the last one first.
    pub moves: Vec<Move>,
}

/// The latest comes first.
#[derive(Default)]
pub struct Plans(VecDeque<Plan>);

impl Plans {
    /// The plan that the board is on, moved on to there.
    pub fn take(&mut self, board: &Grid, goal: &Grid) -> Option<Plan> {
        let mut plans = self.0.iter().enumerate().filter(|(_, plan)| plan.goal == *goal);
        let (index, made) = plans.find_map(|(index, plan)| Some((index, plan.moves_to(board)?)))?;
        let mut plan = self.0.remove(index)?;
        plan.moves.truncate(plan.moves.len() - made);
        plan.board.clone_from(board);
        Some(plan)
    }

    pub fn keep(&mut self, plan: Plan) {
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
