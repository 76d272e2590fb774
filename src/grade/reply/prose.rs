//! Tells moves from the prose around them, by their words alone.

use crate::grade::{
    reading::Reading,
    written::{
        Task, statistics,
        tokens::{is_directions, names_direction},
        words::{self, STEP_WORDS, UNITS, Word, is_one_of},
    },
};

/// The words of a text. The `ll` of "you'll" is none.
fn all(text: &str) -> impl Iterator<Item = &str> {
    let is_apostrophe = |symbol| matches!(symbol, '\'' | '’');
    let stretches = text.split(move |symbol: char| !symbol.is_alphanumeric() && !is_apostrophe(symbol));
    stretches.map(move |word| word.trim_matches(is_apostrophe)).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is one of those that stand between moves.
fn is_filler(word: &str) -> bool {
    Word::of(word).is_some() || is_one_of(word, STEP_WORDS) || is_one_of(word, UNITS)
}

/// Whether a text has no words but those that stand between moves.
pub fn is_empty(text: &str) -> bool {
    !words::has_arrow(text) && all(text).all(is_filler)
}

/// Whether a text has moves or cells, and no other words but those that stand between them.
pub fn is_only_moves(text: &str) -> bool {
    let is_cells = |word: &str| word.chars().all(|it| it.is_ascii_digit() || "xXb".contains(it));
    let is_known = |word| is_filler(word) || is_directions(word) || is_cells(word) || is_one_of(word, "none null");
    all(text).all(is_known) && (has_direction(text) || text.contains(|it: char| it.is_ascii_digit()))
}

pub fn has_direction(text: &str) -> bool {
    let names_one = |word: &str| !word.contains(['\'', '’']) && words::parts(word).any(names_direction);
    words::has_arrow(text) || all(text).any(names_one)
}

/// Whether a text has a direction, or a tile that it says to move. With `are_tiles`, a number that comes first or
/// follows another is a move too.
pub fn has_move(text: &str, are_tiles: bool) -> bool {
    let mut rest = all(text).peekable();
    let mut is_due = are_tiles;
    while let Some(word) = rest.next() {
        if is_due && is_number(word) && !rest.peek().is_some_and(|unit| is_one_of(unit, UNITS)) {
            return true;
        }
        is_due = match Word::of(word) {
            Some(Word::Verb) => !is_one_of(word, "moves"),
            Some(Word::Link) => is_due || !is_one_of(word, "and"),
            Some(Word::Tile | Word::The) => is_due,
            _ => are_tiles && is_number(word),
        };
    }
    has_direction(text)
}

/// Whether the first word that is no filler is a move.
pub fn starts_with_move(text: &str) -> bool {
    all(text).find(|word| !is_filler(word)).is_some_and(|word| is_directions(word) || is_number(word))
}

/// Whether a line is a program's statistics, even among tile numbers.
pub fn is_statistic(line: &str, task: Task<'_>) -> bool {
    statistics::read(line, Reading::Numbers, task.cells()).is_some()
}

/// The text up to the end of its first line or sentence. The full stop of `1.` ends none.
pub fn sentence(text: &str) -> &str {
    let ends = text.match_indices(['\n', '.', '!', '?', '。']);
    let mut ends = ends.filter(|&(at, mark)| {
        let is_step = || at < 12 && all(&text[..at]).filter(|word| !is_filler(word)).map(is_number).eq([true]);
        matches!(mark, "\n" | "。") || text[at + 1..].trim_start_matches(['*', '_']).starts_with(' ') && !is_step()
    });
    &text[..ends.next().map_or(text.len(), |(at, mark)| at + mark.len())]
}

/// The text up to the first empty line below its first.
pub fn paragraph(text: &str) -> &str {
    let lines =
        text.split_inclusive('\n').enumerate().take_while(|(index, line)| *index == 0 || !line.trim().is_empty());
    &text[..lines.map(|(_, line)| line.len()).sum()]
}
