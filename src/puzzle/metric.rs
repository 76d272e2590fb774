use std::{fmt, iter};

use super::moves::Move;

/// What counts as one move. A path has a letter for each tile in either.
///
/// ```
/// use tilebase::{Metric, Move};
///
/// let path = [Move::Right, Move::Right, Move::Down];
/// assert_eq!((Metric::Stm.length(&path), Metric::Mtm.length(&path)), (3, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Metric {
    /// The single-tile metric: each tile that slides.
    #[default]
    Stm,
    /// The multi-tile metric: a slide of any number of tiles in one line.
    Mtm,
}

impl Metric {
    /// Both, by their numbers in a table file.
    pub const ALL: [Metric; 2] = [Metric::Stm, Metric::Mtm];

    /// `stm` or `mtm`.
    pub const fn name(self) -> &'static str {
        match self {
            Metric::Stm => "stm",
            Metric::Mtm => "mtm",
        }
    }

    /// The number of moves in a path.
    pub fn length(self, path: &[Move]) -> usize {
        if self == Metric::Stm { path.len() } else { self.moves(path).count() }
    }

    /// The part of a path that each move is.
    pub fn moves(self, path: &[Move]) -> impl Iterator<Item = &[Move]> {
        path.chunk_by(move |step, next| self == Metric::Mtm && step == next)
    }

    pub(crate) fn slides(self, path: &[Move]) -> Vec<Slide> {
        self.moves(path).map(|steps| Slide { direction: steps[0], tiles: steps.len() as u8 }).collect()
    }

    /// The most tiles that one move takes along a line with so many.
    pub(crate) fn reach(self, room: usize) -> usize {
        if self == Metric::Stm { room.min(1) } else { room }
    }

    /// Whether an optimal path may have these two moves in a row.
    pub(crate) fn may_follow(self, last: Move, next: Move) -> bool {
        next != last.opposite() && (self == Metric::Stm || next != last)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One move in either metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub direction: Move,
    pub tiles: u8,
}

impl Slide {
    pub fn opposite(self) -> Slide {
        Slide { direction: self.direction.opposite(), ..self }
    }

    pub fn steps(self) -> impl Iterator<Item = Move> {
        iter::repeat_n(self.direction, self.tiles.into())
    }

    pub fn path(slides: &[Slide]) -> Vec<Move> {
        slides.iter().flat_map(|slide| slide.steps()).collect()
    }
}
