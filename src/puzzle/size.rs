use core::{fmt, str::FromStr};

use super::{MAX_CELLS, Move, SizeError, rank::FACTORIAL};

/// The shape of a board: at least 2 rows and 2 columns, and at most 12 cells.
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

    /// Whether a table of this size takes seconds to make and hundreds of megabytes to hold.
    pub(crate) const fn is_large(self) -> bool {
        self.cells() > 10
    }

    pub(crate) const fn transposed(self) -> Size {
        Size { rows: self.columns, columns: self.rows }
    }

    pub(crate) const fn row_and_column(self, cell: usize) -> (usize, usize) {
        ((cell as u8 / self.columns) as usize, (cell as u8 % self.columns) as usize)
    }

    pub(crate) fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let (row, column) = self.row_and_column(cell);
        match direction {
            Move::Up => (row > 0).then(|| cell - self.columns()),
            Move::Down => (row + 1 < self.rows()).then(|| cell + self.columns()),
            Move::Left => (column > 0).then(|| cell - 1),
            Move::Right => (column + 1 < self.columns()).then(|| cell + 1),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Unreadable)?;
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError::Unreadable);
        Size::new(side(rows)?, side(columns)?)
    }
}
