//! Decides which method works on which part of the board.
//!
//! One beam takes a small board whole. A large one is swept, and then beams settle it a window at a time, which leaves
//! each tile a step or two from home. Lines are then peeled off its sides, a block of tiles at a time, until what is
//! left is small. If a beam stalls, its tiles are carried home, so there is always an end.

use std::num::NonZeroUsize;

use super::{
    carry::{self, Carrier},
    cutout::cut_out,
    layout::Layout,
    point::{Point, point},
    position::{Area, Position},
    search::{Beam, Outcome},
    sweep,
};
use crate::{error::Error, puzzle::Move};

/// On a longer side, the blank of a beam is apt to stick at one end, and sooner so on a thin board.
const LONGEST_SIDE: i32 = 14;
const LONGEST_THIN_SIDE: i32 = 12;
/// A sweep ends when a move lowers the sum of the squared ways by less than what comes next would.
const GAIN_OF_BEAMS: i32 = 5;
const GAIN_OF_CARRYING: i32 = 2;
/// It chooses among more routes as the beam widens, but more than this gain nothing.
const MOST_TRIES: usize = 32;
/// The side of a window that settles tiles. With no sweep before, they have further to go, which takes a smaller one.
const SWEPT_SIDE: i32 = 12;
const UNSWEPT_SIDE: i32 = 10;
/// The lines that are peeled together.
const PEELED: i32 = 2;

/// For the weights and the costs of a window.
const FIXED_BYTES: u64 = 4 << 20;
const BYTES_A_CELL: i32 = 64;
/// For each cell and each line of the board. It is enough for three paths on which every tile is carried.
const PATH_BYTES: i32 = 8;

/// Gets the percent that is done.
type Report<'a> = dyn FnMut(u32) -> Result<(), Error> + 'a;

pub struct Plan<'a> {
    pub position: Position,
    pub carrier: Carrier,
    pub beam: Beam<'a>,
    report: &'a mut Report<'a>,
    /// The Manhattan distance when the first beam started, from which progress is reckoned.
    first_steps: Option<i32>,
}

pub fn is_small(area: Area) -> bool {
    area.size.row.max(area.size.column) <= if is_thin(area) { LONGEST_THIN_SIDE } else { LONGEST_SIDE }
}

/// If so, a sweep would have too few routes to choose from.
fn is_thin(area: Area) -> bool {
    area.size.row.min(area.size.column) < 6
}

impl<'a> Plan<'a> {
    pub fn new(position: Position, beam: Beam<'a>, report: &'a mut Report<'a>) -> Result<Plan<'a>, Error> {
        Ok(Plan { carrier: Carrier::new(position.whole.size)?, position, beam, report, first_steps: None })
    }

    /// The most memory for a board of this size, with the weights and the path of another try.
    pub fn bytes(size: Point, width: u64, depth: usize, threads: NonZeroUsize) -> u64 {
        let window = Area::whole(size).first(point(Layout::MAX_SIDE, Layout::MAX_SIDE));
        let board = size.area() * (BYTES_A_CELL + PATH_BYTES * size.steps());
        FIXED_BYTES + board as u64 + Beam::bytes(Layout::new(window.size), width, depth, threads)
    }

    pub fn solve(mut self) -> Result<Vec<Move>, Error> {
        if !is_small(self.position.whole) {
            self.retrace()?;
        }
        let mut rest = self.trim(self.position.whole);
        if !is_small(rest) {
            self.approach(rest)?;
            rest = self.trim(rest);
        }
        while rest.size != point(2, 2) {
            if is_small(rest) {
                let Outcome { path, is_done } = self.search(rest, rest.size, self.beam)?;
                self.position.follow(rest, &path);
                if is_done {
                    return self.position.into_path();
                }
            }
            rest = self.peel(rest, if is_small(rest) { 1 } else { PEELED })?;
            rest = self.trim(rest);
        }
        carry::try_all(&mut self.position, rest, &rest.cells().collect::<Vec<_>>());
        self.position.into_path()
    }

    /// Whether the beam is so narrow that setting up hundreds of windows would take longer than searching them.
    pub fn is_hasty(&self) -> bool {
        self.beam.width < 16
    }

    fn approach(&mut self, rest: Area) -> Result<(), Error> {
        let is_swept = !is_thin(rest);
        if is_swept {
            let least_gain = if self.is_hasty() { GAIN_OF_CARRYING } else { GAIN_OF_BEAMS };
            let tries = (self.beam.width / 8).clamp(1, MOST_TRIES);
            sweep::sweep(&mut self.position, rest, least_gain, tries, &mut || {
                self.beam.crew.poll().and_then(|()| (self.report)(0))
            })?;
        }
        while !self.is_hasty() && self.settle(rest, if is_swept { SWEPT_SIDE } else { UNSWEPT_SIDE })? {}
        Ok(())
    }

    /// Runs a beam in an area, for the tiles of its first `wanted` rows and columns. It moves nothing.
    pub fn search(&mut self, area: Area, wanted: Point, beam: Beam<'_>) -> Result<Outcome, Error> {
        let (window, start) = cut_out(&self.position, area, wanted);
        let steps = self.position.steps(self.position.whole);
        let (first, elsewhere) = (*self.first_steps.get_or_insert(steps.max(1)), steps - window.steps(&start));
        let percent = |left: i32| (100 - 100 * left.clamp(0, first) / first) as u32;
        beam.search(&window, &start, &mut |view| (self.report)(percent(elsewhere + view.steps)))
    }
}
