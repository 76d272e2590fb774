//! Uniform draws. `docs/samples.md` specifies the stream, which must never change.

use std::{collections::VecDeque, ops::RangeInclusive, sync::Arc};

use super::Solver;
use crate::{
    base::random::Random,
    error::{Error, TableError},
    puzzle::{Board, UNSOLVABLE},
};

/// Up to this many boards are listed and drawn from. More are so common that guessing ranks finds them.
const LISTED: u64 = 1 << 20;

/// Ranks are guessed ahead, so that one look at a mapped file serves up to this many.
const MOST_GUESSES: usize = 1024;

impl<'a> Solver<'a> {
    /// An endless stream of boards, uniform over those whose distance is in `distances`.
    ///
    /// The first call for a goal and a range reads the whole table, which then keeps up to 16 MB of lists for later
    /// calls.
    pub(crate) fn sample(&self, distances: RangeInclusive<u8>, seed: u64) -> Result<Sampler<'a>, Error> {
        let histogram = self.histogram()?;
        let largest = histogram.len() as u8 - 1;
        let wanted = *distances.start()..=largest.min(*distances.end());
        if wanted.is_empty() {
            return Err(Error::NoSuchDistance { largest });
        }
        let population = wanted.clone().map(|distance| histogram[usize::from(distance)]).sum();
        Sampler::new(self, wanted, population, seed)
    }

    /// Like [`sample`](Solver::sample), over the boards that can't reach the goal.
    pub(crate) fn sample_unsolvable(&self, seed: u64) -> Result<Sampler<'a>, Error> {
        // There are as many of these as of solvable boards.
        let population = self.histogram()?.iter().sum();
        Sampler::new(self, UNSOLVABLE..=UNSOLVABLE, population, seed)
    }

    fn list(&self, wanted: &RangeInclusive<u8>) -> Result<Arc<[u32]>, Error> {
        if let Some(ranks) = self.payload.counts.list(self.goal(), wanted) {
            return Ok(ranks);
        }
        let ranks: Arc<[u32]> = self.payload.guarded(|| self.ranks_with(wanted))?.into();
        if self.payload.may_cache {
            self.payload.counts.keep_list(self.goal(), wanted.clone(), ranks.clone());
        }
        Ok(ranks)
    }
}

/// The iterator of [`Solver::sample`].
pub struct Sampler<'a> {
    solver: Solver<'a>,
    entries: &'a [u8],
    wanted: RangeInclusive<u8>,
    population: u64,
    /// The ranks of the boards that qualify, if they are few enough to list.
    listed: Option<Arc<[u32]>>,
    /// Otherwise the next of them, and how many guesses the last round made.
    guessed: (VecDeque<u32>, usize),
    /// A bit for each rank drawn so far, and their number, if none may come twice.
    drawn: Option<(Vec<u64>, u64)>,
    random: Random,
}

impl<'a> Sampler<'a> {
    fn new(solver: &Solver<'a>, wanted: RangeInclusive<u8>, population: u64, seed: u64) -> Result<Sampler<'a>, Error> {
        let listed = (population <= LISTED).then(|| solver.list(&wanted)).transpose()?;
        let (entries, random) = (solver.payload.guarded(|| solver.payload.all())?, Random::new(seed));
        Ok(Sampler {
            solver: solver.clone(),
            entries,
            wanted,
            population,
            listed,
            guessed: (VecDeque::new(), 1),
            drawn: None,
            random,
        })
    }

    /// The number of different boards that qualify.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// The same stream without repeats. It ends when every board has come.
    pub fn unique(self) -> Sampler<'a> {
        let words = self.solver.goal().size().ranks().div_ceil(64);
        Sampler { drawn: self.drawn.or_else(|| Some((vec![0; words as usize], 0))), ..self }
    }

    fn draw_rank(&mut self) -> Result<u32, TableError> {
        if let Some(ranks) = &self.listed {
            return Ok(ranks[self.random.short_below(ranks.len() as u32) as usize]);
        }
        let (size, (ahead, guesses)) = (self.solver.goal().size(), &mut self.guessed);
        let entry = |rank| self.entries[self.solver.frame.rank(Board::unrank(size, rank).cells()) as usize];
        loop {
            if let Some(rank) = ahead.pop_front() {
                return Ok(rank);
            }
            *guesses = MOST_GUESSES.min(2 * *guesses);
            let ranks = (0..*guesses).map(|_| self.random.short_below(size.ranks()));
            let ranks = ranks.filter(|&rank| self.wanted.contains(&entry(rank)));
            *ahead = self.solver.payload.guarded(|| Ok::<_, TableError>(ranks.collect()))?;
        }
    }
}

/// It ends after an error.
impl Iterator for Sampler<'_> {
    type Item = Result<Board, TableError>;

    fn next(&mut self) -> Option<Result<Board, TableError>> {
        while self.drawn.as_ref().is_none_or(|&(_, count)| count < self.population) {
            let rank = match self.draw_rank() {
                Ok(rank) => rank,
                Err(error) => {
                    self.drawn = Some((Vec::new(), self.population));
                    return Some(Err(error));
                }
            };
            if let Some((bits, count)) = &mut self.drawn {
                let (word, bit) = (&mut bits[rank as usize / 64], 1 << (rank % 64));
                if *word & bit != 0 {
                    continue;
                }
                *word |= bit;
                *count += 1;
            }
            return Some(Ok(Board::unrank(self.solver.goal().size(), rank)));
        }
        None
    }
}
