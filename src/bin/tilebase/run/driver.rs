//! The one loop that every command's input goes through.
//!
//! Each thread takes the next chunk of text and a ticket, reads the chunk in its turn, answers it, and prints in its
//! turn. So answering is parallel, the output is in order, and memory is one chunk a thread. Nothing waits for input
//! while an answer is due, which keeps a conversation over pipes going.
//!
//! Reading can be parallel too. In a steady file, the reader is in the same state after every record, and chunks are
//! cut where records probably end. So before its turn, a thread reads and answers its chunk with a copy of the reader,
//! as a guess. The guess stands only if the true reader then turns out to be in the state that the copy started and
//! ended in, with no text left over and nothing to report. Otherwise it is dropped, and the true reader reads the
//! chunk. So a guess changes no output, and every message is the true reader's.

use std::{
    num::NonZeroUsize,
    sync::{Arc, Mutex},
    thread,
};

use anyhow::{Context, Result};

use super::{
    question::{Answers, Pace, Question},
    source::{Chunk, Source},
    turns::{Stopped, Turns, lock},
};
use crate::{
    read::{Batch, Item, Layout, Options, Progress, Reader, Reading, Rest, Seam},
    write::{
        output::is_closed,
        printer::{Printer, Tally},
        report::Report,
    },
};

/// With more threads than this, memory would grow, and reading the input would be the limit anyway.
const MAX_THREADS: usize = 8;
/// The most records that a question gets at once.
const BATCH_LEN: usize = 1024;
/// A shorter input is done before threads or guesses would pay.
const LONG_INPUT: u64 = 100 << 10;
/// How many chunks in a row must have ended between records before the next ones are guessed at.
const STEADY: u32 = 2;

pub struct Run<'a> {
    options: &'a Options<'a>,
    question: &'a dyn Question,
    report: Option<&'a Report>,
    threads: Option<NonZeroUsize>,
    /// The bytes of an input after which it gets threads and guesses.
    pub long_input: u64,
    pub(super) reading: Turns<Front<'a>>,
    pub(super) printing: Turns<Printer<'a>>,
    ticket: u64,
}

/// What a run came to, unless it failed.
pub struct Outcome {
    pub tally: Tally,
    pub has_refused: bool,
    /// Whether the output was closed before the end.
    pub is_cut_off: bool,
}

/// The true reader, with the text that it has not taken yet.
pub(super) struct Front<'a> {
    pub reader: Reader<'a>,
    pending: Vec<u8>,
    steady_chunks: u32,
}

/// What the true reader has learned that helps with later chunks.
#[derive(Clone)]
struct Outlook<'a> {
    seam: Seam,
    pace: Pace,
    model: Option<Arc<Reader<'a>>>,
}

struct Guess {
    rest: Rest,
    from: Progress,
    to: Progress,
    seam: Seam,
}

impl<'a> Run<'a> {
    pub fn new(
        options: &'a Options<'a>,
        question: &'a dyn Question,
        report: Option<&'a Report>,
        printer: Printer<'a>,
        threads: Option<NonZeroUsize>,
    ) -> Run<'a> {
        let front = Front { reader: Reader::new(options), pending: Vec::new(), steady_chunks: 0 };
        let (reading, printing) = (Turns::new(front), Turns::new(printer));
        Run { options, question, report, threads, long_input: LONG_INPUT, reading, printing, ticket: 0 }
    }

    /// Answers all of one file or stream.
    pub fn source(&mut self, source: Source<'_>, layout: Layout, is_last: bool) -> Result<()> {
        self.with_reader(|reader| reader.start(source.name.clone(), layout))?;
        let mut printer = self.printing.wait(self.ticket)?;
        printer.is_last_input = is_last;
        printer.progress.clone_from(&source.progress);
        drop(printer);

        let outlook = Outlook { seam: Seam::Line, pace: Pace::Alone, model: None };
        let input = Input {
            run: self,
            source: Mutex::new((source, self.ticket)),
            outlook: Mutex::new(outlook),
            failure: Mutex::new(None),
        };
        input.answer_all();
        let (ticket, failure) = (lock(&input.source).1, lock(&input.failure).take());
        drop(input);
        self.ticket = ticket;
        failure.map_or(Ok(()), Err)
    }

    /// Lets `read` use the reader between inputs, and answers what it has read.
    pub(super) fn with_reader<T>(&mut self, read: impl FnOnce(&mut Reader<'a>) -> T) -> Result<T> {
        let mut front = self.reading.wait(self.ticket)?;
        let value = read(&mut front.reader);
        let mut answers = Answers::new(&self.printing);
        answers.ticket = Some(self.ticket);
        let result = self.answer(front.reader.reading(), &mut answers);
        result.and(answers.flush()).map(|()| value)
    }

    /// Takes the result of the last input. A closed pipe is no failure, but it hides none either.
    pub fn finish(self, result: Result<()>) -> Result<Outcome> {
        let mut printer = self.printing.into_inner();
        let is_cut_off = match result.and(printer.finish()) {
            Err(error) if !is_closed(&error) => return Err(error),
            result => result.is_err(),
        };
        Ok(Outcome { tally: printer.tally, has_refused: printer.has_refused, is_cut_off })
    }

    /// Answers what was read, and clears it.
    fn answer(&self, reading: &mut Reading, answers: &mut Answers<'_, '_>) -> Result<()> {
        let result = reading.items().iter().try_for_each(|item| match item {
            Item::Batch(run) => {
                reading.batch(run).pieces(BATCH_LEN).try_for_each(|batch| self.answer_batch(batch, answers))
            }
            Item::Refused { fault, number, kept } => {
                match self.report {
                    Some(report) => report.error(&fault.cause.to_string(), reading.origin(*kept), &mut answers.bytes),
                    None => self.question.refuse(*number, &mut answers.bytes),
                }
                answers.print_then(|printer| {
                    printer.refusal(fault);
                    Ok(())
                })
            }
            Item::Mark(mark) => answers.print_then(|printer| printer.mark(mark)),
        });
        reading.clear();
        result
    }

    fn answer_batch(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let (len, tally, flushes) = (answers.bytes.len(), answers.tally, answers.flushes);
        let mut result = Ok(());
        if !self.options.no_shortcuts {
            result = self.question.answer(batch, answers);
        }
        // The records before the one at fault still get their answers.
        if self.options.no_shortcuts
            || result.is_err() && batch.len() > 1 && answers.flushes == flushes && !answers.is_guess()
        {
            answers.bytes.truncate(len);
            answers.tally = tally;
            result = batch.pieces(1).try_for_each(|record| self.question.answer(record, answers)).and(result);
        }
        result.and_then(|()| answers.flush_if_full())
    }
}

/// What the threads share while they work on one input.
struct Input<'r, 'a, 's> {
    run: &'r Run<'a>,
    /// With the next ticket.
    source: Mutex<(Source<'s>, u64)>,
    outlook: Mutex<Outlook<'a>>,
    failure: Mutex<Option<anyhow::Error>>,
}

/// What one thread reuses from chunk to chunk.
struct Worker<'r, 'a> {
    chunk: Chunk,
    reading: Reading,
    answers: Answers<'r, 'a>,
    guesser: Option<Reader<'a>>,
}

impl<'r, 'a> Input<'r, 'a, '_> {
    fn answer_all(&self) {
        thread::scope(|scope| {
            let mut has_helpers = self.run.options.no_shortcuts;
            self.work(|end| {
                if !has_helpers && end > self.run.long_input && lock(&self.outlook).pace != Pace::Alone {
                    has_helpers = true;
                    let threads = self.run.threads.or_else(|| thread::available_parallelism().ok());
                    for _ in 1..threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS) {
                        // If the system refuses a thread, the others do its share.
                        let _ = thread::Builder::new().spawn_scoped(scope, || self.work(|_| ()));
                    }
                }
            });
        });
    }

    /// Works until the input or the run ends. `on_chunk` learns where each chunk ends.
    fn work(&self, mut on_chunk: impl FnMut(u64)) {
        let _guard = StopOnPanic(self.run);
        let answers = Answers::new(&self.run.printing);
        let mut worker = Worker { chunk: Chunk::default(), reading: Reading::default(), answers, guesser: None };
        while let Some((ticket, fetched)) = self.fetch(&mut worker.chunk) {
            on_chunk(worker.chunk.offset + worker.chunk.text().len() as u64);
            let result = fetched.and_then(|()| self.answer_chunk(ticket, &mut worker));
            worker.answers.ticket = Some(ticket);
            match result.and(worker.answers.flush()).and_then(|()| Ok(self.run.printing.wait(ticket)?)) {
                Ok(printer) => self.run.printing.pass(printer),
                Err(error) => {
                    // Flushing has waited for the turn, so any other failure is an earlier one.
                    if !error.is::<Stopped>() && self.run.printing.wait(ticket).is_ok() {
                        *lock(&self.failure) = Some(error);
                    }
                    return stop(self.run);
                }
            }
        }
    }

    fn fetch(&self, chunk: &mut Chunk) -> Option<(u64, Result<()>)> {
        let (source, next_ticket) = &mut *lock(&self.source);
        if source.has_ended() || !source.is_ready() && self.run.printing.wait(*next_ticket).is_err() {
            return None;
        }
        let Outlook { seam, pace, .. } = *lock(&self.outlook);
        let fetched = source.next(chunk, pace.chunk_len(), seam).with_context(|| source.name.clone());
        *next_ticket += 1;
        Some((*next_ticket - 1, fetched))
    }

    fn answer_chunk(&self, ticket: u64, worker: &mut Worker<'r, 'a>) -> Result<()> {
        worker.answers.ticket = None;
        let guess = self.guess(worker);
        worker.answers.ticket = Some(ticket);
        let Ok(mut front) = self.run.reading.wait(ticket) else {
            worker.answers.clear();
            return Err(Stopped.into());
        };
        if let Some(guess) = guess.filter(|guess| front.pending.is_empty() && front.reader.rest() == Some(guess.rest)) {
            front.reader.skip(guess.from, guess.to);
            lock(&self.outlook).seam = guess.seam;
            self.run.reading.pass(front);
            return Ok(());
        }
        worker.answers.clear();
        self.read(&mut front, worker)?;
        self.run.reading.pass(front);
        self.run.answer(&mut worker.reading, &mut worker.answers)
    }

    /// Reads and answers the chunk ahead of its turn, if the file is steady and stays so.
    fn guess(&self, Worker { chunk, answers, guesser, .. }: &mut Worker<'r, 'a>) -> Option<Guess> {
        let model = lock(&self.outlook).model.clone().filter(|_| !chunk.is_last)?;
        let rest = model.rest()?;
        let mut reader = guesser.take().filter(|reader| reader.rest() == Some(rest)).unwrap_or_else(|| model.guesser());
        reader.jump_to(chunk.offset);
        let from = reader.progress();
        let mut text = chunk.text();
        let mut is_full = true;
        while is_full {
            is_full = reader.read(&mut text, false);
            if !reader.reading().is_clean() || self.run.answer(reader.reading(), answers).is_err() {
                return None;
            }
        }
        if !text.is_empty() || reader.rest() != Some(rest) {
            return None;
        }
        let guess = Guess { rest, from, to: reader.progress(), seam: reader.seam() };
        *guesser = Some(reader);
        Some(guess)
    }

    /// Has the true reader read the chunk, and leaves the last of what it read with the worker.
    fn read(&self, front: &mut Front<'a>, Worker { chunk, reading, answers, .. }: &mut Worker<'r, 'a>) -> Result<()> {
        let Front { reader, pending, steady_chunks } = front;
        let is_joined = !pending.is_empty();
        if is_joined {
            pending.extend_from_slice(chunk.text());
        }
        let mut text = if is_joined { &pending[..] } else { chunk.text() };
        while reader.read(&mut text, chunk.is_last) {
            self.run.answer(reader.reading(), answers)?;
        }
        std::mem::swap(reading, reader.reading());
        let left = text.len();
        if is_joined {
            pending.drain(..pending.len() - left);
        } else {
            pending.extend_from_slice(&chunk.text()[chunk.text().len() - left..]);
        }

        let is_steady = left == 0 && reader.rest().is_some() && reading.is_clean();
        *steady_chunks = if is_steady { *steady_chunks + 1 } else { 0 };
        let pace = reader.size().map_or(Pace::Alone, |size| self.run.question.pace(size));
        let may_guess = matches!(pace, Pace::Brief | Pace::Wordy) && !self.run.options.no_shortcuts;
        let is_worthwhile = *steady_chunks >= STEADY && chunk.offset > self.run.long_input;
        let model = (may_guess && is_worthwhile).then(|| Arc::new(reader.guesser()));
        *lock(&self.outlook) = Outlook { seam: reader.seam(), pace, model };
        Ok(())
    }
}

fn stop(run: &Run<'_>) {
    run.printing.stop();
    run.reading.stop();
}

/// Keeps the other threads from waiting for a turn that will never be passed.
struct StopOnPanic<'r, 'a>(&'r Run<'a>);

impl Drop for StopOnPanic<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            stop(self.0);
        }
    }
}
