//! No input causes a panic or an invalid board, and no shortcut or way of splitting the input changes what is read.

#![no_main]

use std::io::{self, Read};

use tilebase::{ReadOptions, Reader};

struct Pieces<'a>(&'a [u8], u64);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

/// The options that the bits of `choice` select.
fn options(choice: u16) -> ReadOptions<'static> {
    let bits = |first: u16, count: u16| usize::from(choice >> first & ((1 << count) - 1));
    ReadOptions {
        pairs: bits(0, 1) == 1,
        keep_going: bits(1, 1) == 1,
        has_goal: bits(2, 1) == 1,
        size: ["", "", "", "2x2", "2x3", "3x2", "3x4", "4x4"][bits(3, 3)].parse().ok(),
        any_size: bits(3, 3) == 2,
        blank: [None, None, Some("9"), Some("#")][bits(6, 2)],
        leading_zero: bits(8, 1) == 1,
        header: [None, None, Some(true), Some(false)][bits(9, 2)],
        column: [None, Some("board"), Some("2"), Some("2..10")][bits(11, 2)],
        goal_column: (bits(13, 2) == 3).then_some("1"),
        ..ReadOptions::default()
    }
}

/// Each note, board, goal and error, in their order.
fn transcript(input: Pieces<'_>, options: &ReadOptions<'_>) -> Vec<String> {
    let (mut reader, mut lines) = (Reader::new(input, options), Vec::new());
    loop {
        let read: Option<Vec<String>> = reader.next_batch().transpose().map(|result| match result {
            Ok(batch) => (0..batch.len())
                .map(|index| [Some(batch.start(index)), batch.goal(index)])
                .map(|pair| format!("{:?}", pair.map(|tiles| Some(tiles?.grid(batch.shape).expect("it is valid")))))
                .collect(),
            Err(error) => vec![error.to_string()],
        });
        lines.extend(reader.notes().iter().map(ToString::to_string));
        let Some(read) = read else { return lines };
        lines.extend(read);
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [low, high, piece, input @ ..] = data else { return };
    let options = options(u16::from_le_bytes([*low, *high]));
    let plain = transcript(Pieces(input, u64::MAX), &ReadOptions { no_shortcuts: true, ..options });
    for piece in [u64::MAX, u64::from(*piece) + 1] {
        assert_eq!(transcript(Pieces(input, piece), &options), plain, "{options:?} in pieces of {piece}");
    }
});
