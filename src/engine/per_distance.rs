//! Samples that have the same number of boards at each distance.

use std::{iter::Take, ops::RangeInclusive};

use super::{Engine, Samples};
use crate::{error::Error, puzzle::Grid, sample::Draw};

impl Engine<'_> {
    /// `count` boards for each distance of a range, in rising order, as far as there are such distances.
    ///
    /// Each distance has its own [sample](Engine::sample), with the distance added to the seed. Its boards differ, unless
    /// there are fewer than `count`. Then they repeat, or with `unique` that is an error.
    ///
    /// # Errors
    ///
    /// Those of [`sample`](Engine::sample) and [`Samples::unique`].
    pub fn sample_per_distance(
        &self,
        goal: &Grid,
        distances: RangeInclusive<u32>,
        count: usize,
        seed: u64,
        unique: bool,
    ) -> Result<Vec<Take<Samples<'_>>>, Error> {
        let mut groups = Vec::new();
        for distance in distances {
            let boards = || self.sample(goal, Draw::Distances(distance..=distance), seed.wrapping_add(distance.into()));
            let boards = match boards().and_then(|boards| boards.unique(count as u64)) {
                Err(Error::NoSuchDistance { .. }) if !groups.is_empty() => break,
                Err(Error::TooFew { .. }) if !unique => boards()?,
                different => different?,
            };
            groups.push(boards.take(count));
        }
        Ok(groups)
    }
}
