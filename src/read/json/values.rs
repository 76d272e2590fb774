//! Where a value ends, and the few things beyond JSON that are read.
//!
//! Python writes `NaN` and `Infinity`, files hold bytes that are not UTF-8, and people paste Python's lists. None of
//! that needs a second parser: a copy of the value is mended, byte for byte, and `serde_json` reads the copy. Offsets in
//! the copy are those of the original, so the original is what is given back.

use std::borrow::Cow;

use serde::{Deserialize, de::IgnoredAny};

use crate::read::{Cause, Fault, Halt, MAX_DEPTH, MAX_RECORD, Window, count_line_ends};

/// Finds where a value ends by its brackets and quotes alone, and remembers how far it has looked. Where the value is
/// clearly malformed, it stops early, so that a broken line does not swallow those after it.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    start: usize,
    at: usize,
    depth: usize,
    /// The quote that is open.
    quote: Option<u8>,
    is_escaped: bool,
    after_value: bool,
}

impl Extent {
    pub fn is_under_way(&self) -> bool {
        self.at > 0
    }

    /// The value at `start` in the window.
    pub fn value<'t>(&mut self, window: &Window<'t>, start: usize) -> Result<&'t [u8], Halt> {
        let text = window.text();
        let mut scan = std::mem::take(self);
        if scan.start != start || scan.at == 0 {
            scan = Extent { start, at: start, ..Extent::default() };
        }
        while let Some(&byte) = text.get(scan.at) {
            let is_word = scan.depth == 0 && scan.quote.is_none() && scan.at > start;
            if is_word && (byte.is_ascii_whitespace() || b",[]{}\"".contains(&byte)) {
                return Ok(&text[start..scan.at]);
            }
            scan.at += 1;
            let has_ended = !is_word && scan.take(byte, text[start] != b'{');
            if scan.depth > MAX_DEPTH || scan.at - start > MAX_RECORD {
                return Err(window.fault(if scan.depth > MAX_DEPTH { Cause::TooDeep } else { Cause::TooLong }));
            }
            if has_ended {
                return Ok(&text[start..scan.at]);
            }
        }
        if window.is_last {
            return Ok(&text[start..]);
        }
        *self = scan;
        Err(Halt::More)
    }

    /// Returns whether the value ends with this byte.
    fn take(&mut self, byte: u8, is_pythonic: bool) -> bool {
        if let Some(quote) = self.quote {
            let was_escaped = self.is_escaped;
            self.is_escaped = byte == b'\\' && !was_escaped;
            self.quote = self.quote.filter(|_| byte != quote || was_escaped);
            return matches!(byte, b'\n' | b'\r') || self.quote.is_none() && self.depth == 0;
        }
        let after_value = self.after_value;
        if !byte.is_ascii_whitespace() {
            self.after_value = !b",:[{(".contains(&byte);
        }
        match byte {
            b'"' => self.quote = Some(byte),
            b'\'' if is_pythonic => self.quote = Some(byte),
            b'[' | b'{' | b'(' if after_value => return true,
            b'[' | b'{' | b'(' => self.depth += 1,
            b']' | b'}' | b')' => {
                self.depth = self.depth.saturating_sub(1);
                return self.depth == 0;
            }
            _ => {}
        }
        false
    }
}

/// Calls `mend` on the text from each byte outside of strings. It may change that text, but not its length.
fn mended(value: &[u8], mend: impl Fn(&mut [u8])) -> Vec<u8> {
    let mut copy = value.to_vec();
    let (mut in_string, mut is_escaped) = (false, false);
    for at in 0..copy.len() {
        if !in_string {
            mend(&mut copy[at..]);
        }
        in_string ^= copy[at] == b'"' && !is_escaped;
        is_escaped = copy[at] == b'\\' && !is_escaped;
    }
    copy
}

fn replace_start(text: &mut [u8], old: &[u8], new: &[u8]) {
    if text.starts_with(old) {
        text[..old.len()].copy_from_slice(new);
    }
}

/// An object that `serde_json` reads, if `NaN`, `Infinity` and bytes that are not UTF-8 were all that was wrong.
pub fn mend_object(value: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(value)
        && !text.contains("NaN")
        && !text.contains("Infinity")
    {
        return text.into();
    }
    let copy = mended(value, |text| {
        replace_start(text, b"NaN", b"0.0");
        replace_start(text, b"Infinity", b"0.000000");
    });
    copy.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect()
}

/// A list or tuple as JSON, if `None`, single quotes and trailing commas were all that was wrong.
pub fn mend_list(value: &[u8]) -> Vec<u8> {
    let quoted: Vec<u8> = value.iter().map(|&byte| if byte == b'\'' { b'"' } else { byte }).collect();
    mended(&quoted, |text| match text {
        [b'(', ..] => text[0] = b'[',
        [b')', ..] => text[0] = b']',
        [b',', rest @ ..] if matches!(rest.trim_ascii_start(), [b']' | b')', ..]) => text[0] = b' ',
        _ => replace_start(text, b"None", b"null"),
    })
}

/// Checks the syntax. Strings are not decoded, so any bytes in them do no harm.
pub fn check(value: &[u8]) -> serde_json::Result<()> {
    let mut deserializer = serde_json::Deserializer::from_slice(value);
    IgnoredAny::deserialize(&mut deserializer)?;
    deserializer.end()
}

/// The fault of a value that starts on this line.
pub fn malformed(value: &[u8], error: &serde_json::Error, line: u64) -> Fault {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let line_feed = error.line().checked_sub(2).and_then(|skipped| memchr::memchr_iter(b'\n', value).nth(skipped));
    let parsed = value.len().min(line_feed.map_or(0, |at| at + 1) + error.column());
    let noticed = match count_line_ends(value[..parsed].trim_ascii_end()) {
        0 => String::new(),
        later => format!(" on line {}", line + later),
    };
    Cause::Json(format!("{cause}{noticed}")).at(line)
}

/// A value with the escapes of its strings decoded. Quotes may stay, since boards and moves read the same within them.
#[inline]
pub fn unescaped(value: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\\', value).is_none() {
        return value.into();
    }
    let mut text = Vec::new();
    let mut rest = value;
    while let Some(start) = memchr::memchr(b'"', rest) {
        let mut strings = serde_json::Deserializer::from_slice(&rest[start..]).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else { break };
        let quote: &[u8] = if value[0] == b'"' { b"" } else { b"\"" };
        text.extend([&rest[..start], quote, string.as_bytes(), quote].concat());
        rest = &rest[start + strings.byte_offset()..];
    }
    text.extend(rest);
    text.into()
}
