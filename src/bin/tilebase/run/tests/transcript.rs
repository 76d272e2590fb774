//! Everything that a run makes of some bytes, as text.

use std::{
    io::{self, Read, Write},
    num::NonZeroUsize,
    sync::Mutex,
};

use anyhow::Result;
use tilebase::{
    Batch, ReadOptions, Shape, Tiles,
    internal::read::{Flag, Framing},
};

use crate::{
    run::{Answers, Pace, Question, Run, Source},
    write::{
        printer::Printer,
        report::{Report, Value},
    },
};

/// The flags of a run.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub options: ReadOptions<'static>,
    pub annotate: bool,
    /// Whether the input is a judge's, and then whether it starts with a count.
    pub scan: Option<bool>,
}

impl Flags {
    /// The flags that the bits of `choice` select.
    pub fn chosen(choice: u16) -> Flags {
        let bits = |first: u16, count: u16| usize::from(choice >> first & ((1 << count) - 1));
        let sizes = [
            None,
            None,
            None,
            Shape::new(2, 2).ok(),
            Shape::new(2, 3).ok(),
            Shape::new(3, 2).ok(),
            Shape::new(3, 4).ok(),
            Shape::new(4, 4).ok(),
        ];
        let options = ReadOptions {
            pairs: bits(0, 1) == 1,
            keep_going: bits(1, 1) == 1,
            size: sizes[bits(3, 3)],
            any_size: bits(3, 3) == 2,
            blank: [None, None, Some("9"), Some("#")][bits(6, 2)],
            leading_zero: bits(8, 1) == 1,
            header: [None, None, Some(true), Some(false)][bits(9, 2)],
            column: [None, Some("board"), Some("2"), Some("2..10")][bits(11, 2)],
            answer_column: (bits(13, 1) == 1).then_some((Flag::SolutionColumn, "1")),
            ..ReadOptions::default()
        };
        match bits(14, 2) {
            3 => {
                let size = options.size.or(Shape::new(3, 3).ok());
                let options = ReadOptions { pairs: options.pairs, size, ..ReadOptions::default() };
                Flags { options, annotate: false, scan: Some(bits(1, 1) == 1) }
            }
            _ => Flags { options, annotate: bits(2, 1) == 1, scan: None },
        }
    }
}

/// How the input is taken.
#[derive(Clone, Copy)]
pub enum Route {
    /// With every shortcut off.
    Plain,
    /// With every shortcut on from the first byte, in reads of at most `piece` bytes.
    Fast { piece: usize, threads: usize },
}

pub struct Transcript {
    /// The output and the messages, in their order.
    pub text: Vec<u8>,
    /// The records that were answered ahead of their turn.
    pub guessed: u64,
}

pub fn transcript(input: &[u8], flags: &Flags, route: Route) -> Transcript {
    let (piece, threads) = if let Route::Fast { piece, threads } = route { (piece, threads) } else { (usize::MAX, 1) };
    let report = flags.annotate.then(|| Report::new(None, "", &["read"], flags.options.keep_going));
    let report = report.as_ref();
    let added_fields = report.map_or(&[][..], Report::added_fields);
    let options = ReadOptions { added_fields, no_shortcuts: matches!(route, Route::Plain), ..flags.options.clone() };

    let log = Mutex::new(Vec::new());
    let tell = |message: &str| writeln!(Log(&log), "tilebase: {message}").unwrap();
    let mut output = Log(&log);
    let question = Echo(report);
    let mut run =
        Run::new(&options, &question, report, Printer::new(&mut output, &tell, report), NonZeroUsize::new(threads));
    run.stages.long_input = 0;
    let layout = flags.scan.map_or(Framing::Any, |is_counted| Framing::Cells { is_counted });
    let result = run.source(Source::new("input".into(), Pieces(input, piece)), layout, true);
    let guessed = run.finish(result).map_err(|error| tell(&error.to_string())).map_or(0, |outcome| outcome.tally[0]);
    Transcript { text: log.into_inner().unwrap(), guessed }
}

/// Panics unless the fast routes give just what the plain one does.
pub fn assert_routes_agree(input: &[u8], flags: &Flags, piece: usize) {
    let text = |route: Route| transcript(input, flags, route).text.escape_ascii().to_string();
    let plain = text(Route::Plain);
    for (piece, threads) in [(usize::MAX, 1), (piece, 1), (piece, 3)] {
        assert_eq!(text(Route::Fast { piece, threads }), plain, "{flags:?} in {piece}s: {}", input.escape_ascii());
    }
}

struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

struct Log<'a>(&'a Mutex<Vec<u8>>);

impl Write for Log<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Answers each record with what was read.
struct Echo<'a>(Option<&'a Report>);

impl Question for Echo<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        answers.tally[0] += if answers.is_guess() { batch.len() as u64 } else { 0 };
        for index in 0..batch.len() {
            let mut read = format!("{:#}", batch.start(index).grid(batch.shape)?);
            if let Some(goal) = batch.goal(index) {
                read += &format!(" to {:#}", goal.grid(batch.shape)?);
            }
            if !batch.answer(index).is_empty() {
                read += &format!(" by {}", batch.answer(index).escape_ascii());
            }
            match self.0 {
                Some(report) => report.answer(
                    (batch.shape, [Tiles::Narrow(&[]); 2]),
                    &[Value::Text(&read)],
                    batch.origin(index),
                    &mut answers.bytes,
                ),
                None => writeln!(answers.bytes, "{read}")?,
            }
        }
        Ok(())
    }

    fn pace(&self, _shape: Shape) -> Pace {
        Pace::Wordy
    }
}
