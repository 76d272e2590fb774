use std::{fmt, str::FromStr};

use crate::puzzle::Notation;

/// How to read a submitted solution: in a [`Notation`], as boards, or in whichever way grades best.
///
/// It prints as its [name](Reading::name), and parses from that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reading {
    /// Directions say where the blank goes: `dr`.
    #[default]
    Blank,
    /// Directions say where the tile goes: `ul`.
    Tile,
    /// The tiles that move: `5 8`.
    Numbers,
    /// The boards on the way, with or without the start: `123456708 123456780`.
    Boards,
    /// The one of the others that grades best, and the first of those that grade alike.
    Auto,
}

/// Text that names no [`Reading`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("moves are read as blank, tile, numbers, boards or auto")]
#[non_exhaustive]
pub struct ReadingError;

impl Reading {
    /// Every reading.
    pub const ALL: &[Reading] = &[Reading::Blank, Reading::Tile, Reading::Numbers, Reading::Boards, Reading::Auto];

    /// `blank`, `tile`, `numbers`, `boards` or `auto`.
    pub const fn name(self) -> &'static str {
        match self {
            Reading::Blank => "blank",
            Reading::Tile => "tile",
            Reading::Numbers => "numbers",
            Reading::Boards => "boards",
            Reading::Auto => "auto",
        }
    }
}

impl From<Notation> for Reading {
    fn from(notation: Notation) -> Reading {
        match notation {
            Notation::Blank => Reading::Blank,
            Notation::Tile => Reading::Tile,
            Notation::Numbers => Reading::Numbers,
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Reading {
    type Err = ReadingError;

    fn from_str(text: &str) -> Result<Reading, ReadingError> {
        Reading::ALL.iter().copied().find(|reading| reading.name().eq_ignore_ascii_case(text)).ok_or(ReadingError)
    }
}
