//! What may mark an answer in a reply. Tags and labels are matched in any case.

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

#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub kind: Kind,
    pub whole: &'a str,
    /// What it encloses. A label encloses nothing, and a mark that is never closed has `None`.
    pub inside: Option<&'a str>,
    /// The reply up to it and after it,
    pub above: &'a str,
    pub below: &'a str,
    /// and the same only as far as the marks beside it.
    pub before: &'a str,
    pub after: &'a str,
}

/// A block that never closes runs to the end, and one that never opens began in the prompt.
pub fn without_thoughts(reply: &str) -> String {
    let lower = reply.to_ascii_lowercase();
    let tag = |at: usize| {
        ["<think>", "<thinking>", "</think>", "</thinking>"].into_iter().find(|it| lower[at..].starts_with(it))
    };
    // The start of the text that is no thought, unless a block is open.
    let (mut kept, mut start) = (String::new(), Some(0));
    for (at, tag) in lower.match_indices('<').filter_map(|(at, _)| Some((at, tag(at)?))) {
        let closes = tag.starts_with("</");
        match start {
            Some(_) if closes => kept.clear(),
            Some(start) => kept.push_str(&reply[start..at]),
            None => {}
        }
        start = closes.then_some(at + tag.len());
    }
    kept + start.map_or("", |start| &reply[start..])
}

/// The marks in order, of those that are real. What one encloses is not searched for others.
pub fn find<'a>(reply: &'a str, is_real: impl Fn(&Mark<'a>) -> bool) -> Vec<Mark<'a>> {
    let lower = reply.to_ascii_lowercase();
    let mut marks = Vec::new();
    let (mut at, mut starts_line) = (0, true);
    while let Some(symbol) = reply[at..].chars().next() {
        let (above, text) = reply.split_at(at);
        let found = match symbol {
            '<' => element(&lower[at..]),
            '\\' => boxed(&lower[at..]),
            '`' | '~' if symbol == '`' || starts_line => fence(text, symbol),
            '{' | '[' if starts_line => json::line(text).map(|len| (Kind::Json, 0, Some((len, 0)))),
            _ => label(&lower[..at], &lower[at..]),
        };
        let Some((kind, open, closed)) = found else {
            starts_line = symbol == '\n' || starts_line && is_padding(symbol);
            at += symbol.len_utf8();
            continue;
        };
        let (whole, below) = text.split_at(open + closed.map_or(0, |(inside, close)| inside + close));
        let inside = closed.map(|(inside, _)| &whole[open..open + inside]);
        marks.push(Mark { kind, whole, inside, above, below, before: above, after: below });
        (at, starts_line) = (at + whole.len(), matches!(kind, Kind::Answer | Kind::Label | Kind::Phrase));
    }
    let real = bounded(marks).into_iter().filter(is_real);
    bounded(real.map(|mark| Mark { before: mark.above, after: mark.below, ..mark }).collect())
}

/// Ends the text around each mark at the marks beside it.
fn bounded(mut marks: Vec<Mark<'_>>) -> Vec<Mark<'_>> {
    for index in 1..marks.len() {
        let (last, next) = (marks[index - 1], marks[index]);
        let between = &next.above[last.above.len() + last.whole.len()..];
        (marks[index - 1].after, marks[index].before) = (between, between);
    }
    marks
}

/// A mark's kind, the length of what opens it and, if it is closed, those of what it encloses and what closes it.
type Found = Option<(Kind, usize, Option<(usize, usize)>)>;

fn element(text: &str) -> Found {
    let [open, close] = ["<answer>", "</answer>"];
    let rest = text.strip_prefix(open)?;
    let len = rest[..rest.find(open).unwrap_or(rest.len())].find(close);
    Some((Kind::Element, open.len(), len.map(|len| (len, close.len()))))
}

fn boxed(text: &str) -> Found {
    let inside = text.strip_prefix("\\boxed")?.trim_start().strip_prefix('{')?;
    let mut depth = 1_usize;
    // Looking no further than the next box keeps the time linear.
    let len = inside[..inside.find("\\boxed").unwrap_or(inside.len())].find(|symbol| {
        depth = depth + usize::from(symbol == '{') - usize::from(symbol == '}');
        depth == 0
    });
    Some((Kind::Box, text.len() - inside.len(), len.map(|len| (len, 1))))
}

fn fence(text: &str, symbol: char) -> Found {
    let code = text.trim_start_matches(symbol);
    let start = text.len() - code.len();
    (start >= 3).then(|| match code.find(&text[..start]) {
        Some(len) => (Kind::Fence, start, Some((len, start))),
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
    let found = |kind, rest: &str| Some((kind, text.len() - rest.len(), Some((0, 0))));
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
