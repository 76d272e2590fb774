//! A shorter path to the same end.
//!
//! Loops go first. Then ever longer stretches are searched briefly, which keeps to the given path where that is good.
//! Only if the whole search beats the result does its path take over.

use std::{collections::HashMap, ops::Range};

use super::Engine;
use crate::{
    base::clock::Timer,
    error::Error,
    puzzle::{Fingerprint, Grid, Metric, Move, Rules, Slide},
    search::{Limit, Progress},
};

/// The moves of the first stretches. The next have four times as many.
const SHORTEST: usize = 8;
/// The part of a time limit that the stretches may take.
const ONE_IN: u32 = 10;

/// What [`Engine::shorten`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortened {
    /// The blank's moves.
    pub path: Vec<Move>,
    /// No path to that end has fewer moves.
    pub lower: u32,
    /// Where it differs from the given path, in order.
    pub stretches: Vec<Stretch>,
}

/// A part of a path that was replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stretch {
    /// Its moves in the given path, counted from 0 and in the metric.
    pub old: Range<usize>,
    /// The moves of the new path that stand for them.
    pub new: Range<usize>,
}

impl Engine<'_> {
    /// A path to the same end that is no longer than this one, nor than what [`solve_within`](Engine::solve_within)
    /// gives. So with no limit it is optimal, unless the end is too far for that.
    ///
    /// ```
    /// use tilebase::{Engine, Grid, Limit, Metric, Move::*};
    ///
    /// let start = Grid::standard("4x4".parse()?);
    /// let shortened = Engine::default().shorten(&start, &[Up, Left, Right, Up], Metric::Stm, Limit::default())?;
    /// assert_eq!((&shortened.path[..], &shortened.stretches[0].old), (&[Up, Up][..], &(1..3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`], and those of [any question](Engine#errors).
    pub fn shorten(&self, start: &Grid, path: &[Move], metric: Metric, limit: Limit) -> Result<Shortened, Error> {
        let (start, timer) = (&start.to_board(), limit.time.map(|time| self.timer(time)));
        let mut end = start.clone();
        if let Some(step) = path.iter().position(|&direction| end.slide(direction).is_none()) {
            return Err(Error::IllegalMove { number: metric.length(&path[..=step]) });
        }
        let for_stretches = limit.time.map(|time| self.timer(time / ONE_IN));
        let (given, mut best, mut width) = (metric.slides(path), without_loops(start, path), SHORTEST);
        while width < metric.length(&best) && !for_stretches.is_some_and(Timer::is_up) {
            best = without_loops(start, &self.shorten_stretches(start, &best, metric, width, for_stretches)?);
            width *= 4;
        }
        let limit = timer.map_or(limit, |timer| limit.with_time(timer.left()));
        let (whole, lower) = self.path_between(start, &end, metric, limit)?;
        if let Some(whole) = whole.map(|it| metric.slides(&it)).filter(|it| it.len() < metric.length(&best)) {
            best = Slide::path(&whole);
        }
        // Where the new path gains nothing, the given one stays.
        let mut slides = metric.slides(&best);
        for Stretch { old, new } in differences(start, &given, &slides).into_iter().rev() {
            if old.len() <= new.len() {
                slides.splice(new, given[old].iter().copied());
            }
        }
        let path = Slide::path(&slides);
        Ok(Shortened { stretches: differences(start, &given, &metric.slides(&path)), path, lower })
    }

    /// Each stretch overlaps half of the one before.
    fn shorten_stretches(
        &self,
        start: &Grid,
        path: &[Move],
        metric: Metric,
        width: usize,
        timer: Option<Timer<'_>>,
    ) -> Result<Vec<Move>, Error> {
        let (slides, mut board, mut done, mut stretch) = (metric.slides(path), start.clone(), Vec::new(), Vec::new());
        for (count, half) in slides.chunks(width / 2).enumerate() {
            stretch.extend(half);
            if count > 0 && !timer.is_some_and(Timer::is_up) {
                // The bounds of a stretch say nothing of the whole.
                let progress =
                    Progress::Solving { index: 0, percent: (100 * (count * width / 2) / slides.len()) as u8 };
                self.report(progress).continue_value().ok_or(Error::Stopped)?;
                let watcher = |_| self.report(progress);
                let limit = timer.map_or(Limit::brief(0), |timer| Limit::brief(0).with_time(timer.left()));
                let (found, _) =
                    self.clone().with_watcher(watcher).path_between(&board, &board.after(&stretch), metric, limit)?;
                stretch = found.map(|it| metric.slides(&it)).filter(|it| it.len() < stretch.len()).unwrap_or(stretch);
            }
            let settled = stretch.len().saturating_sub(width / 2);
            stretch[..settled].iter().for_each(|&slide| board.make(slide));
            done.extend(stretch.drain(..settled));
        }
        Ok(Slide::path(&[done, stretch].concat()))
    }

    /// A path, unless the end is too far, and a lower bound.
    fn path_between(
        &self,
        start: &Grid,
        end: &Grid,
        metric: Metric,
        limit: Limit,
    ) -> Result<(Option<Vec<Move>>, u32), Error> {
        match self.solve_within(start, &end.under(&Rules { metric, alike: None })?, limit) {
            Err(Error::TooFar { bounds, .. }) => Ok((None, bounds.lower)),
            found => Ok(found?.map_or((None, 0), |(path, bounds)| (Some(path), bounds.lower))),
        }
    }
}

/// The start, and the board after each move.
fn fingerprints(start: &Grid, slides: &[Slide]) -> Vec<Fingerprint> {
    let (mut board, mut all) = (start.clone(), vec![Fingerprint::of(start)]);
    for slide in slides {
        all.extend(slide.steps().try_fold(all[all.len() - 1], |key, direction| key.slide(&mut board, direction)));
    }
    all
}

fn without_loops(start: &Grid, path: &[Move]) -> Vec<Move> {
    let boards = fingerprints(start, &Metric::Stm.slides(path));
    let last_visits: HashMap<Fingerprint, usize> = boards.iter().copied().zip(0..).collect();
    let visits = std::iter::successors(Some(last_visits[&boards[0]]), |at| Some(last_visits[boards.get(at + 1)?]));
    visits.filter_map(|at| path.get(at).copied()).collect()
}

/// Where two paths between the same boards part, and where they meet again.
fn differences(start: &Grid, old: &[Slide], new: &[Slide]) -> Vec<Stretch> {
    let (old_boards, new_boards) = (fingerprints(start, old), fingerprints(start, new));
    let last_visits: HashMap<Fingerprint, usize> = old_boards.iter().copied().zip(0..).collect();
    let (mut stretches, mut from) = (Vec::new(), (0, 0));
    for (at, board) in new_boards.iter().enumerate() {
        let Some(&left) = last_visits.get(board).filter(|&&left| left >= from.0) else { continue };
        // The old path may come to this board, go round a loop, and only then leave it.
        let came = (from.0..=left).find(|&visit| old_boards[visit] == *board).unwrap_or(left);
        let parts = [(from.0..came, from.1..at), (came..left, at..at)];
        let differ = |(given, made): &(Range<usize>, Range<usize>)| old[given.clone()] != new[made.clone()];
        stretches.extend(parts.into_iter().filter(differ).map(|(old, new)| Stretch { old, new }));
        from = (left, at);
    }
    stretches
}
