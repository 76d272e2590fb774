//! The pattern databases that are made in memory, and their owner.
//!
//! Each kind of goal starts on its first tier. The next is generated once searching has cost a small multiple of what it
//! would, so neither an easy board nor a hard one takes much longer than with the tier that is best for it.
//!
//! Nothing here waits for another thread. A process that is forked while one generates has only the thread that forked,
//! and would wait for ever. So all is kept in lists that grow by one atomic exchange, and a race at worst makes a
//! database twice.

use std::{
    collections::BTreeSet,
    iter,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicU32, AtomicU64, Ordering},
};

use once_cell::race::OnceBox;

use super::{
    database::{
        geometry::Geometry,
        lookup::{Database, Pattern},
        partition::{self, Kind},
        planes::Planes,
        sweep::{self, Sweep},
    },
    ida::catalogue::Catalogue,
};
use crate::{
    base::{
        allowance::{Allowance, Reservation},
        memory::{self, Memory},
    },
    error::{Error, TableError},
    search::{Watcher, progress},
};

/// Generating this many placings of a pattern's tiles takes as long as searching one node of 4x4.
const PLACINGS_A_NODE: u64 = 4;

/// Makes pattern databases as searches need them, and frees them when it is dropped. Threads can share it.
pub struct PatternCache {
    /// It counts the databases, and those being generated.
    pub(super) memory: Allowance,
    ladders: List<Kind, Ladder>,
    planes: List<(Geometry, usize), Planes>,
    databases: List<(Geometry, Pattern), Memory>,
    /// The process that has a thread upgrading, or 0.
    upgrader: AtomicU32,
    /// The nodes of all searches, with a file or without.
    pub nodes: AtomicU64,
}

/// One kind of goal's tiers, the cheapest first.
struct Ladder {
    tiers: Vec<Tier>,
    /// The nodes searched since the last upgrade.
    spent: AtomicU64,
}

type Tier = BTreeSet<Pattern>;

/// What making a tier may take: the time of so many nodes of 4x4, and so many bytes.
#[derive(Clone, Copy)]
pub struct Means {
    pub nodes: u64,
    pub bytes: usize,
}

impl PatternCache {
    pub fn new(memory: Allowance) -> PatternCache {
        PatternCache {
            memory,
            ladders: List::new(),
            planes: List::new(),
            databases: List::new(),
            upgrader: AtomicU32::new(0),
            nodes: AtomicU64::new(0),
        }
    }

    /// Makes the first tier, unless one is there. That takes a moment.
    pub(super) fn prepare(&self, kind: Kind, watcher: &mut Watcher<'_>) -> Result<(), Error> {
        match self.tier(kind) {
            Some(_) => Ok(()),
            None => self.generate(kind.geometry, &self.ladder(kind).tiers[0], NonZeroUsize::MIN, watcher),
        }
    }

    /// The best partitions so far.
    pub(super) fn catalogue(&self, kind: Kind) -> Result<Catalogue<'_>, Error> {
        self.prepare(kind, &mut |_| ControlFlow::Continue(()))?;
        Ok(self.at_hand(kind).expect("a tier makes up a partition"))
    }

    /// The best partitions whose databases are there, whichever kind of goal they were made for.
    pub(super) fn at_hand(&self, kind: Kind) -> Option<Catalogue<'_>> {
        let databases = self.databases.iter().filter(|&((geometry, _), _)| geometry == kind.geometry);
        let databases = databases.filter_map(|((geometry, pattern), bits)| {
            Some(Database::new(pattern, self.planes.get((geometry, pattern.tiles()))?, bits, None))
        });
        Catalogue::new(kind, databases)
    }

    pub(super) fn has_any(&self, geometry: Geometry) -> bool {
        self.databases.iter().any(|(key, _)| key.0 == geometry)
    }

    pub(super) fn spend(&self, kind: Kind, nodes: u64) {
        self.ladder(kind).spent.fetch_add(nodes, Ordering::Relaxed);
    }

    /// `None` unless the nodes spent and those `expected` make the next tier worth its cost, it is within `means`, and no
    /// other thread is upgrading.
    pub(super) fn upgrade_due(&self, kind: Kind, expected: u64, means: Means) -> Option<Upgrade<'_>> {
        let ladder = self.ladder(kind);
        let next = self.tier(kind)? + 1;
        let tier = ladder.tiers.get(next)?;
        let placings = self.missing(kind.geometry, tier).map(|it| partition::placings(kind.geometry, it.tiles()));
        let cost = placings.sum::<u64>() / PLACINGS_A_NODE;
        // Except on 4x4, each tier gains less than the one before, so it waits longer.
        let wait = if kind.geometry.is_fifteen() { 1 } else { next as u64 };
        let is_worth = ladder.spent.load(Ordering::Relaxed).saturating_add(expected) >= cost * wait;
        // A claim by another process came through a fork, and has no thread behind it.
        let is_due = is_worth
            && cost <= means.nodes
            && self.memory_for(kind.geometry, tier).is_ok_and(|bytes| bytes <= means.bytes)
            && self.upgrader.swap(process_id(), Ordering::Relaxed) != process_id();
        is_due.then(|| Upgrade { cache: self, kind, tier })
    }

    fn ladder(&self, kind: Kind) -> &Ladder {
        self.ladders
            .get(kind)
            .unwrap_or_else(|| self.ladders.insert(kind, Ladder { tiers: kind.tiers(), spent: 0.into() }).0)
    }

    /// The best tier whose databases are all there.
    fn tier(&self, kind: Kind) -> Option<usize> {
        self.ladder(kind).tiers.iter().rposition(|tier| self.missing(kind.geometry, tier).next().is_none())
    }

    fn missing(&self, geometry: Geometry, tier: &Tier) -> impl Iterator<Item = Pattern> {
        tier.iter().copied().filter(move |&pattern| self.databases.get((geometry, pattern)).is_none())
    }

    fn memory_for(&self, geometry: Geometry, tier: &Tier) -> Result<usize, TableError> {
        let (mut kept, mut working) = (0, 0);
        for pattern in self.missing(geometry, tier) {
            let planes = self.planes(geometry, pattern.tiles())?;
            (kept, working) = (kept + planes.table_len(), sweep::memory(planes).max(working));
        }
        Ok(kept + working)
    }

    fn planes(&self, geometry: Geometry, tiles: usize) -> Result<&Planes, TableError> {
        if let Some(planes) = self.planes.get((geometry, tiles)) {
            return Ok(planes);
        }
        let room = self.reserve_for(geometry, Planes::memory(geometry, tiles))?;
        let (planes, is_new) = self.planes.insert((geometry, tiles), Planes::new(geometry, tiles)?);
        is_new.then(|| room.keep());
        Ok(planes)
    }

    fn generate(
        &self,
        geometry: Geometry,
        tier: &Tier,
        threads: NonZeroUsize,
        watcher: &mut Watcher<'_>,
    ) -> Result<(), Error> {
        let missing =
            self.missing(geometry, tier).map(|pattern| Ok((pattern, self.planes(geometry, pattern.tiles())?)));
        let missing = missing.collect::<Result<Vec<_>, TableError>>()?;
        let mut tally = progress::tally(missing.iter().map(|(_, planes)| planes.states()).sum(), watcher);
        for (pattern, planes) in missing {
            let room = self.reserve_for(geometry, planes.table_len())?;
            let _working = self.reserve_for(geometry, sweep::memory(planes))?;
            let sweep = Sweep::run(pattern, planes, threads, &mut tally)?;
            let bits = memory::zeroed(planes.table_len());
            let mut bits = bits.ok_or(TableError::OutOfMemory { shape: geometry.shape })?;
            sweep.write(&mut bits);
            self.databases.insert((geometry, pattern), bits).1.then(|| room.keep());
        }
        Ok(())
    }

    fn reserve_for(&self, geometry: Geometry, bytes: usize) -> Result<Reservation, TableError> {
        self.memory.reserve(bytes).ok_or(TableError::OutOfMemory { shape: geometry.shape })
    }
}

/// A map that only grows, and never blocks.
struct List<K, V>(OnceBox<(K, V, List<K, V>)>);

impl<K: Copy + PartialEq, V> List<K, V> {
    const fn new() -> List<K, V> {
        List(OnceBox::new())
    }

    fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        iter::successors(self.0.get(), |(_, _, rest)| rest.0.get()).map(|(key, value, _)| (*key, value))
    }

    fn get(&self, key: K) -> Option<&V> {
        self.iter().find(|link| link.0 == key).map(|(_, value)| value)
    }

    /// The key's value, and whether it is this one and not another thread's.
    fn insert(&self, key: K, value: V) -> (&V, bool) {
        let (mut list, mut link) = (self, Some(Box::new((key, value, List::new()))));
        loop {
            link = link.and_then(|link| list.0.set(link).err());
            let (found, value, rest) = list.0.get().expect("it was just set, by this thread or another");
            if *found == key {
                return (value, link.is_none());
            }
            list = rest;
        }
    }
}

/// The sole right to generate the next tier. Other threads search on with the last one meanwhile.
pub struct Upgrade<'a> {
    cache: &'a PatternCache,
    kind: Kind,
    tier: &'a Tier,
}

impl Upgrade<'_> {
    pub fn run(self, threads: NonZeroUsize, watcher: &mut Watcher<'_>) -> Result<(), Error> {
        // This comes first, so that a failure is not tried again at once.
        self.cache.ladder(self.kind).spent.store(0, Ordering::Relaxed);
        self.cache.generate(self.kind.geometry, self.tier, threads, watcher)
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
    use crate::puzzle::Shape;

    fn corner() -> Kind {
        Kind { geometry: Geometry::new(Shape::FIFTEEN_PUZZLE), blank: 0 }
    }

    fn upgrade(cache: &PatternCache) -> Option<Upgrade<'_>> {
        cache.catalogue(corner()).unwrap();
        cache.upgrade_due(corner(), u64::MAX, Means { nodes: u64::MAX, bytes: cache.memory.left() })
    }

    #[test]
    fn a_cap_keeps_the_cache_on_smaller_databases() {
        let refused = PatternCache::new(Allowance::new(Some(100_000))).catalogue(corner()).map(drop);
        assert!(matches!(refused, Err(Error::Table(TableError::OutOfMemory { .. }))));

        let cache = PatternCache::new(Allowance::new(Some(30_000_000)));
        upgrade(&cache).unwrap().run(NonZeroUsize::MIN, &mut |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(cache.tier(corner()), Some(1));
        assert!(upgrade(&cache).is_none());
    }

    #[test]
    fn one_thread_upgrades_at_a_time_but_a_forked_process_does_not_wait_for_it() {
        let cache = PatternCache::new(Allowance::new(None));
        let first = upgrade(&cache);
        assert!(first.is_some() && upgrade(&cache).is_none());
        cache.upgrader.store(process_id() + 1, Ordering::Relaxed);
        assert!(upgrade(&cache).is_some());
    }

    #[test]
    fn a_stopped_upgrade_gives_its_memory_back() {
        let cache = PatternCache::new(Allowance::new(None));
        let upgrade = upgrade(&cache).unwrap();
        for tiles in [3, 6] {
            cache.planes(corner().geometry, tiles).unwrap();
        }
        let left = cache.memory.left();
        assert!(upgrade.run(NonZeroUsize::MIN, &mut |_| ControlFlow::Break(())).is_err());
        assert_eq!(cache.memory.left(), left);
    }
}
