//! A table file of any format version.

use std::{io, num::NonZeroUsize, ops::ControlFlow, path::Path, sync::Arc};

use crate::{
    fifteen::{AnyTable, PatternTable, Progress},
    grid::Grid,
    puzzle::{Board, Shape, Size},
    solve::Error,
    table::{Table, TableError},
};

/// A table file of any format version, for an [`Engine`](crate::Engine). Its clones share its bytes.
///
/// ```
/// use std::ops::ControlFlow;
/// use tilebase::{Engine, Grid, TableFile};
///
/// let goal = Grid::snail("2x4".parse()?);
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("2x4.tbl");
/// TableFile::generate(&goal, None, |_| ControlFlow::Continue(()))?.save(&path)?;
///
/// let engine = Engine::default().with_file(TableFile::read(&path)?);
/// assert_eq!(engine.default_goal(goal.shape()), goal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TableFile(Arc<(AnyTable, Grid)>);

impl TableFile {
    /// Generates the file for a goal: a full [`Table`] for up to 12 cells, and a [`PatternTable`] for 4x4. No byte of
    /// it depends on `threads`, which is all cores if `None`. `watcher` is called on the calling thread.
    ///
    /// # Errors
    ///
    /// [`Error::NoTableFile`] for any other shape, [`Error::Stopped`] if the watcher breaks, or [`Error::Table`] if the
    /// system refuses the memory.
    pub fn generate(
        goal: &Grid,
        threads: Option<NonZeroUsize>,
        mut watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<TableFile, Error> {
        let goal = Board::try_from(goal).or(Err(Error::NoTableFile { shape: goal.shape() }))?;
        if !goal.size().has_ranks() {
            return Ok(AnyTable::from(PatternTable::generate_with(&goal, threads, watcher)?).into());
        }
        let (mut done, total) = (0, u64::from(goal.size().ranks() / 2));
        let table = Table::generate_until(&goal, threads, |_, boards| {
            done += boards;
            watcher(Progress::Generating { done, total }).continue_value().ok_or(Error::Stopped)
        });
        Ok(AnyTable::from(table?).into())
    }

    /// Reads a file into memory, and checks all its checksums.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no table, or is damaged.
    pub fn read(path: impl AsRef<Path>) -> Result<TableFile, TableError> {
        AnyTable::read(path).map(TableFile::from)
    }

    /// Maps a file into memory, as [`Table::map`] does.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no table, or is damaged in a part that opening checks.
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while the table lives.
    #[allow(unsafe_code, reason = "mapping a file")]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<TableFile, TableError> {
        // SAFETY: the caller makes the same promise.
        unsafe { AnyTable::map(path) }.map(TableFile::from)
    }

    /// The goal that it was generated for.
    pub fn goal(&self) -> &Grid {
        &self.0.1
    }

    /// The bytes of the file.
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0.0 {
            AnyTable::Full(table) => table.as_bytes(),
            AnyTable::Patterns(table) => table.as_bytes(),
        }
    }

    /// Writes the file atomically, as [`Table::save`] does.
    ///
    /// # Errors
    ///
    /// If the file can't be written or replaced.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        crate::table::draft::save(self.as_bytes(), path.as_ref(), || Ok(()))
    }

    /// Proves the table exact, which checksums alone can't, and says in words what that showed. The arguments are those
    /// of [`generate`](TableFile::generate).
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the watcher breaks, or [`Error::Table`] if the table is damaged or not exact, or the system
    /// refuses the memory.
    pub fn verify(
        &self,
        threads: Option<NonZeroUsize>,
        mut watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<String, Error> {
        let (goal, shape) = (self.goal(), self.goal().shape());
        match &self.0.0 {
            AnyTable::Full(table) => {
                let total = table.goal().size().ranks().into();
                let pause = |done| watcher(Progress::Generating { done, total }).continue_value().ok_or(Error::Stopped);
                table.verify_until(threads, |_| (), pause)?;
                Ok(format!("exact for all {total} boards of {shape}, with the goal {goal:#}"))
            }
            AnyTable::Patterns(table) => {
                table.verify_with(threads, watcher)?;
                Ok(format!("exact for {shape}, byte for byte as generating it gives"))
            }
        }
    }

    /// For the project's own command; not part of the API. Whether a file can be generated for this shape.
    #[doc(hidden)]
    pub fn exists_for(shape: Shape) -> bool {
        Size::try_from(shape).is_ok()
    }

    pub(super) fn full(&self) -> Option<&Table<'static>> {
        if let AnyTable::Full(table) = &self.0.0 { Some(table) } else { None }
    }

    pub(super) fn patterns(&self) -> Option<&PatternTable> {
        if let AnyTable::Patterns(table) = &self.0.0 { Some(table) } else { None }
    }
}

impl From<AnyTable> for TableFile {
    fn from(table: AnyTable) -> TableFile {
        let goal = match &table {
            AnyTable::Full(table) => table.goal(),
            AnyTable::Patterns(table) => table.goal(),
        };
        TableFile(Arc::new((table, goal.into())))
    }
}
