//! The nodes of a failed pass that came nearest to the goal.
//!
//! The tables fall short mostly far from the goal, so an optimal path tends to stay within the bound before its own
//! until late. When any optimal path will do, going on from the deepest nodes of the last pass usually finds one, for a
//! small part of the cost of a pass.

use std::cmp::Reverse;

use super::node::{Form, Moves, Node};

const FEWEST: u64 = 16;

/// A pass keeps one lead in this many nodes, or none. `upper` is the length of the beam's path.
pub fn one_in(bound: Moves, upper: Option<u32>) -> Option<u64> {
    match upper {
        None => Some(64),
        // If this pass fails, that path is optimal.
        Some(upper) if upper == u32::from(bound) + 2 => None,
        // A wider beam will mostly find the path first.
        Some(_) => Some(512),
    }
}

pub struct Leads<F: Form> {
    /// Those that are counted, and some that no longer are.
    nodes: Vec<Node<F>>,
    /// How many have each number of moves left, up to the number at which they fill the room.
    counts: Vec<usize>,
    sum: usize,
    room: usize,
}

impl<F: Form> Leads<F> {
    /// Room for about so many, from a pass within this bound, or for none if the system refuses.
    pub fn new(room: u64, bound: Moves) -> Leads<F> {
        let room = room.clamp(FEWEST, F::MOST_LEADS) as usize;
        let mut nodes = Vec::new();
        match nodes.try_reserve_exact(3 * room) {
            Ok(()) => Leads { nodes, counts: vec![0; bound.into()], sum: 0, room },
            Err(_) => Leads::none(),
        }
    }

    pub fn none() -> Leads<F> {
        Leads { nodes: Vec::new(), counts: Vec::new(), sum: 0, room: 0 }
    }

    /// `nodes` are part of a stack, so the deepest come last.
    #[inline]
    pub fn note(&mut self, nodes: &[Node<F>]) {
        let wanted = self.counts.len().saturating_sub(usize::from(self.sum >= self.room));
        for node in nodes.iter().rev().take_while(|node| usize::from(node.left) < wanted) {
            self.nodes.push(*node);
            self.counts[usize::from(node.left)] += 1;
            self.sum += 1;
        }
        while let Some(count) = self.counts.pop_if(|count| self.sum - *count >= self.room) {
            self.sum -= count;
        }
        if self.nodes.len() > self.sum + self.room {
            self.drop_uncounted();
        }
    }

    pub fn merge(&mut self, other: Leads<F>) {
        other.nodes.chunks(1).for_each(|node| self.note(node));
    }

    /// A stack for the next bound.
    pub fn into_stack(mut self) -> Vec<Node<F>> {
        self.drop_uncounted();
        self.nodes.sort_unstable_by_key(|node| Reverse(node.left));
        self.nodes.drain(..self.sum.saturating_sub(self.room));
        for node in &mut self.nodes {
            node.left += 2;
            node.spare = node.spare.map(|spare| spare.saturating_add(1));
        }
        self.nodes
    }

    fn drop_uncounted(&mut self) {
        self.nodes.retain(|node| usize::from(node.left) < self.counts.len());
    }
}
