//! The nodes of a failed pass that came nearest to the goal.
//!
//! The tables fall short mostly far from the goal, so an optimal path tends to stay within the bound before its own
//! until late. When any optimal path will do, going on from the deepest nodes of the last pass usually finds one, for a
//! small part of the cost of a pass.

use std::cmp::Reverse;

use super::node::{Form, Moves, Node};

/// The part of a pass's nodes that is kept.
const ONE_IN: u64 = 32;
const FEWEST: u64 = 16;

pub struct Leads<F: Form> {
    nodes: Vec<Node<F>>,
    room: usize,
    /// Only a node with fewer moves left than this is kept.
    threshold: Moves,
}

impl<F: Form> Leads<F> {
    /// For a pass of about this many nodes.
    pub fn new(nodes: u64) -> Leads<F> {
        Leads { nodes: Vec::new(), room: (nodes / ONE_IN).clamp(FEWEST, F::MOST_LEADS) as usize, threshold: Moves::MAX }
    }

    pub fn none() -> Leads<F> {
        Leads { nodes: Vec::new(), room: 0, threshold: 0 }
    }

    /// `nodes` are part of a stack, so the deepest come last.
    #[inline]
    pub fn note(&mut self, nodes: &[Node<F>]) {
        let deep = nodes.iter().rev().take_while(|node| node.left < self.threshold).count();
        self.nodes.extend_from_slice(&nodes[nodes.len() - deep..]);
        if self.nodes.len() > 2 * self.room {
            self.trim();
        }
    }

    pub fn merge(&mut self, other: Leads<F>) {
        self.nodes.extend(other.nodes);
        self.trim();
    }

    /// A stack for the next bound.
    pub fn into_stack(mut self) -> Vec<Node<F>> {
        self.trim();
        self.nodes.sort_unstable_by_key(|node| Reverse(node.left));
        for node in &mut self.nodes {
            node.left += 2;
            node.spare = node.spare.map(|spare| spare + 1);
        }
        self.nodes
    }

    fn trim(&mut self) {
        if self.nodes.len() > self.room {
            self.threshold = self.nodes.select_nth_unstable_by_key(self.room, |node| node.left).1.left;
            self.nodes.truncate(self.room);
        }
    }
}
