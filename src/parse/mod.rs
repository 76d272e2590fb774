//! Text to boards. Only a `Grid` needs an allocator. `docs/input.md` gives the rules.

mod board;
mod cells;
#[cfg(feature = "std")]
mod grid;
#[cfg(feature = "std")]
mod labels;
mod room;
mod spelling;
mod symbols;
mod words;

#[cfg(feature = "cli")]
pub use symbols::is_word;
#[cfg(feature = "read")]
pub use {
    cells::{USUAL_SHAPE, square_side},
    grid::Cells,
    spelling::Spelling,
    symbols::{Class, MAX_DEPTH, chars, class, is_rule},
};

/// Quotes a user's text for a message: shortened at a word, and with control characters escaped.
#[cfg(feature = "std")]
pub fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * SHOWN + 1)]);
    let (shown, rest) = text.split_at(text.char_indices().nth(SHOWN).map_or(text.len(), |(at, _)| at));
    // A word or number that is cut short would read as another, unless it is all that there is.
    let whole_words =
        shown.trim_end_matches(|it: char| it.is_alphanumeric() && rest.starts_with(char::is_alphanumeric));
    let shown =
        if rest.is_empty() || !whole_words.contains(char::is_alphanumeric) { shown } else { whole_words.trim_end() };
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// A file's name for a message, with control characters escaped.
#[cfg(feature = "cli")]
pub fn printable(name: &str) -> String {
    name.chars()
        .map(|symbol| if symbol.is_control() { symbol.escape_debug().to_string() } else { symbol.into() })
        .collect()
}
