//! Candidates for a sample.
//!
//! Far from the goal, a shuffled board has a wanted distance often enough. Near it, a candidate is the end of a walk
//! from the goal, uniform among those that never undo a move. It counts only if the way back is the board's first
//! optimal path. Each board has exactly one such walk, so that draw is uniform too.

use std::ops::RangeInclusive;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::{
    puzzle::{Board, Move, Size},
    solve::Path,
};

const SIZE: Size = Size::FIFTEEN_PUZZLE;

#[derive(Clone)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Random(ChaCha8Rng::from_seed(key))
    }

    /// Numbers past the last whole multiple of `bound` would favour small results.
    fn below(&mut self, bound: u64) -> u64 {
        let limit = u64::MAX / bound * bound;
        loop {
            let number = self.0.next_u64();
            if number < limit {
                return number % bound;
            }
        }
    }
}

pub struct Candidate {
    pub board: Board,
    /// What the board's first optimal path must be, if it came from a walk.
    pub way_back: Option<Path>,
}

#[derive(Clone)]
pub enum Draw {
    Solvable,
    Unsolvable,
    Walk(Walks),
}

impl Draw {
    pub fn candidate(&self, goal: &Board, random: &mut Random) -> Candidate {
        match self {
            Draw::Solvable => Candidate { board: shuffled(goal, true, random), way_back: None },
            Draw::Unsolvable => Candidate { board: shuffled(goal, false, random), way_back: None },
            Draw::Walk(walks) => walks.candidate(goal, random),
        }
    }
}

fn shuffled(goal: &Board, solvable: bool, random: &mut Random) -> Board {
    let cells = SIZE.cells() as u64;
    let mut digits = random.below((1..=cells).product());
    let mut board = Board::blank_first(SIZE);
    for choices in (2..=cells).rev() {
        board = board.swapped(choices as usize - 1, (digits % choices) as usize);
        digits /= choices;
    }
    // Swapping two tiles pairs each solvable board with one unsolvable one.
    let first = if board.blank() < 2 { 2 } else { 0 };
    if board.can_reach(goal) == solvable { board } else { board.swapped(first, first + 1) }
}

/// Numbers the walks of the wanted lengths: by length, and then in the order `udlr`.
#[derive(Clone)]
pub struct Walks {
    lengths: RangeInclusive<u8>,
    /// The number of walks of one more than each length, by the blank's cell and the first move.
    counts: Vec<[[u64; 4]; 16]>,
}

impl Walks {
    /// At about this distance, a walk is as likely to count as a shuffled board is.
    pub const LONGEST: u8 = 37;

    pub fn new(lengths: &RangeInclusive<u8>) -> Walks {
        let mut walks = Walks { lengths: lengths.clone(), counts: Vec::new() };
        for rest in 0..*lengths.end() {
            let starting = |cell: usize, first: Move| {
                SIZE.neighbour(cell, first).map_or(0, |next| walks.count(rest, next, Some(first)))
            };
            walks.counts.push(std::array::from_fn(|cell| Move::ALL.map(|first| starting(cell, first))));
        }
        walks
    }

    fn count(&self, length: u8, cell: usize, last: Option<Move>) -> u64 {
        match length.checked_sub(1) {
            Some(rest) => self.choices(rest, cell, last).map(|(_, count)| count).sum(),
            None => 1,
        }
    }

    /// Each move that does not undo the last, and the number of ways to make `rest` more after it.
    fn choices(&self, rest: u8, cell: usize, last: Option<Move>) -> impl Iterator<Item = (Move, u64)> {
        let choices = Move::ALL.into_iter().zip(self.counts[usize::from(rest)][cell]);
        choices.filter(move |&(direction, _)| Some(direction.opposite()) != last)
    }

    fn candidate(&self, goal: &Board, random: &mut Random) -> Candidate {
        let lengths = self.lengths.clone().map(|length| (length, self.count(length, goal.blank(), None)));
        let mut number = random.below(lengths.clone().map(|(_, count)| count).sum());
        let (mut board, mut moves) = (*goal, Vec::new());
        for rest in (0..pick(lengths, &mut number)).rev() {
            let direction = pick(self.choices(rest, board.blank(), moves.last().copied()), &mut number);
            board = board.slide(direction).expect("no walk starts by leaving the board");
            moves.push(direction);
        }
        let mut way_back = Path::new(board);
        moves.iter().rev().for_each(|direction| way_back.push(direction.opposite()));
        Candidate { board, way_back: Some(way_back) }
    }
}

/// The choice whose run of numbers has `number`, which becomes its place in that run.
fn pick<T>(choices: impl Iterator<Item = (T, u64)>, number: &mut u64) -> T {
    for (choice, count) in choices {
        if *number < count {
            return choice;
        }
        *number -= count;
    }
    unreachable!("the number is below the sum of the counts")
}
