use std::ops::RangeInclusive;

use super::Solver;
use crate::{
    error::{Error, TableError},
    puzzle::{Board, UNSOLVABLE},
};

/// The figures of one goal's solvable boards.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats<B = Board> {
    /// The number of boards at each distance, from 0 to the largest.
    pub histogram: Vec<u64>,
    /// The number of solvable boards.
    pub boards: u64,
    /// Their mean distance.
    pub mean: f64,
    /// The boards at the largest distance, in rank order.
    pub hardest: Vec<B>,
}

impl<B> Stats<B> {
    pub(crate) fn new(histogram: Vec<u64>, hardest: Vec<B>) -> Stats<B> {
        let boards = histogram.iter().sum();
        let moves: u64 = (0..).zip(&histogram).map(|(distance, boards)| distance * boards).sum();
        Stats { histogram, boards, mean: moves as f64 / boards as f64, hardest }
    }
}

impl<'a> Solver<'a> {
    /// Reads the whole table for its figures.
    ///
    /// # Errors
    ///
    /// [`Error::Table`] if the table is damaged, or its distances can't be those of an exact one.
    pub fn stats(&self) -> Result<Stats, Error> {
        let histogram = self.histogram()?.to_vec();
        let largest = histogram.len() as u8 - 1;
        let size = self.goal().size();
        let hardest = self
            .payload
            .guarded(|| self.ranks_with(&(largest..=largest)))?
            .into_iter()
            .map(|rank| Board::unrank(size, rank))
            .collect();
        Ok(Stats::new(histogram, hardest))
    }

    /// Never empty.
    pub(super) fn histogram(&self) -> Result<&'a [u64], TableError> {
        Ok(self
            .payload
            .counts
            .histogram
            .get_or_try_init(|| self.payload.guarded(|| self.count_distances()).map(Box::new))?)
    }

    fn count_distances(&self) -> Result<Vec<u64>, TableError> {
        // Neighbouring entries are often equal, and would wait for each other on a single counter.
        let mut counters = [[0u32; 256]; 8];
        for entries in self.payload.all()?.as_chunks::<8>().0 {
            counters.iter_mut().zip(entries).for_each(|(counters, &entry)| counters[usize::from(entry)] += 1);
        }
        let total = |entry: usize| counters.iter().map(|counters| u64::from(counters[entry])).sum::<u64>();
        let histogram: Vec<u64> = (0..UNSOLVABLE.into()).map(total).collect();
        let len = histogram.iter().take_while(|&&boards| boards > 0).count();
        // An exact table has no gap in its distances, and as many solvable boards as unsolvable ones.
        let half = u64::from(self.goal().size().ranks() / 2);
        if histogram[..len].iter().sum::<u64>() != half || total(UNSOLVABLE.into()) != half {
            return Err(TableError::Census);
        }
        Ok(histogram[..len].to_vec())
    }

    /// The ranks of the user's boards whose entries are `wanted`, in ascending order.
    pub(super) fn ranks_with(&self, wanted: &RangeInclusive<u8>) -> Result<Vec<u32>, TableError> {
        const STRIDE: usize = 128;
        let (low, span) = (*wanted.start(), wanted.end() - wanted.start());
        let is_wanted = |entry: u8| entry.wrapping_sub(low) <= span;
        let user_rank = |rank: u32| self.frame.to_user(&Board::unrank(self.payload.goal.size(), rank)).rank();
        let mut ranks = Vec::new();
        for (first, entries) in (0..).step_by(STRIDE).zip(self.payload.all()?.chunks(STRIDE)) {
            // With no early exit, this test is a few vector instructions.
            if entries.iter().fold(false, |any, &entry| any | is_wanted(entry)) {
                ranks.extend(
                    (first..).zip(entries).filter(|&(_, &entry)| is_wanted(entry)).map(|(rank, _)| user_rank(rank)),
                );
            }
        }
        ranks.sort_unstable();
        Ok(ranks)
    }
}
