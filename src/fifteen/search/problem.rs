//! What stays the same through one board's search.

use super::{heuristic::Heuristic, node::Step};
use crate::{
    puzzle::{Board, Frame, Move},
    solve::Order,
};

/// The steps that may follow a step, in the order: all but the one that undoes it.
#[derive(Clone, Copy, Default)]
pub struct Onward {
    /// 16 bits each, the first lowest, with the top 8 left free.
    pub steps: u64,
    pub count: usize,
}

#[derive(Clone)]
pub struct Problem<'a> {
    pub heuristic: &'a Heuristic<'a>,
    /// The start, turned and renamed as the heuristic's goal is.
    pub start: Board,
    pub onward: [Onward; Step::COUNT],
    /// What each step is on the caller's board.
    pub directions: [Move; Step::COUNT],
}

impl<'a> Problem<'a> {
    /// The heuristic must be for the goal's kind.
    pub fn new(heuristic: &'a Heuristic<'a>, start: &Board, goal: &Board, order: Order) -> Problem<'a> {
        let frame = Frame::between(goal, &heuristic.goal).expect("goals of one kind are symmetric");
        let mut onward = [Onward::default(); Step::COUNT];
        let mut directions = [Move::Up; Step::COUNT];
        for (cell, targets) in frame.targets.iter().enumerate() {
            let neighbours = targets.iter().filter(|&&target| target != Frame::OFF_BOARD).map(|&it| usize::from(it));
            for direction in order.moves().into_iter().filter(|&it| targets[it as usize] != Frame::OFF_BOARD) {
                let step = Step::new(cell, targets[direction as usize].into());
                directions[step.index()] = direction;
                for previous in neighbours.clone().chain([cell]).filter(|&previous| previous != step.to()) {
                    let onward = &mut onward[Step::new(previous, cell).index()];
                    onward.steps |= (step.index() as u64) << (16 * onward.count);
                    onward.count += 1;
                }
            }
        }
        Problem { heuristic, start: frame.to_table(start), onward, directions }
    }
}
