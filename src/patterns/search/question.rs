//! Questions and answers.

use std::borrow::Cow;

use super::node::Moves;
use crate::{grid::Grid, puzzle::Move, solve::Order};

/// How much is to be found out about a board. More takes longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// The distance.
    Distance,
    /// Also the first optimal path in the order.
    Path,
    /// Also every move that starts an optimal path, and the number of those paths.
    Count,
}

/// What is asked about one board.
#[derive(Clone)]
pub struct Question<'a> {
    pub start: Grid,
    /// It must have the start's shape.
    pub goal: Cow<'a, Grid>,
    pub order: Order,
    pub detail: Detail,
    /// A board that is further than this gets the outcome of an unsolvable one.
    pub limit: Option<u32>,
    /// An optimal path. Only those that come after it are looked for, and if there is none, there is no distance.
    pub after: Option<&'a [Move]>,
}

/// What a search found out about one board. What was not asked for is `None` or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` if the board is unsolvable.
    pub distance: Option<u32>,
    pub path: Option<Vec<Move>>,
    /// In the order `udlr`.
    pub next_moves: Vec<Move>,
    pub count: Option<u64>,
}

impl<'a> Question<'a> {
    pub fn new(start: Grid, goal: Cow<'a, Grid>, order: Order, detail: Detail) -> Question<'a> {
        Question { start, goal, order, detail, limit: None, after: None }
    }

    pub(super) fn outcome(&self, bound: Moves, finds: Finds) -> Outcome {
        let counts = self.detail == Detail::Count;
        let next_moves = Move::ALL.into_iter().filter(|&direction| counts && finds.openings[direction as usize]);
        Outcome {
            distance: finds.first.as_ref().map(|_| bound.into()),
            path: finds.first.filter(|_| self.detail != Detail::Distance).map(|(_, path)| path),
            next_moves: next_moves.collect(),
            count: counts.then_some(finds.count),
        }
    }
}

/// The paths found within one bound.
#[derive(Clone, Default)]
pub struct Finds {
    /// The first path, and the share of the search that it was in.
    pub first: Option<(usize, Vec<Move>)>,
    openings: [bool; 4],
    count: u64,
}

impl Finds {
    pub fn add(&mut self, share: usize, path: impl Iterator<Item = Move>) {
        let mut path = path.peekable();
        if let Some(&opening) = path.peek() {
            self.openings[opening as usize] = true;
        }
        self.first.get_or_insert_with(|| (share, path.collect()));
        self.count += 1;
    }

    pub fn merge(&mut self, other: &Finds) {
        self.first = self.first.take().into_iter().chain(other.first.clone()).min_by_key(|&(share, _)| share);
        self.openings = std::array::from_fn(|index| self.openings[index] || other.openings[index]);
        self.count += other.count;
    }
}
