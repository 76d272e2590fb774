//! The tables that need no set-up. They are kept for the life of the process.
//!
//! Each kind of goal starts on the smallest. Once searching has cost as much as the next size would, that is generated,
//! so neither an easy board nor a hard one takes much longer than with the size that is best for it.

use std::{
    num::NonZeroUsize,
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError, TryLockError,
        atomic::{AtomicU64, Ordering},
    },
};

use super::guide::Guide;
use crate::{
    fifteen::{
        pattern::{
            partition::{Kind, Partition, Pattern},
            sweep::{self, Sweep},
        },
        progress::{self, Watcher},
    },
    puzzle::Size,
    solve::Error,
    table::{TableError, memory},
};

/// Each partition, and the number of nodes that take as long as generating it.
const SIZES: [(Partition, u64); 3] =
    [(Partition::SMALL, 0), (Partition::MEDIUM, 3_000_000), (Partition::LARGE, 50_000_000)];

struct Shelf {
    guides: [OnceLock<Guide<'static>>; SIZES.len()],
    /// The nodes searched with the largest of those so far.
    spent: AtomicU64,
}

static SHELVES: [Shelf; Kind::ALL.len()] =
    [const { Shelf { guides: [const { OnceLock::new() }; SIZES.len()], spent: AtomicU64::new(0) } }; Kind::ALL.len()];

type Tables = Vec<(Pattern, &'static [u8])>;

/// Kinds of goal share some patterns. A size's lock is held while it is generated, so that this happens only once.
static TABLES: [Mutex<Tables>; SIZES.len()] = [const { Mutex::new(Vec::new()) }; SIZES.len()];

/// The best guide so far. The first call makes the smallest, which takes milliseconds.
pub fn guide(kind: Kind) -> Result<&'static Guide<'static>, Error> {
    match SHELVES[kind as usize].guides.iter().rev().find_map(OnceLock::get) {
        Some(guide) => Ok(guide),
        None => {
            let tables = TABLES[0].lock().unwrap_or_else(PoisonError::into_inner);
            generate(kind, 0, tables, NonZeroUsize::MIN, &mut |_| std::ops::ControlFlow::Continue(()))
        }
    }
}

pub fn spend(kind: Kind, nodes: u64) {
    SHELVES[kind as usize].spent.fetch_add(nodes, Ordering::Relaxed);
}

/// The sole right to generate the next size for a kind of goal.
pub struct Upgrade {
    kind: Kind,
    size: usize,
    tables: MutexGuard<'static, Tables>,
}

impl Upgrade {
    /// `None` unless the nodes spent and those `expected` make it worth its cost, and no other thread is at it.
    pub fn due(kind: Kind, expected: u64) -> Option<Upgrade> {
        let shelf = &SHELVES[kind as usize];
        let size = shelf.guides.iter().position(|guide| guide.get().is_none()).filter(|&size| size > 0)?;
        if shelf.spent.load(Ordering::Relaxed).saturating_add(expected) < SIZES[size].1 {
            return None;
        }
        match TABLES[size].try_lock() {
            Ok(tables) => Some(Upgrade { kind, size, tables }),
            Err(TryLockError::Poisoned(poisoned)) => Some(Upgrade { kind, size, tables: poisoned.into_inner() }),
            Err(TryLockError::WouldBlock) => None,
        }
    }

    pub fn run(self, threads: NonZeroUsize, watcher: &mut Watcher<'_>) -> Result<(), Error> {
        // This comes first, so that a failure is not tried again at once.
        SHELVES[self.kind as usize].spent.store(0, Ordering::Relaxed);
        generate(self.kind, self.size, self.tables, threads, watcher).map(drop)
    }
}

fn generate(
    kind: Kind,
    size: usize,
    mut tables: MutexGuard<'static, Tables>,
    threads: NonZeroUsize,
    watcher: &mut Watcher<'_>,
) -> Result<&'static Guide<'static>, Error> {
    let (partition, _) = SIZES[size];
    let find = |tables: &Tables, pattern: Pattern| tables.iter().find(|table| table.0 == pattern).map(|table| table.1);
    let mut missing = partition.patterns_for(&[kind]);
    missing.retain(|&pattern| find(&tables, pattern).is_none());

    let mut tally = progress::tally(missing.iter().copied().map(sweep::state_count).sum(), watcher);
    for pattern in missing {
        let sweep = Sweep::run(pattern, threads, &mut tally)?;
        let mut bits =
            memory::zeroed(pattern.table_len()).ok_or(TableError::OutOfMemory { size: Size::FIFTEEN_PUZZLE })?;
        sweep.write(&mut bits);
        tables.push((pattern, Box::leak(Box::new(bits))));
    }
    let bits_of = |pattern| find(&tables, pattern).expect("every pattern is generated");
    Ok(SHELVES[kind as usize].guides[size].get_or_init(|| Guide::new(kind, partition, bits_of, None)))
}
