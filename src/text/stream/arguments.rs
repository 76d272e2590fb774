//! Command-line arguments, each of which is a board, part of one, or a file.

use std::{ffi::OsString, path::Path};

use anyhow::{Result, bail};

use super::{Fault, Origin, Reader, Source};
use crate::text::excerpt;

impl Reader<'_> {
    /// Reads the boards and files that the arguments give, or standard input if there are none.
    pub fn read_arguments(&mut self, arguments: &[OsString]) -> Result<()> {
        if arguments.is_empty() {
            return self.read(Source::open(Path::new("-"))?);
        }
        let no_goal = |cause: &str| Fault { place: "arguments".into(), cause: cause.into() };
        let mut rest = arguments;
        while let [first, ..] = rest {
            let mut place = format!("argument {}", excerpt(first.as_encoded_bytes()));
            let count = match self.board_len(rest) {
                Some(count) => count,
                None => match Source::open(Path::new(first)) {
                    Ok(source) => {
                        self.finish_pair(no_goal)?;
                        self.read(source)?;
                        rest = &rest[1..];
                        continue;
                    }
                    Err(error) => {
                        place += &format!(" is no file ({error}) and no board");
                        self.bare_len(rest).max(1)
                    }
                },
            };
            let cells = self.cells(&joined(&rest[..count]));
            if let Some(flag) = self.options.needs_fields() {
                let cause = cells
                    .board(self.size)
                    .map_or_else(|error| error.to_string(), |_| format!("{flag} needs CSV or JSON records"));
                bail!(Fault { place, cause });
            }
            self.boards(&cells, Origin::Text, |cause| Fault { place: place.clone(), cause: cause.into() })?;
            rest = &rest[count..];
        }
        self.finish_pair(no_goal)
    }

    /// How many of the first arguments make a valid board, or both boards of a pair.
    fn board_len(&self, arguments: &[OsString]) -> Option<usize> {
        [1, self.bare_len(arguments)].into_iter().find(|&count| {
            let cells = self.cells(&joined(&arguments[..count]));
            cells.board(self.size).is_ok() || self.options.pairs && self.pair(&cells).is_ok()
        })
    }

    /// How many of the first arguments are bare cells, or rows, of one board.
    fn bare_len(&self, arguments: &[OsString]) -> usize {
        let size = self.assumed_size();
        let run_of = |width: usize| {
            let (mut cells, mut len) = (0, 0);
            for text in arguments.iter().map(|argument| argument.as_encoded_bytes()) {
                let part = self.cells(text);
                let is_part =
                    part.count == width && part.fault.is_none() || width == 1 && text.len() == 1 && text != b"-";
                if cells >= size.cells() || !is_part {
                    break;
                }
                (cells, len) = (cells + part.count, len + 1);
            }
            len
        };
        run_of(1).max(run_of(size.columns()))
    }
}

fn joined(arguments: &[OsString]) -> Vec<u8> {
    arguments.iter().map(|argument| argument.as_encoded_bytes()).collect::<Vec<_>>().join(&b' ')
}
