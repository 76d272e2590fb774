//! Grades, by the distances that a table or a search gives.

use std::{borrow::Cow, convert::Infallible, ops::ControlFlow};

use super::{Engine, lookup::look_up_bounds};
use crate::{
    base::clock::Timer,
    batch::Boards,
    error::Error,
    grade::{self, Grade, Role, Rubric},
    puzzle::{Bounds, Grid, Order},
    search::{Backend, Detail, Limit, Question, classes},
    table::Solver,
};

impl Engine<'_> {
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
        match self.grader(goal, rubric)? {
            Some(solver) => self.guarded(goal.shape(), || {
                grade::assess(start, goal, solution, rubric, |board, _| look_up_bounds(&solver, board))
            }),
            None => self.check_by_search(start, goal, solution, rubric),
        }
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
        let solver = boards.goal.map(|goal| self.grader(goal, rubric)).transpose()?.flatten();
        let Some((goal, solver)) = boards.goal.zip(solver) else {
            return (0..boards.len()).try_for_each(|index| {
                let (start, goal) = boards.pair(index)?;
                hand_on(index, &self.check(&start, &goal, &solution(index), rubric)?)
            });
        };
        let mut distances = vec![0; boards.len()];
        self.distances(boards, &mut distances)?;
        let mut start = goal.clone();
        let mut assess = |index: usize| {
            boards.copy_start(index, &mut start);
            let mut of_start = Some(u32::try_from(distances[index]).ok().map(Bounds::exactly));
            let bounds = |board: &Grid, _| of_start.take().map_or_else(|| look_up_bounds(&solver, board), Ok);
            grade::assess(&start, goal, &solution(index), rubric, bounds)
        };
        let mut indices = 0..boards.len();
        if !self.maps(boards.shape) {
            // A `?` would copy each grade, and stall on it.
            return indices.try_for_each(|index| match assess(index) {
                Ok(ref grade) => hand_on(index, grade),
                Err(error) => Err(error),
            });
        }
        self.holding_back(
            boards.shape,
            |hold| indices.try_for_each(|index| hold(index, assess(index)?).continue_value().ok_or(Error::Stopped)),
            |index, grade| each(index, &grade),
        )
    }

    /// The solver of the table that has all the distances that a grade may need, if there is one.
    fn grader(&self, goal: &Grid, rubric: &Rubric) -> Result<Option<Solver<'_>>, Error> {
        self.looked_up_within(Boards::one(goal, goal)?, limit_of(rubric)).map(|_| self.solver(goal)).transpose()
    }

    fn check_by_search(&self, start: &Grid, goal: &Grid, solution: &str, rubric: &Rubric) -> Result<Grade, Error> {
        let limit = limit_of(rubric);
        let timer = limit.time.map(|time| self.timer(time));
        // The start and each end that needs a search have equal shares of the time.
        let mut shares = timer.map_or(1, |_| searched_ends(start, goal, solution, rubric) + 1);
        let mut with_beam = |board: &Grid| {
            let share = timer.map_or(limit, |timer| limit.with_time(timer.left() / shares.max(1)));
            shares = shares.saturating_sub(1);
            self.bounds(board, goal, share)
        };
        let asked = ([start.clone(), goal.clone()], limit);
        let known = self.made.graded().and_then(|latest| Some(latest.as_ref().filter(|(key, _)| *key == asked)?.1));
        let of_start = known.map_or_else(|| with_beam(start), Ok)?;
        if let Some(mut latest) = self.made.graded() {
            *latest = Some((asked, of_start));
        }
        grade::assess(start, goal, solution, rubric, |board, role| match role {
            Role::Start => Ok(of_start),
            Role::End => with_beam(board),
            Role::Between => self.exact_bounds(board, goal, limit, timer).map(Some),
        })
    }

    /// What a grade with no limit would know of a solvable board, if the time allows.
    fn exact_bounds(&self, board: &Grid, goal: &Grid, limit: Limit, timer: Option<Timer<'_>>) -> Result<Bounds, Error> {
        let mut bounds = Bounds::at_least(classes::lower_bound(board, goal));
        let is_up = || timer.is_some_and(Timer::is_up);
        if is_up() {
            return Ok(bounds);
        }
        let question = |_| Question::new(board.clone(), Cow::Borrowed(goal), Order::default(), Detail::Distance);
        let mut watcher = |progress| if is_up() { ControlFlow::Break(()) } else { self.report(progress) };
        let searched = self.plan(goal, limit.near())?.answer(1, &question, &mut watcher, &mut |_, outcome| {
            bounds = outcome.bounds().unwrap_or(bounds);
            ControlFlow::Continue(())
        });
        match searched {
            Err(Error::Stopped) if is_up() => Ok(bounds),
            searched => searched.map(|()| bounds),
        }
    }
}

/// An effort adds a beam to all that a grade proves without one. A time alone also lets the exact search go further.
fn limit_of(rubric: &Rubric) -> Limit {
    let limit = rubric.limit();
    if limit.time.is_some() && limit.effort.is_none() { limit } else { limit.near() }
}

/// The number of boards at which a solution ends short of the goal, in the readings that are compared.
fn searched_ends(start: &Grid, goal: &Grid, solution: &str, rubric: &Rubric) -> u32 {
    let mut ends = 0;
    let Ok(_) = grade::assess(start, goal, solution, rubric, |_, role| {
        ends += u32::from(role == Role::End);
        Ok::<_, Infallible>(Some(Bounds::at_least(0)))
    });
    ends
}
