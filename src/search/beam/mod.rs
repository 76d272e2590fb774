//! Short paths for boards of any size, by a beam search with a fitted cost. `docs/short-solutions.md` explains the
//! method.
//!
//! All arithmetic is on integers, and nothing depends on the threads or the width of `usize`, so a board, a goal and an
//! effort give one path everywhere.

mod approach;
mod carry;
mod conflicts;
mod cost;
mod cutout;
mod layout;
mod level;
mod peel;
mod plan;
mod point;
mod position;
mod search;
mod select;
mod sweep;
pub mod training;
mod weights;
mod window;

use std::{num::NonZeroUsize, ops::Range};

use once_cell::race::OnceBox;
use plan::Plan;
use position::Position;
use search::Beam;
use weights::Stage;

use crate::{
    error::Error,
    puzzle::{Grid, Move},
    search::Report,
};

const PATIENCE: usize = 60;
/// Two beams, one from each end, go wrong in different places. On a small board the better of them beats one wide beam
/// of twice their width, in half the memory.
const TWO_WAY_WIDTH: usize = 16_384;
const TWO_WAY_CELLS: usize = 144;

/// The committed weights, laid out on first use. They then take 1.5 MB.
#[derive(Default)]
pub struct Weights(OnceBox<Vec<Stage>>);

impl Weights {
    fn stages(&self) -> &[Stage] {
        self.0.get_or_init(|| Box::new(Stage::all(include_bytes!("../../../data/beam.weights"))))
    }
}

/// The boards that a beam keeps at each level. It grows more slowly with the effort where paths are longer.
pub fn width(cells: usize, effort: u8) -> usize {
    let (least, tenths) = match cells {
        ..=64 => (32, 30),
        65..=144 => (32, 27),
        145..=2500 => (32, 24),
        _ => (8, 24),
    };
    (0..effort).fold(least, |width, _| width * tenths / 10)
}

/// A path from `start`, which must be solvable, to `goal`. `report` gets the percent that is done.
pub fn solve(
    weights: &Weights,
    start: &Grid,
    goal: &Grid,
    effort: u8,
    threads: NonZeroUsize,
    report: &mut Report<'_>,
) -> Result<Vec<Move>, Error> {
    let shape = goal.shape();
    let size = point::point(shape.rows() as i32, shape.columns() as i32);
    let width = width(shape.cells(), effort);
    let mut solve = |start: &Grid, goal: &Grid, width, percents: Range<u32>| {
        let beam = Beam { stages: weights.stages(), width, patience: PATIENCE, pull: 0, enough: 0, threads };
        let mut report = |percent| {
            report(percents.start + percent * percents.len() as u32 / 100).continue_value().ok_or(Error::Stopped)
        };
        Plan::new(Position::new(size, start.tiles(), goal.tiles()), beam, &mut report).solve()
    };
    if width < TWO_WAY_WIDTH || shape.cells() > TWO_WAY_CELLS {
        return solve(start, goal, width, 0..100);
    }
    let (forward, backward) = (solve(start, goal, width / 2, 0..50)?, solve(goal, start, width / 2, 50..100)?);
    let reversed = || backward.iter().rev().map(|direction| direction.opposite()).collect();
    Ok(if backward.len() < forward.len() { reversed() } else { forward })
}
