//! Puts a batch of records to the engine, and sees its answers on their way.

use std::{borrow::Cow, ops::ControlFlow};

use anyhow::Result;
use tilebase::{Ask, Batch, Boards, Bounds, Distances, Error, Grade, Grid, Reply, Rubric, Rules, Shape, Tiles};

use super::setting::Setting;
use crate::run::{Answers, Pace};

/// A batch, with the goal that the flags give it.
pub struct Records<'a> {
    pub batch: Batch<'a>,
    setting: &'a Setting<'a>,
    /// `None` if each record has its own.
    common: Option<Cow<'a, Grid>>,
    rules: Rules,
    /// The common goal as it is written, with its open cells.
    cells: Vec<u16>,
    is_searched: bool,
}

impl Setting<'_> {
    pub fn records<'b>(&'b self, batch: Batch<'b>) -> Result<Records<'b>> {
        let common = (!batch.has_goals).then(|| self.goal(batch.shape)).transpose()?;
        let is_searched = self.engine.searches(batch.shape);
        if is_searched {
            self.search_line.begin(batch.shape);
        }
        let cells = common.as_ref().map_or_else(Vec::new, |goal| goal.cells().into_owned());
        let records = Records { batch, setting: self, common, rules: self.rules(batch.shape), cells, is_searched };
        // A goal that the labels don't suit makes a bad record, which must be found before any is answered.
        if batch.has_goals && records.rules.alike.is_some() {
            records.solvable()?;
        }
        Ok(records)
    }

    /// `pace`, unless the shape is searched, which starts threads of its own.
    pub fn pace(&self, shape: Shape, pace: Pace) -> Pace {
        if self.engine.searches(shape) { Pace::Alone } else { pace }
    }
}

impl Records<'_> {
    /// A record's shape, and the tiles of its start and goal.
    #[inline(always)]
    pub fn tiles(&self, index: usize) -> (Shape, [Tiles<'_>; 2]) {
        (self.batch.shape, [self.batch.start(index), self.batch.goal(index).unwrap_or(Tiles::Wide(&self.cells))])
    }

    /// A record's start and goal.
    #[inline]
    pub fn grids(&self, index: usize) -> Result<(Grid, Cow<'_, Grid>)> {
        self.boards()?.pair(index).map_err(|error| self.setting.advise(error))
    }

    pub fn solvable(&self) -> Result<Vec<bool>> {
        let mut solvable = vec![false; self.batch.len()];
        self.boards()?.solvable(&mut solvable).map_err(|error| self.setting.advise(error))?;
        Ok(solvable)
    }

    /// Has `write` write the distances from an index on, in one part or in several. Unsolvable is -1.
    pub fn distances(
        &self,
        answers: &mut Answers<'_, '_>,
        mut write: impl FnMut(usize, Distances<'_>, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        if self.is_searched {
            return self.replies(Ask::default(), answers, |index, reply, answers| match reply.bounds {
                Some(bounds) if reply.is_too_far => self.refuse(index, bounds, answers),
                _ => write(index, Distances::of(reply), &mut answers.bytes),
            });
        }
        let mut failure = None;
        let answered = self.setting.engine.distances_in_parts(self.boards()?, |first, distances| {
            go_on(write(first, distances, &mut answers.bytes), &mut failure)
        });
        self.outcome(answered, failure)
    }

    /// Has `write` write each record's reply, or else [refuse](Records::refuse) it.
    #[inline]
    pub fn replies(
        &self,
        ask: Ask,
        answers: &mut Answers<'_, '_>,
        mut write: impl FnMut(usize, Reply<'_>, &mut Answers<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        if self.is_searched {
            self.setting.search_line.begin_whole(self.batch.shape, ask.limit());
        }
        let mut failure = None;
        let answered = self.setting.engine.answer(self.boards()?, ask, |index, reply| {
            go_on(write(index, reply, answers).and_then(|()| self.answered(answers)), &mut failure)
        });
        self.outcome(answered, failure)
    }

    /// Has `write` write the grade of each record's `solution`.
    pub fn grades<'t>(
        &self,
        solution: impl Fn(usize) -> Cow<'t, str>,
        rubric: &Rubric,
        answers: &mut Answers<'_, '_>,
        mut write: impl FnMut(usize, &Grade, &mut Answers<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let mut failure = None;
        let answered = self.setting.engine.check_each(self.boards()?, solution, rubric, |index, grade| {
            go_on(write(index, grade, answers).and_then(|()| self.answered(answers)), &mut failure)
        });
        self.outcome(answered, failure)
    }

    /// Treats a record that is too far as a bad one.
    #[cold]
    pub fn refuse(&self, index: usize, bounds: Bounds, answers: &mut Answers<'_, '_>) -> Result<()> {
        self.setting.search_line.clear();
        answers.refuse(self.batch, index, self.setting.advise(Error::TooFar { index, bounds }).to_string())
    }

    /// Call it after each answer. One that took a search is printed at once, since the next may take long.
    #[inline]
    pub fn answered(&self, answers: &mut Answers<'_, '_>) -> Result<()> {
        if !self.is_searched {
            return answers.flush_if_full();
        }
        self.setting.search_line.clear();
        answers.flush()
    }

    /// A failure to write is the cause of the engine's stopping, and so comes first.
    fn outcome(&self, answered: Result<(), Error>, failure: Option<anyhow::Error>) -> Result<()> {
        failure.map_or_else(|| answered.map_err(|error| self.setting.advise(error)), Err)
    }

    #[inline]
    fn boards(&self) -> Result<Boards<'_>, Error> {
        match &self.common {
            Some(goal) => self.batch.boards(goal),
            None => Boards::pairs_under(self.batch.tiles, self.batch.shape, &self.rules),
        }
    }
}

#[inline]
fn go_on(written: Result<()>, failure: &mut Option<anyhow::Error>) -> ControlFlow<()> {
    let Err(error) = written else { return ControlFlow::Continue(()) };
    *failure = Some(error);
    ControlFlow::Break(())
}
