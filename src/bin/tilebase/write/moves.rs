//! Moves as text.

use tilebase::{Grid, Move, Notation, Shape, Tiles};

/// Appends the blank's moves from `start`, which must be a board on which all are possible.
#[inline]
pub fn push_path(start: Tiles<'_>, shape: Shape, moves: &[Move], notation: Notation, bytes: &mut Vec<u8>) {
    let tiles = || {
        let mut board = start.grid(shape).ok();
        moves.iter().map_while(move |&direction| board.as_mut()?.slide(direction))
    };
    notation.spell(moves, tiles, bytes);
}

/// A board on a path.
pub struct Stage {
    /// `start`, or the move that led to it, after its number.
    pub caption: String,
    pub board: Grid,
    /// The cell of the tile that has just moved.
    pub moved: Option<usize>,
}

/// The start, and the board after each move.
pub fn stages(mut board: Grid, moves: &[Move], notation: Notation) -> impl Iterator<Item = Stage> {
    let start = Stage { caption: "start".into(), board: board.clone(), moved: None };
    let later = (1..).zip(moves).map(move |(number, &direction): (usize, _)| {
        let (blank, mut text) = (board.blank(), Vec::new());
        let tile = board.slide(direction);
        notation.spell(&[direction], || tile.into_iter(), &mut text);
        Stage { caption: format!("{number}: {}", text.escape_ascii()), board: board.clone(), moved: Some(blank) }
    });
    std::iter::once(start).chain(later)
}

/// The digits of a shape's largest tile.
pub fn digits(shape: Shape) -> usize {
    (shape.cells() - 1).ilog10() as usize + 1
}
