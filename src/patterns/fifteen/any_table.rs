use std::path::Path;

use super::table::PatternTable;
use crate::table::{Table, TableError, envelope, source::Source};

/// A table file of either format version. The file is opened once, so it may be a pipe.
#[derive(Debug)]
pub enum AnyTable {
    /// Version 1, for up to 12 cells.
    Full(Table<'static>),
    /// Version 2, for 4x4.
    Patterns(PatternTable),
}

impl AnyTable {
    /// Does what [`Table::read`] or [`PatternTable::read`] does.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no table, or is damaged.
    pub fn read(path: impl AsRef<Path>) -> Result<AnyTable, TableError> {
        AnyTable::from_source(Source::read(path.as_ref())?)
    }

    /// Does what [`Table::map`] or [`PatternTable::map`] does.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no table, or is damaged in a part that opening checks.
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while the table lives.
    #[allow(unsafe_code, reason = "mapping a file")]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<AnyTable, TableError> {
        // SAFETY: the caller makes the same promise.
        AnyTable::from_source(unsafe { Source::map(path.as_ref())? })
    }

    pub(crate) fn from_source(source: Source) -> Result<AnyTable, TableError> {
        match envelope::Envelope::read(source.start(), envelope::FULL) {
            Err(TableError::Version { found: envelope::PATTERNS }) => {
                PatternTable::from_source(source).map(AnyTable::Patterns)
            }
            _ => Table::from_source(source).map(AnyTable::Full),
        }
    }
}
