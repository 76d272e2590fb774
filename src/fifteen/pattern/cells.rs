//! Sets of the 4x4 board's cells, with a bit for each cell in reading order.

pub type Cells = u16;

/// The dark squares of a chequerboard.
const DARK: Cells = 0x5A5A;

/// The cells beside any of these.
pub fn around(cells: Cells) -> Cells {
    cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xEEEE) >> 1
}

/// The cells that a blank in the `blank` cell can reach without moving the tiles in `taken`.
pub fn region(taken: Cells, blank: usize) -> Cells {
    let mut region = 1 << blank;
    loop {
        let wider = region | around(region) & !taken;
        if wider == region {
            return region;
        }
        region = wider;
    }
}

pub fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = cells.trailing_zeros() as usize;
        cells &= cells.checked_sub(1)?;
        Some(first)
    })
}

/// The number of these cells that come before `cell`.
pub fn place(cells: Cells, cell: usize) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}

/// 0 or 1. Moving any one tile changes it.
pub fn colour(cells: Cells) -> usize {
    (cells & DARK).count_ones() as usize % 2
}

/// The cell's image in the main diagonal.
pub const fn mirrored(cell: usize) -> usize {
    cell % 4 * 4 + cell / 4
}

pub fn steps_between(first: usize, second: usize) -> usize {
    (first / 4).abs_diff(second / 4) + (first % 4).abs_diff(second % 4)
}
