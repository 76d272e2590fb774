//! The inner loop: replaces the top nodes of a stack by their children.
//!
//! A depth-first search waits for memory and mispredicts a branch at nearly every node. So this takes many nodes at
//! once, through stages that have no branches. One stage asks for all their table entries, and the next finds them in
//! the cache. What the first partition cuts off is not looked up in the second.
//!
//! The stack stays sorted, with the first path in the order on top. Its top is also its deepest part, so the goal is
//! met by each path in turn, just as it would be one node at a time.

use super::{
    heuristic::{Heuristic, SLIDES},
    node::{Form, Node, PARTITIONS, Packed, Step},
    problem::Problem,
    transpositions::{Key, TranspositionCache},
};
use crate::{
    cpu,
    patterns::database::{
        geometry::Cells,
        lookup::{Entry, Placing},
    },
    table::TableError,
};

/// The nodes taken at once. Each has up to three children, or the root four, so a byte numbers them all.
pub const BATCH: usize = 64;
const ROOM: usize = 256;

/// A child that is not yet built.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Child<'a> {
    /// The entry for the partition being tried, and the parent's distance and spare rises there.
    byte: &'a u8,
    bit: u8,
    distance: u8,
    spare: u8,
    taken: [Cells; PARTITIONS],
    orders: [u16; PARTITIONS],
    slots: [u8; PARTITIONS],
    rises: [bool; PARTITIONS],
}

/// The stages' work space. Children are known by their numbers.
struct Stages<'a, F: Form> {
    parents: [Node<F>; BATCH],
    /// For each child, its step's index and its parent's.
    origins: [[u8; 2]; ROOM + 4],
    children: [Child<'a>; ROOM],
    /// The children that are still within the bound.
    alive: [u8; ROOM],
    /// By a child's place among those.
    keys: [Key<F::Board>; ROOM],
}

pub struct Expander<'a, F: Form> {
    pub transpositions: TranspositionCache<F::Board>,
    stages: Box<Stages<'a, F>>,
}

impl<'a, F: Form> Expander<'a, F> {
    pub fn new() -> Expander<'a, F> {
        let child = Child {
            byte: &0,
            bit: 0,
            distance: 0,
            spare: 0,
            taken: [0; _],
            orders: [0; _],
            slots: [0; _],
            rises: [false; _],
        };
        let stages = Stages {
            parents: [Node::new(F::Board::default()); _],
            origins: [[0; 2]; _],
            children: [child; _],
            alive: [0; _],
            keys: [Key::default(); _],
        };
        Expander { transpositions: TranspositionCache::new(), stages: Box::new(stages) }
    }

    /// Returns the number of children tried. The top node must have a move left.
    pub fn expand(
        &mut self,
        problem: &Problem<F>,
        heuristic: &Heuristic<'a>,
        stack: &mut Vec<Node<F>>,
    ) -> Result<usize, TableError> {
        let (stages, transpositions) = (&mut *self.stages, &mut self.transpositions);
        cpu::widest(
            #[inline(always)]
            move || {
                let tried = stages.list(problem, stack);
                let alive = stages.try_partition::<0>(heuristic, tried)?;
                let alive = stages.try_partition::<1>(heuristic, alive)?;
                let alive = stages.drop_transpositions(problem, transpositions, alive);
                stages.push(problem, alive, stack);
                Ok(tried)
            },
        )
    }
}

impl<'a, F: Form> Stages<'a, F> {
    /// Takes the parents off the stack, and numbers their children in the order.
    #[inline(always)]
    fn list(&mut self, problem: &Problem<F>, stack: &mut Vec<Node<F>>) -> usize {
        let rest = stack.len().saturating_sub(BATCH);
        let parents = &mut self.parents[..stack.len() - rest];
        parents.copy_from_slice(&stack[rest..]);
        stack.truncate(rest);

        let mut count = 0;
        for (index, parent) in parents.iter().enumerate().rev() {
            let onward = &problem.onward[parent.last.index()];
            let origins = onward.steps + index as u64 * 0x0100_0100_0100_0100;
            self.origins[count % ROOM..][..4].as_flattened_mut().copy_from_slice(&origins.to_le_bytes());
            count += onward.count;
        }
        count
    }

    #[inline(always)]
    fn origin(&self, child: usize) -> (&Node<F>, Step) {
        let [step, parent] = self.origins[child];
        (&self.parents[usize::from(parent) % BATCH], Step(step))
    }

    /// The number of the child at this place among the living. Before the first partition, that is all of them.
    #[inline(always)]
    fn living<const PARTITION: usize>(&self, at: usize) -> usize {
        if PARTITION == 0 { at } else { self.alive[at].into() }
    }

    /// Keeps the children that this partition leaves within the bound.
    #[inline(always)]
    fn try_partition<const PARTITION: usize>(
        &mut self,
        heuristic: &Heuristic<'a>,
        alive: usize,
    ) -> Result<usize, TableError> {
        let places = 0..alive.min(ROOM);
        for at in places.clone() {
            self.look_up::<PARTITION>(heuristic, self.living::<PARTITION>(at));
        }
        if let Some(blocks) = heuristic.blocks {
            for at in places.clone() {
                blocks.check_around(self.children[self.living::<PARTITION>(at)].byte)?;
            }
        }
        let mut kept = 0;
        for at in places {
            let index = self.living::<PARTITION>(at);
            let child = &mut self.children[index];
            let rises = Entry { byte: child.byte, bit: child.bit }.rises_from(child.distance);
            child.rises[PARTITION] = rises;
            let is_within = u8::from(rises) <= child.spare;
            self.alive[kept % ROOM] = index as u8;
            kept += usize::from(is_within);
        }
        Ok(kept)
    }

    #[inline(always)]
    fn look_up<const PARTITION: usize>(&mut self, heuristic: &Heuristic<'a>, index: usize) {
        let (parent, step) = self.origin(index);
        let tile = &heuristic.tiles[PARTITION][parent.board.tile(step.to())];
        let (slot, slide) =
            (usize::from(tile.slot), &heuristic.slides[(usize::from(tile.slides) + step.index()) % SLIDES]);
        let before = parent.placing(PARTITION, slot);
        let passings = slide.passed[..F::PASSED].iter().map(|&offset| tile.passing[parent.board.at(offset)]);
        let gain = passings.fold(0, u16::wrapping_add).wrapping_mul(slide.sign);
        let (taken, order) = (F::narrowed(before.taken ^ slide.cells).into(), before.order.wrapping_add(gain));
        let mut lookup = tile.lookup;
        lookup.sets = F::CELLS.map_or(lookup.sets, |cells| lookup.sets.on(cells));
        let entry = lookup.entry(Placing { taken, order }, slide.domino);
        cpu::prefetch(entry.byte);

        let (distance, spare) = (parent.distances[PARTITION].as_ref()[slot], parent.spare[PARTITION]);
        let child = &mut self.children[index];
        (child.byte, child.bit, child.distance, child.spare) = (entry.byte, entry.bit, distance, spare);
        (child.taken[PARTITION], child.orders[PARTITION], child.slots[PARTITION]) = (taken, order, slot as u8);
    }

    #[inline(always)]
    fn drop_transpositions(
        &mut self,
        problem: &Problem<F>,
        transpositions: &mut TranspositionCache<F::Board>,
        alive: usize,
    ) -> usize {
        for at in 0..alive.min(ROOM) {
            let index = usize::from(self.alive[at]);
            let ((parent, step), rises) = (self.origin(index), self.children[index].rises);
            let spare = (parent.spare[0] - u8::from(rises[0])).min(parent.spare[1] - u8::from(rises[1]));
            self.keys[at] = transpositions.key(&problem.after(&parent.board, step), spare);
        }
        let mut admits = transpositions.gate();
        let mut kept = 0;
        for at in 0..alive.min(ROOM) {
            let index = usize::from(self.alive[at]);
            let admitted = admits(self.keys[at], self.origin(index).0.left);
            self.alive[kept % ROOM] = index as u8;
            kept += usize::from(admitted);
        }
        kept
    }

    /// Copies each child's parent to the stack, and then changes what differs.
    #[inline(always)]
    fn push(&self, problem: &Problem<F>, alive: usize, stack: &mut Vec<Node<F>>) {
        let last_first = self.alive[..alive].iter().rev().map(|&index| usize::from(index));
        let base = stack.len();
        stack.extend(last_first.clone().map(|index| *self.origin(index).0));
        for (node, index) in stack[base..].iter_mut().zip(last_first) {
            let (child, (_, step)) = (&self.children[index], self.origin(index));
            node.board = problem.after(&node.board, step);
            node.last = step;
            node.left -= 1;
            node.trail.set(node.left, problem.directions[step.index()]);
            for partition in 0..PARTITIONS {
                let (slot, rises) = (usize::from(child.slots[partition]), u8::from(child.rises[partition]));
                node.place(partition, slot, Placing { taken: child.taken[partition], order: child.orders[partition] });
                let distance = &mut node.distances[partition].as_mut()[slot];
                *distance = distance.wrapping_add(2 * rises).wrapping_sub(1);
                node.spare[partition] -= rises;
            }
        }
    }
}
