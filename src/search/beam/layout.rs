//! How a beam's boards lie in memory.
//!
//! A board is a *node* of three grids of bytes: the class of each tile's way at its cell, the same at its home, and the
//! tile in each cell. Walls surround the first two, so that neighbours are always at fixed distances. A cell is named
//! by its *spot* in a grid, and a tile by its home's.

use super::{
    point::{Point, point},
    weights::{ACROSS, BLOCK, BY_CELL, BY_HOME, Class, DOWN, Entry},
};

/// The bytes from a node's start on. They are more than it needs, so that a sum of bytes is an index with no check.
pub type Node = [u8; 1088];

#[derive(Clone, Copy)]
pub struct Layout {
    /// The rows and columns.
    pub size: Point,
    /// From a spot to the one below.
    pub stride: u8,
    /// From a spot in one grid to that in the next.
    pub grid: u8,
}

/// The classes of a spot and its neighbours, in the low three bytes of a word for each row.
pub type Patch = [u32; 3];

impl Layout {
    /// The longest side, with which every spot still fits in a byte.
    const MAX_SIDE: i32 = 14;

    pub fn new(size: Point) -> Layout {
        assert!(size.row.max(size.column) <= Layout::MAX_SIDE);
        Layout { size, stride: (size.column + 1) as u8, grid: ((size.row + 1) * (size.column + 1)) as u8 }
    }

    /// The bytes in a node.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.tile_place(self.grid).max(self.astray_place() + 1).next_multiple_of(16)
    }

    #[inline(always)]
    pub fn class_place(self, sense: usize, spot: u8) -> usize {
        sense * usize::from(self.grid) + usize::from(spot)
    }

    #[inline(always)]
    pub fn tile_place(self, spot: u8) -> usize {
        self.class_place(2, spot)
    }

    /// The grid of tiles needs no walls. One gap in it holds the blank's spot.
    #[inline(always)]
    pub fn blank_place(self) -> usize {
        self.tile_place(self.stride.wrapping_mul(2))
    }

    /// Another holds the number of tiles that are not home.
    #[inline(always)]
    pub fn astray_place(self) -> usize {
        self.tile_place(self.stride.wrapping_mul(3))
    }

    #[inline(always)]
    pub fn put(self, node: &mut Node, tile: u8, spot: u8, class: Class) {
        node[self.class_place(BY_CELL, spot)] = class;
        node[self.class_place(BY_HOME, tile)] = class;
        node[self.tile_place(spot)] = tile;
    }

    #[inline(always)]
    pub fn spot(self, cell: Point) -> u8 {
        self.offset(cell + point(1, 1))
    }

    /// What a step adds to a spot, with wrapping.
    #[inline(always)]
    pub fn offset(self, step: Point) -> u8 {
        (step.row * i32::from(self.stride) + step.column) as u8
    }

    #[inline(always)]
    pub fn cell(self, spot: u8) -> Point {
        point(((spot - 1) / self.stride - 1).into(), ((spot - 1) % self.stride).into())
    }

    #[inline(always)]
    pub fn patch(self, node: &Node, sense: usize, spot: u8) -> Patch {
        let corner = self.class_place(sense, spot.wrapping_sub(self.stride).wrapping_sub(1));
        let row = |row: usize| {
            node[corner + row * usize::from(self.stride)..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
        };
        [row(0), row(1), row(2)]
    }

    /// Gives `each` the sense and entry of every pair and block.
    #[inline(always)]
    pub fn entries(self, node: &Node, mut each: impl FnMut(usize, Entry)) {
        for sense in [BY_CELL, BY_HOME] {
            for spot in 0..self.grid {
                let two = |place: usize| u16::from_le_bytes([node[place], node[place + 1]]);
                let (top, bottom) =
                    (two(self.class_place(sense, spot)), two(self.class_place(sense, spot) + usize::from(self.stride)));
                each(sense, (ACROSS, bottom));
                each(sense, (DOWN, top >> 8 | bottom & 0xff00));
                each(sense, (BLOCK, top & 0x0f0f | (bottom & 0x0f0f) << 4));
            }
        }
    }
}
