//! Random boards.

use pyo3::prelude::*;
use tilebase::{Draw, Engine, Grid};

use crate::{arrays::room, errors::engine_error, signals::Signals};

/// The arguments of `sample`, which the Python half has checked. With no `distances` and no `walk`, it is a shuffle.
#[derive(FromPyObject)]
pub struct Sample {
    count: usize,
    is_per_distance: bool,
    distances: Option<(u32, u32)>,
    walk: Option<(u32, u32)>,
    unsolvable: bool,
    seed: u64,
    unique: bool,
}

impl Sample {
    /// The cells of its boards.
    pub fn cells(&self, engine: &Engine<'_>, goal: &Grid, signals: &Signals<'_>) -> PyResult<Vec<u16>> {
        let Sample { count, seed, unique, .. } = *self;
        let groups = match self.draw() {
            Draw::Distances(distances) if self.is_per_distance => {
                engine.sample_per_distance(goal, distances, count, seed, unique)
            }
            draw => engine
                .sample(goal, draw, seed)
                .and_then(|boards| if unique { boards.unique(count as u64) } else { Ok(boards) })
                .map(|boards| vec![boards.take(count)]),
        };
        let groups = groups.map_err(engine_error)?;
        let mut cells = room(count.saturating_mul(groups.len()), goal.shape().cells())?;
        // Boards that need no search never reach the watcher.
        for board in groups.into_iter().flatten().take_while(|_| signals.poll().is_continue()) {
            cells.extend_from_slice(board.map_err(engine_error)?.tiles());
        }
        Ok(cells)
    }

    fn draw(&self) -> Draw {
        match (self.distances, self.walk) {
            (Some((first, last)), _) => Draw::Distances(first..=last),
            (_, Some((first, last))) => Draw::RangedWalk(first..=last),
            _ if self.unsolvable => Draw::Unsolvable,
            _ => Draw::Solvable,
        }
    }
}
