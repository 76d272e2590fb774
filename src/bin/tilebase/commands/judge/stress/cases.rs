//! Chooses a stress test's cases. The easy ones come first, so that the first to fail is easy to follow by hand.

use anyhow::{Context, Result};
use tilebase::{Draw, Engine, Grid};

use super::super::presets::Preset;

pub struct Case {
    pub start: Grid,
    pub goal: Grid,
    distance: Option<u32>,
}

/// The goal itself, the nearest boards, ever harder ones up to the hardest, and a tenth of unsolvable ones.
pub fn draw(engine: &Engine<'_>, preset: &Preset, count: usize, seed: u64) -> Result<Vec<Case>> {
    let size = preset.size.parse()?;
    let named = preset.goal.map(|name| Grid::named(name, size).context("the problem has no such goal")).transpose()?;
    let first_goal = named.clone().unwrap_or_else(|| Grid::standard(size));
    let mut dealer = Dealer { engine, preset, named, last_goal: Grid::standard(size), seed, draws: 0 };
    let unsolvable = if preset.has_unsolvable && count > 2 { count.div_ceil(10) } else { 0 };
    let solvable = count - unsolvable;
    let largest = dealer.largest_distance(&first_goal)?;

    let mut cases = Vec::with_capacity(count);
    let mut wanted = 0;
    for group in distances(solvable, largest).chunk_by(|one, next| one == next) {
        // The nearest and the hardest boards are few, so what one distance lacks is asked of the next.
        wanted += group.len();
        cases.extend(dealer.solvable(group[0], wanted - cases.len())?);
    }
    // What the last distances lack comes from the common ones below them, and takes its place in the order.
    for distance in (largest / 2..=largest * 3 / 4).rev().cycle() {
        if cases.len() == solvable {
            break;
        }
        cases.extend(dealer.solvable(distance, solvable - cases.len())?);
    }
    cases.sort_by_key(|case| case.distance);
    while cases.len() < count {
        let goal = dealer.goal()?;
        let starts = dealer.unsolvable(&goal, (count - cases.len()).min(unsolvable.div_ceil(10)))?;
        cases.extend(starts.into_iter().map(|start| Case { start, goal: goal.clone(), distance: None }));
    }
    Ok(cases)
}

/// So many distances, in rising order from 0 to `largest`.
fn distances(count: usize, largest: u32) -> Vec<u32> {
    const NEAREST: [u32; 4] = [0, 1, 1, 2];
    let nearest = &NEAREST[..(count - 1).clamp(1, NEAREST.len())];
    let spread = count - nearest.len();
    let below_largest = |place: usize| (place * (largest - 2) as usize / spread) as u32;
    nearest.iter().copied().chain((0..spread).rev().map(|place| largest - below_largest(place))).collect()
}

struct Dealer<'a> {
    engine: &'a Engine<'a>,
    preset: &'a Preset,
    /// The goal, unless each case brings its own.
    named: Option<Grid>,
    last_goal: Grid,
    seed: u64,
    draws: u64,
}

impl Dealer<'_> {
    /// A seed for each draw, which those of nearby test seeds don't share.
    fn seed(&mut self) -> u64 {
        self.draws += 1;
        self.seed.wrapping_add(self.draws << 40)
    }

    /// The problem's goal, or else any board, of either parity.
    fn goal(&mut self) -> Result<Grid> {
        if let Some(goal) = &self.named {
            return Ok(goal.clone());
        }
        // The boards that can't reach a goal are the other half, so each draw changes the parity.
        self.last_goal = self.unsolvable(&self.last_goal.clone(), 1)?.swap_remove(0);
        Ok(self.last_goal.clone())
    }

    fn largest_distance(&self, goal: &Grid) -> Result<u32> {
        self.preset.longest.map_or_else(|| Ok(self.engine.solver(goal)?.stats()?.histogram.len() as u32 - 1), Ok)
    }

    /// At least one case and at most `count`, with one goal. Some goals have no board quite as far away as others.
    fn solvable(&mut self, distance: u32, count: usize) -> Result<Vec<Case>> {
        let goal = self.goal()?;
        let distance = distance.min(self.largest_distance(&goal)?);
        let starts = self.engine.sample(&goal, Draw::Distances(distance..=distance), self.seed())?.unique(1)?;
        starts
            .take(count)
            .map(|start| Ok(Case { start: start?, goal: goal.clone(), distance: Some(distance) }))
            .collect()
    }

    fn unsolvable(&mut self, goal: &Grid, count: usize) -> Result<Vec<Grid>> {
        Ok(self.engine.sample(goal, Draw::Unsolvable, self.seed())?.take(count).collect::<Result<_, _>>()?)
    }
}
