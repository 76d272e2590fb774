//! Long work that releases the GIL, and that Ctrl-C stops.

use std::{
    ops::ControlFlow,
    sync::{Mutex, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use pyo3::prelude::*;

/// Python's handlers need the GIL, which a busy thread gives up only after 5 ms, so they get their turn seldom.
const INTERVAL: Duration = Duration::from_millis(50);

pub struct Signals<'a> {
    /// What may raise beside the handlers, which only the main thread runs.
    check: Option<&'a Py<PyAny>>,
    last_handled: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Signals<'_> {
    /// Runs the handlers of pending signals if it is time to, and breaks if one raises.
    pub fn poll(&self) -> ControlFlow<()> {
        let mut last_handled = self.last_handled.lock().unwrap_or_else(PoisonError::into_inner);
        if last_handled.elapsed() >= INTERVAL {
            let check = |py: Python<'_>| self.check.map_or(Ok(()), |check| check.call0(py).map(drop));
            // A daemon thread may find the interpreter gone.
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals().and_then(|()| check(py))) {
                self.raised.get_or_init(|| error);
            }
            *last_handled = Instant::now();
        }
        if self.raised.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Runs `work` with the GIL released. It is to end when a poll breaks, and the handler's exception is then the result.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    check: Option<&Py<PyAny>>,
    work: impl FnOnce(&Signals<'_>) -> PyResult<T> + Send,
) -> PyResult<T> {
    let signals = Signals { check, last_handled: Instant::now().into(), raised: OnceLock::new() };
    let outcome = py.detach(|| work(&signals));
    signals.raised.into_inner().map_or(outcome, Err)
}
