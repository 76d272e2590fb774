//! A table file's bytes, wherever they are.

use super::envelope::{self, Envelope};
#[cfg(feature = "std")]
use super::mapping::Mapping;
use crate::error::TableError;

pub enum Bytes<'a> {
    Borrowed(&'a [u8]),
    #[cfg(feature = "std")]
    Owned(crate::base::memory::Memory),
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

    #[cfg(feature = "std")]
    #[inline]
    pub fn mapping(&self) -> Option<&Mapping> {
        if let Bytes::Mapped(mapping) = self { Some(mapping) } else { None }
    }

    /// Checks all that is not left until its use. The envelope's fields must be valid.
    pub fn check(&self, envelope: &Envelope) -> Result<(), TableError> {
        envelope.check_frame(self.file())?;
        #[cfg(feature = "std")]
        if self.mapping().is_some() {
            return Ok(());
        }
        envelope::check_blocks(self.file(), envelope.payload_len as usize)
    }
}
