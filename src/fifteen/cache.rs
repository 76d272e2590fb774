//! The pattern databases that are made in memory, and their owner.
//!
//! Each kind of goal starts on the smallest partition. Once searching has cost as much as the next one would, that is
//! generated, so neither an easy board nor a hard one takes much longer than with the partition that is best for it.
//!
//! Nothing here waits for another thread. A process that is forked while one generates has only the thread that forked,
//! and would wait for ever. So the databases are in a list that grows by one atomic exchange, and a race at worst makes
//! one of them twice.

use std::{
    iter,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering},
};

use once_cell::race::OnceBox;

use super::{
    pattern::{
        partition::{Kind, Partition, Pattern},
        planes::Planes,
        sweep::{self, Sweep},
    },
    progress::{self, Watcher},
    search::heuristic::Heuristic,
};
use crate::{
    puzzle::Size,
    solve::Error,
    table::{
        TableError,
        memory::{self, Memory},
    },
};

/// Each partition, and the number of nodes that take as long as generating it.
const TIERS: [(Partition, u64); 3] =
    [(Partition::SMALL, 0), (Partition::MEDIUM, 3_000_000), (Partition::LARGE, 50_000_000)];

const NO_MEMORY: TableError = TableError::OutOfMemory { size: Size::FIFTEEN_PUZZLE };

/// Makes pattern databases as searches need them, and frees them when it is dropped. Threads can share it.
pub struct PatternCache {
    cap: Option<usize>,
    /// The bytes of the databases, and of those being generated.
    used: AtomicUsize,
    databases: OnceBox<Database>,
    /// For each kind of goal, the nodes searched since its last upgrade.
    spent: [AtomicU64; Kind::ALL.len()],
    /// The process that has a thread upgrading, or 0.
    upgrader: AtomicU32,
}

struct Database {
    pattern: Pattern,
    planes: Planes,
    bits: Memory,
    next: OnceBox<Database>,
}

impl PatternCache {
    /// An empty cache that never takes more than `cap` bytes, those for generating included.
    pub const fn new(cap: Option<usize>) -> PatternCache {
        PatternCache {
            cap,
            used: AtomicUsize::new(0),
            databases: OnceBox::new(),
            spent: [const { AtomicU64::new(0) }; _],
            upgrader: AtomicU32::new(0),
        }
    }

    /// The best heuristic so far. The first call makes the smallest, which takes milliseconds.
    pub(super) fn heuristic(&self, kind: Kind) -> Result<Heuristic<'_>, Error> {
        let (partition, _) = TIERS[self.tier(kind).unwrap_or_default()];
        self.generate(kind, partition, NonZeroUsize::MIN, &mut |_| ControlFlow::Continue(()))?;
        let database_of = |pattern| {
            let database = self.find(pattern).expect("every pattern is generated");
            (&database.planes, &database.bits[..])
        };
        Ok(Heuristic::new(kind, partition, database_of, None))
    }

    pub(super) fn spend(&self, kind: Kind, nodes: u64) {
        self.spent[kind as usize].fetch_add(nodes, Ordering::Relaxed);
    }

    /// `None` unless the nodes spent and those `expected` make the next partition worth its cost, and no other thread
    /// is upgrading.
    pub(super) fn upgrade_due(&self, kind: Kind, expected: u64) -> Option<Upgrade<'_>> {
        let spent = self.spent[kind as usize].load(Ordering::Relaxed).saturating_add(expected);
        if spent < TIERS[1].1 {
            return None;
        }
        let &(partition, cost) = TIERS.get(self.tier(kind)? + 1)?;
        // A claim by another process came through a fork, and has no thread behind it.
        let is_due = spent >= cost
            && self.has_room_for(kind, partition)
            && self.upgrader.swap(process_id(), Ordering::Relaxed) != process_id();
        is_due.then(|| Upgrade { cache: self, kind, partition })
    }

    /// The best partition whose databases are all there.
    fn tier(&self, kind: Kind) -> Option<usize> {
        TIERS.iter().rposition(|&(partition, _)| self.missing(kind, partition).is_empty())
    }

    fn missing(&self, kind: Kind, partition: Partition) -> Vec<Pattern> {
        let mut patterns = partition.patterns_for(&[kind]);
        patterns.retain(|&pattern| self.find(pattern).is_none());
        patterns
    }

    fn find(&self, pattern: Pattern) -> Option<&Database> {
        iter::successors(self.databases.get(), |database| database.next.get()).find(|it| it.pattern == pattern)
    }

    fn has_room_for(&self, kind: Kind, partition: Partition) -> bool {
        self.cap.is_none_or(|cap| {
            let needs = self.missing(kind, partition).into_iter().map(|pattern| sweep::needs(pattern.tiles()));
            let (kept, working) = needs.fold((0, 0), |sum, needs| (sum.0 + needs.kept, needs.working.max(sum.1)));
            self.used.load(Ordering::Relaxed) + kept + working <= cap
        })
    }

    fn generate(
        &self,
        kind: Kind,
        partition: Partition,
        threads: NonZeroUsize,
        watcher: &mut Watcher<'_>,
    ) -> Result<(), Error> {
        let missing = self.missing(kind, partition);
        let mut tally = progress::tally(missing.iter().map(|it| sweep::state_count(it.tiles())).sum(), watcher);
        for pattern in missing {
            let needs = sweep::needs(pattern.tiles());
            let (kept, _working) = (self.reserve(needs.kept)?, self.reserve(needs.working)?);
            let planes = Planes::new(pattern.tiles());
            let sweep = Sweep::run(pattern, &planes, threads, &mut tally)?;
            let mut bits = memory::zeroed(pattern.table_len()).ok_or(NO_MEMORY)?;
            sweep.write(&mut bits);
            if self.insert(Database { pattern, planes, bits, next: OnceBox::new() }) {
                kept.keep();
            }
        }
        Ok(())
    }

    /// Says whether the database is new.
    fn insert(&self, database: Database) -> bool {
        let (mut link, mut database) = (&self.databases, Box::new(database));
        while let Err(refused) = link.set(database) {
            database = refused;
            match link.get() {
                Some(other) if other.pattern != database.pattern => link = &other.next,
                _ => return false,
            }
        }
        true
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, TableError> {
        let add = |used: usize| used.checked_add(bytes).filter(|&used| self.cap.is_none_or(|cap| used <= cap));
        self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).map_err(|_| NO_MEMORY)?;
        Ok(Reservation { used: &self.used, bytes })
    }
}

/// Bytes that count toward the cap until this is dropped.
pub struct Reservation<'a> {
    used: &'a AtomicUsize,
    bytes: usize,
}

impl Reservation<'_> {
    pub fn keep(mut self) {
        self.bytes = 0;
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// The sole right to generate a larger partition. Other threads search on with the smaller one meanwhile.
pub struct Upgrade<'a> {
    cache: &'a PatternCache,
    kind: Kind,
    partition: Partition,
}

impl Upgrade<'_> {
    pub fn run(self, threads: NonZeroUsize, watcher: &mut Watcher<'_>) -> Result<(), Error> {
        // This comes first, so that a failure is not tried again at once.
        self.cache.spent[self.kind as usize].store(0, Ordering::Relaxed);
        self.cache.generate(self.kind, self.partition, threads, watcher)
    }
}

impl Drop for Upgrade<'_> {
    fn drop(&mut self) {
        self.cache.upgrader.store(0, Ordering::Relaxed);
    }
}

/// Only Unix forks, and WebAssembly has no process to ask about.
fn process_id() -> u32 {
    if cfg!(unix) { std::process::id() } else { 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn upgrade(cache: &PatternCache) -> Option<Upgrade<'_>> {
        cache.heuristic(Kind::Corner).unwrap();
        cache.upgrade_due(Kind::Corner, u64::MAX)
    }

    #[test]
    fn a_cap_keeps_the_cache_on_smaller_databases() {
        let refused = PatternCache::new(Some(100_000)).heuristic(Kind::Corner).map(drop);
        assert!(matches!(refused, Err(Error::Table(TableError::OutOfMemory { .. }))));

        let cache = PatternCache::new(Some(30_000_000));
        upgrade(&cache).unwrap().run(NonZeroUsize::MIN, &mut |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(cache.tier(Kind::Corner), Some(1));
        assert!(upgrade(&cache).is_none());
    }

    #[test]
    fn one_thread_upgrades_at_a_time_but_a_forked_process_does_not_wait_for_it() {
        let cache = PatternCache::new(None);
        let first = upgrade(&cache);
        assert!(first.is_some() && upgrade(&cache).is_none());
        cache.upgrader.store(process_id() + 1, Ordering::Relaxed);
        assert!(upgrade(&cache).is_some());
    }

    #[test]
    fn a_stopped_upgrade_gives_its_memory_back() {
        let cache = PatternCache::new(None);
        let upgrade = upgrade(&cache).unwrap();
        let used = cache.used.load(Ordering::Relaxed);
        assert!(upgrade.run(NonZeroUsize::MIN, &mut |_| ControlFlow::Break(())).is_err());
        assert_eq!(cache.used.load(Ordering::Relaxed), used);
    }
}
