//! Which of a reply's marks holds its answer: the last that counts.

use super::{
    extent, json, latex,
    marks::{self, Kind, Mark},
    prose,
};
use crate::grade::{
    reading::Reading,
    written::{self, Submission, Task, claims, statistics, words},
};

/// Before a label, these say that its moves may not be the answer.
const OTHERS: [&str; 9] =
    ["possible", "legal", "available", "other", "another", "alternative", "earlier", "previous", "remaining"];

/// What a mark comes to.
pub enum Place {
    Answer(String),
    /// It decides, but has no answer that can be taken whole.
    Spoiled,
}

pub struct Reply<'a> {
    text: &'a str,
    marks: Vec<Mark>,
    reading: Reading,
    task: Task<'a>,
}

impl<'a> Reply<'a> {
    pub fn new(text: &'a str, reading: Reading, task: Task<'a>) -> Reply<'a> {
        let mut reply = Reply { text, marks: marks::find(text), reading, task };
        reply.marks =
            (0..reply.marks.len()).filter(|&it| reply.is_mark(it)).map(|it| reply.marks[it].clone()).collect();
        reply
    }

    pub fn last_place(&self) -> Option<Place> {
        (0..self.marks.len()).rev().find_map(|index| self.place(index))
    }

    /// The text between the mark before and this one.
    fn before(&self, index: usize) -> &'a str {
        &self.text[index.checked_sub(1).map_or(0, |last| self.marks[last].whole.end)..self.marks[index].whole.start]
    }

    /// The text between this mark and the next.
    fn after(&self, index: usize) -> &'a str {
        &self.text[self.marks[index].whole.end..self.marks.get(index + 1).map_or(self.text.len(), |it| it.whole.start)]
    }

    fn whole(&self, index: usize) -> &'a str {
        &self.text[self.marks[index].whole.clone()]
    }

    fn inside(&self, index: usize) -> Option<&'a str> {
        self.marks[index].inside.clone().map(|inside| &self.text[inside])
    }

    fn is_statistic(&self, line: &str) -> bool {
        statistics::read(line, Reading::Numbers, self.task.cells()).is_some()
    }

    /// `Number of moves: 2` is no label, and JSON that is a row, a board or one of several steps is no answer.
    fn is_mark(&self, index: usize) -> bool {
        let (before, whole, after) = (self.before(index), self.whole(index), self.after(index));
        match self.marks[index].kind {
            Kind::Label => {
                let (name, value) =
                    (before.rsplit(['\n', '.', ',', '(']).next().unwrap_or_default(), prose::sentence(after));
                let below = prose::sentence(after[value.len()..].trim_start());
                !self.is_statistic(&[name, whole, value].concat())
                    || prose::is_only_moves(below)
                        && !self.is_statistic(below)
                        && written::boards_in(prose::paragraph(after[value.len()..].trim_start()), self.task).is_none()
            }
            Kind::Json if !json::names_answer(whole) => {
                let range = &self.marks[index].whole;
                let (above, below) = (
                    self.text[..range.start].trim_end_matches(is_gap),
                    self.text[range.end..].trim_start_matches(is_gap),
                );
                let is_step =
                    || whole.starts_with('{') || json::or_plain(whole).and_then(|it| self.length(&it)) == Some(1);
                let is_item = |gap: &str| gap.matches('\n').count() < 2 || is_step();
                let is_listed = above.ends_with([']', '}']) && is_item(&self.text[above.len()..range.start])
                    || below.starts_with(['[', '{']) && is_item(&self.text[range.end..self.text.len() - below.len()]);
                !is_listed && written::boards_in(whole, self.task).is_none_or(|boards| boards.count > 1)
            }
            _ => true,
        }
    }

    /// The number of moves in a text, if it is directions or tiles.
    fn length(&self, text: &str) -> Option<usize> {
        [Reading::Blank, Reading::Numbers].into_iter().find_map(|reading| {
            match written::read(text, reading, self.task) {
                Ok(Submission::Steps(steps)) => Some(steps.len()),
                _ => None,
            }
        })
    }

    /// `None` if the mark does not count.
    fn place(&self, index: usize) -> Option<Place> {
        let mark = &self.marks[index];
        let Some(inside) = self.inside(index) else {
            let is_code = mark.kind == Kind::Fence
                && (is_program(self.whole(index)) || !prose::has_move(self.whole(index), true));
            return (!is_code).then_some(Place::Spoiled);
        };
        match mark.kind {
            Kind::Element => Some(self.closed(index, inside)),
            Kind::Box => Some(self.boxes(index)),
            Kind::Answer => Some(self.labelled(index)),
            Kind::Label | Kind::Phrase => self.loosely_labelled(index),
            Kind::Fence | Kind::Json => self.block(index, inside),
        }
    }

    /// The answer in a mark that encloses it, with the moves that follow.
    fn closed(&self, index: usize, text: &str) -> Place {
        let Some(answer) = json::or_plain(text) else { return Place::Spoiled };
        let more = latex::plain(extent::after_closed(&answer, self.after(index), self.task));
        Place::Answer(if more.is_empty() { answer } else { format!("{answer} {more}") })
    }

    /// A box, with those of the same sentence and the moves that lead up to them.
    fn boxes(&self, last: usize) -> Place {
        let follows_box =
            |index: usize| index > 0 && self.marks[index - 1].kind == Kind::Box && self.inside(index - 1).is_some();
        let ends_sentence = |gap: &str| {
            gap.contains(['.', '!', '?', '。'])
                || gap.contains('\n') && !gap.trim_start_matches(['$', ' ']).starts_with(',')
        };
        let first = (0..=last).rev().find(|&it| !follows_box(it) || ends_sentence(self.before(it))).unwrap_or(0);
        let before = latex::plain(self.before(first));
        let is_one_move = |index| self.length(&latex::plain(self.whole(index))) == Some(1);
        // Boxes on several lines may be one answer, or the last may replace the others.
        if follows_box(first)
            && (prose::is_empty(&before) || prose::is_only_moves(&before))
            && (before.contains(char::is_alphanumeric) || is_one_move(first - 1) && is_one_move(first))
        {
            return Place::Spoiled;
        }
        let lead = before.rsplit('\n').next().filter(|line| prose::is_only_moves(line)).unwrap_or_default();
        let mut text = lead.to_owned();
        for index in first..=last {
            text.extend([
                if index > first { self.before(index) } else { "" },
                " ",
                self.inside(index).unwrap_or_default(),
                " ",
            ]);
        }
        self.closed(last, text.trim())
    }

    fn labelled(&self, index: usize) -> Place {
        let text = extent::after_label(self.after(index), self.task);
        json::or_plain(text).filter(|_| is_filled(text)).map_or(Place::Spoiled, Place::Answer)
    }

    /// A label or phrase that counts only if it holds moves or a claim.
    fn loosely_labelled(&self, index: usize) -> Option<Place> {
        let is_phrase = self.marks[index].kind == Kind::Phrase;
        let before = self.before(index).trim_end_matches(marks::is_padding);
        let qualifier = &before[before.trim_end_matches(char::is_alphanumeric).len()..];
        let body = latex::plain(extent::after_label(self.after(index), self.task));
        // The word before a label may be a count, or say whose moves these are.
        let label = if is_phrase { String::new() } else { format!("{qualifier} {} ", self.whole(index).trim_end()) };
        let text = if label.contains(':') || label.contains('：') { label + &body } else { body.clone() };

        let first = if is_phrase { prose::sentence(&body) } else { prose::paragraph(&body) };
        let statement =
            [" because ", " since ", " as "].iter().fold(first, |text, word| text.split(word).next().unwrap_or(text));
        let holds = match written::boards_in(&body, self.task) {
            Some(boards) => boards.count > 1,
            None => self.is_answer(&text, true) || prose::has_move(statement, true) || claims::is_mentioned(statement),
        };
        // "The answer is right" may only say that it is correct.
        let is_doubtful = is_phrase && words::all(statement).eq(["right"])
            || words::is_one_of(qualifier, &OTHERS)
            || claims::is_denied(qualifier);
        holds.then(|| if is_doubtful { Place::Spoiled } else { Place::Answer(self.counts_above(index) + &text) })
    }

    /// A code block or a line of JSON. It counts if it holds moves or a claim, or if `Answer` announces it.
    fn block(&self, index: usize, inside: &str) -> Option<Place> {
        let is_fence = self.marks[index].kind == Kind::Fence;
        let text = if is_fence { format!("```{inside}```") } else { inside.to_owned() };
        let is_announced = index > 0 && self.marks[index - 1].kind == Kind::Answer && !is_filled(self.before(index));
        let are_tiles = !matches!(self.reading, Reading::Blank | Reading::Tile);
        let is_cut_off = text.starts_with('{') && !text.contains('}');
        let Some(answer) = json::or_plain(&text).filter(|_| !is_cut_off) else {
            return (is_announced || json::is_torn(&text)).then_some(Place::Spoiled);
        };
        let holds = match written::boards_in(&answer, self.task) {
            Some(boards) => {
                boards.count > 1 && boards.has_move && matches!(self.reading, Reading::Boards | Reading::Auto)
            }
            None if self.is_answer(&answer, are_tiles || !is_fence) => true,
            None if is_fence && is_program(&text) => false,
            None => {
                let is_nested = is_fence && !inside.contains("```") && !inside.contains("~~~") && !json::is_json(&text);
                if let Some(place) =
                    is_nested.then(|| Reply::new(inside, self.reading, self.task).last_place()).flatten()
                {
                    return Some(place);
                }
                prose::has_move(&answer, false) || claims::is_mentioned(&answer)
            }
        };
        (is_announced && is_filled(inside) || holds).then(|| match self.closed(index, &text) {
            Place::Answer(answer) => Place::Answer(self.counts_above(index) + &answer),
            Place::Spoiled => Place::Spoiled,
        })
    }

    /// Whether a text reads as a claim, as moves or as an empty list.
    fn is_answer(&self, text: &str, may_be_tiles: bool) -> bool {
        let is_read = |reading| match written::read(text, reading, self.task) {
            Ok(Submission::Steps(steps)) => steps.len() > 0 || text.contains('['),
            read => read.is_ok(),
        };
        is_read(Reading::Blank) || may_be_tiles && is_read(Reading::Numbers)
    }

    /// The statistics directly above a mark's line, since a count among them must equal its moves.
    fn counts_above(&self, index: usize) -> String {
        let lines = self.before(index).rsplit('\n').skip(1);
        lines
            .take_while(|line| line.contains([':', '=']) && self.is_statistic(line))
            .flat_map(|line| [line, "\n"])
            .collect()
    }
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '-' | '>' | '→')
}

pub fn is_filled(text: &str) -> bool {
    text.contains(|it: char| it.is_alphanumeric() || it == '[' || !it.is_ascii())
}

/// Whether a code block names a language, or has a call or an assignment and does not start with a move.
fn is_program(code: &str) -> bool {
    let (language, rest) = words::word(code.trim_start_matches(['`', '~']));
    let is_text = words::is_one_of(language, &["", "text", "txt", "plaintext", "json", "markdown"]);
    let is_call = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1] == b'(';
    let has_code = |text: &str| text.as_bytes().windows(2).any(is_call) || text.contains('=');
    let line = code.lines().nth(1).unwrap_or_default();
    let is_code = has_code(code) || !is_text && rest.starts_with('\n') && !words::is_directions(language);
    is_code && (line.contains('=') || !prose::starts_with_move(line))
}
