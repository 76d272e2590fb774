//! Random boards of any size.

use std::{borrow::Cow, fmt, ops::ControlFlow};

use super::Engine;
use crate::{
    base::allowance::Allowance,
    error::Error,
    puzzle::{Bounds, Grid, MAX_CELLS, Order},
    sample::{Candidate, Draw, Judge, Judged, Stream},
    search::{
        Detail, Limit, Question,
        near::{self, Budget},
    },
    table::Sampler,
};

/// A large board whose lower bound is over this is nearly always too far.
const LIKELY_NEAR: u32 = 48;

impl Engine<'_> {
    /// An endless stream of random boards. A seed gives the same ones on every platform and in every release, whatever
    /// the files or threads.
    ///
    /// # Errors
    ///
    /// A ranged walk gives [`Error::NoSuchLength`] if its range is empty.
    /// A draw by distance gives [`Error::NoSuchDistance`] if no board qualifies, [`Error::NoTable`]
    /// for 12 cells with no file, and [`Error::TooFarToDraw`] beyond 65 on 4x4 and beyond 37 on other sizes.
    /// A goal that is not plain gives [`Error::NotPlain`]. It and the iterator give those of [any question](Engine#errors).
    pub fn sample(&self, goal: &Grid, draw: Draw, seed: u64) -> Result<Samples<'_>, Error> {
        if !goal.is_plain() {
            return Err(Error::NotPlain);
        }
        let cells = goal.shape().cells();
        let is_looked_up = !self.searches(goal.shape());
        let byte = |distance: u32| distance.try_into().unwrap_or(u8::MAX);
        let source = match draw {
            Draw::Distances(wanted) if cells <= MAX_CELLS => {
                Source::Table(self.solver(goal)?.sample(byte(*wanted.start())..=byte(*wanted.end()), seed)?)
            }
            Draw::Solvable if is_looked_up => Source::Table(self.solver(goal)?.sample(1..=u8::MAX, seed)?),
            Draw::Unsolvable if is_looked_up => Source::Table(self.solver(goal)?.sample_unsolvable(seed)?),
            draw => Source::Stream(Stream::new(goal, draw, seed)?),
        };
        if !is_looked_up {
            self.check_served(goal)?;
        }
        Ok(Samples { engine: self, source })
    }

    /// For the project's own command; not part of the API. What is proven of a drawn board's distance. A sample may
    /// have many far boards, so the search is brief where it is unlikely to end.
    #[doc(hidden)]
    pub fn bounds_of_sample(&self, board: &Grid, goal: &Grid) -> Result<Option<Bounds>, Error> {
        let is_likely = near::lower_bound(board, goal) <= LIKELY_NEAR;
        self.bounds(board, goal, Limit::within(if is_likely { Budget::NEAR } else { Budget::GLANCE }))
    }
}

/// The iterator of [`Engine::sample`]. It ends after an error.
pub struct Samples<'a> {
    engine: &'a Engine<'a>,
    source: Source<'a>,
}

enum Source<'a> {
    Table(Sampler<'a>),
    Stream(Stream),
}

impl<'a> Samples<'a> {
    /// The same stream without repeats, once it is sure to have `count` boards. It ends when every board has come.
    ///
    /// Boards near the goal are counted by listing them, in time and memory that grow with `count`.
    ///
    /// # Errors
    ///
    /// [`Error::TooFew`] if fewer qualify, [`Error::OutOfMemory`], or [`Error::Stopped`] if the watcher breaks.
    pub fn unique(self, count: u64) -> Result<Samples<'a>, Error> {
        let (population, source) = match self.source {
            Source::Table(sampler) => (sampler.population(), Source::Table(sampler.unique())),
            Source::Stream(mut stream) => (stream.make_unique(count, self.engine)?, Source::Stream(stream)),
        };
        if population < count { Err(Error::TooFew { count, population }) } else { Ok(Samples { source, ..self }) }
    }
}

impl Iterator for Samples<'_> {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Result<Grid, Error>> {
        match &mut self.source {
            Source::Table(sampler) => sampler.next().map(|board| Ok(board?.into())),
            Source::Stream(stream) => stream.next(self.engine),
        }
    }
}

impl fmt::Debug for Samples<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").finish_non_exhaustive()
    }
}

impl Judge for Engine<'_> {
    fn judge(&self, candidates: &[Candidate], goal: &Grid, receiver: &mut Judged<'_>) -> Result<(), Error> {
        let question = |index: usize| {
            let Candidate { board, limit, way_back } = &candidates[index];
            let detail = if way_back.is_some() { Detail::Path } else { Detail::Distance };
            let question = Question::new(board.clone(), Cow::Borrowed(goal), Order::default(), detail);
            Question { furthest: Some(*limit), ..question }
        };
        self.run(candidates.len(), &question, Limit::within(Budget::UNLIMITED), &mut |index, outcome| {
            receiver(index, outcome.distance, outcome.path.as_deref());
            ControlFlow::Continue(())
        })
    }

    fn report(&self, depth: u32) -> Result<(), Error> {
        self.report_bound(0, depth).continue_value().ok_or(Error::Stopped)
    }

    fn memory(&self) -> &Allowance {
        &self.made.memory
    }
}
