//! Uniform draws of 4x4 boards.

use std::{
    borrow::Cow,
    fmt,
    ops::{ControlFlow, RangeInclusive},
};

use super::searcher::Searcher;
use crate::{
    grid::Grid,
    patterns::{
        Detail, Question,
        progress::{self, Progress},
    },
    puzzle::Board,
    sample::{Candidate, Draw, Judge, Judged, Stream},
    solve::{Error, Order},
};

impl<'a> Searcher<'a> {
    /// An endless stream of boards, uniform over those whose distance is in `distances`.
    ///
    /// A seed gives the same boards on every platform, in every release, whatever the tables or threads. A range that
    /// has all of 1 to 80 needs no search.
    ///
    /// ```
    /// use tilebase::{Board, Searcher, Size};
    ///
    /// let searcher = Searcher::new(&Board::standard(Size::FIFTEEN_PUZZLE))?;
    /// for board in searcher.sample(20..=20, 7)?.unique().take(5) {
    ///     assert_eq!(searcher.distance(&board?)?, Some(20));
    /// }
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the range is empty or starts beyond 65. The iterator gives the errors of [any question](Searcher#errors).
    pub fn sample(&self, distances: RangeInclusive<u8>, seed: u64) -> Result<SearchSampler<'a>, Error> {
        SearchSampler::new(self, Draw::Distances((*distances.start()).into()..=(*distances.end()).into()), seed)
    }

    /// Like [`sample`](Searcher::sample), over the boards that can't reach the goal. This needs no search.
    ///
    /// # Errors
    ///
    /// None. It has the form of [`Solver::sample_unsolvable`](crate::Solver::sample_unsolvable).
    pub fn sample_unsolvable(&self, seed: u64) -> Result<SearchSampler<'a>, Error> {
        SearchSampler::new(self, Draw::Unsolvable, seed)
    }
}

/// The iterator of [`Searcher::sample`]. It ends after an error.
#[derive(Clone)]
pub struct SearchSampler<'a> {
    searcher: Searcher<'a>,
    stream: Stream,
}

impl<'a> SearchSampler<'a> {
    fn new(searcher: &Searcher<'a>, draw: Draw, seed: u64) -> Result<SearchSampler<'a>, Error> {
        Ok(SearchSampler { searcher: searcher.clone(), stream: Stream::new(&searcher.goal().into(), draw, seed)? })
    }

    /// The number of different boards that qualify, or `enough` if that is less.
    ///
    /// Near the goal they are counted by listing them, in time and memory that grow with the result. A range that
    /// reaches distance 38 has billions, and they are taken to be enough.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the searcher's watcher breaks.
    pub fn population_up_to(&self, enough: u64) -> Result<u64, Error> {
        self.stream.population_up_to(enough, &self.searcher)
    }

    /// The same stream without repeats. It ends when every board has come.
    #[must_use]
    pub fn unique(self) -> SearchSampler<'a> {
        SearchSampler { stream: self.stream.unique(), ..self }
    }
}

impl Iterator for SearchSampler<'_> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Result<Board, Error>> {
        Some(self.stream.next(&self.searcher)?.map(|board| Board::try_from(&board).expect("4x4 is a size")))
    }
}

impl fmt::Debug for SearchSampler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchSampler").finish_non_exhaustive()
    }
}

impl Judge for Searcher<'_> {
    fn judge(&self, candidates: &[Candidate], goal: &Grid, receiver: &mut Judged<'_>) -> Result<(), Error> {
        self.run(candidates.len(), &|index| Question::about(&candidates[index], goal), &mut |index, outcome| {
            receiver(index, outcome.distance, outcome.path.as_deref());
            ControlFlow::Continue(())
        })
    }

    fn report(&self, depth: u32) -> Result<(), Error> {
        progress::go_on(self.report(Progress::Searching { index: 0, bound: depth as u8 }))
    }
}

impl<'a> Question<'a> {
    pub(crate) fn about(candidate: &Candidate, goal: &'a Grid) -> Question<'a> {
        let detail = if candidate.way_back.is_some() { Detail::Path } else { Detail::Distance };
        let question = Question::new(candidate.board.clone(), Cow::Borrowed(goal), Order::default(), detail);
        Question { limit: Some(candidate.limit), ..question }
    }
}
