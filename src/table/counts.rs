//! What has been counted in a table, kept for all its solvers. Nothing here waits for another thread, which a forked
//! process would not have.

use std::{
    collections::VecDeque,
    ops::RangeInclusive,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use once_cell::race::OnceBox;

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
    paths: OnceBox<[AtomicU64; SLOTS]>,
    /// The number of boards at each distance.
    pub histogram: OnceBox<Vec<u64>>,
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
        Counts { paths: OnceBox::new(), histogram: OnceBox::new(), lists: Mutex::new(VecDeque::new()) }
    }

    pub fn list(&self, goal: Board, entries: &RangeInclusive<u8>) -> Option<Arc<[u32]>> {
        let lists = self.lists.try_lock().ok()?;
        lists.iter().find(|list| list.entries == *entries && list.goal == goal).map(|list| list.ranks.clone())
    }

    /// Forgets the oldest lists to make room.
    pub fn keep_list(&self, goal: Board, entries: RangeInclusive<u8>, ranks: Arc<[u32]>) {
        let Ok(mut lists) = self.lists.try_lock() else { return };
        lists.push_back(List { goal, entries, ranks });
        while lists.len() > MAX_LISTS || lists.iter().map(|list| list.ranks.len()).sum::<usize>() > MAX_LISTED_RANKS {
            lists.pop_front();
        }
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
        let empty =
            || (0..SLOTS).map(|_| AtomicU64::new(0)).collect::<Vec<_>>().try_into().expect("that is the length");
        &self.paths.get_or_init(empty)[rank as usize % SLOTS]
    }
}
