use core::{fmt, iter, str::FromStr};

use super::{
    moves::Move,
    size::{Size, SizeError},
};

/// The rows and columns of a board of any size: each side is 2 to 100.
///
/// ```
/// use tilebase::{Shape, Size};
///
/// let shape: Shape = "10x20".parse()?;
/// assert_eq!((shape.rows(), shape.columns(), shape.cells()), (10, 20, 200));
/// assert!(Shape::new(101, 2).is_err());
/// assert_eq!(Shape::from(Size::FIFTEEN_PUZZLE), Shape::new(4, 4)?);
/// # Ok::<(), tilebase::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 100;

    /// The shape with that many rows and columns.
    ///
    /// # Errors
    ///
    /// If a side is shorter than 2 or longer than 100.
    pub const fn new(rows: usize, columns: usize) -> Result<Shape, SizeError> {
        if rows < 2 || columns < 2 {
            Err(SizeError::TooSmall { rows, columns })
        } else if rows > Shape::MAX_SIDE || columns > Shape::MAX_SIDE {
            Err(SizeError::TooLong { rows, columns })
        } else {
            Ok(Shape { rows: rows as u8, columns: columns as u8 })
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

    /// For the project's own front ends; not part of the API. Whether each tile is one digit, so that a board may be
    /// written with nothing between its cells.
    #[doc(hidden)]
    pub const fn has_one_digit_tiles(self) -> bool {
        self.cells() <= 10
    }

    /// For the project's own front ends; not part of the API.
    #[doc(hidden)]
    pub const fn has_one_byte_tiles(self) -> bool {
        self.cells() <= 256
    }

    pub(crate) const fn transposed(self) -> Shape {
        Shape { rows: self.columns, columns: self.rows }
    }

    #[inline]
    pub(crate) const fn row_and_column(self, cell: usize) -> (usize, usize) {
        ((cell as u16 / self.columns as u16) as usize, (cell as u16 % self.columns as u16) as usize)
    }

    #[inline]
    pub(crate) fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let (row, column) = self.row_and_column(cell);
        match direction {
            Move::Up => (row > 0).then(|| cell - self.columns()),
            Move::Down => (row + 1 < self.rows()).then(|| cell + self.columns()),
            Move::Left => (column > 0).then(|| cell - 1),
            Move::Right => (column + 1 < self.columns()).then(|| cell + 1),
        }
    }

    /// Every cell, in a clockwise spiral from the top left.
    pub(crate) fn spiral(self) -> impl Iterator<Item = usize> {
        let columns = self.columns().cast_signed();
        // After the top row, each leg is one shorter than the last one parallel to it.
        let lengths = (1..).flat_map(move |lap| [self.rows() - lap, self.columns() - lap]);
        let legs = [columns, -1, -columns, 1].into_iter().cycle().zip(lengths);
        let steps = iter::once((1, self.columns() - 1)).chain(legs).flat_map(|(step, len)| iter::repeat_n(step, len));
        let later = steps.scan(0, |cell: &mut usize, step| {
            *cell = cell.wrapping_add_signed(step);
            Some(*cell)
        });
        iter::once(0).chain(later).take(self.cells())
    }
}

impl Size {
    /// The same rows and columns, as a [`Shape`].
    pub const fn shape(self) -> Shape {
        Shape { rows: self.rows() as u8, columns: self.columns() as u8 }
    }
}

impl From<Size> for Shape {
    fn from(size: Size) -> Shape {
        size.shape()
    }
}

/// Fails unless the shape has up to 12 cells or is 4x4.
impl TryFrom<Shape> for Size {
    type Error = SizeError;

    #[inline]
    fn try_from(shape: Shape) -> Result<Size, SizeError> {
        if shape == Size::FIFTEEN_PUZZLE.shape() {
            Ok(Size::FIFTEEN_PUZZLE)
        } else {
            Size::new(shape.rows(), shape.columns())
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Shape {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Shape, SizeError> {
        sides(text).and_then(|(rows, columns)| Shape::new(rows, columns))
    }
}

/// The rows and columns of text such as `3x4`.
pub(super) fn sides(text: &str) -> Result<(usize, usize), SizeError> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Unreadable)?;
    let side = |text: &str| text.trim().parse().map_err(|_| SizeError::Unreadable);
    Ok((side(rows)?, side(columns)?))
}
