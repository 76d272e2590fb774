//! What a pass that finds no path leaves for the next.

use super::{
    leads::Leads,
    node::{Form, Node},
};

pub struct Notes<F: Form> {
    pub leads: Leads<F>,
    /// Nodes from all over the pass, to choose partitions by.
    pub sample: Sample<F>,
    pub nodes: u64,
}

impl<F: Form> Notes<F> {
    pub fn new(leads: Leads<F>) -> Notes<F> {
        Notes { leads, sample: Sample { nodes: Vec::new(), stride: 1, offered: 0 }, nodes: 0 }
    }

    /// Adds another thread's part of the pass.
    pub fn merge(&mut self, other: Notes<F>) {
        self.leads.merge(other.leads);
        self.sample.nodes.extend(other.sample.nodes);
        self.nodes += other.nodes;
    }
}

impl<F: Form> Default for Notes<F> {
    fn default() -> Notes<F> {
        Notes::new(Leads::none())
    }
}

/// Evenly spaced nodes of a stream whose length is not known: when it is full, every other one goes.
pub struct Sample<F: Form> {
    pub nodes: Vec<Node<F>>,
    /// A power of two.
    stride: usize,
    offered: usize,
}

impl<F: Form> Sample<F> {
    const ROOM: usize = 1 << 11;

    /// Offers one of these nodes.
    #[inline]
    pub fn offer(&mut self, nodes: &[Node<F>]) {
        self.offered += 1;
        if self.offered & (self.stride - 1) == 0 && !nodes.is_empty() {
            self.nodes.push(nodes[self.nodes.len() % nodes.len()]);
            if self.nodes.len() >= Self::ROOM {
                self.nodes = self.nodes.iter().copied().step_by(2).collect();
                self.stride *= 2;
            }
        }
    }
}
