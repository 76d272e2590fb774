use std::sync::{
    OnceLock,
    atomic::{AtomicU64, Ordering},
};

/// Enough for every 3x3 rank to have a slot of its own, in under 3 MB.
const SLOTS: usize = 362_897;

/// A cache of the number of optimal paths by rank, shared by all of a table's solvers and made on first use.
pub struct Counts(OnceLock<Box<[AtomicU64]>>);

impl Counts {
    pub const fn new() -> Counts {
        Counts(OnceLock::new())
    }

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
        &self.0.get_or_init(|| (0..SLOTS).map(|_| AtomicU64::new(0)).collect())[rank as usize % SLOTS]
    }
}
