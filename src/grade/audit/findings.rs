//! What is wrong with a set of estimates, and how that is put in words.

use std::fmt;

use super::estimate::TOLERANCE;
use crate::puzzle::{Board, Move, Shape, solvable_boards};

/// What an auditor found. It prints as a few lines. `B` is the type of its boards, and `D` of their distances.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audit<B = Board, D = u8> {
    /// The number of different solvable boards that have an estimate.
    pub boards: u64,
    /// The number of solvable boards that there are, or `u64::MAX` if that is less.
    pub solvable: u64,
    /// The number of estimates that were left out, because their boards are unsolvable.
    pub unsolvable: u64,
    /// The number of pairs of boards, one move apart, that both have an estimate.
    pub pairs: u64,
    /// The number of boards whose estimate is above their distance.
    pub overestimates: u64,
    /// The number of pairs whose estimates differ by more than 1.
    pub inconsistencies: u64,
    /// The overestimate nearest to the goal, and of those the first in rank order.
    pub overestimate: Option<Overestimate<B, D>>,
    /// The inconsistent pair nearest to the goal.
    pub inconsistency: Option<Inconsistency<B>>,
    /// The mean of the boards' estimates, or 0 if there are none.
    pub mean_estimate: f64,
    /// The mean of the same boards' distances.
    pub mean_distance: f64,
    shape: Shape,
}

/// A board whose estimate is above its distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub struct Overestimate<B = Board, D = u8> {
    pub board: B,
    pub estimate: f64,
    pub distance: D,
}

/// A move from `board` to `neighbour` that lowers the estimate by more than 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub struct Inconsistency<B = Board> {
    pub board: B,
    pub estimate: f64,
    pub neighbour: B,
    pub neighbour_estimate: f64,
}

/// A solvable board that has an estimate.
pub struct Estimated<B, D> {
    pub board: B,
    pub estimate: f64,
    pub distance: D,
}

impl<B: Clone, D: Copy + Into<u32>> Audit<B, D> {
    /// `given` has that many `boards`, in rank order. `beside` finds the one that a move leads to, if it is among them.
    pub(super) fn new(
        shape: Shape,
        boards: u64,
        unsolvable: u64,
        given: impl Iterator<Item = Estimated<B, D>>,
        beside: impl Fn(&B, Move) -> Option<Estimated<B, D>>,
    ) -> Audit<B, D> {
        let mut overestimates = Violations::new();
        let mut inconsistencies = Violations::new();
        let (mut pairs, mut moves, mut mean_estimate) = (0, 0, 0.0);
        for Estimated { board, estimate, distance } in given {
            let least: u32 = distance.into();
            moves += u64::from(least);
            // Dividing first keeps huge estimates from overflowing.
            mean_estimate += estimate / boards as f64;
            // Each pair is met once, from the board whose blank is above or to the left.
            for other in [Move::Down, Move::Right].into_iter().filter_map(|direction| beside(&board, direction)) {
                pairs += 1;
                if (estimate - other.estimate).abs() > 1.0 + TOLERANCE {
                    let pair = Inconsistency::between((board.clone(), estimate), (other.board, other.estimate));
                    inconsistencies.add(least.min(other.distance.into()), pair);
                }
            }
            if estimate > f64::from(least) + TOLERANCE {
                overestimates.add(least, Overestimate { board, estimate, distance });
            }
        }
        Audit {
            boards,
            solvable: shape.solvable_boards().unwrap_or(u64::MAX),
            unsolvable,
            pairs,
            overestimates: overestimates.count,
            inconsistencies: inconsistencies.count,
            overestimate: overestimates.nearest.map(|(_, nearest)| nearest),
            inconsistency: inconsistencies.nearest.map(|(_, nearest)| nearest),
            mean_estimate,
            mean_distance: moves as f64 / boards.max(1) as f64,
            shape,
        }
    }
}

struct Violations<T> {
    count: u64,
    nearest: Option<(u32, T)>,
}

impl<T> Violations<T> {
    fn new() -> Violations<T> {
        Violations { count: 0, nearest: None }
    }

    fn add(&mut self, distance: u32, violation: T) {
        self.count += 1;
        if self.nearest.as_ref().is_none_or(|(nearest, _)| distance < *nearest) {
            self.nearest = Some((distance, violation));
        }
    }
}

impl<B> Inconsistency<B> {
    fn between(one: (B, f64), other: (B, f64)) -> Inconsistency<B> {
        let (higher, lower) = if one.1 > other.1 { (one, other) } else { (other, one) };
        Inconsistency { board: higher.0, estimate: higher.1, neighbour: lower.0, neighbour_estimate: lower.1 }
    }
}

impl<B, D> Audit<B, D> {
    /// Whether no estimate given is above its board's distance.
    pub fn is_admissible(&self) -> bool {
        self.overestimates == 0
    }

    /// Whether no move between two of the boards given lowers the estimate by more than 1.
    pub fn is_consistent(&self) -> bool {
        self.inconsistencies == 0
    }
}

impl<B: fmt::Display, D: fmt::Display> fmt::Display for Audit<B, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Audit { boards, solvable, unsolvable, pairs, overestimates, inconsistencies, .. } = self;
        let answer = |is_so, tested| match (is_so, tested) {
            (_, 0) => "untested",
            (true, _) if boards < solvable => "yes, in this sample",
            (true, _) => "yes",
            (false, _) => "no",
        };
        let admissible = answer(self.is_admissible(), *boards);
        writeln!(f, "admissible  {admissible}: {overestimates} of {boards} boards overestimated")?;
        if let Some(Overestimate { board, estimate, distance }) = &self.overestimate {
            writeln!(f, "  nearest   {board:#} has estimate {estimate}, but distance {distance}")?;
        }
        let consistent = answer(self.is_consistent(), *pairs);
        writeln!(
            f,
            "consistent  {consistent}: {inconsistencies} of {pairs} pairs of neighbours differ by more than 1"
        )?;
        if let Some(Inconsistency { board, estimate, neighbour, neighbour_estimate }) = &self.inconsistency {
            writeln!(f, "  nearest   {board:#} has estimate {estimate}, but {neighbour:#} has {neighbour_estimate}")?;
        }
        if *solvable < 1_000_000_000 {
            // Rounded down, so that 100% means all.
            let percent = (boards * 10_000 / solvable) as f64 / 100.0;
            write!(f, "covered     {boards} of {solvable} solvable boards ({percent}%)")?;
        } else {
            write!(f, "covered     {boards} of {} solvable boards", solvable_boards(self.shape.cells()))?;
        }
        if *unsolvable > 0 {
            write!(f, "; {unsolvable} unsolvable left out")?;
        }
        if *boards > 0 {
            write!(f, "\nmean        estimate {:.3}, distance {:.3}", self.mean_estimate, self.mean_distance)?;
        }
        Ok(())
    }
}
