//! The text that has arrived, and how far it has been read.

use super::{Cause, Fault};

pub const MAX_RECORD: usize = 1 << 20;

/// Why reading goes no further.
pub enum Halt {
    /// More text must come first, unless the input has ended.
    More,
    /// It has come to an `END` line.
    End,
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        Halt::Fault(fault)
    }
}

/// Where reading stands. It outlives any one window.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// In bytes of text, from the start of the input.
    pub offset: u64,
    pub line: u64,
    /// Whether a line feed, if it comes next, completes the line end just passed.
    pub after_return: bool,
    /// How many of the next bytes are known to hold no line end, so that small reads stay linear.
    scanned: usize,
}

impl Cursor {
    pub fn at_line(line: u64) -> Cursor {
        Cursor { offset: 0, line, after_return: false, scanned: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Window<'a> {
    text: &'a [u8],
    /// Whether the input ends with this text.
    pub is_last: bool,
    pub cursor: Cursor,
}

impl<'a> Window<'a> {
    pub fn new(text: &'a [u8], is_last: bool, cursor: Cursor) -> Window<'a> {
        let mut window = Window { text, is_last, cursor };
        window.finish_line_end();
        window
    }

    /// The same window further on.
    pub fn at(&self, cursor: Cursor) -> Window<'a> {
        Window::new(&self.text[(cursor.offset - self.cursor.offset) as usize..], self.is_last, cursor)
    }

    /// What has not been passed yet.
    #[inline]
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The next line without its end.
    #[inline]
    pub fn line(&mut self) -> Result<&'a [u8], Halt> {
        let scanned = self.cursor.scanned;
        let end = memchr::memchr2(b'\n', b'\r', &self.text[scanned..]).map(|found| scanned + found);
        let len = end.unwrap_or(self.text.len());
        if len > MAX_RECORD {
            return Err(self.fault(Cause::TooLong));
        }
        self.cursor.scanned = len;
        if end.is_some() || self.is_last && len > 0 { Ok(&self.text[..len]) } else { Err(Halt::More) }
    }

    /// The lines after this one that start within a record's length, each with the window at it.
    pub fn following(self) -> impl Iterator<Item = Result<(Window<'a>, &'a [u8]), Halt>> {
        let mut ahead = self;
        std::iter::from_fn(move || {
            let line = ahead.line().and_then(|passed| {
                ahead.pass_line(passed.len());
                ahead.line()
            });
            match line {
                _ if ahead.cursor.offset - self.cursor.offset > MAX_RECORD as u64 => None,
                Ok(line) => Some(Ok((ahead, line))),
                Err(Halt::More) if !ahead.is_last => Some(Err(Halt::More)),
                Err(_) => None,
            }
        })
    }

    /// Passes one line of `len` bytes, and its end.
    #[inline]
    pub fn pass_line(&mut self, len: usize) {
        self.advance(self.text.len().min(len + 1), 1);
    }

    /// Passes `len` bytes, which may be several lines, and the line end after them.
    pub fn pass_lines(&mut self, len: usize) {
        self.cursor.line += count_line_ends(&self.text[..len]);
        self.pass_line(len);
    }

    /// Passes `len` bytes that hold this many line ends.
    #[inline]
    pub fn advance(&mut self, len: usize, lines: u64) {
        let (passed, rest) = self.text.split_at(len);
        let Some(&last) = passed.last() else { return };
        let Cursor { offset, line, .. } = self.cursor;
        self.text = rest;
        self.cursor =
            Cursor { offset: offset + len as u64, line: line + lines, after_return: last == b'\r', scanned: 0 };
        self.finish_line_end();
    }

    /// A fault in the line where reading stands.
    pub fn fault(&self, cause: Cause) -> Halt {
        cause.at(self.cursor.line).into()
    }

    #[inline]
    fn finish_line_end(&mut self) {
        if self.cursor.after_return
            && let Some((&first, rest)) = self.text.split_first()
        {
            self.cursor.after_return = false;
            if first == b'\n' {
                self.text = rest;
                self.cursor.offset += 1;
            }
        }
    }
}

/// The number of LF, CRLF and CR line ends.
#[inline]
pub fn count_line_ends(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

/// Where records probably end. Text that is cut there can be read without the text before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Seam {
    #[default]
    Line,
    /// Every `len` bytes from the offset `from`.
    Stride { from: u64, len: u64 },
    /// Between the objects of a JSON array.
    Objects,
}

impl Seam {
    /// The length of `text`, which is at `offset`, up to its last seam. All of it, if it has none.
    pub fn last_in(self, text: &[u8], offset: u64) -> usize {
        let line_end = || memchr::memrchr(b'\n', text).or_else(|| memchr::memrchr(b'\r', text)).map(|at| at + 1);
        let found = match self {
            Seam::Line => line_end(),
            Seam::Stride { from, len } => text.len().checked_sub(((offset + text.len() as u64 - from) % len) as usize),
            Seam::Objects => {
                let follows_object = |&at: &usize| {
                    text[..at].trim_ascii_end().strip_suffix(b",").is_some_and(|before| before.ends_with(b"}"))
                };
                memchr::memrchr_iter(b'{', text).find(follows_object).or_else(line_end)
            }
        };
        found.filter(|&len| len > 0).unwrap_or(text.len())
    }
}
