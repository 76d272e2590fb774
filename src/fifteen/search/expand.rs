//! The inner loop: replaces the top nodes of a stack by their children.
//!
//! A depth-first search waits for memory and mispredicts a branch at nearly every node. So this takes many nodes at
//! once, through stages that have no branches. One stage asks for all their table entries, and the next finds them in
//! the cache. The stack stays sorted, with the first path in the order on top. Its top is also its deepest part, so the
//! goal is met by each path in turn, just as it would be one node at a time.

use super::{
    heuristic::{Entry, Heuristic, Slot},
    node::{self, Node, Packed, Placing, Step, VIEWS},
    problem::Problem,
    transpositions::TranspositionCache,
};
use crate::{cpu, fifteen::pattern::cells::Cells, table::TableError};

/// The nodes taken at once. Each has up to three children, or the root four, so a byte numbers them all.
pub const BATCH: usize = 64;
const ROOM: usize = 256;

/// What a step does in one view.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Slide {
    /// The two cells.
    cells: Cells,
    /// 1 if the tile goes on in reading order, and -1 if it goes back.
    sign: u16,
    /// The blank's new cell.
    blank: u8,
    /// Where the board has the cells that the tile passes. A sideways move passes none, and names the blank's.
    passed: [u8; 3],
}

static SLIDES: [[Slide; Step::COUNT]; VIEWS] = {
    let mut slides = [[Slide { cells: 0, sign: 0, blank: 0, passed: [0; 3] }; Step::COUNT]; VIEWS];
    let mut index = 0;
    while index < VIEWS * Step::COUNT {
        let (view, step) = (index / Step::COUNT, Step::new(index / 16 % 16, index % 16));
        let (from, to) = (node::in_view(view, step.from()), node::in_view(view, step.to()));
        let slide = &mut slides[view][step.index()];
        slide.cells = 1 << from | 1 << to;
        slide.sign = if to < from { 1 } else { u16::MAX };
        slide.blank = to as u8;
        let mut between = 0;
        while between < 3 {
            let cell = if from.abs_diff(to) == 4 { (from + to) / 2 - 1 + between } else { from };
            slide.passed[between] = 4 * node::in_view(view, cell) as u8;
            between += 1;
        }
        index += 1;
    }
    slides
};

/// A child that is not yet built.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Child<'a> {
    /// The entry for the view being tried, and the parent's distance and spare rises there.
    byte: &'a u8,
    bit: u8,
    distance: u8,
    spare: u8,
    placings: [Placing; VIEWS],
    slots: [Slot; VIEWS],
    rises: [bool; VIEWS],
    board: Packed,
}

/// The stages' work space. Children are known by their numbers.
struct Bench<'a> {
    parents: [Node; BATCH],
    /// For each child, its step's index and its parent's.
    origins: [[u8; 2]; ROOM + 4],
    children: [Child<'a>; ROOM],
    /// The children that are still within the bound.
    alive: [u8; ROOM],
}

pub struct Expander<'a> {
    pub transpositions: TranspositionCache,
    bench: Box<Bench<'a>>,
}

impl<'a> Expander<'a> {
    pub fn new() -> Expander<'a> {
        let child = Child {
            byte: &0,
            bit: 0,
            distance: 0,
            spare: 0,
            placings: Default::default(),
            slots: [Slot::First; VIEWS],
            rises: [false; VIEWS],
            board: Packed::default(),
        };
        let parents = [Node::default(); BATCH];
        let bench = Bench { parents, origins: [[0; 2]; ROOM + 4], children: [child; ROOM], alive: [0; ROOM] };
        Expander { transpositions: TranspositionCache::default(), bench: Box::new(bench) }
    }

    /// Returns the number of children tried. The top node must have a move left.
    pub fn expand(&mut self, problem: &Problem<'a>, stack: &mut Vec<Node>) -> Result<usize, TableError> {
        let (bench, transpositions) = (&mut *self.bench, &mut self.transpositions);
        cpu::widest(
            #[inline(always)]
            move || {
                let tried = bench.list(problem, stack);
                let alive = bench.try_view::<0>(problem.heuristic, tried)?;
                let alive = bench.try_view::<1>(problem.heuristic, alive)?;
                let alive = bench.drop_transpositions(transpositions, alive);
                bench.push(problem, alive, stack);
                Ok(tried)
            },
        )
    }
}

impl<'a> Bench<'a> {
    /// Takes the parents off the stack, and numbers their children in the order.
    #[inline(always)]
    fn list(&mut self, problem: &Problem<'a>, stack: &mut Vec<Node>) -> usize {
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
    fn origin(&self, child: usize) -> (&Node, Step) {
        let [step, parent] = self.origins[child];
        (&self.parents[usize::from(parent) % BATCH], Step::from_index(step))
    }

    /// The number of the child at this place among the living. Before the first view, that is all of them.
    #[inline(always)]
    fn living<const VIEW: usize>(&self, at: usize) -> usize {
        if VIEW == 0 { at } else { self.alive[at].into() }
    }

    /// Keeps the children that this view's tables leave within the bound.
    #[inline(always)]
    fn try_view<const VIEW: usize>(&mut self, heuristic: &Heuristic<'a>, alive: usize) -> Result<usize, TableError> {
        let places = 0..alive.min(ROOM);
        for at in places.clone() {
            self.look_up::<VIEW>(heuristic, self.living::<VIEW>(at));
        }
        if let Some(blocks) = heuristic.blocks {
            for at in places.clone() {
                blocks.check_around(self.children[self.living::<VIEW>(at)].byte)?;
            }
        }
        let mut kept = 0;
        for at in places {
            let index = self.living::<VIEW>(at);
            let child = &mut self.children[index];
            let rises = Entry { byte: child.byte, bit: child.bit }.rises_from(child.distance);
            child.rises[VIEW] = rises;
            let is_within = u8::from(rises) <= child.spare;
            self.alive[kept % ROOM] = index as u8;
            kept += usize::from(is_within);
        }
        Ok(kept)
    }

    #[inline(always)]
    fn look_up<const VIEW: usize>(&mut self, heuristic: &Heuristic<'a>, index: usize) {
        let (parent, step) = self.origin(index);
        let slide = &SLIDES[VIEW][step.index()];
        let tile = &heuristic.tiles[VIEW][parent.board.tile(step.to())];
        let [first, second, third] = slide.passed.map(|shift| tile.passing[parent.board.at_shift(shift)]);
        let gain = first.wrapping_add(second).wrapping_add(third).wrapping_mul(slide.sign);
        let before = parent.placings[VIEW][tile.slot as usize];
        let placing = Placing { taken: before.taken ^ slide.cells, order: before.order.wrapping_add(gain) };
        let entry = tile.lookup.entry(placing, slide.blank.into());
        cpu::prefetch(entry.byte);

        let (distance, spare) = (parent.distances[VIEW][tile.slot as usize], parent.spare[VIEW]);
        let child = &mut self.children[index];
        child.byte = entry.byte;
        child.bit = entry.bit;
        child.distance = distance;
        child.spare = spare;
        child.placings[VIEW] = placing;
        child.slots[VIEW] = tile.slot;
    }

    #[inline(always)]
    fn drop_transpositions(&mut self, transpositions: &mut TranspositionCache, alive: usize) -> usize {
        for at in 0..alive.min(ROOM) {
            let index = usize::from(self.alive[at]);
            let (parent, step) = self.origin(index);
            let board = parent.board.after(step);
            transpositions.prefetch(board);
            self.children[index].board = board;
        }
        let mut admits = transpositions.gate();
        let mut kept = 0;
        for at in 0..alive.min(ROOM) {
            let index = usize::from(self.alive[at]);
            let admitted = admits(self.children[index].board, self.origin(index).0.left);
            self.alive[kept % ROOM] = index as u8;
            kept += usize::from(admitted);
        }
        kept
    }

    /// Copies each child's parent to the stack, and then changes what differs.
    #[inline(always)]
    fn push(&self, problem: &Problem<'a>, alive: usize, stack: &mut Vec<Node>) {
        let last_first = self.alive[..alive].iter().rev().map(|&index| usize::from(index));
        let base = stack.len();
        stack.extend(last_first.clone().map(|index| *self.origin(index).0));
        for (node, index) in stack[base..].iter_mut().zip(last_first) {
            let (child, (_, step)) = (&self.children[index], self.origin(index));
            node.board = child.board;
            node.last = step;
            node.left -= 1;
            node.trail.set(node.left, problem.directions[step.index()]);
            for view in 0..VIEWS {
                let (slot, rises) = (child.slots[view] as usize, u8::from(child.rises[view]));
                node.placings[view][slot] = child.placings[view];
                node.distances[view][slot] = node.distances[view][slot].wrapping_add(2 * rises).wrapping_sub(1);
                node.spare[view] -= rises;
            }
        }
    }
}
