//! A value that threads use one after another, in the order of their tickets.

use std::{
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

/// A turn mostly comes sooner than a sleeping thread would wake.
const TRIES_BEFORE_SLEEP: usize = 200;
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
        for _ in (0..TRIES_BEFORE_SLEEP).take_while(|_| current() < ticket) {
            thread::yield_now();
        }
        let value = self.changed.wait_while(lock(&self.value), |_| current() < ticket);
        if current() == ticket { Ok(value.unwrap_or_else(PoisonError::into_inner)) } else { Err(Stopped) }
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
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
