//! A file or stream, decoded and cut into chunks of text.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    ops::Range,
    path::Path,
    sync::{Arc, OnceLock},
};

use indicatif::ProgressBar;
use tilebase::internal::read::{Seam, decoded, read_once};

use crate::write::{output::file_name, terminal};

/// A shorter file is done before a progress bar could be read.
const LONG_FILE: u64 = 4 << 20;
const PAGE: usize = 4096;

pub struct Source<'a> {
    pub name: String,
    pub progress: Option<ProgressBar>,
    /// Whether it had a byte-order mark, once its first bytes are read.
    pub has_mark: Arc<OnceLock<bool>>,
    text: Box<dyn Read + Send + 'a>,
    /// A stream that may have to be waited for, such as a pipe.
    stream: Option<Stream>,
    /// What was read past the last cut.
    carried: Vec<u8>,
    /// The bytes in the chunks so far.
    offset: u64,
    has_ended: bool,
}

/// A piece of text. Its buffer is reused.
#[derive(Default)]
pub struct Chunk {
    buffer: Vec<u8>,
    text: Range<usize>,
    pub offset: u64,
    pub is_last: bool,
}

impl Chunk {
    pub fn text(&self) -> &[u8] {
        &self.buffer[self.text.clone()]
    }
}

impl<'a> Source<'a> {
    /// Bytes that never have to be waited for.
    pub fn new(name: String, bytes: impl Read + Send + 'a) -> Source<'a> {
        let has_mark = Arc::default();
        let bytes = Marked { bytes, start: Vec::new(), has_mark: Arc::clone(&has_mark) };
        let text = Box::new(decoded(bytes));
        Source { name, progress: None, has_mark, text, stream: None, carried: Vec::new(), offset: 0, has_ended: false }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Source<'a>> {
        if path != Path::new("-") {
            return Source::from_file(file_name(path), File::open(path)?);
        }
        let name = "standard input".into();
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
            return Source::from_file(name, descriptor.into());
        }
        Ok(Source { stream: Some(Stream(None)), ..Source::new(name, io::stdin()) })
    }

    fn from_file(name: String, file: File) -> io::Result<Source<'a>> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(Source { stream: Some(Stream::new(&file)), ..Source::new(name, file) });
        }
        // Answers on the same terminal would tear the bar.
        if metadata.len() < LONG_FILE || io::stdout().is_terminal() {
            return Ok(Source::new(name, file));
        }
        let bar = terminal::progress_bar(metadata.len(), true).with_message("reading");
        Ok(Source { progress: Some(bar.clone()), ..Source::new(name, bar.wrap_read(file)) })
    }

    /// All of a short text, unless it has more than `limit` bytes.
    pub fn read_all(self, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let mut text = Vec::new();
        Ok((self.text.take(limit + 1).read_to_end(&mut text)? as u64 <= limit).then_some(text))
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether the next chunk can be had without waiting for the other end. If not, it must first get all its answers.
    pub fn is_ready(&self) -> bool {
        !self.carried.is_empty() || self.stream.as_ref().is_none_or(|stream| stream.has_input(false))
    }

    /// Reads once, for about `len` bytes, and cuts the text at its last seam.
    pub fn next(&mut self, chunk: &mut Chunk, len: usize, seam: Seam) -> io::Result<()> {
        let carried = self.carried.len();
        if chunk.buffer.len() < carried + PAGE + len {
            chunk.buffer = vec![0; 2 * (carried + PAGE) + len];
        }
        // On some processors, the kernel's copy is several times as slow to just past the start of a page.
        let fresh = carried + chunk.buffer[carried..].as_ptr().addr().wrapping_neg() % PAGE;
        chunk.text = fresh - carried..fresh;
        chunk.buffer[chunk.text.clone()].copy_from_slice(&self.carried);
        self.carried.clear();
        // The seam is only a guess, so what was carried may be a whole question.
        if carried == 0 || self.stream.as_ref().is_none_or(|stream| stream.has_input(true)) {
            self.has_ended = true;
            let count = read_once(&mut self.text, &mut chunk.buffer[fresh..fresh + len])?;
            self.has_ended = count == 0;
            let text = &chunk.buffer[chunk.text.start..fresh + count];
            let cut = if self.has_ended { text.len() } else { seam.last_in(text, self.offset) };
            self.carried.extend_from_slice(&text[cut..]);
            chunk.text.end = chunk.text.start + cut;
        }
        chunk.offset = self.offset;
        chunk.is_last = self.has_ended;
        self.offset += chunk.text.len() as u64;
        Ok(())
    }
}

/// Notes the byte-order mark, which the decoder drops.
struct Marked<R> {
    bytes: R,
    start: Vec<u8>,
    has_mark: Arc<OnceLock<bool>>,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.start.extend(buffer[..count].iter().take(3 - self.start.len()));
        if self.start.len() == 3 {
            self.has_mark
                .get_or_init(|| matches!(self.start[..], [0xEF, 0xBB, 0xBF] | [0xFF, 0xFE, _] | [0xFE, 0xFF, _]));
        }
        Ok(count)
    }
}

/// A second handle on a stream, to ask whether it has input.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix can be asked"))]
struct Stream(Option<File>);

impl Stream {
    fn new(file: &File) -> Stream {
        // A larger pipe lets the writer run ahead. If it is refused, that is only slower.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(file, 1 << 20);
        Stream(file.try_clone().ok())
    }

    /// If it `is_patient`, it gives a busy writer a millisecond.
    #[cfg(unix)]
    fn has_input(&self, is_patient: bool) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};

        let Some(file) = &self.0 else { return false };
        let mut files = [PollFd::new(file, PollFlags::IN)];
        let timeout = Timespec { tv_sec: 0, tv_nsec: if is_patient { 1_000_000 } else { 0 } };
        poll(&mut files, Some(&timeout)).is_ok() && files[0].revents().intersects(PollFlags::IN | PollFlags::HUP)
    }

    #[cfg(not(unix))]
    fn has_input(&self, _is_patient: bool) -> bool {
        false
    }
}
