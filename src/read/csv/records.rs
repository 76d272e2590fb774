//! Tells records from comments and rules, and hands them on.

use super::{
    quotes::Quotes,
    splitter::{SPACES, Splitter},
};
use crate::read::{
    Assembler, Cause, Fault, Fields, Form, Halt, Line, Origin, Plan, Window, excerpt, is_missing, is_rule,
};

#[derive(Clone)]
pub struct Csv {
    pub has_header: bool,
    /// The number of columns.
    pub width: usize,
    /// The number up to the last one that is needed.
    needed: usize,
    fields: Fields,
    splitter: Splitter,
    quotes: Quotes,
}

impl Csv {
    pub fn new(splitter: Splitter, has_header: bool, width: usize, plan: Plan) -> Csv {
        let needed = plan.columns().max().map_or(0, |last| last + 1);
        let fields = Fields { plan, empty_is_blank: b"\t,".contains(&splitter.delimiter) };
        Csv { has_header, width, needed, fields, splitter, quotes: Quotes::default() }
    }

    pub fn plan(&self) -> &Plan {
        &self.fields.plan
    }

    pub fn delimiter(&self) -> u8 {
        self.splitter.delimiter
    }

    pub fn read(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<(), Halt> {
        while !out.is_full() {
            let (line, number) = (window.line()?, window.cursor.line);
            // What starts with a digit, or a letter that does not start `END`, is data.
            let is_data = line.first().is_some_and(|first| first.is_ascii_alphanumeric() && !b"eE".contains(first));
            let is_spaced = self.delimiter() == SPACES;
            match if is_data && !is_spaced { Line::Data(line) } else { Line::classify(line, &out.rules) } {
                Line::End if !self.has_fields_of_record(line) => return Err(Halt::End),
                Line::Gap if !self.is_record(line) => {}
                Line::Comment if !self.is_record(line) => {
                    if is_spaced_comment(line) && self.has_fields_of_record(line) {
                        out.note(Cause::CommentedRecord(excerpt(line)).at(number));
                    }
                    out.remark(line, 0, number)?;
                }
                Line::Data(data) if is_spaced => {
                    out.remark(line, data.len(), number)?;
                    self.record(data.trim_ascii_end(), number, out)?;
                }
                _ if self.splitter.split(line).map_err(|cause| window.fault(*cause))? => {
                    self.hand_on(line, number, out)?
                }
                _ => {
                    let record = self.quotes.record(line, window, &[self.splitter.delimiter])?;
                    self.record(record, number, out)?;
                    window.pass_lines(record.len());
                    continue;
                }
            }
            window.pass_line(line.len());
        }
        Ok(())
    }

    /// Hands on one whole record.
    pub fn record(&mut self, raw: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.splitter.split(raw).map_err(|cause| cause.at(line))?;
        self.hand_on(raw, line, out)
    }

    /// Whether a line that looks like a comment or a rule is a record, such as `#7,123406758` or `|-|-|`.
    pub fn is_record(&mut self, line: &[u8]) -> bool {
        if is_spaced_comment(line) {
            return false;
        }
        // Its quotes may go on in the next line.
        let Ok(true) = self.splitter.split(line) else { return true };
        let is_remark = |field: &[u8]| field.starts_with(b"# ") || field.len() >= 3 && is_rule(field);
        let is_filled = self.splitter.fields(line).any(|field| !field.trim_ascii().is_empty());
        let fits = self.width > 1 && self.splitter.count() == self.width;
        self.fields.plan.board[0] > 0 && self.has_digits(line)
            || fits && is_filled && !self.splitter.fields(line).any(is_remark)
    }

    pub fn has_fields_of_record(&mut self, line: &[u8]) -> bool {
        matches!(self.splitter.split(line), Ok(true))
            && self.width > 1
            && self.splitter.count() == self.width
            && self.has_digits(line)
    }

    fn has_digits(&self, line: &[u8]) -> bool {
        self.fields.plan.board.iter().any(|&column| self.splitter.field(line, column).iter().any(u8::is_ascii_digit))
    }

    /// Hands on the record that was split last.
    #[inline(always)]
    fn hand_on(&self, raw: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let (given_back, count, field) = match self.splitter.count() {
            count if (self.needed..=self.width).contains(&count) => (raw, count, Ok(())),
            _ => self.misfit(raw),
        };
        let form = Form::Csv { delimiter: self.delimiter(), missing: self.width.saturating_sub(count) as u16 };
        let origin = Origin { raw: given_back, form, line: Some(line) };
        self.fields.hand_on(
            field.map(|()| {
                #[inline(always)]
                |column: usize| self.splitter.field(raw, column)
            }),
            origin,
            out,
        )
    }

    /// For a record with too few or too many fields: what to give back, its number of fields, and any fault.
    #[cold]
    fn misfit<'t>(&self, mut raw: &'t [u8]) -> (&'t [u8], usize, Result<(), Box<Cause>>) {
        let (expected, found) = (self.width, self.splitter.count());
        let extras = expected..found;
        if found < self.needed {
            let lacks_goal = self.fields.plan.goal.iter().flatten().any(|&column| column >= found);
            let cause = match lacks_goal {
                _ if is_missing(raw) => Cause::Missing,
                true => Cause::NoGoalField { expected, found },
                false => Cause::FewFields { expected, found },
            };
            if found <= expected {
                return (raw, found, Err(cause.into()));
            }
        }
        if found < self.needed || extras.clone().any(|extra| !self.splitter.field(raw, extra).trim_ascii().is_empty()) {
            // Given back, its extra fields would pass for the answer.
            return (b"", 1, Err(Cause::ExtraFields { expected, found, record: excerpt(raw) }.into()));
        }
        // Fields added after empty extra ones would stand under the wrong names.
        for _ in extras {
            raw = &raw[..memchr::memrchr(self.delimiter(), raw).unwrap_or(raw.len())];
        }
        (raw, expected, Ok(()))
    }
}

/// Such a line is never a record, whatever its fields are.
pub fn is_spaced_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"# ")
}
