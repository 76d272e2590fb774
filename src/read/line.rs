//! What a line is before its cells are read.

use super::{
    Class, Halt, Rules, Spelling, Window, chars, class, holds_board, is_named_missing, is_rule, trim_separators,
};

#[derive(Clone, Copy)]
pub enum Line<'a> {
    /// Empty, a rule, a code fence, the end of an array, or just delimiters and brackets.
    Gap,
    /// Too little for a rule, such as `-` or `""`. It parts grids, but in a list it stands for a board.
    Dash,
    Comment,
    End,
    /// Anything else, without its comment.
    Data(&'a [u8]),
}

impl<'a> Line<'a> {
    pub fn classify(line: &'a [u8], rules: &Rules<'_>) -> Line<'a> {
        let comment = comment(line, rules).filter(|_| !is_heading_with_board(line, rules));
        let data = &line[..comment.unwrap_or(line.len())];
        if is_fence(data) || is_options(data, rules) {
            Line::Gap
        } else if !is_rule(data) {
            let is_end = trim_separators(data).eq_ignore_ascii_case(b"end") && !data.contains(&b'"');
            if is_end { Line::End } else { Line::Data(data) }
        } else if comment.is_some() {
            if data.contains(&b'"') { Line::Data(line) } else { Line::Comment }
        } else if is_dash(data) {
            Line::Dash
        } else {
            Line::Gap
        }
    }
}

fn is_heading_with_board(line: &[u8], rules: &Rules<'_>) -> bool {
    let Some(heading) = line.trim_ascii_start().strip_prefix(b"##") else { return false };
    let last = heading.rsplit(|byte| b"#:=".contains(byte)).next().unwrap_or_default();
    holds_board(heading, rules) || rules.board(&rules.cells(last)).is_ok()
}

/// Where the line's comment starts.
#[inline]
fn comment(line: &[u8], rules: &Rules<'_>) -> Option<usize> {
    let (first, spelling) = (memchr::memchr(b'#', line)?, &rules.options.spelling());
    let sure = memchr::memchr_iter(b'#', line).find(|&at| opens_comment(&line[at..], spelling));
    let has_other_use = spelling.blank.is_some_and(|blank| blank.starts_with('#'));
    if sure != Some(first) && !has_other_use && is_remark(line.split_at(first), rules) { Some(first) } else { sure }
}

/// Whether `##` or `#1st` starts a comment. It does not in `Case #1`, in the field `#1,` or before cells.
fn is_remark((before, remark): (&[u8], &[u8]), rules: &Rules<'_>) -> bool {
    let follows_word =
        before.trim_ascii_end().last_chunk::<2>().is_some_and(|end| end.iter().all(u8::is_ascii_alphabetic));
    let is_field = remark.get(first_word(remark).len()).is_some_and(|next| b",;|\t".contains(next));
    let is_long = |number: &[u8]| 2 * number.len() > rules.assumed_shape().cells().clamp(4, 9);
    let after_label = remark.rsplit(|byte| b"#:".contains(byte)).next().unwrap_or_default();
    let has_cells = remark.split(|byte| !byte.is_ascii_digit()).any(is_long)
        || rules.is_row(&rules.cells(after_label))
        || holds_board(remark, rules);
    let has_mark = remark.get(1).is_some_and(|&next| next == b'#' || next.is_ascii_digit()) && !is_rule(remark)
        || remark.trim_ascii_end() == b"##" && !before.is_empty();
    has_mark && before.last().is_none_or(u8::is_ascii_whitespace) && !follows_word && !is_field && !has_cells
}

/// Whether the line is just the `dtype=uint8)` of an array that wraps.
fn is_options(line: &[u8], rules: &Rules<'_>) -> bool {
    line.trim_ascii_start().starts_with(b"d") && line.contains(&b')') && rules.cells(line).count == 0
}

/// `text` starts with `#`.
fn opens_comment(text: &[u8], spelling: &Spelling<'_>) -> bool {
    let mut after = chars(&text[1..]).map(|(_, symbol)| symbol);
    if spelling.blank == Some("#") {
        return after.find(|&symbol| symbol != ' ').is_some_and(char::is_alphabetic) && !starts_with_error(text);
    }
    let is_blank = |blank: &str| first_word(text).eq_ignore_ascii_case(blank.as_bytes());
    after.next().is_none_or(|symbol| symbol.is_whitespace() || symbol.is_alphabetic())
        && !spelling.blank.is_some_and(is_blank)
        && !starts_with_error(text)
}

fn first_word(text: &[u8]) -> &[u8] {
    &text[..chars(text).find(|&(_, symbol)| class(symbol) != Class::Word).map_or(text.len(), |(at, _)| at)]
}

fn starts_with_error(text: &[u8]) -> bool {
    const LONGEST: usize = 40;
    text[..text.len().min(LONGEST)].split(|byte| b",;\t|\"".contains(byte)).next().is_some_and(is_named_missing)
}

fn is_fence(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let language = line.strip_prefix(b"```").or_else(|| line.strip_prefix(b"~~~"));
    language.is_some_and(|name| name.iter().all(|byte| byte.is_ascii_alphabetic() || b"`~+ ".contains(byte)))
}

/// Of a line with no cell: whether it has quotes, or marks of which no field has three.
fn is_dash(line: &[u8]) -> bool {
    let marks = |text: &[u8]| chars(text).filter(|&(_, it)| class(it) == Class::Word && it != '\x1A').count();
    let is_under_markdown_header = matches!(line.trim_ascii(), [b'|', .., b'|']);
    let is_long = line.split(|byte| b",;\t".contains(byte)).any(|field| marks(field) >= 3);
    line.iter().any(|byte| b"\"'".contains(byte)) || marks(line) > 0 && !is_long && !is_under_markdown_header
}

/// The lines of data after the one where the window stands.
pub fn data_after<'a>(window: &Window<'a>, rules: &Rules<'_>) -> impl Iterator<Item = Result<&'a [u8], Halt>> {
    let lines = window.following().map(|next| next.map(|(_, line)| Line::classify(line, rules)));
    lines.take_while(|line| !matches!(line, Ok(Line::End))).filter_map(|line| match line {
        Ok(Line::Data(data)) => Some(Ok(data)),
        line => line.err().map(Err),
    })
}
