//! Some lines mean nothing until the next one has come: `3` may be a count, a side or a row, and a record with a
//! missing value does not show which column holds the boards. Such a line is held: the window stays at it while this
//! reads ahead. If it turns out to be data, the framer starts there, so it meets every record in its place.

use super::{
    header::is_lone_name,
    lines::{Format, Opening},
    numbers,
    numbers::Lone,
    sniff::split,
    titles::MAX_TITLES,
};
use crate::read::{Assembler, Cause, Doubt, Fault, Labelled, MAX_RECORD, Window};

/// Why a line is held.
#[derive(Clone)]
pub enum Reason {
    /// `-` or `""`: a missing board, unless a title, a grid or JSON follows.
    Dash,
    /// Surely a bad record. The cause, if any, ends the run unless a later record shows the columns.
    Missing(Option<Cause>),
    /// A count, a side or a packed row.
    Number(String),
    /// A board's first row, or a title such as `Weeks: 1, 2, 3`.
    LabelledRow,
    /// `0,1,2`: a row, or the header that pandas writes.
    Numbered(u8),
    /// A lone `[` or `{`: JSON, or code.
    Bracket,
}

#[derive(Clone)]
pub struct Held {
    text: Vec<u8>,
    pub line: u64,
    pub reason: Reason,
}

impl Opening {
    /// Decides what a held line was, given the next line of data. Returns the format if it was a record's start.
    pub(super) fn settle(&mut self, next: Option<&[u8]>, out: &mut Assembler<'_>) -> Result<Option<Format>, Fault> {
        if self.holds(|reason| matches!(reason, Reason::Dash | Reason::Missing(_))) {
            return Ok(None);
        }
        let Some(Held { text, line, reason }) = self.held.clone() else { return Ok(None) };
        let rules = out.rules;
        let first = Labelled::split(&text, &rules);
        let second = next.map(|next| Labelled::split(next, &rules));
        let is_second_row = second.as_ref().is_some_and(|second| {
            second.cells.fault.is_none()
                && second.cells.count == first.cells.count
                && second.cells.count > 1
                && (second.label.is_empty() || second.is_of_row())
        });
        match reason {
            Reason::Bracket if !second.as_ref().is_some_and(|second| is_code(&text, second)) => {
                return Ok(Some(Format::Json));
            }
            Reason::Numbered(_) if is_second_row => {
                out.doubt = Some(Doubt::HeaderOrRow { line });
                return Ok(Some(Format::Grids));
            }
            Reason::LabelledRow if is_second_row || first.is_of_board() => return Ok(Some(Format::Grids)),
            Reason::Numbered(delimiter)
                if next.is_none_or(|next| split(next, delimiter).len() < split(&text, delimiter).len()) =>
            {
                return Ok(Some(Format::Grids));
            }
            Reason::LabelledRow | Reason::Numbered(_) => self.add_title(&text, line, out)?,
            Reason::Number(digits) => {
                let number = digits.parse().unwrap_or_default();
                // No count is 0 above a board, and pandas calls a column without a name so.
                let is_name = text == b"0" && next.is_some() && rules.options.header != Some(false);
                let is_record = self.titles.latest.as_ref().is_some_and(|title| is_lone_name(&title.text))
                    && second.is_some_and(|second| rules.is_whole(&second.cells));
                match numbers::meaning(&digits, next, &rules) {
                    Lone::PackedRow => return Ok(Some(Format::Grids)),
                    Lone::Side if !self.has_size_line => {
                        self.has_size_line = true;
                        numbers::set_size(number, number, line, out)?;
                    }
                    _ if is_name || is_record || self.titles.wants_header(&rules) => {
                        self.add_title(&text, line, out)?
                    }
                    _ => {
                        self.has_count = true;
                        out.count = Some((number as u64, line));
                    }
                }
            }
            _ => {}
        }
        self.held = None;
        Ok(None)
    }

    pub(super) fn hold(&mut self, reason: Reason, record: &[u8], line: u64) {
        match (&mut self.held, reason) {
            (Some(held), reason @ Reason::Missing(Some(_))) if !matches!(held.reason, Reason::Missing(Some(_))) => {
                held.reason = reason
            }
            (Some(Held { reason: Reason::Missing(_), .. }), _) => {}
            (Some(held), reason @ Reason::Missing(_)) => held.reason = reason,
            (held, reason) => *held = Some(Held { text: record.to_vec(), line, reason }),
        }
    }

    pub(super) fn holds(&self, is_such: impl Fn(&Reason) -> bool) -> bool {
        self.held.as_ref().is_some_and(|held| is_such(&held.reason))
    }

    pub(super) fn held_number(&self) -> Option<usize> {
        if let Reason::Number(digits) = &self.held.as_ref()?.reason { digits.parse().ok() } else { None }
    }

    /// Whether no record has come yet.
    pub(super) fn is_free(&self) -> bool {
        !self.holds(|reason| matches!(reason, Reason::Missing(_)))
    }

    pub(super) fn has_held_too_long(&self, held: &Window<'_>, ahead: &Window<'_>) -> bool {
        let is_costly = self.holds(|reason| matches!(reason, Reason::Missing(Some(_))));
        is_costly && ahead.cursor.line - held.cursor.line > MAX_TITLES as u64
            || ahead.cursor.offset - held.cursor.offset > MAX_RECORD as u64
    }

    /// The format where no more data comes.
    pub(super) fn ended(&mut self, out: &mut Assembler<'_>) -> Result<Format, Fault> {
        match (self.settle(None, out)?, &self.held) {
            (Some(format), _) => Ok(format),
            (_, Some(Held { reason: Reason::Missing(Some(cause)), line, .. })) => Err(cause.clone().at(*line)),
            (_, Some(held)) if out.options().needs_fields() => Err(Cause::Missing.at(held.line)),
            (_, Some(_)) => Ok(Format::List),
            (_, None) => Ok(Format::Ended),
        }
    }
}

/// Whether the line after a lone bracket is one that only the text reader knows, such as a call or a row in braces.
fn is_code(bracket: &[u8], next: &Labelled<'_>) -> bool {
    match next.rest.trim_ascii_start() {
        _ if next.label.contains(&b'"') => false,
        [b'"', ..] => false,
        [first, rest @ ..] if bracket.trim_ascii() == b"[" => {
            !next.label.is_empty() || first.is_ascii_alphabetic() && rest.contains(&b'(')
        }
        _ => true,
    }
}
