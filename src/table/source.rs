//! An opened file whose header can be looked at before the rest is taken. A pipe can be opened only once.

#![allow(unsafe_code, reason = "mapping a file")]

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::atomic::AtomicBool,
};

use memmap2::Mmap;

use super::{
    bytes::Bytes,
    envelope::{self, HEADER_LEN},
    error::TableError,
    memory,
};

pub enum Source {
    /// The header comes first, so that a foreign file is refused however long it is.
    Stream {
        header: Vec<u8>,
        rest: File,
    },
    Mapped(Mmap),
}

impl Source {
    pub fn read(path: &Path) -> io::Result<Source> {
        Source::stream(File::open(path)?)
    }

    /// What can't be mapped is read.
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while its bytes live.
    pub unsafe fn map(path: &Path) -> io::Result<Source> {
        let file = File::open(path)?;
        // SAFETY: the caller promises that the file stays as it is.
        match file.metadata()?.is_file().then(|| unsafe { Mmap::map(&file) }) {
            Some(Ok(map)) => Ok(Source::Mapped(map)),
            // Some file systems can't map even a regular file.
            _ => Source::stream(file),
        }
    }

    fn stream(mut rest: File) -> io::Result<Source> {
        let mut header = Vec::new();
        rest.by_ref().take(HEADER_LEN as u64).read_to_end(&mut header)?;
        Ok(Source::Stream { header, rest })
    }

    /// The file's header, or all of the file if it is shorter.
    pub fn start(&self) -> &[u8] {
        match self {
            Source::Stream { header, .. } => header,
            Source::Mapped(file) => file,
        }
    }

    /// Asks that a map be read from disk into huge pages, for a use that soon touches most of it. Without them it is
    /// only slower.
    pub fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        if let Source::Mapped(file) = self {
            let _ = file.advise(memmap2::Advice::HugePage);
        }
    }

    /// The bytes, not yet checked. The blocks of a large table's map are left until their use.
    pub fn into_bytes(
        self,
        payload_len: usize,
        is_large: bool,
        no_memory: TableError,
    ) -> Result<Bytes<'static>, TableError> {
        match self {
            Source::Mapped(file) => {
                let flags = || (0..envelope::block_count(payload_len)).map(|_| AtomicBool::new(false)).collect();
                Ok(Bytes::Mapped(file, is_large.then(flags)))
            }
            Source::Stream { header, mut rest } => {
                let expected = envelope::file_len(payload_len);
                let mut file = memory::zeroed(expected).ok_or(no_memory)?;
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
    }
}
