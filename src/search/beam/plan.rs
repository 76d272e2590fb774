//! Decides which method works on a board, and when.
//!
//! One beam takes a small board whole. A large one is swept, and then a beam roams over it. What the beams leave undone
//! is mended by detours, and the last few tiles are spliced in. If too many are left for that, they are carried home.

use std::{mem, num::NonZeroUsize};

use super::{
    carry,
    field::Field,
    layout::Layout,
    lure,
    point::{Point, point},
    position::{Plane, Position},
    roam::TOUR_BYTES,
    search::{Beam, Outcome},
    splice, sweep,
    weights::{self, STAGES},
    window::Window,
};
use crate::{error::Error, puzzle::Move};

/// On a longer side, the blank of a beam is apt to stick at one end, and sooner so on a thin board.
const LONGEST_SIDE: i32 = 14;
const LONGEST_THIN_SIDE: i32 = 12;
/// A sweep ends when a move lowers the sum of the squared ways by less than what comes next would.
const GAIN_OF_BEAMS: usize = 5;
const GAIN_OF_CARRYING: i32 = 2;
/// It chooses among more routes as the beam widens, but more than this gain nothing.
const MOST_ROUTES: usize = 32;

/// A beam roams in these stages. It makes a move for every so many cells before the lures get a few more rounds.
const ROAMED_STAGES: usize = 2;
const CELLS_A_MOVE: usize = 4;
const LEAST_STRETCH: usize = 30;
const ROUNDS: i32 = 16;
/// On a thinner board it sticks for all the lures.
const LEAST_ROAMED_SIDE: i32 = 4;
/// It is stuck after so many stretches with no gain.
const MOST_IDLE: usize = 8;
/// The little that is left of a small board needs no wider beam.
const WIDEST_AFTER_STALL: usize = 256;
/// Splicing a tile in takes as long as its steps from home and so many more. Past two such steps for each cell, and
/// `LEAST_CARRYING`, all tiles are carried instead.
const SPLICING: i32 = 16;
const LEAST_CARRYING: i32 = 1000;

/// For the weights, the costs of a window or a field, and what follows a stall.
const FIXED_BYTES: u64 = 8 << 20;
const BYTES_A_CELL: i32 = 64;
/// For each cell and each line of the board. It is enough for three paths on which every tile is carried.
const PATH_BYTES: i32 = 8;

/// Gets the percent that is done.
type Report<'a> = dyn FnMut(u32) -> Result<(), Error> + 'a;

pub struct Plan<'a> {
    position: Position,
    beam: Beam<'a>,
    /// Of the try. The first, 0, must find a path.
    number: u32,
    report: &'a mut Report<'a>,
    /// The Manhattan distance at the start, from which progress is reckoned.
    first_steps: i32,
}

pub fn is_small(size: Point) -> bool {
    size.row.max(size.column) <= if is_thin(size) { LONGEST_THIN_SIDE } else { LONGEST_SIDE }
}

/// If so, a sweep would have too few routes to choose from.
fn is_thin(size: Point) -> bool {
    size.row.min(size.column) < 6
}

impl<'a> Plan<'a> {
    pub fn new(position: Position, beam: Beam<'a>, number: u32, report: &'a mut Report<'a>) -> Plan<'a> {
        Plan { first_steps: position.steps().max(1), position, beam, number, report }
    }

    /// The most memory for a board of this size, with the weights and the path of another try.
    pub fn bytes(size: Point, width: u64, depth: usize, threads: NonZeroUsize) -> u64 {
        let node = Layout::new(size.least(point(LONGEST_SIDE, LONGEST_SIDE))).len();
        let board_bytes = if is_small(size) { node } else { node.max(TOUR_BYTES) };
        let board = size.area() * (BYTES_A_CELL + PATH_BYTES * size.steps());
        FIXED_BYTES + board as u64 + Beam::bytes(board_bytes, width, depth, threads)
    }

    /// A later try gives `None` if it finds that its path would be longer than the beam's depth.
    pub fn solve(mut self) -> Result<Option<Vec<Move>>, Error> {
        let size = self.position.whole.size;
        if is_small(size) {
            let Outcome { path, is_done, is_too_deep } = self.search()?;
            self.position.follow(&path);
            if is_done || is_too_deep && self.number > 0 {
                return Ok(is_done.then_some(self.position.into_path()?));
            }
            self.beam.width = self.beam.width.min(WIDEST_AFTER_STALL);
        }
        self.approach()?;
        let astray = self.mend()? as i32;
        if self.position.steps() + SPLICING * astray > 2 * size.area() + LEAST_CARRYING {
            return self.carry();
        }
        splice::splice(&mut self.position, self.beam.crew)?;
        self.position.into_path().map(Some)
    }

    /// Tells the caller that the Manhattan distance is down to `steps`.
    fn report(&mut self, steps: i32) -> Result<(), Error> {
        self.beam.crew.poll()?;
        (self.report)((100 - 100 * steps.min(self.first_steps) / self.first_steps) as u32)
    }

    /// Runs one beam on a small board. It moves nothing.
    fn search(&mut self) -> Result<Outcome, Error> {
        let (&Position { whole, ref tiles, blank_home, .. }, beam) = (&self.position, self.beam);
        let window = Window::new(whole.size, blank_home);
        let start = window.node(&whole.cells().map(|cell| tiles[cell]).collect::<Vec<_>>());
        beam.search(&window, &start, &mut |view| self.report(view.steps))
    }

    fn sweep(&mut self, least_gain: i32, tries: usize) -> Result<(), Error> {
        let Plan { position, beam, report, .. } = self;
        if is_thin(position.whole.size) {
            return Ok(());
        }
        sweep::sweep(position, least_gain, tries, &mut || beam.crew.poll().and_then(|()| report(0)))
    }

    /// Brings tiles to within about two steps of home, all over the board.
    fn approach(&mut self) -> Result<(), Error> {
        let (size, width) = (self.position.whole.size, self.beam.width);
        // A wider beam takes over sooner, and at last from the start.
        let least_gain = (width / 4).clamp(GAIN_OF_BEAMS, 1000) as i32;
        self.sweep(least_gain, (width / 8).clamp(1, MOST_ROUTES))?;
        if size.row.min(size.column) >= LEAST_ROAMED_SIDE {
            self.roam()?;
        }
        while is_thin(size) && self.beam.settle(&mut self.position)? {
            self.report(self.position.steps())?;
        }
        Ok(())
    }

    /// Roams in the first stages, a stretch at a time.
    fn roam(&mut self) -> Result<(), Error> {
        let size = self.position.whole.size;
        let beam = Beam { depth: (size.area() as usize / CELLS_A_MOVE).max(LEAST_STRETCH), ..self.beam };
        let (mut potential, mut rounds) = (Plane::new(size, 0)?, 2 * size.steps());
        for (stage, weights) in beam.stages[..ROAMED_STAGES].iter().enumerate() {
            let (mut steps, mut field) = (self.position.steps(), Field::new(&self.position, weights, self.number)?);
            let (mut least, mut idle) = (steps, 0);
            while weights::stage_of(steps, size.area()) <= stage && idle < MOST_IDLE {
                self.report(steps)?;
                lure::relax(&mut potential, &mut field, mem::replace(&mut rounds, ROUNDS), beam.crew)?;
                let path = beam.roam(&mut field, 0)?;
                path.iter().for_each(|&direction| field.slide(direction));
                self.position.follow(&path);
                steps = self.position.steps();
                (least, idle) = if steps < least { (steps, 0) } else { (least, idle + 1) };
            }
        }
        Ok(())
    }

    /// Gives the number of tiles that are still not home.
    fn mend(&mut self) -> Result<usize, Error> {
        let (beam, steps) = (self.beam, self.position.steps() as usize);
        let mut field = Field::new(&self.position, &beam.stages[STAGES - 1], self.number)?;
        let (mut path, first) = (mem::take(&mut self.position.path), field.astray.max(1));
        beam.mend(&mut field, &mut path, &mut |astray| self.report((steps * astray / first) as i32))?;
        field.size.cells().for_each(|cell| self.position.put(field.tile(cell), cell));
        self.position.path = path;
        Ok(field.astray)
    }

    /// Solves the board with no beam.
    pub fn carry(mut self) -> Result<Option<Vec<Move>>, Error> {
        self.sweep(GAIN_OF_CARRYING, 2)?;
        carry::carry_all(&mut self.position, self.beam.crew)?;
        self.position.into_path().map(Some)
    }
}
