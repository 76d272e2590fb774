//! The 15-puzzle.

mod answers;
mod batches;
mod files;
mod samples;

use std::{num::NonZeroUsize, sync::LazyLock};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use tilebase::{Ask, Boards, Engine, Grid, Move, Shape, Tiles};

use super::{Owned, replies};

const SHAPE: Shape = Shape::FIFTEEN_PUZZLE;
static STANDARD: LazyLock<Grid> = LazyLock::new(|| Grid::standard(SHAPE));
static BLANK_FIRST: LazyLock<Grid> = LazyLock::new(|| Grid::blank_first(SHAPE));

/// Rosetta Code's board of 52 moves and its extra one of 80, for the standard goal.
const ROSETTA: [u8; 16] = [15, 14, 1, 6, 9, 11, 4, 12, 0, 10, 7, 3, 13, 8, 5, 2];
const HARDEST: [u8; 16] = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1];

/// The first two of Korf's 100, of 57 and 55 moves, for the blank-first goal.
const KORF: [[u8; 16]; 2] =
    [[14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3], [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6]];

const UNSOLVABLE: [u8; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0];

fn board(cells: [u8; 16]) -> Grid {
    Grid::new(SHAPE, &cells).unwrap()
}

/// All share their tables.
fn engine(threads: usize) -> Engine<'static> {
    static ENGINE: LazyLock<Engine<'static>> = LazyLock::new(Engine::default);
    ENGINE.clone().with_threads(NonZeroUsize::new(threads))
}

/// The end of a random walk that never undoes a move.
fn walked(goal: &Grid, moves: usize, seed: u64) -> Grid {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut board, mut made) = (goal.clone(), Vec::new());
    while made.len() < moves {
        let next = Move::ALL[random.next_u32() as usize % 4];
        made.extend((made.last() != Some(&next.opposite()) && board.slide(next).is_some()).then_some(next));
    }
    board
}

fn path_in(order: &str) -> Ask {
    Ask::default().with_path(order.parse().unwrap())
}

fn everything_in(order: &str) -> Ask {
    path_in(order).with_next_moves().with_count()
}

fn with_pairs<T>(pairs: &[(Grid, Grid)], work: impl FnOnce(Boards<'_>) -> T) -> T {
    let tiles: Vec<u16> = pairs.iter().flat_map(|(start, goal)| [start.tiles(), goal.tiles()].concat()).collect();
    work(Boards::pairs(Tiles::Wide(&tiles), SHAPE).unwrap())
}

fn answers(engine: &Engine<'_>, pairs: &[(Grid, Grid)], ask: Ask) -> Vec<Owned> {
    with_pairs(pairs, |boards| replies(engine, boards, ask))
}
