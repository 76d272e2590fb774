//! The best first moves of a batch of boards.

use super::{Solver, solver::BLOCK};
use crate::{
    base::cpu,
    error::{Error, TableError},
    puzzle::{Board, MAX_CELLS, Move, Size},
    table::kernel::Kernel,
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
        let shifts = Move::ALL.map(|direction| Shift::new(self.goal().size(), direction, cells.len()));
        self.for_each_block(Kernel::best(), cells, moves.len(), |first, ranks| {
            let boards = &cells[first * len..][..ranks.len() * len];
            cpu::widest(
                #[inline(always)]
                || self.best_moves_of_block(&shifts, boards, ranks, &mut moves[first..][..ranks.len()]),
            )
        })
    }

    /// Makes each move on a copy of the whole block, so that the neighbours too are ranked by the vector kernel.
    #[inline(always)]
    fn best_moves_of_block(
        &self,
        shifts: &[Shift; 4],
        boards: &[u8],
        ranks: &[u32],
        moves: &mut [[bool; 4]],
    ) -> Result<(), Error> {
        let count = ranks.len();
        let mut here = [0; BLOCK];
        self.payload.gather(ranks, &mut here)?;
        let mut padded = [0; PADDED];
        padded[MAX_CELLS..][..boards.len()].copy_from_slice(boards);

        let mut moved = [0; BLOCK * MAX_CELLS];
        let moved = &mut moved[..boards.len()];
        let (mut next_ranks, mut there) = ([0; BLOCK], [[0; BLOCK]; 4]);
        let mut is_sound = [true; BLOCK];
        for (shift, there) in shifts.iter().zip(&mut there) {
            shift.apply(&padded, moved);
            Kernel::best().rank(&self.frame, moved, &mut next_ranks[..count]);
            self.payload.gather(&next_ranks[..count], there)?;
            // Bytes have loops of their own, since a vector holds four times as many of them as of ranks.
            let mut has_moved = [false; BLOCK];
            has_moved.iter_mut().zip(&next_ranks).zip(ranks).for_each(|((flag, next), rank)| *flag = next != rank);
            // A move that can be made changes a solvable board's distance by exactly one.
            for index in 0..BLOCK {
                let change = there[index].cast_unsigned().abs_diff(here[index].cast_unsigned());
                is_sound[index] &= change == u8::from(has_moved[index] & (here[index] >= 0));
            }
        }
        for (index, moves) in moves.iter_mut().enumerate().take(BLOCK) {
            *moves = core::array::from_fn(|direction| there[direction][index] < here[index]);
        }
        for index in 0..BLOCK {
            is_sound[index] &= there.iter().fold(here[index] <= 0, |any, there| any | (there[index] < here[index]));
        }
        if is_sound == [true; BLOCK] {
            return Ok(());
        }
        let unsound = is_sound.iter().take_while(|&&is_sound| is_sound).count();
        Err(TableError::inexact(Board::unrank(self.payload.goal.size(), ranks[unsound])).into())
    }
}

/// A block's cells, with room on both sides to look one move past them.
const PADDED: usize = (BLOCK + 2) * MAX_CELLS;

/// One move, made on every board of a block at once.
///
/// A move takes the blank a fixed number of cells along. So each new cell depends only on the old one and on those that
/// far to either side, and the loop over all cells needs no branch and no search for the blank: it compiles to vectors.
struct Shift {
    offset: isize,
    /// For each padded cell, 0 if a blank there can make the move, and otherwise not 0.
    walls: [u8; PADDED],
}

impl Shift {
    /// For blocks of up to `cells` cells.
    fn new(size: Size, direction: Move, cells: usize) -> Shift {
        let columns = size.columns().cast_signed();
        let mut walls = [1; PADDED];
        let of_board: [u8; MAX_CELLS] = core::array::from_fn(|cell| size.neighbour(cell, direction).is_none().into());
        for board in walls[MAX_CELLS..][..cells.min(BLOCK * size.cells())].chunks_exact_mut(size.cells()) {
            board.copy_from_slice(&of_board[..size.cells()]);
        }
        Shift { offset: [-columns, columns, -1, 1][direction as usize], walls }
    }

    /// A board whose blank can't make the move stays as it is.
    #[inline(always)]
    fn apply(&self, padded: &[u8; PADDED], moved: &mut [u8]) {
        let len = moved.len();
        let span = |offset: isize| {
            let start = MAX_CELLS.wrapping_add_signed(offset);
            start..start + len
        };
        let (behind, cells, ahead) = (&padded[span(-self.offset)], &padded[span(0)], &padded[span(self.offset)]);
        let (walls_behind, walls) = (&self.walls[span(-self.offset)], &self.walls[span(0)]);
        for at in 0..len {
            let blank_leaves = cells[at] | walls[at] == 0;
            let blank_arrives = behind[at] | walls_behind[at] == 0;
            moved[at] = (ahead[at] * u8::from(blank_leaves)) | (cells[at] * u8::from(!blank_arrives));
        }
    }
}
