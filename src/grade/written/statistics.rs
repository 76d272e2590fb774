//! A program's statistics: lines such as `Nodes: 214` and `0.031 seconds`, above or below its moves.

use super::{
    claims,
    tokens::names_direction,
    words::{self, STEP_WORDS, UNITS, Word, digits, has_part, is_one_of},
};
use crate::grade::reading::Reading;

/// What a search is measured in. Beside one of these, a number is no tile, step or count of moves.
const MEASURES: &str = "node nodes states expanded expansions explored generated visited iterations queue frontier \
    fringe open closed max per search cost depth distance heuristic manhattan misplaced inversions time runtime \
    elapsed cpu s sec secs second seconds ms milliseconds us µs microseconds ns minutes memory ram bytes kb mb gb";
/// These may say that a move is made again, or whether there is a solution.
const DOUBTS: &str = "x times repeat more again solvable solvability";

/// How many moves a text says that it has, and the text from there on.
pub type Count<'a> = (usize, &'a str);

/// The text without the statistics at its end, or a closing count such as `(5 moves)`. Their counts join `counts`.
pub fn strip_end<'a>(whole: &'a str, reading: Reading, cells: usize, counts: &mut Vec<Count<'a>>) -> &'a str {
    let mut text = whole;
    loop {
        let filled = text.trim_end_matches(words::is_separator);
        let line = filled.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let mut take = |start: usize, found: Vec<usize>| {
            counts.extend(found.into_iter().map(|moves| (moves, &whole[start..])));
            &whole[..start]
        };
        let Some(found) = read(&filled[line..], reading, cells) else {
            let start = filled[line..].rfind('(').map_or(filled.len(), |at| line + at);
            let found = read(&filled[start..], reading, cells).filter(|found| !found.is_empty());
            return found.map_or(text, |found| take(start, found));
        };
        text = take(line, found);
    }
}

/// The counts of moves in a line, if it has only numbers with their names or units, and no move or claim.
pub fn read(line: &str, reading: Reading, cells: usize) -> Option<Vec<usize>> {
    let (mut name, mut rest) = split_at_number(line);
    let is_risky = |text| words::parts(text).any(names_direction) || has_part(text, DOUBTS) || claims::is_denied(text);
    if rest.is_empty() || words::has_arrow(line) || is_risky(name) {
        return None;
    }
    let mut counts = Vec::new();
    while !rest.is_empty() {
        let (number, after) = split_number(rest);
        let (between, next) = split_at_number(after);
        // Between two numbers, only a first word may be a unit, and not if it has the colon.
        let unit = match words::word(between.trim_start_matches([' ', '-'])) {
            _ if next.is_empty() => between,
            (_, after) if after.trim_start_matches(words::is_separator).starts_with([':', '=']) => "",
            (_, after) => &between[..between.len() - after.len()],
        };
        counts.extend(figure(name, number, unit, reading, cells).filter(|_| !is_risky(between))?);
        (name, rest) = (&between[unit.len()..], next);
    }
    Some(counts)
}

/// `None` unless the number is safe to pass over. Otherwise the count of moves that it is, if any.
fn figure(name: &str, number: &str, unit: &str, reading: Reading, cells: usize) -> Option<Option<usize>> {
    let is_measured = has_part(name, MEASURES) || has_part(unit, MEASURES);
    let last = words::parts(name).last().unwrap_or_default();
    let is_moved = matches!(Word::of(last), Some(Word::Verb | Word::Tile)) && !last.ends_with(['s', 'S']);
    let is_claim = name.ends_with('-') && is_one_of(number, "1 1.0") && has_part(name, claims::ANSWERS);
    let is_board = reading == Reading::Boards && number.len() == cells && !number.contains(['.', ':', ',']);
    if is_moved || is_one_of(last, STEP_WORDS) || is_claim || is_board {
        return None;
    }
    let is_total = is_one_of(last, "total count") && (words::parts(name).count() == 1 || has_part(name, UNITS));
    if has_part(unit, UNITS) || !is_measured && (is_total || has_part(name, "moves steps length len")) {
        return number.parse().ok().filter(|_| !name.ends_with('-')).map(Some);
    }
    // A small number may be a tile or a step's, beside a word that is misspelled or unknown.
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_small = whole.parse().is_ok_and(|it: usize| it < cells.max(100)) && fraction.bytes().all(|it| it == b'0');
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
    let mut rest = digits(text).1;
    while let Some((_, after)) = [".", ":", ",", "e", "e-", "e+", "E-", "E+"].iter().find_map(|&joint| {
        rest.strip_prefix(joint).map(digits).filter(|(it, _)| if joint == "," { it.len() == 3 } else { !it.is_empty() })
    }) {
        rest = after;
    }
    text.split_at(text.len() - rest.len())
}
