//! Splits text at its separators, and notes what the separators say about rows and empty cells.

use super::{
    room::{Piece, Room},
    symbols::{self, Class, Classes},
};

/// What programs write before the bracket of an array, a row or a number.
const WRAPPERS: [&[u8]; 11] = [
    b"array",
    b"tensor",
    b"matrix",
    b"np.",
    b"numpy.",
    b"torch.",
    b"list",
    b"tuple",
    b"row",
    b"List.of",
    b"Arrays.asList",
];

#[derive(Default)]
pub struct Words<R> {
    pub kept: R,
    /// It may be more than there is room for.
    pub count: usize,
    /// The lines that have words, and the most words in one.
    pub extent: (usize, usize),
    /// Whether a row mark has come since the last word.
    is_marked: bool,
    is_after: [bool; 2],
    has_quote_or_bar: bool,
    /// Whether two commas have nothing between them.
    pub has_empty_field: bool,
    /// The most brackets open at once.
    pub depth: usize,
    /// Empty stretches between two walls, and between a wall and a line's end: how many, and the word after the last.
    holes: [(usize, usize); 2],
    /// Whether a wall parts every two words of a line, as in a grid or box.
    is_walled: bool,
    wall: Option<char>,
}

const INNER: usize = 0;
const EDGE: usize = 1;
const QUOTE: usize = 0;
const BAR: usize = 1;

impl<R: Room> Words<R> {
    pub fn split(text: &[u8], dashes_part: bool) -> Words<R> {
        let classes = Classes::of(text);
        let mut words = Words { is_walled: true, wall: wall(text, classes), ..Words::default() };
        let (mut offset, mut open) = (0, 0);
        while offset < text.len() {
            let rest = &text[offset..];
            let line_end = || rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let line = classes.has(Class::RowMark).then(line_end).flatten().map_or(rest, |end| &rest[..=end]);
            if line.len() == text.len() || !symbols::is_rule(line) {
                let before = words.count;
                words.split_line(line, offset, &mut open, dashes_part);
                let (lines, widest) = words.extent;
                words.extent = (lines + usize::from(words.count > before), widest.max(words.count - before));
            } else {
                let classes = symbols::chars(line).map(|(_, symbol)| symbols::class(symbol));
                for bracket in classes.filter(|class| matches!(class, Class::Open | Class::Close)) {
                    words.mark(bracket, &mut open);
                }
            }
            offset += line.len();
        }
        if words.has_quote_or_bar {
            words.mark_by_quotes_or_bars();
        }
        words
    }

    /// Where nothing else marks rows, quotes or bars do if they stand between only some words, or between packed rows.
    fn mark_by_quotes_or_bars(&mut self) {
        let is_packed = self.kept.iter().all(|word| word.span.len() >= 3)
            && self.kept.iter().map(|word| word.span.len()).sum::<usize>() <= 10;
        let later = self.kept.get_mut(1..).unwrap_or_default();
        for kind in [QUOTE, BAR] {
            if !later.iter().any(|word| word.is_marked) && (is_packed || !later.iter().all(|word| word.is_after[kind]))
            {
                later.iter_mut().for_each(|word| word.is_marked = word.is_after[kind]);
            }
        }
    }

    /// The word before which the one empty cell of a grid or box would be.
    pub fn hole(&self) -> Option<usize> {
        match self.holes {
            [(1, before), _] | [(0, _), (1, before)] => self.is_walled.then_some(before),
            _ => None,
        }
    }

    /// Whether the empty cell is just a comma at the end of one line, which may have been cut off there.
    pub fn ends_in_comma(&self) -> bool {
        self.wall == Some(',') && self.extent.0 == 1 && self.hole() == Some(self.count)
    }

    fn split_line(&mut self, line: &[u8], offset: usize, open: &mut usize, dashes_part: bool) {
        let (mut at, mut previous, mut commas) = (0, None, 0);
        while at < line.len() {
            // NumPy's and PyTorch's options, such as `dtype='<U1'`, run to the end of their call.
            if line[at] == b'd' && is_option(&line[at..]) {
                let Some((len, _)) = symbols::chars(&line[at..]).find(|&(_, symbol)| symbol == ')') else { break };
                at += len;
            }
            let (start, (end, symbol, len)) = (at, word_end(line, at, dashes_part));
            at = end + len;
            if end > start && (symbol == ' ' || !is_wrapper(&line[start..end], symbol)) {
                self.is_walled &= previous != Some(Class::Word);
                self.has_empty_field |= commas > 1;
                let is_marked = core::mem::take(&mut self.is_marked);
                let is_after = core::mem::take(&mut self.is_after);
                self.kept.keep(Piece { span: offset + start..offset + end, is_marked, is_after, tile: 0 });
                (self.count, previous, commas) = (self.count + 1, Some(Class::Word), 0);
            }
            if symbol == ' ' {
                continue;
            }
            if matches!(symbol, '"' | '\'' | '|') {
                self.is_after[if symbol == '|' { BAR } else { QUOTE }] = true;
                self.has_quote_or_bar = true;
            }
            if self.wall == Some(symbol) {
                match previous.replace(Class::Wall) {
                    None => self.note_hole(EDGE),
                    Some(Class::Wall) => self.note_hole(INNER),
                    Some(_) => {}
                }
            }
            let class = class(symbol, dashes_part);
            match class {
                Class::Comma => commas += usize::from(self.count > 0),
                // Inner brackets mark the rows, so a line that ends within them only wraps.
                Class::RowMark if *open > 1 && matches!(symbol, '\n' | '\r') => commas = 0,
                Class::RowMark | Class::Open | Class::Close => {
                    self.mark(class, open);
                    commas = 0;
                }
                Class::Word | Class::Space | Class::Wall => {}
            }
        }
        if previous == Some(Class::Wall) {
            self.note_hole(EDGE);
        }
    }

    fn mark(&mut self, class: Class, open: &mut usize) {
        *open = (*open + usize::from(class == Class::Open)).saturating_sub((class == Class::Close).into());
        self.depth = self.depth.max(*open);
        self.is_marked = true;
    }

    fn note_hole(&mut self, kind: usize) {
        self.holes[kind] = (self.holes[kind].0 + 1, self.count);
    }
}

#[inline(always)]
fn class(symbol: char, dashes_part: bool) -> Class {
    if dashes_part && symbol == '-' { Class::Comma } else { symbols::class(symbol) }
}

/// The first separator from `at` on: its offset, itself, and its length. The line's end counts as a space.
#[inline(always)]
fn word_end(line: &[u8], mut at: usize, dashes_part: bool) -> (usize, char, usize) {
    if let [b'0'..=b'9', second, ..] = line[at..] {
        // Whether a tile has a second digit can't be predicted, so that is passed with no branch.
        at += 1 + usize::from(second.is_ascii_digit());
    }
    loop {
        let (symbol, len) = symbols::char_at(line, at).unwrap_or((' ', 0));
        if symbol == ' ' || class(symbol, dashes_part) != Class::Word {
            return (at, symbol, len);
        }
        at += len;
    }
}

/// What would part the cells of a grid or box. Beside bars, tabs only pad. In brackets, commas part a list.
fn wall(text: &[u8], classes: Classes) -> Option<char> {
    if classes.has(Class::Wall) {
        return Some(if symbols::chars(text).any(|(_, symbol)| symbol == '|') { '|' } else { '\t' });
    }
    (!classes.has(Class::Open) && !classes.has(Class::Close)).then_some(',')
}

/// `array(`, `np.int64(`, or the `="` with which a spreadsheet keeps a leading 0.
#[inline]
fn is_wrapper(word: &[u8], next: char) -> bool {
    match next {
        '(' => WRAPPERS.iter().any(|name| word.starts_with(name)),
        '[' => word == b"vec!",
        '"' => word == b"=",
        _ => false,
    }
}

fn is_option(text: &[u8]) -> bool {
    let after_name = text.strip_prefix(b"dtype").or_else(|| text.strip_prefix(b"device"));
    let value = after_name.and_then(|rest| rest.trim_ascii_start().strip_prefix(b"="));
    // What is passed over must not hide a board.
    value.is_some_and(|value| {
        value.iter().take_while(|&&byte| byte != b')').filter(|it| it.is_ascii_digit()).nth(3).is_none()
    })
}
