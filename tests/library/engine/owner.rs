//! What an engine's owner decides: files, memory and when to stop.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU32, Ordering},
};

use tilebase::{Draw, Engine, Error, Grid, Progress, Table, TableError, TableFile};

use super::{drawn, shape};
use crate::common::generated;

#[test]
fn only_given_files_answer() {
    let (snail, standard) = (Grid::snail(shape("3x3")), Grid::standard(shape("3x3")));
    let engine = Engine::default().with_file(generated(snail.clone()));
    assert_eq!(engine.default_goal(snail.shape()), snail);
    let start = Grid::new(snail.shape(), &[2_u8, 8, 3, 1, 6, 4, 7, 0, 5]).unwrap();
    assert_eq!(engine.distance(&start, &snail).unwrap(), Some(5));
    for goal in [standard, Grid::standard(shape("4x4"))] {
        assert!(matches!(engine.distance(&goal, &goal), Err(Error::GoalNotServed { .. })));
    }
}

#[test]
fn a_file_is_that_of_its_table_and_can_be_stopped() {
    let goal = Grid::snail(shape("2x4"));
    let file = generated(goal.clone());
    assert_eq!(Grid::from(Table::from_bytes(file.as_bytes()).unwrap().goal()), goal);
    assert!(matches!(TableFile::generate(&goal, None, |_| ControlFlow::Break(())), Err(Error::Stopped)));
    assert!(matches!(file.verify(None, |_| ControlFlow::Break(())), Err(Error::Stopped)));
    let large = Grid::standard(shape("6x6"));
    assert!(matches!(TableFile::generate(&large, None, |_| ControlFlow::Break(())), Err(Error::NoTableFile { .. })));
}

#[test]
fn the_memory_limit_counts_every_table_until_they_are_freed() {
    let (corner, edge) =
        (Grid::standard(shape("2x5")), Grid::new(shape("2x5"), &[1_u8, 0, 2, 3, 4, 5, 6, 7, 8, 9]).unwrap());
    let is_refused = |engine: &Engine<'_>, goal: &Grid| {
        let start = &drawn(goal, Draw::Walk(30), 1, 1)[0];
        matches!(engine.distance(start, goal), Err(Error::Table(TableError::OutOfMemory { .. })))
    };
    // A 2x5 table takes 3.6 MB.
    let mut engine = Engine::default().with_memory_limit(5_000_000);
    assert!(!is_refused(&engine, &corner) && is_refused(&engine, &edge));
    engine.free_tables();
    assert!(!is_refused(&engine, &edge) && is_refused(&engine, &corner));

    let tiny = Engine::default().with_memory_limit(1000);
    assert!(!is_refused(&tiny, &Grid::standard(shape("3x3"))) && !is_refused(&tiny, &Grid::standard(shape("30x30"))));
}

#[test]
fn a_watcher_sees_the_bound_and_stops_the_search() {
    let hardest = Grid::new(shape("4x4"), &[0_u8, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]).unwrap();
    for start in [hardest, drawn(&Grid::standard(shape("8x8")), Draw::Solvable, 3, 1).remove(0)] {
        let (goal, seen) = (Grid::standard(start.shape()), AtomicU32::new(0));
        let engine = Engine::default().with_watcher(|progress| match progress {
            Progress::Bounded { index: 0, bounds } if bounds.lower > 0 => {
                seen.store(bounds.lower, Ordering::Relaxed);
                ControlFlow::Break(())
            }
            _ => ControlFlow::Continue(()),
        });
        assert!(matches!(engine.solve(&start, &goal), Err(Error::Stopped)));
        assert!(seen.load(Ordering::Relaxed) > 20);
    }
}
