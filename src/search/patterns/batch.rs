//! Answers many boards on many threads.
//!
//! Each thread takes the next board, and helps the others when none is left. The calling thread works too, and between
//! pulses it hands over answers and asks the watcher. It starts the others at its first pulse, so an easy board starts
//! none. When larger tables are due, the round ends, all threads generate them, and a new round takes each unfinished
//! board up again.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{
        OnceLock,
        atomic::{AtomicU64, AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use super::{
    cache::{Means, PatternCache, Upgrade},
    database::{
        geometry::{Geometry, MAX_CELLS},
        partition::Kind,
    },
    file::PatternFile,
    ida::{
        deepening::{Proven, Supply},
        node::{Form, Narrow, Wide},
        pool::{Halt, WorkPool},
        side::Tables,
        worker::{Beat, MOST_BYTES, PULSE, Worker},
    },
};
use crate::{
    base::{
        allowance::{Allowance, Reservation},
        parallel,
    },
    error::{Error, TableError},
    format::mapping::{self, Mapping},
    puzzle::Shape,
    search::{Backend, Outcome, Progress, Question, Questions, Receiver, Watcher, beam, progress},
};

/// The pulses between reports to the watcher, which take about a millisecond.
const REPORT_PULSES: u64 = 4;

/// The pulses between looks at whether larger tables are due.
const UPGRADE_PULSES: u64 = 16;

/// The boards that a round must have started before their cost says anything about the rest.
const FORECAST_BOARDS: usize = 8;

/// The nodes of 4x4 in a second, roughly. Under a time limit, no tier is made that would take over a third of it.
const NODES_A_SECOND: f64 = 4e7;

/// The threads' caches take up to this part of the memory that is left, and each thread needs this much.
const CACHES_ONE_IN: usize = 4;
const BYTES_A_THREAD: usize = 1 << 20;

/// More would find no share of a search, and might exhaust the system.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(512).unwrap();

/// The way in to the search: where its tables come from, and the most threads that it may use.
#[derive(Clone, Copy)]
pub struct PatternSearch<'a> {
    pub cache: &'a PatternCache,
    /// It must be for the boards' shape, or that shape turned.
    pub file: Option<&'a PatternFile>,
    pub threads: Option<NonZeroUsize>,
    /// For upper bounds, which spare the longest searches their last pass.
    pub beam: Option<&'a beam::Weights>,
    /// After which the watcher will stop it.
    pub time: Option<Duration>,
}

struct Batch<'a> {
    search: PatternSearch<'a>,
    geometry: Geometry,
    len: usize,
    question: &'a Questions<'a, 'a>,
}

impl PatternSearch<'_> {
    /// Whether a search of this shape would find any tables there.
    pub fn has_tables(self, shape: Shape) -> bool {
        self.file.is_some() || self.cache.has_any(Geometry::new(shape))
    }
}

impl Backend for PatternSearch<'_> {
    fn answer(
        &self,
        len: usize,
        question: &Questions<'_, '_>,
        watcher: &mut Watcher<'_>,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error> {
        let Some(Question { start, goal, .. }) = (len > 0).then(|| question(0)) else { return Ok(()) };
        let geometry = Geometry::new(goal.shape());
        // Other kinds of goal get their first tables as they come, where the watcher can't stop that.
        if self.file.is_none() && start.can_reach(&goal) {
            self.cache.prepare(Kind::of(geometry, goal.shape(), goal.blank()).0, watcher)?;
        }
        let batch = Batch { search: *self, geometry, len, question: &|index| question(index) };
        let check_unchanged = || self.file.and_then(PatternFile::mapping).map_or(Ok(()), Mapping::check_unchanged);
        // A search on changed bytes might never end.
        let if_unchanged = || check_unchanged().map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let watcher = &mut |progress| {
            if_unchanged()?;
            watcher(progress)
        };
        let receiver = &mut |index, outcome| {
            if_unchanged()?;
            receiver(index, outcome)
        };
        let run = if batch.geometry.is_fifteen() { Batch::run::<Narrow> } else { Batch::run::<Wide> };
        mapping::guarded(check_unchanged, || run(&batch, watcher, receiver))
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
    fn run<F: Form>(&self, watcher: &mut Watcher<'_>, receiver: &mut Receiver<'_>) -> Result<(), Error> {
        let mut caller = Caller { watcher, receiver, delivered: 0, pulses: 0, upgrade: None };
        let bounds: Vec<Proven> = (0..self.len).map(|_| Proven::default()).collect();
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
            let stock = Stock {
                search: self.search,
                geometry: self.geometry,
                tables: Default::default(),
                at_hand: Default::default(),
            };
            let pool = WorkPool::<F>::new(answers, pending.len());
            let (memory, threads) = (&self.search.cache.memory, self.thread_count().get());
            let caches = memory.reserve_up_to(threads.saturating_mul(MOST_BYTES).min(memory.left() / CACHES_ONE_IN));
            let round = Round {
                threads: threads.min(caches.bytes() / BYTES_A_THREAD).max(1),
                caches,
                batch: self,
                stock: &stock,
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

/// Each kind of goal's tables, by its blank, as they are first wanted.
struct Stock<'a> {
    search: PatternSearch<'a>,
    geometry: Geometry,
    tables: [OnceLock<Option<Box<Tables<'a>>>>; MAX_CELLS],
    at_hand: [OnceLock<Option<Box<Tables<'a>>>>; MAX_CELLS],
}

impl<'a, F: Form> Supply<'a> for Round<'a, '_, F> {
    fn geometry(&self) -> Geometry {
        self.stock.geometry
    }

    fn tables(&self, kind: Kind) -> Result<&'a Tables<'a>, Halt> {
        let PatternSearch { cache, file, .. } = self.stock.search;
        let make = || {
            let catalogue = file.and_then(|file| file.catalogue(kind)).map_or_else(|| cache.catalogue(kind), Ok);
            catalogue.map(|catalogue| Box::new(Tables::new::<F>(catalogue))).map_err(|error| self.pool.fail(error)).ok()
        };
        self.stock.tables[kind.blank].get_or_init(make).as_deref().ok_or(Halt)
    }

    fn beam(&self) -> Option<(&beam::Weights, &Allowance)> {
        Some((self.stock.search.beam?, &self.stock.search.cache.memory))
    }

    fn at_hand(&self, kind: Kind) -> Option<&'a Tables<'a>> {
        let PatternSearch { cache, file, .. } = self.stock.search;
        let find = || file.map_or_else(|| cache.at_hand(kind), |file| file.catalogue(kind));
        self.stock.at_hand[kind.blank].get_or_init(|| find().map(|it| Box::new(Tables::new::<F>(it)))).as_deref()
    }
}

/// The work on a batch between two changes of tables.
struct Round<'a, 'b, F: Form> {
    batch: &'a Batch<'b>,
    stock: &'a Stock<'b>,
    bounds: &'a [Proven],
    pool: WorkPool<'a, F>,
    threads: usize,
    caches: Reservation,
    /// The boards that have no answer yet.
    pending: Vec<usize>,
    started: AtomicUsize,
    /// The nodes searched for each kind of goal, by its blank.
    spent: [AtomicU64; MAX_CELLS],
}

/// Halts the pool when a thread ends, even by a panic, since the others might wait for it.
struct HaltOnDrop<'a, 'b, F: Form>(&'b WorkPool<'a, F>);

impl<F: Form> Drop for HaltOnDrop<'_, '_, F> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

impl<'a, 'b, F: Form> Round<'a, 'b, F> {
    fn lead(&self, caller: &mut Caller<'_, '_, 'b>) {
        thread::scope(|scope| {
            let mut alone = true;
            self.work(&mut |beat| {
                if matches!(beat, Beat::Pulse(_)) && std::mem::take(&mut alone) {
                    for _ in 1..self.threads {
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
            if let Beat::Pulse(kind) = beat {
                let PatternSearch { cache, file, .. } = self.batch.search;
                cache.nodes.fetch_add(PULSE, Ordering::Relaxed);
                if file.is_none() {
                    self.spent[kind.blank].fetch_add(F::COST * PULSE, Ordering::Relaxed);
                    cache.spend(kind, F::COST * PULSE);
                }
            }
            on_beat(beat)
        };
        let mut worker = Worker::new(&self.pool, &mut on_beat, self.caches.bytes() / self.threads);
        let mut work = || {
            while let Some(&index) = self.pending.get(self.started.fetch_add(1, Ordering::Relaxed)) {
                let question = (self.batch.question)(index);
                let answer = if question.start.can_reach(&question.goal) {
                    worker.solve(&question, self, &self.bounds[index])?
                } else {
                    question.no_path()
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
        if let Some(proven) = self.bounds.get(caller.delivered).filter(|_| reports) {
            let bounds = proven.bounds();
            let progress = Progress::Bounded { index: caller.delivered, bounds };
            progress::go_on((caller.watcher)(progress))?;
        }
        let searched = (0..MAX_CELLS)
            .filter(|&blank| self.spent[blank].load(Ordering::Relaxed) > 0)
            .map(|blank| Kind { geometry: self.batch.geometry, blank });
        if matches!(beat, Beat::Waited) || caller.pulses.is_multiple_of(UPGRADE_PULSES) {
            let PatternSearch { cache, time, .. } = self.batch.search;
            let nodes = time.map_or(u64::MAX, |time| (time.as_secs_f64() * NODES_A_SECOND / 3.0) as u64);
            // The round's caches are gone by the time that a tier is made.
            let means = Means { nodes, bytes: cache.memory.left() + self.caches.bytes() };
            caller.upgrade = searched.filter_map(|kind| cache.upgrade_due(kind, self.forecast(kind), means)).next();
        }
        Ok(())
    }

    /// Half the nodes that the boards not yet started will take, going by the others.
    fn forecast(&self, kind: Kind) -> u64 {
        let started = self.started.load(Ordering::Relaxed);
        let waiting = if started < FORECAST_BOARDS { 0 } else { self.pending.len().saturating_sub(started) };
        (self.spent[kind.blank].load(Ordering::Relaxed) / started as u64).saturating_mul(waiting as u64) / 2
    }
}
