use crate::{
    puzzle::{Bounds, Move, Order},
    search::Limit,
};

/// What to find out about each board of a batch. The default is only its distance, and more takes longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ask {
    pub(super) path: Option<Order>,
    pub(super) next_moves: bool,
    pub(super) count: bool,
    pub(super) limit: Limit,
}

impl Ask {
    /// The highest effort.
    pub const MAX_EFFORT: u8 = Limit::MAX_EFFORT;

    /// Limits the search of each board. Under an effort or a time, the path is short, but is optimal only if the bounds
    /// meet, and there are no next moves and no count.
    #[must_use]
    pub fn with_limit(self, limit: Limit) -> Ask {
        Ask { limit, ..self }
    }

    /// Its limit.
    pub fn limit(self) -> Limit {
        self.limit
    }

    /// Adds [an effort](Limit::effort) to its limit.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tilebase::{Ask, Boards, Draw, Engine, Grid, Order};
    ///
    /// let (engine, goal) = (Engine::default(), Grid::standard("7x7".parse()?));
    /// let mut board = engine.sample(&goal, Draw::Solvable, 1)?.next().expect("it never ends")?;
    /// let (ask, mut path) = (Ask::default().with_effort(1).with_path(Order::default()), Vec::new());
    /// engine.answer(Boards::one(&board, &goal)?, ask, |_, reply| {
    ///     path.extend(reply.path.expect("the board is solvable"));
    ///     ControlFlow::Continue(())
    /// })?;
    /// path.into_iter().for_each(|direction| _ = board.slide(direction));
    /// assert_eq!(board, goal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_effort(self, effort: u8) -> Ask {
        self.with_limit(self.limit.with_effort(effort))
    }

    /// Also the first optimal path in this order.
    #[must_use]
    pub fn with_path(self, order: Order) -> Ask {
        Ask { path: Some(order), ..self }
    }

    /// Also every move that starts an optimal path.
    #[must_use]
    pub fn with_next_moves(self) -> Ask {
        Ask { next_moves: true, ..self }
    }

    /// Also the number of optimal paths.
    #[must_use]
    pub fn with_count(self) -> Ask {
        Ask { count: true, ..self }
    }
}

/// What was found out about one board. A part is `None` if it was not asked for, or the board is too far for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply<'a> {
    /// What is proven of the distance. `None` if the board is unsolvable.
    pub bounds: Option<Bounds>,
    /// The blank's moves to the goal. An unsolvable board has none.
    pub path: Option<&'a [Move]>,
    /// Whether each of [`Move::ALL`] starts an optimal path.
    pub next_moves: Option<[bool; 4]>,
    /// The number of optimal paths: 1 for the goal, and 0 for an unsolvable board.
    pub count: Option<u64>,
    /// Whether the search ran out of nodes before it had all that was asked for.
    pub is_too_far: bool,
}

/// The exact distances of boards that follow each other, with -1 for unsolvable.
#[derive(Clone, Copy, Debug)]
pub enum Distances<'a> {
    /// A table's stay bytes, which are written faster.
    LookedUp(&'a [i8]),
    /// One board's.
    Searched(i32),
}

impl Distances<'_> {
    /// That of a reply which is not too far.
    pub fn of(reply: Reply<'_>) -> Distances<'static> {
        Distances::Searched(reply.bounds.map_or(-1, |bounds| bounds.lower.cast_signed()))
    }

    /// Each in turn.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = i32> {
        let (entries, searched) = match self {
            Distances::LookedUp(entries) => (entries, None),
            Distances::Searched(distance) => (&[][..], Some(distance)),
        };
        entries.iter().map(|&entry| entry.into()).chain(searched)
    }
}
