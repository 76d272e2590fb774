//! What a command supplies to the driver, and where its answers go.

use anyhow::{Result, ensure};
use tilebase::{
    Batch, RulesError, Shape,
    internal::read::{Item, Origin, Reading},
};

use super::turns::Turns;
use crate::write::{
    printer::{Printer, Tally, cause},
    report::Report,
};

/// The most output that a thread holds while it could print it.
const FULL: usize = 256 << 10;
/// The most records that a question gets at once.
const BATCH_LEN: usize = 4096;

pub trait Question: Sync {
    /// Validates and answers the records. If it fails with nothing flushed, it is asked again about each record alone.
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()>;

    fn pace(&self, shape: Shape) -> Pace;

    /// Whether it may refuse a valid board of any size, and so needs every record's line.
    fn needs_lines(&self) -> bool {
        false
    }

    /// Writes the text that stands for the bad record of this number.
    fn refuse(&self, _number: u64, bytes: &mut Vec<u8>) {
        bytes.extend(b"error\n");
    }
}

/// How a question's work may be spread over threads.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// An answer is a few bytes, and depends on its record alone.
    Brief,
    /// The same, but an answer is a line of some length.
    Wordy,
    /// An answer needs its record's number, or may be of any length.
    InOrder,
    /// The question keeps state, or starts threads of its own.
    Alone,
}

impl Pace {
    /// The text that a thread takes at a time: enough to be worth a turn, with little output held.
    pub(super) fn chunk_len(self, chunks_so_far: u64) -> usize {
        match self {
            // Larger buffers pay for their first touch only in a long input.
            Pace::Brief if chunks_so_far > 128 => 256 << 10,
            Pace::Brief => 128 << 10,
            Pace::Wordy => 32 << 10,
            Pace::InOrder | Pace::Alone => 64 << 10,
        }
    }
}

/// A thread's output for one chunk.
pub struct Answers<'a, 'p> {
    pub bytes: Vec<u8>,
    pub tally: Tally,
    asker: &'a Asker<'a>,
    printer: &'a Turns<Printer<'p>>,
    /// The chunk's place in the order. `None` while its answers are only a guess.
    pub(super) ticket: Option<u64>,
    pub(super) flushes: u64,
}

impl<'a, 'p> Answers<'a, 'p> {
    pub(super) fn new(asker: &'a Asker<'a>, printer: &'a Turns<Printer<'p>>) -> Answers<'a, 'p> {
        Answers { bytes: Vec::new(), tally: Tally::default(), asker, printer, ticket: None, flushes: 0 }
    }

    pub fn is_guess(&self) -> bool {
        self.ticket.is_none()
    }

    /// Prints the answers so far, once those before them are printed.
    pub fn flush(&mut self) -> Result<()> {
        self.print_then(|_| Ok(()))
    }

    #[inline]
    pub fn flush_if_full(&mut self) -> Result<()> {
        if self.bytes.len() < FULL || self.is_guess() { Ok(()) } else { self.flush() }
    }

    /// Treats a valid record as a bad one. The answers before it must have been written. An error ends the run.
    #[cold]
    pub fn refuse(&mut self, batch: Batch<'_>, index: usize, cause: String) -> Result<()> {
        ensure!(!self.is_guess(), "only the true reader knows a record's line");
        let origin = batch.origin(index);
        self.bad_record(origin.line, &cause, batch.number + index as u64, origin)
    }

    fn bad_record(&mut self, line: Option<u64>, cause: &str, number: u64, origin: Origin<'_>) -> Result<()> {
        let keep_going = self.asker.keep_going;
        match self.asker.report {
            _ if !keep_going => {}
            Some(report) => report.error(cause, origin, &mut self.bytes),
            None => self.asker.question.refuse(number, &mut self.bytes),
        }
        self.print_then(|printer| printer.refusal(line, cause, keep_going))
    }

    /// `act` runs even if printing fails, so that a closed pipe hides no fault that was found.
    pub(super) fn print_then(&mut self, act: impl FnOnce(&mut Printer<'p>) -> Result<()>) -> Result<()> {
        let Some(ticket) = self.ticket else { return Ok(()) };
        let mut printer = self.printer.wait(ticket)?;
        let printed = printer.answers(&self.bytes, self.tally);
        self.clear();
        self.flushes += 1;
        act(&mut printer).and(printed)
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.tally = Tally::default();
    }
}

/// Puts what was read to a question.
pub struct Asker<'a> {
    pub question: &'a dyn Question,
    /// For bad records, unless the output is text.
    pub report: Option<&'a Report>,
    pub keep_going: bool,
    pub no_shortcuts: bool,
}

impl Asker<'_> {
    /// Answers what was read, and clears it.
    pub fn answer(&self, reading: &mut Reading, answers: &mut Answers<'_, '_>) -> Result<()> {
        let result = reading.items().iter().try_for_each(|item| match item {
            Item::Batch(run) => {
                reading.batch(run).pieces(BATCH_LEN).try_for_each(|batch| self.answer_batch(batch, answers))
            }
            Item::Refused { fault, number, kept } => {
                answers.bad_record(fault.line, &cause(fault), *number, reading.origin(*kept))
            }
            Item::Mark(mark) => answers.print_then(|printer| printer.mark(mark)),
        });
        reading.clear();
        result
    }

    fn answer_batch(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let (len, tally, flushes) = (answers.bytes.len(), answers.tally, answers.flushes);
        let mut result = Ok(());
        if !self.no_shortcuts {
            result = self.question.answer(batch, answers);
        }
        // The records before the one at fault still get their answers. One that the labels don't suit is a bad record.
        let is_unsuited = |result: &Result<()>| result.as_ref().is_err_and(anyhow::Error::is::<RulesError>);
        let may_retry = result.is_err() && answers.flushes == flushes && !answers.is_guess();
        if self.no_shortcuts || may_retry && (batch.len() > 1 || is_unsuited(&result)) {
            answers.bytes.truncate(len);
            answers.tally = tally;
            let alone = |record| match self.question.answer(record, answers) {
                Err(error) if error.is::<RulesError>() => answers.refuse(record, 0, format!("{error:#}")),
                answered => answered,
            };
            result = batch.pieces(1).try_for_each(alone).and(if is_unsuited(&result) { Ok(()) } else { result });
        }
        result.and_then(|()| answers.flush_if_full())
    }
}
