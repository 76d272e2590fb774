//! The best first moves of a batch of boards.

use super::{Error, Solver, solver::BLOCK};
use crate::{
    kernel::Kernel,
    puzzle::{Board, MAX_CELLS, Move, rank},
    table::TableError,
};

impl Solver<'_> {
    /// Validates a batch of boards, whose cells follow each other in `cells`, and says for each which moves start an
    /// optimal path, in the order of [`Move::ALL`]. The goal and an unsolvable board have none.
    ///
    /// ```
    /// use tilebase::{Board, Size, Solver};
    ///
    /// let solver = Solver::new(&Board::standard(Size::EIGHT_PUZZLE))?;
    /// let mut moves = [[false; 4]];
    /// solver.best_moves(&[2, 3, 4, 1, 5, 0, 7, 6, 8], &mut moves)?;
    /// assert_eq!(moves, [[true, true, true, false]]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`distances`](Solver::distances), and [`TableError::Inexact`] where neighbouring entries disagree.
    pub fn best_moves(&self, cells: &[u8], moves: &mut [[bool; 4]]) -> Result<(), Error> {
        let len = self.goal().size().cells();
        self.for_each_block(Kernel::best(), cells, moves.len(), |first, ranks| {
            let boards = &cells[first * len..][..ranks.len() * len];
            self.best_moves_of_block(boards, ranks, &mut moves[first..][..ranks.len()])
        })
    }

    /// Makes each move on a copy of the whole block, so that the neighbours too are ranked by the vector kernel.
    fn best_moves_of_block(&self, boards: &[u8], ranks: &[u32], moves: &mut [[bool; 4]]) -> Result<(), Error> {
        let size = self.goal().size();
        let len = size.cells();
        let count = ranks.len();
        let mut here = [0; BLOCK];
        self.payload.gather(ranks, &mut here)?;
        let mut blanks = [0; BLOCK];
        for (blank, board) in blanks.iter_mut().zip(boards.chunks_exact(len)) {
            *blank = rank::unrolled(board, rank::blank) as u8;
        }

        let mut moved = [0; BLOCK * MAX_CELLS];
        let moved = &mut moved[..boards.len()];
        let mut there = [[0; BLOCK]; 4];
        let mut is_sound = [true; BLOCK];
        for (direction, there) in Move::ALL.into_iter().zip(&mut there) {
            // A move off the board swaps the blank with itself.
            let target_of = |cell: usize| size.neighbour(cell, direction).unwrap_or(cell) as u8;
            let targets: [u8; 16] = core::array::from_fn(|cell| target_of(cell.min(len - 1)));
            let mut steps = [0; BLOCK];
            moved.copy_from_slice(boards);
            for ((board, &blank), step) in moved.chunks_exact_mut(len).zip(&blanks).zip(&mut steps) {
                let target = targets[usize::from(blank & 15)];
                board[usize::from(blank)] = core::mem::take(&mut board[usize::from(target)]);
                *step = u8::from(target != blank);
            }
            self.distances(moved, &mut there[..count])?;
            for index in 0..BLOCK {
                is_sound[index] &= there[index].abs_diff(here[index]) == steps[index] & u8::from(here[index] >= 0);
            }
        }
        for (index, moves) in moves.iter_mut().enumerate() {
            *moves = core::array::from_fn(|direction| there[direction][index] < here[index]);
            is_sound[index] &= (*moves != [false; 4]) | (here[index] <= 0);
        }
        match is_sound[..count].iter().position(|&is_sound| !is_sound) {
            Some(index) => {
                Err(TableError::Inexact { board: Board::unrank(self.payload.goal.size(), ranks[index]) }.into())
            }
            None => Ok(()),
        }
    }
}
