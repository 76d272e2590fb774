use super::{blocks::Blocks, error::TableError};
use crate::puzzle::Board;

/// A table's distances by rank. Entries are private, so that none is used before its block is checked.
#[derive(Clone, Copy)]
pub struct Payload<'a> {
    pub goal: Board,
    entries: &'a [u8],
    /// The file, if its blocks are checked on first use.
    unchecked: Option<Blocks<'a>>,
    #[cfg(feature = "std")]
    pub counts: &'a super::counts::Counts,
}

impl<'a> Payload<'a> {
    /// `unchecked` is `None` for entries that need no more checks.
    pub fn new(
        goal: Board,
        entries: &'a [u8],
        unchecked: Option<Blocks<'a>>,
        #[cfg(feature = "std")] counts: &'a super::counts::Counts,
    ) -> Payload<'a> {
        Payload {
            goal,
            entries,
            unchecked,
            #[cfg(feature = "std")]
            counts,
        }
    }

    #[inline]
    pub fn entry(&self, rank: u32) -> Result<u8, TableError> {
        let Some(blocks) = self.unchecked else { return Ok(self.entries[rank as usize]) };
        let entry = blocks.check_at(rank as usize).map(|()| self.entries[rank as usize]);
        #[cfg(feature = "std")]
        blocks.mapping.check_seal()?;
        entry
    }

    /// Does `work`, and fails if the file was changed before or meanwhile.
    #[inline]
    pub fn guarded<T, E: From<TableError>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        #[cfg(feature = "std")]
        let work =
            || super::mapping::guarded(|| self.unchecked.map_or(Ok(()), |it| it.mapping.check_unchanged()), work);
        work()
    }

    #[inline]
    pub fn gather(&self, ranks: &[u32], distances: &mut [i8]) -> Result<(), TableError> {
        if self.unchecked.is_some() {
            ranks.iter().try_for_each(|&rank| self.check(rank))?;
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
        (0..self.entries.len() as u32).step_by(super::envelope::BLOCK_LEN).try_for_each(|rank| self.check(rank))?;
        Ok(self.entries)
    }

    #[inline]
    fn check(&self, rank: u32) -> Result<(), TableError> {
        self.unchecked.map_or(Ok(()), |blocks| blocks.check_at(rank as usize))
    }
}
