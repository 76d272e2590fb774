//! The inner loop: replaces the top nodes of a stack by their children.
//!
//! A depth-first search waits for memory and mispredicts a branch at nearly every node. So this takes many nodes at
//! once, through stages that have no branches. One stage asks for all their table entries, and the next finds them in
//! the cache. The stack stays sorted, with the first path in the order on top. Its top is also its deepest part, so the
//! goal is met by each path in turn, just as it would be one node at a time.

use super::{
    course::Course,
    guide::{Entry, Slot},
    node::{self, Node, Placing, Step, VIEWS},
    visited::Visited,
};
use crate::{fifteen::cpu, fifteen::pattern::cells::Cells, table::TableError};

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
    /// The entry for the view being tried.
    byte: &'a u8,
    bit: u8,
    placings: [Placing; VIEWS],
    slots: [Slot; VIEWS],
    rises: [bool; VIEWS],
}

pub struct Expander<'a> {
    pub visited: Visited,
    parents: [Node; BATCH],
    /// For each child, its parent and its step.
    origins: [(u8, Step); ROOM + 4],
    children: [Child<'a>; ROOM],
    /// The children that are still within the bound.
    alive: [u8; ROOM],
}

impl<'a> Expander<'a> {
    pub fn new() -> Box<Expander<'a>> {
        let child = Child {
            byte: &0,
            bit: 0,
            placings: Default::default(),
            slots: [Slot::First; VIEWS],
            rises: [false; VIEWS],
        };
        Box::new(Expander {
            visited: Visited::default(),
            parents: [Node::default(); BATCH],
            origins: [Default::default(); ROOM + 4],
            children: [child; ROOM],
            alive: [0; ROOM],
        })
    }

    /// Returns the number of children tried. The top node must have a move left.
    pub fn expand(&mut self, course: &Course<'a>, stack: &mut Vec<Node>) -> Result<usize, TableError> {
        cpu::widest(
            #[inline(always)]
            || {
                let tried = self.list(course, stack);
                let alive = self.try_view::<0>(course, tried)?;
                let alive = self.try_view::<1>(course, alive)?;
                let alive = self.drop_visited(alive);
                self.push(course, alive, stack);
                Ok(tried)
            },
        )
    }

    #[inline(always)]
    fn list(&mut self, course: &Course<'a>, stack: &mut Vec<Node>) -> usize {
        let rest = stack.len().saturating_sub(BATCH);
        let mut count = 0;
        for (index, (parent, node)) in self.parents.iter_mut().zip(stack[rest..].iter().rev()).enumerate() {
            *parent = *node;
            let onward = &course.onward[node.last.index()];
            self.origins[count % ROOM..][..4].copy_from_slice(&onward.steps.map(|step| (index as u8, step)));
            count += usize::from(onward.count);
        }
        stack.truncate(rest);
        self.alive = const {
            let mut all = [0; ROOM];
            let mut index = 0;
            while index < ROOM {
                all[index] = index as u8;
                index += 1;
            }
            all
        };
        count
    }

    /// Keeps the children that this view's tables leave within the bound.
    #[inline(always)]
    fn try_view<const VIEW: usize>(&mut self, course: &Course<'a>, alive: usize) -> Result<usize, TableError> {
        let tiles = &course.guide.tiles[VIEW];
        for &index in &self.alive[..alive] {
            let (parent, step) = self.origins[usize::from(index)];
            let parent = &self.parents[usize::from(parent) % BATCH];
            let slide = &SLIDES[VIEW][step.index()];
            let tile = &tiles[parent.board.tile(step.to())];
            let [first, second, third] = slide.passed.map(|shift| tile.passing[parent.board.at_shift(shift)]);
            let gain = first.wrapping_add(second).wrapping_add(third).wrapping_mul(slide.sign);
            let before = parent.placings[VIEW][tile.slot as usize];
            let placing = Placing { taken: before.taken ^ slide.cells, order: before.order.wrapping_add(gain) };
            let entry = tile.lookup.entry(placing, slide.blank.into());
            cpu::prefetch(entry.byte);

            let child = &mut self.children[usize::from(index)];
            child.byte = entry.byte;
            child.bit = entry.bit;
            child.placings[VIEW] = placing;
            child.slots[VIEW] = tile.slot;
        }

        if let Some(blocks) = course.guide.blocks {
            for &index in &self.alive[..alive] {
                blocks.check_around(self.children[usize::from(index)].byte)?;
            }
        }

        let mut kept = 0;
        for at in 0..alive.min(ROOM) {
            let index = self.alive[at];
            let child = &mut self.children[usize::from(index)];
            let parent = &self.parents[usize::from(self.origins[usize::from(index)].0) % BATCH];
            let entry = Entry { byte: child.byte, bit: child.bit };
            let rises = entry.rises_from(parent.distances[VIEW][child.slots[VIEW] as usize]);
            child.rises[VIEW] = rises;
            self.alive[kept % ROOM] = index;
            kept += usize::from(u8::from(rises) <= parent.spare[VIEW]);
        }
        Ok(kept)
    }

    #[inline(always)]
    fn drop_visited(&mut self, alive: usize) -> usize {
        let mut kept = 0;
        for at in 0..alive.min(ROOM) {
            let index = self.alive[at];
            let (parent, step) = self.origins[usize::from(index)];
            let parent = &self.parents[usize::from(parent) % BATCH];
            self.alive[kept % ROOM] = index;
            kept += usize::from(self.visited.admits(parent.board.after(step), parent.left));
        }
        kept
    }

    #[inline(always)]
    fn push(&self, course: &Course<'a>, alive: usize, stack: &mut Vec<Node>) {
        let last_first = self.alive[..alive].iter().rev().map(|&index| usize::from(index));
        let base = stack.len();
        stack.extend(last_first.clone().map(|index| self.parents[usize::from(self.origins[index].0) % BATCH]));
        for (node, index) in stack[base..].iter_mut().zip(last_first) {
            let (child, step) = (&self.children[index], self.origins[index].1);
            node.board = node.board.after(step);
            node.last = step;
            node.left -= 1;
            node.trail.set(node.left, course.directions[step.index()]);
            for view in 0..VIEWS {
                let (slot, rises) = (child.slots[view] as usize, u8::from(child.rises[view]));
                node.placings[view][slot] = child.placings[view];
                node.distances[view][slot] = node.distances[view][slot].wrapping_add(2 * rises).wrapping_sub(1);
                node.spare[view] -= rises;
            }
        }
    }
}
