//! The inner loop: replaces the top nodes of a stack by their children.
//!
//! A depth-first search waits for memory and mispredicts a branch at nearly every node. So this takes many nodes at
//! once, through stages that have no branches. Each stage asks for what the next will read, which then finds it in the
//! cache: a set's regions, a table's entry, or a slot of the transposition cache. What the first partition cuts off is
//! not looked up in the second.
//!
//! The stack stays sorted, with the first path in the order on top. Its top is also its deepest part, so the goal is
//! met by each path in turn, just as it would be one node at a time.

use super::{
    heuristic::{Heuristic, SLIDES},
    node::{Form, Node, PARTITIONS, Packed, Step, TILES},
    problem::Problem,
    transpositions::{Key, TranspositionCache},
};
use crate::{
    base::cpu,
    error::TableError,
    search::patterns::database::{
        geometry::Cells,
        lookup::{self, Entry, Placing},
        planes::Regions,
    },
};

/// Each node of a batch has up to three children, or the root four, so a byte numbers them all.
const ROOM: usize = 256;

/// A child that is not yet built: what differs from its parent.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Child {
    /// The one that moves.
    tile: u8,
    taken: [Cells; PARTITIONS],
    orders: [u16; PARTITIONS],
    slots: [u8; PARTITIONS],
    rises: [u8; PARTITIONS],
}

/// A child's lookup in the partition being tried.
#[derive(Clone, Copy)]
struct Probe<'a> {
    regions: &'a Regions,
    domino: u8,
    /// The entry that those lead to.
    byte: &'a u8,
    bit: u8,
    /// The parent's.
    distance: u8,
    spare: u8,
}

/// The stages' work space. Children are known by their numbers.
struct Stages<'a, F: Form> {
    /// For each child, its step's index and its parent's.
    origins: [[u8; 2]; ROOM + 4],
    children: [Child; ROOM],
    /// The children that are still within the bound.
    alive: [u8; ROOM],
    /// By a child's place among those.
    probes: [Probe<'a>; ROOM],
    keys: [Key<F::Board>; ROOM],
    /// Filled from the end, so that the first child comes to lie on top of the stack. It has a box of its own, since the
    /// stages are first made on the thread's stack, which may be small.
    built: Box<[Node<F>; ROOM]>,
}

pub struct Expander<'a, F: Form> {
    pub transpositions: TranspositionCache<F::Board>,
    stages: Box<Stages<'a, F>>,
}

impl<'a, F: Form> Expander<'a, F> {
    pub fn new() -> Expander<'a, F> {
        const { assert!(3 * F::BATCH < ROOM) };
        let stages = Stages {
            origins: [[0; 2]; _],
            children: [Child::default(); _],
            alive: [0; _],
            probes: [Probe { regions: &[0; _], byte: &0, domino: 0, bit: 0, distance: 0, spare: 0 }; _],
            keys: [Key::default(); _],
            built: vec![Node::new(F::Board::default()); ROOM].try_into().ok().expect("that is the length"),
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
                let rest = stack.len().saturating_sub(F::BATCH);
                let parents = &stack[rest..];
                let tried = stages.list(problem, parents);
                let alive = stages.try_partition::<0>(heuristic, parents, tried)?;
                let alive = stages.try_partition::<1>(heuristic, parents, alive)?;
                stages.make_keys(problem, transpositions, parents, alive);
                let children = stages.build(problem, transpositions, parents, alive);
                stack.truncate(rest);
                stack.extend_from_slice(children);
                Ok(tried)
            },
        )
    }
}

impl<'a, F: Form> Stages<'a, F> {
    /// Numbers the children in the order.
    #[inline(always)]
    fn list(&mut self, problem: &Problem<F>, parents: &[Node<F>]) -> usize {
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
    fn origin<'p>(&self, parents: &'p [Node<F>], child: usize) -> (&'p Node<F>, Step) {
        let [step, parent] = self.origins[child];
        (&parents[usize::from(parent)], Step(step))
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
        parents: &[Node<F>],
        alive: usize,
    ) -> Result<usize, TableError> {
        let places = 0..alive.min(ROOM);
        for at in places.clone() {
            self.place::<PARTITION>(heuristic, parents, at);
        }
        for at in places.clone() {
            let (child, probe) = (&self.children[self.living::<PARTITION>(at)], &mut self.probes[at]);
            let lookup = &heuristic.tiles[PARTITION][usize::from(child.tile) % TILES].lookup;
            let entry = lookup.entry(probe.regions, probe.domino, child.orders[PARTITION]).prefetched();
            (probe.byte, probe.bit) = (entry.byte, entry.bit);
        }
        if let Some(blocks) = heuristic.blocks {
            for at in places.clone() {
                blocks.check_around(self.probes[at].byte)?;
            }
        }
        let mut kept = 0;
        for at in places {
            let (index, Probe { byte, bit, distance, spare, .. }) = (self.living::<PARTITION>(at), self.probes[at]);
            let rises = u8::from(Entry { byte, bit }.rises_from(distance));
            self.children[index].rises[PARTITION] = rises;
            self.alive[kept % ROOM] = index as u8;
            kept += usize::from(rises <= spare);
        }
        Ok(kept)
    }

    /// Moves the child's tile in its pattern, and asks for the regions of the cells that the pattern then takes.
    #[inline(always)]
    fn place<const PARTITION: usize>(&mut self, heuristic: &Heuristic<'a>, parents: &[Node<F>], at: usize) {
        let index = self.living::<PARTITION>(at);
        let (parent, step) = self.origin(parents, index);
        let (child, probe) = (&mut self.children[index], &mut self.probes[at]);
        if PARTITION == 0 {
            child.tile = parent.board.tile(step.to()) as u8;
        }
        let tile = &heuristic.tiles[PARTITION][usize::from(child.tile) % TILES];
        // A fixed partition has one turn, so its slide need not wait for the tile.
        let slides = if F::ADAPTS { tile.slides.into() } else { PARTITION * Step::COUNT };
        let (slot, slide) = (usize::from(tile.slot), &heuristic.slides[(slides + usize::from(step.0)) % SLIDES]);
        let before = parent.placing(PARTITION, slot);
        let passings = (0..F::PASSED).map(|at| tile.passing[parent.board.at((slide.passed >> (8 * at)) as u8)]);
        let gain = passings.fold(0, u16::wrapping_add).wrapping_mul(slide.sign);
        let (taken, order) = (F::narrowed(before.taken ^ slide.cells).into(), before.order.wrapping_add(gain));
        (child.taken[PARTITION], child.orders[PARTITION], child.slots[PARTITION]) = (taken, order, slot as u8);
        (probe.distance, probe.spare) = (parent.distances[PARTITION].as_ref()[slot], parent.spare[PARTITION]);
        (probe.regions, probe.domino) = (tile.lookup.sets.cut_after(F::HALF).regions(taken), slide.domino);
        cpu::prefetch(probe.regions);
    }

    #[inline(always)]
    fn make_keys(
        &mut self,
        problem: &Problem<F>,
        transpositions: &TranspositionCache<F::Board>,
        parents: &[Node<F>],
        alive: usize,
    ) {
        let key = transpositions.keys();
        for at in 0..alive.min(ROOM) {
            let index = usize::from(self.alive[at]);
            let ((parent, step), Child { tile, rises, .. }) = (self.origin(parents, index), self.children[index]);
            let spare = (parent.spare[0] - rises[0]).min(parent.spare[1] - rises[1]);
            self.keys[at] = key(&problem.after(&parent.board, step, tile), spare);
        }
    }

    /// Copies each child's parent, and changes what differs. The next child takes the place of a transposition.
    #[inline(always)]
    fn build(
        &mut self,
        problem: &Problem<F>,
        transpositions: &mut TranspositionCache<F::Board>,
        parents: &[Node<F>],
        alive: usize,
    ) -> &[Node<F>] {
        let (mut admits, mut free) = (transpositions.gate(), ROOM - 1);
        for at in 0..alive.min(ROOM) {
            let index = usize::from(self.alive[at]);
            let (parent, step) = self.origin(parents, index);
            let (child, node) = (&self.children[index], &mut self.built[free % ROOM]);
            *node = *parent;
            (node.board, node.last, node.left) =
                (problem.after(&parent.board, step, child.tile), step, parent.left - 1);
            node.trail.set(node.left, problem.directions[step.index()]);
            for partition in 0..PARTITIONS {
                let (slot, rises) = (usize::from(child.slots[partition]), child.rises[partition]);
                node.place(partition, slot, Placing { taken: child.taken[partition], order: child.orders[partition] });
                let distance = parent.distances[partition].as_ref()[slot];
                node.distances[partition].as_mut()[slot] = lookup::stepped(distance, rises);
                node.spare[partition] = parent.spare[partition] - rises;
            }
            free -= usize::from(admits(self.keys[at], parent.left));
        }
        &self.built[free + 1..]
    }
}
