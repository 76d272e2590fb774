use core::{fmt, iter, str::FromStr};

use super::{moves::Move, rank::MAX_CELLS};

/// The rows and columns of a board of any size: each side is 2 to 100.
///
/// ```
/// use tilebase::{Shape, Size};
///
/// let shape: Shape = "10x20".parse()?;
/// assert_eq!((shape.rows(), shape.columns(), shape.cells()), (10, 20, 200));
/// assert!(Shape::new(101, 2).is_err());
/// assert_eq!(Shape::from(Size::EIGHT_PUZZLE), Shape::new(3, 3)?);
/// # Ok::<(), tilebase::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub(super) rows: u8,
    pub(super) columns: u8,
}

impl Shape {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 100;

    /// 4x4.
    pub const FIFTEEN_PUZZLE: Shape = Shape { rows: 4, columns: 4 };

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

    /// The number of boards that can reach any one goal, which fits for up to 20 cells.
    #[cfg(feature = "std")]
    pub(crate) fn solvable_boards(self) -> Option<u64> {
        (3..=self.cells() as u64).try_fold(1, u64::checked_mul)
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

    /// The number of cells beyond this one in a direction.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn room(self, cell: usize, direction: Move) -> usize {
        let (row, column) = self.row_and_column(cell);
        [row, self.rows() - 1 - row, column, self.columns() - 1 - column][direction as usize]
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

/// Why rows and columns make no [`Size`](crate::Size) or [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum SizeError {
    /// The text is not of the form `3x4`.
    Unreadable,
    /// A side is shorter than 2.
    TooSmall { rows: usize, columns: usize },
    /// There are more than the 12 cells of a [`Size`](crate::Size).
    TooLarge { rows: usize, columns: usize },
    /// A side is longer than the 100 of a [`Shape`].
    TooLong { rows: usize, columns: usize },
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            SizeError::Unreadable => f.write_str("expected rows and columns, such as 3x4"),
            SizeError::TooSmall { rows, columns } => write!(f, "{rows}x{columns} is too small: a side is at least 2"),
            SizeError::TooLong { rows, columns } => {
                write!(f, "{rows}x{columns} is too large: a side is at most {}", Shape::MAX_SIDE)
            }
            SizeError::TooLarge { rows, columns } => {
                let space = table_space(rows.saturating_mul(columns));
                write!(
                    f,
                    "{rows}x{columns} is too large: its table would need {space}, and the limit is {MAX_CELLS} cells; \
                     an Engine takes a Grid of any Shape"
                )
            }
        }
    }
}

/// What a full table for this many cells would take, such as `21 TB`.
pub fn table_space(cells: usize) -> impl fmt::Display {
    factorial_over(cells, 1.0, ["GB", "TB", "PB", "EB"], " bytes")
}

/// The number of solvable boards with this many cells, such as `10 trillion`.
pub fn solvable_boards(cells: usize) -> impl fmt::Display {
    factorial_over(cells, 2.0, ["billion", "trillion", "quadrillion", "quintillion"], "")
}

/// `names` are those of 1e9, 1e12, 1e15 and 1e18.
fn factorial_over(cells: usize, divisor: f64, names: [&str; 4], unit: &str) -> impl fmt::Display {
    const COUNTABLE: usize = 100;
    let number = (1..=cells.min(COUNTABLE)).map(|factor| factor as f64).product::<f64>() / divisor;
    fmt::from_fn(move |f| match names.iter().zip([1e9, 1e12, 1e15, 1e18]).find(|(_, step)| number < step * 1000.0) {
        Some((name, step)) if number < step * 10.0 => write!(f, "{:.1} {name}", number / step),
        Some((name, step)) => write!(f, "{:.0} {name}", number / step),
        None => write!(f, "{}{number:.1e}{unit}", if cells > COUNTABLE { "over " } else { "" }),
    })
}

impl core::error::Error for SizeError {}
