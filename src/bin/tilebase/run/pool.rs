//! The one loop that every command's input goes through.
//!
//! Each thread takes the next chunk of text and a ticket, reads the chunk in its turn, answers it, and prints in its
//! turn. So answering is parallel, the output is in order, and memory is a few chunks a thread. Nothing waits for input
//! while an answer is due, which keeps a conversation over pipes going.
//!
//! Reading can be parallel too. In a steady file, the parser is in the same state after every record, and chunks are
//! cut where records probably end. So before its turn, a thread reads and answers its chunk with a copy of the parser,
//! as a guess. The guess stands only if the true parser then turns out to be in the state that the copy started and
//! ended in, with no text left over and nothing to report. Otherwise it is dropped, and the true parser reads the
//! chunk. So a guess changes no output, and every message is the true parser's.

use std::{
    collections::VecDeque,
    num::NonZeroUsize,
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

use anyhow::{Context, Result};
use tilebase::{
    ReadOptions,
    internal::read::{Guess, Parser, Reading, Seam},
};

use super::{
    question::{Answers, Asker, Pace},
    source::{Chunk, Source},
    turns::{Stopped, Turns, lock},
};
use crate::write::printer::Printer;

/// With more threads than this, memory would grow, and reading the input would be the limit anyway.
const MAX_THREADS: usize = 8;
/// How many chunks in a row must have ended between records before the next ones are guessed at.
const STEADY: u32 = 2;
/// The chunks that a thread may hold, so that a slower one does not make it wait.
const LEAD: usize = 3;
/// A thread that holds this much output takes no further chunk.
const LEAD_OUTPUT: usize = 128 << 10;

/// What all the threads of a run work with.
pub struct Stages<'a> {
    pub asker: Asker<'a>,
    pub reading: Turns<Front<'a>>,
    pub printing: Turns<Printer<'a>>,
    pub threads: Option<NonZeroUsize>,
    /// The bytes of an input after which it gets threads and guesses.
    pub long_input: u64,
}

/// The true parser, with the text that it has not taken yet.
pub struct Front<'a> {
    pub parser: Parser<'a>,
    pending: Vec<u8>,
    steady_chunks: u32,
}

impl<'a> Front<'a> {
    pub fn new(options: &'a ReadOptions<'a>) -> Front<'a> {
        Front { parser: Parser::new(options), pending: Vec::new(), steady_chunks: 0 }
    }
}

/// What the true parser has learned that helps with later chunks.
#[derive(Clone)]
struct Outlook<'a> {
    seam: Seam,
    pace: Pace,
    model: Option<Arc<Parser<'a>>>,
}

/// What the threads share while they work on one input.
struct Input<'r, 'a, 's> {
    stages: &'r Stages<'a>,
    /// With the next ticket.
    source: Mutex<(Source<'s>, u64)>,
    outlook: Mutex<Outlook<'a>>,
    failure: Mutex<Option<anyhow::Error>>,
}

/// A chunk on its way through a thread. Its buffers are reused.
struct HeldChunk<'r, 'a> {
    ticket: u64,
    chunk: Chunk,
    fetched: Result<()>,
    guess: Option<Guess>,
    answers: Answers<'r, 'a>,
}

impl<'a> Stages<'a> {
    /// Answers all of one input, whose first chunk gets this ticket. Returns the ticket after its last.
    pub fn answer(&self, source: Source<'_>, ticket: u64) -> Result<u64> {
        let outlook = Mutex::new(Outlook { seam: Seam::Line, pace: Pace::Alone, model: None });
        let input = Input { stages: self, source: Mutex::new((source, ticket)), outlook, failure: Mutex::new(None) };
        input.answer_all();
        let next_ticket = lock(&input.source).1;
        lock(&input.failure).take().map_or(Ok(next_ticket), Err)
    }
}

impl<'r, 'a, 's> Input<'r, 'a, 's> {
    fn answer_all(&self) {
        thread::scope(|scope| {
            let mut has_helpers = self.stages.asker.no_shortcuts;
            self.work(|end| {
                if !has_helpers && end > self.stages.long_input && lock(&self.outlook).pace != Pace::Alone {
                    has_helpers = true;
                    let threads = self.stages.threads.or_else(|| thread::available_parallelism().ok());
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
        let _guard = StopOnPanic(self.stages);
        let (mut held, mut spare) = (VecDeque::<HeldChunk<'r, 'a>>::new(), Vec::new());
        let (mut reading, mut guesser) = (Reading::default(), None);
        loop {
            let source = match held.front() {
                None => self.wait_for_source(),
                // Others may be waiting for what it holds, so it must wait for nothing but its turn.
                Some(job) if job.guess.is_some() && has_room(&held) && !self.stages.reading.has_come(job.ticket) => {
                    self.source.try_lock().ok().filter(|source| !source.0.has_ended() && source.0.is_ready())
                }
                Some(_) => None,
            };
            if let Some(source) = source {
                let mut job = self.fetch(source, spare.pop());
                on_chunk(job.chunk.offset + job.chunk.text().len() as u64);
                job.guess = self.guess(&mut job, &mut guesser);
                held.push_back(job);
                continue;
            }
            let Some(mut job) = held.pop_front() else { return };
            if self.finish(&mut job, &mut reading).is_err() {
                return stop(self.stages);
            }
            spare.push(job);
        }
    }

    /// `None` once the input or the run has ended.
    fn wait_for_source(&self) -> Option<MutexGuard<'_, (Source<'s>, u64)>> {
        let guard = lock(&self.source);
        let (source, next_ticket) = &*guard;
        (!source.has_ended() && (source.is_ready() || self.stages.printing.wait(*next_ticket).is_ok())).then_some(guard)
    }

    fn fetch(
        &self,
        mut guard: MutexGuard<'_, (Source<'s>, u64)>,
        used: Option<HeldChunk<'r, 'a>>,
    ) -> HeldChunk<'r, 'a> {
        let (source, next_ticket) = &mut *guard;
        let (mut chunk, mut answers) = used.map_or_else(
            || (Chunk::default(), Answers::new(&self.stages.asker, &self.stages.printing)),
            |job| (job.chunk, job.answers),
        );
        let Outlook { seam, pace, .. } = *lock(&self.outlook);
        let fetched = source.next(&mut chunk, pace.chunk_len(*next_ticket), seam).with_context(|| source.name.clone());
        answers.ticket = None;
        *next_ticket += 1;
        HeldChunk { ticket: *next_ticket - 1, chunk, fetched, guess: None, answers }
    }

    /// Takes a job through its turns. A failure is noted in its turn too, so the first one in the input is the run's.
    fn finish(&self, job: &mut HeldChunk<'r, 'a>, reading: &mut Reading) -> Result<(), Stopped> {
        job.answers.ticket = Some(job.ticket);
        let result = self.answer_in_turn(job, reading).and(job.answers.flush());
        let printer = self.stages.printing.wait(job.ticket)?;
        if let Err(error) = result {
            *lock(&self.failure) = Some(error);
            return Err(Stopped);
        }
        self.stages.printing.pass(printer);
        Ok(())
    }

    fn answer_in_turn(&self, job: &mut HeldChunk<'r, 'a>, reading: &mut Reading) -> Result<()> {
        let mut front = self.stages.reading.wait(job.ticket)?;
        if let Some(guess) = job.guess.take().filter(|guess| front.pending.is_empty() && front.parser.accept(guess)) {
            lock(&self.outlook).seam = guess.seam;
            self.stages.reading.pass(front);
            return Ok(());
        }
        job.answers.clear();
        std::mem::replace(&mut job.fetched, Ok(()))?;
        self.read(&mut front, job, reading)?;
        self.stages.reading.pass(front);
        self.stages.asker.answer(reading, &mut job.answers)
    }

    /// Reads and answers the chunk ahead of its turn, if the file is steady and stays so.
    fn guess(&self, job: &mut HeldChunk<'r, 'a>, spare: &mut Option<Parser<'a>>) -> Option<Guess> {
        let HeldChunk { chunk, fetched, answers, .. } = job;
        let model = lock(&self.outlook).model.clone().filter(|_| fetched.is_ok() && !chunk.is_last)?;
        model.guess(spare, chunk.text(), chunk.offset, |reading| self.stages.asker.answer(reading, answers).is_ok())
    }

    /// Has the true parser read the chunk, and leaves the last of what it read in `reading`.
    fn read(&self, front: &mut Front<'a>, job: &mut HeldChunk<'r, 'a>, reading: &mut Reading) -> Result<()> {
        let HeldChunk { chunk, answers, .. } = job;
        let Front { parser, pending, steady_chunks } = front;
        let is_joined = !pending.is_empty();
        if is_joined {
            pending.extend_from_slice(chunk.text());
        }
        let mut text = if is_joined { &pending[..] } else { chunk.text() };
        while parser.read(&mut text, chunk.is_last) {
            self.stages.asker.answer(parser.reading(), answers)?;
        }
        std::mem::swap(reading, parser.reading());
        let left = text.len();
        if is_joined {
            pending.drain(..pending.len() - left);
        } else {
            pending.extend_from_slice(&chunk.text()[chunk.text().len() - left..]);
        }

        let is_steady = left == 0 && parser.is_at_rest() && reading.is_clean();
        *steady_chunks = if is_steady { *steady_chunks + 1 } else { 0 };
        let pace = parser.shape().map_or(Pace::Alone, |shape| self.stages.asker.question.pace(shape));
        if pace == Pace::Brief {
            // Such answers take too little time to be worth a turn of their own.
            parser.gather_few();
        }
        let may_guess = matches!(pace, Pace::Brief | Pace::Wordy) && !self.stages.asker.no_shortcuts;
        let is_worthwhile = *steady_chunks >= STEADY && chunk.offset > self.stages.long_input;
        let model = (may_guess && is_worthwhile).then(|| parser.guesser()).flatten().map(Arc::new);
        *lock(&self.outlook) = Outlook { seam: parser.seam(), pace, model };
        Ok(())
    }
}

fn has_room(held: &VecDeque<HeldChunk<'_, '_>>) -> bool {
    held.len() < LEAD && held.iter().map(|job| job.answers.bytes.len()).sum::<usize>() < LEAD_OUTPUT
}

fn stop(stages: &Stages<'_>) {
    stages.printing.stop();
    stages.reading.stop();
}

/// Keeps the other threads from waiting for a turn that will never be passed.
struct StopOnPanic<'r, 'a>(&'r Stages<'a>);

impl Drop for StopOnPanic<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            stop(self.0);
        }
    }
}
