//! A board in the search, and the steps between boards.

use crate::{
    fifteen::pattern::{
        cells::{self, Cells},
        partition::MAX_PATTERNS,
    },
    puzzle::{Board, Move},
};

/// No board is further than this from a goal that it can reach.
pub const FURTHEST: u8 = 80;

/// The board as it is, and as mirrored in the main diagonal.
pub const VIEWS: usize = 2;

/// Where a cell is in a view. The same call leads back.
pub const fn in_view(view: usize, cell: usize) -> usize {
    if view == 0 { cell } else { cells::mirrored(cell) }
}

/// A board with a nibble for each cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Packed(pub u64);

impl Packed {
    pub fn new(board: &Board) -> Packed {
        Packed(board.cells().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)))
    }

    #[inline(always)]
    pub fn tile(self, cell: usize) -> usize {
        self.at_shift(4 * cell as u8)
    }

    #[inline(always)]
    pub fn at_shift(self, shift: u8) -> usize {
        (self.0.wrapping_shr(shift.into()) & 15) as usize
    }

    #[inline(always)]
    pub fn after(self, step: Step) -> Packed {
        let tile = self.tile(step.to()) as u64;
        Packed(self.0 ^ tile << (4 * step.from()) ^ tile << (4 * step.to()))
    }
}

/// A move of the blank from one cell to the next. A search starts with a step that stays in its cell.
#[derive(Clone, Copy, Default)]
pub struct Step(u8);

impl Step {
    pub const COUNT: usize = 256;

    pub const fn new(from: usize, to: usize) -> Step {
        Step((from << 4 | to) as u8)
    }

    pub const fn from_index(index: u8) -> Step {
        Step(index)
    }

    pub const fn from(self) -> usize {
        self.index() >> 4
    }

    pub const fn to(self) -> usize {
        self.index() & 15
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where one pattern's tiles are, in one view.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Placing {
    pub taken: Cells,
    pub order: u16,
}

/// The moves that led to a node, two bits each, by the number of moves that were left after them.
#[derive(Clone, Copy, Default)]
pub struct Trail([u8; FURTHEST as usize / 4]);

impl Trail {
    #[inline(always)]
    pub fn set(&mut self, left: u8, direction: Move) {
        self.0[usize::from(left / 4)] |= (direction as u8) << (left % 4 * 2);
    }

    pub fn get(&self, left: u8) -> Move {
        Move::ALL[usize::from(self.0[usize::from(left / 4)] >> (left % 4 * 2) & 3)]
    }
}

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Node {
    pub board: Packed,
    pub placings: [[Placing; MAX_PATTERNS]; VIEWS],
    pub distances: [[u8; MAX_PATTERNS]; VIEWS],
    /// How many more moves may raise each view's sum of distances before it exceeds the moves that are left.
    pub spare: [u8; VIEWS],
    /// The moves that are left before the bound.
    pub left: u8,
    pub last: Step,
    pub trail: Trail,
}

impl Node {
    /// The least number of moves that the tables allow.
    pub fn estimate(&self) -> u8 {
        (0..VIEWS).map(|view| self.sum(view)).max().unwrap_or_default()
    }

    /// The root of a search for paths of `bound` moves: the estimate, or more by an even number.
    pub fn with_bound(self, bound: u8) -> Node {
        Node { left: bound, spare: std::array::from_fn(|view| (bound - self.sum(view)) / 2), ..self }
    }

    fn sum(&self, view: usize) -> u8 {
        self.distances[view].iter().sum()
    }
}
