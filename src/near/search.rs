//! IDA* on the Manhattan distance, whose cost for a node is the same at every size.
//!
//! A move takes one tile a step towards its home, or a step away. A path within the bound can afford only so many steps
//! away, its *detours*, so the search needs nothing but each tile's way home and the detours that are left.

use super::{batch::Report, bound};
use crate::{
    grid::Grid,
    puzzle::Move,
    solve::{Error, Order},
};

/// The nodes between reports, which take under a millisecond.
const STRETCH: u64 = 1 << 16;

/// The way home of the cells around the board.
const WALL: [i8; 2] = [i8::MIN; 2];

/// The nodes that a search may spend on finding a path.
#[derive(Clone, Copy)]
pub struct Budget(u64);

impl Budget {
    /// A few seconds' worth, which is what makes a board near.
    pub const NEAR: Budget = Budget(1 << 28);
    /// Under a millisecond's worth.
    pub const GLANCE: Budget = Budget(STRETCH);
    pub const UNLIMITED: Budget = Budget(u64::MAX);

    pub fn halved(self, times: u8) -> Budget {
        Budget(self.0 >> times)
    }

    /// A search that stays far from the goal is hopeless, and may as well say so soon. So the budget halves for every 4
    /// by which the least Manhattan distance that it has met is over 32, down to a 256th.
    fn nodes(self, closest: u32) -> u64 {
        self.0 >> (closest.saturating_sub(32) / 4).min(8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    /// [`NearSearch::path`] is the next optimal path.
    Path,
    /// There is no further optimal path, or none within the limit.
    End,
    /// The budget is spent.
    GaveUp,
}

/// One of the blank's moves, as the search makes it.
#[derive(Clone, Copy)]
struct Step {
    direction: Move,
    /// From the blank's cell to the tile's.
    offset: isize,
    /// Which part of the tile's way home changes, and by how much.
    axis: usize,
    change: i8,
    /// The bit of the step that undoes it.
    undoing: u8,
}

/// A board on the current path.
#[derive(Clone, Copy, Default)]
struct Level {
    /// A bit for each step that is still to be tried from it.
    untried: u8,
    /// The step that led to it.
    step: u8,
    detours: u32,
}

/// The search of one solvable board. It meets the optimal paths in the order asked for, and can go on after each.
pub struct NearSearch {
    /// Each tile's way home, with a wall around the board.
    ways: Vec<[i8; 2]>,
    blank: usize,
    /// In the order.
    steps: [Step; 4],
    manhattan: u32,
    bound: u32,
    limit: u32,
    /// Empty between passes.
    levels: Vec<Level>,
    has_found: bool,
    /// The least Manhattan distance of any board so far.
    closest: u32,
    nodes: u64,
}

impl NearSearch {
    /// No path of more than `limit` moves is looked for.
    pub fn new(start: &Grid, goal: &Grid, order: Order, limit: u32) -> NearSearch {
        let (columns, inner) = (start.shape().columns(), bound::ways_home(start, goal));
        // One wall stands between the end of a row and the start of the next.
        let width = columns + 1;
        let mut ways = vec![WALL; (start.shape().rows() + 2) * width];
        for (walled, row) in ways.chunks_exact_mut(width).skip(1).zip(inner.chunks_exact(columns)) {
            walled[..columns].copy_from_slice(row);
        }
        let step = |direction: Move| {
            let (axis, change) = [(0, -1), (0, 1), (1, -1), (1, 1)][direction as usize];
            let undoing = order.moves().iter().position(|&other| other == direction.opposite()).unwrap_or_default();
            let offset = isize::from(change) * [width.cast_signed(), 1][axis];
            Step { direction, offset, axis, change, undoing: 1 << undoing }
        };
        let manhattan = bound::manhattan(&inner);
        NearSearch {
            ways,
            blank: width + start.blank() + start.blank() / columns,
            steps: order.moves().map(step),
            manhattan,
            bound: bound::bound_of(start, &inner),
            limit,
            levels: Vec::new(),
            has_found: false,
            closest: manhattan,
            nodes: 0,
        }
    }

    /// No path is shorter than this. Once one has been found, it is the distance.
    pub fn bound(&self) -> u32 {
        self.bound
    }

    pub fn has_found(&self) -> bool {
        self.has_found
    }

    /// The path that was just found.
    pub fn path(&self) -> impl Iterator<Item = Move> {
        self.levels[1..].iter().map(|level| self.steps[usize::from(level.step)].direction)
    }

    /// Gives the budget anew.
    pub fn reset_nodes(&mut self) {
        self.nodes = 0;
    }

    /// Goes on to the next optimal path, until the nodes so far exceed the budget. `report` gets the bound.
    pub fn advance(&mut self, budget: Budget, report: &mut Report<'_>) -> Result<Advance, Error> {
        loop {
            if self.levels.is_empty() {
                if self.has_found || self.bound > self.limit {
                    return Ok(Advance::End);
                }
                let detours = (self.bound - self.manhattan) / 2;
                self.levels.push(Level {
                    untried: open(&self.ways, &self.steps, self.blank, detours),
                    step: 0,
                    detours,
                });
                if self.bound == 0 {
                    self.has_found = true;
                    return Ok(Advance::Path);
                }
            }
            match self.explore() {
                Advance::Path => {
                    self.has_found = true;
                    return Ok(Advance::Path);
                }
                // Every move changes the blank's colour, so all paths between two boards are odd or all are even.
                Advance::End if !self.has_found => self.bound += 2,
                Advance::End => {}
                Advance::GaveUp if self.nodes >= budget.nodes(self.closest) => return Ok(Advance::GaveUp),
                Advance::GaveUp if report(self.bound).is_break() => return Err(Error::Stopped),
                Advance::GaveUp => self.nodes += 1,
            }
        }
    }

    /// Goes on with the pass, to a path, to the end of the pass, or to the end of a stretch of nodes.
    fn explore(&mut self) -> Advance {
        let NearSearch { ways, steps, levels, bound, .. } = self;
        let (mut blank, mut nodes, mut closest) = (self.blank, self.nodes, self.closest);
        let outcome = loop {
            let depth = levels.len() as u32;
            let Some(level) = levels.last_mut() else { break Advance::End };
            if level.untried == 0 {
                let step = steps[usize::from(level.step & 3)];
                levels.pop();
                if depth > 1 {
                    blank = slide(ways, blank, -step.offset, step.axis, -step.change);
                }
                continue;
            }
            if (nodes + 1).is_multiple_of(STRETCH) {
                break Advance::GaveUp;
            }
            nodes += 1;
            let index = level.untried.trailing_zeros() as u8;
            level.untried &= level.untried - 1;
            let step = steps[usize::from(index & 3)];
            let detours = level.detours - u32::from(is_detour(ways[blank.wrapping_add_signed(step.offset)], step));
            blank = slide(ways, blank, step.offset, step.axis, step.change);
            levels.push(Level { untried: open(ways, steps, blank, detours) & !step.undoing, step: index, detours });
            closest = closest.min(*bound - depth - 2 * detours);
            if depth == *bound {
                break Advance::Path;
            }
        };
        (self.blank, self.nodes, self.closest) = (blank, nodes, closest);
        outcome
    }
}

#[inline(always)]
fn is_detour(way: [i8; 2], step: Step) -> bool {
    way[step.axis].wrapping_mul(step.change) >= 0
}

/// A bit for each step that stays on the board and within the bound.
#[inline(always)]
fn open(ways: &[[i8; 2]], steps: &[Step; 4], blank: usize, detours: u32) -> u8 {
    (0..4).fold(0, |open, index| {
        let way = ways[blank.wrapping_add_signed(steps[index].offset)];
        open | u8::from((way != WALL) & ((detours > 0) | !is_detour(way, steps[index]))) << index
    })
}

/// Returns the blank's new cell. What that cell holds is never used, since no step is undone by the next.
#[inline(always)]
fn slide(ways: &mut [[i8; 2]], blank: usize, offset: isize, axis: usize, change: i8) -> usize {
    let target = blank.wrapping_add_signed(offset);
    let mut way = ways[target];
    way[axis] += change;
    ways[blank] = way;
    target
}
