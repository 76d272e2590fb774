//! Tables that own their bytes: generating and opening.

use std::num::NonZeroUsize;

use super::{Table, generate::Sweep, header::Header};
use crate::{
    base::{memory, parallel},
    error::TableError,
    format::{
        bytes::Bytes,
        envelope::{self, Envelope},
        source::Source,
    },
    puzzle::{Board, Size},
};

impl Table<'static> {
    /// Searches backwards from `goal` over every board, on at most `threads` threads if given, which changes no byte of
    /// the table. `progress` gets each depth and the number of boards at it, and its first error ends the search.
    pub(crate) fn generate<E: From<TableError>>(
        goal: &Board,
        threads: Option<NonZeroUsize>,
        progress: impl FnMut(u8, u64) -> Result<(), E>,
    ) -> Result<Table<'static>, E> {
        let size = goal.size();
        let no_memory = || TableError::OutOfMemory { shape: size.shape() };
        let sweep = Sweep::new(goal).map_err(|_| no_memory())?;
        let payload_len = size.ranks() as usize;
        let mut file = memory::zeroed(envelope::file_len(payload_len)).ok_or_else(no_memory)?;
        let payload = &mut file[envelope::payload_range(payload_len)];
        let header =
            Header { goal: *goal, largest_distance: sweep.fill(payload, threads_for(size, threads), progress)? };
        Ok(Table::trusted(Bytes::Owned(file), header))
    }

    /// Makes a file of a generated table. One that stays in memory does without, and so a browser without checksums.
    pub(crate) fn sealed(mut self) -> Table<'static> {
        if let Bytes::Owned(file) = &mut self.bytes {
            self.header.seal(file);
        }
        self
    }

    /// The envelope must be the source's, and of version 1.
    pub(crate) fn open(source: Source, envelope: &Envelope) -> Result<Table<'static>, TableError> {
        let header = Header::new(envelope)?;
        Ok(Table::trusted(source.into_bytes(envelope, header.goal.size().shape())?, header))
    }
}

/// Small tables are done sooner than threads start.
pub(super) fn threads_for(size: Size, limit: Option<NonZeroUsize>) -> NonZeroUsize {
    if size.is_large() { limit.unwrap_or_else(parallel::all_cores) } else { NonZeroUsize::MIN }
}
