//! What may mark an answer in a reply. Tags and labels are matched in any case.

use std::ops::Range;

use super::json;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Element,
    Box,
    /// The label `Answer`.
    Answer,
    /// `Solution`, `Path` or `Moves`.
    Label,
    /// "The answer is".
    Phrase,
    Fence,
    Json,
}

#[derive(Clone)]
pub struct Mark {
    pub kind: Kind,
    pub whole: Range<usize>,
    /// What it encloses. A label encloses nothing, and a mark that is never closed has `None`.
    pub inside: Option<Range<usize>>,
}

impl Mark {
    pub fn is_label(&self) -> bool {
        matches!(self.kind, Kind::Answer | Kind::Label | Kind::Phrase)
    }
}

/// A block that never closes runs to the end, and one that never opens began in the prompt.
pub fn without_thoughts(mut reply: &str) -> String {
    let mut kept = String::new();
    let mut is_thinking = false;
    while let Some(at) = reply.find('<') {
        let name = reply[at + 1..].strip_prefix('/');
        let after = ["think>", "thinking>"].iter().find_map(|tag| strip_prefix(name.unwrap_or(&reply[at + 1..]), tag));
        if !is_thinking {
            kept.push_str(&reply[..at + usize::from(after.is_none())]);
        }
        if after.is_some() {
            if name.is_some() && !is_thinking {
                kept.clear();
            }
            is_thinking = name.is_none();
        }
        reply = after.unwrap_or(&reply[at + 1..]);
    }
    if is_thinking { kept } else { kept + reply }
}

/// The marks in order. What one encloses is not searched for others.
pub fn find(reply: &str) -> Vec<Mark> {
    let lower = reply.to_ascii_lowercase();
    let mut marks: Vec<Mark> = Vec::new();
    let (mut at, mut starts_line) = (0, true);
    while let Some(symbol) = reply[at..].chars().next() {
        let text = &lower[at..];
        let found = match symbol {
            '<' => element(text),
            '\\' => boxed(text),
            '`' => fence(text, symbol),
            '~' if starts_line => fence(text, symbol),
            '{' | '[' if starts_line => json::line(&reply[at..]).map(|len| (Kind::Json, len, Some(0..len))),
            _ => label(&lower[..at], text),
        };
        let Some((kind, len, inside)) = found else {
            starts_line = symbol == '\n' || starts_line && is_padding(symbol);
            at += symbol.len_utf8();
            continue;
        };
        let mark = Mark { kind, whole: at..at + len, inside: inside.map(|it| at + it.start..at + it.end) };
        (at, starts_line) = (at + len, mark.is_label());
        marks.push(mark);
    }
    marks
}

/// A mark's kind and length, and what it encloses.
type Found = Option<(Kind, usize, Option<Range<usize>>)>;

fn element(text: &str) -> Found {
    let [open, close] = ["<answer>", "</answer>"];
    let rest = text.strip_prefix(open)?;
    Some(match rest[..rest.find(open).unwrap_or(rest.len())].find(close) {
        Some(len) => (Kind::Element, open.len() + len + close.len(), Some(open.len()..open.len() + len)),
        None => (Kind::Element, open.len(), None),
    })
}

fn boxed(text: &str) -> Found {
    let inside = text.strip_prefix("\\boxed")?.trim_start().strip_prefix('{')?;
    let start = text.len() - inside.len();
    let mut depth = 1_usize;
    // Looking no further than the next box keeps the time linear.
    let len = inside[..inside.find("\\boxed").unwrap_or(inside.len())].find(|symbol| {
        depth = depth + usize::from(symbol == '{') - usize::from(symbol == '}');
        depth == 0
    });
    Some((Kind::Box, start + len.map_or(0, |len| len + 1), len.map(|len| start..start + len)))
}

fn fence(text: &str, symbol: char) -> Found {
    let code = text.trim_start_matches(symbol);
    let start = text.len() - code.len();
    (start >= 3).then(|| match code.find(&text[..start]) {
        Some(len) => (Kind::Fence, 2 * start + len, Some(start..start + len)),
        None => (Kind::Fence, text.len(), None),
    })
}

/// A label has a colon, or a line to itself.
fn label(before: &str, text: &str) -> Found {
    let words = [("answer", Kind::Answer), ("solution", Kind::Label), ("path", Kind::Label), ("moves", Kind::Label)];
    let (after, kind) = words.into_iter().find_map(|(word, kind)| Some((text.strip_prefix(word)?, kind)))?;
    if before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric) {
        return None;
    }
    let found = |kind, rest: &str| Some((kind, text.len() - rest.len(), Some(0..0)));
    let rest = after.trim_start_matches(is_padding);
    let after_is = rest.strip_prefix("is").filter(|rest| !rest.starts_with(char::is_alphanumeric));
    let rest = after_is.map_or(rest, |rest| rest.trim_start_matches(is_padding));
    if let Some(answer) = rest.strip_prefix([':', '：']) {
        return found(kind, answer.trim_start_matches(['*', '_']));
    }
    // A remark such as `(2 moves):` is read with the answer.
    let closed = rest.strip_prefix('(').and_then(|remark| remark[remark.find(['(', ')'])?..].strip_prefix(')'));
    let before = before.trim_end_matches(is_padding);
    let before = before.strip_suffix("final").unwrap_or(before);
    let before = before.trim_end_matches(|symbol: char| !symbol.is_alphanumeric() && symbol != '\n');
    if closed.is_some_and(|closed| closed.trim_start_matches(is_padding).starts_with(':'))
        || (before.is_empty() || before.ends_with('\n')) && rest.starts_with('\n')
    {
        return found(kind, rest);
    }
    found(Kind::Phrase, after_is.filter(|_| kind == Kind::Answer)?)
}

pub fn is_padding(symbol: char) -> bool {
    matches!(symbol, '*' | '_' | '`' | ' ' | '\t' | '\u{A0}')
}

fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}
