//! Tables that own their bytes: generating, reading and saving.

use std::{io, num::NonZeroUsize, path::Path};

use super::{Table, TableError, bytes::Bytes, envelope, format::Header, memory, source::Source};
use crate::{
    generate::Sweep,
    parallel,
    puzzle::{Board, Size},
};

impl Table<'static> {
    /// Searches backwards from `goal` over every board. A 12-cell table takes 479 MB, and uses all cores.
    ///
    /// # Errors
    ///
    /// If the goal is 4x4, or the system refuses the memory.
    pub fn generate(goal: &Board) -> Result<Table<'static>, TableError> {
        Table::generate_with(goal, None, |_, _| ())
    }

    /// Like [`generate`](Table::generate), on at most `threads` threads if given, which changes no byte of the table.
    /// `progress` gets each depth and the number of boards at it.
    ///
    /// # Errors
    ///
    /// If the goal is 4x4, or the system refuses the memory.
    pub fn generate_with(
        goal: &Board,
        threads: Option<NonZeroUsize>,
        mut progress: impl FnMut(u8, u64),
    ) -> Result<Table<'static>, TableError> {
        Table::generate_until(goal, threads, |depth, boards| {
            progress(depth, boards);
            Ok(())
        })
    }

    /// It ends at the first error of `progress`.
    pub(crate) fn generate_until<E: From<TableError>>(
        goal: &Board,
        threads: Option<NonZeroUsize>,
        progress: impl FnMut(u8, u64) -> Result<(), E>,
    ) -> Result<Table<'static>, E> {
        let size = goal.size();
        if !size.has_ranks() {
            return Err(TableError::NoFullTable.into());
        }
        let sweep = Sweep::new(goal).map_err(|_| TableError::OutOfMemory { size })?;
        let payload_len = size.ranks() as usize;
        let mut file = memory::zeroed(envelope::file_len(payload_len)).ok_or(TableError::OutOfMemory { size })?;
        let payload = &mut file[envelope::payload_range(payload_len)];
        let header =
            Header { goal: *goal, largest_distance: sweep.fill(payload, threads_for(size, threads), progress)? };
        header.seal(&mut file);
        Ok(Table::trusted(Bytes::Owned(file), header))
    }

    /// Reads a table file into memory, and checks all its checksums.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no full table, or is damaged.
    pub fn read(path: impl AsRef<Path>) -> Result<Table<'static>, TableError> {
        Table::from_source(Source::read(path.as_ref())?)
    }

    pub(crate) fn from_source(source: Source) -> Result<Table<'static>, TableError> {
        let (header, _) = Header::read(source.start())?;
        let size = header.goal.size();
        Table::open(source.into_bytes(header.payload_len(), size.is_large(), TableError::OutOfMemory { size })?)
    }
}

impl Table<'_> {
    /// Writes the table's file atomically: whatever happens, `path` holds all of the old file or all of the new.
    ///
    /// A symbolic link is followed, and a target that is no regular file, such as a pipe, is written to directly.
    ///
    /// # Errors
    ///
    /// If the file can't be written or replaced.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        super::draft::save(self.as_bytes(), path.as_ref(), || Ok(()))
    }
}

/// Small tables are done sooner than threads start.
pub(super) fn threads_for(size: Size, limit: Option<NonZeroUsize>) -> NonZeroUsize {
    if size.is_large() { limit.unwrap_or_else(parallel::all_cores) } else { NonZeroUsize::MIN }
}
