//! Which of a reply's marks holds its answer: the last that counts.

use super::{
    extent, json, latex,
    marks::{self, Kind, Mark},
    prose,
};
use crate::grade::{
    reading::Reading,
    replay::Step,
    written::{self, Submission, Task, boards_in, claims, tokens, words},
};

/// Before a label, these say that its moves may not be the answer.
const OTHERS: &str = "possible legal available other another alternative earlier previous remaining";

/// The answer at a mark that counts, unless it has none that can be taken whole.
type Place = Option<String>;

/// `None` if no mark counts.
pub fn last(reply: &str, reading: Reading, task: Task<'_>) -> Option<Place> {
    let marks = marks::find(reply, |mark| is_real(mark, task));
    marks.iter().enumerate().rev().find_map(|(index, mark)| match (mark.kind, mark.inside) {
        (Kind::Fence, None) => (!is_program(mark.whole) && prose::has_move(mark.whole, true)).then_some(None),
        (_, None) => Some(None),
        (Kind::Element, Some(inside)) => Some(closed(inside, mark, task)),
        (Kind::Box, _) => Some(boxes(&marks[..=index], task)),
        (Kind::Answer, _) => {
            Some(Some(extent::after_label(mark.after, task)).filter(|it| is_filled(it)).and_then(json::or_plain))
        }
        (Kind::Label | Kind::Phrase, _) => labelled(mark, task),
        (Kind::Fence | Kind::Json, Some(inside)) => {
            let is_announced = index > 0 && marks[index - 1].kind == Kind::Answer && !is_filled(mark.before);
            block(mark, inside, is_announced, reading, task)
        }
    })
}

/// `Number of moves: 2` is no label, and JSON that is a row, a board or one of several steps is no answer.
fn is_real(&Mark { kind, whole, above, below, before, after, .. }: &Mark<'_>, task: Task<'_>) -> bool {
    match kind {
        Kind::Label => {
            let name = before.rsplit(['\n', '.', ',', '(']).next().unwrap_or_default();
            let (value, rest) = after.split_at(prose::sentence(after).len());
            let (next, paragraph) = (prose::sentence(rest.trim_start()), prose::paragraph(rest.trim_start()));
            !prose::is_statistic(&[name, whole, value].concat(), task)
                || prose::is_only_moves(next)
                    && !prose::is_statistic(next, task)
                    && boards_in(paragraph, task).is_none()
        }
        Kind::Json if !json::parse(whole).is_some_and(|value| json::names_answer(&value)) => {
            let is_gap = |symbol: char| symbol.is_whitespace() || ",;->→".contains(symbol);
            let (last, next) = (above.trim_end_matches(is_gap), below.trim_start_matches(is_gap));
            let is_step = || whole.starts_with('{') || json::or_plain(whole).is_some_and(|it| is_one_move(&it, task));
            let is_item = |gap: &str| gap.matches('\n').count() < 2 || is_step();
            let is_listed = last.ends_with([']', '}']) && is_item(&above[last.len()..])
                || next.starts_with(['[', '{']) && is_item(&below[..below.len() - next.len()]);
            !is_listed && boards_in(whole, task).is_none_or(|(_, count)| count > 1)
        }
        _ => true,
    }
}

/// The answer in a mark that encloses it, with the moves that follow.
fn closed(text: &str, mark: &Mark<'_>, task: Task<'_>) -> Place {
    let answer = json::or_plain(text)?;
    let more = latex::plain(extent::after_closed(&answer, mark.after, task));
    Some(if more.is_empty() { answer } else { format!("{answer} {more}") })
}

/// The box that these marks end in, with those of the same sentence and the moves that lead up to them.
fn boxes(marks: &[Mark<'_>], task: Task<'_>) -> Place {
    let box_before = |index: usize| marks[..index].last().filter(|it| it.kind == Kind::Box && it.inside.is_some());
    let ends_sentence = |gap: &str| {
        gap.contains(['.', '!', '?', '。'])
            || gap.contains('\n') && !gap.trim_start_matches(['$', ' ']).starts_with(',')
    };
    let first = (0..marks.len()).rfind(|&it| box_before(it).is_none() || ends_sentence(marks[it].before))?;
    let before = latex::plain(marks[first].before);
    // Boxes on several lines may be one answer, or the last may replace the others.
    if let Some(earlier) = box_before(first).filter(|_| prose::is_empty(&before) || prose::is_only_moves(&before))
        && (before.contains(char::is_alphanumeric)
            || [earlier, &marks[first]].iter().all(|it| is_one_move(&latex::plain(it.whole), task)))
    {
        return None;
    }
    let lead = before.rsplit('\n').next().filter(|line| prose::is_only_moves(line)).unwrap_or_default();
    let pieces = marks[first..].iter().flat_map(|mark| [mark.before, mark.inside.unwrap_or_default()]).skip(1);
    closed([lead].into_iter().chain(pieces).collect::<Vec<_>>().join(" ").trim(), marks.last()?, task)
}

/// A label or phrase that counts only if it holds moves or a claim.
fn labelled(mark: &Mark<'_>, task: Task<'_>) -> Option<Place> {
    let is_phrase = mark.kind == Kind::Phrase;
    let before = mark.before.trim_end_matches(marks::is_padding);
    let qualifier = &before[before.trim_end_matches(char::is_alphanumeric).len()..];
    let body = latex::plain(extent::after_label(mark.after, task));
    // The word before a label may be a count, or say whose moves these are.
    let text = if mark.whole.contains([':', '：']) {
        format!("{qualifier} {} {body}", mark.whole.trim_end())
    } else {
        body.clone()
    };

    let first = if is_phrase { prose::sentence(&body) } else { prose::paragraph(&body) };
    let statement = [" because ", " since ", " as "].iter().fold(first, |it, word| it.split(word).next().unwrap_or(it));
    let holds = match boards_in(&body, task) {
        Some((_, count)) => count > 1,
        None => is_answer(&text, true, task) || prose::has_move(statement, true) || claims::is_mentioned(statement),
    };
    // "The answer is right" may only say that it is correct.
    let is_praise = is_phrase && words::all(statement).eq(["right"]);
    let is_doubtful = is_praise || words::is_one_of(qualifier, OTHERS) || claims::is_denied(qualifier);
    holds.then(|| (!is_doubtful).then(|| counts_above(mark, task) + &text))
}

/// A code block or a line of JSON. It counts if it holds moves or a claim, or if `Answer` announces it.
fn block(mark: &Mark<'_>, inside: &str, is_announced: bool, reading: Reading, task: Task<'_>) -> Option<Place> {
    let is_fence = mark.kind == Kind::Fence;
    let text = if is_fence { format!("```{inside}```") } else { inside.to_owned() };
    let is_cut_off = text.starts_with('{') && !text.contains('}');
    let Some(answer) = json::or_plain(&text).filter(|_| !is_cut_off) else {
        return (is_announced || json::is_torn(&text)).then_some(None);
    };
    let may_hold_marks =
        || is_fence && !inside.contains("```") && !inside.contains("~~~") && json::parse(&text).is_none();
    let holds = match boards_in(&answer, task) {
        Some((steps, count)) => {
            count > 1
                && steps.iter().any(|&step| step != Step::Jump)
                && matches!(reading, Reading::Boards | Reading::Auto)
        }
        None if is_answer(&answer, !is_fence || !matches!(reading, Reading::Blank | Reading::Tile), task) => true,
        None if is_fence && is_program(&text) => false,
        None => match may_hold_marks().then(|| last(inside, reading, task)).flatten() {
            Some(place) => return Some(place),
            None => prose::has_move(&answer, false) || claims::is_mentioned(&answer),
        },
    };
    (is_announced && is_filled(inside) || holds).then(|| Some(counts_above(mark, task) + &closed(&text, mark, task)?))
}

/// Whether a text reads as a claim, as moves or as an empty list.
fn is_answer(text: &str, may_be_tiles: bool, task: Task<'_>) -> bool {
    let is_read = |reading| match written::read(text, reading, task) {
        Ok(Submission::Steps(steps)) => steps.len() > 0 || text.contains('['),
        read => read.is_ok(),
    };
    is_read(Reading::Blank) || may_be_tiles && is_read(Reading::Numbers)
}

fn is_one_move(text: &str, task: Task<'_>) -> bool {
    let read = written::read(text, Reading::Blank, task).or_else(|_| written::read(text, Reading::Numbers, task));
    matches!(read, Ok(Submission::Steps(steps)) if steps.len() == 1)
}

/// The statistics directly above a mark's line, since a count among them must equal its moves.
fn counts_above(mark: &Mark<'_>, task: Task<'_>) -> String {
    let is_named = |line: &&str| line.contains([':', '=']) && prose::is_statistic(line, task);
    mark.before.rsplit('\n').skip(1).take_while(is_named).flat_map(|line| [line, "\n"]).collect()
}

pub fn is_filled(text: &str) -> bool {
    text.contains(|it: char| it.is_alphanumeric() || it == '[' || !it.is_ascii())
}

/// Whether a code block names a language, or has a call or an assignment and does not start with a move.
fn is_program(code: &str) -> bool {
    let (language, rest) = words::word(code.trim_start_matches(['`', '~']));
    let is_text = words::is_one_of(language, "text txt plaintext json markdown") || language.is_empty();
    let is_call = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1] == b'(';
    let has_code = |text: &str| text.as_bytes().windows(2).any(is_call) || text.contains('=');
    let line = code.lines().nth(1).unwrap_or_default();
    let is_code = has_code(code) || !is_text && rest.starts_with('\n') && !tokens::is_directions(language);
    is_code && (line.contains('=') || !prose::starts_with_move(line))
}
