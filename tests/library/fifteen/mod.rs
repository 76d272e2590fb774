//! The 15-puzzle.

mod answers;
mod batches;
mod files;
mod samples;

use std::{num::NonZeroUsize, ops::ControlFlow};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use tilebase::{Answer, Board, Detail, Move, Searcher, Size};

const SIZE: Size = Size::FIFTEEN_PUZZLE;
const STANDARD: Board = Board::standard(SIZE);
const BLANK_FIRST: Board = Board::blank_first(SIZE);

/// Rosetta Code's board of 52 moves and its extra one of 80, for the standard goal.
const ROSETTA: [u8; 16] = [15, 14, 1, 6, 9, 11, 4, 12, 0, 10, 7, 3, 13, 8, 5, 2];
const HARDEST: [u8; 16] = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1];

/// The first two of Korf's 100, of 57 and 55 moves, for the blank-first goal.
const KORF: [[u8; 16]; 2] =
    [[14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3], [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6]];

const UNSOLVABLE: [u8; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0];

fn board(cells: [u8; 16]) -> Board {
    Board::new(SIZE, &cells).unwrap()
}

fn searcher(goal: &Board, threads: usize) -> Searcher<'static> {
    Searcher::new(goal).unwrap().with_threads(NonZeroUsize::new(threads))
}

/// The end of a random walk that never undoes a move.
fn walked(goal: &Board, moves: usize, seed: u64) -> Board {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut boards = vec![*goal, *goal];
    while boards.len() < moves + 2 {
        let next = boards[boards.len() - 1].slide(Move::ALL[random.next_u32() as usize % 4]);
        boards.extend(next.filter(|&next| next != boards[boards.len() - 2]));
    }
    boards[moves + 1]
}

fn answers(searcher: &Searcher<'_>, pairs: &[(Board, Board)], order: &str, detail: Detail) -> Vec<Answer> {
    let mut answers = Vec::new();
    let caller = std::thread::current().id();
    let receiver = |index, answer| {
        assert_eq!((index, std::thread::current().id()), (answers.len(), caller));
        answers.push(answer);
        ControlFlow::Continue(())
    };
    searcher.batch(pairs, order.parse().unwrap(), detail, receiver).unwrap();
    assert_eq!(answers.len(), pairs.len());
    answers
}
