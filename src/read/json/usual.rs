//! The shortcut for objects that differ from the first one only in their values.
//!
//! All that stood between the first record's values was valid JSON, so a record that repeats it needs only its values
//! checked. Whole numbers, strings with no escape and lists of those are checked here; `serde_json` checks the rest.

use std::ops::Range;

use serde::{Deserialize, de::IgnoredAny};

use crate::read::{MAX_DEPTH, may_state};

#[derive(Clone)]
pub struct Usual {
    /// The text before each value.
    leads: Vec<Vec<u8>>,
    tail: Vec<u8>,
}

impl Usual {
    /// `values` are where the values of a valid object are.
    pub fn new(object: &[u8], values: &[Range<usize>]) -> Usual {
        let mut end = 0;
        let leads =
            values.iter().map(|value| object[std::mem::replace(&mut end, value.end)..value.start].to_vec()).collect();
        Usual { leads, tail: object[end..].to_vec() }
    }

    /// The length of the object at the start of `text`, if it is a usual one. `visit` learns where each value is.
    #[inline(always)]
    pub fn read(&self, text: &[u8], mut visit: impl FnMut(usize, Range<usize>)) -> Option<usize> {
        let mut end = 0;
        for (index, lead) in self.leads.iter().enumerate() {
            let start = end + lead.len();
            let value = after(&text[end..], lead)?;
            end = start + plain_len(value).or_else(|| any_len(value))?;
            visit(index, start..end);
        }
        after(&text[end..], &self.tail).map(|_| end + self.tail.len())
    }
}

/// Like `strip_prefix`, whose call costs more than comparing a few bytes does.
#[inline(always)]
fn after<'t>(text: &'t [u8], prefix: &[u8]) -> Option<&'t [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    let is_same = match prefix.len() {
        1 => start[0] == prefix[0],
        4..8 => start.first_chunk::<4>() == prefix.first_chunk() && start.last_chunk::<4>() == prefix.last_chunk(),
        8..=16 => start.first_chunk::<8>() == prefix.first_chunk() && start.last_chunk::<8>() == prefix.last_chunk(),
        _ => start == prefix,
    };
    is_same.then_some(rest)
}

/// The length of a plain value that something follows.
#[inline(always)]
fn plain_len(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    loop {
        // Most of a list of cells is single digits.
        while depth > 0
            && let Some([b'0'..=b'9', b',']) = text.get(at..at + 2)
        {
            at += 2;
        }
        match *text.get(at)? {
            b' ' if depth > 0 => {
                at += 1;
                continue;
            }
            b'[' if depth < 2 => {
                depth += 1;
                at += 1;
                continue;
            }
            b'"' => {
                at += 1 + text[at + 1..].iter().position(|&byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
                if text[at] != b'"' {
                    return None;
                }
                at += 1;
            }
            first @ b'0'..=b'9' => {
                at += 1;
                // The order of these tests keeps a 0 among single digits from being a mispredicted branch.
                while text.get(at)?.is_ascii_digit() && first != b'0' {
                    at += 1;
                }
            }
            _ => return None,
        }
        while depth > 0 && *text.get(at)? == b']' {
            depth -= 1;
            at += 1;
        }
        match *text.get(at)? {
            next if depth == 0 => return (!matches!(next, b'.' | b'e' | b'E')).then_some(at),
            b',' => at += 1,
            _ => return None,
        }
    }
}

#[inline(never)]
fn any_len(text: &[u8]) -> Option<usize> {
    let mut deserializer = serde_json::Deserializer::from_slice(text);
    IgnoredAny::deserialize(&mut deserializer).ok()?;
    let len = deserializer.into_iter::<IgnoredAny>().byte_offset();
    let may_be_too_deep =
        len >= 2 * MAX_DEPTH && memchr::memchr2_iter(b'[', b'{', &text[..len]).nth(MAX_DEPTH - 1).is_some();
    let may_state = matches!(text[0], b'[' | b'{') && may_state(&text[..len]);
    (!may_be_too_deep && !may_state && !text[0].is_ascii_whitespace()).then_some(len)
}
