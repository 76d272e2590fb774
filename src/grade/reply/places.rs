//! Where a reply may put its answer. Tags and labels are matched in any case.

use crate::grade::written::step_number;

const FENCE: &str = "```";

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

/// What the last `<answer>` element holds.
pub fn element(reply: &str) -> Option<&str> {
    let lower = reply.to_ascii_lowercase();
    let start = lower[..lower.rfind("</answer>")?].rfind("<answer>")? + "<answer>".len();
    Some(&reply[start..start + lower[start..].find("</answer>")?])
}

/// What follows the last `Answer` label, up to the empty line that ends it.
pub fn labelled(reply: &str) -> Option<&str> {
    let lower = reply.to_ascii_lowercase();
    let text =
        lower.rmatch_indices("answer").find_map(|(at, word)| after_label(&reply[..at], &reply[at + word.len()..]))?;
    let text = text.trim_start();
    if let Some(end) = text.strip_prefix(FENCE).and_then(|code| code.find(FENCE)) {
        return Some(&text[..end + 2 * FENCE.len()]);
    }
    let mut end = paragraph(text).len();
    let mut last = &text[..end];
    loop {
        let rest = text[end..].trim_start();
        let next = paragraph(rest);
        if !goes_on(last, next) {
            return Some(&text[..end]);
        }
        (last, end) = (next, text.len() - rest.len() + next.len());
    }
}

/// The text after the label, if the word "answer" between these two is one: it has a colon, or a line to itself.
fn after_label<'a>(before: &str, after: &'a str) -> Option<&'a str> {
    let is_padding = |symbol| matches!(symbol, '*' | '_' | '`' | ' ' | '\t' | '\u{A0}');
    if before.ends_with(char::is_alphanumeric) {
        return None;
    }
    let rest = after.trim_start_matches(is_padding);
    let rest = strip_prefix(rest, "is").map_or(rest, |rest| rest.trim_start_matches(is_padding));
    if let Some(answer) = rest.strip_prefix([':', '：']) {
        return Some(answer.trim_start_matches(['*', '_']));
    }
    // A remark such as `(2 moves):` is read with the answer.
    if let Some(remark) = rest.strip_prefix('(') {
        let closed = remark[remark.find(['(', ')'])?..].strip_prefix(')')?;
        return closed.trim_start_matches(is_padding).starts_with(':').then_some(rest);
    }
    let before = before.trim_end_matches(is_padding);
    let before = ["final", "Final", "FINAL"].iter().find_map(|word| before.strip_suffix(word)).unwrap_or(before);
    let before = before.trim_end_matches(|symbol: char| !symbol.is_alphanumeric() && symbol != '\n');
    ((before.is_empty() || before.ends_with('\n')) && rest.starts_with('\n')).then_some(rest)
}

/// The text up to the first empty line.
fn paragraph(text: &str) -> &str {
    &text[..text.split_inclusive('\n').take_while(|line| !line.trim().is_empty()).map(str::len).sum()]
}

/// Whether an empty line only parts two items of a list, or two boards.
fn goes_on(last: &str, next: &str) -> bool {
    let is_grid =
        |text: &str| text.lines().count() > 1 && !text.contains(|symbol: char| symbol.is_alphabetic() && symbol != 'x');
    let is_bullet = |text: &str| text.lines().count() == 1 && (text.starts_with("- ") || text.starts_with("* "));
    let is_next_step = step_number(next).is_some_and(|next| {
        last.lines().rev().find_map(step_number).is_some_and(|last| next.checked_sub(1) == Some(last))
    });
    is_next_step || is_grid(last) && is_grid(next) || is_bullet(last) && is_bullet(next)
}

/// The last code block, with its fences. There is none if the reply breaks off in one.
pub fn code_block(reply: &str) -> Option<&str> {
    let fences: Vec<usize> = reply.match_indices(FENCE).map(|(at, _)| at).collect();
    match fences.chunks(2).next_back()? {
        &[start, end] => Some(&reply[start..end + FENCE.len()]),
        _ => None,
    }
}

/// The text without backticks around it, or `json` after those.
pub fn unfenced(text: &str) -> &str {
    let code = text.trim().trim_matches('`');
    strip_prefix(code, "json").unwrap_or(code)
}

fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}
