//! The pattern table file, which is version 2. `docs/pattern-format.md` specifies it.

use std::{
    fmt, io,
    num::NonZeroUsize,
    ops::{ControlFlow, Range},
    path::Path,
    sync::Arc,
};

use super::{
    pattern::{
        partition::{Kind, Partition, Pattern},
        planes::Planes,
        sweep::{self, Sweep},
    },
    progress::{self, Progress, Watcher},
    search::heuristic::Heuristic,
};
use crate::{
    parallel,
    puzzle::{Board, Size},
    solve::Error,
    table::{
        TableError,
        bytes::Bytes,
        envelope::{self, Envelope, HEADER_LEN},
        memory::{self, Memory},
        source::Source,
    },
};

const SIZE: Size = Size::FIFTEEN_PUZZLE;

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
    bytes: Bytes<'static>,
    layout: Layout,
    goal: Board,
}

/// Each pattern, and where the file has its table.
struct Layout(Vec<(Pattern, Arc<Planes>, Range<usize>)>);

impl Layout {
    fn new() -> Layout {
        let mut end = HEADER_LEN;
        let planes = [7, 8].map(|tiles| Arc::new(Planes::new(tiles)));
        let place = |pattern: Pattern| {
            let start = end;
            end += pattern.table_len();
            (pattern, Arc::clone(&planes[pattern.tiles() - 7]), start..end)
        };
        Layout(Partition::HALVES.patterns_for(&Kind::ALL).into_iter().map(place).collect())
    }

    fn payload_len(&self) -> usize {
        self.0.iter().map(|(_, _, range)| range.len()).sum()
    }

    /// Gives `take` each pattern's finished search, and its place in the file.
    fn sweep(
        &self,
        threads: Option<NonZeroUsize>,
        watcher: &mut Watcher<'_>,
        mut take: impl FnMut(Sweep, Range<usize>) -> Result<(), TableError>,
    ) -> Result<(), Error> {
        let threads = threads.unwrap_or_else(parallel::all_cores);
        let mut tally =
            progress::tally(self.0.iter().map(|(pattern, ..)| sweep::state_count(pattern.tiles())).sum(), watcher);
        for (pattern, planes, range) in &self.0 {
            take(Sweep::run(*pattern, planes, threads, &mut tally)?, range.clone())?;
        }
        Ok(())
    }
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
        if goal.size() != SIZE {
            return Err(Error::NotFifteen { size: goal.size() });
        }
        let layout = Layout::new();
        let mut file = allocate(envelope::file_len(layout.payload_len()))?;
        layout.sweep(threads, &mut watcher, |sweep, range| {
            sweep.write(&mut file[range]);
            Ok(())
        })?;
        let mut envelope = Envelope::new(envelope::PATTERNS, SIZE, layout.payload_len());
        envelope.goal.copy_from_slice(goal.cells());
        envelope.seal(&mut file);
        Ok(PatternTable { bytes: Bytes::Owned(file), layout, goal: *goal })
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
        let envelope = Envelope::read(source.start(), envelope::PATTERNS)?;
        let layout = Layout::new();
        let invalid_field = match (envelope.rows, envelope.columns, envelope.largest_distance) {
            (4, 4, 0) => envelope.invalid_field(true, layout.payload_len()),
            (4, 4, _) => Some("largest distance"),
            _ => Some("size"),
        };
        if let Some(field) = invalid_field {
            return Err(TableError::PatternHeader { field });
        }
        let goal = Board::new(SIZE, &envelope.goal).map_err(|_| TableError::PatternHeader { field: "goal" })?;
        source.prefer_huge_pages();
        let bytes = source.into_bytes(SIZE, layout.payload_len())?;
        bytes.check(&envelope, layout.payload_len())?;
        Ok(PatternTable { bytes, layout, goal })
    }

    /// The goal that the table was generated for. It serves every other one as well.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// The bytes of the table's file.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.file()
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
        envelope::check_blocks(self.as_bytes(), self.layout.payload_len())?;
        self.layout.sweep(threads, &mut watcher, |sweep, range| {
            let mut exact = allocate(range.len())?;
            sweep.write(&mut exact);
            let stored = &self.as_bytes()[range.clone()];
            if *stored == *exact {
                return Ok(());
            }
            let alike = stored.iter().zip(&*exact).take_while(|(stored, exact)| stored == exact).count();
            Err(TableError::Differs { offset: range.start + alike })
        })
    }

    pub(super) fn heuristic(&self, kind: Kind) -> Heuristic<'_> {
        let database_of = |pattern: Pattern| {
            let (_, planes, range) =
                self.layout.0.iter().find(|part| part.0 == pattern).expect("the file serves every kind");
            (&**planes, &self.as_bytes()[range.clone()])
        };
        Heuristic::new(kind, Partition::HALVES, database_of, self.bytes.blocks())
    }
}

fn allocate(len: usize) -> Result<Memory, TableError> {
    memory::zeroed(len).ok_or(TableError::OutOfMemory { size: SIZE })
}

impl fmt::Debug for PatternTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternTable").finish_non_exhaustive()
    }
}
