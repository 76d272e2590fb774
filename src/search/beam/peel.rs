//! Finishes lines at the sides of a board, a block of tiles at a time.

use super::{
    plan::{self, Plan},
    point::point,
    position::Area,
    search::Beam,
};
use crate::error::Error;

/// The most columns of a block, and how far its beam's window reaches beyond it.
const BLOCK_COLUMNS: i32 = 6;
const MARGIN: i32 = 4;
/// What it adds to the cost that a block's tile is a step from home, so that those go first.
const PULL: i32 = 32;

impl Plan<'_> {
    /// The views of an area whose top row may be finished next.
    fn sides(&self, area: Area) -> impl Iterator<Item = Area> {
        area.turns().filter(|view| view.size.row > 2 && view.own(self.position.blank_home).row > 0)
    }

    /// Drops finished lines until what is left is small.
    pub fn trim(&mut self, mut rest: Area) -> Area {
        let top = |view: Area| view.first(point(1, view.size.column));
        while !plan::is_small(rest) {
            let finished = self.sides(rest).filter(|&view| self.position.is_solved(top(view)));
            let Some(view) = finished.max_by_key(|view| view.size.row) else { break };
            top(view).cells().for_each(|cell| self.carrier.lock(cell));
            rest = view.beyond(point(1, 0));
        }
        rest
    }

    /// Finishes up to `most` lines at one side, and gives what is left.
    pub fn peel(&mut self, rest: Area, most: i32) -> Result<Area, Error> {
        let (blank, blank_home) = (self.position.blank(), self.position.blank_home);
        let merit = |view: &Area| (view.size.row, view.own(blank_home).row, -view.own(blank).column);
        let view = self.sides(rest).max_by_key(merit).expect("one end of the longer side lacks the blank's home");
        let rows = most.min(view.own(blank_home).row);
        let mut free = view;
        while free.size.column > 0 {
            let columns = if free.size.column <= BLOCK_COLUMNS + MARGIN { free.size.column } else { BLOCK_COLUMNS };
            self.beam.crew.poll()?;
            let size = point(rows, columns);
            let (block, window) = (free.first(size), free.first(size + point(MARGIN, MARGIN)));
            if !self.is_hasty() && !self.position.is_solved(block) && self.gather(block, window) {
                let path = self.search(window, size, Beam { pull: PULL, ..self.beam })?.path;
                self.position.follow(window, &path);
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
}
