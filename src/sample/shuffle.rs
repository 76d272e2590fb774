//! Boards that are uniform over one parity. Each kind of size has the draw that it was released with.

use crate::{
    base::random::Random,
    puzzle::{Board, Grid, Shape, tiles},
};

pub fn shuffled(goal: &Grid, solvable: bool, random: &mut Random) -> Grid {
    match Board::try_from(goal) {
        Ok(goal) => loop {
            let board = Board::unrank(goal.size(), random.short_below(goal.size().ranks()));
            if board.can_reach(&goal) == solvable {
                return board.into();
            }
        },
        Err(_) if goal.shape() == Shape::FIFTEEN_PUZZLE => {
            let mut digits = random.long_below((1..=goal.shape().cells() as u64).product());
            by_swaps(goal, solvable, |choices| {
                let digit = digits % choices as u64;
                digits /= choices as u64;
                digit as usize
            })
        }
        Err(_) => by_swaps(goal, solvable, |choices| random.short_below(choices as u32) as usize),
    }
}

/// The Fisher-Yates shuffle. `pick` gives a number below the one that it gets.
fn by_swaps(goal: &Grid, solvable: bool, mut pick: impl FnMut(usize) -> usize) -> Grid {
    let shape = goal.shape();
    let mut tiles: Box<[u16]> = (0..shape.cells() as u16).collect();
    for choices in (2..=shape.cells()).rev() {
        tiles.swap(choices - 1, pick(choices));
    }
    // Swapping two tiles pairs each solvable board with one unsolvable one.
    if (tiles::parity(shape, &tiles) == Some(goal.parity())) != solvable {
        let first = if tiles[..2].contains(&0) { 2 } else { 0 };
        tiles.swap(first, first + 1);
    }
    Grid::trusted(shape, tiles)
}
