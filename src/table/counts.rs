//! What has been counted in a table, kept for all its solvers. Nothing here waits for another thread, which a forked
//! process would not have.

use std::{
    collections::VecDeque,
    ops::RangeInclusive,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU8, AtomicU64, Ordering},
    },
};

use once_cell::race::OnceBox;

use crate::puzzle::{Board, Size};

/// So many ranks have a byte of their own, few enough to stay in the level-2 cache.
const LOW_RANKS: usize = Size::EIGHT_PUZZLE.ranks() as usize;
/// A prime number of slots, in under 3 MB.
const SLOTS: usize = 362_897;
/// Enough for a list of each distance of any size.
const MAX_LISTS: usize = 128;
/// 16 MB in all.
const MAX_LISTED_RANKS: usize = 4 << 20;

/// Caches, each made on first use.
pub struct Counts {
    /// One more than the number of optimal paths, by rank. It is 0 until that is known, and 255 if it is in a slot.
    few_paths: OnceBox<[AtomicU8; LOW_RANKS]>,
    /// Any other number of optimal paths, below one more than its rank.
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
        Counts {
            few_paths: OnceBox::new(),
            paths: OnceBox::new(),
            histogram: OnceBox::new(),
            lists: Mutex::new(VecDeque::new()),
        }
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
        let few = self.byte(rank).map_or(u8::MAX, |byte| byte.load(Ordering::Relaxed));
        if few < u8::MAX {
            return u32::from(few).checked_sub(1);
        }
        let slot = self.slot(rank).load(Ordering::Relaxed);
        (slot >> 32 == u64::from(rank) + 1).then_some(slot as u32)
    }

    #[inline]
    pub fn set(&self, rank: u32, count: u32) {
        let few = u8::try_from(count).unwrap_or(u8::MAX).saturating_add(1);
        let byte = self.byte(rank).inspect(|byte| byte.store(few, Ordering::Relaxed));
        if byte.is_none() || few == u8::MAX {
            self.slot(rank).store((u64::from(rank) + 1) << 32 | u64::from(count), Ordering::Relaxed);
        }
    }

    #[inline]
    fn byte(&self, rank: u32) -> Option<&AtomicU8> {
        self.few_paths.get_or_init(zeros).get(rank as usize)
    }

    #[inline]
    fn slot(&self, rank: u32) -> &AtomicU64 {
        &self.paths.get_or_init(zeros)[rank as usize % SLOTS]
    }
}

fn zeros<T: Default, const LEN: usize>() -> Box<[T; LEN]> {
    (0..LEN).map(|_| T::default()).collect::<Vec<_>>().try_into().ok().expect("that is the length")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_paths_is_remembered_for_any_rank() {
        let counts = Counts::new();
        for first in [0, LOW_RANKS as u32 - 3, 479_001_000] {
            for (rank, count) in (first..).zip([0, 1, 253, 254, 255, 256, u32::MAX]) {
                assert_eq!(counts.get(rank), None);
                counts.set(rank, count);
                assert_eq!(counts.get(rank), Some(count));
            }
        }
    }
}
