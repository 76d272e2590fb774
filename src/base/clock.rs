//! Time, which only a time limit depends on.

use std::time::{Duration, Instant};

use once_cell::race::OnceBox;

/// Gives the time since any fixed moment.
pub type Clock = dyn Fn() -> Duration + Send + Sync;

pub fn system() -> Duration {
    static START: OnceBox<Instant> = OnceBox::new();
    START.get_or_init(|| Box::new(Instant::now())).elapsed()
}

/// A time limit that has begun to run.
#[derive(Clone, Copy)]
pub struct Timer<'a> {
    clock: &'a Clock,
    start: Duration,
    limit: Duration,
}

impl<'a> Timer<'a> {
    pub fn start(clock: &'a Clock, limit: Duration) -> Timer<'a> {
        Timer { clock, start: clock(), limit }
    }

    pub fn elapsed(self) -> Duration {
        (self.clock)().saturating_sub(self.start)
    }

    pub fn left(self) -> Duration {
        self.limit.saturating_sub(self.elapsed())
    }

    pub fn is_up(self) -> bool {
        self.left().is_zero()
    }
}
