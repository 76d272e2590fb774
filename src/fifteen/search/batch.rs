//! Answers many boards on many threads.
//!
//! Each thread takes the next board, and helps the others when none is left. The calling thread works too, and between
//! pulses it hands over answers and asks the watcher. It starts the others at its first pulse, so an easy board starts
//! none. When larger tables are due, the round ends, all threads generate them, and a new round takes each unfinished
//! board up at the bound that it had reached.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{
        OnceLock,
        atomic::{AtomicU8, AtomicU64, AtomicUsize, Ordering},
    },
    thread,
};

use super::{
    heuristic::Heuristic,
    pool::{Halt, WorkPool},
    question::{Finds, Outcome, Question},
    worker::{Beat, PULSE, Worker},
};
use crate::{
    fifteen::{
        cache::{PatternCache, Upgrade},
        file::PatternTable,
        pattern::partition::Kind,
        progress::{self, Progress, Watcher},
    },
    parallel,
    puzzle::{Shape, Size},
    solve::Error,
    table::TableError,
};

/// The pulses between reports to the watcher, which take about 10 ms.
const REPORT_PULSES: u64 = 128;

/// The pulses between looks at whether larger tables are due.
const UPGRADE_PULSES: u64 = 16;

/// The boards that a round must have started before their cost says anything about the rest.
const FORECAST_BOARDS: usize = 8;

/// More would find no share of a search, and might exhaust the system.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(512).unwrap();

/// The way in to the search: where its tables come from, and the most threads that it may use.
#[derive(Clone, Copy)]
pub struct PatternSearch<'a> {
    pub cache: &'a PatternCache,
    /// Boards of another shape than the file's use the cache.
    pub file: Option<&'a PatternTable>,
    pub threads: Option<NonZeroUsize>,
}

struct Batch<'a> {
    search: PatternSearch<'a>,
    len: usize,
    question: &'a (dyn Fn(usize) -> Question<'a> + Sync),
}

impl PatternSearch<'_> {
    pub fn serves(shape: Shape) -> bool {
        shape == Size::FIFTEEN_PUZZLE.shape()
    }

    /// Answers the questions numbered below `len`, which must all be of one shape that is [served](Self::serves).
    /// `receiver` gets each outcome in order, as soon as those before it are done. It and `watcher` are called on the
    /// calling thread, and either may break, which gives [`Error::Stopped`].
    pub fn run<'q>(
        self,
        len: usize,
        question: &(dyn Fn(usize) -> Question<'q> + Sync),
        watcher: &mut Watcher<'_>,
        receiver: &mut dyn FnMut(usize, Outcome) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        Batch { search: self, len, question: &|index| question(index) }.run(watcher, receiver)
    }
}

/// The calling thread's side of a batch.
struct Caller<'a, 'b, 'c> {
    watcher: &'a mut Watcher<'b>,
    receiver: &'a mut dyn FnMut(usize, Outcome) -> ControlFlow<()>,
    /// The number of answers handed over.
    delivered: usize,
    pulses: u64,
    upgrade: Option<Upgrade<'c>>,
}

impl Batch<'_> {
    fn run(
        &self,
        watcher: &mut Watcher<'_>,
        receiver: &mut dyn FnMut(usize, Outcome) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut caller = Caller { watcher, receiver, delivered: 0, pulses: 0, upgrade: None };
        let bounds: Vec<AtomicU8> = (0..self.len).map(|_| AtomicU8::new(0)).collect();
        let mut answers = BTreeMap::new();
        while caller.delivered < self.len {
            if let Some(upgrade) = caller.upgrade.take() {
                match upgrade.run(self.thread_count(), caller.watcher) {
                    // The smaller tables give the same answers.
                    Ok(()) | Err(Error::Table(TableError::OutOfMemory { .. })) => {}
                    Err(error) => return Err(error),
                }
            }
            let pending: Vec<usize> =
                (caller.delivered..self.len).filter(|index| !answers.contains_key(index)).collect();
            let heuristics = [const { OnceLock::new() }; Kind::ALL.len()];
            let heuristic = |kind: Kind| {
                let slot: &OnceLock<Box<Heuristic<'_>>> = &heuristics[kind as usize];
                if let Some(heuristic) = slot.get() {
                    return Ok(&**heuristic);
                }
                let made = match self.search.file {
                    Some(file) => file.heuristic(kind),
                    None => self.search.cache.heuristic(kind)?,
                };
                Ok(&**slot.get_or_init(|| Box::new(made)))
            };
            let pool = WorkPool::new(answers, pending.len());
            let round = Round {
                batch: self,
                heuristic: &heuristic,
                bounds: &bounds,
                pool,
                pending,
                started: 0.into(),
                spent: Default::default(),
            };
            round.lead(&mut caller);

            let failure;
            (answers, failure) = round.pool.disband();
            if let Some(Error::Stopped) = failure {
                return Err(Error::Stopped);
            }
            caller.deliver(|index| answers.remove(&index))?;
            failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn thread_count(&self) -> NonZeroUsize {
        self.search.threads.unwrap_or_else(parallel::all_cores).min(MOST_THREADS)
    }
}

impl Caller<'_, '_, '_> {
    fn deliver(&mut self, mut take: impl FnMut(usize) -> Option<Outcome>) -> Result<(), Error> {
        while let Some(answer) = take(self.delivered) {
            progress::go_on((self.receiver)(self.delivered, answer))?;
            self.delivered += 1;
        }
        Ok(())
    }
}

/// The work on a batch between two changes of tables.
struct Round<'a, 'b> {
    batch: &'a Batch<'b>,
    heuristic: &'a (dyn Fn(Kind) -> Result<&'a Heuristic<'a>, Error> + Sync),
    /// For each board, the least that its distance can be.
    bounds: &'a [AtomicU8],
    pool: WorkPool<'a>,
    /// The boards that have no answer yet.
    pending: Vec<usize>,
    started: AtomicUsize,
    /// The nodes searched for each kind of goal.
    spent: [AtomicU64; Kind::ALL.len()],
}

/// Halts the pool when a thread ends, even by a panic, since the others might wait for it.
struct HaltOnDrop<'a, 'b>(&'b WorkPool<'a>);

impl Drop for HaltOnDrop<'_, '_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

impl<'b> Round<'_, 'b> {
    fn lead(&self, caller: &mut Caller<'_, '_, 'b>) {
        thread::scope(|scope| {
            let mut alone = true;
            self.work(&mut |beat| {
                if matches!(beat, Beat::Pulse(_)) && std::mem::take(&mut alone) {
                    for _ in 1..self.batch.thread_count().get() {
                        // If the system refuses a thread, the others do its share.
                        let _ = thread::Builder::new().spawn_scoped(scope, || self.work(&mut |_| Ok(())));
                    }
                }
                self.attend(caller, beat).map_err(|error| self.pool.fail(error))?;
                if caller.upgrade.is_some() { Err(Halt) } else { Ok(()) }
            });
        });
    }

    fn work(&self, on_beat: &mut dyn FnMut(Beat) -> Result<(), Halt>) {
        let _halt = HaltOnDrop(&self.pool);
        let mut on_beat = |beat| {
            if let (Beat::Pulse(kind), None) = (beat, self.batch.search.file) {
                self.spent[kind as usize].fetch_add(PULSE, Ordering::Relaxed);
                self.batch.search.cache.spend(kind, PULSE);
            }
            on_beat(beat)
        };
        let mut worker = Worker::new(&self.pool, &mut on_beat);
        let mut work = || {
            while let Some(&index) = self.pending.get(self.started.fetch_add(1, Ordering::Relaxed)) {
                let question = (self.batch.question)(index);
                let answer = if question.start.can_reach(&question.goal) {
                    let heuristic =
                        (self.heuristic)(Kind::of(question.goal.blank())).map_err(|error| self.pool.fail(error))?;
                    worker.solve(&question, heuristic, &self.bounds[index])?
                } else {
                    question.outcome(0, &Finds::default())
                };
                worker.hand_in(index, answer)?;
            }
            worker.help()
        };
        let (Ok(()) | Err(Halt)) = work();
    }

    /// What only the calling thread may do.
    fn attend(&self, caller: &mut Caller<'_, '_, 'b>, beat: Beat) -> Result<(), Error> {
        caller.deliver(|index| self.pool.take_answer(index))?;
        let reports = match beat {
            Beat::Answered => return Ok(()),
            Beat::Pulse(_) => caller.pulses.is_multiple_of(REPORT_PULSES),
            Beat::Waited => true,
        };
        caller.pulses += 1;
        if let Some(bound) = self.bounds.get(caller.delivered).filter(|_| reports) {
            let progress = Progress::Searching { index: caller.delivered, bound: bound.load(Ordering::Relaxed) };
            progress::go_on((caller.watcher)(progress))?;
        }
        let searched = Kind::ALL.into_iter().filter(|&kind| self.spent[kind as usize].load(Ordering::Relaxed) > 0);
        if reports || caller.pulses.is_multiple_of(UPGRADE_PULSES) {
            caller.upgrade =
                searched.filter_map(|kind| self.batch.search.cache.upgrade_due(kind, self.forecast(kind))).next();
        }
        Ok(())
    }

    /// Half the nodes that the boards not yet started will take, going by the others.
    fn forecast(&self, kind: Kind) -> u64 {
        let started = self.started.load(Ordering::Relaxed);
        let waiting = if started < FORECAST_BOARDS { 0 } else { self.pending.len().saturating_sub(started) };
        (self.spent[kind as usize].load(Ordering::Relaxed) / started as u64).saturating_mul(waiting as u64) / 2
    }
}
