//! A program's statistics: lines such as `Nodes: 214` and `0.031 seconds`, above or below its moves.

use super::{
    claims,
    numbering::STEP_WORDS,
    words::{self, UNITS, Word, is_one_of},
};
use crate::grade::reading::Reading;

/// What a search is measured in. Beside one of these, a number is no tile, step or count of moves.
const MEASURES: &str = "node nodes states expanded expansions explored generated visited iterations queue frontier \
    fringe open closed max per search cost depth distance heuristic manhattan misplaced inversions time runtime \
    elapsed cpu s sec secs second seconds ms milliseconds us µs microseconds ns minutes memory ram bytes kb mb gb";
/// These may say that a move is made again, or whether there is a solution.
const DOUBTS: [&str; 7] = ["x", "times", "repeat", "more", "again", "solvable", "solvability"];

/// How many moves a text says that it has, and the text from there on.
pub type Count<'a> = (usize, &'a str);

/// The text without the statistics at its end, or a closing count such as `(5 moves)`. Their counts join `counts`.
pub fn strip_end<'a>(whole: &'a str, reading: Reading, cells: usize, counts: &mut Vec<Count<'a>>) -> &'a str {
    let mut text = whole;
    loop {
        let filled = text.trim_end_matches(words::is_separator);
        let line = filled.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let of_line = read(&filled[line..], reading, cells).map(|found| (line, found));
        let in_brackets = || {
            let start = line + filled[line..].rfind('(')?;
            Some((start, read(&filled[start..], reading, cells).filter(|found| !found.is_empty())?))
        };
        let is_line = of_line.is_some();
        let Some((start, found)) = of_line.or_else(in_brackets) else { return text };
        counts.extend(found.into_iter().map(|moves| (moves, &whole[start..])));
        text = &text[..start];
        if !is_line {
            return text;
        }
    }
}

/// The counts of moves in a line, if it has only numbers with their names or units, and no move or claim.
pub fn read(line: &str, reading: Reading, cells: usize) -> Option<Vec<usize>> {
    if !line.contains(|it: char| it.is_ascii_digit()) || words::has_arrow(line) {
        return None;
    }
    let (mut name, mut rest) = split_at_number(line);
    let is_harmless = |text: &str| {
        let is_doubt = |word| words::names_direction(word) || is_one_of(word, &DOUBTS);
        !words::parts(text).any(is_doubt) && !claims::is_denied(text)
    };
    let mut counts = Vec::new();
    (!rest.is_empty() && is_harmless(name)).then_some(())?;
    while !rest.is_empty() {
        let (number, after) = split_number(rest);
        let (between, next) = split_at_number(after);
        // Between two numbers, only a first word may be a unit, and not if it has the colon.
        let unit = match words::word(between.trim_start_matches([' ', '-'])) {
            _ if next.is_empty() => between,
            (_, after) if after.trim_start_matches(words::is_separator).starts_with([':', '=']) => "",
            (_, after) => &between[..between.len() - after.len()],
        };
        is_harmless(between).then_some(())?;
        counts.extend(figure(name, number, unit, reading, cells)?);
        (name, rest) = (&between[unit.len()..], next);
    }
    Some(counts)
}

/// `None` unless the number is safe to pass over. Otherwise the count of moves that it is, if any.
fn figure(name: &str, number: &str, unit: &str, reading: Reading, cells: usize) -> Option<Option<usize>> {
    let has = |text, known: &[&str]| words::parts(text).any(|word| is_one_of(word, known));
    let is_measure = |word: &str| MEASURES.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let is_measured = words::parts(name).chain(words::parts(unit)).any(is_measure);
    let last = words::parts(name).last().unwrap_or_default();
    let is_moved = matches!(Word::of(last), Some(Word::Verb | Word::Tile)) && !last.ends_with(['s', 'S']);
    let is_claim = name.ends_with('-') && claims::is_nothing(&format!("-{number}")) && claims::names_answer(name);
    let is_board = reading == Reading::Boards && number.len() == cells && !number.contains(['.', ':', ',']);
    if is_moved || is_one_of(last, &STEP_WORDS) || is_claim || is_board {
        return None;
    }
    let is_total = is_one_of(last, &["total", "count"]) && (words::parts(name).count() == 1 || has(name, &UNITS));
    if has(unit, &UNITS) || !is_measured && (is_total || has(name, &["moves", "steps", "length", "len"])) {
        return number.parse().ok().filter(|_| !name.ends_with('-')).map(Some);
    }
    // A small number may be a tile or a step's, beside a word that is misspelled or unknown.
    let is_small =
        words::tile(number).is_some_and(|(tile, rest)| rest.is_empty() && usize::from(tile) < cells.max(100));
    let is_doubtful =
        reading == Reading::Boards || is_small && (reading == Reading::Numbers || !name.contains([':', '=']));
    let is_nameless = words::parts(name).chain(words::parts(unit)).all(|word| Word::of(word).is_some());
    (is_measured || !(is_doubtful || is_nameless || claims::announces_answer(name))).then_some(None)
}

/// Splits before the first number that is no part of a name, as that of `h2` is.
fn split_at_number(text: &str) -> (&str, &str) {
    let mut is_in_word = false;
    let at = text
        .find(|symbol: char| !std::mem::replace(&mut is_in_word, symbol.is_alphanumeric()) && symbol.is_ascii_digit());
    text.split_at(at.unwrap_or(text.len()))
}

/// Splits after a number such as `1,024`, `1.5e-3` or `0:01.5`.
fn split_number(text: &str) -> (&str, &str) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut rest = &text[digits(text)..];
    while let Some(after) = [".", ":", ",", "e", "e-", "e+", "E-", "E+"].iter().find_map(|&joint| {
        rest.strip_prefix(joint).filter(|after| if joint == "," { digits(after) == 3 } else { digits(after) > 0 })
    }) {
        rest = &after[digits(after)..];
    }
    text.split_at(text.len() - rest.len())
}
