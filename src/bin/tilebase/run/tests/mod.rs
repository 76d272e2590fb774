//! The way from bytes to output, in process, where input can arrive in any pieces and shortcuts can be turned off.

mod shortcuts;
mod transcript;
mod writers;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use tilebase::{Board, Size};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn any_board(size: Size) -> impl Strategy<Value = Board> {
    let cells = Just((0..size.cells() as u8).collect::<Vec<u8>>()).prop_shuffle();
    cells.prop_map(move |cells| Board::new(size, &cells).unwrap())
}
