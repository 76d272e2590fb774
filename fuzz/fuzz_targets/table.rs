//! No file of any version causes a panic or an endless walk, every path reaches the goal, and a small table that passes
//! the proof is the generator's, byte for byte.
//!
//! The fuzzer can't guess checksums, or make files of megabytes. So each input is also taken as the start of a file whose
//! rest is zeros, and whose checksums are right. `fuzz/seeds/table` has such starts of real files.

#![no_main]
#![allow(dead_code, reason = "the tests' modules have more than this needs")]

#[path = "../../tests/common/forge.rs"]
mod forge;
#[path = "../../tests/common/sparse.rs"]
mod sparse;

use std::{
    fs,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicU32, Ordering},
};

use tilebase::{Ask, Boards, Draw, Engine, Grid, Order, Table, TableFile};

/// More than any version allows.
const LONGEST_PAYLOAD: usize = 2_100_000_000;
/// Up to this many cells, going through the whole table is quick.
const SMALL: usize = 6;
/// A search on wrong tables may be long, but must heed its watcher.
const MOST_REPORTS: u32 = 100;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&path, data).unwrap();
    let version = TableFile::read(&path).ok().map(|file| file.as_bytes()[8]);
    assert_eq!(Table::from_bytes(data).is_ok(), version == Some(1));

    let Some((header, start)) = data.split_first_chunk() else { return };
    if sparse::payload_len(header) <= LONGEST_PAYLOAD {
        sparse::complete(&path, *header, start);
        // SAFETY: nothing else knows the file.
        let _ = unsafe { TableFile::map(&path) }.map(use_file);
    }
});

fn use_file(file: TableFile) {
    let (goal, reports) = (file.goal().clone(), AtomicU32::new(0));
    let watcher = |_| match reports.fetch_add(1, Ordering::Relaxed) {
        ..MOST_REPORTS => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    // With no memory for tables of its own, it has only the file.
    let engine = Engine::default().with_file(file.clone()).with_memory_limit(0).with_threads(Some(NonZeroUsize::MIN));
    let engine = engine.with_watcher(watcher);
    // A walk is drawn with no table.
    let walked =
        |moves| Engine::default().sample(&goal.to_board(), Draw::Walk(moves), 1).unwrap().next().unwrap().unwrap();
    for moves in [1, 4, 15, 1000] {
        ask(&engine, walked(moves), &goal);
    }

    if goal.shape().cells() <= SMALL && goal.is_plain() {
        let go_on = |_| ControlFlow::Continue(());
        let exact = TableFile::generate(&goal, None, go_on).unwrap();
        assert_eq!(file.verify(None, go_on).is_ok(), exact.as_bytes() == file.as_bytes());
        let _ = engine.solver(&goal).unwrap().stats();
        let _ = engine.sample(&goal, Draw::Solvable, 0).and_then(|boards| boards.unique(1)).map(Iterator::count);
    }
}

fn ask(engine: &Engine<'_>, start: Grid, goal: &Grid) {
    let path = Ask::default().with_path(Order::default());
    for ask in [path, path.with_count().with_next_moves()] {
        let _ = engine.answer(Boards::one(&start, goal).unwrap(), ask, |_, reply| {
            if let Some(path) = reply.path {
                let mut board = start.clone();
                path.iter().for_each(|&direction| _ = board.slide(direction).unwrap());
                assert!(board.meets(goal));
            }
            ControlFlow::Continue(())
        });
    }
}
