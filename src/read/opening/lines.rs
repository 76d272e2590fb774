//! Reads line after line until one is a record.

use super::{
    header::{Header, is_lone_name},
    held::{Held, Reason},
    numbers,
    numbers::{Numbered, numbered_header},
    sniff::{Sniffer, is_json},
    titles::Titles,
};
use crate::read::{
    Assembler, Cause, Csv, Cursor, DELIMITERS, Fault, Labelled, Line, MAX_RECORD, NoPlan, Numbers, Quotes, Rules,
    Shown, Window, count_line_ends, first_row, is_marked, is_missing, is_spaced_comment, label,
};

pub enum Format {
    /// Text whose first board is on one line.
    List,
    /// Text whose first board has a line for each row.
    Grids,
    Csv(Box<Csv>),
    Json,
    /// An `END` line has come first.
    Ended,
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
    pub(super) titles: Titles,
    pub has_size_line: bool,
    pub(super) has_count: bool,
    pub(super) held: Option<Held>,
    /// How far it has read past a held line.
    ahead: Option<Cursor>,
    quotes: Quotes,
}

impl Opening {
    /// The format, once it is known. The window is then at the first record.
    pub fn read(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<Option<Format>, Fault> {
        let mut ahead = self.ahead.take().map_or(*window, |cursor| window.at(cursor));
        let mut latest: &[u8] = &[];
        let mut format = loop {
            latest = match ahead.line() {
                Ok(Some(_)) if self.has_held_too_long(window, &ahead) => break Some(self.ended(out)?),
                Ok(Some(line)) => line,
                Ok(None) if ahead.is_last => break Some(self.ended(out)?),
                Ok(None) => break None,
                Err(_)
                    if is_json(&ahead.text()[..=MAX_RECORD], &out.rules)
                        || self.holds(|it| matches!(it, Reason::Bracket)) =>
                {
                    break Some(self.settle(None, out)?.unwrap_or(Format::Json));
                }
                Err(fault) => return Err(fault),
            };
            let Some((step, record)) = self.step(latest, &ahead, out)? else { break None };
            latest = record;
            match step {
                Step::Start(format) => break Some(format),
                Step::Title => self.add_title(record, ahead.cursor.line, out)?,
                Step::Hold(reason) => self.hold(reason, record, ahead.cursor.line),
                Step::Pass => {}
            }
            if self.held.as_ref().is_none_or(|held| held.line == ahead.cursor.line) {
                *window = ahead;
            }
            ahead.pass_lines(record.len());
        };
        if let Some(format) = &mut format {
            self.start(format, latest, ahead.cursor.line, out)?;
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
        let kind = Line::classify(line, &out.rules);
        if let Line::Data(data) = kind
            && !line.contains(&b'"')
        {
            out.state_shapes(&line[data.len()..]);
            out.state_shapes(
                Some(Labelled::split(data, &out.rules))
                    .filter(|it| it.is_no_record(&out.rules))
                    .map_or(&[], |it| it.label),
            );
        }
        if let Line::Data(data) = kind
            && self.may_be_row(line, &out.rules)
        {
            match first_row::shown(data, window, self.held_number(), &out.rules)? {
                Shown::NotYet => return Ok(None),
                Shown::Shape(shape) => out.settle(shape),
                // Under the name of its column, a line is a field.
                Shown::Nothing if self.titles.latest.as_ref().is_some_and(|title| is_lone_name(&title.text)) => {
                    let board = out.rules.lone_board(&out.rules.cells(data));
                    board.iter().filter(|board| board.shape().cells() == 4).for_each(|board| out.settle(board.shape()));
                }
                Shown::Nothing => {}
            }
        }
        let rules = out.rules;
        let settled = match kind {
            _ if is_json(line, &rules) => self.settle(None, out)?.or(Some(Format::Json)),
            Line::Data(data) => self.settle(Some(data), out)?,
            // Under pandas' header `0`, this is the first record.
            Line::Dash if self.holds(|it| matches!(it, Reason::Number(digits) if digits == "0")) => {
                self.settle(Some(line), out)?
            }
            _ => None,
        };
        if let Some(format) = settled {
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
            Line::Data(data) => return Ok(self.data(record, data, window, out)?.map(|step| (step, record))),
            Line::End if !record.iter().any(u8::is_ascii_digit) => Step::Start(self.ended(out)?),
            Line::End | Line::Dash if record.len() > line.len() || matches!(kind, Line::End) => {
                return Ok(self.data(record, line, window, out)?.map(|step| (step, record)));
            }
            Line::Comment => match self.titles.comment(record, number, rules) {
                Some(csv) => Step::Start(self.settle(None, out)?.unwrap_or(Format::Csv(csv.into()))),
                None if self.is_free() => out.remark(line, number).map(|()| Step::Pass)?,
                None => Step::Pass,
            },
            Line::Dash if self.titles.wants_header(&rules) && line.contains(&b'"') => Step::Title,
            Line::Dash if self.held.is_none() && is_missing(line) => Step::Hold(Reason::Dash),
            Line::Gap
                if matches!(line.trim_ascii(), b"{" | b"[") && !self.holds(|it| matches!(it, Reason::Bracket)) =>
            {
                self.settle(None, out)?.map_or(Step::Hold(Reason::Bracket), Step::Start)
            }
            _ => Step::Pass,
        };
        Ok(Some((step, line)))
    }

    /// `data` is the record's first line without any comment.
    fn data(
        &mut self,
        record: &[u8],
        data: &[u8],
        window: &Window<'_>,
        out: &mut Assembler<'_>,
    ) -> Result<Option<Step>, Fault> {
        let numbers = Numbers::of(data).filter(|_| count_line_ends(record) == 0);
        let numbers = match numbers.map(|it| (it.are_cells(&out.rules.cells(data), window, &out.rules), it)) {
            Some((None, _)) => return Ok(None),
            Some((Some(false), numbers)) => Some(numbers),
            _ => None,
        };
        self.known_data(record, data, numbers, window.cursor.line, out).map(Some)
    }

    fn known_data(
        &mut self,
        record: &[u8],
        data: &[u8],
        numbers: Option<Numbers>,
        line: u64,
        out: &mut Assembler<'_>,
    ) -> Result<Step, Fault> {
        let rules = out.rules;
        self.titles.choose_header(record, rules);
        let cells = rules.cells(data);
        let sniffer = Sniffer::new(record, self.titles.latest.as_ref(), &rules);
        // Under a header, `1,,` is a record that lacks its board, and no count.
        if self.is_free() && !self.has_count && !sniffer.fits_header() {
            match (numbered_header(record, &rules), numbers) {
                (Some(Numbered::OtherLength(_)), _) if self.titles.wants_header(&rules) => {}
                (Some(Numbered::OtherLength(delimiter)), _)
                    if rules.options.header.is_none() && !rules.is_whole(&cells) =>
                {
                    return Ok(Step::Hold(Reason::Numbered(delimiter)));
                }
                (_, Some(Numbers::One(digits))) => {
                    return out.remark_after(&record[data.len()..], line).map(|()| Step::Hold(Reason::Number(digits)));
                }
                (_, Some(Numbers::Sides(rows, columns))) if !self.has_size_line => {
                    self.has_size_line = true;
                    self.held = None;
                    out.remark_after(&record[data.len()..], line)?;
                    return numbers::set_size(rows, columns, line, out).map(|()| Step::Pass);
                }
                _ => {}
            }
        }
        if self.titles.wants_header(&rules) {
            return Ok(Step::Title);
        }
        if is_missing(record) && !rules.options.keep_going && self.is_free() {
            return Err(Cause::Missing.at(self.held.as_ref().map_or(line, |dash| dash.line)));
        }
        let may_be_title =
            self.is_free() && !sniffer.lacks_a_value() && !rules.is_whole(&cells) && !rules.is_row(&cells);
        let is_header = || {
            let (header, is_spaced) = (Header::new(record, line, &rules), rules.options.column.is_some());
            rules.options.header != Some(false)
                && (header.width() > 1 || is_spaced)
                && header.names_a_board(is_spaced, &rules)
        };
        let is_title = may_be_title && (label::is_title(record, &cells, &rules) || is_header());
        if is_missing(record) {
            return Ok(Step::Hold(Reason::Missing(None)));
        }
        let is_under_header =
            || self.titles.latest.as_ref().is_some_and(|title| title.has_board_column(record, &rules));
        Ok(match self.first_record(&sniffer, record, data, is_title, &rules).map_err(|cause| cause.at(line))? {
            // No title follows a header that has a column named `board`.
            Step::Title if is_title && is_under_header() => Step::Hold(Reason::Missing(None)),
            step => step,
        })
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
        let labelled = Labelled::split(data, rules);
        let Labelled { label, cells, .. } = &labelled;
        let is_list =
            is_marked(cells) || cells.count > rules.assumed_shape().columns() + 1 || is_missing(labelled.rest);
        let text = Step::Start(if is_list { Format::List } else { Format::Grids });
        let spans_lines = count_line_ends(record) > 0;
        if !spans_lines && labelled.is_no_record(rules) && !sniffer.fits_header() && !options.needs_fields() {
            return Ok(if rules.is_row(cells) && self.is_free() { Step::Hold(Reason::LabelledRow) } else { text });
        }

        let is_whole = label.is_empty() && rules.is_whole(cells);
        let csv = sniffer.csv(is_whole, is_whole && !options.needs_fields(), is_title);
        let numbered = numbered_header(record, rules).filter(|_| !csv.as_ref().is_ok_and(|csv| csv.has_header));
        match (options.header, &numbered) {
            (Some(true), Some(_)) | (None, Some(Numbered::AfterIndex)) => return Ok(Step::Title),
            (None, Some(Numbered::LikeBoard)) if !self.has_size_line && !self.has_count => {
                return Err(Cause::HeaderOrBoard);
            }
            _ => {}
        }
        let is_record = if is_whole { options.columns().next().is_some() } else { sniffer.looks_tabular() };
        match csv {
            Ok(csv) => Ok(Step::Start(Format::Csv(csv.into()))),
            Err(_) if cells.fault.is_some() && Labelled::start_and_goal(data, rules).is_some() => Ok(text),
            Err(_) if is_title && (label.is_empty() || rules.is_row(cells) && !labelled.is_of_board()) => {
                Ok(Step::Title)
            }
            Err(NoPlan::Refused(cause)) => Err(cause),
            Err(NoPlan::NotFound(Cause::NoBoardColumn(columns)))
                if sniffer.lacks_a_value() && !(rules.is_row(cells) && cells.offsets().is_some()) =>
            {
                Ok(Step::Hold(Reason::Missing(Some(Cause::MissingOrNoColumn(columns)))))
            }
            Err(NoPlan::NotFound(cause)) if is_record && numbered.is_some() && options.header.is_none() => {
                Err(Cause::MayBeHeader(cause.into()))
            }
            Err(_)
                if label.is_empty()
                    && rules.board_among(cells).is_some()
                    && !options.needs_fields()
                    && !sniffer.fits_header() =>
            {
                Ok(text)
            }
            // A later record may show the columns, and this one is then refused like any other.
            Err(NoPlan::NotFound(cause))
                if options.keep_going
                    && !is_whole
                    && label.is_empty()
                    && sniffer.has_fields()
                    && !rules.resembles_board(cells, 2) =>
            {
                Ok(Step::Hold(Reason::Missing(is_record.then_some(cause))))
            }
            Err(NoPlan::NotFound(cause)) if is_record => Err(cause),
            Err(_) => Ok(text),
        }
    }

    /// A header is no row, nor is a record, nor a field or JSON that goes on in the next line.
    fn may_be_row(&self, line: &[u8], rules: &Rules<'_>) -> bool {
        let is_open_json = || !line.trim_ascii_end().ends_with(b"]") && is_json(line, rules);
        let opens_field = memchr::memchr_iter(b'"', line).count() % 2 == 1;
        let is_in_json = self.holds(|reason| matches!(reason, Reason::Bracket));
        let header = self.titles.latest.as_ref().filter(|title| title.names_a_board(false, rules));
        let is_record = header.is_some() && Sniffer::new(line, header, rules).fits_header();
        !rules.options.needs_fields()
            && !is_record
            && !self.titles.wants_header(rules)
            && !opens_field
            && !is_in_json
            && !is_open_json()
    }

    pub(super) fn add_title(&mut self, text: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.held = None;
        self.titles.add(text, line, out)
    }

    /// Passes on the header or the last title, and checks that the format suits the flags.
    fn start(&mut self, format: &mut Format, first: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        if let Format::Csv(csv) = format {
            return self.titles.start_csv(csv, first, self.held.as_ref().map_or(line, |held| held.line), out);
        }
        self.held.take_if(|held| !matches!(format, Format::List) && matches!(held.reason, Reason::Dash));
        self.titles.start_boards(first, format, out)?;
        match (format, out.options().field_flags().next()) {
            (Format::List | Format::Grids, Some(flag)) => Err(Cause::NoFields(flag).at(line)),
            _ => Ok(()),
        }
    }
}
