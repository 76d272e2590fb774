//! The words that people and programs write around boards: labels, calls and titles.
//!
//! Such words are passed over, so a mistake here would drop a record and shift every later answer. Hence the one rule
//! for all of them: they never hold a board.

use tilebase::{
    Size,
    internal::{Cells, Class, MAX_DEPTH, chars, class},
};

use super::{
    line::is_missing,
    names,
    rules::{Rules, different_tiles, is_marked},
};

/// A line, parted into its label and the rest.
pub struct Labelled<'a> {
    /// Empty if there is none.
    pub label: &'a [u8],
    pub rest: &'a [u8],
    /// Those of the rest.
    pub cells: Cells,
}

impl<'a> Labelled<'a> {
    /// A label ends in `:` or `=`, or is the name of a call. It is taken off only if cells are left, or a missing value.
    pub fn split(line: &'a [u8], rules: &Rules<'_>) -> Labelled<'a> {
        let whole = Labelled { label: &[], rest: line, cells: rules.cells(line) };
        if whole.cells.fault.is_none() || whole.cells.depth > MAX_DEPTH {
            return whole;
        }
        let (label, rest) = line.split_at(label_len(line));
        if !has_letter(label) || holds_board(label, rules) {
            return whole;
        }
        let rest = without_statement_end(rest);
        let cells = rules.cells(rest);
        // `Seed: 123` and `Date: 12/25/26` are no rows or boards.
        let is_parted = cells.fault.is_none() && !cells.is_packed;
        let is_row = is_parted && rules.is_row(&cells) && different_tiles(&cells, 15) == cells.count;
        let is_grid = is_parted && is_marked(&cells) || rules.resembles_board(&cells, 2);
        let is_absent = rest.iter().any(u8::is_ascii_alphabetic) && is_missing(rest) && names::is_board(&text(label));
        let has_cells = is_row || is_grid || rules.board(&cells).is_ok() || holds_board(rest, rules);
        if has_cells || is_absent { Labelled { label, rest, cells } } else { whole }
    }

    /// Whether the label or an open bracket leaves no doubt that a board starts here.
    pub fn is_of_board(&self) -> bool {
        let count = |kind: Class| chars(self.rest).filter(|&(_, symbol)| class(symbol) == kind).count();
        names::is_board(&text(self.label)) || self.is_goal() || count(Class::Open) > count(Class::Close)
    }

    pub fn is_of_row(&self) -> bool {
        text(self.label).to_lowercase().contains("row")
    }

    pub fn is_goal(&self) -> bool {
        !self.label.is_empty() && names::mentions_goal(&text(self.label))
    }
}

/// Up to the last `:` or `=`, and then over the names of calls.
fn label_len(line: &[u8]) -> usize {
    let before_options = &line[..memchr::memmem::find(line, b"dtype").unwrap_or(line.len())];
    let mut len = 0;
    let mut symbols = chars(before_options).peekable();
    while let Some((_, symbol)) = symbols.next() {
        if matches!(symbol, ':' | '=') {
            len = symbols.peek().map_or(before_options.len(), |&(at, _)| at);
        }
    }
    let mut in_name = false;
    for (at, symbol) in chars(&line[len..]).map(move |(at, symbol)| (len + at, symbol)) {
        match symbol {
            '(' | '[' | '{' if in_name => len = at,
            '(' | '[' | '{' | ']' | ' ' => {}
            _ if symbol.is_alphabetic() || in_name && (symbol.is_ascii_digit() || "_.!".contains(symbol)) => {
                in_name = true;
                continue;
            }
            _ => break,
        }
        in_name = false;
    }
    len
}

/// Drops the `;`, `,` or Prolog's `.` after a closing bracket.
fn without_statement_end(text: &[u8]) -> &[u8] {
    match text.trim_ascii_end() {
        [statement @ .., b';' | b',' | b'.'] if statement.last().is_some_and(|last| b")]}".contains(last)) => statement,
        _ => text,
    }
}

/// Whether a line above the first board may be passed over. It has no digit, or else a word and too few different
/// digits to hide a board. Numbered column names don't count.
pub fn is_title(line: &[u8], cells: &Cells, rules: &Rules<'_>) -> bool {
    let folded = text(line);
    let is_column_name = |field: &&str| {
        let field = field.trim_matches([' ', '"', ']', ')']);
        let short_numbers = field.split(|symbol: char| !symbol.is_ascii_digit()).all(|number| number.len() <= 2);
        let digits = field.matches(char::is_numeric).count();
        field.starts_with(char::is_alphabetic) && short_numbers && (1..=3).contains(&digits)
    };
    let delimiters: &[char] = if folded.contains(['\t', ';', ',', '|']) { &['\t', ';', ',', '|'] } else { &[' '] };
    let has_column_names = folded.split(delimiters).filter(is_column_name).count() > 2;
    let rest: String = folded.split(delimiters).filter(|part| !has_column_names || !is_column_name(part)).collect();

    let digits = ('0'..='9').filter(|&digit| rest.contains(digit)).count();
    let has_word = folded.chars().zip(folded.chars().skip(1)).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
    let is_wordy = (has_word || announces(line)) && digits < 7 && cells.fault.is_some() && !holds_board(line, rules);
    !line.contains(&0) && cells.depth <= MAX_DEPTH && (digits == 0 || is_wordy)
}

/// Whether a line between boards of several lines may be passed over. It must not be a row with a typing error, either.
pub fn is_label_line(line: &[u8], cells: &Cells, rules: &Rules<'_>) -> bool {
    let size = rules.assumed_size();
    let folded = text(line);
    let words: Vec<&str> =
        folded.split(|symbol| class(symbol) != Class::Word).filter(|word| !word.is_empty()).collect();
    let is_cell =
        |word: &&&str| is_missing(word.as_bytes()) || rules.options.spelling.tile(word.as_bytes(), size).is_ok();
    let has_word =
        words.iter().any(|word| word.chars().filter(|symbol| symbol.is_alphabetic()).count() > 1 && !is_cell(&word));
    let is_row = words.len() <= size.columns() + 1 && words.iter().filter(is_cell).count() >= 2.max(size.columns() - 1);
    (announces(line) || has_word && (!is_row || folded.contains(':'))) && is_title(line, cells, rules)
}

/// Whether a title or label line says that the board under it is the goal.
pub fn announces_goal(line: &[u8]) -> bool {
    names::is_goal(&text(line)) || announces(line) && names::mentions_goal(&text(line))
}

/// Whether the line is a label with nothing after it but opening brackets or Markdown.
pub fn announces(line: &[u8]) -> bool {
    let label = text(&line[..label_len(line)]);
    let rest = chars(&line[label_len(line)..]).map(|(_, symbol)| symbol);
    label.contains([':', '=']) && has_letter(line) && rest.into_iter().all(|it| class(it) != Class::Word || it == '*')
}

/// Whether the cells between any two words are a board, or all but one. A year such as 2013 is not taken for 2x2.
fn holds_board(line: &[u8], rules: &Rules<'_>) -> bool {
    let size = rules.assumed_size();
    let is_cell_or_separator = |symbol: char| symbol.is_ascii_digit() || symbol == '_' || class(symbol) != Class::Word;
    let is_board = |stretch: &str| {
        let cells = rules.cells(stretch.trim_matches(|symbol| class(symbol) != Class::Word).as_bytes());
        let different = different_tiles(&cells, cells.count.clamp(1, Size::FIFTEEN_PUZZLE.cells()) - 1);
        let may_set_size = rules.size().is_none() && (cells.count >= 6 || is_marked(&cells));
        // One cell may be a blank that is written as a letter.
        let is_near =
            size.cells() > 4 && cells.count <= size.cells() && different + 1 >= size.cells() && !cells.is_packed;
        is_near || different == cells.count && (cells.count == size.cells() || may_set_size)
    };
    let words_apart = text(line).replace(['x', 'X', '*'], "_");
    let stretches = words_apart.split(|symbol| !is_cell_or_separator(symbol));
    stretches.filter(|stretch| stretch.matches(char::is_numeric).count() >= 3).any(is_board)
}

fn has_letter(text: &[u8]) -> bool {
    chars(text).any(|(_, symbol)| symbol.is_alphabetic())
}

fn text(bytes: &[u8]) -> String {
    chars(bytes).map(|(_, symbol)| symbol).collect()
}
