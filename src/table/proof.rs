//! The proof that a table is exact. It shares no traversal with the generator.
//!
//! If the goal is 0 and every other entry is one more than its least neighbour, with 0xFF as infinity, then each
//! finite entry descends to the goal, so it is no less than the true distance, and by induction from the goal it is no
//! more. A board of the other parity has no way down to the goal, so it can only be 0xFF.

use std::{
    num::NonZeroUsize,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU8, Ordering},
    },
};

use super::{Table, owned::threads_for};
use crate::{
    base::parallel,
    error::TableError,
    puzzle::{Board, Move, Size, UNSOLVABLE, rank::FACTORIAL},
};

/// The table is proved in pieces of boards that differ only in this many last cells.
const FREE_CELLS: usize = 8;
/// The pieces between two chances to stop.
const PIECES_A_ROUND: usize = 512;

impl Table<'_> {
    /// Proves that every entry is the true distance, which checksums alone can't show.
    ///
    /// # Errors
    ///
    /// If the table is damaged or not exact.
    pub fn verify(&self) -> Result<(), TableError> {
        self.verify_until(None, |_| Ok(()))
    }

    /// The same on at most `threads` threads, if given. It gives `pause` the ranks proved so far, on the calling thread, and ends at its first error.
    pub(crate) fn verify_until<E: From<TableError>>(
        &self,
        threads: Option<NonZeroUsize>,
        mut pause: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let (goal, size) = (self.goal(), self.goal().size());
        let entries = self.payload().all()?;
        let fixed_cells = size.cells().saturating_sub(FREE_CELLS);
        let piece_len = FACTORIAL[size.cells() - fixed_cells] as usize;
        let edges: Vec<Edge> = (0..size.cells())
            .flat_map(|cell| [Move::Right, Move::Down].map(|to| Some((cell, size.neighbour(cell, to)?))))
            .flatten()
            .map(|(first, second)| Edge::new(size, first, second, fixed_cells))
            .collect();

        let (first_wrong, largest) = (Mutex::new(usize::MAX), AtomicU8::new(0));
        let prove = |start: usize| {
            let piece = &entries[start..start + piece_len];
            let expected = expected_piece(&goal, &edges, entries, start, piece_len);
            if piece != expected {
                let wrong =
                    start + piece.iter().zip(&expected).take_while(|(found, expected)| found == expected).count();
                let mut first_wrong = parallel::lock(&first_wrong);
                *first_wrong = wrong.min(*first_wrong);
            }
            // Adding 1 takes UNSOLVABLE out of the running.
            let above_largest = piece.iter().fold(0, |largest, entry| entry.wrapping_add(1).max(largest));
            largest.fetch_max(above_largest.saturating_sub(1), Ordering::Relaxed);
        };
        for first in (0..entries.len()).step_by(PIECES_A_ROUND * piece_len) {
            let end = entries.len().min(first + PIECES_A_ROUND * piece_len);
            parallel::for_each(threads_for(size, threads), (first..end).step_by(piece_len), prove);
            pause(end as u64)?;
        }

        let (stated, found) = (self.header.largest_distance, largest.into_inner());
        match first_wrong.into_inner().unwrap_or_else(PoisonError::into_inner) {
            usize::MAX if stated == found => Ok(()),
            usize::MAX => Err(TableError::LargestDistance { stated, found }.into()),
            rank => Err(TableError::inexact(Board::unrank(size, rank as u32)).into()),
        }
    }
}

/// What the entries from `start` must be, given their neighbours.
fn expected_piece(goal: &Board, edges: &[Edge], entries: &[u8], start: usize, len: usize) -> Vec<u8> {
    let mut least = vec![UNSOLVABLE; len];
    let blank = Board::unrank(goal.size(), start as u32).blank();
    for edge in edges.iter().filter(|edge| blank >= edge.prefix_cells) {
        edge.lower_to_neighbours(entries, start, &mut least);
    }
    least.iter_mut().for_each(|entry| *entry = entry.saturating_add(1));
    if let Some(entry) = (goal.rank() as usize).checked_sub(start).and_then(|at| least.get_mut(at)) {
        *entry = 0;
    }
    least
}

/// The moves between two neighbouring cells.
///
/// A move changes no Lehmer digit before the first cell or after the second. So it takes a run of consecutive ranks to
/// another such run, in the same way within each span of boards that share their first cells.
struct Edge {
    prefix_cells: usize,
    span_len: usize,
    run_len: usize,
    /// Where a run starts in its span, and where its neighbours start, in ascending order.
    runs: Vec<(u32, u32)>,
}

impl Edge {
    /// Spans are made no shorter than a piece, and runs no longer.
    fn new(size: Size, first: usize, second: usize, fixed_cells: usize) -> Edge {
        let cells = size.cells();
        let prefix_cells = first.min(fixed_cells);
        let (span_len, run_len) = (FACTORIAL[cells - prefix_cells], FACTORIAL[cells - fixed_cells.max(second + 1)]);
        let span = Board::in_order(size, prefix_cells).rank();
        let digit = |offset: u32, cell: usize| offset % FACTORIAL[cells - cell] / FACTORIAL[cells - 1 - cell];
        let runs = (0..span_len)
            .step_by(run_len as usize)
            // The blank's digit is 0, which rules out most runs cheaply.
            .filter(|&offset| digit(offset, first) == 0 || digit(offset, second) == 0)
            .map(|offset| (offset, Board::unrank(size, span + offset)))
            .filter(|(_, board)| [first, second].contains(&board.blank()))
            .map(|(offset, board)| (offset, board.swapped(first, second).rank() - span))
            .collect();
        Edge { prefix_cells, span_len: span_len as usize, run_len: run_len as usize, runs }
    }

    fn lower_to_neighbours(&self, entries: &[u8], start: usize, least: &mut [u8]) {
        let offset = start % self.span_len;
        let span = &entries[start - offset..][..self.span_len];
        let first_from = |bound: usize| self.runs.partition_point(|&(run, _)| (run as usize) < bound);
        let runs = &self.runs[first_from(offset)..first_from(offset + least.len())];
        let mut lower = |run_len: usize| {
            for &(run, neighbours) in runs {
                let run = &mut least[run as usize - offset..][..run_len];
                run.iter_mut()
                    .zip(&span[neighbours as usize..][..run_len])
                    .for_each(|(least, &entry)| *least = entry.min(*least));
            }
        };
        // The shortest runs are the most numerous, and a constant length spares each its inner loop.
        match self.run_len {
            1 => lower(1),
            2 => lower(2),
            run_len => lower(run_len),
        }
    }
}
