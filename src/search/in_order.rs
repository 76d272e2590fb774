//! Spreads boards over threads, and hands their answers over in order.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use crate::error::Error;

/// How long the calling thread waits for the others before it tells the watcher.
const NAP: Duration = Duration::from_millis(10);
/// More might exhaust the system.
const MOST_THREADS: usize = 512;

/// What long work calls now and then with the bound that it has reached. It must end if that breaks.
pub type Report<'a> = dyn FnMut(u32) -> ControlFlow<()> + 'a;

/// Does `work` for each index below `len`, on the calling thread and others. Only the calling thread calls `receiver`,
/// and `watcher` with the first index that is not done and its bound. Either may break, which gives [`Error::Stopped`].
pub fn in_order<T: Send>(
    threads: impl FnOnce() -> NonZeroUsize,
    len: usize,
    work: impl Fn(usize, &mut Report<'_>) -> Result<T, Error> + Sync,
    mut watcher: impl FnMut(usize, u32) -> ControlFlow<()>,
    mut receiver: impl FnMut(usize, T) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (taken, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
    let bounds: Vec<AtomicU32> = (0..len).map(|_| AtomicU32::new(0)).collect();
    let (sender, results) = mpsc::channel();
    // Does the next piece of work, if there is one.
    let work_once = |sender: &mpsc::Sender<_>, look_up: &mut dyn FnMut()| {
        let index = taken.fetch_add(1, Relaxed);
        let Some(bound) = bounds.get(index).filter(|_| !is_over.load(Relaxed)) else { return false };
        let result = work(index, &mut |reached| {
            bound.store(reached, Relaxed);
            look_up();
            if is_over.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        sender.send((index, result)).is_ok()
    };

    let (mut early, mut delivered, mut outcome) = (BTreeMap::new(), 0, Ok(()));
    let mut attend = |waited: Option<(usize, Result<T, Error>)>, is_slow: bool| {
        early.extend(waited.into_iter().chain(results.try_iter()));
        let go_on = |flow: ControlFlow<()>| flow.continue_value().ok_or(Error::Stopped);
        while outcome.is_ok()
            && let Some(result) = early.remove(&delivered)
        {
            outcome = result.and_then(|answer| go_on(receiver(delivered, answer)));
            delivered += 1;
        }
        if let Some(bound) = bounds.get(delivered).filter(|_| is_slow && outcome.is_ok()) {
            outcome = go_on(watcher(delivered, bound.load(Relaxed)));
        }
        is_over.fetch_or(outcome.is_err() || delivered == len, Relaxed);
    };
    thread::scope(|scope| {
        for _ in 1..if len > 1 { threads().get().min(len).min(MOST_THREADS) } else { 1 } {
            let sender = sender.clone();
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || while work_once(&sender, &mut || ()) {});
        }
        while work_once(&sender, &mut || attend(None, true)) {
            attend(None, false);
        }
        drop(sender);
        attend(None, false);
        while !is_over.load(Relaxed) {
            match results.recv_timeout(NAP) {
                // A thread has panicked, and the scope will pass that on.
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                waited => attend(waited.ok(), true),
            }
        }
    });
    outcome
}
