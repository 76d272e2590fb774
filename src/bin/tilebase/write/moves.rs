//! Moves as text.

use tilebase::{Board, Move, Notation};

use super::output::push_number;

/// Appends the blank's moves from `start`, which must all be possible.
#[inline]
pub fn push_path(start: &[u8], columns: usize, moves: &[Move], notation: Notation, bytes: &mut Vec<u8>) {
    match notation {
        Notation::Numbers => push_tiles(start, columns, moves, bytes),
        Notation::Tile => push_letters(moves, b"durl", bytes),
        _ => push_letters(moves, b"udlr", bytes),
    }
}

/// `letters` are in the order of [`Move::ALL`].
#[inline]
pub fn push_letters(moves: &[Move], letters: &[u8; 4], bytes: &mut Vec<u8>) {
    bytes.extend(moves.iter().map(|&direction| letters[direction as usize]));
}

fn push_tiles(start: &[u8], columns: usize, moves: &[Move], bytes: &mut Vec<u8>) {
    let mut cells = [0; 16];
    cells[..start.len()].copy_from_slice(start);
    let mut blank = start.iter().position(|&tile| tile == 0).unwrap_or_default();
    for (index, &direction) in moves.iter().enumerate() {
        let target =
            [blank.wrapping_sub(columns), blank + columns, blank.wrapping_sub(1), blank + 1][direction as usize];
        if index > 0 {
            bytes.push(b' ');
        }
        push_number(bytes, cells[target].into());
        cells.swap(blank, target);
        blank = target;
    }
}

/// One of the blank's moves, which must be possible.
pub fn spell(board: &Board, direction: Move, notation: Notation) -> String {
    let mut bytes = Vec::new();
    push_path(board.cells(), board.size().columns(), &[direction], notation, &mut bytes);
    bytes.into_iter().map(char::from).collect()
}
