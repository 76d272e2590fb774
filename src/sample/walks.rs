//! Walks from the goal that never undo their last move.

use std::ops::RangeInclusive;

use crate::{
    base::random::Random,
    puzzle::{Grid, Move, Shape},
};

/// One of the lengths, uniform over them. With no choice, it takes no random number.
pub fn length(lengths: &RangeInclusive<u32>, random: &mut Random) -> u32 {
    match lengths.end() - lengths.start() {
        0 => *lengths.start(),
        spread => lengths.start() + random.long_below(u64::from(spread) + 1) as u32,
    }
}

/// Makes one move, uniform over those that don't undo the last, and returns it.
pub fn wander(board: &mut Grid, last: Option<Move>, random: &mut Random) -> Move {
    let (mut choices, mut count) = (Move::ALL, 0);
    for direction in Move::ALL {
        choices[count] = direction;
        count += usize::from(Some(direction.opposite()) != last && board.tile_beside(direction).is_some());
    }
    let direction = choices[random.short_below(count as u32) as usize];
    board.slide(direction);
    direction
}

/// Numbers the walks of some lengths, by length and then in the order `udlr`, so that each is as likely as any other.
pub struct Walks {
    lengths: RangeInclusive<u32>,
    /// The number of walks of one more than each length, by the blank's cell and the first move.
    counts: Vec<Vec<[u64; 4]>>,
}

impl Walks {
    /// At about this distance, a 4x4 walk is as likely to count as a shuffled board is. At any size, all the walks up to
    /// it can be numbered in 64 bits.
    pub const LONGEST: u32 = 37;

    pub fn new(shape: Shape, lengths: &RangeInclusive<u32>) -> Walks {
        let mut walks = Walks { lengths: lengths.clone(), counts: Vec::new() };
        for rest in 0..*lengths.end() {
            let starting = |cell: usize, first: Move| {
                shape.neighbour(cell, first).map_or(0, |next| walks.count(rest, next, Some(first)))
            };
            walks.counts.push((0..shape.cells()).map(|cell| Move::ALL.map(|first| starting(cell, first))).collect());
        }
        walks
    }

    /// The end of a walk, and the way back from it.
    pub fn draw(&self, goal: &Grid, random: &mut Random) -> (Grid, Vec<Move>) {
        let lengths = self.lengths.clone().map(|length| (length, self.count(length, goal.blank(), None)));
        let mut number = random.long_below(lengths.clone().map(|(_, count)| count).sum());
        let (mut board, mut moves) = (goal.clone(), Vec::new());
        for rest in (0..pick(lengths, &mut number)).rev() {
            let direction = pick(self.choices(rest, board.blank(), moves.last().copied()), &mut number);
            board.slide(direction);
            moves.push(direction);
        }
        (board, moves.into_iter().rev().map(Move::opposite).collect())
    }

    fn count(&self, length: u32, cell: usize, last: Option<Move>) -> u64 {
        match length.checked_sub(1) {
            Some(rest) => self.choices(rest, cell, last).map(|(_, count)| count).sum(),
            None => 1,
        }
    }

    /// Each move that does not undo the last, and the number of ways to make `rest` more after it.
    fn choices(&self, rest: u32, cell: usize, last: Option<Move>) -> impl Iterator<Item = (Move, u64)> {
        let choices = Move::ALL.into_iter().zip(self.counts[rest as usize][cell]);
        choices.filter(move |&(direction, _)| Some(direction.opposite()) != last)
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
