//! The library with `std` on WebAssembly, which has no files, maps or threads. `run.js` calls it.

use std::ops::ControlFlow;

use tilebase::{Board, Size, Solver, Table, TableFile};

/// Counts by a table that is generated and proved here, and traps unless the one that needs no set-up agrees.
#[unsafe(no_mangle)]
pub extern "C" fn boards_at_distance(rows: usize, columns: usize, distance: usize) -> u32 {
    let goal = Board::standard(Size::new(rows, columns).unwrap());
    let file = TableFile::generate(&goal.into(), None, |_| ControlFlow::Continue(())).unwrap();
    let table = Table::from_bytes(file.as_bytes()).unwrap();
    table.verify().unwrap();
    let stats = table.solver(&goal).unwrap().stats().unwrap();
    assert_eq!(Solver::new(&goal).unwrap().stats().unwrap(), stats);
    stats.histogram.get(distance).map_or(0, |&boards| boards as u32)
}
