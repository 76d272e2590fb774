use super::shape::Shape;

/// One of the eight symmetries of a grid: the mirrorings come first, then the transposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    upside_down: bool,
    mirrored: bool,
    transposed: bool,
}

impl Turn {
    pub const IDENTITY: Turn = Turn { upside_down: false, mirrored: false, transposed: false };
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "only the pattern search needs it"))]
    pub const TRANSPOSITION: Turn = Turn { transposed: true, ..Turn::IDENTITY };

    /// The identity comes first.
    pub fn all() -> impl Iterator<Item = Turn> {
        (0..8).map(|bits| Turn { upside_down: bits & 1 != 0, mirrored: bits & 2 != 0, transposed: bits & 4 != 0 })
    }

    pub fn shape(self, shape: Shape) -> Shape {
        if self.transposed { shape.transposed() } else { shape }
    }

    pub fn cell(self, shape: Shape, cell: usize) -> usize {
        let (row, column) = shape.row_and_column(cell);
        let row = if self.upside_down { shape.rows() - 1 - row } else { row };
        let column = if self.mirrored { shape.columns() - 1 - column } else { column };
        if self.transposed { column * shape.rows() + row } else { row * shape.columns() + column }
    }
}
