//! Step numbers: `1.`, `2)`, `Step 3:`, `Turn #4:`.

use super::words::{self, skip_emphasis, skip_spaces};

pub const STEP_WORDS: [&str; 2] = ["step", "turn"];

/// A step number with a word before it. `Move 4` names a tile, so after that word only `#` or a colon makes it one.
pub fn named(text: &str) -> Option<(usize, &str)> {
    let (word, rest) = words::word(text);
    let is_step = words::is_one_of(word, &STEP_WORDS);
    if !is_step && !word.eq_ignore_ascii_case("move") {
        return None;
    }
    let rest = skip_spaces(rest);
    let (number, after) = words::number(rest.strip_prefix('#').unwrap_or(rest))?;
    match skip_spaces(skip_emphasis(after)).strip_prefix([':', '：']) {
        Some(after) => Some((number, after)),
        None if is_step || rest.starts_with('#') => Some((number, after.strip_prefix('.').unwrap_or(after))),
        None => None,
    }
}

/// A step number that only the sign after it marks. `1.5` is none.
pub fn bare(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = words::number(text)?;
    let rest = skip_emphasis(rest);
    let after = rest.strip_prefix(['.', ')', ':', '：'])?;
    let is_fraction = rest.starts_with('.') && after.starts_with(|symbol: char| symbol.is_ascii_digit());
    if is_fraction { None } else { Some((number, after)) }
}

/// A number that is a step's or a tile's, as the whole text decides: `#1`, `[1]`, or one before a dash, a tab or a bar.
pub fn loose<'a>(gap: &str, text: &'a str) -> Option<(usize, &'a str)> {
    let (number, rest) = words::number(text)?;
    if gap.trim_end_matches(' ').ends_with('#') || gap.ends_with('[') && rest.starts_with("] ") {
        return Some((number, rest));
    }
    Some((
        number,
        skip_emphasis(rest).trim_start_matches([' ', '\u{A0}']).strip_prefix(['-', '–', '—', '→', '\t', '|'])?,
    ))
}

/// The step number that a line starts with, however it is marked.
#[cfg(feature = "replies")]
pub fn leading(line: &str) -> Option<usize> {
    let text = words::skip_separators(line);
    let gap = &line[..line.len() - text.len()];
    named(text).or_else(|| bare(text)).or_else(|| loose(gap, text)).map(|(number, _)| number)
}

/// Checks that step numbers run on by one, with something after each.
#[derive(Default)]
pub struct Numbering<'a> {
    /// The last step number, the items before it, and the text from it on.
    last: Option<(usize, usize, &'a str)>,
}

impl<'a> Numbering<'a> {
    pub fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    pub fn is_next(&self, number: usize) -> bool {
        self.last.is_some_and(|(last, ..)| number == last + 1)
    }

    /// Takes the step number that `text` starts with, which comes after so many items.
    pub fn take(&mut self, number: usize, items: usize, text: &'a str) -> Result<(), &'a str> {
        self.finish(items)?;
        if self.last.is_some_and(|(last, ..)| number != last + 1) {
            return Err(text);
        }
        self.last = Some((number, items, text));
        Ok(())
    }

    pub fn finish(&self, items: usize) -> Result<(), &'a str> {
        match self.last {
            Some((_, before, text)) if before == items => Err(text),
            _ => Ok(()),
        }
    }
}
