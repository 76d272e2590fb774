//! The words that people and programs write around boards: labels, calls and titles.
//!
//! Such words are passed over, so a mistake here would drop a record and shift every later answer. Hence the one rule
//! for all of them: they never hold a board.

use super::{
    Cells, Class, MAX_DEPTH, Role, Rules, VARIETY, chars, class, different_tiles, folded, holds_board, is_marked,
    is_missing, names, square_side,
};

/// A line, parted into its label and the rest.
pub struct Labelled<'a> {
    /// Empty if there is none.
    pub label: &'a [u8],
    pub rest: &'a [u8],
    /// Those of the rest.
    pub cells: Cells,
    /// What the label calls the board.
    pub role: Role,
}

impl<'a> Labelled<'a> {
    /// A label ends in `:` or `=`, or is the name of a call. It is taken off only if cells are left, or a missing value.
    pub fn split(line: &'a [u8], rules: &Rules<'_>) -> Labelled<'a> {
        let whole = Labelled::new(&[], line, rules);
        if whole.cells.fault.is_none() || whole.cells.depth > MAX_DEPTH {
            return whole;
        }
        let cut_at = |len: usize| {
            let labelled = has_letter(&line[..len])
                .then(|| Labelled::new(&line[..len], without_statement_end(&line[len..]), rules));
            labelled.filter(|it| it.is_harmless(rules))
        };
        // Code has too many forms to list, but what stands before a bracketed board is a label if it has no item.
        let head = line.iter().take(200).take_while(|&&byte| byte != b',');
        let brackets =
            head.enumerate().filter(|(_, byte)| b"([{".contains(byte)).take(8).filter_map(|(at, _)| cut_at(at));
        let mut in_code = brackets.filter(|it| {
            it.label.iter().filter(|byte| byte.is_ascii_digit()).count() <= 3 && rules.board(&it.cells).is_ok()
        });
        match cut_at(label_len(line)) {
            Some(usual) if usual.cells.fault.is_none() && usual.has_cells(rules) => usual,
            usual => in_code.next().or(usual.filter(|usual| usual.has_cells(rules))).unwrap_or(whole),
        }
    }

    /// The same, whatever the rest holds.
    pub fn split_anyway(line: &'a [u8], rules: &Rules<'_>) -> Labelled<'a> {
        let (label, rest) = line.split_at(label_len(line));
        Labelled::new(label, rest, rules)
    }

    fn new(label: &'a [u8], rest: &'a [u8], rules: &Rules<'_>) -> Labelled<'a> {
        let role = if label.is_empty() { Role::Unnamed } else { Role::of(&folded(label), rules.options.pairs) };
        Labelled { label, rest, cells: rules.cells(rest), role }
    }

    pub fn is_goal(&self) -> bool {
        self.role == Role::Goal
    }

    /// Whether the label may be passed over: it has a letter, and nothing like the board after it.
    pub fn is_harmless(&self, rules: &Rules<'_>) -> bool {
        has_letter(self.label)
            && !holds_board(self.label, rules)
            && !holds_board(self.label, &rules.at_shown(&self.cells))
    }

    /// The halves of a line such as `start=283104765, goal=123804765`, of which one may be a bad board.
    pub fn start_and_goal(line: &'a [u8], rules: &Rules<'_>) -> Option<[Labelled<'a>; 2]> {
        let is_separator = |byte: &u8| b" \t,;".contains(byte);
        let words = (1..line.len()).filter(|&at| is_separator(&line[at - 1]) && line[at].is_ascii_alphabetic());
        let part = |half: &'a [u8]| Labelled::split_anyway(half, rules);
        words.take(8).find_map(|at| {
            let end = line[..at].iter().rposition(|byte| !is_separator(byte))? + 1;
            let (start, goal) = (part(&line[..end]), part(&line[at..]));
            let is_start = start.cells.count >= 4 && start.role != goal.role;
            let is_goal = announced(goal.label, rules) != Role::Unnamed && !goal.label.iter().any(u8::is_ascii_digit);
            let has_board = rules.board(&start.cells).is_ok() || rules.board(&goal.cells).is_ok();
            (is_start && is_goal && has_board && start.is_harmless(rules)).then_some([start, goal])
        })
    }

    /// Whether the rest is meant as a row or as boards, rightly or not. `Seed: 123` and `Due: 12/03` are neither.
    fn has_cells(&self, rules: &Rules<'_>) -> bool {
        let Labelled { rest, cells, .. } = self;
        let names_board = names::is_board(&folded(self.label)) || self.role != Role::Unnamed;
        let is_parted = cells.fault.is_none() && (!cells.is_packed || names_board);
        let is_row = rules.is_row(cells)
            && different_tiles(cells.tiles(), rules.assumed_shape().cells().max(16) - 1) == cells.count;
        let is_absent =
            names_board && (is_missing(rest) && !announces(&[self.label, rest].concat()) || rest.trim_ascii() == b"[]");
        let is_unmarked = names_board && cells.count >= 4 && !cells.is_packed;
        let is_board = rules.resembles_board(cells, 2)
            || holds_board(rest, rules)
            || cells.count > 4 && rules.board(cells).is_ok()
            || self.is_whole(rules);
        is_absent || is_board || is_parted && (is_row || is_marked(cells) || is_unmarked)
    }

    /// Whether the rest has the cells of one board or of several.
    fn is_whole(&self, rules: &Rules<'_>) -> bool {
        let Cells { count, fault, .. } = self.cells;
        let is_several = |cells: usize| count > 0 && count.is_multiple_of(cells);
        let is_open = rules.shape().is_none() && !self.cells.is_packed;
        let mut squares = (2..=count.isqrt()).map(|side| side * side).filter(|&cells| square_side(cells).is_some());
        fault.is_none() && (is_several(rules.assumed_shape().cells()) || is_open && squares.any(is_several))
    }

    /// Whether it has a label, and is not rather a record such as `note:,123406758` or `h=1,123406758`.
    pub fn is_no_record(&self, rules: &Rules<'_>) -> bool {
        let is_delimiter = |byte: &u8| b",;|\t".contains(byte);
        let is_bracketed = self.rest.trim_ascii_start().first().is_some_and(|first| b"[({".contains(first));
        let has_fields =
            self.label.iter().any(is_delimiter) || self.rest.first().is_some_and(|first| b",;|".contains(first));
        let is_clean = self.is_whole(rules) || rules.is_row(&self.cells) || rules.board(&self.cells).is_ok();
        let ends_field =
            self.label.contains(&b'\t') || self.label.iter().rfind(|it| !b" \"".contains(it)).is_some_and(is_delimiter);
        !self.label.is_empty() && (is_bracketed && !ends_field || is_clean && !has_fields)
    }

    /// Whether the label or an open bracket leaves no doubt that a board starts here.
    pub fn is_of_board(&self) -> bool {
        let count = |kind: Class| chars(self.rest).filter(|&(_, symbol)| class(symbol) == kind).count();
        names::is_board(&folded(self.label)) || self.role != Role::Unnamed || count(Class::Open) > count(Class::Close)
    }

    pub fn is_of_row(&self) -> bool {
        folded(self.label).to_lowercase().contains("row")
    }
}

/// Up to the last `:` or `=`, and then over the names of calls.
fn label_len(line: &[u8]) -> usize {
    let before_options = &line[..memchr::memmem::find(line, b"dtype").unwrap_or(line.len())];
    let mut len = 0;
    let mut symbols = chars(before_options).peekable();
    while let Some((_, symbol)) = symbols.next() {
        if matches!(symbol, ':' | '=') {
            // Markdown's bold type may end after the colon.
            while before_options.starts_with(b"**") && symbols.next_if(|&(_, symbol)| symbol == '*').is_some() {}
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

/// Drops the `;`, `,` or Prolog's `.` after a closing bracket, and a `//` comment after that.
fn without_statement_end(text: &[u8]) -> &[u8] {
    let comment =
        memchr::memmem::find(text, b"//").filter(|&at| text[at..].iter().filter(|it| it.is_ascii_digit()).count() < 4);
    match text[..comment.unwrap_or(text.len())].trim_ascii_end() {
        [statement @ .., b';' | b',' | b'.'] if statement.last().is_some_and(|last| b")]}".contains(last)) => statement,
        _ => text,
    }
}

/// Whether a line above the first board may be passed over. It has no digit, or else a word and too few different
/// digits to hide a board. Numbered column names don't count.
pub fn is_title(line: &[u8], cells: &Cells, rules: &Rules<'_>) -> bool {
    let text = folded(line);
    let is_column_name = |field: &&str| {
        let field = field.trim_matches([' ', '"', ']', ')']);
        field.starts_with(char::is_alphabetic) && (1..=6).contains(&field.matches(char::is_numeric).count())
    };
    let delimiters: &[char] = if text.contains(['\t', ';', ',', '|']) { &['\t', ';', ',', '|'] } else { &[' '] };
    let has_column_names = text.split(delimiters).filter(is_column_name).count() > 2;
    let rest: String = text.split(delimiters).filter(|part| !has_column_names || !is_column_name(part)).collect();

    let digits = ('0'..='9').filter(|&digit| rest.contains(digit)).count();
    let has_word = text.chars().zip(text.chars().skip(1)).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
    let is_wordy = (has_word || announces(line)) && digits < VARIETY && cells.fault.is_some();
    !line.contains(&0) && cells.depth <= MAX_DEPTH && (digits == 0 || is_wordy) && !holds_board(line, rules)
}

/// Whether a line between boards of several lines may be passed over. It must not be a row with a typing error, either.
pub fn is_label_line(line: &[u8], cells: &Cells, rules: &Rules<'_>) -> bool {
    let shape = rules.assumed_shape();
    let text = folded(line);
    let words: Vec<&str> = text.split(|symbol| class(symbol) != Class::Word).filter(|word| !word.is_empty()).collect();
    let is_cell =
        |word: &&&str| is_missing(word.as_bytes()) || rules.options.spelling().tile(word.as_bytes(), shape).is_ok();
    let has_word =
        words.iter().any(|word| word.chars().filter(|symbol| symbol.is_alphabetic()).count() > 1 && !is_cell(&word));
    let is_row =
        words.len() <= shape.columns() + 1 && words.iter().filter(is_cell).count() >= 2.max(shape.columns() - 1);
    // A trace's figures, such as `g=12 h=10 nodes=45678`, may have many digits, but none has enough for a board.
    let has_figures = text.contains([':', '='])
        && words.iter().all(|word| word.matches(char::is_numeric).count() < VARIETY)
        && words.iter().filter(is_cell).count() <= shape.columns();
    let is_harmless = is_title(line, cells, rules) || has_figures && !holds_board(line, rules);
    (announces(line) || has_word && (!is_row || text.contains(':'))) && is_harmless
}

/// What a title or label line calls the board under it.
pub fn announced(line: &[u8], rules: &Rules<'_>) -> Role {
    let text = folded(line);
    let is_assignment = text.contains('=') && announces(line);
    let is_name = (announces(line) || !text.contains([':', '=', ','])) && names::describes_board(&text);
    if is_name || is_assignment { Role::of(&text, rules.options.pairs) } else { Role::Unnamed }
}

/// Whether the line is just a label for the start or the goal of a pair.
pub fn announces_half(line: &[u8], rules: &Rules<'_>) -> bool {
    announces(line) && (announced(line, rules) != Role::Unnamed || names::is_board(&folded(line)))
}

/// Whether both lines have a label with the same words, as `Case 1:` and `Case 2:` do.
pub fn are_alike(first: &[u8], second: &[u8]) -> bool {
    let letters = |line: &[u8]| folded(&line[..label_len(line)]).replace(|symbol: char| !symbol.is_alphabetic(), "");
    !letters(first).is_empty() && letters(first) == letters(second)
}

/// Whether the line is a label with nothing after it but opening brackets or Markdown.
pub fn announces(line: &[u8]) -> bool {
    let label = folded(&line[..label_len(line)]);
    let rest = chars(&line[label_len(line)..]).map(|(_, symbol)| symbol);
    label.contains([':', '=']) && has_letter(line) && rest.into_iter().all(|it| class(it) != Class::Word || it == '*')
}

fn has_letter(text: &[u8]) -> bool {
    chars(text).any(|(_, symbol)| symbol.is_alphabetic())
}
