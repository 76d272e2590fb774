//! The library, in process.

#[path = "../common/mod.rs"]
mod common;

mod audits;
mod batches;
mod boards;
mod decorations;
mod distances;
mod engine;
mod grades;
mod kernels;
mod paths;
mod read;
mod replies;
mod samples;
mod spellings;
mod statistics;
mod tables;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

const SIZES: [&str; 12] = ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3", "2x5", "5x2", "3x4", "4x3", "2x6", "6x2"];

fn any_board_of(sizes: &'static [&str]) -> impl proptest::strategy::Strategy<Value = tilebase::Board> {
    use proptest::prelude::*;
    proptest::sample::select(sizes).prop_flat_map(|size| {
        let size: tilebase::Size = size.parse().unwrap();
        let cells = Just((0..size.cells() as u8).collect::<Vec<u8>>()).prop_shuffle();
        cells.prop_map(move |cells| tilebase::Board::new(size, &cells).unwrap())
    })
}
