//! The search of up to 16 cells with coarser tables, of which the largest distance is the bound.
//!
//! It goes depth first, but with hundreds of nodes at a time. All their children are looked up in one table before the
//! next, so that the loads overlap, and only those that are left go on. A node has a word for each view, with two bits
//! for the class in each cell, so a slide of any length is a mask and a rotation.

use super::{
    halves::Halves,
    passes::{Explorer, Halt, Pass},
    sort::sorted,
    view::{View, inexact},
};
use crate::{
    base::cpu,
    error::TableError,
    format::{blocks::Blocks, mapping::Mapping},
    puzzle::{Grid, Order, Slide},
};

const VIEWS: usize = 8;
const BATCH: usize = 256;

/// A child's distance, by its parent's and its own entry. An entry of 3 is for a board that no move leads to.
static DISTANCES: [[u8; 4]; 256] = {
    let (mut distances, mut parent) = ([[u8::MAX; 4]; 256], 0);
    while parent < 254 {
        distances[parent][parent % 3] = parent as u8;
        distances[parent][(parent + 1) % 3] = parent as u8 + 1;
        distances[parent + 1][parent % 3] = parent as u8;
        parent += 1;
    }
    distances
};

/// What a slide does to one view's word.
#[derive(Clone, Copy, Default)]
struct Shift {
    moving: u32,
    rotation: u32,
    /// The blank's cell afterwards, and the bits before it.
    blank: u32,
    before: u32,
}

impl Shift {
    #[inline(always)]
    fn of(self, word: u32) -> u32 {
        word & !self.moving | (word & self.moving).rotate_left(self.rotation)
    }
}

struct Lookup<'a> {
    entries: &'a [u8],
    blocks: Option<Blocks<'a>>,
    halves: &'a Halves,
    /// By the step.
    shifts: Box<[Shift; 256]>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// A byte for each view.
    distances: u64,
    /// Its place in the view that is being looked up, and the byte there.
    index: u32,
    entries: u8,
    /// In the level above.
    parent: u16,
    step: u8,
}

#[derive(Clone, Default)]
struct Level {
    nodes: Vec<Node>,
    words: Vec<[u32; VIEWS]>,
}

pub struct Deep<'a> {
    start: &'a Grid,
    goal: &'a Grid,
    lookups: Vec<Lookup<'a>>,
    /// A step is a slide from one cell. These are the steps that may follow each, and last of all the first ones.
    onward: Vec<Vec<u8>>,
    slides: Vec<Slide>,
    /// The masks and the rotations of all views, to move their words at once.
    by_step: Vec<[[u32; VIEWS]; 2]>,
    root: Level,
}

impl<'a> Deep<'a> {
    pub fn new(views: &'a [View], start: &'a Grid, goal: &'a Grid, order: Order) -> Result<Deep<'a>, TableError> {
        let (shape, metric) = (goal.shape(), goal.metric());
        let from = |cell: usize, last| shape.slides(cell, metric, order, last).map(move |slide| (cell, slide));
        let steps: Vec<(usize, Slide)> = (0..shape.cells()).flat_map(|cell| from(cell, None)).collect();
        let line = |&(cell, slide): &(usize, Slide)| -> Vec<usize> {
            let cells = std::iter::successors(Some(cell), |&cell| shape.neighbour(cell, slide.direction));
            cells.take(usize::from(slide.tiles) + 1).collect()
        };
        let lines: Vec<Vec<usize>> = steps.iter().map(line).collect();
        let number = |step| steps.iter().position(|&other| other == step).unwrap_or_default() as u8;
        let ends = steps.iter().zip(&lines).map(|(&(_, slide), line)| (line[line.len() - 1], Some(slide)));
        let onward = ends.chain([(start.blank(), None)]).map(|(cell, last)| from(cell, last).map(number).collect());

        let mut measured = Vec::new();
        for (view, halves) in views.iter().filter_map(|view| Some((view, view.table().halves.as_deref()?))).take(VIEWS)
        {
            measured.push((u8::try_from(view.path(start, order)?.len()).or(Err(inexact(start)))?, view, halves));
        }
        // The view that knows most about the start prunes most.
        let by_distance = sorted(measured.len(), &|at| (!measured[at].0).into());
        let (mut lookups, mut words, mut distances) = (Vec::new(), [0; VIEWS], [0; VIEWS]);
        for (at, (distance, view, halves)) in by_distance.into_iter().map(|at| measured[at]).enumerate() {
            let bit = |cell: usize| 2 * view.cells.iter().position(|&other| other == cell).unwrap_or_default() as u32;
            let tiles = start.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
            words[at] = tiles.map(|(cell, &tile)| u32::from(view.classes[usize::from(tile)] - 1) << bit(cell)).sum();
            distances[at] = distance;
            let mut shifts = Box::new([Shift::default(); _]);
            for (shift, line) in shifts.iter_mut().zip(&lines) {
                let (moving, end) = (line[1..].iter().map(|&cell| 3 << bit(cell)).sum(), bit(line[line.len() - 1]));
                let rotation = bit(line[0]).wrapping_sub(bit(line[1]));
                *shift = Shift { moving, rotation, blank: end / 2, before: (1 << end) - 1 };
            }
            let (entries, blocks) = (view.tables.entries(view.table()), view.tables.mapping().map(Mapping::blocks));
            lookups.push(Lookup {
                entries,
                blocks: blocks.filter(|blocks| !blocks.have_passed(entries)),
                halves,
                shifts,
            });
        }
        if lookups.is_empty() {
            return Err(inexact(start));
        }
        let of_views = |step: usize, part: fn(Shift) -> u32| {
            std::array::from_fn(|view| lookups.get(view).map_or(0, |it| part(it.shifts[step])))
        };
        let by_step =
            (0..steps.len()).map(|step| [of_views(step, |it| it.moving), of_views(step, |it| it.rotation)]).collect();
        let root = Node { distances: u64::from_le_bytes(distances), step: steps.len() as u8, ..Node::default() };
        let (root, slides) = (Level { nodes: vec![root], words: vec![words] }, steps.iter().map(|it| it.1).collect());
        Ok(Deep { start, goal, lookups, onward: onward.collect(), slides, by_step, root })
    }

    /// Goes through the nodes of a level, all of which are within the bound.
    fn descend(
        &self,
        levels: &mut [Level],
        depth: usize,
        prefix: &[Slide],
        pass: &mut Pass<'_, '_>,
    ) -> Result<(), Halt> {
        let len = levels[depth].nodes.len();
        let Some(left) = pass.bound.checked_sub(depth as u32 + 1) else {
            return (0..len).try_for_each(|leaf| {
                // The tables can't tell the goal from boards that look like it.
                let path = self.path_to(leaf, levels);
                if self.start.after(&path).meets(self.goal) { pass.find(&path) } else { Ok(()) }
            });
        };
        for first in (0..len).step_by(BATCH) {
            let [parents, children] = levels.get_disjoint_mut([depth, depth + 1]).expect("each move has a level");
            children.nodes.clear();
            for (parent, node) in (first as u16..).zip(&parents.nodes[first..len.min(first + BATCH)]) {
                children.nodes.extend(self.onward[usize::from(node.step)].iter().map(|&step| Node {
                    parent,
                    step,
                    ..*node
                }));
            }
            if let Some(&slide) = prefix.get(depth) {
                children.nodes.retain(|child| self.slides[usize::from(child.step)] == slide);
            }
            pass.spend(children.nodes.len() as u64)?;
            cpu::widest(
                #[inline(always)]
                || self.prune(&parents.words, children, left),
            )?;
            self.descend(levels, depth + 1, prefix, pass)?;
        }
        Ok(())
    }

    /// Keeps the children that every view puts within `left` moves of the goal, and gives them their words.
    #[inline(always)]
    fn prune(&self, parents: &[[u32; VIEWS]], Level { nodes, words }: &mut Level, left: u32) -> Result<(), TableError> {
        let cells = self.goal.shape().cells() as u32;
        for (view, Lookup { entries, blocks, halves, shifts }) in (0..VIEWS).zip(&self.lookups) {
            let (all, mut kept) = (&mut nodes[..], 0);
            // Each loop waits for one kind of load, so that many of them are under way.
            for node in all.iter_mut() {
                let shift = shifts[usize::from(node.step)];
                let word = shift.of(parents[usize::from(node.parent)][view]);
                node.index = halves.rank(word & shift.before | word >> 2 & !shift.before) * cells + shift.blank;
            }
            all.iter_mut().for_each(|node| node.entries = entries[node.index as usize / 4]);
            if let Some(blocks) = *blocks {
                all.iter().try_for_each(|node| blocks.check_around(&entries[node.index as usize / 4]))?;
            }
            for at in 0..all.len() {
                let node = all[at];
                let before = (node.distances >> (8 * view)) as u8;
                let distance = DISTANCES[usize::from(before)][usize::from(node.entries >> (node.index % 4 * 2) & 3)];
                all[kept] = Node { distances: node.distances ^ u64::from(before ^ distance) << (8 * view), ..node };
                kept += usize::from(u32::from(distance) <= left);
            }
            nodes.truncate(kept);
        }
        words.clear();
        for node in nodes {
            let (parent, shifts) = (&parents[usize::from(node.parent)], &self.by_step[usize::from(node.step)]);
            words.push(std::array::from_fn(|view| {
                Shift { moving: shifts[0][view], rotation: shifts[1][view], ..Shift::default() }.of(parent[view])
            }));
        }
        Ok(())
    }

    fn path_to(&self, mut at: usize, levels: &[Level]) -> Vec<Slide> {
        let slide = |level: &Level| {
            let node = level.nodes[at];
            at = node.parent.into();
            self.slides[usize::from(node.step)]
        };
        let mut path: Vec<Slide> = levels[1..].iter().rev().map(slide).collect();
        path.reverse();
        path
    }
}

impl Explorer for Deep<'_> {
    fn estimate(&self) -> u32 {
        u32::from(self.root.nodes[0].distances as u8)
    }

    fn explore(&self, prefix: &[Slide], pass: &mut Pass<'_, '_>) -> Result<(), Halt> {
        // No board of 16 cells is so far, so the tables have hidden its path.
        if pass.bound >= 200 {
            return Err(inexact(self.start).into());
        }
        let mut levels = vec![Level::default(); pass.bound as usize + 1];
        levels[0] = self.root.clone();
        self.descend(&mut levels, 0, prefix, pass)
    }
}
