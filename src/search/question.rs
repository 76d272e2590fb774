//! What the engine asks of an exact search, and what it gets.

use std::{borrow::Cow, ops::ControlFlow};

use super::progress::Watcher;
use crate::{
    error::Error,
    puzzle::{Bounds, Grid, Move, Order},
};

/// Gives each question of a batch by its index. They all have one shape.
pub type Questions<'a, 'q> = dyn Fn(usize) -> Question<'q> + Sync + 'a;
pub type Receiver<'a> = dyn FnMut(usize, Outcome) -> ControlFlow<()> + 'a;

/// An exact search.
pub trait Backend {
    /// Answers the questions numbered below `len`. `receiver` gets each outcome in order, as soon as those before it
    /// are done. It and `watcher` are called on the calling thread, and either may break, which gives
    /// [`Error::Stopped`].
    fn answer(
        &self,
        len: usize,
        question: &Questions<'_, '_>,
        watcher: &mut Watcher<'_>,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error>;
}

/// How much is to be found out about a board. More takes longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// The distance.
    Distance,
    /// The distance, and the first optimal path in the order.
    Path,
    /// The distance, and every move that starts an optimal path.
    NextMoves,
    /// All of that, and the number of optimal paths.
    Count,
}

impl Detail {
    pub fn has_path(self) -> bool {
        matches!(self, Detail::Path | Detail::Count)
    }

    pub fn has_next_moves(self) -> bool {
        matches!(self, Detail::NextMoves | Detail::Count)
    }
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
    pub furthest: Option<u32>,
    /// An optimal path. Only those that come after it are looked for, and if there is none, there is no distance.
    pub after: Option<&'a [Move]>,
}

/// What a search found out about one board. What was not asked for is `None` or empty.
#[derive(Default)]
pub struct Outcome {
    /// `None` if the board is unsolvable.
    pub distance: Option<u32>,
    pub path: Option<Vec<Move>>,
    /// Whether each of [`Move::ALL`] starts an optimal path.
    pub next_moves: [bool; 4],
    pub count: Option<u64>,
    /// If the search gave up before it had all that was asked for, the bound that it had reached.
    pub gave_up_at: Option<u32>,
}

impl Outcome {
    /// `None` if the board is unsolvable.
    pub fn bounds(&self) -> Option<Bounds> {
        self.distance.map(Bounds::exactly).or(self.gave_up_at.map(Bounds::at_least))
    }

    /// That for whichever of two goals is nearer, or for both if they are as near.
    pub fn nearer(self, other: Outcome, order: Order) -> Outcome {
        if self.distance != other.distance {
            return std::cmp::min_by_key(self, other, |outcome| outcome.distance.unwrap_or(u32::MAX));
        }
        let place = |direction: &Move| order.moves().iter().position(|other| other == direction);
        Outcome {
            path: self.path.into_iter().chain(other.path).min_by(|a, b| a.iter().map(place).cmp(b.iter().map(place))),
            next_moves: std::array::from_fn(|index| self.next_moves[index] | other.next_moves[index]),
            count: self.count.zip(other.count).map(|(count, more)| count + more),
            ..self
        }
    }
}

impl<'a> Question<'a> {
    pub fn new(start: Grid, goal: Cow<'a, Grid>, order: Order, detail: Detail) -> Question<'a> {
        Question { start, goal, order, detail, furthest: None, after: None }
    }

    /// That of an unsolvable board.
    pub fn no_path(&self) -> Outcome {
        Outcome { count: (self.detail == Detail::Count).then_some(0), ..Outcome::default() }
    }
}
