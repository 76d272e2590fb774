//! Counts the boards near a goal, breadth first. Each count stops at `enough`, and `report` gets the depth so far.

use std::{collections::HashSet, hash::Hash, ops::RangeInclusive};

use crate::{
    error::Error,
    puzzle::{Grid, Move, Shape},
};

/// The boards between reports.
const STRETCH: u64 = 1 << 15;

/// A board as what has changed since the goal, so that its size is that of the way to it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Changes {
    blank: u16,
    /// Each cell whose tile is not at home, and that tile's home, by cell.
    moved: Vec<(u16, u16)>,
}

impl Changes {
    fn none(goal: &Grid) -> Changes {
        Changes { blank: goal.blank() as u16, moved: Vec::new() }
    }

    fn after(&self, shape: Shape, direction: Move) -> Option<Changes> {
        let (blank, mut moved) = (shape.neighbour(self.blank.into(), direction)? as u16, self.moved.clone());
        let home = moved.binary_search_by_key(&blank, |&(cell, _)| cell).map_or(blank, |at| moved.remove(at).1);
        if home != self.blank {
            moved.insert(moved.partition_point(|&(cell, _)| cell < self.blank), (self.blank, home));
        }
        Some(Changes { blank, moved })
    }
}

pub struct Census<'a> {
    pub goal: &'a Grid,
    pub enough: u64,
    pub report: &'a dyn Fn(u32) -> Result<(), Error>,
}

impl Census<'_> {
    /// The number of boards at these distances.
    pub fn at_distances(&self, distances: &RangeInclusive<u32>) -> Result<u64, Error> {
        let (mut earlier, mut level) = (HashSet::new(), HashSet::from([Changes::none(self.goal)]));
        let (mut count, mut expanded) = (u64::from(distances.contains(&0)), 0);
        for distance in 1..=*distances.end() {
            // Over 12 cells, each distance has more boards than the last, until well past any that is counted.
            if count + level.len() as u64 >= self.enough {
                return Ok(self.enough);
            }
            let mut next = level_after(&level, distance)?;
            for board in &level {
                self.tick(&mut expanded, distance)?;
                next.extend(self.onward(board).map(|(board, _)| board).filter(|board| !earlier.contains(board)));
            }
            earlier = std::mem::replace(&mut level, next);
            if distances.contains(&distance) {
                count += level.len() as u64;
            }
        }
        Ok(count.min(self.enough))
    }

    /// The number of boards at which a walk of this length can end.
    pub fn after_walks(&self, length: u32) -> Result<u64, Error> {
        let (mut level, mut expanded) = (HashSet::from([(Changes::none(self.goal), None)]), 0);
        for depth in 1..=length {
            // A board has as many ways out as in, so no level is smaller than the last. It holds a board up to 4 times.
            if level.len() as u64 / 4 >= self.enough {
                return Ok(self.enough);
            }
            let mut next = level_after(&level, depth)?;
            for (board, last) in &level {
                self.tick(&mut expanded, depth)?;
                let onward = self.onward(board).filter(|&(_, direction)| Some(direction.opposite()) != *last);
                next.extend(onward.map(|(board, direction)| (board, Some(direction))));
            }
            level = next;
        }
        Ok((level.iter().map(|(board, _)| board).collect::<HashSet<_>>().len() as u64).min(self.enough))
    }

    fn onward(&self, board: &Changes) -> impl Iterator<Item = (Changes, Move)> {
        Move::ALL.into_iter().filter_map(|direction| Some((board.after(self.goal.shape(), direction)?, direction)))
    }

    fn tick(&self, expanded: &mut u64, depth: u32) -> Result<(), Error> {
        *expanded += 1;
        if expanded.is_multiple_of(STRETCH) { (self.report)(depth) } else { Ok(()) }
    }
}

/// An empty level, if the system has the memory to fill it. Its boards are allocated one by one, where a refusal would
/// end the process, so room for them all is asked for first.
fn level_after<T: Eq + Hash>(level: &HashSet<T>, depth: u32) -> Result<HashSet<T>, Error> {
    let (mut next, most) = (HashSet::new(), 3 * level.len() + 1);
    let board_bytes = 32 + 8 * depth.min(64) as usize;
    next.try_reserve(most)
        .and_then(|()| Vec::<u8>::new().try_reserve(most * board_bytes))
        .or(Err(Error::OutOfMemory))?;
    Ok(next)
}
