//! Moves as text.

use std::io::Write;

use anyhow::{Result, ensure};
use tilebase::{Grid, Metric, Move, Notation, Shape, Tiles, internal::USUAL_SHAPE};

/// Appends the blank's moves from `start`, which must be a board on which all are possible.
#[inline]
pub fn push_path(start: Tiles<'_>, shape: Shape, moves: &[Move], notation: Notation, bytes: &mut Vec<u8>) {
    let tiles = || {
        let mut board = start.grid(shape).ok();
        moves.iter().map_while(move |&direction| board.as_mut()?.slide(direction))
    };
    notation.spell(moves, tiles, bytes);
}

/// How whole paths are written.
#[derive(Clone, Copy)]
pub struct PathStyle {
    pub notation: Notation,
    is_compact: bool,
}

impl PathStyle {
    pub fn new(notation: Notation, is_compact: bool) -> Result<PathStyle> {
        ensure!(
            !is_compact || notation != Notation::Numbers,
            "--compact writes runs of letters, and not --moves numbers"
        );
        Ok(PathStyle { notation, is_compact })
    }

    /// Like [`push_path`].
    #[inline]
    pub fn push(self, start: Tiles<'_>, shape: Shape, moves: &[Move], bytes: &mut Vec<u8>) {
        if self.is_compact {
            self.push_runs(moves, bytes)
        } else {
            push_path(start, shape, moves, self.notation, bytes)
        }
    }

    fn push_runs(self, moves: &[Move], bytes: &mut Vec<u8>) {
        for run in Metric::Mtm.moves(moves) {
            let direction = if self.notation == Notation::Tile { run[0].opposite() } else { run[0] };
            bytes.push(direction.letter().to_ascii_uppercase() as u8);
            if run.len() > 1 {
                write!(bytes, "{}", run.len()).expect("writing to memory can't fail");
            }
        }
    }
}

/// A board on a path, or a goal.
pub struct Stage {
    /// `start`, or the move that led to it, after its number.
    pub caption: String,
    pub shape: Shape,
    /// Each may be [`Grid::ANY`].
    pub cells: Vec<u16>,
    /// The cells of the tiles that have just moved.
    pub moved: Vec<usize>,
}

impl Stage {
    pub fn of(caption: String, board: &Grid) -> Stage {
        Stage { caption, shape: board.shape(), cells: board.cells().into_owned(), moved: Vec::new() }
    }
}

/// The start, and the board after each move.
pub fn stages(mut board: Grid, path: &[Move], metric: Metric, notation: Notation) -> impl Iterator<Item = Stage> {
    let start = Stage::of("start".into(), &board);
    let later = (1..).zip(metric.moves(path)).map(move |(number, steps): (usize, _)| {
        let step = |&direction: &Move| Some((board.blank(), board.slide(direction)?));
        let ((moved, tiles), mut text): ((_, Vec<_>), _) = (steps.iter().filter_map(step).unzip(), Vec::new());
        // A caption is short, so a slide is named by its last tile or as a run.
        match tiles.last() {
            Some(&last) if notation == Notation::Numbers => text.extend(last.to_string().bytes()),
            _ => PathStyle { notation, is_compact: true }.push_runs(steps, &mut text),
        }
        Stage { moved, ..Stage::of(format!("{number}: {}", text.to_ascii_lowercase().escape_ascii()), &board) }
    });
    std::iter::once(start).chain(later)
}

/// A board as `sample` prints it. Marked rows let `query` tell the size.
pub fn push_board(board: &Grid, bytes: &mut Vec<u8>) -> std::io::Result<()> {
    if board.shape() == USUAL_SHAPE { writeln!(bytes, "{board}") } else { writeln!(bytes, "{board:#}") }
}

/// The digits of a shape's largest tile.
pub fn digits(shape: Shape) -> usize {
    (shape.cells() - 1).ilog10() as usize + 1
}
