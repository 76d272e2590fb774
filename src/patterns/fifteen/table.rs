use std::{fmt, io, num::NonZeroUsize, ops::ControlFlow, path::Path};

use crate::{
    patterns::{PatternFile, Progress},
    puzzle::{Board, Size},
    solve::Error,
    table::{TableError, envelope, source::Source},
};

/// The largest tables for the 15-puzzle, as the 248 MB of a table file. One file serves every goal.
///
/// A [`Searcher`](crate::Searcher) gives the same answers without it, but more slowly.
///
/// ```no_run
/// use tilebase::{Board, PatternTable, Size};
///
/// PatternTable::generate(&Board::standard(Size::FIFTEEN_PUZZLE))?.save("4x4.tbl")?;
///
/// let table = PatternTable::read("4x4.tbl")?;
/// let searcher = table.searcher(&table.goal())?;
/// assert_eq!(searcher.distance(&Board::parse("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", Size::FIFTEEN_PUZZLE)?)?, Some(52));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PatternTable {
    pub(crate) file: PatternFile,
}

impl PatternTable {
    /// Generates the tables on all cores. That takes seconds, and 500 MB at its peak. They are the same for every
    /// goal: `goal` is only noted, as the default for those who use the file.
    ///
    /// # Errors
    ///
    /// If the goal is not 4x4, or the system refuses the memory.
    pub fn generate(goal: &Board) -> Result<PatternTable, Error> {
        PatternTable::generate_with(goal, None, |_| ControlFlow::Continue(()))
    }

    /// Like [`generate`](PatternTable::generate), on at most `threads` threads if given, which changes no byte of the
    /// table. `watcher` is called on the calling thread, many times a second.
    ///
    /// # Errors
    ///
    /// Those of `generate`, or [`Error::Stopped`] if the watcher breaks.
    pub fn generate_with(
        goal: &Board,
        threads: Option<NonZeroUsize>,
        mut watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<PatternTable, Error> {
        if goal.size() != Size::FIFTEEN_PUZZLE {
            return Err(Error::NotFifteen { size: goal.size() });
        }
        Ok(PatternTable { file: PatternFile::generate(&(*goal).into(), threads, &mut watcher)? })
    }

    /// Reads a table file into memory, and checks all its checksums.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no pattern table, or is damaged.
    pub fn read(path: impl AsRef<Path>) -> Result<PatternTable, TableError> {
        PatternTable::from_source(Source::read(path.as_ref())?)
    }

    /// Maps a table file into memory. What can't be mapped, such as a pipe, is read.
    ///
    /// Each block is checked before its first use, so an easy board reads little of the file, and any question may
    /// report damage.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no pattern table, or is damaged in a part that opening checks.
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while the table lives. Each block is checked only once, so overwriting
    /// it in place can give wrong answers with no error, and truncation raises SIGBUS. Replacing the file,
    /// as [`save`](PatternTable::save) does, is harmless. [`read`](PatternTable::read) has no such condition.
    #[allow(unsafe_code, reason = "mapping a file")]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<PatternTable, TableError> {
        // SAFETY: the caller makes the same promise.
        PatternTable::from_source(unsafe { Source::map(path.as_ref())? })
    }

    pub(super) fn from_source(source: Source) -> Result<PatternTable, TableError> {
        Ok(PatternTable { file: PatternFile::open(source, envelope::PATTERNS)? })
    }

    /// The goal that the table was generated for. It serves every other one as well.
    pub fn goal(&self) -> Board {
        Board::try_from(&self.file.goal).expect("version 2 is for 4x4")
    }

    /// The bytes of the table's file.
    pub fn as_bytes(&self) -> &[u8] {
        self.file.as_bytes()
    }

    /// Writes the table's file atomically, as [`Table::save`](crate::Table::save) does.
    ///
    /// # Errors
    ///
    /// If the file can't be written or replaced.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        crate::table::draft::save(self.as_bytes(), path.as_ref(), || Ok(()))
    }

    /// Shows that the table is exact, which checksums alone can't, by generating it again and comparing every byte.
    ///
    /// # Errors
    ///
    /// If the table is damaged or not exact, or the system refuses the memory.
    pub fn verify(&self) -> Result<(), Error> {
        self.verify_with(None, |_| ControlFlow::Continue(()))
    }

    /// Like [`verify`](PatternTable::verify), with the arguments of [`generate_with`](PatternTable::generate_with).
    ///
    /// # Errors
    ///
    /// Those of `verify`, or [`Error::Stopped`] if the watcher breaks.
    pub fn verify_with(
        &self,
        threads: Option<NonZeroUsize>,
        mut watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.file.verify(threads, &mut watcher)
    }
}

impl fmt::Debug for PatternTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternTable").finish_non_exhaustive()
    }
}
