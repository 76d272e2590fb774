//! What holds for the tiles of a board of any size, whether each is a byte or a `u16`.

use core::fmt;

use super::shape::Shape;

/// The goals that have names.
pub const NAMED_GOALS: [&str; 3] = ["standard", "blank-first", "snail"];

/// The place in [`NAMED_GOALS`] of a name in any letter case.
pub fn named_goal(name: &str) -> Option<usize> {
    NAMED_GOALS.iter().position(|known| name.eq_ignore_ascii_case(known))
}

/// The bits of a set of the largest board's tiles.
type Set = [u64; (Shape::MAX_SIDE * Shape::MAX_SIDE).div_ceil(64)];

/// Adds a tile to a set, and says whether it is new.
#[inline]
fn insert(set: &mut Set, tile: usize) -> bool {
    let (word, bit) = (&mut set[tile / 64], 1 << (tile % 64));
    let is_new = *word & bit == 0;
    *word |= bit;
    is_new
}

/// The first tile that has come before. Every tile must be below the number of cells.
pub fn first_repeat(mut tiles: impl Iterator<Item = u16>) -> Option<u16> {
    let mut seen = [0; _];
    tiles.find(|&tile| !insert(&mut seen, tile.into()))
}

/// The least tile that is not there. Every tile must be below the number of cells.
pub fn first_missing(tiles: impl Iterator<Item = u16>) -> u16 {
    let mut seen = [0; _];
    tiles.for_each(|tile| _ = insert(&mut seen, tile.into()));
    (0..u16::MAX).find(|&tile| insert(&mut seen, tile.into())).unwrap_or_default()
}

/// What no move changes, so that two boards reach each other exactly if it is the same. `None` if the tiles, of which
/// there must be one for each cell, are no board.
///
/// A move swaps two cells, which changes the permutation's parity, and it changes the chequerboard colour of the
/// blank's cell. This is the sum of the two, found in time linear in the cells.
#[inline(always)]
pub fn parity<T: Copy + Into<u16>>(shape: Shape, tiles: &[T]) -> Option<bool> {
    let (is_odd, blank) = if tiles.len() <= 64 { by_inversions(tiles) } else { by_cycles(tiles) }?;
    let (row, column) = shape.row_and_column(blank);
    Some(is_odd != ((row + column) % 2 == 1))
}

/// A permutation's parity and the place of its 0. Only the parity of the inversions counts, so the sets of larger tiles
/// before each tile are summed by exclusive or, with no branch.
#[inline(always)]
fn by_inversions<T: Copy + Into<u16>>(tiles: &[T]) -> Option<(bool, usize)> {
    let (mut seen, mut inversions, mut any, mut blank) = (0_u64, 0, 0, 0);
    for (cell, tile) in tiles.iter().map(|&tile| tile.into()).enumerate() {
        inversions ^= seen.wrapping_shr(tile.into());
        seen |= 1_u64.wrapping_shl(tile.into());
        any |= tile;
        blank += if tile == 0 { cell } else { 0 };
    }
    (any < 64 && seen == u64::MAX >> (64 - tiles.len())).then_some((inversions.count_ones() % 2 == 1, blank))
}

/// The same from the cycles, each of which takes one swap fewer than its length.
fn by_cycles<T: Copy + Into<u16>>(tiles: &[T]) -> Option<(bool, usize)> {
    let (mut seen, mut swaps, mut blank) = ([0; _], 0, 0);
    for first in 0..tiles.len() {
        if !insert(&mut seen, first) {
            continue;
        }
        let mut cell = first;
        loop {
            let next = usize::from(tiles[cell].into());
            blank = if next == 0 { cell } else { blank };
            if next == first {
                break;
            }
            if next >= tiles.len() || !insert(&mut seen, next) {
                return None;
            }
            (cell, swaps) = (next, swaps + 1);
        }
    }
    Some((swaps % 2 == 1, blank))
}

/// Writes the tiles with spaces between them, and under `{:#}` with `/` between the rows.
pub fn write(f: &mut fmt::Formatter<'_>, shape: Shape, tiles: &[impl fmt::Display]) -> fmt::Result {
    for (cell, tile) in tiles.iter().enumerate() {
        if cell > 0 {
            f.write_str(if f.alternate() && cell % shape.columns() == 0 { "/" } else { " " })?;
        }
        write!(f, "{tile}")?;
    }
    Ok(())
}
