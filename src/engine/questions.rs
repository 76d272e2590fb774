//! The questions about distances and paths, each handed to its back end.

use std::ops::ControlFlow;

use super::{Ask, Distances, Engine, Reply, lookup::look_up_bounds};
use crate::{
    batch::Boards,
    error::Error,
    puzzle::{Bounds, Grid, Move, Order, Size},
    search::Limit,
};

impl Engine<'_> {
    /// Validates and answers a batch. `each` gets every board's index and reply, on the calling thread and in order, as
    /// soon as those before it are done. A board that is too far gets a reply too, with what is proven.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tilebase::{Ask, Boards, Engine, Grid, Move, Order, Tiles};
    ///
    /// let goal = Grid::standard("2x7".parse()?);
    /// let start = [1, 2, 3, 4, 5, 6, 0, 8, 9, 10, 11, 12, 13, 7];
    /// let ask = Ask::default().with_path(Order::default()).with_count();
    /// Engine::default().answer(Boards::new(Tiles::Narrow(&start), &goal)?, ask, |_, reply| {
    ///     assert_eq!((reply.path, reply.count), (Some(&[Move::Down][..]), Some(1)));
    ///     ControlFlow::Continue(())
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BadBoard`], [`Error::Stopped`] if `each` breaks, and those of [any question](Engine#errors).
    #[inline]
    pub fn answer(
        &self,
        boards: Boards<'_>,
        ask: Ask,
        mut each: impl FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let Ask { limit, .. } = ask;
        let ask = if limit.takes_bounds() { Ask { next_moves: false, count: false, ..ask } } else { ask };
        match self.looked_up_within(boards, limit) {
            Some(size) if self.maps(boards.shape) => self.look_up_mapped(size, boards, ask, &mut each),
            Some(size) => self.look_up(size, boards, ask, each),
            None if limit.needs_beam(boards.shape) => self.race_each(boards, ask, &mut each),
            None => self.search(boards, ask, &mut each),
        }
    }

    /// Validates a batch and gives its exact distances, with -1 for unsolvable. This is the fastest way to look up many.
    ///
    /// # Errors
    ///
    /// [`Error::BatchLength`] unless there is one place for each start, [`Error::BadBoard`], [`Error::TooFar`], and those
    /// of [any question](Engine#errors).
    pub fn distances(&self, boards: Boards<'_>, distances: &mut [i32]) -> Result<(), Error> {
        boards.expect_len(distances.len())?;
        self.distances_in_parts(boards, |first, part| {
            distances[first..].iter_mut().zip(part.iter()).for_each(|(slot, distance)| *slot = distance);
            ControlFlow::Continue(())
        })
    }

    /// Like [`distances`](Engine::distances), but `each` gets them as they come, after the number of boards before them.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if `each` breaks, and those of `distances`.
    pub fn distances_in_parts(
        &self,
        boards: Boards<'_>,
        mut each: impl FnMut(usize, Distances<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        match (self.looked_up_within(boards, Limit::default()), self.solver_in_slides(boards)?) {
            (Some(size), _) => {
                let solver = boards.goal.map(|goal| self.solver(goal)).transpose()?;
                self.look_up_distances(size, boards, solver, &mut each)
            }
            (_, solver @ Some(_)) => self.look_up_distances(Size::EIGHT_PUZZLE, boards, solver, &mut each),
            _ => self.answer_whole(boards, Ask::default(), |index, reply| each(index, Distances::of(reply))),
        }
    }

    /// The least number of moves from `start` to `goal`, or `None` if no moves lead there.
    ///
    /// # Errors
    ///
    /// [`Error::TooFar`], and those of [any question](Engine#errors).
    pub fn distance(&self, start: &Grid, goal: &Grid) -> Result<Option<u32>, Error> {
        let exact = |bounds: Bounds| bounds.distance().ok_or(Error::TooFar { index: 0, bounds });
        self.bounds(start, goal, Limit::default())?.map(exact).transpose()
    }

    /// The first optimal path in the order `udlr`, as the blank's moves, or `None` if the board is unsolvable.
    ///
    /// # Errors
    ///
    /// [`Error::TooFar`], and those of [any question](Engine#errors).
    pub fn solve(&self, start: &Grid, goal: &Grid) -> Result<Option<Vec<Move>>, Error> {
        self.solutions(start, goal, Order::default())?.next().transpose()
    }

    /// The shortest path that is found within a limit, with what is proven of the distance, or `None` if the board is
    /// unsolvable.
    ///
    /// # Errors
    ///
    /// [`Error::TooFar`] unless the limit has an effort or a time, and those of [any question](Engine#errors).
    pub fn solve_within(&self, start: &Grid, goal: &Grid, limit: Limit) -> Result<Option<(Vec<Move>, Bounds)>, Error> {
        let (ask, mut found) = (Ask::default().with_limit(limit).with_path(Order::default()), None);
        self.answer_whole(Boards::one(start, goal)?, ask, |_, reply| {
            found = reply.path.map(<[Move]>::to_vec).zip(reply.bounds);
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    /// Like [`answer`](Engine::answer), but a board that is too far ends the batch.
    ///
    /// # Errors
    ///
    /// [`Error::TooFar`], and those of `answer`.
    pub fn answer_whole(
        &self,
        boards: Boards<'_>,
        ask: Ask,
        mut each: impl FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut too_far = None;
        let answered = self.answer(boards, ask, |index, reply| {
            too_far = reply.bounds.filter(|_| reply.is_too_far).map(|bounds| Error::TooFar { index, bounds });
            if too_far.is_some() { ControlFlow::Break(()) } else { each(index, reply) }
        });
        too_far.map_or(answered, Err)
    }

    pub(super) fn bounds(&self, start: &Grid, goal: &Grid, limit: Limit) -> Result<Option<Bounds>, Error> {
        let boards = Boards::one(start, goal)?;
        if !limit.takes_bounds() && self.looked_up_within(boards, limit).is_some() {
            return self.guarded(goal.shape(), || look_up_bounds(&self.solver(goal)?, start));
        }
        let mut bounds = None;
        self.answer(boards, Ask::default().with_limit(limit), |_, reply| {
            bounds = reply.bounds;
            ControlFlow::Continue(())
        })?;
        Ok(bounds)
    }
}
