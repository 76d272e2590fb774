//! No input causes a panic, and the fast path reads what the general reader does, wherever reads split the input.

#![no_main]

#[path = "../../tests/common/transcript.rs"]
mod transcript;

use transcript::{options, transcript};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, piece, input @ ..] = data else { return };
    let options = options(*choice);
    let (general, _) = transcript(input, &options, usize::MAX, false);
    for piece in [usize::MAX, usize::from(*piece) + 1] {
        assert_eq!(transcript(input, &options, piece, true).0, general);
    }
});
