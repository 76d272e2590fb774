//! Reads line after line until one is a record.
//!
//! Some lines mean nothing until the next one has come: `3` may be a count, a side or a row, and a record with a
//! missing value does not show which column holds the boards. Such a line is held: the window stays at it while
//! this reads ahead. If it turns out to be data, the framer starts there, so it meets every record in its place.

use tilebase::internal::excerpt;

use super::{
    numbers::{self, Lone, Numbered, Numbers, numbered_header},
    sniff::{Header, Sniffer, is_json, split},
};
use crate::read::{
    assembler::Assembler,
    batch::Document,
    columns::NoPlan,
    csv::{Csv, DELIMITERS, Quotes, is_spaced_comment},
    fault::{Cause, Fault},
    label::{self, Labelled},
    line::{Line, is_missing},
    rules::{Rules, is_marked},
    window::{Cursor, MAX_RECORD, Window},
};

const MAX_TITLES: usize = 1000;

pub enum Format {
    /// `is_list` says whether the first board is on one line.
    Text {
        is_list: bool,
    },
    Csv(Csv),
    Json,
    /// An `END` line has come first.
    Ended,
}

/// Why lines are held.
#[derive(Clone)]
enum Reason {
    /// `-` or `""`: a missing board, unless a title, a grid or JSON follows.
    Dash,
    /// Surely a bad record. The fault is the run's if no later record shows the columns.
    Missing(Option<Cause>),
    /// A count, a side or a packed row.
    Number(String),
    /// A board's first row, or a title such as `Weeks: 1, 2, 3`.
    LabelledRow,
    /// `0,1,2`: a row, or the header that pandas writes.
    Numbered(u8),
    /// A JSON object, or a grid in C.
    Brace,
}

#[derive(Clone)]
struct Held {
    text: Vec<u8>,
    line: u64,
    reason: Reason,
}

/// What a line turns out to be.
enum Step {
    Pass,
    Title,
    Hold(Reason),
    Start(Format),
}

#[derive(Clone, Default)]
pub struct Opening {
    /// The latest title, which is the header if CSV records follow.
    title: Option<Header>,
    /// The latest comment under it that could be the header.
    comment: Option<Header>,
    titles: usize,
    has_size_line: bool,
    has_count: bool,
    held: Option<Held>,
    /// How far it has read past a held line.
    ahead: Option<Cursor>,
    quotes: Quotes,
}

impl Opening {
    /// The format, once it is known. The window is then at the first record.
    pub fn read(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<Option<Format>, Fault> {
        let mut ahead = self.ahead.take().map_or(*window, |cursor| window.at(cursor));
        let format = loop {
            let line = match ahead.line() {
                Ok(Some(line)) if ahead.cursor.offset - window.cursor.offset <= MAX_RECORD as u64 => line,
                Ok(Some(_)) => return self.ended(out).and(Err(window.fault(Cause::TooLong))),
                Ok(None) if ahead.is_last => break Some(self.ended(out)?),
                Ok(None) => break None,
                Err(_) if is_json(&ahead.text()[..=MAX_RECORD], &out.rules) => &ahead.text()[..=MAX_RECORD],
                Err(fault) => return Err(fault),
            };
            let Some((step, record)) = self.step(line, &ahead, out)? else { break None };
            match step {
                Step::Start(format) => break Some(format),
                Step::Title => self.set_title(record, ahead.cursor.line, out)?,
                Step::Hold(reason) => self.hold(reason, record, ahead.cursor.line),
                Step::Pass => {}
            }
            if self.held.as_ref().is_none_or(|held| held.line == ahead.cursor.line) {
                *window = ahead;
            }
            ahead.pass_lines(record.len());
        };
        if let Some(format) = &format {
            self.start(format, ahead.cursor.line, out)?;
        }
        match self.held {
            Some(_) => self.ahead = Some(ahead.cursor),
            None => *window = ahead,
        }
        Ok(format)
    }

    /// What the record that starts with `line` is, and all its text. `None` if more of it must come first.
    fn step<'t>(
        &mut self,
        line: &'t [u8],
        window: &Window<'t>,
        out: &mut Assembler<'_>,
    ) -> Result<Option<(Step, &'t [u8])>, Fault> {
        let number = window.cursor.line;
        let rules = out.rules;
        if is_json(line, &rules) {
            return Ok(Some((Step::Start(self.settle(None, out)?.unwrap_or(Format::Json)), line)));
        }
        let kind = Line::classify(line, &rules.options.spelling);
        if let Line::Data(data) = kind
            && let Some(format) = self.settle(Some(data), out)?
        {
            return Ok(Some((Step::Start(format), line)));
        }
        // Nothing inside quotes is a comment or a rule, so the record is framed before its line is believed.
        let framed =
            if is_spaced_comment(line) { Ok(Some(line)) } else { self.quotes.record(line, window, &DELIMITERS) };
        let record = match (framed, &kind) {
            (Ok(Some(record)), _) => record,
            (Ok(None), _) => return Ok(None),
            (Err(cause), Line::Data(data)) if !label::is_title(data, &rules.cells(data), &rules) => {
                return Err(window.fault(cause));
            }
            (Err(_), _) => line,
        };
        let step = match kind {
            Line::End if !record.iter().any(u8::is_ascii_digit) => Step::Start(self.ended(out)?),
            Line::End => self.data(record, line, number, out)?,
            Line::Comment => return Ok(Some((self.comment(record, number, out)?, line))),
            Line::Data(data) => self.data(record, data, number, out)?,
            Line::Dash if self.wants_header(out) && line.contains(&b'"') => Step::Title,
            Line::Dash if record.len() > line.len() => self.data(record, line, number, out)?,
            Line::Dash if self.held.is_none() && is_missing(line) => return Ok(Some((Step::Hold(Reason::Dash), line))),
            Line::Gap if line.trim_ascii() == b"{" && self.is_free() => Step::Hold(Reason::Brace),
            Line::Gap | Line::Dash => return Ok(Some((Step::Pass, line))),
        };
        Ok(Some((step, record)))
    }

    /// A comment may be the header, or a record such as `#easy,123406758`.
    fn comment(&mut self, line: &[u8], number: u64, out: &mut Assembler<'_>) -> Result<Step, Fault> {
        let rules = out.rules;
        let as_record = |header: &Header| {
            let sniffer = Sniffer::new(line, Some(header), &rules);
            let mut csv = sniffer.is_near_header().then(|| sniffer.csv(false, true, true))?.ok()?;
            csv.is_record(line).then_some(csv)
        };
        let headers = [self.title.as_ref(), self.comment.as_ref().filter(|_| line.iter().any(u8::is_ascii_digit))];
        let csv = headers.into_iter().flatten().filter(|_| !is_spaced_comment(line)).find_map(as_record);
        if let Some(csv) = csv {
            self.take_comment_as_header(line, out);
            return Ok(Step::Start(self.settle(None, out)?.unwrap_or(Format::Csv(csv))));
        }
        let header = Header::new(line, number, &rules);
        if header.names_a_board(&rules) || self.wants_header(out) && !is_spaced_comment(line) && line.contains(&b',') {
            self.comment = Some(header);
        }
        Ok(Step::Pass)
    }

    /// `data` is the record's first line without any comment.
    fn data(&mut self, record: &[u8], data: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<Step, Fault> {
        let rules = out.rules;
        let cells = rules.cells(data);
        let reads_as_title =
            !rules.is_whole(&cells) && !rules.is_row(&cells) && label::is_title(record, &cells, &rules);
        if !reads_as_title || Sniffer::new(record, self.comment.as_ref(), &rules).lacks_a_value() {
            self.take_comment_as_header(record, out);
        }
        let sniffer = Sniffer::new(record, self.title.as_ref(), &rules);
        // Under a header, `1,,` is a record that lacks its board, and no count.
        if self.is_free() && !self.has_count && !sniffer.fits_header() {
            match (numbered_header(record, &rules), Numbers::of(data, &cells, &rules)) {
                (Some(Numbered::OtherLength(_)), _) if self.wants_header(out) => {}
                (Some(Numbered::OtherLength(delimiter)), _)
                    if rules.options.header.is_none() && !rules.is_whole(&cells) =>
                {
                    return Ok(Step::Hold(Reason::Numbered(delimiter)));
                }
                (_, Some(Numbers::One(digits))) => return Ok(Step::Hold(Reason::Number(digits))),
                (_, Some(Numbers::Size { rows, columns })) if !self.has_size_line => {
                    self.has_size_line = true;
                    self.held = None;
                    return numbers::set_size(rows, columns, line, out).map(|()| Step::Pass);
                }
                _ => {}
            }
        }
        if self.wants_header(out) {
            return Ok(Step::Title);
        }
        if is_missing(record) {
            return Ok(Step::Hold(Reason::Missing(None)));
        }
        let is_title = reads_as_title && self.is_free() && !sniffer.lacks_a_value();
        self.first_record(&sniffer, record, data, is_title, &rules).map_err(|cause| cause.at(line))
    }

    fn first_record(
        &self,
        sniffer: &Sniffer<'_>,
        record: &[u8],
        data: &[u8],
        is_title: bool,
        rules: &Rules<'_>,
    ) -> Result<Step, Cause> {
        let options = rules.options;
        let Labelled { label, rest, cells } = Labelled::split(data, rules);
        let is_whole = rules.is_whole(&cells);
        let has_label =
            !label.is_empty() && !sniffer.fits_header() && !options.needs_fields() && !starts_field(label, rest);
        if has_label && rules.is_row(&cells) && self.is_free() {
            return Ok(Step::Hold(Reason::LabelledRow));
        }
        let text = Step::Start(Format::Text {
            is_list: is_marked(&cells) || cells.count > rules.assumed_size().columns() + 1,
        });
        if has_label {
            return Ok(text);
        }

        let is_whole = is_whole && label.is_empty();
        let csv = sniffer.csv(is_whole, is_whole && !options.needs_fields(), is_title);
        let numbered = numbered_header(record, rules).filter(|_| !csv.as_ref().is_ok_and(|csv| csv.has_header));
        match (options.header, &numbered) {
            (Some(true), Some(_)) | (None, Some(Numbered::AfterIndex)) => return Ok(Step::Title),
            (None, Some(Numbered::LikeBoard)) if !self.has_size_line && !self.has_count => {
                return Err(Cause::HeaderOrBoard);
            }
            _ => {}
        }
        match csv {
            Ok(csv) => Ok(Step::Start(Format::Csv(csv))),
            Err(_) if is_title => Ok(Step::Title),
            Err(NoPlan::Refused(cause)) => Err(cause),
            Err(NoPlan::NotFound(Cause::NoBoardColumn(columns)))
                if !is_whole && !rules.is_row(&cells) && sniffer.lacks_a_value() =>
            {
                Ok(Step::Hold(Reason::Missing(Some(Cause::MissingOrNoColumn(columns)))))
            }
            Err(NoPlan::NotFound(cause))
                if if is_whole { options.column_flag().is_some() } else { sniffer.looks_tabular() } =>
            {
                Err(if numbered.is_some() && options.header.is_none() {
                    Cause::MayBeHeader(cause.into())
                } else {
                    cause
                })
            }
            Err(_) => Ok(text),
        }
    }

    /// Decides what a held line was, given the next line of data. Returns the format if it was a record's start.
    fn settle(&mut self, next: Option<&[u8]>, out: &mut Assembler<'_>) -> Result<Option<Format>, Fault> {
        let Some(Held { text: first, line, reason }) = self.held.clone() else { return Ok(None) };
        let rules = out.rules;
        let next_cells = next.map(|next| Labelled::split(next, &rules).cells);
        let grid = Ok(Some(Format::Text { is_list: false }));
        match reason {
            Reason::Dash | Reason::Missing(_) => return Ok(None),
            Reason::Brace if next.is_none_or(|next| next.trim_ascii_start().starts_with(b"\"")) => {
                return Ok(Some(Format::Json));
            }
            Reason::Brace => {}
            Reason::LabelledRow if next_cells.as_ref().is_some_and(|next| rules.is_row(next)) => {
                return grid;
            }
            Reason::LabelledRow => self.set_title(&first, line, out)?,
            Reason::Numbered(delimiter) => {
                let fits = next.is_some_and(|next| split(next, delimiter).len() >= split(&first, delimiter).len());
                if !fits
                    || next_cells.is_some_and(|next| {
                        next.fault.is_none() && next.count > 1 && next.count == rules.cells(&first).count
                    })
                {
                    return grid;
                }
                self.set_title(&first, line, out)?;
            }
            Reason::Number(digits) => {
                let number = digits.parse().unwrap_or_default();
                match numbers::meaning(&digits, next, &rules) {
                    Lone::PackedRow => return grid,
                    Lone::Side if !self.has_size_line => {
                        self.has_size_line = true;
                        numbers::set_size(number, number, line, out)?;
                    }
                    // No count is 0 above a board, and pandas calls a column without a name so.
                    _ if self.wants_header(out)
                        || digits == "0" && next.is_some() && rules.options.header != Some(false) =>
                    {
                        self.set_title(&first, line, out)?
                    }
                    _ => {
                        self.has_count = true;
                        numbers::set_count(number, line, out);
                    }
                }
            }
        }
        self.held = None;
        Ok(None)
    }

    fn hold(&mut self, reason: Reason, record: &[u8], line: u64) {
        match (&mut self.held, reason) {
            (Some(Held { reason: Reason::Missing(Some(_)), .. }), _) => {}
            (Some(held), reason @ Reason::Missing(_)) => held.reason = reason,
            (held, reason) => *held = Some(Held { text: record.to_vec(), line, reason }),
        }
    }

    /// Whether no record has come yet.
    fn is_free(&self) -> bool {
        matches!(self.held, None | Some(Held { reason: Reason::Dash | Reason::Brace, .. }))
    }

    fn wants_header(&self, out: &Assembler<'_>) -> bool {
        out.options().header == Some(true) && self.title.is_none()
    }

    fn set_title(&mut self, text: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.note_title(out);
        self.titles += 1;
        if self.titles > MAX_TITLES {
            return Err(Cause::TooManyTitles.at(line));
        }
        self.title = Some(Header::new(text, line, &out.rules));
        self.comment = None;
        self.held = None;
        Ok(())
    }

    /// A comment is the header if its fields match the record's, and no title's do.
    fn take_comment_as_header(&mut self, record: &[u8], out: &mut Assembler<'_>) {
        let rules = out.rules;
        let matches = |header: &Option<Header>| Sniffer::new(record, header.as_ref(), &rules).matches_header();
        if self.comment.is_some() && matches(&self.comment) && !matches(&self.title) {
            self.note_title(out);
            self.title = self.comment.take();
        }
    }

    fn note_title(&mut self, out: &mut Assembler<'_>) {
        if let Some(Header { text, line, .. }) = self.title.take().filter(|title| !title.text.starts_with(b"# ")) {
            out.note(Cause::Title(excerpt(&text)).at(line));
        }
    }

    /// The format where no more data comes.
    fn ended(&mut self, out: &mut Assembler<'_>) -> Result<Format, Fault> {
        match (self.settle(None, out)?, &self.held) {
            (Some(format), _) => Ok(format),
            (_, Some(Held { reason: Reason::Missing(Some(cause)), line, .. })) => Err(cause.clone().at(*line)),
            (_, Some(held)) if out.options().needs_fields() => Err(Cause::Missing.at(held.line)),
            (_, Some(_)) => Ok(Format::Text { is_list: true }),
            (_, None) => Ok(Format::Ended),
        }
    }

    /// Passes on the header or the last title, and checks that the format suits the flags.
    fn start(&mut self, format: &Format, line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        if let Format::Csv(csv) = format {
            let header = self.title.take_if(|_| csv.has_header).map(|header| header.text);
            self.note_title(out);
            out.open(Document::Csv { header, delimiter: csv.delimiter(), width: csv.width });
            return Ok(());
        }
        let is_list = matches!(format, Format::Text { is_list: true });
        self.held.take_if(|held| !is_list && matches!(held.reason, Reason::Dash));
        // Above a list, a bare `goal` is the name of its one column.
        let is_label =
            |title: &&Header| label::announces(&title.text) || matches!(format, Format::Text { is_list: false });
        if let Some(title) = self.title.as_ref().filter(is_label).filter(|title| label::announces_goal(&title.text)) {
            out.expect_goal(Some(title.line))?;
        }
        self.note_title(out);
        match (format, out.options().field_flags().next()) {
            (Format::Text { .. }, Some(flag)) => Err(Cause::NoFields(flag).at(line)),
            _ => Ok(()),
        }
    }
}

/// Whether what looks like a label is rather the first field of a record, as in `note:,123406758`.
fn starts_field(label: &[u8], rest: &[u8]) -> bool {
    let is_delimiter = |byte: &u8| b",;|".contains(byte);
    label.contains(&b'\t')
        || label.iter().any(is_delimiter) && !rest.iter().any(|it| b"[({".contains(it))
        || rest.first().is_some_and(is_delimiter)
}
