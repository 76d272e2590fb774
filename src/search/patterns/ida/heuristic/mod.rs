//! The partitions that bound a search, and its first node.

pub mod by_lane;
pub mod by_tile;

use std::sync::atomic::{AtomicUsize, Ordering};

use by_lane::ByLane;
use by_tile::ByTile;

use super::{
    catalogue::{self, Choice},
    node::{Form, MOST_PARTITIONS, Moves, Node},
    problem::Problem,
};
use crate::{error::TableError, search::patterns::database::partition::Kind};

/// So many lookups have met nearly every block of a mapped file's tables, so the rest are then checked at once.
const CHECKED_SINGLY: usize = 1 << 20;

pub struct Heuristic<'a> {
    choice: Choice<'a>,
    pub by_tile: ByTile<'a>,
    pub by_lane: ByLane<'a>,
    /// The lookups so far that had their blocks checked.
    checked: AtomicUsize,
}

/// A search's first node, before it has a bound.
pub struct Root<F: Form> {
    node: Node<F>,
    /// Of each partition's distances.
    sums: [Moves; MOST_PARTITIONS],
}

impl<'a> Heuristic<'a> {
    pub fn new<F: Form>(kind: Kind, choice: Choice<'a>) -> Heuristic<'a> {
        let (by_tile, by_lane) = (ByTile::new::<F>(kind.geometry, &choice), ByLane::new(kind.geometry, &choice));
        Heuristic { by_tile, by_lane, checked: 0.into(), choice }
    }

    pub fn partitions(&self) -> usize {
        self.choice.len()
    }

    /// Makes sure that the blocks of these entries have passed.
    #[inline(always)]
    pub fn check(&self, mut entries: impl ExactSizeIterator<Item = &'a u8>) -> Result<(), TableError> {
        let (blocks, checked) = (self.choice[0][0].database.blocks, self.checked.load(Ordering::Relaxed));
        let Some(blocks) = blocks.filter(|_| checked < CHECKED_SINGLY) else { return Ok(()) };
        let checked = checked + entries.len();
        if checked >= CHECKED_SINGLY {
            self.choice.iter().flatten().try_for_each(|view| view.database.checked_whole().map(drop))?;
        }
        // Another thread's count may be lost, which only puts that off.
        self.checked.store(checked, Ordering::Relaxed);
        entries.try_for_each(|entry| blocks.check_around(entry))
    }

    pub fn root<F: Form>(&self, problem: &Problem<F>) -> Result<Root<F>, TableError> {
        let (mut node, places) = (Node::<F>::new(problem.start), catalogue::places(problem.kind, &problem.start));
        let mut sums = [0; _];
        for (partition, views) in self.choice.iter().enumerate() {
            for (slot, view) in (F::PATTERNS * partition..).zip(views) {
                let state = view.state(&places);
                let distance = view.database.distance(state)?.ok_or_else(|| problem.inexact())?;
                node.place(slot, state.placing);
                node.phases |= u32::from(distance % 4) << (2 * slot);
                sums[partition] += Moves::from(distance);
            }
        }
        Ok(Root { node, sums })
    }
}

impl<F: Form> Root<F> {
    /// The least number of moves that the tables allow.
    pub fn estimate(&self) -> Moves {
        self.sums.into_iter().max().unwrap_or_default()
    }

    /// The node for paths of `bound` moves: the estimate, or more by an even number.
    pub fn with_bound(&self, bound: Moves) -> Node<F> {
        let mut node = self.node;
        (node.left, node.spare) = (bound, self.sums.map(|sum| ((bound - sum) / 2) as u8));
        node
    }
}
