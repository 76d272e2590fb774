use core::fmt;

use super::{
    error::BoardError,
    moves::Move,
    rank::{self, MAX_CELLS},
    size::Size,
    tiles,
};

/// A board of up to 12 cells: its tiles, row by row, with 0 for the blank. It is valid by construction, and needs no
/// allocator.
///
/// `{}` prints a board with spaces, and `{:#}` also parts its rows with `/`, so that it parses back at any size.
///
/// ```
/// use tilebase::{Board, Move, Size};
///
/// let board = Board::new(Size::EIGHT_PUZZLE, &[1, 2, 3, 4, 5, 6, 7, 0, 8])?;
/// assert_eq!(board.slide(Move::Right), Some(Board::standard(board.size())));
/// assert_eq!(format!("{board:#}"), "1 2 3/4 5 6/7 0 8");
/// # Ok::<(), tilebase::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    cells: [u8; MAX_CELLS],
}

impl Board {
    /// The board with these cells, which must hold each number from 0 up exactly once.
    ///
    /// # Errors
    ///
    /// If they don't, or their number is not the size's.
    #[inline]
    pub fn new(size: Size, cells: &[u8]) -> Result<Board, BoardError> {
        Board::checked(size, cells).ok_or_else(|| BoardError::diagnose(size.shape(), cells))
    }

    #[inline(always)]
    pub(crate) fn checked(size: Size, cells: &[u8]) -> Option<Board> {
        let mut board = Board { size, cells: [0; MAX_CELLS] };
        match <&[u8; 9]>::try_from(cells) {
            _ if cells.len() != size.cells() || !rank::unrolled(cells, rank::is_permutation) => return None,
            Ok(nine) => board.cells[..9].copy_from_slice(nine),
            Err(_) => board.cells[..cells.len()].copy_from_slice(cells),
        }
        Some(board)
    }

    /// The usual goal: 1, 2, 3 and so on, with the blank last.
    pub const fn standard(size: Size) -> Board {
        Board::in_order(size, size.cells() - 1)
    }

    /// The goal with the blank first, then 1, 2, 3 and so on.
    pub const fn blank_first(size: Size) -> Board {
        Board::in_order(size, 0)
    }

    /// The goal that spirals clockwise from the top left, with the blank at its end: `123804765` for 3x3.
    pub fn snail(size: Size) -> Board {
        let mut board = Board { size, cells: [0; MAX_CELLS] };
        size.shape().spiral().zip(1..size.cells() as u8).for_each(|(cell, tile)| board.cells[cell] = tile);
        board
    }

    /// The board with this [rank](Board::rank), if the rank is below [`Size::ranks`].
    pub fn from_rank(size: Size, rank: u32) -> Option<Board> {
        (rank < size.ranks()).then(|| Board::unrank(size, rank))
    }

    /// The board's place in the lexicographic order of all boards of its size, which is its index in a table.
    #[inline]
    pub fn rank(&self) -> u32 {
        rank::rank(self.cells().iter().copied())
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The cells, row by row, with 0 for the blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The index of the blank in [`cells`](Board::cells).
    #[inline]
    pub fn blank(&self) -> usize {
        rank::unrolled(self.cells(), rank::blank)
    }

    /// The board after the blank makes this move, unless it would leave the board.
    pub fn slide(&self, direction: Move) -> Option<Board> {
        let blank = self.blank();
        Some(self.swapped(blank, self.size.neighbour(blank, direction)?))
    }

    /// Whether any sequence of moves leads from this board to `goal`. This needs no table.
    pub fn can_reach(&self, goal: &Board) -> bool {
        self.size == goal.size && self.parity() == goal.parity()
    }

    fn parity(&self) -> Option<bool> {
        rank::unrolled(
            self.cells(),
            #[inline(always)]
            |cells| tiles::parity(self.size.shape(), cells),
        )
    }

    /// The tiles in ascending order around a blank in the given cell.
    pub(crate) const fn in_order(size: Size, blank: usize) -> Board {
        let mut cells = [0; MAX_CELLS];
        let mut tile = 1;
        while tile < size.cells() {
            cells[if tile <= blank { tile - 1 } else { tile }] = tile as u8;
            tile += 1;
        }
        Board { size, cells }
    }

    pub(crate) fn unrank(size: Size, rank: u32) -> Board {
        let mut cells = [0; MAX_CELLS];
        rank::unrank(rank, &mut cells[..size.cells()]);
        Board { size, cells }
    }

    pub(crate) fn swapped(mut self, first: usize, second: usize) -> Board {
        self.cells.swap(first, second);
        self
    }

    /// `tile_at` must give a permutation.
    #[inline]
    pub(crate) fn from_fn(size: Size, tile_at: impl Fn(usize) -> u8) -> Board {
        let mut cells = [0; MAX_CELLS];
        // A length that the compiler knows unrolls the loop.
        match size.cells() {
            9 => (0..9).for_each(|cell| cells[cell] = tile_at(cell)),
            len => (0..len).for_each(|cell| cells[cell] = tile_at(cell)),
        }
        Board { size, cells }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        tiles::write(f, self.size.shape(), self.cells())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self:#})")
    }
}
