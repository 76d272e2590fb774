//! Counts the boards near a goal, and stops at `enough`. It goes depth first on one board, and keeps only fingerprints.

use std::ops::{ControlFlow, RangeInclusive};

use super::seen::Seen;
use crate::{
    base::allowance::Allowance,
    error::Error,
    puzzle::{Fingerprint, Grid, Move},
};

/// The boards between reports.
const STRETCH: u64 = 1 << 15;

/// Walks this long end at every board that they can on a size of up to 12 cells, and on a larger one at more than any
/// memory holds. Only on 2x2 do the ends still change, and they repeat every 12 moves.
const LONG_WALK: u32 = 192;

/// With fewer moves left, trying them all again is cheaper than remembering a board.
const FEWEST_REMEMBERED: u32 = 4;

pub struct Census<'a> {
    pub goal: &'a Grid,
    pub enough: u64,
    pub memory: &'a Allowance,
    /// It gets the depth so far.
    pub report: &'a dyn Fn(u32) -> Result<(), Error>,
}

/// A board that a walk has come to.
#[derive(Clone, Copy)]
struct Visit {
    board: Fingerprint,
    last: Option<Move>,
    depth: u32,
}

/// Whether to go on from a board, unless the count is complete.
type Verdict = Result<ControlFlow<(), bool>, Error>;

impl Census<'_> {
    /// The number of boards at these distances. It goes out one distance further each time, along shortest ways only.
    pub fn at_distances(&self, distances: &RangeInclusive<u32>) -> Result<u64, Error> {
        // Each board's distance, and the latest round that came to it.
        let (mut seen, mut count) = (Seen::<_, [u32; 2]>::new(self.memory), 0);
        for round in 0..=*distances.end() {
            let nearer = seen.len();
            // Over 12 cells, each distance has more boards than the last, until well past any that is counted.
            let flow = self.walk(&mut |Visit { board, depth, .. }| {
                let [distance, latest] = seen.entry(board)?.or_insert([depth, depth]);
                let is_first = *distance == depth && std::mem::replace(latest, round) < round;
                Ok(self.go_on(count + seen.len() - nearer, is_first))
            })?;
            if flow.is_break() {
                return Ok(self.enough);
            }
            count += if distances.contains(&round) { seen.len() - nearer } else { 0 };
        }
        Ok(count)
    }

    /// The number of boards at which a walk of one of these lengths can end.
    pub fn after_walks(&self, lengths: &RangeInclusive<u32>) -> Result<u64, Error> {
        let repeats = lengths.start().saturating_sub(LONG_WALK) / 12 * 12;
        let shortest = lengths.start() - repeats;
        let longest = (lengths.end() - repeats).min(shortest.max(LONG_WALK) + 11);
        let most = (shortest..=longest).take(2).map(|length| self.with_colour(length)).fold(0, u64::saturating_add);
        let census = Census { enough: self.enough.min(most), ..*self };
        // A bit for each number of moves that were left when a walk came to a board by a move. All are odd, or all even.
        let (mut ends, mut tried) = (Seen::new(self.memory), Seen::<_, u128>::new(self.memory));
        _ = census.walk(&mut |Visit { board, last, depth }| {
            if depth >= shortest {
                ends.insert(board)?;
            }
            let is_new = match longest - depth {
                0 => false,
                1..FEWEST_REMEMBERED => true,
                left => {
                    let (lefts, bit) = (tried.entry((board, last))?.or_default(), 1 << (left / 2));
                    std::mem::replace(lefts, *lefts | bit) & bit == 0
                }
            };
            Ok(census.go_on(ends.len(), is_new))
        })?;
        Ok(ends.len().min(self.enough))
    }

    /// The solvable boards whose blank is on the chequerboard colour that so many moves take it to.
    fn with_colour(&self, moves: u32) -> u64 {
        let shape = self.goal.shape();
        let colour = |cell: usize| (cell / shape.columns() + cell % shape.columns()) % 2;
        let blanks =
            (0..shape.cells()).filter(|&cell| colour(cell) == (colour(self.goal.blank()) + moves as usize) % 2);
        (3..shape.cells() as u64).fold(blanks.count() as u64, u64::saturating_mul)
    }

    fn go_on(&self, count: u64, further: bool) -> ControlFlow<(), bool> {
        if count < self.enough { ControlFlow::Continue(further) } else { ControlFlow::Break(()) }
    }

    /// Goes through the walks from the goal that never undo a move.
    fn walk(&self, visit: &mut dyn FnMut(Visit) -> Verdict) -> Result<ControlFlow<()>, Error> {
        let mut visits = 0_u64;
        let mut visit = |here: Visit| {
            visits += 1;
            if visits.is_multiple_of(STRETCH) {
                (self.report)(here.depth)?;
            }
            visit(here)
        };
        walk_on(&mut self.goal.clone(), Visit { board: Fingerprint::of(self.goal), last: None, depth: 0 }, &mut visit)
    }
}

fn walk_on(board: &mut Grid, here: Visit, visit: &mut impl FnMut(Visit) -> Verdict) -> Result<ControlFlow<()>, Error> {
    let flow = visit(here)?;
    if flow != ControlFlow::Continue(true) {
        return Ok(flow.map_continue(drop));
    }
    for direction in Move::ALL.into_iter().filter(|direction| Some(direction.opposite()) != here.last) {
        let Some(next) = here.board.slide(board, direction) else { continue };
        if walk_on(board, Visit { board: next, last: Some(direction), depth: here.depth + 1 }, visit)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        board.slide(direction.opposite());
    }
    Ok(ControlFlow::Continue(()))
}
