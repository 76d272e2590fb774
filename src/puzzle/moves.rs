use core::fmt;

/// The direction in which the blank goes. The tile goes the [opposite](Move::opposite) way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `u`
    Up,
    /// `d`
    Down,
    /// `l`
    Left,
    /// `r`
    Right,
}

impl Move {
    /// Up, down, left, right.
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    /// The move that undoes this one.
    pub const fn opposite(self) -> Move {
        Move::ALL[self as usize ^ 1]
    }

    /// `u`, `d`, `l` or `r`.
    pub const fn letter(self) -> char {
        b"udlr"[self as usize] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Move> {
        Move::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
