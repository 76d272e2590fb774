#![allow(unsafe_code, reason = "mapping a file")]

use std::path::Path;

use super::{Table, TableError, source::Source};

impl Table<'static> {
    /// Maps a table file into memory, as [`TableFile::map`](crate::TableFile::map) does.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no full table, or is damaged in a part that opening checks.
    ///
    /// # Safety
    ///
    /// That of [`TableFile::map`](crate::TableFile::map).
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Table<'static>, TableError> {
        // SAFETY: the caller makes the same promise.
        Table::from_source(unsafe { Source::map(path.as_ref())? })
    }
}
