//! Turns the generator's set of orders for each plane into the table's row of planes for each order.

use std::num::NonZeroUsize;

use super::{
    orders::{self, MAX_TILES},
    planes::Planes,
    shuffle::{self, LANE_BITS, Line},
};
use crate::{
    base::{cpu, parallel},
    puzzle::rank,
};

/// A table's row, and the lane and the bit of a line that hold its order.
type Row<'a> = (usize, usize, &'a mut [[u8; 4]]);

pub fn transpose(planes: &Planes, sets: &[Line], table: &mut [u8], threads: NonZeroUsize) {
    let tiles = planes.tiles;
    let lines = shuffle::line_count(tiles);
    let mut by_number: Vec<_> = table.chunks_exact_mut(planes.row_len()).collect();
    let mut by_line: Vec<Vec<Row<'_>>> = (0..lines).map(|_| Vec::with_capacity(MAX_TILES * LANE_BITS)).collect();
    let order = &mut [0; MAX_TILES][..tiles];
    for rank in 0..orders::count(tiles) {
        rank::unrank(rank as u32, order);
        let row = std::mem::take(&mut by_number[usize::from(orders::number(order))]);
        let (line, lane, bit) = shuffle::locate(tiles, rank);
        by_line[line].push((lane, bit, row.as_chunks_mut().0));
    }

    parallel::for_each(threads, by_line.into_iter().enumerate(), |(line, mut rows)| {
        for (word, sets) in sets.chunks(32 * lines).enumerate() {
            let mut square = [Line::default(); 32];
            square.iter_mut().zip(sets[line..].iter().step_by(lines)).for_each(|(copy, line)| *copy = *line);
            cpu::widest(
                #[inline(always)]
                || flip(&mut square),
            );
            for (lane, bit, row) in &mut rows {
                row[word] = square[*bit][*lane].to_le_bytes();
            }
        }
    });
}

/// Transposes the 32x32 bits in each lane, by swapping ever smaller blocks across the diagonal.
#[inline(always)]
fn flip(square: &mut [Line; 32]) {
    for (width, mask) in [(16, 0x0000_FFFF), (8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)] {
        for block in square.chunks_exact_mut(2 * width) {
            let (upper, lower) = block.split_at_mut(width);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let difference = (*upper >> width ^ *lower) & mask;
                *upper ^= difference << width;
                *lower ^= difference;
            }
        }
    }
}
