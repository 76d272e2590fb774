//! Steps down a table, with the rank kept up to date instead of computed anew.
//!
//! A rank is a sum of Lehmer digits, each the number of smaller values after a cell, times that cell's weight. The blank
//! is the smallest value, so its digit is 0. Swapping it with a tile leaves every digit outside the two cells' span as
//! it was. Inside, the tile's digit moves to the other weight, and gains or loses the blank and each smaller tile that
//! it passes. Each of those smaller tiles in turn gains or loses the blank, while a larger one just trades the blank
//! for the tile. So the change needs only the set of tiles below the moved one, which one subtraction gives.

use core::hint::select_unpredictable;

use super::Solver;
use crate::{
    error::{Error, TableError},
    puzzle::{Board, Frame, MAX_CELLS, Move, Order, UNSOLVABLE, path::MAX_MOVES, rank::FACTORIAL},
    table::payload::Payload,
};

/// Cells are packed five bits each, so that one subtraction compares a tile with them all.
const FIELD: usize = 5;
const ONES: u64 = 0x0084_2108_4210_8421;

/// A solvable board as the table has it.
#[derive(Clone, Copy, Default)]
pub struct Position {
    cells: u64,
    pub rank: u32,
    blank: u8,
    pub distance: u8,
}

/// A set of the user's moves.
#[derive(Clone, Copy, Default)]
pub struct Moves(u8);

impl Moves {
    pub fn contains(self, direction: Move) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    #[cfg(feature = "std")]
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Move> {
        core::iter::from_fn(move || {
            Move::ALL.get(self.0.trailing_zeros() as usize).copied().inspect(|&it| self.remove(it))
        })
    }

    #[inline]
    pub fn first(self, order: Order) -> Option<Move> {
        let pick = |later, direction| select_unpredictable(self.contains(direction), Some(direction), later);
        order.moves().into_iter().rev().fold(None, pick)
    }

    pub fn remove(&mut self, direction: Move) {
        self.0 &= !(1 << direction as u8);
    }
}

#[derive(Clone)]
pub struct Walker<'a> {
    payload: Payload<'a>,
    targets: [[u8; 4]; 16],
    /// The weight of each cell's Lehmer digit, from the last cell back.
    weights: &'static [u32],
}

impl<'a> Walker<'a> {
    /// A walker and its first position, unless the board is unsolvable.
    #[inline]
    pub fn of(solver: &Solver<'a>, board: &Board) -> Result<Option<(Walker<'a>, Position)>, Error> {
        solver.check_size(board)?;
        Walker::start(solver, board, solver.frame.rank(board.cells()))
    }

    /// The same for a board of the solver's size, with its rank in the table.
    #[inline]
    pub fn start(solver: &Solver<'a>, board: &Board, rank: u32) -> Result<Option<(Walker<'a>, Position)>, Error> {
        let (payload, distance) = (solver.payload, solver.payload.entry(rank)?);
        if distance == UNSOLVABLE && !board.can_reach(&solver.goal) {
            return Ok(None);
        }
        let board = solver.frame.to_table(board);
        if usize::from(distance) > MAX_MOVES {
            return Err(TableError::inexact(board).into());
        }

        let walker = Walker { payload, targets: solver.frame.targets, weights: &FACTORIAL[..board.size().cells()] };
        // Fields past the board hold 15, which is below no tile.
        let cells = board.cells().iter().rev().fold(15 * ONES, |cells, &tile| cells << FIELD | u64::from(tile));
        Ok(Some((walker, Position { cells: cells & (31 * ONES), rank, blank: board.blank() as u8, distance })))
    }

    /// The moves that lead closer to the goal: none only at the goal.
    ///
    /// Every neighbour must be one closer or one further, so a wrong entry on or beside a path stops the walk.
    #[inline]
    pub fn descents(&self, position: &Position) -> Result<Moves, TableError> {
        let (mut closer, mut consistent) = (0, true);
        for (index, &target) in self.targets[usize::from(position.blank)].iter().enumerate() {
            if target != Frame::OFF_BOARD {
                let entry = self.payload.entry(self.rank_after(position, target))?;
                closer |= u8::from(entry < position.distance) << index;
                consistent &= entry.abs_diff(position.distance) == 1;
            }
        }
        if consistent && (closer != 0 || position.distance == 0 && position.rank == self.payload.goal.rank()) {
            Ok(Moves(closer))
        } else {
            Err(self.inexact(position))
        }
    }

    /// The position after one of its [`descents`](Walker::descents).
    #[inline]
    pub fn descend(&self, position: &Position, direction: Move) -> Position {
        Position { distance: position.distance - 1, ..self.slide(position, direction) }
    }

    /// Undoes [`descend`](Walker::descend).
    pub fn ascend(&self, position: &Position, direction: Move) -> Position {
        Position { distance: position.distance + 1, ..self.slide(position, direction.opposite()) }
    }

    #[cold]
    pub fn inexact(&self, position: &Position) -> TableError {
        TableError::inexact(Board::unrank(self.payload.goal.size(), position.rank))
    }

    #[inline]
    fn slide(&self, position: &Position, direction: Move) -> Position {
        let target = self.targets[usize::from(position.blank)][direction as usize];
        let tile = field(position.cells, target.into());
        let cells =
            position.cells ^ tile << (FIELD * usize::from(target)) ^ tile << (FIELD * usize::from(position.blank));
        Position { cells, rank: self.rank_after(position, target), blank: target, ..*position }
    }

    /// Swapping the blank with a tile changes only the Lehmer digits of their cells and of those between.
    #[inline]
    fn rank_after(&self, position: &Position, target: u8) -> u32 {
        let (first, last) = (usize::from(position.blank.min(target)), usize::from(position.blank.max(target)));
        let tile = field(position.cells, target.into());
        let smaller = ((tile + 15) * ONES - position.cells) >> 4 & ONES;
        let smaller_after = field((smaller >> (FIELD * (last + 1))).wrapping_mul(ONES), MAX_CELLS - 1) as u32;

        // How much greater the rank is with the tile first than with the blank first.
        let weight = |cell: usize| self.weights[self.weights.len() - 1 - cell];
        let first_weight = weight(first);
        let mut gain = first_weight + smaller_after * (first_weight - weight(last));
        for between in first + 1..last {
            gain += field(smaller, between) as u32 * (first_weight + weight(between));
        }
        if position.blank < target { position.rank + gain } else { position.rank - gain }
    }
}

#[inline]
fn field(packed: u64, cell: usize) -> u64 {
    packed >> (FIELD * cell) & 31
}
