//! Tries at one board with ever wider beams, of which the shortest path is kept.

use std::num::NonZeroUsize;

use super::{crew::Crew, plan::Plan, point::sides, search::Beam, tries, weights::Weights};
use crate::{
    base::allowance::Allowance,
    error::Error,
    puzzle::{Grid, Move, Shape},
    search::Report,
};

const PATIENCE: usize = 60;
/// No beam goes deeper. The largest window takes about half as many moves.
const DEEPEST: usize = 6000;

/// How the rungs widen on boards of some size. They do so more slowly where paths are longer. On a large
/// board a wider beam also takes over more of the sweep's work.
struct Spacing {
    /// The widths of rungs 0 and 1.
    first: [usize; 2],
    /// Each later rung's, in hundredths of the one before.
    growth: usize,
    rungs_an_effort: u32,
}

impl Spacing {
    fn of(cells: usize) -> Spacing {
        let (first, growth, rungs_an_effort) = match cells {
            ..=64 => ([32, 25], 173, 2),
            65..=144 => ([32, 22], 164, 2),
            145..=2500 => ([32, 32], 175, 1),
            _ => ([16, 16], 140, 1),
        };
        Spacing { first, growth, rungs_an_effort }
    }

    /// It stops growing where no machine could hold it, so that sums of bytes don't overflow.
    fn width(&self, rung: u32) -> u64 {
        let first = self.first[usize::from(rung > 0)] as u64;
        (1..rung).fold(first, |width, _| (width * self.growth as u64 / 100).min(1 << 44))
    }
}

/// The widths of all of an effort's rungs together, which is a measure of its work.
pub fn width(cells: usize, effort: u8) -> usize {
    let spacing = Spacing::of(cells);
    let widths = (0..=spacing.rungs_an_effort * u32::from(effort)).map(|rung| spacing.width(rung));
    widths.sum::<u64>().try_into().unwrap_or(usize::MAX)
}

/// The most memory that an effort takes on one thread.
pub fn bytes(shape: Shape, effort: u8) -> u64 {
    let spacing = Spacing::of(shape.cells());
    Plan::bytes(sides(shape), spacing.width(spacing.rungs_an_effort * u32::from(effort)), DEEPEST, NonZeroUsize::MIN)
}

/// A board's rungs, each of which is about twice the work of the one before. There is no last one.
pub struct Ladder<'a> {
    weights: &'a Weights,
    start: &'a Grid,
    goal: &'a Grid,
    spacing: Spacing,
    climbed: u32,
    best: Option<Vec<Move>>,
}

impl<'a> Ladder<'a> {
    /// `start` must be able to reach `goal`.
    pub fn new(weights: &'a Weights, start: &'a Grid, goal: &'a Grid) -> Ladder<'a> {
        Ladder { weights, start, goal, spacing: Spacing::of(goal.shape().cells()), climbed: 0, best: None }
    }

    /// The shortest path so far. There is one from the first rung on.
    pub fn path(&self) -> Option<&[Move]> {
        self.best.as_deref()
    }

    /// Whether all the rungs of an effort have been climbed.
    pub fn has_reached(&self, effort: u8) -> bool {
        self.climbed > self.spacing.rungs_an_effort * u32::from(effort)
    }

    /// The boards that the next rung's beams keep at each level.
    pub fn next_width(&self) -> u64 {
        self.spacing.width(self.climbed)
    }

    /// The most memory that the ladder holds during the next rung, with up to so many threads.
    fn next_bytes(&self, threads: NonZeroUsize) -> u64 {
        Plan::bytes(sides(self.goal.shape()), self.next_width(), self.depth(), threads)
    }

    /// Climbs a rung. The first doesn't heed the crew's `stop`. Only this thread calls `report`, with the percent of
    /// the rung that is done.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] or [`Error::OutOfMemory`]. The ladder is then as it was.
    pub fn climb<'c>(&mut self, crew: Crew<'c>, memory: &Allowance, report: &mut Report<'_>) -> Result<(), Error> {
        let crew = if self.climbed == 0 { Crew::TIRELESS } else { crew };
        let with_room = |crew: Crew<'c>| Some((crew, memory.reserve(self.next_bytes(crew.threads).try_into().ok()?)?));
        let alone = Crew { threads: NonZeroUsize::MIN, ..crew };
        let (crew, _room) = with_room(crew).or_else(|| with_room(alone)).ok_or(Error::OutOfMemory)?;
        let width = self.next_width() as usize;
        let (stages, depth) = (self.weights.stages()?, self.depth());
        let beam = Beam { stages, width, depth, patience: PATIENCE, enough: 0, crew };
        let found = tries::shortest(self.start, self.goal, self.climbed, beam, report)?;
        self.best = self.best.take().into_iter().chain(found).min_by_key(Vec::len);
        self.climbed += 1;
        Ok(())
    }

    /// A beam that went deeper than the best path would be of no use.
    fn depth(&self) -> usize {
        self.path().map_or(DEEPEST, |best| best.len().min(DEEPEST))
    }
}

#[cfg(test)]
mod tests {
    use std::{
        ops::ControlFlow,
        sync::atomic::{AtomicUsize, Ordering::Relaxed},
    };

    use super::*;
    use crate::{Draw, Engine};

    fn board(side: usize, draw: Draw) -> (Grid, Grid) {
        let goal = Grid::standard(Shape::new(side, side).unwrap());
        (Engine::default().sample(&goal, draw, 1).unwrap().next().unwrap().unwrap(), goal)
    }

    fn climb(ladder: &mut Ladder<'_>, stop: &(dyn Fn() -> bool + Sync)) -> Result<(), Error> {
        ladder.climb(Crew { stop, ..Crew::TIRELESS }, &Allowance::new(None), &mut |_| ControlFlow::Continue(()))
    }

    #[test]
    fn a_stopped_rung_changes_nothing_and_the_first_never_stops() {
        let weights = Weights::default();
        for (start, goal) in [board(6, Draw::Solvable), board(16, Draw::Solvable), board(30, Draw::Walk(300))] {
            let [mut stopped, mut calm] = [(); 2].map(|()| Ladder::new(&weights, &start, &goal));
            climb(&mut stopped, &|| true).unwrap();
            climb(&mut calm, &|| false).unwrap();
            for last in [0, 7, 90] {
                let polls = AtomicUsize::new(0);
                let outcome = climb(&mut stopped, &|| polls.fetch_add(1, Relaxed) >= last);
                assert!(matches!(outcome, Err(Error::Stopped)));
                assert_eq!((stopped.path(), polls.into_inner()), (calm.path(), last + 1));
            }
            [&mut stopped, &mut calm].into_iter().for_each(|ladder| climb(ladder, &|| false).unwrap());
            assert_eq!(stopped.path(), calm.path());
        }
    }

    #[test]
    fn a_rung_that_no_machine_could_hold_is_an_error() {
        let (weights, (start, goal)) = (Weights::default(), board(6, Draw::Solvable));
        let mut ladder = Ladder::new(&weights, &start, &goal);
        climb(&mut ladder, &|| false).unwrap();
        ladder.climbed = 1000;
        assert!(ladder.next_bytes(NonZeroUsize::MIN) > 1 << 48);
        assert!(matches!(climb(&mut ladder, &|| false), Err(Error::OutOfMemory)));
        assert!(ladder.path().is_some());
    }
}
