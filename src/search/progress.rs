use std::ops::ControlFlow;

use crate::{error::Error, puzzle::Bounds};

/// How far a long call has come. A watcher that gets it answers [`ControlFlow::Break`] to stop the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// An exact search is under way, or one with a time limit.
    Bounded {
        /// The first board of the batch that has no answer yet, counted from 0.
        index: usize,
        /// What is proven of that board's distance so far.
        bounds: Bounds,
    },
    /// An [`Engine`](crate::Engine) is finding a short path, [with an effort](crate::Limit::effort).
    Solving {
        /// The first board of the batch that has no answer yet, counted from 0.
        index: usize,
        /// Roughly how much of the work on that board is done.
        percent: u8,
    },
    /// Tables are being generated, or proved.
    Generating {
        /// The entries filled so far.
        done: u64,
        /// The entries to fill.
        total: u64,
    },
}

impl Progress {
    pub(crate) fn at_least(index: usize, bound: u32) -> Progress {
        Progress::Bounded { index, bounds: Bounds::at_least(bound) }
    }

    /// The same, in a batch that has this many more boards at its start.
    pub(crate) fn after(mut self, boards: usize) -> Progress {
        if let Progress::Bounded { index, .. } | Progress::Solving { index, .. } = &mut self {
            *index += boards;
        }
        self
    }
}

pub type Watcher<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

pub fn go_on(flow: ControlFlow<()>) -> Result<(), Error> {
    if flow.is_continue() { Ok(()) } else { Err(Error::Stopped) }
}

/// Turns the number of states at each depth of some sweeps into reports.
pub fn tally(total: u64, watcher: &mut Watcher<'_>) -> impl FnMut(u64) -> Result<(), Error> {
    let mut done = 0;
    move |states| {
        done += states;
        go_on(watcher(Progress::Generating { done, total }))
    }
}
