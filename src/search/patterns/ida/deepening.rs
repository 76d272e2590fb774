//! One board's passes, within ever larger bounds.
//!
//! Each pass has several times the nodes of all before it, so the early ones are cheap trials for the last. Beside
//! choosing the partitions, they pick the end to search from. A board is as far from its goal as the goal is from it,
//! but the two searches can differ many times over in their nodes. So when only the distance is wanted, the end that
//! looks cheaper leads, and the other follows a pass or two behind, in case it overtakes. The first path in an order can
//! only be found from the start.
//!
//! The last pass is the dearest, and for a distance it is needed only to show that a path is there. So before a long
//! pass the beam looks for one, for a tenth of the pass's time. If the path is as short as the bound, that is the answer.

use std::{
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicU16, Ordering},
};

use super::{
    finds::Finds,
    node::{Form, Moves},
    pool::Halt,
    problem::Problem,
    side::{Side, Tables},
    worker::{Beat, Worker},
};
use crate::{
    base::allowance::Allowance,
    error::Error,
    puzzle::{Bounds, Grid},
    search::{
        Detail, Outcome, Question,
        beam::{self, Crew, Ladder},
        patterns::database::{geometry::Geometry, partition::Kind},
    },
};

/// Setting out on a board costs about as much as this many nodes.
const SETTING_OUT: u64 = 1024;

/// The nodes after which the other end is tried too.
const BEFORE_INVERTING: u64 = 20_000;

/// The part of a pass's nodes that may go into a trial of the other end.
const TRIAL_ONE_IN: u64 = 12;

/// A beam takes about as long as this many nodes for each board of its width.
const NODES_A_WIDTH: u64 = 250;
const BEAM_ONE_IN: u64 = 10;

/// A pass must pay for this effort at least. Where a path is wanted too, the beam only shows a watcher how far there may
/// be to go.
const LEAST_EFFORT: u8 = 2;
const EFFORT_FOR_SHOW: u8 = 4;
const MOST_EFFORT: u8 = 8;

/// What is proven of a board's distance. Zero is for no upper bound.
#[derive(Default)]
pub struct Proven {
    pub(super) lower: AtomicU16,
    pub(super) upper: AtomicU16,
}

impl Proven {
    pub fn bounds(&self) -> Bounds {
        let [lower, upper] = [&self.lower, &self.upper].map(|bound| u32::from(bound.load(Ordering::Relaxed)));
        Bounds { lower, upper: Some(upper).filter(|&upper| upper > 0) }
    }
}

/// Where a worker gets its tables.
pub trait Supply<'a> {
    fn geometry(&self) -> Geometry;
    fn tables(&self, kind: Kind) -> Result<&'a Tables<'a>, Halt>;
    fn beam(&self) -> Option<(&beam::Weights, &Allowance)>;
    /// Tables that are there already, for a search from the other end.
    fn at_hand(&self, kind: Kind) -> Option<&'a Tables<'a>>;
}

impl<'a, F: Form> Worker<'a, '_, F> {
    /// `proven` keeps the bounds reached, so that a halted search can go on from it.
    pub fn solve(
        &mut self,
        question: &Question<'_>,
        supply: &impl Supply<'a>,
        proven: &Proven,
    ) -> Result<Outcome, Halt> {
        let (pool, Question { start, goal, order, detail, .. }) = (self.pool, question);
        let problem = |start: &Grid, goal: &Grid| {
            Problem::new(start, goal, Kind::of(supply.geometry(), goal.shape(), goal.blank()), *order)
        };
        let forward = problem(start, goal);
        let kind = forward.kind;
        let side = |problem, tables| Side::new(problem, tables).map_err(|error| pool.fail(error));
        let mut sides = vec![side(forward, supply.tables(kind)?)?];
        // New tables are worth new trials.
        let resumed = if F::ADAPTS { 0 } else { proven.lower.load(Ordering::Relaxed) };
        sides[0].bound = sides[0].bound.max(question.after.map_or(resumed, |path| path.len() as Moves));
        proven.lower.fetch_max(sides[0].bound, Ordering::Relaxed);
        self.spend(kind, SETTING_OUT)?;

        let mut may_invert = F::ADAPTS && *detail == Detail::Distance;
        let mut beam =
            supply.beam().filter(|_| F::ADAPTS).map(|(weights, memory)| (Ladder::new(weights, start, goal), memory));
        let settled = || proven.bounds().distance().filter(|_| *detail == Detail::Distance);
        loop {
            if sides[0].nodes > BEFORE_INVERTING && std::mem::take(&mut may_invert) {
                let inverse = problem(goal, start);
                sides.extend(supply.at_hand(inverse.kind).map(|tables| side(inverse, tables)).transpose()?);
            }
            let bound = sides.iter().map(|side| side.bound).max().unwrap_or_default();
            // Earlier tables may have proven more.
            let lower = proven.lower.fetch_max(bound, Ordering::Relaxed).max(bound);
            if question.furthest.is_some_and(|furthest| u32::from(lower) > furthest) {
                return Ok(question.no_path());
            }
            if bound > F::FURTHEST {
                return Err(pool.fail(too_far(&sides[0].problem, bound)));
            }
            let mut finds = Finds::default();
            for side in sides.iter_mut().filter(|side| side.bound == bound && settled().is_none()) {
                self.follow(side, *detail, &mut finds)?;
                if finds.first.is_some() && *detail == Detail::Distance {
                    return Ok(finds.outcome(*detail, bound));
                }
            }
            let side = next_to_search(&mut sides, bound);
            if let Some((ladder, memory)) = &mut beam {
                self.bound_from_above(question, ladder, memory, side.forecast(side.bound), proven)?;
            }
            if let distance @ Some(_) = settled() {
                return Ok(Outcome { distance, ..question.no_path() });
            }
            // Choosing keeps the other threads waiting, so they count toward its cost.
            side.choose(pool.idle() + 1, || self.look_up(), |error| pool.fail(error))?;
            self.search(side, question, proven.bounds().upper, &mut finds)?;
            if finds.first.is_some() || question.after.is_some() {
                return Ok(finds.outcome(*detail, side.bound));
            }
            // Every move changes the blank's colour, so all paths between two boards are odd or all are even.
            side.bound += 2;
        }
    }

    /// Climbs the rungs of the beam that a pass of so many nodes can pay for.
    fn bound_from_above(
        &mut self,
        Question { start, goal, detail, .. }: &Question<'_>,
        ladder: &mut Ladder<'_>,
        memory: &Allowance,
        nodes: u64,
        proven: &Proven,
    ) -> Result<(), Halt> {
        let cost = |effort: u8| beam::width(goal.shape().cells(), effort) as u64 * NODES_A_WIDTH;
        let most = if *detail == Detail::Distance { MOST_EFFORT } else { EFFORT_FOR_SHOW };
        let Some(effort) = (LEAST_EFFORT..=most).rfind(|&effort| cost(effort) <= nodes / BEAM_ONE_IN) else {
            return Ok(());
        };
        while !ladder.has_reached(effort) && proven.bounds().distance().is_none() {
            let crew = Crew { threads: NonZeroUsize::MIN.saturating_add(self.pool.idle()), ..Crew::TIRELESS };
            let mut report = |_| self.look_up().map_or(ControlFlow::Break(()), ControlFlow::Continue);
            let path = match ladder.climb(crew, memory, &mut report) {
                Ok(()) => ladder.path().unwrap_or_default(),
                Err(Error::Stopped) => return Err(Halt),
                // The last pass gives the same answer.
                Err(_) => return Ok(()),
            };
            // A distance may rest on it, so it is replayed.
            let mut board = start.clone();
            let is_path = path.iter().all(|&direction| board.slide(direction).is_some()) && board == **goal;
            if is_path && proven.bounds().upper.is_none_or(|upper| path.len() < upper as usize) {
                proven.upper.store(path.len().try_into().unwrap_or_default(), Ordering::Relaxed);
            }
        }
        Ok(())
    }

    /// What a thread does now and then while it searches no nodes.
    fn look_up(&mut self) -> Result<(), Halt> {
        (self.beat)(Beat::Waited)?;
        self.pool.go_on()
    }
}

/// The end that promises the cheaper pass at this bound, unless the other's next pass is a cheap trial beside that.
fn next_to_search<'s, 'a, F: Form>(sides: &'s mut [Side<'a, F>], bound: Moves) -> &'s mut Side<'a, F> {
    if sides.get(1).is_some_and(|other| other.forecast(bound) < sides[0].forecast(bound)) {
        sides.swap(0, 1);
    }
    let is_due = |other: &Side<'_, F>| other.forecast(other.bound) <= sides[0].forecast(bound) / TRIAL_ONE_IN;
    &mut sides[usize::from(sides.get(1).is_some_and(is_due))]
}

/// No 4x4 board is beyond the furthest bound, so there the tables are wrong.
fn too_far<F: Form>(problem: &Problem<F>, bound: Moves) -> Error {
    let bounds = Bounds::at_least(bound.into());
    if problem.kind.geometry.is_fifteen() { problem.inexact().into() } else { Error::TooFar { index: 0, bounds } }
}
