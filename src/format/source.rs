//! An opened file whose header can be looked at before the rest is taken. A pipe can be opened only once.

#![allow(unsafe_code, reason = "mapping a file")]

use std::{
    fs::{File, Metadata},
    io::{self, Read},
    ops::RangeInclusive,
    path::Path,
};

use super::{
    bytes::Bytes,
    envelope::{self, Envelope, HEADER_LEN},
    mapping::Mapping,
};
use crate::{
    base::memory,
    error::TableError,
    puzzle::{Shape, Size},
};

pub struct Source {
    /// It comes first, so that a foreign file is refused however long it is.
    header: Vec<u8>,
    rest: File,
    /// The file as it was opened, if it may be mapped.
    mappable: Option<Metadata>,
}

impl Source {
    pub fn read(path: &Path) -> io::Result<Source> {
        Source::new(File::open(path)?, None)
    }

    /// A small table is read, and so is what can't be mapped.
    ///
    /// # Safety
    ///
    /// That of [`TableFile::map`](crate::TableFile::map).
    pub unsafe fn map(path: &Path) -> io::Result<Source> {
        let file = File::open(path)?;
        let mappable = Some(file.metadata()?).filter(Metadata::is_file);
        Source::new(file, mappable)
    }

    fn new(mut rest: File, mappable: Option<Metadata>) -> io::Result<Source> {
        let mut header = Vec::new();
        rest.by_ref().take(HEADER_LEN as u64).read_to_end(&mut header)?;
        Ok(Source { header, rest, mappable })
    }

    /// The file's header, or all of the file if it is shorter.
    pub fn start(&self) -> &[u8] {
        &self.header
    }

    /// The checked bytes of a file whose envelope is valid. Only a large table is mapped, and its blocks are left until
    /// their use.
    pub fn into_bytes(self, envelope: &Envelope, shape: Shape) -> Result<Bytes<'static>, TableError> {
        let bytes = self.take(envelope, shape)?;
        bytes.check(envelope)?;
        Ok(bytes)
    }

    /// The same for a version whose payload starts with a directory, and may have these lengths. The directory's block
    /// is checked too.
    pub fn into_listed(
        self,
        envelope: &Envelope,
        shape: Shape,
        lengths: RangeInclusive<usize>,
    ) -> Result<Bytes<'static>, TableError> {
        let payload_len = envelope.payload_len.clamp(*lengths.start() as u64, *lengths.end() as u64) as usize;
        let invalid_field = match envelope.largest_distance {
            0 => envelope.invalid_field(envelope.goal == [0; 16], payload_len),
            _ => Some("largest distance"),
        };
        invalid_field.map_or(Ok(()), |field| Err(envelope.invalid(field)))?;
        let bytes = self.into_bytes(envelope, shape)?;
        envelope::check_block(bytes.file(), payload_len, 0)?;
        Ok(bytes)
    }

    fn take(self, envelope: &Envelope, shape: Shape) -> Result<Bytes<'static>, TableError> {
        let (payload_len, is_large) =
            (envelope.payload_len as usize, Size::try_from(shape).map_or(true, Size::is_large));
        let Source { header, mut rest, mappable } = self;
        // SAFETY: the caller of `map` has made the promise.
        let map = |opened| unsafe { Mapping::new(&rest, &opened, &header, payload_len) };
        if let Some(mapping) = mappable.filter(|_| is_large).and_then(map) {
            // A search soon touches most of its patterns.
            if envelope.version != envelope::FULL {
                mapping.prefer_huge_pages();
            }
            return Ok(Bytes::Mapped(mapping));
        }
        let expected = envelope::file_len(payload_len);
        let mut file = memory::zeroed(expected).ok_or(TableError::OutOfMemory { shape })?;
        let found = io::copy(&mut header.chain(&mut rest).take(expected as u64), &mut &mut file[..])? as usize;
        if found < expected {
            return Err(TableError::Truncated { expected, found });
        }
        if rest.read(&mut [0])? > 0 {
            return Err(TableError::TooLong { expected });
        }
        Ok(Bytes::Owned(file))
    }
}
