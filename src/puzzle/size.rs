use core::{fmt, str::FromStr};

use super::{
    moves::Move,
    rank::{FACTORIAL, MAX_CELLS},
    shape::{self, Shape, SizeError},
};

/// The shape of a board that has a full table: at least 2 rows and 2 columns, and at most 12 cells.
///
/// ```
/// use tilebase::Size;
///
/// let size: Size = "2x4".parse()?;
/// assert_eq!((size.rows(), size.columns(), size.ranks()), (2, 4, 40_320));
/// assert!(Size::new(4, 4).is_err());
/// # Ok::<(), tilebase::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// 3x3.
    pub const EIGHT_PUZZLE: Size = Size { rows: 3, columns: 3 };

    /// The size with that many rows and columns.
    ///
    /// # Errors
    ///
    /// If a side is shorter than 2, or there are more than 12 cells.
    pub const fn new(rows: usize, columns: usize) -> Result<Size, SizeError> {
        if rows < 2 || columns < 2 {
            Err(SizeError::TooSmall { rows, columns })
        } else if rows.saturating_mul(columns) > MAX_CELLS {
            Err(SizeError::TooLarge { rows, columns })
        } else {
            Ok(Size { rows: rows as u8, columns: columns as u8 })
        }
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells, the blank's included.
    pub const fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// The number of boards, solvable or not: the factorial of the cell count.
    pub const fn ranks(self) -> u32 {
        FACTORIAL[self.cells()]
    }

    /// The same rows and columns, as a [`Shape`].
    pub const fn shape(self) -> Shape {
        Shape { rows: self.rows, columns: self.columns }
    }

    /// Whether a table of this size takes seconds to make and hundreds of megabytes to hold, so that none is built in.
    pub const fn is_large(self) -> bool {
        self.cells() > 10
    }

    pub(crate) const fn transposed(self) -> Size {
        Size { rows: self.columns, columns: self.rows }
    }

    pub(crate) fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        self.shape().neighbour(cell, direction)
    }
}

impl From<Size> for Shape {
    fn from(size: Size) -> Shape {
        size.shape()
    }
}

/// Fails for over 12 cells.
impl TryFrom<Shape> for Size {
    type Error = SizeError;

    #[inline]
    fn try_from(shape: Shape) -> Result<Size, SizeError> {
        Size::new(shape.rows(), shape.columns())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape().fmt(f)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        shape::sides(text).and_then(|(rows, columns)| Size::new(rows, columns))
    }
}
