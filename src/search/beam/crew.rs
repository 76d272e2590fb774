//! The threads that work on a board, and what stops them.

use std::{num::NonZeroUsize, sync::OnceLock};

use super::room;
use crate::{base::parallel, error::Error};

/// Says whether to stop. Any thread may ask, and does so thousands of times a second.
pub type Stop<'a> = dyn Fn() -> bool + Sync + 'a;

/// The bytes that are cleared between two polls.
const CLEARED: usize = 1 << 18;

/// Who searches, and for how long.
#[derive(Clone, Copy)]
pub struct Crew<'a> {
    /// The most threads to use.
    pub threads: NonZeroUsize,
    /// Whether to stop now.
    pub stop: &'a Stop<'a>,
}

impl Crew<'_> {
    /// One thread that never stops.
    pub const TIRELESS: Crew<'static> = Crew { threads: NonZeroUsize::MIN, stop: &|| false };

    pub(super) fn poll(self) -> Result<(), Error> {
        if (self.stop)() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// Shares out jobs until one fails.
    pub(super) fn for_each<Job>(
        self,
        jobs: impl ExactSizeIterator<Item = Job> + Send,
        work: impl Fn(Job) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let failure = OnceLock::new();
        parallel::for_each(self.threads, jobs, |job| {
            if failure.get().is_none()
                && let Err(error) = work(job)
            {
                _ = failure.set(error);
            }
        });
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// Cuts a list to a length, or adds zeros. It has room for `most` from then on, so that it need not be copied.
    pub(super) fn resize<T: Clone + Default>(self, items: &mut Vec<T>, len: usize, most: usize) -> Result<(), Error> {
        room::reserve(items, most)?;
        items.truncate(len);
        while items.len() < len {
            self.poll()?;
            items.resize(len.min(items.len() + CLEARED / size_of::<T>()), T::default());
        }
        Ok(())
    }
}
