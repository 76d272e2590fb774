//! Uniform draws of 4x4 boards. `docs/fifteen.md` specifies the stream, which must never change.

mod census;
mod draw;

use std::{
    collections::{HashSet, VecDeque},
    fmt,
    ops::{ControlFlow, RangeInclusive},
};

use draw::{Candidate, Draw, Random, Walks};

use super::{
    progress::{self, Progress},
    search::{
        node::{FURTHEST, Packed},
        question::{Detail, Question},
    },
    searcher::{self, Answer, Searcher},
};
use crate::{
    puzzle::Board,
    solve::{Error, Order},
};

/// Beyond this distance, boards are too rare to find among random ones.
const LARGEST: u8 = 65;

/// The candidates that are searched together: few at first, so that a short stream wastes little.
const BLOCK: RangeInclusive<u64> = 4..=4096;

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
        let wanted = *distances.start()..=FURTHEST.min(*distances.end());
        if wanted.is_empty() {
            return Err(Error::NoSuchDistance { largest: FURTHEST });
        }
        if *wanted.start() > LARGEST {
            return Err(Error::TooRare { largest: LARGEST });
        }
        let draw = if *wanted.end() <= Walks::LONGEST { Draw::Walk(Walks::new(&wanted)) } else { Draw::Solvable };
        Ok(SearchSampler::new(self, draw, wanted, seed))
    }

    /// Like [`sample`](Searcher::sample), over the boards that can't reach the goal. This needs no search.
    ///
    /// # Errors
    ///
    /// None. It has the form of [`Solver::sample_unsolvable`](crate::Solver::sample_unsolvable).
    pub fn sample_unsolvable(&self, seed: u64) -> Result<SearchSampler<'a>, Error> {
        Ok(SearchSampler::new(self, Draw::Unsolvable, 0..=FURTHEST, seed))
    }
}

/// The iterator of [`Searcher::sample`]. It ends after an error.
#[derive(Clone)]
pub struct SearchSampler<'a> {
    searcher: Searcher<'a>,
    draw: Draw,
    wanted: RangeInclusive<u8>,
    random: Random,
    /// The number of candidates so far.
    tried: u64,
    ready: VecDeque<Board>,
    /// The boards so far, if none may come twice.
    given: Option<HashSet<Packed>>,
    /// At least this many boards qualify.
    counted: u64,
    failed: bool,
}

impl<'a> SearchSampler<'a> {
    fn new(searcher: &Searcher<'a>, draw: Draw, wanted: RangeInclusive<u8>, seed: u64) -> SearchSampler<'a> {
        SearchSampler {
            searcher: searcher.clone(),
            draw,
            wanted,
            random: Random::new(seed),
            tried: 0,
            ready: VecDeque::new(),
            given: None,
            counted: 0,
            failed: false,
        }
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
        if !matches!(self.draw, Draw::Walk(_)) {
            return Ok(enough);
        }
        let report = |bound| progress::go_on(self.searcher.report(Progress::Searching { index: 0, bound }));
        census::count(&self.searcher.goal(), &self.wanted, enough, report)
    }

    /// The same stream without repeats. It ends when every board has come.
    #[must_use]
    pub fn unique(self) -> SearchSampler<'a> {
        SearchSampler { given: self.given.or_else(|| Some(HashSet::new())), ..self }
    }

    fn advance(&mut self) -> Result<Option<Board>, Error> {
        if let Some(given) = self.given.as_ref().map(|given| given.len() as u64).filter(|&given| given == self.counted)
        {
            self.counted = self.population_up_to(2 * given + 1)?;
            if self.counted == given {
                return Ok(None);
            }
        }
        loop {
            match self.ready.pop_front() {
                Some(board) if self.given.as_mut().is_none_or(|given| given.insert(Packed::new(&board))) => {
                    return Ok(Some(board));
                }
                Some(_) => {}
                None => self.try_block()?,
            }
        }
    }

    fn try_block(&mut self) -> Result<(), Error> {
        let goal = self.searcher.goal();
        let len = (self.tried / 4).clamp(*BLOCK.start(), *BLOCK.end());
        let candidates: Vec<Candidate> = (0..len).map(|_| self.draw.candidate(&goal, &mut self.random)).collect();
        self.tried += len;

        let (least, most) = self.wanted.clone().into_inner();
        if least <= 1 && most == FURTHEST {
            let boards = candidates.iter().map(|candidate| candidate.board);
            self.ready.extend(boards.filter(|&board| least == 0 || board != goal));
            return Ok(());
        }
        let question = |index: usize| {
            let Candidate { board, way_back } = &candidates[index];
            // With no upper end, it is enough to know that a board is not too near.
            let (detail, limit) = match way_back {
                Some(path) => (Detail::Path, path.len() as u8),
                None => (Detail::Distance, if most == FURTHEST { least - 1 } else { most }),
            };
            Question { limit: Some(limit.into()), ..searcher::question(*board, goal, Order::default(), detail) }
        };
        self.searcher.run(candidates.len(), &question, &mut |index, outcome| {
            let Candidate { board, way_back } = &candidates[index];
            let Answer { distance, path, .. } = Answer::new(*board, outcome);
            if path == *way_back && distance.map_or(most == FURTHEST, |distance| distance >= least) {
                self.ready.push_back(*board);
            }
            ControlFlow::Continue(())
        })
    }
}

impl Iterator for SearchSampler<'_> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Result<Board, Error>> {
        if self.failed {
            return None;
        }
        self.advance().inspect_err(|_| self.failed = true).transpose()
    }
}

impl fmt::Debug for SearchSampler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchSampler").field("distances", &self.wanted).finish_non_exhaustive()
    }
}
