#![allow(unsafe_code, reason = "mapping a file")]

use std::path::Path;

use super::{Table, TableError, source::Source};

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
    /// Nothing may write to or truncate the file while the table lives. Each block is checked only once, so overwriting
    /// it in place can give wrong answers with no error, and truncation raises SIGBUS. Replacing the file,
    /// as [`Table::save`] does, is harmless. [`Table::read`] has no such condition.
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Table<'static>, TableError> {
        // SAFETY: the caller makes the same promise.
        Table::from_source(unsafe { Source::map(path.as_ref())? })
    }
}
