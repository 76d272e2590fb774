//! Counts the boards whose g + h is within a bound, and raises the bound until the goal is among them.
//!
//! A pass goes depth first on one board and keeps only fingerprints, so a node costs the same at every size. It goes on
//! again from a board that it comes to by a shorter way. With a consistent heuristic, g + h never falls along a way, so
//! the bound cuts off no shortest way to a board that counts.

use std::{array, fmt};

use super::heuristic::{Estimator, Heuristic};
use crate::{
    base::allowance::Allowance,
    error::Error,
    puzzle::{Fingerprint, Grid, Move},
    sample::Seen,
};

/// The boards between reports.
const STRETCH: u64 = 1 << 15;

/// How many boards A* expands, if it expands none twice and stops when it takes the goal from its queue. Where in the
/// range a run falls depends on how it breaks ties. It prints as one line.
///
/// A board's g is its least number of moves from the start, and its h is its estimate. If the start is unsolvable, both
/// counts are of all the boards that it can reach. They are `None` where that is too large a number, over 20 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Nodes {
    /// The start's h.
    pub estimate: u32,
    /// The least number of moves, unless the start is unsolvable.
    pub distance: Option<u32>,
    /// The boards with g + h under the distance, which every A* must expand.
    pub fewest: Option<u64>,
    /// The boards with g + h at most the distance, other than the goal.
    pub most: Option<u64>,
}

impl fmt::Display for Nodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "estimate {}, distance {}", self.estimate, self.distance.map_or(-1, i64::from))?;
        self.fewest.zip(self.most).map_or(Ok(()), |(fewest, most)| write!(f, ", fewest {fewest}, most {most}"))
    }
}

pub struct Counter<'a> {
    pub start: &'a Grid,
    pub goal: &'a Grid,
    pub memory: &'a Allowance,
    /// It gets the bound so far.
    pub report: &'a dyn Fn(u32) -> Result<(), Error>,
}

/// A board on the way from the start.
struct Step {
    board: Fingerprint,
    estimate: u32,
    back: Option<Move>,
    untried: array::IntoIter<Move, 4>,
}

impl Counter<'_> {
    /// `least` is at most the distance, and has its parity.
    pub fn count(&self, heuristic: Heuristic, least: u32) -> Result<Nodes, Error> {
        let estimator = Estimator::new(heuristic, self.goal);
        let estimate = estimator.of(self.start);
        if !self.start.can_reach(self.goal) {
            let reachable = self.start.shape().solvable_boards();
            return Ok(Nodes { estimate, distance: None, fewest: reachable, most: reachable });
        }
        let mut bound = least;
        loop {
            if let Some([fewest, most]) = self.pass(&estimator, estimate, bound)? {
                return Ok(Nodes { estimate, distance: Some(bound), fewest: Some(fewest), most: Some(most) });
            }
            bound += 2;
        }
    }

    /// The fewest and the most, if the goal is within the bound.
    fn pass(&self, estimator: &Estimator, estimate: u32, bound: u32) -> Result<Option<[u64; 2]>, Error> {
        let (mut board, goal) = (self.start.clone(), Fingerprint::of(self.goal));
        // Each board's least g + h so far.
        let mut costs = Seen::new(self.memory);
        let (mut under, mut visits, mut has_goal) = (0, 0_u64, false);
        let mut is_better = |board: Fingerprint, cost: u32| {
            let counted = costs.len();
            let known = costs.entry(board).or(Err(Error::TooManyNodes { counted }))?.or_insert(u32::MAX);
            let before = std::mem::replace(known, cost.min(*known));
            under += u64::from(cost < bound && before >= bound);
            has_goal |= board == goal;
            visits += 1;
            if visits.is_multiple_of(STRETCH) {
                (self.report)(bound)?;
            }
            Ok::<_, Error>(cost < before)
        };

        let first = Step { board: Fingerprint::of(&board), estimate, back: None, untried: Move::ALL.into_iter() };
        is_better(first.board, estimate)?;
        let mut way = vec![first];
        while let moves @ 1.. = way.len() {
            let step = &mut way[moves - 1];
            let Some(direction) = step.untried.find(|&direction| Some(direction) != step.back) else {
                way.pop().and_then(|step| board.slide(step.back?));
                continue;
            };
            let blank = board.blank();
            let Some(next) = step.board.slide(&mut board, direction) else { continue };
            let tile = board.tiles()[blank];
            let estimate = step.estimate + estimator.share(tile, blank) - estimator.share(tile, board.blank());
            let (cost, back) = (moves as u32 + estimate, direction.opposite());
            if cost <= bound && is_better(next, cost)? {
                way.push(Step { board: next, estimate, back: Some(back), untried: Move::ALL.into_iter() });
            } else {
                board.slide(back);
            }
        }
        Ok(has_goal.then(|| [under, costs.len() - 1]))
    }
}
