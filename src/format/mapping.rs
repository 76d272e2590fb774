//! A mapped file, and the signs that something has written to it.
//!
//! A map shows whatever the file holds now, and each block is checked only once. So the file stays open, and is looked at
//! before its bytes are used, since reading past its end raises SIGBUS, and again before an answer goes out. A rename
//! over its path leaves the open file as it was.

#![allow(unsafe_code, reason = "mapping a file")]

use std::{
    fs::{File, Metadata},
    sync::atomic::{self, AtomicBool, Ordering},
    time::SystemTime,
};

use memmap2::Mmap;

use super::{
    blocks::Blocks,
    envelope::{self, CRC_LEN, HEADER_LEN},
};
use crate::error::TableError;

pub struct Mapping {
    pub bytes: Mmap,
    /// A flag for each block that has passed its checksum.
    checked: Box<[AtomicBool]>,
    file: File,
    modified: Option<SystemTime>,
    /// The header's checksum, which covers all the others.
    seal: [u8; CRC_LEN],
    /// It stays set, since what was learnt from the changed bytes may have been kept.
    has_changed: AtomicBool,
}

impl Mapping {
    /// `opened` is from before `header` was read. `None` if the file system can't map the file.
    ///
    /// # Safety
    ///
    /// That of [`TableFile::map`](crate::TableFile::map).
    pub unsafe fn new(file: &File, opened: &Metadata, header: &[u8], payload_len: usize) -> Option<Mapping> {
        // SAFETY: the caller makes the same promise.
        let bytes = unsafe { Mmap::map(file) }.ok().filter(|bytes| bytes.len() >= HEADER_LEN)?;
        Some(Mapping {
            bytes,
            checked: (0..envelope::block_count(payload_len)).map(|_| AtomicBool::new(false)).collect(),
            file: file.try_clone().ok()?,
            modified: opened.modified().ok(),
            seal: *header.last_chunk()?,
            has_changed: AtomicBool::new(false),
        })
    }

    #[inline]
    pub fn blocks(&self) -> Blocks<'_> {
        Blocks { file: &self.bytes, checked: &self.checked }
    }

    /// Asks that it be read from disk into huge pages. Without them it is only slower.
    pub fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.bytes.advise(memmap2::Advice::HugePage);
    }

    /// Asks the system. `cp -p` can restore the size and the time, but not the seal.
    pub fn check_unchanged(&self) -> Result<(), TableError> {
        let now = self.file.metadata()?;
        let is_alike = now.len() == self.bytes.len() as u64 && now.modified().ok() == self.modified;
        if is_alike && !self.has_changed.load(Ordering::Relaxed) { self.check_seal() } else { Err(self.changed()) }
    }

    /// Cheap enough for every lookup. A copy writes the header first, so the bytes read before this were the old ones.
    #[inline]
    pub fn check_seal(&self) -> Result<(), TableError> {
        atomic::fence(Ordering::Acquire);
        // SAFETY: the map holds a whole header.
        let seal = unsafe { self.bytes.as_ptr().add(HEADER_LEN - CRC_LEN).cast::<[u8; CRC_LEN]>().read_volatile() };
        if seal == self.seal { Ok(()) } else { Err(self.changed()) }
    }

    #[cold]
    fn changed(&self) -> TableError {
        self.has_changed.store(true, Ordering::Relaxed);
        TableError::Changed
    }
}

/// Does `work` between two checks. A change comes before any error of the work's, which it may have caused.
#[inline]
pub fn guarded<T, E: From<TableError>>(
    check_unchanged: impl Fn() -> Result<(), TableError>,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    check_unchanged()?;
    let outcome = work();
    check_unchanged()?;
    outcome
}
