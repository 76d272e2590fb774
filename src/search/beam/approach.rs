//! Beams that bring the tiles of a large board nearer home, and finish none.

use super::{
    cutout::{ANY, disorder},
    plan::Plan,
    position::Area,
    search::Beam,
};
use crate::error::Error;

/// A board may show a trail if its tiles' mean distance from home is below this.
const TRAIL_STEPS: i32 = 2;
/// The side of the window that follows a trail, and the moves before it is shifted.
const TRAIL_SIDE: i32 = 14;
const TRAIL_MOVES: usize = 8;
/// The levels with no gain that end a beam there, and the moves with none after which the trail is lost.
const TRAIL_PATIENCE: usize = 12;
const TRAIL_LOST: usize = 64;

/// The lines that two windows that settle tiles have in common, at least.
const OVERLAP: i32 = 4;
/// Settling starts and ends at these mean distances of a window's tiles, in sixteenths of a step.
const UNSETTLED: i32 = 32;
const SETTLED: i32 = 24;
/// It goes on while it takes fewer moves than this for each step that it gains, as carrying would not.
const MOVES_PER_STEP: i32 = 5;

impl Plan<'_> {
    /// A large board that was scrambled by a short walk is in order but for the blank's trail. This follows that back
    /// with a window that stays around the blank, for as long as that gains.
    pub fn retrace(&mut self) -> Result<(), Error> {
        let whole = self.position.whole;
        let (mut least, mut moves_at_least) = (self.position.steps(whole), 0);
        if least >= TRAIL_STEPS * whole.size.area() {
            return Ok(());
        }
        // Moves can undo each other, so the path's length alone might not end this.
        let most_windows = least;
        for _ in 0..most_windows {
            let area = whole.around(self.position.blank(), TRAIL_SIDE);
            let path = self.search(area, ANY, Beam { patience: TRAIL_PATIENCE, ..self.beam })?.path;
            self.position.follow(area, &path[..path.len().min(TRAIL_MOVES)]);
            let (steps, moves) = (self.position.steps(whole), self.position.path.len());
            if steps < least {
                (least, moves_at_least) = (steps, moves);
            } else if path.is_empty() || moves >= moves_at_least + TRAIL_LOST {
                break;
            }
        }
        Ok(())
    }

    /// Goes to and fro over an area with overlapping windows, and says whether that paid well enough to do it again.
    pub fn settle(&mut self, rest: Area, side: i32) -> Result<bool, Error> {
        let views = rest.turns().filter(|view| view.size == rest.size);
        let view = views.min_by_key(|view| view.own(self.position.blank()).steps()).unwrap_or(rest);
        let (moves_before, steps_before) = (self.position.path.len(), self.position.steps(rest));
        for area in view.windows(side, side - OVERLAP) {
            self.beam.crew.poll()?;
            if 16 * disorder(&self.position, area) >= UNSETTLED * area.size.area() {
                self.carrier.walk(&mut self.position, None, |cell| area.contains(cell));
                let path = self.search(area, ANY, Beam { enough: SETTLED * area.size.area() / 16, ..self.beam })?.path;
                self.position.follow(area, &path);
            }
        }
        let moves = self.position.path.len().saturating_sub(moves_before) as i32;
        Ok(moves < MOVES_PER_STEP * (steps_before - self.position.steps(rest)))
    }
}
