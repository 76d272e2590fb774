//! The way from bytes to output, in process, where input can arrive in any pieces and shortcuts can be turned off.

#[path = "../../../../../tests/common/layouts.rs"]
mod layouts;
mod shortcuts;
mod transcript;
mod writers;

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use tilebase::{Grid, Shape};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn any_board(size: Shape) -> impl Strategy<Value = Grid> {
    let cells = Just((0..size.cells() as u8).collect::<Vec<u8>>()).prop_shuffle();
    cells.prop_map(move |cells| Grid::new(size, &cells).unwrap())
}

fn any_grid(shape: Shape) -> impl Strategy<Value = Grid> {
    let tiles = Just((0..shape.cells() as u16).collect::<Vec<_>>()).prop_shuffle();
    tiles.prop_map(move |tiles| Grid::new(shape, &tiles).unwrap())
}

/// Bytes that mean something to the reader, and some that don't.
fn telling_byte() -> impl Strategy<Value = u8> {
    prop_oneof![9 => select(&b"0123456789  \n\n\r\t,,;|/-#x_.\"[]{}:eE"[..]), 1 => any::<u8>()]
}

/// Where, how many bytes are removed, and which are added.
type Edit = (prop::sample::Index, usize, Vec<u8>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    vec((any::<prop::sample::Index>(), 0..3usize, vec(telling_byte(), 1..3)), 0..4)
}

fn damaged(text: String, edits: Vec<Edit>) -> Vec<u8> {
    let mut input = text.into_bytes();
    for (at, removed, added) in edits {
        let at = at.index(input.len());
        input.splice(at..input.len().min(at + removed), added);
    }
    input
}
