//! The account of an engine's memory.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use once_cell::race::OnceBox;

/// The bytes that may be taken, and those that are. Its clones share the account.
#[derive(Clone)]
pub struct Allowance {
    /// `None` is half of what the process may have, which leaves room for the program around the engine.
    limit: Option<usize>,
    used: Arc<AtomicUsize>,
}

impl Allowance {
    pub fn new(limit: Option<usize>) -> Allowance {
        Allowance { limit, used: Arc::default() }
    }

    pub fn limit(&self) -> usize {
        static OF_PROCESS: OnceBox<usize> = OnceBox::new();
        self.limit.unwrap_or_else(|| OF_PROCESS.get_or_init(|| Box::new(of_process())) / 2)
    }

    pub fn left(&self) -> usize {
        self.limit().saturating_sub(self.used.load(Relaxed))
    }

    /// `None` if the limit leaves no room.
    pub fn reserve(&self, bytes: usize) -> Option<Reservation> {
        let add = |used: usize| used.checked_add(bytes).filter(|&used| used <= self.limit());
        self.used.fetch_update(Relaxed, Relaxed, add).ok()?;
        Some(Reservation { used: self.used.clone(), bytes })
    }

    /// As many of these bytes as there is room for.
    pub fn reserve_up_to(&self, bytes: usize) -> Reservation {
        self.reserve(bytes.min(self.left())).unwrap_or(Reservation { used: self.used.clone(), bytes: 0 })
    }
}

/// Bytes that count toward the limit until this is dropped.
pub struct Reservation {
    used: Arc<AtomicUsize>,
    bytes: usize,
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// For what keeps to a share of the limit by itself, and can't do without it.
    pub fn add(&mut self, bytes: usize) {
        self.used.fetch_add(bytes, Relaxed);
        self.bytes += bytes;
    }

    /// They then count for as long as the allowance lasts.
    pub fn keep(mut self) {
        self.bytes = 0;
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// The least of the machine's memory and the limits of the process, its cgroup or job, and its pointers.
fn of_process() -> usize {
    #[cfg(unix)]
    use rustix::process::{Resource, getrlimit};

    let limits = [
        Some(usize::MAX as u64 / 2),
        #[cfg(any(unix, windows))]
        sys_lib::mem::total().ok().map(|total| total.raw()),
        #[cfg(unix)]
        getrlimit(Resource::Data).current,
        #[cfg(all(unix, not(target_os = "openbsd")))]
        getrlimit(Resource::As).current,
    ];
    limits.into_iter().flatten().min().unwrap_or_default() as usize
}
