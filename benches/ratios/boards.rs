//! Random boards, and files of them.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use tilebase::{Board, Size};

pub const MILLION: usize = 1_000_000;

/// Solvable or not, and the same in every run.
pub fn shuffled(size: Size) -> impl Iterator<Item = Board> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    std::iter::repeat_with(move || {
        Board::from_rank(size, (random.next_u64() % u64::from(size.ranks())) as u32).unwrap()
    })
}

/// Writes 3x3 boards by a template in which each `?` is a cell, `@` is the record's number, and `blank` is the blank.
pub fn write(file: &Path, title: &str, template: &str, blank: u8, boards: impl Iterator<Item = Board>) {
    write_mixed(file, title, || template, blank, boards);
}

/// The same, with a template for each record.
pub fn write_mixed<'a>(
    file: &Path,
    title: &str,
    mut template: impl FnMut() -> &'a str,
    blank: u8,
    boards: impl Iterator<Item = Board>,
) {
    let mut writer = BufWriter::new(File::create(file).unwrap());
    writer.write_all(title.as_bytes()).unwrap();
    for (number, board) in boards.enumerate() {
        let mut cells = board.cells().iter().map(|&tile| if tile == 0 { blank } else { b'0' + tile });
        for byte in template().bytes() {
            match byte {
                b'?' => writer.write_all(&[cells.next().unwrap()]),
                b'@' => write!(writer, "{number}"),
                _ => writer.write_all(&[byte]),
            }
            .unwrap();
        }
    }
    // Write-back during the timing would disturb it.
    writer.into_inner().unwrap().sync_all().unwrap();
}
