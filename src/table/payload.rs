#[cfg(feature = "std")]
use crate::format::mapping::{self, Mapping};
use crate::{error::TableError, puzzle::Board};

/// A table's distances by rank. Entries are hidden, so that none is used before its block is checked.
#[derive(Clone, Copy)]
pub struct Payload<'a> {
    pub goal: Board,
    pub(super) entries: &'a [u8],
    /// The file, if its blocks are checked on first use.
    #[cfg(feature = "std")]
    pub(super) mapping: Option<&'a Mapping>,
    #[cfg(feature = "std")]
    pub counts: &'a super::counts::Counts,
    /// Whether memory allows more to be kept in `counts` than the histogram.
    #[cfg(feature = "std")]
    pub may_cache: bool,
}

impl<'a> Payload<'a> {
    /// For entries that need no checks.
    pub fn new(
        goal: Board,
        entries: &'a [u8],
        #[cfg(feature = "std")] counts: &'a super::counts::Counts,
    ) -> Payload<'a> {
        Payload {
            goal,
            entries,
            #[cfg(feature = "std")]
            mapping: None,
            #[cfg(feature = "std")]
            counts,
            #[cfg(feature = "std")]
            may_cache: true,
        }
    }

    #[inline(always)]
    pub fn entry(&self, rank: u32) -> Result<u8, TableError> {
        #[cfg(feature = "std")]
        if let Some(mapping) = self.mapping {
            return self.mapped_entry(mapping, rank);
        }
        Ok(self.entries[rank as usize])
    }

    #[cfg(feature = "std")]
    #[inline(never)]
    fn mapped_entry(&self, mapping: &Mapping, rank: u32) -> Result<u8, TableError> {
        let entry = mapping.blocks().check_at(rank as usize).map(|()| self.entries[rank as usize]);
        mapping.check_seal().and(entry)
    }

    /// Does `work`, and fails if the file was changed before or meanwhile.
    #[inline]
    pub fn guarded<T, E: From<TableError>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        #[cfg(feature = "std")]
        let work = || mapping::guarded(|| self.mapping.map_or(Ok(()), Mapping::check_unchanged), work);
        work()
    }

    #[inline]
    pub fn gather(&self, ranks: &[u32], distances: &mut [i8]) -> Result<(), TableError> {
        #[cfg(feature = "std")]
        if let Some(blocks) = self.mapping.map(Mapping::blocks) {
            ranks.iter().try_for_each(|&rank| blocks.check_at(rank as usize))?;
        }
        let entries = self.entries;
        let (runs, rest) = ranks.as_chunks::<8>();
        let (slots, _) = distances.as_chunks_mut::<8>();
        for (slots, ranks) in slots.iter_mut().zip(runs) {
            for (slot, &rank) in slots.iter_mut().zip(ranks) {
                *slot = entries[rank as usize] as i8;
            }
        }
        for (slot, &rank) in distances[8 * runs.len()..].iter_mut().zip(rest) {
            *slot = entries[rank as usize] as i8;
        }
        Ok(())
    }

    #[cfg(feature = "std")]
    pub fn all(&self) -> Result<&'a [u8], TableError> {
        self.mapping.map_or(Ok(()), |mapping| mapping.blocks().check_over(self.entries))?;
        Ok(self.entries)
    }
}
