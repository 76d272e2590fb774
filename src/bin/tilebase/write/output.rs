//! Standard output, buffered, and messages on standard error.

use std::{
    fmt::{self, Display},
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};

const FULL: usize = 64 << 10;

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = io::stderr().write_all(format!("tilebase: {message}\n").as_bytes());
}

/// A path as messages show it.
pub fn file_name(path: &Path) -> String {
    tilebase::internal::printable(&path.to_string_lossy())
}

/// Prints all of a short output.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()).context("can't write the output")
}

/// Whether the error is that nothing reads the output any more.
pub fn is_closed(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Output that is built in memory, where writing can't fail, and sent on in large pieces.
#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn flush(&mut self) -> Result<()> {
        let result = if self.bytes.is_empty() { Ok(()) } else { print(&self.bytes) };
        self.bytes.clear();
        result
    }

    #[inline]
    pub fn flush_if_full(&mut self) -> Result<()> {
        if self.bytes.len() < FULL { Ok(()) } else { self.flush() }
    }
}

/// Appends text to bytes, with no call through a formatter.
pub struct Text<'a>(pub &'a mut Vec<u8>);

impl fmt::Write for Text<'_> {
    #[inline(always)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

/// Appends a number, several times as fast as `write!`.
#[inline(always)]
pub fn push_number(bytes: &mut Vec<u8>, number: i64) {
    if let Ok(small @ 0..100) = u8::try_from(number) {
        // Two bytes of which one may be dropped need neither a call nor a branch.
        let is_short = small < 10;
        bytes.extend_from_slice(&[b'0' + if is_short { small } else { small / 10 }, b'0' + small % 10]);
        bytes.truncate(bytes.len() - usize::from(is_short));
    } else if number == -1 {
        bytes.extend_from_slice(b"-1");
    } else {
        push_long_number(bytes, number);
    }
}

#[inline(never)]
fn push_long_number(bytes: &mut Vec<u8>, number: i64) {
    bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// "1 move", "2 moves".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
