//! How far an answer goes. Prose that may hold more of it is taken too, which makes it unreadable.

use super::{latex, prose};
use crate::grade::{
    reading::Reading,
    written::{self, Task, claims, numbering, statistics, words},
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
        let is_statistic = statistics::read(next, Reading::Numbers, task.cells()).is_some();
        // Beside moves, a claim must not be lost. Beside a claim, neither says anything new.
        if prose::is_empty(&plain)
            || prose::is_only_moves(&plain)
            || !is_claim && (is_statistic || is_labelled_claim(next))
        {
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
    let is_count = statistics::read(first.trim(), Reading::Numbers, task.cells()).is_some();
    if prose::is_empty(&plain) {
        let below = paragraphs(answer, &text[first.len()..], task);
        return if below.is_empty() { "" } else { &text[..first.len() + below.len()] };
    }
    let is_more = prose::starts_with_move(&plain) && !is_count && written::boards_in(&plain, task).is_none();
    if is_more { after_label_keeping_space(text, task) } else { "" }
}

fn after_label_keeping_space<'a>(text: &'a str, task: Task<'_>) -> &'a str {
    &text[..text.len() - text.trim_start().len() + after_label(text, task).len()]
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
    let mut has_moves = false;
    while !rest.is_empty() {
        let next = prose::paragraph(rest);
        let plain = latex::plain(next);
        rest = rest[next.len()..].trim_start();
        if prose::is_empty(&plain) {
            continue;
        }
        if end == 0 {
            let is_heading = statistics::read(first, Reading::Numbers, task.cells()).is_some();
            has_moves = !is_boards(first) && !is_heading && !first.trim_end().ends_with(':');
        }
        let is_moves = prose::is_only_moves(prose::sentence(&plain))
            && statistics::read(next, Reading::Numbers, task.cells()).is_none();
        if !(is_moves && !(has_moves && is_boards(&plain)) || goes_on(last, &plain)) {
            break;
        }
        (last, end) = (next, text.len() - rest.len());
    }
    &text[..end]
}

/// Whether `next` goes on with the list that `last` ends in, whatever else it holds.
fn goes_on(last: &str, next: &str) -> bool {
    let is_next_step = numbering::leading(next).is_some_and(|next| {
        last.lines().rev().find_map(numbering::leading).is_some_and(|last| next.checked_sub(1) == Some(last))
    });
    let line = last.trim_end().rsplit('\n').next().unwrap_or_default();
    let is_item = ["- ", "* ", "|"].iter().any(|mark| line.starts_with(mark) && next.starts_with(mark));
    let is_linked = line.ends_with([',', ';', '>', '→'])
        || prose::is_link(words::all(line).last())
        || prose::is_link(words::all(next).next());
    is_next_step || is_item || is_linked && prose::starts_with_move(next)
}
