//! Spreads independent jobs over threads. It has no dependencies, so that `build.rs` can run the generator.

use std::{
    num::NonZeroUsize,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

pub fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// A panic is passed on when its thread is joined, so the others need not panic at the lock too.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on every job, in no fixed order, on the calling thread and up to `threads - 1` more.
pub fn for_each<Jobs>(threads: NonZeroUsize, jobs: Jobs, work: impl Fn(Jobs::Item) + Sync)
where
    Jobs: ExactSizeIterator + Send,
{
    let helpers = threads.get().min(jobs.len()).saturating_sub(1);
    let jobs = Mutex::new(jobs);
    let next_job = || lock(&jobs).next();
    let drain = || std::iter::from_fn(next_job).for_each(&work);
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}
