//! Everything that the reader makes of some bytes, as text. The fuzz target shares this file.

use std::{
    io::{self, Read, Write},
    sync::Arc,
};

use anyhow::Result;
use tilebase::{
    Board, Size,
    internal::{Bulk, Fault, Options, Origin, Puzzle, Reader, Sink, Source, Spelling},
};

/// The flags that the bits of `choice` select.
pub fn options(choice: u8) -> Options<'static> {
    let sizes = [None, None, Size::new(2, 3).ok(), Size::new(3, 2).ok()];
    let blanks = [None, None, Some("9"), Some("#")];
    Options {
        pairs: choice & 1 != 0,
        keep_going: choice & 2 != 0,
        size: sizes[usize::from(choice >> 2 & 3)],
        spelling: Spelling { blank: blanks[usize::from(choice >> 4 & 3)], leading_zero: choice & 64 != 0 },
        header: (choice & 128 != 0).then_some(true),
        ..Options::default()
    }
}

/// Reads `input` in pieces of at most `piece` bytes. Also returns whether the fast path answered any record.
pub fn transcript(input: &[u8], options: &Options<'_>, piece: usize, allows_bulk: bool) -> (String, bool) {
    let mut sink = Recorder { text: Vec::new(), size: None, pairs: options.pairs, allows_bulk, used_bulk: false };
    if let Err(error) = Reader::new(options, &mut sink).read(Source::new("input", Pieces(input, piece))) {
        writeln!(sink.text, "stopped: {error}").unwrap();
    }
    (String::from_utf8(sink.text).unwrap(), sink.used_bulk)
}

struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

struct Recorder {
    text: Vec<u8>,
    size: Option<Size>,
    pairs: bool,
    allows_bulk: bool,
    used_bulk: bool,
}

impl Sink for Recorder {
    fn puzzle(&mut self, puzzle: &Puzzle<'_>, _: Origin<'_>) -> Result<()> {
        self.size = Some(puzzle.start.size());
        record(&mut self.text, puzzle.start, puzzle.goal);
        Ok(())
    }

    fn refused(&mut self, fault: &Fault, _: Origin<'_>) -> Result<()> {
        Ok(writeln!(self.text, "refused: {fault}")?)
    }

    fn bulk(&mut self) -> Option<Arc<dyn Bulk>> {
        Some(Arc::new(Echo { size: self.size.filter(|_| self.allows_bulk)?, pairs: self.pairs }))
    }

    fn answered(&mut self, output: &[u8]) -> Result<()> {
        self.used_bulk |= !output.is_empty();
        Ok(self.text.write_all(output)?)
    }
}

struct Echo {
    size: Size,
    pairs: bool,
}

impl Bulk for Echo {
    fn answer(&self, cells: &[u8], output: &mut Vec<u8>) -> usize {
        let echo = |cells: &[u8]| {
            let (start, goal) = cells.split_at(self.size.cells());
            let goal = self.pairs.then(|| Board::new(self.size, goal)).transpose().ok()?;
            Board::new(self.size, start).ok().map(|start| record(output, start, goal))
        };
        cells.chunks(self.size.cells() * (1 + usize::from(self.pairs))).map_while(echo).count()
    }

    fn share(&self) -> usize {
        64
    }
}

fn record(text: &mut Vec<u8>, start: Board, goal: Option<Board>) {
    writeln!(text, "{start:#}{}", goal.map_or(String::new(), |goal| format!(" to {goal:#}"))).unwrap();
}
