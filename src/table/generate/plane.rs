use std::collections::TryReserveError;

use super::bitmap::{DigitSum, Shape};
use crate::puzzle::{
    Board, MAX_CELLS, Move,
    rank::{self, FACTORIAL},
};

/// The search's state for the boards with the blank in one cell.
pub struct Plane {
    blank: usize,
    /// The parity of the reachable orders.
    parity: u32,
    seen: Vec<u64>,
    frontier: Vec<u64>,
    /// The rank of the whole board, blank included.
    board_rank: DigitSum,
    /// The cells from which the blank comes here sideways.
    beside: Vec<usize>,
    vertical: Vec<Rotation>,
}

/// What a vertical move does to an order. It changes only the digits of the tiles that it rotates.
struct Rotation {
    from: usize,
    /// Those digits as one number.
    window: DigitSum,
    /// How far the bit moves, wrapping, for each value of the window.
    shifts: Vec<u32>,
}

impl Plane {
    pub fn new(shape: &Shape, goal: &Board, blank: usize) -> Result<Plane, TryReserveError> {
        let (size, tiles) = (goal.size(), shape.tiles);
        let neighbours = |moves: [Move; 2]| moves.into_iter().filter_map(move |to| size.neighbour(blank, to));
        // The blank is below every tile: it adds 1 to each digit before it, and its own digit is 0.
        let before_blank = (0..blank).map(|place| FACTORIAL[tiles - place]).sum();
        let mut plane = Plane {
            blank,
            parity: u32::from(!Board::in_order(size, blank).can_reach(goal)),
            seen: shape.empty_bitmap()?,
            frontier: shape.empty_bitmap()?,
            board_rank: shape.digit_sum(before_blank, |place| FACTORIAL[tiles - place - usize::from(place >= blank)]),
            beside: neighbours([Move::Left, Move::Right]).collect(),
            vertical: neighbours([Move::Up, Move::Down]).map(|from| Rotation::new(shape, from, blank)).collect(),
        };
        if blank == goal.blank() {
            let order: Vec<u8> = goal.cells().iter().filter_map(|tile| tile.checked_sub(1)).collect();
            set(&mut plane.seen, shape.bit(&order));
            set(&mut plane.frontier, shape.bit(&order));
        }
        Ok(plane)
    }

    /// Makes the frontier the unseen boards that are one move from the frontiers of `others`.
    pub fn advance(&mut self, shape: &Shape, others: &[Plane]) {
        let frontier = self.frontier.as_mut_slice();
        frontier.fill(0);
        for other in others {
            if self.beside.contains(&other.blank) {
                frontier.iter_mut().zip(&other.frontier).for_each(|(word, reached)| *word |= reached);
            }
            if let Some(Rotation { window, shifts, .. }) = self.vertical.iter().find(|way| way.from == other.blank) {
                let shifts = shifts.as_slice();
                shape.for_each_set(&other.frontier, other.parity, shape.rows(), window, |bit, window| {
                    set(frontier, bit.wrapping_add(shifts[window as usize]));
                });
            }
        }
        for (word, seen) in frontier.iter_mut().zip(&mut self.seen) {
            *word &= !*seen;
            *seen |= *word;
        }
    }

    /// Writes `depth` for the frontier's boards in the stretch of the table at `first_rank`, and counts them.
    pub fn write(&self, shape: &Shape, depth: u8, first_rank: usize, stretch: &mut [u8]) -> u64 {
        let rows = self.board_rank.rows_within(first_rank..first_rank + stretch.len());
        let mut boards = 0;
        shape.for_each_set(&self.frontier, self.parity, rows, &self.board_rank, |_, rank| {
            stretch[rank as usize - first_rank] = depth;
            boards += 1;
        });
        boards
    }
}

impl Rotation {
    fn new(shape: &Shape, from: usize, to: usize) -> Rotation {
        let tiles = shape.tiles;
        let places = from.min(to)..from.max(to);
        let unit = FACTORIAL[tiles - places.end];
        let shift = |window: u32| {
            let order = &mut [0; MAX_CELLS][..tiles];
            rank::unrank(window * unit, order);
            let before = shape.bit(order);
            order[places.clone()].rotate_left(if to < from { 1 } else { places.len() - 1 });
            shape.bit(order).wrapping_sub(before)
        };
        let weight = |place: usize| if places.contains(&place) { FACTORIAL[tiles - 1 - place] / unit } else { 0 };
        let shifts = (0..FACTORIAL[tiles - places.start] / unit).map(shift).collect();
        Rotation { from, window: shape.digit_sum(0, weight), shifts }
    }
}

#[inline]
fn set(bitmap: &mut [u64], bit: u32) {
    bitmap[bit as usize / 64] |= 1 << (bit % 64);
}
