use super::node::Moves;
use crate::{
    puzzle::Move,
    search::{Detail, Outcome},
};

/// The paths found within one bound.
#[derive(Clone, Default)]
pub struct Finds {
    /// The first path, and the share of the search that it was in.
    pub first: Option<(usize, Vec<Move>)>,
    pub openings: [bool; 4],
    count: u64,
}

impl Finds {
    pub fn add(&mut self, share: usize, path: impl Iterator<Item = Move>) {
        let mut path = path.peekable();
        if let Some(&opening) = path.peek() {
            self.openings[opening as usize] = true;
        }
        self.first.get_or_insert_with(|| (share, path.collect()));
        self.count += 1;
    }

    pub fn merge(&mut self, other: &Finds) {
        self.first = self.first.take().into_iter().chain(other.first.clone()).min_by_key(|&(share, _)| share);
        self.openings = std::array::from_fn(|index| self.openings[index] || other.openings[index]);
        self.count += other.count;
    }

    pub fn outcome(self, detail: Detail, bound: Moves) -> Outcome {
        Outcome {
            distance: self.first.as_ref().map(|_| bound.into()),
            path: self.first.filter(|_| detail.has_path()).map(|(_, path)| path),
            next_moves: self.openings,
            count: (detail == Detail::Count).then_some(self.count),
            gave_up_at: None,
        }
    }
}
