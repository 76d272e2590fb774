//! A table file of any format version.

use std::{io, num::NonZeroUsize, ops::ControlFlow, path::Path, sync::Arc};

use crate::{
    base::draft,
    error::{Error, TableError},
    format::{
        envelope::{self, Envelope},
        mapping::{self, Mapping},
        source::Source,
    },
    puzzle::{Board, Grid, MAX_CELLS, Shape},
    search::{
        Progress,
        classes::ClassTables,
        patterns::{self, PatternFile},
    },
    table::Table,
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
pub struct TableFile(Arc<Content>);

#[derive(Debug)]
enum Content {
    /// With its goal.
    Full(Table<'static>, Grid),
    Patterns(PatternFile),
    Classes(Arc<ClassTables>),
}

impl TableFile {
    /// Generates the file for a goal: a full [`Table`] for up to 12 cells, and pattern databases for up to 25, which
    /// serve every goal of the shape. A goal that is not [plain](Grid::is_plain) gets the table of its classes, or for up
    /// to 16 cells the tables of its search. No byte depends on `threads`, which is all cores if `None`. `watcher` is
    /// called on the calling thread.
    ///
    /// # Errors
    ///
    /// [`Error::NoTableFile`] for over 25 cells, [`Error::TooManyArrangements`], [`Error::Stopped`] if the watcher breaks,
    /// or [`Error::Table`] if the system refuses the memory.
    pub fn generate(
        goal: &Grid,
        threads: Option<NonZeroUsize>,
        mut watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<TableFile, Error> {
        let shape = goal.shape();
        if !goal.is_plain() {
            return Ok(TableFile(Arc::new(Content::Classes(
                ClassTables::generate(goal, threads, &mut watcher)?.into(),
            ))));
        }
        if shape.cells() > MAX_CELLS && patterns::serves(shape) {
            return Ok(TableFile(Arc::new(Content::Patterns(PatternFile::generate(goal, threads, &mut watcher)?))));
        }
        let goal = Board::try_from(goal).or(Err(Error::NoTableFile { shape }))?;
        let (mut done, total) = (0, u64::from(goal.size().ranks() / 2));
        let table = Table::generate(&goal, threads, |_, boards| {
            done += boards;
            watcher(Progress::Generating { done, total }).continue_value().ok_or(Error::Stopped)
        });
        Ok(TableFile::of_full(table?.sealed()))
    }

    /// Reads a file into memory, and checks all its checksums.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no table, or is damaged.
    pub fn read(path: impl AsRef<Path>) -> Result<TableFile, TableError> {
        TableFile::open(Source::read(path.as_ref())?)
    }

    /// Maps a file into memory, so that opening it and asking one question take constant time. Each block is checked
    /// before its first use, so any question may report damage. A table of up to 10 cells is read instead, and so is what
    /// can't be mapped, such as a pipe.
    ///
    /// Replacing the file, as [`save`](TableFile::save) and `mv` do, is harmless. After a write to it, as by `cp`,
    /// questions fail with [`TableError::Changed`]. To see that, each call of an engine asks the system, which takes
    /// longer than a lookup. So ask in batches, or through a [solver](crate::Engine::solver), which for one board looks
    /// only at the file's header.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no table, or is damaged in a part that opening checks.
    ///
    /// # Safety
    ///
    /// Nothing may write to the file during a call, or while a solver or [its bytes](TableFile::as_bytes) are in use:
    /// to read a file that has just been cut short raises SIGBUS. [`read`](TableFile::read) has no such condition.
    #[allow(unsafe_code, reason = "mapping a file")]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<TableFile, TableError> {
        // SAFETY: the caller makes the same promise.
        TableFile::open(unsafe { Source::map(path.as_ref())? })
    }

    fn open(source: Source) -> Result<TableFile, TableError> {
        let envelope = Envelope::read(source.start())?;
        Ok(match envelope.version {
            envelope::FULL => TableFile::of_full(Table::open(source, &envelope)?),
            envelope::CLASSES => TableFile(Arc::new(Content::Classes(ClassTables::open(source, &envelope)?.into()))),
            _ => TableFile(Arc::new(Content::Patterns(PatternFile::open(source, &envelope)?))),
        })
    }

    fn of_full(table: Table<'static>) -> TableFile {
        let goal = table.goal().into();
        TableFile(Arc::new(Content::Full(table, goal)))
    }

    /// The goal that it was generated for, with its rules.
    pub fn goal(&self) -> &Grid {
        match &*self.0 {
            Content::Full(_, goal) => goal,
            Content::Patterns(file) => &file.goal,
            Content::Classes(tables) => tables.goal(),
        }
    }

    /// The bytes of the file.
    pub fn as_bytes(&self) -> &[u8] {
        match &*self.0 {
            Content::Full(table, _) => table.as_bytes(),
            Content::Patterns(table) => table.as_bytes(),
            Content::Classes(tables) => tables.as_bytes(),
        }
    }

    /// Writes the file atomically: whatever happens, `path` holds all of the old file or all of the new.
    ///
    /// A symbolic link is followed, and a target that is no regular file, such as a pipe, is written to directly.
    ///
    /// # Errors
    ///
    /// If the file can't be written or replaced, or the one that it was mapped from has changed.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.save_until(path, || ControlFlow::Continue(()))
    }

    /// Like [`save`](TableFile::save), but asks `go_on` many times a second.
    ///
    /// # Errors
    ///
    /// Those of `save`, or [`io::ErrorKind::Interrupted`] if `go_on` breaks, which leaves the old file.
    pub fn save_until(&self, path: impl AsRef<Path>, mut go_on: impl FnMut() -> ControlFlow<()>) -> io::Result<()> {
        let unchanged = || self.check_unchanged().map_err(io::Error::other);
        unchanged()?;
        draft::save(self.as_bytes(), path.as_ref(), || {
            go_on().continue_value().ok_or(io::ErrorKind::Interrupted)?;
            unchanged()
        })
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
        let prove = || match &*self.0 {
            Content::Full(table, _) => {
                let total = table.goal().size().ranks().into();
                let pause = |done| watcher(Progress::Generating { done, total }).continue_value().ok_or(Error::Stopped);
                table.verify_until(threads, pause)?;
                Ok(format!("exact for all {total} boards of {shape}, with the goal {goal:#}"))
            }
            Content::Patterns(table) => {
                table.verify(threads, &mut watcher)?;
                Ok(format!("exact for {shape}, byte for byte as generating it gives"))
            }
            Content::Classes(tables) => {
                tables.verify(threads, &mut watcher)?;
                let alike = goal.rules().alike.map(|labels| format!(" and the labels {labels}")).unwrap_or_default();
                let puzzle = format!("{shape} in {}, with the goal {goal:#}{alike}", goal.metric());
                Ok(format!("exact for {puzzle}, byte for byte as generating it gives"))
            }
        };
        mapping::guarded(|| self.check_unchanged(), prove)
    }

    /// Whether a file can be generated for this shape.
    pub fn exists_for(shape: Shape) -> bool {
        shape.cells() <= MAX_CELLS || patterns::serves(shape)
    }

    #[inline]
    pub(super) fn is_mapped(&self) -> bool {
        self.mapping().is_some()
    }

    pub(super) fn check_unchanged(&self) -> Result<(), TableError> {
        self.mapping().map_or(Ok(()), Mapping::check_unchanged)
    }

    #[inline]
    fn mapping(&self) -> Option<&Mapping> {
        match &*self.0 {
            Content::Full(table, _) => table.mapping(),
            Content::Patterns(table) => table.mapping(),
            Content::Classes(tables) => tables.mapping(),
        }
    }

    pub(super) fn full(&self) -> Option<&Table<'static>> {
        if let Content::Full(table, _) = &*self.0 { Some(table) } else { None }
    }

    pub(super) fn classes(&self) -> Option<&Arc<ClassTables>> {
        if let Content::Classes(tables) = &*self.0 { Some(tables) } else { None }
    }

    pub(super) fn patterns(&self) -> Option<&PatternFile> {
        if let Content::Patterns(table) = &*self.0 { Some(table) } else { None }
    }
}
