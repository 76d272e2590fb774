//! Command-line arguments, each of which is a board, part of one, or a file.

use std::{ffi::OsString, path::Path};

use anyhow::Result;
use tilebase::internal::{
    excerpt,
    read::{Framing, Parser},
};

use super::{driver::Run, source::Source};

impl Run<'_> {
    /// Answers the boards and files that the arguments give, or standard input if there are none.
    pub fn arguments(&mut self, mut arguments: &[OsString]) -> Result<()> {
        if arguments.is_empty() {
            return self.source(Source::open(Path::new("-"))?, Framing::Any, true);
        }
        while !arguments.is_empty() {
            let first = &arguments[0];
            let mut name = format!("argument {}", excerpt(first.as_encoded_bytes()));
            let len = match self
                .with_reader(|parser| parser.board_len(arguments))?
                .ok_or_else(|| Source::open(Path::new(first)))
            {
                Ok(len) => len,
                Err(Ok(source)) => {
                    arguments = &arguments[1..];
                    self.source(source, Framing::Any, arguments.is_empty())?;
                    continue;
                }
                Err(Err(error)) => {
                    name += &format!(" is no file ({error}) and no board");
                    self.with_reader(|parser| parser.bad_board_len(arguments))?
                }
            };
            self.stages.printing.wait(self.ticket)?.start_input(name);
            self.with_reader(|parser| parser.read_arguments(&arguments[..len]))?;
            arguments = &arguments[len..];
        }
        self.with_reader(Parser::finish_arguments)
    }
}
