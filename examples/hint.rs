//! A game's hint button. It needs neither `std` nor an allocator; only `main` prints.

use tilebase::{Board, Size, Solver};

/// The tile to slide next, unless the game is won or can't be.
fn hint(cells: &[u8; 9]) -> Option<u8> {
    let board = Board::new(Size::EIGHT_PUZZLE, cells).ok()?;
    let solver = Solver::new(&Board::standard(board.size())).ok()?;
    let best = solver.next_moves(&board).ok()?.next()?;
    Some(board.slide(best)?.cells()[board.blank()])
}

fn main() {
    println!("{:?}", hint(&[1, 2, 3, 4, 0, 6, 7, 5, 8]));
}
