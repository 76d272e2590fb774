//! Tables as bytes: the format, files, maps, and the proof that they are exact.

#[cfg(feature = "std")]
pub mod counts;
#[cfg(feature = "std")]
pub mod draft;
mod error;
#[cfg(feature = "std")]
mod file;
mod format;
#[cfg(feature = "std")]
mod map;
#[cfg(feature = "std")]
pub mod memory;
mod payload;
#[cfg(feature = "std")]
mod proof;

use core::{fmt, sync::atomic::AtomicBool};

pub use error::TableError;
use format::Header;
pub use payload::Payload;

use crate::puzzle::Board;

/// The distance of every board of one size from one goal, as the bytes of a table file.
///
/// A table also serves every goal whose blank is in a cell symmetric to its own. Ask it through a [`Solver`](crate::Solver).
///
/// ```
/// use tilebase::{Board, Table};
///
/// let goal: Board = "1 2 3 4/5 6 7 0".parse()?;
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("2x4.tbl");
/// Table::generate(&goal)?.save(&path)?;
///
/// let table = Table::read(&path)?;
/// table.verify()?;
/// assert_eq!(table.solver(&goal)?.distance(&"1 2 3 4/0 5 6 7".parse()?)?, Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table<'a> {
    bytes: Bytes<'a>,
    header: Header,
    #[cfg(feature = "std")]
    counts: counts::Counts,
}

enum Bytes<'a> {
    Borrowed(&'a [u8]),
    #[cfg(feature = "std")]
    Owned(memory::Memory),
    /// With a flag for each block that has passed its checksum, if they are checked as they are used.
    #[cfg(feature = "std")]
    Mapped(memmap2::Mmap, Option<Box<[AtomicBool]>>),
}

impl Bytes<'_> {
    fn file(&self) -> &[u8] {
        match self {
            Bytes::Borrowed(bytes) => bytes,
            #[cfg(feature = "std")]
            Bytes::Owned(bytes) => bytes,
            #[cfg(feature = "std")]
            Bytes::Mapped(bytes, _) => bytes,
        }
    }

    fn checked_blocks(&self) -> Option<&[AtomicBool]> {
        match self {
            #[cfg(feature = "std")]
            Bytes::Mapped(_, checked) => checked.as_deref(),
            _ => None,
        }
    }
}

impl<'a> Table<'a> {
    /// Borrows the bytes of a table file, such as those of `include_bytes!`, and checks all their checksums.
    ///
    /// # Errors
    ///
    /// If the bytes are no full table, or are damaged.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Table<'a>, TableError> {
        Table::open(Bytes::Borrowed(bytes))
    }

    /// The bytes of the table's file.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.file()
    }

    /// The goal that the table was generated for.
    pub fn goal(&self) -> Board {
        self.header.goal
    }

    fn open(bytes: Bytes<'a>) -> Result<Table<'a>, TableError> {
        let header = Header::open(bytes.file())?;
        if bytes.checked_blocks().is_none() {
            let size = header.goal.size();
            (0..format::block_count(size)).try_for_each(|block| format::check_block(bytes.file(), size, block))?;
        }
        Ok(Table::trusted(bytes, header))
    }

    fn trusted(bytes: Bytes<'a>, header: Header) -> Table<'a> {
        Table {
            bytes,
            header,
            #[cfg(feature = "std")]
            counts: counts::Counts::new(),
        }
    }

    pub(crate) fn payload(&self) -> Payload<'_> {
        Payload::new(
            self.goal(),
            &self.as_bytes()[format::payload_range(self.goal().size())],
            self.bytes.checked_blocks().map(|checked| (self.as_bytes(), checked)),
            #[cfg(feature = "std")]
            &self.counts,
        )
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { goal, largest_distance, .. } = &self.header;
        f.debug_struct("Table").field("goal", goal).field("largest_distance", largest_distance).finish_non_exhaustive()
    }
}
