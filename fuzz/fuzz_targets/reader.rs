//! No input causes a panic, and no shortcut, thread or way of splitting the input changes any output or message.

#![no_main]

include!("modules.rs");

#[path = "../../src/bin/tilebase/run/tests/transcript.rs"]
mod transcript;

use transcript::{Flags, assert_routes_agree};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [low, high, piece, input @ ..] = data else { return };
    assert_routes_agree(input, &Flags::chosen(u16::from_le_bytes([*low, *high])), usize::from(*piece) + 1);
});
