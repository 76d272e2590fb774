//! The library with `std` on WebAssembly, which has no files, maps or threads. `run.js` calls it.

use tilebase::{Board, Size, Solver, Table};

/// Counts by a table that is generated and proved here, and traps unless the one that needs no set-up agrees.
#[unsafe(no_mangle)]
pub extern "C" fn boards_at_distance(rows: usize, columns: usize, distance: usize) -> u32 {
    let goal = Board::standard(Size::new(rows, columns).unwrap());
    let table = Table::generate(&goal).unwrap();
    table.verify().unwrap();
    let stats = table.solver(&goal).unwrap().stats().unwrap();
    assert_eq!(Solver::new(&goal).unwrap().stats().unwrap(), stats);
    stats.histogram.get(distance).map_or(0, |&boards| boards as u32)
}
