//! How far an answer goes. Prose that may hold more of it is taken too, which makes it unreadable.

use super::{latex, prose};
use crate::grade::written::{
    self, Task, claims, numbering, tokens,
    words::{self, Word},
};

/// The answer that `text`, which follows a label, starts with.
pub fn after_label<'a>(text: &'a str, task: Task<'_>) -> &'a str {
    let text = text.trim_start();
    let first = prose::paragraph(text);
    let mut end = prose::sentence(first).len();
    let is_claim = claims::is_claim(&first[..end]);
    let are_tiles = !is_claim && !prose::has_direction(&first[..end]);
    while end < first.len() {
        let next = prose::sentence(&first[end..]);
        let plain = latex::plain(next);
        // Beside moves, a claim must not be lost. Beside a claim, neither says anything new.
        let is_stated = || !is_claim && (prose::is_statistic(next, task) || is_labelled_claim(next));
        if prose::is_empty(&plain) || prose::is_only_moves(&plain) || is_stated() {
            end += next.len();
        } else if prose::has_move(&latex::plain(&first[end..]), are_tiles) || goes_on(&first[..end], next) {
            break;
        } else {
            return &text[..end];
        }
    }
    &text[..first.len() + paragraphs(first, &text[first.len()..], task).len()]
}

/// What belongs to a closed `answer` of the `text` that follows it.
pub fn after_closed<'a>(answer: &str, text: &'a str, task: Task<'_>) -> &'a str {
    let first = prose::paragraph(text);
    let plain = latex::plain(first);
    if prose::is_empty(&plain) {
        let below = paragraphs(answer, &text[first.len()..], task);
        return if below.is_empty() { "" } else { &text[..first.len() + below.len()] };
    }
    let is_figures = || prose::is_statistic(first.trim(), task) || written::boards_in(&plain, task).is_some();
    let space = text.len() - text.trim_start().len();
    if prose::starts_with_move(&plain) && !is_figures() { &text[..space + after_label(text, task).len()] } else { "" }
}

fn is_labelled_claim(line: &str) -> bool {
    claims::is_claim(line)
        || line.split_once([':', '=']).is_some_and(|(name, it)| claims::announces_answer(name) && claims::is_claim(it))
}

/// The paragraphs at the start of `text` that belong to the answer which starts with `first`.
fn paragraphs<'a>(first: &str, text: &'a str, task: Task<'_>) -> &'a str {
    let is_boards = |text: &str| written::boards_in(text, task).is_some();
    let (mut last, mut end, mut rest) = (first, 0, text.trim_start());
    // A board below moves only shows where they lead.
    let has_moves = !is_boards(first) && !prose::is_statistic(first, task) && !first.trim_end().ends_with(':');
    while !rest.is_empty() {
        let next = prose::paragraph(rest);
        let plain = latex::plain(next);
        rest = rest[next.len()..].trim_start();
        if prose::is_empty(&plain) {
            continue;
        }
        let is_moves = prose::is_only_moves(prose::sentence(&plain)) && !prose::is_statistic(next, task);
        if !(is_moves && !(has_moves && is_boards(&plain)) || goes_on(last, &plain)) {
            break;
        }
        (last, end) = (next, text.len() - rest.len());
    }
    &text[..end]
}

/// Whether `next` goes on with the list that `last` ends in, whatever else it holds.
fn goes_on(last: &str, next: &str) -> bool {
    let is_next_step = step_number(next)
        .is_some_and(|next| last.lines().rev().find_map(step_number) == next.checked_sub(1) && next > 0);
    let line = last.trim_end().rsplit('\n').next().unwrap_or_default();
    let is_item = ["- ", "* ", "|"].iter().any(|mark| line.starts_with(mark) && next.starts_with(mark));
    let is_link = |word: Option<&str>| word.and_then(Word::of) == Some(Word::Link);
    let has_link = is_link(words::all(line).last()) || is_link(words::all(next).next());
    is_next_step || is_item || (has_link || line.ends_with([',', ';', '>', '→'])) && prose::starts_with_move(next)
}

/// The step number that a line starts with, however it is marked.
fn step_number(line: &str) -> Option<u32> {
    let tokens: Vec<_> = tokens::lex(line).collect();
    let (gap, rest) = tokens::split(&tokens, words::is_separator);
    numbering::marked(rest).or_else(|| numbering::loose(gap, rest)).map(|(number, _)| number)
}
