#![allow(unsafe_code, reason = "mapping a file")]

use std::{fs::File, path::Path, sync::atomic::AtomicBool};

use memmap2::Mmap;

use super::{Bytes, Table, TableError, format};

impl Table<'static> {
    /// Maps a table file into memory. What can't be mapped, such as a pipe, is read.
    ///
    /// A table of up to 10 cells is checked whole. In a larger one, each block is checked before its first use, so that
    /// opening it and asking one question take constant time, and any question may report damage.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no full table, or is damaged in a part that opening checks.
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while the table lives: truncation raises SIGBUS. Replacing the file,
    /// as [`Table::save`] does, is harmless. [`Table::read`] has no such condition.
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Table<'static>, TableError> {
        let file = File::open(path)?;
        if !file.metadata()?.is_file() {
            return Table::read_from(file);
        }
        // SAFETY: the caller promises that the file stays as it is.
        let bytes = unsafe { Mmap::map(&file)? };
        let size = format::Header::read(&bytes)?.goal.size();
        let checked = size.is_large().then(|| (0..format::block_count(size)).map(|_| AtomicBool::new(false)).collect());
        Table::open(Bytes::Mapped(bytes, checked))
    }
}
