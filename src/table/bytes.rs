//! A table file's bytes, wherever they are.

#[cfg(feature = "std")]
use std::sync::atomic::AtomicBool;

use super::{
    blocks::Blocks,
    envelope::{self, Envelope},
    error::TableError,
};

pub enum Bytes<'a> {
    Borrowed(&'a [u8]),
    #[cfg(feature = "std")]
    Owned(super::memory::Memory),
    /// With a flag for each block that has passed its checksum, if they are checked as they are used.
    #[cfg(feature = "std")]
    Mapped(memmap2::Mmap, Option<Box<[AtomicBool]>>),
}

impl Bytes<'_> {
    pub fn file(&self) -> &[u8] {
        match self {
            Bytes::Borrowed(bytes) => bytes,
            #[cfg(feature = "std")]
            Bytes::Owned(bytes) => bytes,
            #[cfg(feature = "std")]
            Bytes::Mapped(bytes, _) => bytes,
        }
    }

    /// `None` unless blocks are checked as they are used.
    pub fn blocks(&self) -> Option<Blocks<'_>> {
        match self {
            #[cfg(feature = "std")]
            Bytes::Mapped(file, Some(checked)) => Some(Blocks { file, checked }),
            _ => None,
        }
    }

    /// Checks all that is not left until its use.
    pub fn check(&self, envelope: &Envelope, payload_len: usize) -> Result<(), TableError> {
        envelope.check_frame(self.file())?;
        if self.blocks().is_some() { Ok(()) } else { envelope::check_blocks(self.file(), payload_len) }
    }
}
