//! The nodes of a failed pass that came nearest to the goal.
//!
//! The tables fall short mostly far from the goal, so an optimal path tends to stay within the bound before its own
//! until late. When any optimal path will do, going on from the deepest nodes of the last pass usually finds one, for a
//! small part of the cost of a pass.

use std::cmp::Reverse;

use super::node::Node;

/// The part of a pass's nodes that is kept.
const ONE_IN: u64 = 32;
const FEWEST: u64 = 16;
const MOST: u64 = 1 << 15;

#[derive(Default)]
pub struct Leads {
    nodes: Vec<Node>,
    room: usize,
    /// Only a node with fewer moves left than this is kept.
    threshold: u8,
}

impl Leads {
    /// For a pass of about this many nodes. The default keeps none.
    pub fn new(nodes: u64) -> Leads {
        Leads { nodes: Vec::new(), room: (nodes / ONE_IN).clamp(FEWEST, MOST) as usize, threshold: u8::MAX }
    }

    /// `nodes` are part of a stack, so the deepest come last.
    #[inline]
    pub fn note(&mut self, nodes: &[Node]) {
        let deep = nodes.iter().rev().take_while(|node| node.left < self.threshold).count();
        self.nodes.extend_from_slice(&nodes[nodes.len() - deep..]);
        if self.nodes.len() > 2 * self.room {
            self.trim();
        }
    }

    pub fn merge(&mut self, other: Leads) {
        self.nodes.extend(other.nodes);
        self.trim();
    }

    /// A stack for the next bound.
    pub fn into_stack(mut self) -> Vec<Node> {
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
