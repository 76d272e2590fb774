//! Where words and cells are kept: on the stack for a `Board`, and on the heap for any size.

use core::ops::{Deref, DerefMut, Range};

/// A word of a text, or a cell.
#[derive(Clone, Default)]
pub struct Piece {
    /// Empty for a cell that is not written.
    pub span: Range<usize>,
    /// Whether a row mark comes before it.
    pub is_marked: bool,
    /// Whether a quote does, and whether a bar does.
    pub is_after: [bool; 2],
    /// 0 until it is read, and if it is faulty.
    pub tile: u16,
}

pub trait Room: Default + DerefMut<Target = [Piece]> {
    /// Whether the text may be a board of any size, and not only of a `Size`.
    const IS_ANY_SIZE: bool;

    /// Drops a piece for which there is no room.
    fn keep(&mut self, piece: Piece);
}

/// Enough to name a 6x6 board.
pub struct Few {
    pieces: [Piece; 40],
    len: usize,
}

impl Default for Few {
    fn default() -> Few {
        Few { pieces: core::array::from_fn(|_| Piece::default()), len: 0 }
    }
}

impl Deref for Few {
    type Target = [Piece];

    fn deref(&self) -> &[Piece] {
        &self.pieces[..self.len]
    }
}

impl DerefMut for Few {
    fn deref_mut(&mut self) -> &mut [Piece] {
        &mut self.pieces[..self.len]
    }
}

impl Room for Few {
    const IS_ANY_SIZE: bool = false;

    #[inline]
    fn keep(&mut self, piece: Piece) {
        if let Some(slot) = self.pieces.get_mut(self.len) {
            *slot = piece;
            self.len += 1;
        }
    }
}

#[cfg(feature = "std")]
impl Room for Vec<Piece> {
    const IS_ANY_SIZE: bool = true;

    #[inline]
    fn keep(&mut self, piece: Piece) {
        /// Enough to name a pair of boards that are just too large.
        const MOST: usize = 2 * (crate::Shape::MAX_SIDE + 1).pow(2);
        if self.len() < MOST {
            if self.len() == self.capacity() {
                self.reserve(32);
            }
            self.push(piece);
        }
    }
}
