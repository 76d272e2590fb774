use core::{fmt, str::FromStr};

use super::{
    moves::Move,
    rank::{FACTORIAL, MAX_CELLS},
    shape::{self, Shape},
};

/// The cells of the largest board, which is the 15-puzzle's.
pub const ROOM: usize = 16;

/// The shape of a board: at least 2 rows and 2 columns, and at most 12 cells, or else [`Size::FIFTEEN_PUZZLE`].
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

    /// 4x4. It is too large for a full table and for ranks, so only this constant gives it, and a `Searcher` solves it.
    pub const FIFTEEN_PUZZLE: Size = Size { rows: 4, columns: 4 };

    /// The size with that many rows and columns.
    ///
    /// # Errors
    ///
    /// If a side is shorter than 2, or there are more than 12 cells. For 4x4, use [`Size::FIFTEEN_PUZZLE`].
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
    ///
    /// # Panics
    ///
    /// For [`Size::FIFTEEN_PUZZLE`], whose 16! boards are too many for a `u32`.
    pub const fn ranks(self) -> u32 {
        assert!(self.has_ranks(), "4x4 has too many boards for ranks");
        FACTORIAL[self.cells()]
    }

    /// Whether the boards are few enough for ranks, and so for a full table.
    pub(crate) const fn has_ranks(self) -> bool {
        self.cells() <= MAX_CELLS
    }

    /// For the project's own command; not part of the API. Whether a table of this size takes seconds to make and
    /// hundreds of megabytes to hold.
    #[doc(hidden)]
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

/// Why rows and columns make no [`Size`] or [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum SizeError {
    /// The text is not of the form `3x4`.
    Unreadable,
    /// A side is shorter than 2.
    TooSmall { rows: usize, columns: usize },
    /// There are more than the 12 cells of a [`Size`].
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
                    "{rows}x{columns} is too large: its table would need {space}, and the limit is {MAX_CELLS} cells"
                )?;
                if (rows, columns) == (4, 4) {
                    f.write_str("; to search for its answers instead, give Size::FIFTEEN_PUZZLE and use a Searcher")
                } else {
                    f.write_str(", or 4x4")
                }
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
