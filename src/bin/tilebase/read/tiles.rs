//! A valid board in the form that is cheapest to pass on.

use tilebase::{Board, BoardError, Size};

/// A byte a cell, the first lowest. Unlike an array that was just filled, a number is copied with no stall.
#[derive(Clone, Copy)]
pub struct Tiles {
    pub size: Size,
    pub cells: u128,
}

impl Tiles {
    /// The board with these cells, if they are each number from 0 up.
    #[inline(always)]
    pub fn new(size: Size, cells: impl Iterator<Item = u8>) -> Option<Tiles> {
        let (mut packed, mut seen) = (0, 0u32);
        for (index, tile) in cells.enumerate() {
            packed |= u128::from(tile) << (8 * index);
            seen |= 1 << tile.min(31);
        }
        (seen == (1 << size.cells()) - 1).then_some(Tiles { size, cells: packed })
    }

    /// Like [`Board::new`].
    #[inline(always)]
    pub fn checked(size: Size, cells: &[u8]) -> Result<Tiles, BoardError> {
        let tiles = match <[u8; 9]>::try_from(cells) {
            _ if cells.len() != size.cells() => None,
            // A length that the compiler knows unrolls the loop.
            Ok(nine) => Tiles::new(size, nine.into_iter()),
            Err(_) => Tiles::new(size, cells.iter().copied()),
        };
        tiles.map_or_else(|| Board::new(size, cells).map(Tiles::from), Ok)
    }

    pub fn board(self) -> Board {
        Board::new(self.size, &self.cells.to_le_bytes()[..self.size.cells()]).expect("tiles are valid")
    }
}

impl From<Board> for Tiles {
    fn from(board: Board) -> Tiles {
        Tiles {
            size: board.size(),
            cells: board.cells().iter().rev().fold(0, |cells, &tile| cells << 8 | u128::from(tile)),
        }
    }
}
