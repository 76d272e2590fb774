//! Draws candidates, and keeps those that qualify.
//!
//! Far from the goal, a shuffled board has a wanted distance often enough. Near it, a candidate is the end of a walk
//! from the goal, uniform among those that never undo a move. It counts only if the way back is the board's first
//! optimal path. Each board has exactly one such walk, so that draw is uniform too.

use std::{collections::VecDeque, ops::RangeInclusive};

use super::{
    Draw,
    census::Census,
    seen::Seen,
    shuffle::shuffled,
    walks::{self, Walks},
};
use crate::{
    base::{allowance::Allowance, random::Random},
    error::Error,
    puzzle::{Fingerprint, Grid, Move, Shape},
};

/// No 4x4 board is further than this from its goal.
const FURTHEST_4X4: u8 = 80;
/// Beyond this distance, 4x4 boards are too rare to find among shuffled ones.
const RAREST_4X4: u32 = 65;

/// The candidates that are searched together: few at first, so that a short stream wastes little.
const BLOCK: RangeInclusive<usize> = 4..=4096;
/// The most cells in a block.
const BLOCK_CELLS: usize = 1 << 20;
/// The moves of a walk between reports.
const STRETCH: u32 = 1 << 20;

pub struct Candidate {
    pub board: Grid,
    /// No longer path is of interest.
    pub limit: u32,
    /// What the board's first optimal path must be, if it came from a walk.
    pub way_back: Option<Vec<Move>>,
}

/// A candidate's index, its distance if that is within its limit, and then its first optimal path if it has a way back.
pub type Judged<'a> = dyn FnMut(usize, Option<u32>, Option<&[Move]>) + 'a;

/// An exact search that never gives up.
pub trait Judge {
    fn judge(&self, candidates: &[Candidate], goal: &Grid, receiver: &mut Judged<'_>) -> Result<(), Error>;

    /// Tells the watcher that other long work has come to this many moves from the goal.
    fn report(&self, depth: u32) -> Result<(), Error>;

    fn memory(&self) -> &Allowance;
}

enum Method {
    /// The goal counts only if it is wanted.
    Shuffle {
        is_solvable: bool,
        has_goal: bool,
    },
    /// The ends of walks of these lengths.
    Wander(RangeInclusive<u32>),
    /// Shuffled boards, searched for these distances.
    Sift(RangeInclusive<u32>),
    Walks(RangeInclusive<u32>, Walks),
}

/// It ends after an error.
pub struct Stream {
    goal: Grid,
    method: Method,
    random: Random,
    /// The number of candidates so far.
    tried: usize,
    ready: VecDeque<Grid>,
    /// The boards so far, if none may come twice.
    given: Option<Seen<Fingerprint, ()>>,
    /// At least this many boards qualify.
    counted: u64,
    has_failed: bool,
}

impl Stream {
    /// A size of up to 12 cells has no draw by distance here.
    pub fn new(goal: &Grid, draw: Draw, seed: u64) -> Result<Stream, Error> {
        let method = match draw {
            Draw::Solvable => Method::Shuffle { is_solvable: true, has_goal: false },
            Draw::Unsolvable => Method::Shuffle { is_solvable: false, has_goal: false },
            Draw::Walk(length) => Method::Wander(length..=length),
            Draw::RangedWalk(lengths) if lengths.is_empty() => return Err(Error::NoSuchLength),
            Draw::RangedWalk(lengths) => Method::Wander(lengths),
            Draw::Distances(distances) => Method::by_distance(goal, distances)?,
        };
        Ok(Stream {
            goal: goal.clone(),
            method,
            random: Random::new(seed),
            tried: 0,
            ready: VecDeque::new(),
            given: None,
            counted: 0,
            has_failed: false,
        })
    }

    /// The number of different boards that qualify, or `enough` if that is less.
    fn population_up_to(&self, enough: u64, judge: &dyn Judge) -> Result<u64, Error> {
        let census = Census { goal: &self.goal, enough, memory: judge.memory(), report: &|depth| judge.report(depth) };
        match self.method {
            Method::Shuffle { is_solvable, has_goal } => {
                let half = self.goal.shape().solvable_boards();
                Ok(half.map_or(enough, |half| enough.min(half - u64::from(is_solvable && !has_goal))))
            }
            Method::Wander(ref lengths) => census.after_walks(lengths),
            // Such a range has billions.
            Method::Sift(_) => Ok(enough),
            Method::Walks(ref distances, _) => census.at_distances(distances),
        }
    }

    /// From now on no board comes twice, and the stream ends when all have come. Gives the number of boards that qualify,
    /// or `enough` if that is less.
    pub fn make_unique(&mut self, enough: u64, judge: &dyn Judge) -> Result<u64, Error> {
        self.counted = self.population_up_to(enough, judge)?;
        self.given.get_or_insert_with(|| Seen::new(judge.memory()));
        Ok(self.counted)
    }

    pub fn next(&mut self, judge: &dyn Judge) -> Option<Result<Grid, Error>> {
        if self.has_failed {
            return None;
        }
        self.advance(judge).inspect_err(|_| self.has_failed = true).transpose()
    }

    fn advance(&mut self, judge: &dyn Judge) -> Result<Option<Grid>, Error> {
        if let Some(given) = self.given.as_ref().map(Seen::len).filter(|&given| given >= self.counted) {
            self.counted = self.population_up_to(2 * given + 1, judge)?;
            if self.counted == given {
                return Ok(None);
            }
        }
        loop {
            let Some(board) = self.ready.pop_front() else {
                self.draw(judge)?;
                continue;
            };
            if self.given.as_mut().map_or(Ok(true), |given| given.insert(Fingerprint::of(&board)))? {
                return Ok(Some(board));
            }
        }
    }

    /// Makes some candidates, and adds those that qualify to `ready`.
    fn draw(&mut self, judge: &dyn Judge) -> Result<(), Error> {
        let Stream { goal, method, random, tried, ready, .. } = self;
        let block = 0..(*tried / 4).clamp(*BLOCK.start(), *BLOCK.end()).min(BLOCK_CELLS / goal.shape().cells());
        *tried = tried.saturating_add(block.len());
        match method {
            Method::Shuffle { is_solvable, has_goal } => {
                ready.extend(Some(shuffled(goal, *is_solvable, random)).filter(|board| *has_goal || board != goal));
                Ok(())
            }
            Method::Wander(lengths) => {
                let (mut board, mut last) = (goal.clone(), None);
                for made in 1..=walks::length(lengths, random) {
                    last = Some(walks::wander(&mut board, last, random));
                    if made.is_multiple_of(STRETCH) {
                        judge.report(0)?;
                    }
                }
                ready.push_back(board);
                Ok(())
            }
            Method::Sift(wanted) => {
                // With no upper end, it is enough to know that a board is not too near.
                let is_open = *wanted.end() == u32::MAX;
                let limit = if is_open { wanted.start() - 1 } else { *wanted.end() };
                let candidate = |_| Candidate { board: shuffled(goal, true, random), limit, way_back: None };
                let candidates: Vec<Candidate> = block.map(candidate).collect();
                judge.judge(&candidates, goal, &mut |index, distance, _| {
                    if distance.map_or(is_open, |distance| wanted.contains(&distance)) {
                        ready.push_back(candidates[index].board.clone());
                    }
                })
            }
            Method::Walks(_, walks) => {
                let candidate = |(board, way_back): (Grid, Vec<Move>)| Candidate {
                    board,
                    limit: way_back.len() as u32,
                    way_back: Some(way_back),
                };
                let candidates: Vec<Candidate> = block.map(|_| candidate(walks.draw(goal, random))).collect();
                judge.judge(&candidates, goal, &mut |index, _, path| {
                    if path == candidates[index].way_back.as_deref() {
                        ready.push_back(candidates[index].board.clone());
                    }
                })
            }
        }
    }
}

impl Method {
    fn by_distance(goal: &Grid, distances: RangeInclusive<u32>) -> Result<Method, Error> {
        let (shape, (least, mut most)) = (goal.shape(), distances.into_inner());
        let is_fifteen = shape == Shape::FIFTEEN_PUZZLE;
        if is_fifteen && least > most.min(FURTHEST_4X4.into()) {
            return Err(Error::NoSuchDistance { largest: FURTHEST_4X4 });
        }
        if is_fifteen && most >= FURTHEST_4X4.into() {
            most = u32::MAX;
        }
        match (least, most) {
            (0 | 1, u32::MAX) => Ok(Method::Shuffle { is_solvable: true, has_goal: least == 0 }),
            (_, ..=Walks::LONGEST) if least <= most => {
                Ok(Method::Walks(least..=most, Walks::new(shape, &(least..=most))))
            }
            _ if !is_fifteen => Err(Error::TooFarToDraw { shape, largest: Walks::LONGEST }),
            _ if least > RAREST_4X4 => Err(Error::TooFarToDraw { shape, largest: RAREST_4X4 }),
            _ => Ok(Method::Sift(least..=most)),
        }
    }
}
