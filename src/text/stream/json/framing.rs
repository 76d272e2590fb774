//! Finds where JSON values end, within the limits on a record.

use std::{borrow::Cow, ops::Range};

use anyhow::{Result, bail};
use serde::{Deserialize, de::IgnoredAny};

use crate::text::{
    stream::{Fault, Reader, Source, reader::TOO_DEEP, source::count_line_ends},
    symbols::MAX_DEPTH,
};

/// A value's length, or why there is none.
pub type Framed = Result<usize, serde_json::Error>;

/// Passes white space, and gives the byte after it.
#[inline]
pub fn skip_space(reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<Option<u8>> {
    loop {
        match source.window().first().copied() {
            Some(space @ (b' ' | b'\t' | b'\n' | b'\r')) => source.advance(1, matches!(space, b'\n' | b'\r').into()),
            None if source.fill(reader.sink)? => {}
            other => return Ok(other),
        }
    }
}

/// The first byte from an offset in the window that is no white space, with its own offset.
pub fn peek(reader: &mut Reader<'_>, source: &mut Source<'_>, mut from: usize) -> Result<Option<(usize, u8)>> {
    loop {
        match source.window().get(from).copied() {
            Some(byte) if byte.is_ascii_whitespace() => from += 1,
            Some(byte) => return Ok(Some((from, byte))),
            None if source.check_len(from).is_ok() && source.fill(reader.sink)? => {}
            None => return Ok(None),
        }
    }
}

/// Parses the value at an offset in the window, reading more for as long as it is incomplete and within the limits.
#[inline]
pub fn frame(
    reader: &mut Reader<'_>,
    source: &mut Source<'_>,
    start: usize,
    mut parse: impl FnMut(&Reader<'_>, &[u8]) -> Framed,
) -> Result<Framed> {
    loop {
        let text = &source.window()[start..];
        let framed = parse(reader, text);
        // A number that the window cuts off looks whole, or looks malformed.
        let ends_in_number = text.last().is_some_and(|last| b"0123456789+-.eE".contains(last));
        let (seen, is_cut) = match &framed {
            Ok(len) => (*len, ends_in_number && *len == text.len()),
            Err(error) if error.is_eof() || ends_in_number && is_at_end(text, error) => (text.len(), true),
            Err(_) => (0, false),
        };
        // A whole value closes each bracket that it opens.
        if (is_cut || seen > 2 * MAX_DEPTH) && is_too_deep(&text[..seen]) {
            bail!(source.fault(source.line, TOO_DEEP));
        }
        source.check_len(seen)?;
        if !is_cut || !source.fill(reader.sink)? {
            return Ok(framed);
        }
    }
}

/// The offset at which the parser gave up.
fn error_offset(text: &[u8], error: &serde_json::Error) -> usize {
    let line_start = error.line().checked_sub(2).and_then(|skipped| memchr::memchr_iter(b'\n', text).nth(skipped));
    text.len().min(line_start.map_or(0, |line_feed| line_feed + 1) + error.column())
}

fn is_at_end(text: &[u8], error: &serde_json::Error) -> bool {
    error_offset(text, error) == text.len()
}

pub fn malformed(source: &Source<'_>, error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let parsed = source.window()[..error_offset(source.window(), error)].trim_ascii_end();
    let noticed = match count_line_ends(parsed) {
        0 => String::new(),
        later => format!(" on line {}", source.line + later),
    };
    source.fault(source.line, format!("invalid JSON: {cause}{noticed}"))
}

#[inline]
fn is_too_deep(text: &[u8]) -> bool {
    if memchr::memchr2_iter(b'[', b'{', text).nth(MAX_DEPTH).is_none() {
        return false;
    }
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    text.iter().any(|&byte| {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

/// The length of the value at the start of `text`. Its strings are not decoded, so any bytes in them do no harm.
#[inline(always)]
pub fn value_len(text: &[u8]) -> Framed {
    let mut deserializer = serde_json::Deserializer::from_slice(text);
    IgnoredAny::deserialize(&mut deserializer)?;
    Ok(deserializer.into_iter::<IgnoredAny>().byte_offset())
}

/// The length of the object at the start of `text`. `visit` gets each name as written, and where its value is.
#[inline]
pub fn members(text: &[u8], mut visit: impl FnMut(&[u8], Range<usize>)) -> Framed {
    let significant = |from: usize| (from..text.len()).find(|&at| !matches!(text[at], b' ' | b'\t' | b'\n' | b'\r'));
    let value_at = |start: usize| Some(start..start + value_len(&text[start..]).ok()?);
    let mut member = |after: usize| {
        let name = value_at(significant(after + 1).filter(|&at| text[at] == b'"')?)?;
        let colon = significant(name.end).filter(|&at| text[at] == b':')?;
        let value = value_at(significant(colon + 1)?)?;
        let next = significant(value.end);
        visit(&text[name], value);
        next
    };
    let mut after = member(0);
    while let Some(comma) = after.filter(|&at| text[at] == b',') {
        after = member(comma);
    }
    // Anything but a closing brace means an empty object or a fault, which the parser can describe.
    after.filter(|&at| text[at] == b'}').map_or_else(|| value_len(text), |brace| Ok(brace + 1))
}

/// A string without its escapes. Its quotes may stay, since a board reads the same within them.
#[inline]
pub fn unescaped(raw: &[u8]) -> Cow<'_, [u8]> {
    match raw {
        [b'"', ..] if memchr::memchr(b'\\', raw).is_some() => {
            serde_json::from_slice(raw).map_or(raw.into(), |text: String| text.into_bytes().into())
        }
        _ => raw.into(),
    }
}
