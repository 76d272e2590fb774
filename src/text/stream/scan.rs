//! Input of a known layout, read as `scanf` would: cell after cell, however they are spread over lines.

use anyhow::{Result, bail};

use super::{Origin, Reader, Source, opening::Count};
use crate::{
    puzzle::{Board, BoardError},
    text::{
        excerpt,
        symbols::{self, Class},
    },
};

impl Reader<'_> {
    /// Reads boards of the run's size, of at most 10 cells, after their count if `counted`. Nothing is guessed.
    pub fn scan(&mut self, mut source: Source<'_>, counted: bool) -> Result<()> {
        source.decode(self.sink)?;
        let (size, mut count, mut tiles) = (self.assumed_size(), None, Vec::new());
        let mut last_line = 1;
        while let Some(len) = source.next_line(self.sink)? {
            let line: String = symbols::chars(&source.window()[..len]).map(|(_, symbol)| symbol).collect();
            let fault = |error: BoardError| source.fault(source.line, error.to_string());
            for word in line.split(|symbol| symbols::class(symbol) != Class::Word).filter(|word| !word.is_empty()) {
                last_line = source.line;
                if counted && count.is_none() {
                    let Some(cases) = word.parse().ok().filter(|_| word.len() < 8) else {
                        bail!(source.fault(
                            source.line,
                            format!("expected the number of cases, found {}", excerpt(word.as_bytes()))
                        ));
                    };
                    count = Some(Count { records: cases, line: source.line });
                    continue;
                }
                for symbol in word.chars() {
                    tiles.push(
                        self.options.spelling.tile(symbol.encode_utf8(&mut [0; 4]).as_bytes(), size).map_err(fault)?,
                    );
                }
                if tiles.len() >= size.cells() {
                    self.board(Board::new(size, &tiles).map_err(fault), Origin::Text)?;
                    tiles.clear();
                }
            }
            source.pass_lines(len, 1);
        }
        if !tiles.is_empty() {
            bail!(source.fault(last_line, BoardError::CellCount { size, found: tiles.len() }.to_string()));
        }
        if count.is_some_and(|count| count.records == 0 && self.records == 0 && self.is_between_records()) {
            return Ok(());
        }
        self.finish(&source, count)
    }
}
