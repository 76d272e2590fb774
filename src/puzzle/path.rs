use core::{fmt, ops::Deref, str::FromStr};

use super::{board::Board, moves::Move};

/// More moves than any board needs: 2x6, the longest, takes 80.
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

impl Notation {
    /// Appends the blank's moves in this notation, as ASCII. `tiles` gives the tile that each one slides, and is called
    /// only if they are needed.
    #[inline]
    pub fn spell<I: Iterator<Item = u16>>(self, moves: &[Move], tiles: impl FnOnce() -> I, text: &mut impl Extend<u8>) {
        let letters = match self {
            Notation::Blank => b"udlr",
            Notation::Tile => b"durl",
            Notation::Numbers => {
                for (index, tile) in tiles().enumerate() {
                    let digit = |weight: u16| b'0' + (tile / weight % 10) as u8;
                    let mut number = [b' ', digit(1000), digit(100), digit(10), digit(1)];
                    let space = 3 - tile.checked_ilog10().unwrap_or(0) as usize;
                    number[space] = b' ';
                    text.extend(number[space + usize::from(index == 0)..].iter().copied());
                }
                return;
            }
        };
        text.extend(moves.iter().map(|&direction| letters[direction as usize]));
    }
}

/// A preference among the blank's moves, which picks one of several optimal paths. The default is `udlr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order([Move; 4]);

/// Text that is no [`Order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OrderError;

impl fmt::Display for OrderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an order has each of the letters u, d, l and r once, such as udlr or dlru")
    }
}

impl core::error::Error for OrderError {}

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
            let mut text = Text { bytes: [0; _], len: 0 };
            let tiles = || self.boards().zip(self.boards().skip(1)).map(|(old, new)| new.cells()[old.blank()].into());
            notation.spell(self, tiles, &mut text);
            f.pad(str::from_utf8(&text.bytes[..text.len]).map_err(|_| fmt::Error)?)
        })
    }
}

/// Room for a path in any notation, with no allocator.
struct Text {
    bytes: [u8; 3 * MAX_MOVES],
    len: usize,
}

impl Extend<u8> for Text {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, bytes: I) {
        self.len += self.bytes[self.len..].iter_mut().zip(bytes).map(|(slot, byte)| *slot = byte).count();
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
