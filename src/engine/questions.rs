//! The questions about distances, paths and solutions, each handed to its back end.

use std::{borrow::Cow, ops::ControlFlow};

use super::{Ask, Distances, Engine, Reply, search::Reach, short};
use crate::{
    batch::Boards,
    error::Error,
    grade::{self, Grade, Rubric},
    puzzle::{Board, Bounds, Grid, Move, Order, Shape},
    search::near::Budget,
    table::Solver,
};

const BOUNDED: Reach = Reach::Within(Budget::NEAR);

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
        if let Some(effort) = ask.effort {
            return self.answer_with_effort(boards, ask.path, effort, &mut each);
        }
        match self.looked_up(boards.shape) {
            Some(size) if self.maps(boards.shape) => self.look_up_mapped(size, boards, ask, &mut each),
            Some(size) => self.look_up(size, boards, ask, each),
            None => self.search(boards, ask, if ask.is_bounded { BOUNDED } else { Reach::Whole }, &mut each),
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
        match self.looked_up(boards.shape) {
            Some(size) => self.look_up_distances(size, boards, &mut each),
            None => self.answer_whole(boards, Ask::default(), |index, reply| each(index, Distances::of(reply))),
        }
    }

    /// The least number of moves from `start` to `goal`, or `None` if no moves lead there.
    ///
    /// # Errors
    ///
    /// [`Error::TooFar`], and those of [any question](Engine#errors).
    pub fn distance(&self, start: &Grid, goal: &Grid) -> Result<Option<u32>, Error> {
        let exact = |bounds: Bounds| bounds.distance().ok_or(Error::TooFar { index: 0, bounds });
        self.bounds(start, goal, Reach::Whole)?.map(exact).transpose()
    }

    /// The first optimal path in the order `udlr`, as the blank's moves, or `None` if the board is unsolvable.
    ///
    /// # Errors
    ///
    /// [`Error::TooFar`], and those of [any question](Engine#errors).
    pub fn solve(&self, start: &Grid, goal: &Grid) -> Result<Option<Vec<Move>>, Error> {
        self.solutions(start, goal, Order::default())?.next().transpose()
    }

    /// A short path [at an effort](Ask::with_effort), with what is proven of the distance, or `None` if the board is
    /// unsolvable.
    ///
    /// # Errors
    ///
    /// Those of [any question](Engine#errors).
    pub fn solve_within(&self, start: &Grid, goal: &Grid, effort: u8) -> Result<Option<(Vec<Move>, Bounds)>, Error> {
        let (ask, mut found) = (Ask::default().with_effort(effort).with_path(Order::default()), None);
        self.answer(Boards::one(start, goal)?, ask, |_, reply| {
            found = reply.path.map(<[Move]>::to_vec).zip(reply.bounds);
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    /// Replays a solution and grades it, in time linear in its length and a few bounded searches. A board that is too
    /// far is no error: its grade says only what is proven.
    ///
    /// The text may have letters in any case, words, arrows, runs (`R2`), tiles with their directions (`4D`), tile
    /// numbers or boards, as the rubric's [`Reading`](crate::Reading) says. A leading label or count, step numbers, list
    /// punctuation, Markdown and a few words such as "move" and "then" are passed over; any other word makes it
    /// unreadable. `unsolvable` or `-1` claims that there is no solution.
    ///
    /// ```
    /// use tilebase::{Engine, Grid, Move, Reading, Verdict};
    ///
    /// let goal = Grid::standard("20x20".parse()?);
    /// let mut start = goal.clone();
    /// start.slide(Move::Up);
    /// let grade = Engine::default().check(&start, &goal, "down", &Reading::Blank.into())?;
    /// assert_eq!(grade.verdict, Verdict::Optimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [any question](Engine#errors). Bad text is a grade, not an error.
    pub fn check(&self, start: &Grid, goal: &Grid, solution: &str, rubric: &Rubric) -> Result<Grade, Error> {
        Boards::one(start, goal)?;
        if self.grades_by_table(goal.shape(), rubric) {
            let solver = self.solver(goal)?;
            let assess = || grade::assess(start, goal, solution, rubric, |board| look_up(&solver, board));
            return self.guarded(goal.shape(), assess);
        }
        let effort = rubric.effort;
        let asked = ([start.clone(), goal.clone()], effort);
        let known = self.made.graded().and_then(|latest| Some(latest.as_ref().filter(|(key, _)| *key == asked)?.1));
        let of_start = match (known, effort) {
            (Some(bounds), _) => bounds,
            (None, Some(effort)) => self.solve_within(start, goal, effort)?.map(|(_, bounds)| bounds),
            (None, None) => self.bounds(start, goal, BOUNDED)?,
        };
        if let Some(mut latest) = self.made.graded() {
            *latest = Some((asked, of_start));
        }
        let bounds = |board: &Grid| match effort {
            _ if board == start => Ok(of_start),
            Some(effort) => self.cheap_bounds(board, goal, effort),
            None => self.bounds(board, goal, BOUNDED),
        };
        grade::assess(start, goal, solution, rubric, bounds)
    }

    /// Like [`check`](Engine::check) for each board and the `solution` of its index. A full table looks up the starts
    /// together, which saves half the time.
    ///
    /// # Errors
    ///
    /// Those of [`answer`](Engine::answer).
    pub fn check_each<'t>(
        &self,
        boards: Boards<'_>,
        solution: impl Fn(usize) -> Cow<'t, str>,
        rubric: &Rubric,
        mut each: impl FnMut(usize, &Grade) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut hand_on = |index, grade: &_| each(index, grade).continue_value().ok_or(Error::Stopped);
        let Some(goal) = boards.goal.filter(|goal| self.grades_by_table(goal.shape(), rubric)) else {
            return (0..boards.len()).try_for_each(|index| {
                let (start, goal) = boards.pair(index)?;
                hand_on(index, &self.check(&start, &goal, &solution(index), rubric)?)
            });
        };
        let mut distances = vec![0; boards.len()];
        self.distances(boards, &mut distances)?;
        let (solver, mut start) = (self.solver(goal)?, goal.clone());
        let mut assess = |index: usize| {
            boards.copy_start(index, &mut start);
            let mut of_start = Some(u32::try_from(distances[index]).ok().map(Bounds::exactly));
            let bounds = |board: &Grid| of_start.take().map_or_else(|| look_up(&solver, board), Ok);
            grade::assess(&start, goal, &solution(index), rubric, bounds)
        };
        let mut indices = 0..boards.len();
        if !self.maps(boards.shape) {
            return indices.try_for_each(|index| hand_on(index, &assess(index)?));
        }
        self.holding_back(
            boards.shape,
            |hold| indices.try_for_each(|index| hold(index, assess(index)?).continue_value().ok_or(Error::Stopped)),
            |index, grade| each(index, &grade),
        )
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

    fn grades_by_table(&self, shape: Shape, rubric: &Rubric) -> bool {
        if rubric.effort.is_some() { short::small_size(shape).is_some() } else { !self.searches(shape) }
    }

    pub(super) fn bounds(&self, start: &Grid, goal: &Grid, reach: Reach) -> Result<Option<Bounds>, Error> {
        let boards = Boards::one(start, goal)?;
        if !self.searches(goal.shape()) {
            return self.guarded(goal.shape(), || look_up(&self.solver(goal)?, start));
        }
        let mut bounds = None;
        self.search(boards, Ask::default(), reach, &mut |_, reply| {
            bounds = reply.bounds;
            ControlFlow::Continue(())
        })?;
        Ok(bounds)
    }
}

/// The board must have the solver's shape.
#[inline]
fn look_up(solver: &Solver<'_>, board: &Grid) -> Result<Option<Bounds>, Error> {
    let board = Board::try_from(board).expect("a solver's shape is a size");
    Ok(solver.distance(&board)?.map(|distance| Bounds::exactly(distance.into())))
}
