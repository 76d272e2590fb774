//! Command-line arguments, each of which is a board, part of one, or a file.

use std::{ffi::OsString, path::Path};

use anyhow::Result;
use tilebase::internal::excerpt;

use super::{driver::Run, source::Source};
use crate::read::{Layout, Reader};

impl Run<'_> {
    /// Answers the boards and files that the arguments give, or standard input if there are none.
    pub fn arguments(&mut self, mut arguments: &[OsString]) -> Result<()> {
        if arguments.is_empty() {
            return self.source(Source::open(Path::new("-"))?, Layout::Any, true);
        }
        while !arguments.is_empty() {
            let file = self.with_reader(|reader| read_boards(reader, &mut arguments))?;
            if let Some(source) = file {
                self.source(source, Layout::Any, arguments.is_empty())?;
            }
        }
        self.with_reader(Reader::finish_arguments)
    }
}

/// Reads one board from the first arguments, or else opens the file that the first one names.
fn read_boards(reader: &mut Reader<'_>, arguments: &mut &[OsString]) -> Option<Source<'static>> {
    let first = &arguments[0];
    let mut name = format!("argument {}", excerpt(first.as_encoded_bytes()));
    let len = match reader.board_len(arguments).ok_or_else(|| Source::open(Path::new(first))) {
        Ok(len) => len,
        Err(Ok(source)) => {
            *arguments = &arguments[1..];
            return Some(source);
        }
        Err(Err(error)) => {
            name += &format!(" is no file ({error}) and no board");
            reader.bad_board_len(arguments)
        }
    };
    reader.read_arguments(name, &arguments[..len]);
    *arguments = &arguments[len..];
    None
}
