//! The vector way to rank children. A lane finds the entries that one move changes, and plain loads then sum them.
//!
//! Classes are held as [terms](super::terms) are, so that each operation works on the boards before and after the move.

use super::{
    batch::BATCH,
    cost::{Cost, HASH_BITS, Key},
    layout::Layout,
    rank::Ranking,
    terms::{Row, Terms},
    weights::{self, ACROSS, BLOCK, BY_CELL, BY_HOME, CONFLICT, DOWN, Tables},
};
use crate::base::{
    cpu,
    lanes::{Lanes, MOST_LANES},
};

impl Ranking<'_> {
    /// Ranks the children of the moves up and down, or else of those left and right.
    #[inline(always)]
    pub fn along<V: Lanes, const IS_VERTICAL: bool>(&mut self) {
        let count = self.list_moves::<V, IS_VERTICAL>().min(2 * BATCH);
        let mut crossings = 0;
        for first in (0..count).step_by(V::COUNT) {
            let (crossing, is_crossing) = self.find_terms::<V, IS_VERTICAL>(first);
            crossings +=
                append(crossing, is_crossing & live::<V>(first, count), &mut self.terms.crossings[crossings..]);
        }
        let (early, late) = self.ahead.split_at(self.ahead.len() / 2);
        let ahead = if IS_VERTICAL { early } else { late };
        sum::<IS_VERTICAL>(self.cost, self.terms, count, &self.notes.keys, ahead, self.children);
        for first in (0..crossings).step_by(V::COUNT) {
            let mut changes = [0; MOST_LANES];
            self.conflicts::<V, IS_VERTICAL>(V::load(&self.terms.crossings[first..])).store(&mut changes);
            for (&crossing, change) in self.terms.crossings[first..crossings].iter().zip(&changes[..V::COUNT]) {
                let key = &mut self.children[usize::from(crossing as u8)];
                *key = key.wrapping_add(Key::from(change.cast_signed()) << HASH_BITS);
            }
        }
    }

    /// Gives their number.
    #[inline(always)]
    fn list_moves<V: Lanes, const IS_VERTICAL: bool>(&mut self) -> usize {
        let mut count = 0;
        for first in (0..self.batch.count).step_by(V::COUNT) {
            let parent = (V::numbers() + first as u32) << 2 | V::load(&self.notes.blanks[first..]) << 8;
            let (moves, live) = (V::load(&self.notes.moves[first..]), live::<V>(first, self.batch.count));
            for direction in if IS_VERTICAL { [0, 1] } else { [2, 3] } {
                let is_open = (moves & 1 << direction).exceeds(0);
                count += append(parent | direction, is_open & live, &mut self.terms.moves[count..]);
            }
        }
        count
    }

    /// Stores the terms of a vector of moves. Gives each as a crossing, and whether it is one.
    #[inline(always)]
    fn find_terms<V: Lanes, const IS_VERTICAL: bool>(&mut self, first: usize) -> (V, V::Mask) {
        let (cost, layout, bytes, terms) = (self.cost, self.cost.layout, &self.batch.bytes[..], &mut *self.terms);
        let (stride, grid) = (u32::from(layout.stride), u32::from(layout.grid));
        let (moves, step) = (V::load(&terms.moves[first..]), if IS_VERTICAL { stride } else { 1 });
        let (child, to, is_back) = (moves & 0xff, moves >> 8, (moves & 1).equals(0));
        let (node, from) = ((child >> 2) * self.batch.len as u32, V::select(is_back, to - step, to + step));
        let tile = V::gather(bytes, node + from + layout.tile_place(0) as u32) & 0xff;

        // The two cells and all around them, by the place along the move and then across it.
        let corner = node + from.min(to) + layout.class_place(BY_CELL, 0) as u32 - (stride + 1);
        let [top, middle, bottom] = rows(bytes, corner, stride);
        let mut cells = if IS_VERTICAL {
            [three(top), three(middle), three(bottom), three(V::gather(bytes, corner + 3 * stride))]
        } else {
            let rows = [top, middle, bottom];
            [column(rows, 0), column(rows, 1), column(rows, 2), column(rows, 3)]
        };
        let singles = tile * grid;
        term(singles + from, singles + to).store_halves(&mut terms.singles[first..]);
        let moved = term((cells[1][1] | cells[2][1]) & 0xff, V::gather(&cost.classes, singles + to) & 0xff);
        // The half in which the tile is in the first cell, and the other.
        let early = V::select(is_back, 0xffff, 0xffff_0000);
        let late = early ^ u32::MAX;
        (cells[1][1], cells[2][1]) = (moved & early, moved & late);

        // Pairs with the blank cost nothing.
        let (left, right) = (cells[1][0] & early | cells[2][0] & late, cells[1][2] & early | cells[2][2] & late);
        pair(left, moved).store_halves(&mut terms.side_pairs[0][first..]);
        pair(moved, right).store_halves(&mut terms.side_pairs[1][first..]);
        (pair(cells[0][1], moved) & early | pair(moved, cells[3][1]) & late)
            .store_halves(&mut terms.end_pair[0][first..]);
        for (number, row) in terms.cell_blocks.iter_mut().enumerate() {
            block::<V, IS_VERTICAL>(&cells, number).store_halves(&mut row[first..]);
        }

        let corner = node + tile + layout.class_place(BY_HOME, 0) as u32 - (stride + 1);
        let [top, middle, bottom] = rows(bytes, corner, stride);
        let homes = [three(top), [still(middle, 0), moved, still(middle, 2)], three(bottom)];
        pair(homes[1][0], moved).store_halves(&mut terms.home_pairs[0][first..]);
        pair(moved, homes[1][2]).store_halves(&mut terms.home_pairs[1][first..]);
        pair(homes[0][1], moved).store_halves(&mut terms.home_pairs[2][first..]);
        pair(moved, homes[2][1]).store_halves(&mut terms.home_pairs[3][first..]);
        for (number, row) in terms.home_blocks.iter_mut().enumerate() {
            block::<V, true>(&homes, number).store_halves(&mut row[first..]);
        }

        let home = line::<V, IS_VERTICAL>(layout, tile);
        let enters = home.equals(line::<V, IS_VERTICAL>(layout, to));
        let leaves = home.equals(line::<V, IS_VERTICAL>(layout, from));
        (child | tile << 8 | V::select(enters, to << 16 | 1 << 24, from << 16 | 0xff << 24), enters | leaves)
    }

    /// What crossings add to the cost by linear conflicts.
    #[inline(always)]
    fn conflicts<V: Lanes, const IS_VERTICAL: bool>(&self, crossing: V) -> V {
        let (cost, layout) = (self.cost, self.cost.layout);
        let tiles = (crossing >> 2 & 0x3f) * self.batch.len as u32 + layout.tile_place(0) as u32;
        let (tile, own_spot, stride) = (crossing >> 8 & 0xff, crossing >> 16 & 0xff, u32::from(layout.stride));
        let home = line::<V, IS_VERTICAL>(layout, tile);
        let (mut spot, step, len) = if IS_VERTICAL {
            (home * stride + 1, 1, layout.size.column)
        } else {
            (home + stride, stride, layout.size.row)
        };
        let (mut count, mut others) = (V::from(0), V::from(0));
        for place in 0..len {
            others =
                if IS_VERTICAL && place % 4 > 0 { others >> 8 } else { V::gather(&self.batch.bytes, tiles + spot) };
            let other = others & 0xff;
            let is_swapped = ((other - tile) ^ (spot - own_spot)) >> 31;
            let counted = V::select(other.equals(u32::from(cost.blank)), 0, is_swapped);
            count = count + V::select(line::<V, IS_VERTICAL>(layout, other).equals(home), counted, 0);
            spot = spot + step;
        }
        count * crossing.signed_shr(24) * i32::from(cost.stage.weights[CONFLICT]).cast_unsigned()
    }
}

/// Sets the keys of the first `count` moves, but for linear conflicts. Plain loads are faster here than gathers, and as
/// a function apart it stays plain.
#[inline(never)]
fn sum<const IS_VERTICAL: bool>(
    cost: &Cost<'_>,
    terms: &Terms,
    count: usize,
    keys: &[Key; BATCH],
    ahead: &[u8],
    children: &mut [Key],
) {
    let [by_cell, by_home] = cost.stage.tables.each_ref().map(|tables| &**tables);
    let (singles, blank_changes) = (&cost.singles[..], &cost.blank_changes[..]);
    let (end, side) = if IS_VERTICAL { (DOWN, ACROSS) } else { (ACROSS, DOWN) };
    let ahead = ahead.as_chunks::<{ 2 * cpu::LINE }>().0;
    for (number, &listed) in terms.moves[..count].iter().enumerate() {
        if let Some(lines) = ahead.get(number) {
            cpu::prefetch_all(lines);
        }
        let gain = |tables: &Tables, table: usize, rows: &[Row]| -> Key {
            let entry = |index| Key::from(tables[weights::place((table, index))]);
            rows.iter().map(|row| entry(row[number][1]) - entry(row[number][0])).sum()
        };
        let change = gain(by_cell, side, &terms.side_pairs)
            + gain(by_cell, end, &terms.end_pair)
            + gain(by_cell, BLOCK, &terms.cell_blocks)
            + gain(by_home, ACROSS, &terms.home_pairs[..2])
            + gain(by_home, DOWN, &terms.home_pairs[2..])
            + gain(by_home, BLOCK, &terms.home_blocks);
        let (child, [before, after]) = (usize::from(listed as u8), terms.singles[number].map(usize::from));
        let by_singles = singles[after] - singles[before] + blank_changes[(listed >> 8) as usize][child % 4];
        children[child] = keys[child / 4].wrapping_add(by_singles + (change << HASH_BITS));
    }
}

/// The lanes of a vector from `first` on that come before `end`.
#[inline(always)]
fn live<V: Lanes>(first: usize, end: usize) -> V::Mask {
    V::from((end - first) as u32).exceeds(V::numbers())
}

/// Stores the chosen lanes, and gives their number.
#[inline(always)]
fn append<V: Lanes>(words: V, is_chosen: V::Mask, list: &mut [u32]) -> usize {
    words.compress(V::bits(is_chosen)).store(list);
    V::bits(is_chosen).count_ones() as usize
}

#[inline(always)]
fn term<V: Lanes>(before: V, after: V) -> V {
    before | after << 16
}

/// One of four classes, which the move leaves as it is.
#[inline(always)]
fn still<V: Lanes>(classes: V, place: usize) -> V {
    let class = classes >> (8 * place as u32) & 0xff;
    term(class, class)
}

/// Four classes from each of three rows.
#[inline(always)]
fn rows<V: Lanes>(bytes: &[u8], corner: V, stride: u32) -> [V; 3] {
    [V::gather(bytes, corner), V::gather(bytes, corner + stride), V::gather(bytes, corner + 2 * stride)]
}

#[inline(always)]
fn three<V: Lanes>(row: V) -> [V; 3] {
    [still(row, 0), still(row, 1), still(row, 2)]
}

#[inline(always)]
fn column<V: Lanes>(rows: [V; 3], place: usize) -> [V; 3] {
    [still(rows[0], place), still(rows[1], place), still(rows[2], place)]
}

#[inline(always)]
fn pair<V: Lanes>(first: V, second: V) -> V {
    first | second << 8
}

/// One of the blocks, two to a line, in these rows of classes or else columns.
#[inline(always)]
fn block<V: Lanes, const ARE_ROWS: bool>(lines: &[[V; 3]], number: usize) -> V {
    let (line, place) = (number / 2, number % 2);
    let (next_line, next_place) = if ARE_ROWS { (4, 8) } else { (8, 4) };
    let first = lines[line][place] & 0xf_000f | (lines[line][place + 1] & 0xf_000f) << next_place;
    let second = lines[line + 1][place] & 0xf_000f | (lines[line + 1][place + 1] & 0xf_000f) << next_place;
    first | second << next_line
}

/// The row of a spot, or else its column, counted from 1.
#[inline(always)]
fn line<V: Lanes, const IS_ROW: bool>(layout: Layout, spot: V) -> V {
    let stride = u32::from(layout.stride);
    let row = (spot * (1_u32 << 16).div_ceil(stride)) >> 16;
    if IS_ROW { row } else { spot - row * stride }
}
