//! Long work that releases the GIL, and that Ctrl-C stops.

use std::{
    ops::ControlFlow,
    sync::{Mutex, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use pyo3::prelude::*;

/// Python's handlers need the GIL, which a busy thread gives up only after 5 ms, so they get their turn seldom.
const INTERVAL: Duration = Duration::from_millis(50);

pub struct Signals {
    last_handled: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Signals {
    /// Runs the handlers of pending signals if it is time to, and breaks if one raises.
    pub fn poll(&self) -> ControlFlow<()> {
        let mut last_handled = self.last_handled.lock().unwrap_or_else(PoisonError::into_inner);
        if last_handled.elapsed() >= INTERVAL {
            // A daemon thread may find the interpreter gone.
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                self.raised.get_or_init(|| error);
            }
            *last_handled = Instant::now();
        }
        if self.raised.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Runs `work` with the GIL released. It is to end when a poll breaks, and the handler's exception is then the result.
pub fn interruptible<T: Send>(py: Python<'_>, work: impl FnOnce(&Signals) -> PyResult<T> + Send) -> PyResult<T> {
    let signals = Signals { last_handled: Instant::now().into(), raised: OnceLock::new() };
    let outcome = py.detach(|| work(&signals));
    signals.raised.into_inner().map_or(outcome, Err)
}
