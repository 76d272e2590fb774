//! No file causes a panic or an endless walk, and one that passes the proof is the generator's, byte for byte.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/common/forge.rs"]
mod forge;

use std::ops::ControlFlow;

use tilebase::{Board, Table, TableFile};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    use_table(data);
    // A pattern table is too long to fuzz, so only its header is tried, which must never pass for the whole file.
    if data.get(8) == Some(&2) {
        let path = std::env::temp_dir().join(format!("tilebase-fuzz-{}.tbl", std::process::id()));
        std::fs::write(&path, data).unwrap();
        assert!(TableFile::read(&path).is_err());
        std::fs::remove_file(path).unwrap();
    }
    // The fuzzer can't guess checksums, so a file of a small table's length is also tried with right ones.
    if let Some(payload_len @ (24 | 720)) = data.len().checked_sub(forge::PAYLOAD + 4) {
        let mut resealed = data.to_vec();
        forge::reseal(&mut resealed, payload_len);
        use_table(&resealed);
    }
});

fn use_table(file: &[u8]) {
    let Ok(table) = Table::from_bytes(file) else { return };
    let (goal, solver) = (table.goal(), table.solver(&table.goal()).unwrap());
    assert_eq!(table.verify().is_ok(), TableFile::generate(&goal.into(), None, |_| ControlFlow::Continue(())).unwrap().as_bytes() == file);
    for board in (0..goal.size().ranks()).step_by(5).filter_map(|rank| Board::from_rank(goal.size(), rank)) {
        if let Ok(Some(path)) = solver.solve(&board) {
            assert_eq!(path.boards().last(), Some(goal));
        }
    }
    let _ = (
        solver.count(&Board::snail(goal.size())),
        solver.stats(),
    );
}
