//! Questions and answers.

use super::node::{FURTHEST, Trail};
use crate::{
    puzzle::{Board, Move},
    solve::{Order, Path},
};

/// How much a [batch](crate::Searcher::batch) finds out about each board. More takes longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// The distance.
    Distance,
    /// Also the first optimal path in the order.
    Path,
    /// Also every move that starts an optimal path, and the number of those paths.
    Count,
}

/// What a [batch](crate::Searcher::batch) found out about one board. What was not asked for is `None` or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The least number of moves, unless the board is unsolvable.
    pub distance: Option<u8>,
    /// The first optimal path in the order, unless the board is unsolvable.
    pub path: Option<Path>,
    /// Every move that starts an optimal path, in the order `udlr`.
    pub next_moves: Vec<Move>,
    /// The number of optimal paths: 1 for the goal, and 0 for an unsolvable board.
    pub count: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub start: Board,
    pub goal: Board,
    pub order: Order,
    pub detail: Detail,
    /// A board that is further than this gets the answer of an unsolvable one.
    pub limit: u8,
    /// An optimal path. Only those that come after it are looked for.
    pub after: Option<&'a Path>,
}

impl Job<'_> {
    pub fn new(start: Board, goal: Board, order: Order, detail: Detail) -> Job<'static> {
        Job { start, goal, order, detail, limit: FURTHEST, after: None }
    }

    pub fn answer(&self, bound: u8, finds: &Finds) -> Answer {
        let path = finds.first.filter(|_| self.detail != Detail::Distance).map(|(_, trail)| {
            let mut path = Path::new(self.start);
            (0..bound).rev().for_each(|left| path.push(trail.get(left)));
            path
        });
        let counts = self.detail == Detail::Count;
        let next_moves = Move::ALL.into_iter().filter(|&direction| counts && finds.openings[direction as usize]);
        Answer {
            distance: finds.first.map(|_| bound),
            path,
            next_moves: next_moves.collect(),
            count: counts.then_some(finds.count),
        }
    }
}

/// The paths found within one bound.
#[derive(Clone, Copy, Default)]
pub struct Finds {
    /// The first path, and the share of the search that it was in.
    pub first: Option<(usize, Trail)>,
    openings: [bool; 4],
    count: u64,
}

impl Finds {
    pub fn add(&mut self, share: usize, bound: u8, trail: Trail) {
        self.first.get_or_insert((share, trail));
        self.count += 1;
        if let Some(left) = bound.checked_sub(1) {
            self.openings[trail.get(left) as usize] = true;
        }
    }

    pub fn merge(&mut self, other: &Finds) {
        self.first = self.first.into_iter().chain(other.first).min_by_key(|&(share, _)| share);
        self.openings = std::array::from_fn(|index| self.openings[index] || other.openings[index]);
        self.count += other.count;
    }
}
