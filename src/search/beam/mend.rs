//! Finishes what a path leaves undone, by detours from it.
//!
//! A beam leaves islands of disorder behind, and a way back to one would disturb all the tiles between. But the blank
//! was beside each island once, and a round trip from there costs no way at all. So the path is gone through backward,
//! with each move undone on both the board and the goal. That leaves, at each point, the puzzle that a round trip from
//! there would have to solve.

use super::{
    cost::HASH_BITS,
    field::Field,
    point::STEPS,
    position::{Plane, extend},
    roam::PRICE,
    room,
    search::Beam,
};
use crate::{error::Error, puzzle::Move};

/// How many of the path's last moves are gone through, for each cell. Earlier ones would scatter the islands.
const LOOKED_BACK: usize = 2;
/// The most levels that are searched for each cell, and on any board.
const LEVELS_A_CELL: usize = 10;
const LEAST_LEVELS: usize = 3000;
/// A detour starts beside a tile that is up to so many steps from home, and not within `GAP` moves of one that failed.
const NEAR: i32 = 3;
const GAP: usize = 10;
/// The levels with no gain that end a detour.
const PATIENCE: usize = 20;
/// A detour that leaves no fewer tiles astray must lower the cost by this much.
const LEAST_GAIN: i64 = 200;
/// What it costs that the blank ends a step from home.
const HOMING: i32 = 45;

/// Gets the number of tiles that are not home.
type Report<'a> = dyn FnMut(usize) -> Result<(), Error> + 'a;

impl Beam<'_> {
    /// Goes on from the end of a path, which leads to `field`, and then adds detours. The blank ends at home.
    pub(super) fn mend(
        &self,
        field: &mut Field<'_>,
        path: &mut Vec<Move>,
        report: &mut Report<'_>,
    ) -> Result<(), Error> {
        let cells = field.size.area() as usize;
        let earliest = path.len().saturating_sub(LOOKED_BACK * cells);
        field.levels_left = LEVELS_A_CELL * cells + LEAST_LEVELS;
        let trip = self.round_trip(field, report)?.0;
        extend(path, trip)?;
        let (mut undone, mut has_failed, mut next_try) = (Vec::new(), Plane::new(field.size, false)?, 0);
        while field.astray > 0 && field.levels_left > 0 && path.len() >= earliest {
            self.crew.poll()?;
            let mut beside = STEPS.into_iter().map(|step| field.blank() + step).filter(|&cell| field.size.holds(cell));
            let lead =
                beside.find(|&cell| !has_failed[cell] && (1..=NEAR).contains(&(field.tile(cell) - cell).steps()));
            if let Some(cell) = lead.filter(|_| undone.len() >= next_try) {
                let astray = field.astray;
                let (trip, gain) = Beam { patience: PATIENCE, ..*self }.round_trip(field, report)?;
                if field.astray < astray || gain > LEAST_GAIN {
                    extend(path, trip)?;
                    continue;
                }
                trip.iter().rev().for_each(|direction| field.slide(direction.opposite()));
                (has_failed[cell], next_try) = (true, undone.len() + GAP);
            }
            let Some(direction) = path.pop() else { break };
            field.shift(direction.opposite());
            room::push(&mut undone, direction)?;
        }
        undone.iter().rev().for_each(|&direction| field.shift(direction));
        extend(path, undone.into_iter().rev())
    }

    /// Roams for as long as that gains, and takes the blank home. Gives the moves, and their gain less their price.
    fn round_trip(&self, field: &mut Field<'_>, report: &mut Report<'_>) -> Result<(Vec<Move>, i64), Error> {
        let (mut trip, mut gain, mut is_cut_short) = (Vec::new(), 0, true);
        let mut make = |field: &mut Field<'_>, direction| {
            gain -= (field.key_after(0, direction) >> HASH_BITS) + PRICE;
            field.slide(direction);
            extend(&mut trip, [direction])
        };
        while is_cut_short && field.astray > 0 {
            report(field.astray)?;
            let path = self.roam(field, HOMING)?;
            is_cut_short = 2 * path.len() > self.depth;
            path.into_iter().try_for_each(|direction| make(field, direction))?;
        }
        loop {
            let homeward = Move::ALL.into_iter().filter(|&it| STEPS[it as usize].dot(field.blank_way()) > 0);
            let Some(direction) = homeward.min_by_key(|&it| field.key_after(0, it)) else { return Ok((trip, gain)) };
            make(field, direction)?;
        }
    }
}
