//! Tables that own their bytes: generating, reading and saving.

use std::{
    fs::File,
    io::{self, Read, Write},
    num::NonZeroUsize,
    path::Path,
};

use super::{
    Bytes, Table, TableError,
    draft::Draft,
    format::{self, HEADER_LEN, Header},
    memory::{self, Memory},
};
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
        progress: impl FnMut(u8, u64),
    ) -> Result<Table<'static>, TableError> {
        let size = goal.size();
        if !size.has_ranks() {
            return Err(TableError::NoFullTable);
        }
        let sweep = Sweep::new(goal).map_err(|_| TableError::OutOfMemory { size })?;
        let mut file = allocate(size)?;
        let largest_distance = sweep.fill(&mut file[format::payload_range(size)], threads_for(size, threads), progress);
        let header = Header::seal(&mut file, *goal, largest_distance);
        Ok(Table::trusted(Bytes::Owned(file), header))
    }

    /// Reads a table file into memory, and checks all its checksums.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no full table, or is damaged.
    pub fn read(path: impl AsRef<Path>) -> Result<Table<'static>, TableError> {
        Table::read_from(File::open(path)?)
    }

    pub(super) fn read_from(mut reader: impl Read) -> Result<Table<'static>, TableError> {
        // The header comes first, so that a foreign file is refused however long it is.
        let mut header = Vec::new();
        reader.by_ref().take(HEADER_LEN as u64).read_to_end(&mut header)?;
        let mut file = allocate(Header::read(&header)?.goal.size())?;
        let expected = file.len();
        let found = io::copy(&mut header.chain(&mut reader).take(expected as u64), &mut &mut file[..])? as usize;
        if found < expected {
            return Err(TableError::Truncated { expected, found });
        }
        if reader.read(&mut [0])? > 0 {
            return Err(TableError::TooLong { expected });
        }
        Table::open(Bytes::Owned(file))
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
        let mut draft = Draft::create(path.as_ref())?;
        draft.write_all(self.as_bytes())?;
        draft.sync()?;
        draft.publish()
    }
}

/// Small tables are done sooner than threads start.
pub(super) fn threads_for(size: Size, limit: Option<NonZeroUsize>) -> NonZeroUsize {
    if size.is_large() { limit.unwrap_or_else(parallel::all_cores) } else { NonZeroUsize::MIN }
}

fn allocate(size: Size) -> Result<Memory, TableError> {
    memory::zeroed(format::file_len(size)).ok_or(TableError::OutOfMemory { size })
}
