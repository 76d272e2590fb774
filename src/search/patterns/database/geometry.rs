//! A board's cells as bits in reading order, and sets of them.

use crate::puzzle::{Shape, turn::Turn};

pub type Cells = u32;

pub const MAX_CELLS: usize = 25;

/// The most cells that a move passes in reading order.
pub const MAX_PASSED: usize = 4;

/// Whether the pattern search is for this shape.
pub fn serves(shape: Shape) -> bool {
    (12..=MAX_CELLS).contains(&shape.cells())
}

/// A shape of up to [`MAX_CELLS`] cells, stood upright so that a move passes at most [`MAX_PASSED`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub shape: Shape,
    pub all: Cells,
    /// All but the left column.
    indented: Cells,
    /// The dark squares of a chequerboard.
    dark: Cells,
}

impl Geometry {
    pub fn new(shape: Shape) -> Geometry {
        let shape = if shape.rows() < shape.columns() { shape.transposed() } else { shape };
        let cells_where = |holds: fn(usize, usize) -> bool| {
            let (rows, columns) = (shape.rows(), shape.columns());
            let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            places.zip(0..).map(|((row, column), cell)| Cells::from(holds(row, column)) << cell).sum()
        };
        Geometry {
            shape,
            all: (1 << shape.cells()) - 1,
            indented: cells_where(|_, column| column > 0),
            dark: cells_where(|row, column| (row + column) % 2 == 1),
        }
    }

    pub fn is_fifteen(self) -> bool {
        self.shape == Shape::FIFTEEN_PUZZLE
    }

    /// The cells beside any of these.
    #[inline]
    pub fn around(self, cells: Cells) -> Cells {
        let columns = self.shape.columns();
        (cells << columns | cells >> columns | cells << 1 & self.indented | (cells & self.indented) >> 1) & self.all
    }

    /// The cells that a blank in the `blank` cell can reach without moving the tiles in `taken`.
    #[inline]
    pub fn region(self, taken: Cells, blank: usize) -> Cells {
        let mut region = 1 << blank;
        loop {
            let wider = region | self.around(region) & !taken;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }

    /// 0 or 1. Moving any one tile changes it.
    pub fn colour(self, cells: Cells) -> usize {
        (cells & self.dark).count_ones() as usize % 2
    }

    /// The turns that take a shape to this one, which is that shape upright.
    pub fn turns_from(self, shape: Shape) -> impl Iterator<Item = Turn> {
        Turn::all().filter(move |turn| turn.shape(shape) == self.shape)
    }

    /// The symmetries of the shape, the identity first.
    pub fn turns(self) -> impl Iterator<Item = Turn> {
        self.turns_from(self.shape)
    }

    pub fn turned(self, turn: Turn, cells: Cells) -> Cells {
        members(cells).map(|cell| 1 << turn.cell(self.shape, cell)).sum()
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
