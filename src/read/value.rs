//! The text of one value, and which values stand for a missing one.

use super::{Class, chars, class};

/// What pandas, R, SQL and people write for no value, and the errors of spreadsheets that fit no pattern.
const MISSING: [&str; 20] = [
    "?",
    ".",
    "na",
    "n/a",
    "<na>",
    "nan",
    "-nan",
    "nat",
    "null",
    "none",
    "nil",
    "\\n",
    "#n/a",
    "#num!",
    "#error",
    "#yok",
    "#hiÁnyzik",
    "#nv",
    "#na",
    "#getting_data",
];

/// The text with look-alikes made ASCII.
pub fn folded(text: &[u8]) -> String {
    chars(text).map(|(_, symbol)| symbol).collect()
}

/// Whether a field or line stands for a value that is not there.
pub fn is_missing(text: &[u8]) -> bool {
    chars(text).all(|(_, symbol)| symbol == '-' || !matches!(class(symbol), Class::Word | Class::Open | Class::Close))
        || is_named_missing(trim_separators(text))
}

pub fn is_named_missing(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    // A spreadsheet's error in any language: `#REF!`, `#DIV/0!`, `#NOM?`, `#N/B`, `Err:502`.
    let is_error = match text {
        [b'#', name @ .., b'!' | b'?'] => !name.iter().any(|byte| byte.is_ascii_lowercase() || *byte == b' '),
        [b'#', name @ ..] if name.contains(&b'/') => name.len() <= 7 && !name.iter().any(u8::is_ascii_lowercase),
        [b'E', b'r', b'r', b':', code @ ..] => code.len() == 3,
        _ => false,
    };
    is_error || MISSING.iter().any(|mark| text.eq_ignore_ascii_case(mark.as_bytes()))
}

/// Drops the spaces, quotes and empty fields that a spreadsheet puts around a lone value.
pub fn trim_separators(line: &[u8]) -> &[u8] {
    let is_content = |byte: &u8| !b" \t,;\"".contains(byte);
    let ends = line.iter().position(is_content).zip(line.iter().rposition(is_content));
    ends.map_or(&[], |(first, last)| &line[first..=last])
}

/// A number, which may have a decimal comma.
pub fn estimate(text: &[u8]) -> Option<f64> {
    let text = str::from_utf8(trim_separators(text)).ok()?;
    text.parse().or_else(|_| text.replacen(',', ".", 1).parse()).ok()
}
