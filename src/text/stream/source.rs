//! Decodes input, and keeps a bounded window on it with the number of the line at its start.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom},
    mem,
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;

use super::{Fault, Sink};

pub const MAX_RECORD: usize = 1 << 20;
const READ_LEN: usize = 128 << 10;
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A file, pipe or other stream of input.
pub struct Source<'a> {
    pub(super) name: String,
    reader: Box<dyn Read + 'a>,
    /// A regular file that needs no decoding, so that its offsets are the window's.
    file: Option<Arc<File>>,
    /// About how long the decoded input is.
    len: Option<u64>,
    buffer: Vec<u8>,
    /// The offset of `buffer[0]`.
    base: u64,
    start: usize,
    end: usize,
    exhausted: bool,
    /// Whether a line feed, if it comes next, completes the line end just passed.
    after_return: bool,
    /// The line on which the window starts.
    pub(super) line: u64,
}

impl<'a> Source<'a> {
    /// Any stream, with the name that messages give it.
    pub fn new(name: &str, reader: impl Read + 'a) -> Source<'a> {
        Source {
            name: crate::text::printable(name),
            reader: Box::new(reader),
            file: None,
            len: None,
            buffer: Vec::new(),
            base: 0,
            start: 0,
            end: 0,
            exhausted: false,
            after_return: false,
            line: 1,
        }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Source<'a>> {
        if path != Path::new("-") {
            return Source::from_file(&path.to_string_lossy(), File::open(path)?);
        }
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
            return Source::from_file("standard input", descriptor.into());
        }
        Ok(Source::new("standard input", io::stdin()))
    }

    fn from_file(name: &str, mut file: File) -> io::Result<Source<'a>> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(Source::new(name, file));
        }
        let base = file.stream_position()?;
        let file = Arc::new(file);
        Ok(Source { base, len: Some(metadata.len()), file: Some(file.clone()), ..Source::new(name, file) })
    }

    /// Acts on a byte-order mark.
    pub(super) fn decode(&mut self, sink: &mut dyn Sink) -> Result<()> {
        let may_be_mark = |start: &[u8]| start.len() < 3 && start.first().is_none_or(|first| !first.is_ascii());
        while may_be_mark(self.window()) && self.fill(sink)? {}
        if self.window().starts_with(UTF8_MARK) {
            self.advance(UTF8_MARK.len(), 0);
        } else if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] = self.window() {
            let encoded =
                Cursor::new(self.window().to_vec()).chain(mem::replace(&mut self.reader, Box::new(io::empty())));
            self.reader = Box::new(DecodeReaderBytes::new(encoded));
            (self.file, self.len, self.end, self.exhausted) = (None, self.len.map(|len| len / 2), 0, false);
        }
        Ok(())
    }

    /// What has been read but not passed.
    #[inline]
    pub(super) fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub(super) fn position(&self) -> u64 {
        self.base + self.start as u64
    }

    /// The bytes passed since `position`, if they are still held.
    pub(super) fn passed_since(&self, position: u64) -> Option<&[u8]> {
        self.buffer.get(position.checked_sub(self.base)? as usize..self.start)
    }

    /// The file and its length, if it can be read at any position.
    pub(super) fn file(&self) -> Option<(&File, u64)> {
        self.file.as_deref().zip(self.len)
    }

    /// Reads more into the window, unless the input has ended. It never waits for more than one byte.
    pub(super) fn fill(&mut self, sink: &mut dyn Sink) -> Result<bool> {
        if self.exhausted {
            return Ok(false);
        }
        sink.pause(self.position(), self.len)?;
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.base, self.start, self.end) = (self.position(), 0, self.end - self.start);
        }
        if self.buffer.len() - self.end < READ_LEN / 2 {
            // Unlike `resize`, this leaves untouched pages to the system, which a single query notices.
            let mut larger = vec![0; self.buffer.len() + READ_LEN];
            larger[..self.end].copy_from_slice(self.window());
            self.buffer = larger;
        }
        let count = loop {
            match self.reader.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.with_context(|| self.name.clone())?,
            }
        };
        (self.end, self.exhausted) = (self.end + count, count == 0);
        self.finish_line_end();
        Ok(count > 0)
    }

    /// The offset in the window at which the line around `from` ends, or the window's length once that is more than a
    /// record may be.
    #[inline(always)]
    pub(super) fn line_end(&mut self, mut from: usize, sink: &mut dyn Sink) -> Result<usize> {
        loop {
            if let Some(found) = memchr::memchr2(b'\n', b'\r', &self.window()[from..]) {
                return Ok(from + found);
            }
            from = self.window().len();
            if from > MAX_RECORD || !self.fill(sink)? {
                return Ok(from);
            }
        }
    }

    /// The length of the next line, which is at the start of the window, unless the input has ended.
    #[inline]
    pub(super) fn next_line(&mut self, sink: &mut dyn Sink) -> Result<Option<usize>> {
        let len = self.line_end(0, sink)?;
        self.check_len(len)?;
        Ok((!self.window().is_empty()).then_some(len))
    }

    #[inline]
    pub(super) fn check_len(&self, len: usize) -> Result<(), Fault> {
        if len > MAX_RECORD {
            Err(self.fault(self.line, "the record is longer than the limit of 1 MiB"))
        } else {
            Ok(())
        }
    }

    /// Passes `len` bytes and the line end after them, which together end this many lines.
    #[inline]
    pub(super) fn pass_lines(&mut self, len: usize, lines: u64) {
        self.advance(self.window().len().min(len + 1), lines);
    }

    /// Passes `len` bytes that hold this many line ends.
    #[inline]
    pub(super) fn advance(&mut self, len: usize, lines: u64) {
        if len > 0 {
            self.start += len;
            self.line += lines;
            self.after_return = self.buffer[self.start - 1] == b'\r';
            self.finish_line_end();
        }
    }

    /// Passes bytes of the [`file`](Source::file) that were read elsewhere, the last of which is `last`.
    pub(super) fn skip(&mut self, len: u64, lines: u64, last: u8) -> Result<()> {
        if let Some(mut file) = self.file.as_deref().filter(|_| len > 0) {
            self.base = file.seek(SeekFrom::Start(self.position() + len)).with_context(|| self.name.clone())?;
            (self.start, self.end, self.line, self.after_return) = (0, 0, self.line + lines, last == b'\r');
        }
        Ok(())
    }

    pub(super) fn fault(&self, line: u64, cause: impl Into<String>) -> Fault {
        Fault { place: format!("{}: line {line}", self.name), cause: cause.into() }
    }

    #[inline]
    fn finish_line_end(&mut self) {
        if self.after_return && self.start < self.end {
            self.after_return = false;
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
    }
}

/// The number of LF, CRLF and CR line ends.
#[inline]
pub fn count_line_ends(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}
