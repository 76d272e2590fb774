//! Counts the boards near a goal, breadth first.

use std::{collections::HashSet, ops::RangeInclusive};

use crate::{
    fifteen::{
        pattern::cells,
        search::node::{Packed, Step},
    },
    puzzle::Board,
    solve::Error,
};

/// The boards between reports.
const STRETCH: usize = 1 << 16;

/// The number of boards at these distances, or `enough` if that is less. `report` gets the distance being counted.
pub fn count(
    goal: &Board,
    distances: &RangeInclusive<u8>,
    enough: u64,
    report: impl Fn(u8) -> Result<(), Error>,
) -> Result<u64, Error> {
    let mut earlier = HashSet::new();
    let mut level = HashSet::from([(Packed::new(goal), goal.blank() as u8)]);
    let mut count = u64::from(distances.contains(&0));
    for distance in 1..=*distances.end() {
        // Each distance has more boards than the last, until past 50.
        if count + level.len() as u64 >= enough {
            return Ok(enough);
        }
        let mut next = HashSet::new();
        for (index, &(board, blank)) in level.iter().enumerate() {
            if (index + 1).is_multiple_of(STRETCH) {
                report(distance)?;
            }
            let neighbours = cells::members(cells::around(1 << blank));
            let onward = neighbours.map(|to| (board.after(Step::new(blank.into(), to)), to as u8));
            next.extend(onward.filter(|board| !earlier.contains(board)));
        }
        earlier = std::mem::replace(&mut level, next);
        if distances.contains(&distance) {
            count += level.len() as u64;
        }
    }
    Ok(count.min(enough))
}
