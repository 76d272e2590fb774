//! One board under an effort or a time: the exact search raises its lower bound, and ever wider beams lower the upper.
//!
//! Under an effort alone, the search spends its nodes and then the beams climb to the effort's rung. Under a time limit
//! they take turns. A pass of the search can't be put aside and taken up again, but it reports every millisecond or so,
//! and a rung that is due is climbed within that report.

use std::{borrow::Cow, num::NonZeroUsize, ops::ControlFlow, time::Duration};

use super::{Ask, Engine};
use crate::{
    base::{allowance::Allowance, clock::Timer},
    error::{Error, TableError},
    puzzle::{Bounds, Grid, Move},
    search::{
        Backend, Detail, Progress, Question, Watcher,
        beam::{self, Crew, Ladder},
        classes,
    },
};

/// A rung that is expected to take the time that is left, less this part of it, has its last chance.
const MARGIN: f64 = 0.2;

pub struct Race<'a, 'w> {
    start: &'a Grid,
    goal: &'a Grid,
    ladder: Ladder<'a>,
    /// The best path so far and its length, by the goal's rules. The ladder knows only the plain ones.
    best: Option<(Vec<Move>, u32)>,
    lower: u32,
    effort: Option<u8>,
    timer: Option<Timer<'a>>,
    memory: &'a Allowance,
    watcher: &'a mut Watcher<'w>,
    /// The widths of the rungs so far, and of all the effort's.
    widths: [u64; 2],
    /// The time of the rungs so far, and that which the next is expected to take.
    climbing: Duration,
    next_rung: Duration,
    /// Whether the next rung does not fit in memory.
    is_full: bool,
}

impl<'a, 'w> Race<'a, 'w> {
    /// The shortest path and the bounds of a solvable board. The path is empty if none was asked for or needed.
    pub fn run(
        engine: &'a Engine<'_>,
        start: &'a Grid,
        goal: &'a Grid,
        Ask { path: order, limit, .. }: Ask,
        threads: NonZeroUsize,
        watcher: &'a mut Watcher<'w>,
    ) -> Result<(Vec<Move>, Bounds), Error> {
        let home = classes::near_home(start, goal);
        let mut race = Race {
            timer: limit.time.map(|time| engine.timer(time)),
            start,
            goal,
            ladder: Ladder::new(&engine.made.beam, start, &home),
            best: None,
            lower: classes::lower_bound(start, goal),
            effort: limit.effort,
            memory: &engine.made.memory,
            watcher,
            widths: [0, limit.effort.map_or(u64::MAX, |effort| beam::width(goal.shape().cells(), effort) as u64)],
            climbing: Duration::ZERO,
            next_rung: Duration::ZERO,
            is_full: false,
        };
        let plan = engine.plan(goal, limit)?;
        // The other threads of the pattern search go on meanwhile.
        let beside = threads.get().div_ceil(if plan.patterns.is_some() { 2 } else { 1 });
        let beside = NonZeroUsize::new(beside).unwrap_or(threads);
        let detail = if order.is_some() { Detail::Path } else { Detail::Distance };
        let question = |_| Question::new(start.clone(), Cow::Borrowed(goal), order.unwrap_or_default(), detail);
        let (mut outcome, mut turn) = (None, Ok(ControlFlow::Continue(())));
        let mut take_turn = |progress| {
            turn = race.take_turn(progress, beside);
            *turn.as_ref().unwrap_or(&ControlFlow::Break(()))
        };
        let searched = plan.answer(1, &question, &mut take_turn, &mut |_, found| {
            outcome = Some(found);
            ControlFlow::Continue(())
        });
        match searched {
            Err(Error::Stopped) => turn.map(drop)?,
            // The best that can be had in the time is then the beam's.
            Err(Error::TooFar { .. } | Error::Table(TableError::OutOfMemory { .. })) if limit.effort.is_none() => {}
            searched => searched?,
        }
        let outcome = outcome.unwrap_or_default();
        if let Some(distance) = outcome.distance {
            return Ok((outcome.path.unwrap_or_default(), Bounds::exactly(distance)));
        }
        race.lower = race.lower.max(outcome.gave_up_at.unwrap_or_default());
        while race.wants_rung() {
            race.climb(threads)?;
        }
        let bounds = race.bounds();
        Ok((race.best.expect("the first rung is always climbed").0, bounds))
    }

    fn bounds(&self) -> Bounds {
        Bounds { lower: self.lower, upper: self.best.as_ref().map(|&(_, length)| length) }
    }

    /// Climbs the rungs that are due, and says whether the search is to go on.
    fn take_turn(&mut self, mut progress: Progress, threads: NonZeroUsize) -> Result<ControlFlow<()>, Error> {
        if let Progress::Bounded { bounds, .. } = &mut progress {
            self.lower = self.lower.max(bounds.lower);
            *bounds = self.bounds();
        }
        (self.watcher)(progress).continue_value().ok_or(Error::Stopped)?;
        let Some(timer) = self.timer else { return Ok(ControlFlow::Continue(())) };
        while self.wants_rung() && self.is_due(timer) {
            self.climb(threads)?;
        }
        // An effort that has the time gives its usual path, which may be the search's.
        let is_over = timer.is_up() || self.effort.is_none() && self.bounds().distance().is_some();
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn wants_rung(&self) -> bool {
        let is_done = self.bounds().distance().is_some()
            || self.is_full
            || self.effort.is_some_and(|effort| self.ladder.has_reached(effort))
            || self.timer.is_some_and(Timer::is_up);
        self.best.is_none() || !is_done
    }

    /// The beams have half of the time, and more for the last rung that fits.
    fn is_due(&self, timer: Timer<'_>) -> bool {
        let left = timer.left();
        self.next_rung <= left && (2 * self.climbing <= timer.elapsed() || self.next_rung >= left.mul_f64(1.0 - MARGIN))
    }

    fn climb(&mut self, threads: NonZeroUsize) -> Result<(), Error> {
        let (timer, bounds, width) = (self.timer, self.bounds(), self.ladder.next_width());
        let elapsed = || timer.map(Timer::elapsed).unwrap_or_default();
        let (began, [done, all], mut flow) = (elapsed(), self.widths, ControlFlow::Continue(()));
        let mut report = |percent: u32| {
            flow = (self.watcher)(match timer {
                Some(_) => Progress::Bounded { index: 0, bounds },
                None => {
                    Progress::Solving { index: 0, percent: ((100 * done + u64::from(percent) * width) / all) as u8 }
                }
            });
            flow
        };
        let crew = Crew { threads, stop: &|| timer.is_some_and(Timer::is_up) };
        match self.ladder.climb(crew, self.memory, &mut report) {
            // The time is up.
            Err(Error::Stopped) if flow.is_continue() => {}
            Err(Error::OutOfMemory) if self.effort.is_none() && bounds.upper.is_some() => self.is_full = true,
            climbed => climbed?,
        }
        let path = self.ladder.path().map(|path| classes::until_met(self.start, self.goal, path));
        let found = path.map(|path| (path.to_vec(), self.goal.metric().length(path) as u32));
        self.best = self.best.take().into_iter().chain(found).min_by_key(|&(_, length)| length);
        let took = elapsed().saturating_sub(began);
        self.widths[0] += width;
        self.climbing += took;
        self.next_rung = took.mul_f64(self.ladder.next_width() as f64 / width as f64);
        Ok(())
    }
}
