//! One whole board of any size, laid out so that the costs of its moves are quick to find.
//!
//! As in a [node](super::layout), a cell is named by its *spot* in a grid with walls around it, and a tile by its
//! home's. The cost has no linear conflicts or zones, and the blank pays only the *lure* of its cell.

use std::array;

use super::{
    cost::{self, HASH_BITS, Key, NO_MOVE, scramble},
    layout::Patch,
    point::{Point, point},
    position::Position,
    room,
    weights::{self, BLANK, BY_CELL, BY_HOME, Class, Stage, WALL},
};
use crate::{error::Error, puzzle::Move};

/// From a spot to the one below. Rows are so long that the difference of two spots names a way.
const STRIDE: u16 = 208;
const OFFSETS: [u16; 4] = [STRIDE.wrapping_neg(), STRIDE, 1_u16.wrapping_neg(), 1];

/// The hash reaches so far into the cost, so that tries with different seeds go different ways.
const NOISE_BITS: u32 = 3;

/// A value for each spot or way, with room for a patch after the last.
type Grid<T> = Box<[T; (1 << 16) + 3 * STRIDE as usize]>;

fn grid<T: Clone>(value: T) -> Result<Grid<T>, Error> {
    Ok(room::filled((1 << 16) + 3 * usize::from(STRIDE), value)?.try_into().ok().expect("it is that long"))
}

fn spot(cell: Point) -> usize {
    usize::from(((cell.row + 1) * i32::from(STRIDE) + cell.column + 1) as u16)
}

fn cell(spot: u16) -> Point {
    point((spot / STRIDE).into(), (spot % STRIDE).into()) - point(1, 1)
}

#[inline(always)]
fn way(tile: u16, spot: u16) -> usize {
    tile.wrapping_sub(spot).into()
}

pub struct Field<'a> {
    pub size: Point,
    stage: &'a Stage,
    /// Of the hash.
    seed: u32,
    /// The tile in each cell, and the cell of each tile. The blank's entries are stale.
    tiles: Grid<u16>,
    cells: Grid<u16>,
    /// By cell and by home.
    classes: [Grid<Class>; 2],
    way_classes: Grid<Class>,
    way_costs: Grid<i32>,
    lures: Grid<i32>,
    blank: u16,
    blank_home: u16,
    /// The number of tiles that are not home.
    pub astray: usize,
    /// The levels that beams may still search on it.
    pub levels_left: usize,
}

impl<'a> Field<'a> {
    pub fn new(position: &Position, stage: &'a Stage, seed: u32) -> Result<Field<'a>, Error> {
        let size = position.whole.size;
        let mut field = Field {
            size,
            stage,
            seed,
            tiles: grid(0)?,
            cells: grid(0)?,
            classes: [grid(WALL)?, grid(WALL)?],
            way_classes: grid(WALL)?,
            way_costs: grid(0)?,
            lures: grid(0)?,
            blank: spot(position.blank()) as u16,
            blank_home: spot(position.blank_home) as u16,
            astray: 0,
            levels_left: usize::MAX,
        };
        for step in (size * 2).cells().map(|cell| cell - size) {
            let way = way(spot(step) as u16, spot(point(0, 0)) as u16);
            (field.way_classes[way], field.way_costs[way]) = (weights::class(step), stage.way_cost(step));
        }
        for cell in size.cells() {
            field.put(spot(position.tiles[cell]) as u16, spot(cell) as u16);
            field.astray += usize::from(position.tiles[cell] != cell && cell != position.blank());
        }
        field.classes[BY_CELL][usize::from(field.blank)] = BLANK;
        field.classes[BY_HOME][usize::from(field.blank_home)] = BLANK;
        Ok(field)
    }

    /// The home of a cell's tile.
    pub fn tile(&self, at: Point) -> Point {
        cell(if at == self.blank() { self.blank_home } else { self.tiles[spot(at)] })
    }

    pub fn blank(&self) -> Point {
        cell(self.blank)
    }

    pub fn blank_way(&self) -> Point {
        cell(self.blank_home) - self.blank()
    }

    pub fn set_lure(&mut self, cell: Point, lure: i32) {
        self.lures[spot(cell)] = lure;
    }

    /// What it would add to the cost of a tile's way if it slid by a step. The blank counts as a tile that is home.
    pub fn rise(&self, from: Point, step: Point) -> i32 {
        let tile = if spot(from) == usize::from(self.blank) { self.blank } else { self.tiles[spot(from)] };
        self.way_costs[way(tile, spot(from + step) as u16)] - self.way_costs[way(tile, spot(from) as u16)]
    }

    #[inline(always)]
    fn put(&mut self, tile: u16, spot: u16) {
        let class = self.way_classes[way(tile, spot)];
        (self.tiles[usize::from(spot)], self.cells[usize::from(tile)]) = (tile, spot);
        (self.classes[BY_CELL][usize::from(spot)], self.classes[BY_HOME][usize::from(tile)]) = (class, class);
    }

    #[inline(always)]
    pub fn slide(&mut self, direction: Move) {
        let (to, from) = (self.blank, self.blank.wrapping_add(OFFSETS[direction as usize]));
        let tile = self.tiles[usize::from(from)];
        self.astray = self.astray + usize::from(tile == from) - usize::from(tile == to);
        self.put(tile, to);
        (self.blank, self.classes[BY_CELL][usize::from(from)]) = (from, BLANK);
    }

    /// Makes a move on both the board and the goal, which have the blank in the same cell.
    pub fn shift(&mut self, direction: Move) {
        let astray = self.astray;
        self.slide(direction);
        self.put(self.blank_home, self.cells[usize::from(self.blank)]);
        (self.blank_home, self.astray) = (self.blank, astray);
        self.classes[BY_HOME][usize::from(self.blank)] = BLANK;
    }

    #[inline(always)]
    fn patch(&self, sense: usize, spot: u16) -> Patch {
        let rows = &self.classes[sense][usize::from(spot.wrapping_sub(STRIDE + 1))..];
        array::from_fn(|row| rows[row * usize::from(STRIDE)..].first_chunk().map_or(0, |&it| u32::from_le_bytes(it)))
    }

    /// The key after a move, given the one before.
    #[inline(always)]
    pub fn key_after(&self, key: Key, direction: Move) -> Key {
        let (to, from) = (self.blank, self.blank.wrapping_add(OFFSETS[direction as usize]));
        let (tile, before) = (self.tiles[usize::from(from)], self.classes[BY_CELL][usize::from(from)]);
        if before == WALL {
            return NO_MOVE;
        }
        let (after, [by_cell, by_home]) = (self.way_classes[way(tile, to)], &self.stage.tables);
        let around_home = self.patch(BY_HOME, tile);
        let change = self.way_costs[way(tile, to)] - self.way_costs[way(tile, from)]
            + (self.lures[usize::from(from)] - self.lures[usize::from(to)])
            + cost::lifting(by_cell, self.patch(BY_CELL, from), before)
            + cost::putting(by_cell, self.patch(BY_CELL, to), direction as u8, after)
            + (cost::pairs(by_home, around_home, before ^ after) - cost::pairs(by_home, around_home, 0))
            + cost::blocks(by_home, around_home, before ^ after);
        let salt = u64::from(self.seed) << 32 | u64::from(tile) << 16;
        let hash = |spot| (scramble(salt | u64::from(spot)) >> (u64::BITS - HASH_BITS - NOISE_BITS)) as Key;
        key + (Key::from(change) << HASH_BITS) + hash(to) - hash(from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draw, Engine, Grid, Shape, search::beam::Weights};

    #[test]
    fn a_key_depends_on_the_board_and_not_on_the_way_there() {
        let (weights, goal) = (Weights::default(), Grid::standard(Shape::new(20, 30).unwrap()));
        for start in Engine::default().sample(&goal, Draw::Walk(2000), 1).unwrap().take(20) {
            let position = Position::new(point(20, 30), start.unwrap().tiles(), goal.tiles()).unwrap();
            let mut field = Field::new(&position, &weights.stages().unwrap()[2], 7).unwrap();
            let down = if field.blank().row == 0 { Move::Down } else { Move::Up };
            let across = if field.blank().column == 0 { Move::Right } else { Move::Left };
            // Three turns of a block put its tiles back.
            let mut key = 0;
            for (count, direction) in
                [down, across, down.opposite(), across.opposite()].repeat(3).into_iter().enumerate()
            {
                key = field.key_after(key, direction);
                field.slide(direction);
                assert_eq!(key == 0, count == 11);
            }
        }
    }
}
