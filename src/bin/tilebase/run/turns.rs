//! A value that threads use one after another, in the order of their tickets.

use std::{
    hint,
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

/// A turn mostly comes sooner than a sleeping thread would wake.
const SPIN: Duration = Duration::from_micros(200);
const STOPPED: u64 = u64::MAX;

/// The run has ended, so this turn will never come.
#[derive(Debug, thiserror::Error)]
#[error("the run has stopped")]
pub struct Stopped;

pub struct Turns<T> {
    value: Mutex<T>,
    /// The ticket whose turn it is. It changes only under the lock.
    current: AtomicU64,
    changed: Condvar,
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Turns<T> {
        Turns { value: Mutex::new(value), current: AtomicU64::new(0), changed: Condvar::new() }
    }

    /// Waits for the ticket's turn, which lasts until it is passed.
    pub fn wait(&self, ticket: u64) -> Result<MutexGuard<'_, T>, Stopped> {
        let current = || self.current.load(Ordering::Relaxed);
        spin(|| self.has_come(ticket).then_some(()));
        let value = self.changed.wait_while(lock(&self.value), |_| current() < ticket);
        if current() == ticket { Ok(value.unwrap_or_else(PoisonError::into_inner)) } else { Err(Stopped) }
    }

    pub fn has_come(&self, ticket: u64) -> bool {
        self.current.load(Ordering::Relaxed) >= ticket
    }

    pub fn pass(&self, value: MutexGuard<'_, T>) {
        self.current.fetch_add(1, Ordering::Relaxed);
        drop(value);
        self.changed.notify_all();
    }

    pub fn into_inner(self) -> T {
        self.value.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn stop(&self) {
        let _value = lock(&self.value);
        self.current.store(STOPPED, Ordering::Relaxed);
        self.changed.notify_all();
    }
}

/// A panic reaches the caller when its thread is joined, so poison tells nothing more.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    spin(|| mutex.try_lock().ok()).unwrap_or_else(|| mutex.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Tries again and again for a short while.
fn spin<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let mut since = None;
    loop {
        let result = attempt();
        if result.is_some() || since.get_or_insert_with(Instant::now).elapsed() > SPIN {
            return result;
        }
        hint::spin_loop();
    }
}
