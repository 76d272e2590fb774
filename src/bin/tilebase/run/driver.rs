//! A run: its inputs one after another, and what it comes to.

use std::{ffi::OsString, num::NonZeroUsize, path::Path};

use anyhow::Result;
use tilebase::{
    ReadOptions,
    internal::{
        excerpt,
        read::{Framing, Parser},
    },
};

use super::{
    pool::{Front, Stages},
    question::{Answers, Asker, Question},
    source::Source,
    turns::Turns,
};
use crate::write::{
    output::is_closed,
    printer::{Printer, Tally},
    report::Report,
};

/// A shorter input is done before threads or guesses would pay.
const LONG_INPUT: u64 = 100 << 10;

pub struct Run<'a> {
    pub stages: Stages<'a>,
    /// That of the next input's first chunk.
    ticket: u64,
}

/// What a run came to, unless it failed.
pub struct Outcome {
    pub tally: Tally,
    pub has_refused: bool,
    /// Whether the output was closed before the end.
    pub is_cut_off: bool,
}

impl<'a> Run<'a> {
    pub fn new(
        options: &'a ReadOptions<'a>,
        question: &'a dyn Question,
        report: Option<&'a Report>,
        printer: Printer<'a>,
        threads: Option<NonZeroUsize>,
    ) -> Run<'a> {
        let asker = Asker { question, report, keep_going: options.keep_going, no_shortcuts: options.no_shortcuts };
        let (reading, printing) = (Turns::new(Front::new(options)), Turns::new(printer));
        Run { stages: Stages { asker, reading, printing, threads, long_input: LONG_INPUT }, ticket: 0 }
    }

    /// Answers the arguments, each of which is a board, part of one, or a file. With none, it reads standard input.
    pub fn arguments(&mut self, mut arguments: &[OsString]) -> Result<()> {
        if arguments.is_empty() {
            return self.source(Source::open(Path::new("-"))?, Framing::Any, true);
        }
        while !arguments.is_empty() {
            let first = &arguments[0];
            let mut name = format!("argument {}", excerpt(first.as_encoded_bytes()));
            let len = match self
                .with_parser(|parser| parser.board_len(arguments))?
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
                    self.with_parser(|parser| parser.bad_board_len(arguments))?
                }
            };
            self.stages.printing.wait(self.ticket)?.start_input(name);
            self.with_parser(|parser| parser.read_arguments(&arguments[..len]))?;
            arguments = &arguments[len..];
        }
        self.with_parser(|parser| parser.read_arguments(&[]))
    }

    /// Answers all of one file or stream.
    pub fn source(&mut self, source: Source<'_>, layout: Framing, is_last: bool) -> Result<()> {
        self.with_parser(|parser| parser.read_arguments(&[]))?;
        self.with_parser(|parser| parser.start(layout))?;
        let mut printer = self.stages.printing.wait(self.ticket)?;
        printer.start_input(source.name.clone());
        printer.is_last_input = is_last;
        printer.progress.clone_from(&source.progress);
        printer.has_mark.clone_from(&source.has_mark);
        drop(printer);

        self.ticket = self.stages.answer(source, self.ticket)?;
        Ok(())
    }

    /// Lets `read` use the parser between inputs, and answers what it has read.
    fn with_parser<T>(&mut self, read: impl FnOnce(&mut Parser<'a>) -> T) -> Result<T> {
        let mut front = self.stages.reading.wait(self.ticket)?;
        let value = read(&mut front.parser);
        let mut answers = Answers::new(&self.stages.asker, &self.stages.printing);
        answers.ticket = Some(self.ticket);
        let result = self.stages.asker.answer(front.parser.reading(), &mut answers);
        result.and(answers.flush()).map(|()| value)
    }

    /// Takes the result of the last input. A closed pipe is no failure, but it hides none either.
    pub fn finish(self, result: Result<()>) -> Result<Outcome> {
        let mut printer = self.stages.printing.into_inner();
        let is_cut_off = match result.and(printer.finish()) {
            Err(error) if !is_closed(&error) => return Err(error),
            result => result.is_err(),
        };
        Ok(Outcome { tally: printer.tally, has_refused: printer.has_refused, is_cut_off })
    }
}
