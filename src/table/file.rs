use core::fmt;

#[cfg(feature = "std")]
use super::counts::Counts;
use super::{header::Header, payload::Payload};
#[cfg(feature = "std")]
use crate::format::mapping::Mapping;
use crate::{
    error::TableError,
    format::{
        bytes::Bytes,
        envelope::{self, Envelope},
    },
    puzzle::Board,
};

/// The distance of every board of one size from one goal, as the bytes of a table file.
///
/// A table also serves every goal whose blank is in a cell symmetric to its own. Ask it through a [`Solver`](crate::Solver).
///
/// It needs no allocator. With `std`, a `TableFile` generates, opens and saves the files.
///
/// ```
/// use tilebase::Table;
///
/// let table = Table::from_bytes(include_bytes!("../../data/2x3-snail.tbl"))?;
/// assert_eq!(table.solver(&table.goal())?.distance(&"1 2 0/5 4 3".parse()?)?, Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table<'a> {
    pub(super) bytes: Bytes<'a>,
    pub(super) header: Header,
    #[cfg(feature = "std")]
    counts: Counts,
}

impl<'a> Table<'a> {
    /// Borrows the bytes of a table file, such as those of `include_bytes!`, and checks all their checksums.
    ///
    /// # Errors
    ///
    /// If the bytes are no full table, or are damaged.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Table<'a>, TableError> {
        let envelope = Envelope::read(bytes)?;
        if envelope.version != envelope::FULL {
            return Err(TableError::Version { found: envelope.version });
        }
        let (header, bytes) = (Header::new(&envelope)?, Bytes::Borrowed(bytes));
        bytes.check(&envelope)?;
        Ok(Table::trusted(bytes, header))
    }

    /// The bytes of the table's file.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.file()
    }

    /// The goal that the table was generated for.
    pub fn goal(&self) -> Board {
        self.header.goal
    }

    pub(super) fn trusted(bytes: Bytes<'a>, header: Header) -> Table<'a> {
        Table {
            bytes,
            header,
            #[cfg(feature = "std")]
            counts: Counts::new(),
        }
    }

    #[cfg(feature = "std")]
    pub(crate) fn mapping(&self) -> Option<&Mapping> {
        self.bytes.mapping()
    }

    pub(crate) fn payload(&self) -> Payload<'_> {
        Payload {
            goal: self.goal(),
            entries: &self.as_bytes()[envelope::payload_range(self.header.payload_len())],
            #[cfg(feature = "std")]
            mapping: self.mapping(),
            #[cfg(feature = "std")]
            counts: &self.counts,
            #[cfg(feature = "std")]
            may_cache: true,
        }
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { goal, largest_distance, .. } = &self.header;
        f.debug_struct("Table").field("goal", goal).field("largest_distance", largest_distance).finish_non_exhaustive()
    }
}
