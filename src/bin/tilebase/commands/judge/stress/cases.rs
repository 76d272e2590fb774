//! Chooses a stress test's cases. The easy ones come first, so that the first to fail is easy to follow by hand.

use anyhow::{Context, Result};
use tilebase::Board;

use super::{super::presets::Preset, source::Source};

#[derive(Clone, Copy)]
pub struct Case {
    pub start: Board,
    pub goal: Board,
    distance: Option<u8>,
}

/// The goal itself, the nearest boards, ever harder ones up to the hardest, and a tenth of unsolvable ones.
pub fn draw(preset: &Preset, count: usize, seed: u64) -> Result<Vec<Case>> {
    let size = preset.size()?;
    let named = preset.goal.map(|name| Board::named(name, size).context("the problem has no such goal")).transpose()?;
    let mut dealer = Dealer { preset, named, last_goal: Board::standard(size), seed, draws: 0 };
    let unsolvable = if preset.has_unsolvable && count > 2 { count.div_ceil(10) } else { 0 };
    let solvable = count - unsolvable;
    let largest = dealer.largest_distance(&named.unwrap_or(Board::standard(size)))?;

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
        let starts =
            Source::new(&goal)?.unsolvable((count - cases.len()).min(unsolvable.div_ceil(10)), dealer.seed())?;
        cases.extend(starts.into_iter().map(|start| Case { start, goal, distance: None }));
    }
    Ok(cases)
}

/// So many distances, in rising order from 0 to `largest`.
fn distances(count: usize, largest: u8) -> Vec<u8> {
    const NEAREST: [u8; 4] = [0, 1, 1, 2];
    let nearest = &NEAREST[..(count - 1).clamp(1, NEAREST.len())];
    let spread = count - nearest.len();
    let below_largest = |place: usize| (place * usize::from(largest - 2) / spread) as u8;
    nearest.iter().copied().chain((0..spread).rev().map(|place| largest - below_largest(place))).collect()
}

struct Dealer<'a> {
    preset: &'a Preset,
    /// The goal, unless each case brings its own.
    named: Option<Board>,
    last_goal: Board,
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
    fn goal(&mut self) -> Result<Board> {
        if let Some(goal) = self.named {
            return Ok(goal);
        }
        // The boards that can't reach a goal are the other half, so each draw changes the parity.
        self.last_goal = Source::new(&self.last_goal)?.unsolvable(1, self.seed())?[0];
        Ok(self.last_goal)
    }

    fn largest_distance(&self, goal: &Board) -> Result<u8> {
        self.preset.longest.map_or_else(|| Source::new(goal)?.largest_distance(), Ok)
    }

    /// At least one case and at most `count`, with one goal. Some goals have no board quite as far away as others.
    fn solvable(&mut self, distance: u8, count: usize) -> Result<Vec<Case>> {
        let goal = self.goal()?;
        let distance = distance.min(self.largest_distance(&goal)?);
        let starts = Source::new(&goal)?.solvable(distance, count, self.seed())?;
        Ok(starts.into_iter().map(|start| Case { start, goal, distance: Some(distance) }).collect())
    }
}
