//! Decides which method works on which part of the board.
//!
//! One beam takes a small board whole. A large one is swept, and then beams settle it a window at a time, which leaves
//! each tile a step or two from home. Lines are then peeled off its sides, a block of tiles at a time, until what is left
//! is small. If a beam stalls, its tiles are carried home, so there is always an end.

use super::{
    carry::{self, Carrier},
    cutout::{cut_out, disorder},
    layout::Layout,
    point::{Point, point},
    position::{Area, Position},
    search::{Beam, View},
    sweep,
};
use crate::{puzzle::Move, solve::Error};

/// On a longer side, the blank of a beam is apt to stick at one end.
const LONGEST_SIDE: i32 = 12;
/// The most rows and columns of a block, and how far its beam's window reaches beyond it.
const BLOCK_ROWS: i32 = 2;
const BLOCK_COLUMNS: i32 = 6;
const MARGIN: i32 = 4;
/// What it adds to the cost that a block's tile is a step from home, so that those go first.
const PULL: i32 = 32;
/// A board may show a trail if its tiles' mean distance from home is below this.
const TRAIL_STEPS: i32 = 2;
/// The side of the window that follows a trail, the moves before it is shifted, and those with no gain that end it.
const TRAIL_SIDE: i32 = 14;
const TRAIL_MOVES: usize = 8;
const TRAIL_PATIENCE: usize = 24;
/// A sweep needs room for its routes to choose from.
const NARROWEST_SWEPT: i32 = 6;
/// The side of a window that settles tiles. With no sweep before, they have further to go, which takes a smaller one.
const SWEPT_SIDE: i32 = 12;
const UNSWEPT_SIDE: i32 = 10;
/// The lines that two such windows have in common, at least.
const OVERLAP: i32 = 4;
/// Settling starts and ends at these mean distances of a window's tiles, in sixteenths of a step.
const UNSETTLED: i32 = 32;
const SETTLED: i32 = 24;
/// It goes on while it takes fewer moves than this for each step that it gains, as carrying would not.
const MOVES_PER_STEP: i32 = 5;

/// Gets the percent that is done.
type Report<'a> = dyn FnMut(u32) -> Result<(), Error> + 'a;

pub struct Plan<'a> {
    position: Position,
    carrier: Carrier,
    beam: Beam<'a>,
    report: &'a mut Report<'a>,
}

fn is_small(area: Area) -> bool {
    Layout::serves(area.size) && area.size.row.max(area.size.column) <= LONGEST_SIDE
}

impl<'a> Plan<'a> {
    pub fn new(position: Position, beam: Beam<'a>, report: &'a mut Report<'a>) -> Plan<'a> {
        Plan { carrier: Carrier::new(position.whole.size), position, beam, report }
    }

    pub fn solve(mut self) -> Result<Vec<Move>, Error> {
        if !is_small(self.position.whole) {
            self.retrace()?;
        }
        let mut rest = self.trim(self.position.whole);
        if !is_small(rest) {
            let is_swept = rest.size.row.min(rest.size.column) >= NARROWEST_SWEPT;
            if is_swept {
                sweep::sweep(&mut self.position, rest, &mut || (self.report)(0))?;
            }
            while self.settle(rest, if is_swept { SWEPT_SIDE } else { UNSWEPT_SIDE })? {}
        }
        while rest.size != point(2, 2) {
            if !is_small(rest) {
                rest = self.peel(rest, BLOCK_ROWS)?;
            } else if self.search(rest, rest.size)? {
                return Ok(self.position.path);
            } else {
                rest = self.peel(rest, 1)?;
            }
            rest = self.trim(rest);
        }
        carry::try_all(&mut self.position, rest, &rest.cells().collect::<Vec<_>>());
        Ok(self.position.path)
    }

    /// A large board that was scrambled by a short walk is in order but for the blank's trail. This follows that back
    /// with a window that stays around the blank, for as long as that gains.
    fn retrace(&mut self) -> Result<(), Error> {
        let Plan { position, beam, report, .. } = self;
        let (whole, mut steps) = (position.whole, position.steps(position.whole));
        if steps >= TRAIL_STEPS * whole.size.area() {
            return Ok(());
        }
        let (mut least, mut moves_at_least) = (steps, 0);
        while position.path.len() < moves_at_least + TRAIL_PATIENCE {
            let area = whole.around(position.blank(), TRAIL_SIDE);
            let (window, start) = cut_out(position, area, point(0, 0));
            let path = Beam { patience: TRAIL_PATIENCE / 2, ..*beam }.search(&window, &start, &mut |_| report(0))?.path;
            let (before, len) = (position.steps(area), position.path.len());
            position.follow(area, &path[..path.len().min(TRAIL_MOVES)]);
            if position.path.len() <= len {
                break;
            }
            steps += position.steps(area) - before;
            if steps < least {
                (least, moves_at_least) = (steps, position.path.len());
            }
        }
        Ok(())
    }

    /// Goes to and fro over an area with overlapping windows, and says whether that paid well enough to do it again.
    fn settle(&mut self, rest: Area, side: i32) -> Result<bool, Error> {
        let Plan { position, carrier, beam, report } = self;
        let views = rest.turns().filter(|view| view.size == rest.size);
        let view = views.min_by_key(|view| view.own(position.blank()).steps()).unwrap_or(rest);
        let (moves_before, steps_before) = (position.path.len(), position.steps(rest));
        for area in view.windows(side, side - OVERLAP) {
            if 16 * disorder(position, area) >= UNSETTLED * area.size.area() {
                carrier.walk(position, None, |cell| area.contains(cell));
                let (window, start) = cut_out(position, area, point(0, 0));
                let beam = Beam { enough: SETTLED * area.size.area() / 16, ..*beam };
                position.follow(area, &beam.search(&window, &start, &mut |_| report(0))?.path);
            }
        }
        Ok(MOVES_PER_STEP * (steps_before - position.steps(rest))
            > position.path.len().saturating_sub(moves_before) as i32)
    }

    /// The views of an area whose top row may be finished next.
    fn sides(&self, area: Area) -> impl Iterator<Item = Area> {
        area.turns().filter(|view| view.size.row > 2 && view.own(self.position.blank_home).row > 0)
    }

    /// Drops finished lines until what is left is small.
    fn trim(&mut self, mut rest: Area) -> Area {
        let top = |view: Area| view.first(point(1, view.size.column));
        while !is_small(rest) {
            let finished = self.sides(rest).filter(|&view| self.position.is_solved(top(view)));
            let Some(view) = finished.max_by_key(|view| view.size.row) else { break };
            top(view).cells().for_each(|cell| self.carrier.lock(cell));
            rest = view.beyond(point(1, 0));
        }
        rest
    }

    /// Finishes up to `most` lines at one side, and gives what is left.
    fn peel(&mut self, rest: Area, most: i32) -> Result<Area, Error> {
        let (blank, blank_home) = (self.position.blank(), self.position.blank_home);
        let merit = |view: &Area| (view.size.row, view.own(blank_home).row, -view.own(blank).column);
        let view = self.sides(rest).max_by_key(merit).expect("one end of the longer side lacks the blank's home");
        let rows = most.min(view.own(blank_home).row);
        let mut free = view;
        while free.size.column > 0 {
            let columns = if free.size.column <= BLOCK_COLUMNS + MARGIN { free.size.column } else { BLOCK_COLUMNS };
            let size = point(rows, columns);
            let (block, window) = (free.first(size), free.first(size + point(MARGIN, MARGIN)));
            if !self.position.is_solved(block) && self.gather(block, window) {
                self.search(window, size)?;
            }
            self.carrier.place(&mut self.position, free, size);
            free = free.beyond(point(0, columns));
        }
        Ok(view.beyond(point(rows, 0)))
    }

    /// Tries to get a block's tiles and the blank into a window around it. Each may push another out.
    fn gather(&mut self, block: Area, window: Area) -> bool {
        let Plan { position, carrier, .. } = self;
        for _ in 0..2 * block.size.area() {
            let strays = block.cells().filter(|&tile| !window.contains(position.cells[tile]));
            match strays.min_by_key(|&tile| (position.cells[tile] - position.blank()).steps()) {
                Some(tile) => carrier.carry(position, tile, tile, |cell| window.contains(cell)),
                None if window.contains(position.blank()) => return true,
                None => carrier.walk(position, None, |cell| window.contains(cell)),
            }
        }
        false
    }

    /// Runs a beam in an area for the tiles of its first `wanted`, and says whether it got them all home.
    fn search(&mut self, area: Area, wanted: Point) -> Result<bool, Error> {
        let Plan { position, carrier, report, .. } = self;
        let (window, start) = cut_out(position, area, wanted);
        let (steps, cells) = (window.steps(&start).max(1), position.whole.size.area());
        let mut watcher = |view: &View<'_>| {
            let finished = carrier.locked_count() + wanted.area() * (steps - view.steps).max(0) / steps;
            report((100 * finished / cells) as u32)
        };
        let pull = if wanted == area.size { 0 } else { PULL };
        let outcome = Beam { pull, ..self.beam }.search(&window, &start, &mut watcher)?;
        position.follow(area, &outcome.path);
        Ok(outcome.is_done)
    }
}
