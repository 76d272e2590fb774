//! A table file's bytes, wherever they are.

#[cfg(feature = "std")]
use super::mapping::Mapping;
use super::{
    blocks::Blocks,
    envelope::{self, Envelope},
    error::TableError,
};

pub enum Bytes<'a> {
    Borrowed(&'a [u8]),
    #[cfg(feature = "std")]
    Owned(super::memory::Memory),
    /// Its blocks are checked as they are used.
    #[cfg(feature = "std")]
    Mapped(Mapping),
}

impl Bytes<'_> {
    pub fn file(&self) -> &[u8] {
        match self {
            Bytes::Borrowed(bytes) => bytes,
            #[cfg(feature = "std")]
            Bytes::Owned(bytes) => bytes,
            #[cfg(feature = "std")]
            Bytes::Mapped(mapping) => &mapping.bytes,
        }
    }

    /// `None` unless blocks are checked as they are used.
    pub fn blocks(&self) -> Option<Blocks<'_>> {
        match self {
            #[cfg(feature = "std")]
            Bytes::Mapped(mapping) => Some(mapping.blocks()),
            _ => None,
        }
    }

    #[cfg(feature = "std")]
    #[inline]
    pub fn mapping(&self) -> Option<&Mapping> {
        if let Bytes::Mapped(mapping) = self { Some(mapping) } else { None }
    }

    /// Checks all that is not left until its use.
    pub fn check(&self, envelope: &Envelope, payload_len: usize) -> Result<(), TableError> {
        envelope.check_frame(self.file())?;
        if self.blocks().is_some() { Ok(()) } else { envelope::check_blocks(self.file(), payload_len) }
    }
}
