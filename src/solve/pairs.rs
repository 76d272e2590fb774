//! Batches in which each start has a goal of its own.

use super::Solver;
use crate::{
    kernel::{Frames, Kernel},
    puzzle::{Board, Size},
};

/// A table for each cell that a goal's blank can be in.
pub struct Pairs<'a> {
    size: Size,
    frames: Frames,
    /// Empty where no table serves.
    entries: [&'a [u8]; 16],
}

impl<'a> Pairs<'a> {
    /// `solver_for` is asked for one goal with the blank in each cell.
    pub fn new(size: Size, mut solver_for: impl FnMut(&Board) -> Option<Solver<'a>>) -> Pairs<'a> {
        let mut entries: [&[u8]; 16] = Default::default();
        let frames = Frames::new(size, |goal| {
            let solver = solver_for(goal)?;
            entries[goal.blank()] = solver.payload.all().ok()?;
            Some(solver.frame)
        });
        Pairs { size, frames, entries }
    }

    /// The distance for each start and goal in `cells`, up to a pair that is invalid or that no table serves.
    pub fn distances(&self, kernel: Kernel, cells: &[u8]) -> Vec<i8> {
        let count = cells.len() / (2 * self.size.cells());
        let (mut ranks, mut blanks) = (vec![0; count], vec![0; count]);
        let mut distances = vec![0; kernel.rank_pairs(&self.frames, cells, &mut ranks, &mut blanks)];
        let lookups = ranks
            .iter()
            .zip(blanks)
            .map_while(|(&rank, blank)| self.entries[usize::from(blank & 15)].get(rank as usize));
        let served = distances.iter_mut().zip(lookups).map(|(distance, &entry)| *distance = entry as i8).count();
        distances.truncate(served);
        distances
    }
}
