//! IDA* on the Manhattan distance, whose cost for a node is the same at every size.
//!
//! A move takes one tile a step towards its home, or a step away. A path within the bound can afford only so many steps
//! away, its *detours*, so the search needs nothing but each tile's way home and the detours that are left.

use super::bound;
use crate::{
    error::Error,
    puzzle::{Grid, Move, Order},
    search::Report,
};

/// The nodes between reports, which take under a millisecond.
const STRETCH: u64 = 1 << 16;

/// A tile's way home, with a byte for each step in the order: 127 more than the times that this step would bring the
/// tile nearer. So the byte's top bit says whether the step is no detour, and a move is one addition.
type Way = u32;

/// What the cells around the board hold.
const WALL: Way = 0;

/// The nodes that a search may spend on finding a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub fn nodes(self, closest: u32) -> u64 {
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
    /// What it adds to the tile's way.
    change: Way,
    /// The bit of the step that undoes it.
    undoing: u8,
}

/// A board on the current path.
#[derive(Clone, Copy)]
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
    ways: Vec<Way>,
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
        let heading = |direction: Move| [[-1, 0], [1, 0], [0, -1], [0, 1]][direction as usize];
        let packed = |[down, right]: [i8; 2]| {
            let nearer = order.moves().map(heading).map(|[rows, columns]| -(down * rows + right * columns));
            Way::from_le_bytes(nearer.map(|times| 127_u8.wrapping_add_signed(times)))
        };
        // One wall stands between the end of a row and the start of the next.
        let width = columns + 1;
        let mut ways = vec![WALL; (start.shape().rows() + 2) * width];
        for (walled, row) in ways.chunks_exact_mut(width).skip(1).zip(inner.chunks_exact(columns)) {
            walled.iter_mut().zip(row).for_each(|(slot, &way)| *slot = packed(way));
        }
        let step = |direction: Move| {
            let [rows, columns] = heading(direction);
            let undoing = order.moves().iter().position(|&other| other == direction.opposite()).unwrap_or_default();
            let offset = isize::from(rows) * width.cast_signed() + isize::from(columns);
            Step {
                direction,
                offset,
                change: packed([rows, columns]).wrapping_sub(packed([0, 0])),
                undoing: 1 << undoing,
            }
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
        let (ways, levels, steps, bound) = (&mut self.ways[..], &mut self.levels, self.steps, self.bound);
        let (mut blank, mut nodes, mut closest) = (self.blank, self.nodes, self.closest);
        // The last level is kept out of the stack meanwhile, and so in registers.
        let Some(mut level) = levels.pop() else { return Advance::End };
        let advance = loop {
            if level.untried == 0 {
                let Some(parent) = levels.pop() else { break Advance::End };
                let step = steps[usize::from(level.step & 3)];
                (blank, level) = (slide(ways, blank, -step.offset, step.change.wrapping_neg()), parent);
                continue;
            }
            if (nodes + 1).is_multiple_of(STRETCH) {
                break Advance::GaveUp;
            }
            nodes += 1;
            let index = level.untried.trailing_zeros() as usize & 3;
            level.untried &= level.untried - 1;
            let (step, left) = (steps[index], bound - 1 - levels.len() as u32);
            let target = blank.wrapping_add_signed(step.offset);
            let detours = level.detours - u32::from(is_detour(ways[target], index));
            closest = closest.min(left - 2 * detours);
            // No step that may follow sees the tile that moves, so a dead end is known without making the move.
            let untried = open(ways, &steps, target, detours) & !step.undoing;
            if untried != 0 || left == 0 {
                blank = slide(ways, blank, step.offset, step.change);
                levels.push(std::mem::replace(&mut level, Level { untried, step: index as u8, detours }));
                if left == 0 {
                    break Advance::Path;
                }
            }
        };
        levels.extend((advance != Advance::End).then_some(level));
        (self.blank, self.nodes, self.closest) = (blank, nodes, closest);
        advance
    }
}

#[inline(always)]
fn is_detour(way: Way, step: usize) -> bool {
    way >> (8 * step + 7) & 1 == 0
}

/// A bit for each step that stays on the board and within the bound.
#[inline(always)]
fn open(ways: &[Way], steps: &[Step; 4], blank: usize, detours: u32) -> u8 {
    // With a detour to spare, any bit of the step's byte will do, and only a wall has none.
    let wanted = if detours > 0 { 0xFF } else { 0x80 };
    let is_open = |step: usize| ways[blank.wrapping_add_signed(steps[step].offset)] >> (8 * step) & wanted != 0;
    u8::from(is_open(0)) | u8::from(is_open(1)) << 1 | u8::from(is_open(2)) << 2 | u8::from(is_open(3)) << 3
}

/// Returns the blank's new cell. What that cell holds is never used, since no step is undone by the next.
#[inline(always)]
fn slide(ways: &mut [Way], blank: usize, offset: isize, change: Way) -> usize {
    let target = blank.wrapping_add_signed(offset);
    ways[blank] = ways[target].wrapping_add(change);
    target
}
