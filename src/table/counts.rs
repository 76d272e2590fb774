//! What has been counted in a table, kept for all its solvers.

use std::{
    collections::VecDeque,
    ops::RangeInclusive,
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

use crate::puzzle::Board;

/// Enough for every 3x3 rank to have a slot of its own, in under 3 MB.
const SLOTS: usize = 362_897;
/// Enough for a list of each distance of any size.
const MAX_LISTS: usize = 128;
/// 16 MB in all.
const MAX_LISTED_RANKS: usize = 4 << 20;

/// Caches, each made on first use.
pub struct Counts {
    /// The number of optimal paths, by rank.
    paths: OnceLock<Box<[AtomicU64]>>,
    /// The number of boards at each distance.
    pub histogram: OnceLock<Vec<u64>>,
    /// The oldest comes first.
    lists: Mutex<VecDeque<List>>,
}

/// The ranks of the boards whose entries, for one goal, lie in a range.
struct List {
    goal: Board,
    entries: RangeInclusive<u8>,
    ranks: Arc<[u32]>,
}

impl Counts {
    pub const fn new() -> Counts {
        Counts { paths: OnceLock::new(), histogram: OnceLock::new(), lists: Mutex::new(VecDeque::new()) }
    }

    pub fn list(&self, goal: Board, entries: &RangeInclusive<u8>) -> Option<Arc<[u32]>> {
        self.lists().iter().find(|list| list.entries == *entries && list.goal == goal).map(|list| list.ranks.clone())
    }

    /// Forgets the oldest lists to make room.
    pub fn keep_list(&self, goal: Board, entries: RangeInclusive<u8>, ranks: Arc<[u32]>) {
        let mut lists = self.lists();
        lists.push_back(List { goal, entries, ranks });
        while lists.len() > MAX_LISTS || lists.iter().map(|list| list.ranks.len()).sum::<usize>() > MAX_LISTED_RANKS {
            lists.pop_front();
        }
    }

    fn lists(&self) -> MutexGuard<'_, VecDeque<List>> {
        self.lists.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The number of optimal paths from a rank, if it is remembered.
    #[inline]
    pub fn get(&self, rank: u32) -> Option<u32> {
        let slot = self.slot(rank).load(Ordering::Relaxed);
        (slot >> 32 == u64::from(rank) + 1).then_some(slot as u32)
    }

    #[inline]
    pub fn set(&self, rank: u32, count: u32) {
        self.slot(rank).store((u64::from(rank) + 1) << 32 | u64::from(count), Ordering::Relaxed);
    }

    #[inline]
    fn slot(&self, rank: u32) -> &AtomicU64 {
        &self.paths.get_or_init(|| (0..SLOTS).map(|_| AtomicU64::new(0)).collect())[rank as usize % SLOTS]
    }
}
