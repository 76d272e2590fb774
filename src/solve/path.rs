use core::{fmt, ops::Deref, str::FromStr};

use crate::puzzle::{Board, Move};

/// More moves than any board needs: 2x6 and 4x4, the longest, take 80.
pub const MAX_MOVES: usize = 96;

/// How moves are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Letters for where the blank goes: `dr`.
    #[default]
    Blank,
    /// Letters for where the tile goes: `ul`.
    Tile,
    /// The tiles that move: `5 8`.
    Numbers,
}

/// A preference among the blank's moves, which picks one of several optimal paths. The default is `udlr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order([Move; 4]);

/// Text that is no [`Order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an order has each of the letters u, d, l and r once, such as udlr or dlru")]
#[non_exhaustive]
pub struct OrderError;

impl Order {
    /// The moves, the preferred one first.
    pub fn moves(self) -> [Move; 4] {
        self.0
    }

    /// The same letters read as the tile's directions.
    pub fn opposite(self) -> Order {
        Order(self.0.map(Move::opposite))
    }
}

impl Default for Order {
    fn default() -> Order {
        Order(Move::ALL)
    }
}

impl FromStr for Order {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Order, OrderError> {
        let mut letters = text.chars();
        let mut next = || letters.next().and_then(Move::from_letter).ok_or(OrderError);
        let moves = [next()?, next()?, next()?, next()?];
        let complete = text.len() == 4 && Move::ALL.iter().all(|direction| moves.contains(direction));
        if complete { Ok(Order(moves)) } else { Err(OrderError) }
    }
}

/// An optimal solution. It dereferences to the blank's moves, and prints as their letters.
#[derive(Clone)]
pub struct Path {
    start: Board,
    moves: [Move; MAX_MOVES],
    len: usize,
}

impl Path {
    pub(crate) fn new(start: Board) -> Path {
        Path { start, moves: [Move::Up; MAX_MOVES], len: 0 }
    }

    pub(crate) fn push(&mut self, direction: Move) {
        self.moves[self.len] = direction;
        self.len += 1;
    }

    pub(crate) fn pop(&mut self) -> Option<Move> {
        self.len = self.len.checked_sub(1)?;
        Some(self.moves[self.len])
    }

    /// The start, and the board after each move.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let mut moves = self.iter();
        core::iter::successors(Some(self.start), move |board| board.slide(*moves.next()?))
    }

    /// The path in any notation.
    pub fn display(&self, notation: Notation) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            // One write for the whole path is several times as fast as one a move.
            let (mut text, mut len) = ([0; 3 * MAX_MOVES], 0);
            let mut push = |byte: u8| (text[len], len) = (byte, len + 1);
            match notation {
                Notation::Blank => self.iter().for_each(|direction| push(direction.letter() as u8)),
                Notation::Tile => self.iter().for_each(|direction| push(direction.opposite().letter() as u8)),
                Notation::Numbers => {
                    for (before, after) in self.boards().zip(self.boards().skip(1)) {
                        let tile = after.cells()[before.blank()];
                        if tile >= 10 {
                            push(b'1');
                        }
                        push(b'0' + tile % 10);
                        push(b' ');
                    }
                }
            }
            f.pad(str::from_utf8(text[..len].trim_ascii_end()).map_err(|_| fmt::Error)?)
        })
    }
}

impl Deref for Path {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves[..self.len]
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Path) -> bool {
        self.start == other.start && **self == **other
    }
}

impl Eq for Path {}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Notation::Blank).fmt(f)
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Path({:#}: {self})", self.start)
    }
}
