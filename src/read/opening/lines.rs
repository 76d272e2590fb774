//! Reads line after line until one is a record.

use super::{
    header::{Header, is_lone_name},
    numbers::{Lone, Numbered, meaning, numbered_header},
    sniff::{Sniffer, is_json},
    start::{Above, Format, Start},
    titles::{MAX_TITLES, Titles},
};
use crate::read::{
    Cause, Cells, Cursor, DELIMITERS, Fault, Halt, Hint, Labelled, Line, MAX_RECORD, NoPlan, Numbers, Quotes, Rules,
    Shape, Stated, USUAL_SHAPE, Window, count_line_ends, first_row, is_marked, is_missing, is_spaced_comment, label,
    split,
};

/// What a line turns out to be.
enum Step {
    Pass,
    Title,
    /// `-` or `""`, which may be a missing board.
    Dash,
    /// Surely a bad record. The cause, if any, ends the run unless a later record shows the columns.
    Suspect(Option<Cause>),
    Start(Format),
}

/// A bad record does not show which column holds the boards. So the window stays at the first one while the opening
/// reads on, and the framer then meets every record in its place.
#[derive(Clone)]
struct Suspect {
    line: u64,
    /// `-` or `""` is no record if a title, a number, a grid or JSON follows.
    is_sure: bool,
    cause: Option<Cause>,
}

#[derive(Clone)]
pub struct Opening<'a> {
    rules: Rules<'a>,
    stated: Stated,
    titles: Titles,
    has_size_line: bool,
    suspect: Option<Suspect>,
    /// How far it has read past the suspect.
    ahead: Option<Cursor>,
    quotes: Quotes,
}

impl<'a> Opening<'a> {
    pub fn new(rules: Rules<'a>) -> Opening<'a> {
        let (stated, titles, quotes) = Default::default();
        Opening { rules, stated, titles, has_size_line: false, suspect: None, ahead: None, quotes }
    }

    /// Leaves the window at the framer's first line.
    pub fn read(&mut self, window: &mut Window<'_>) -> Result<Start<'a>, Halt> {
        let mut ahead = self.ahead.map_or(*window, |cursor| window.at(cursor));
        loop {
            let step = self.next_step(window, &mut ahead);
            let number = ahead.cursor.line;
            match &step {
                Ok((Step::Title, _)) => self.suspect = None,
                Ok((Step::Start(format), _)) if !matches!(format, Format::List | Format::Csv(_)) => self.drop_dash(),
                _ => {}
            }
            self.ahead = self.suspect.as_ref().map(|_| ahead.cursor);
            if self.suspect.is_none() {
                *window = ahead;
            }
            let (step, record) = step?;
            match step {
                Step::Start(format) => return Ok(self.start(format, record, window.cursor.line, number)?),
                Step::Title => {
                    self.stated.remark(record, 0, number, 0, &mut self.rules)?;
                    self.titles.add(record, number, &self.rules)?;
                }
                Step::Dash => self.suspect = Some(Suspect { line: number, is_sure: false, cause: None }),
                Step::Suspect(cause) => {
                    let suspect = self.suspect.get_or_insert(Suspect { line: number, is_sure: true, cause: None });
                    (suspect.is_sure, suspect.cause) = (true, suspect.cause.take().or(cause));
                }
                Step::Pass => {}
            }
            ahead.pass_lines(record.len());
        }
    }

    /// What the record at `ahead` is, and all its text.
    fn next_step<'t>(&mut self, window: &Window<'t>, ahead: &mut Window<'t>) -> Result<(Step, &'t [u8]), Halt> {
        let is_costly = self.suspect.as_ref().is_some_and(|suspect| suspect.cause.is_some());
        let is_too_far = is_costly && ahead.cursor.line - window.cursor.line > MAX_TITLES as u64
            || self.suspect.is_some() && ahead.cursor.offset - window.cursor.offset > MAX_RECORD as u64;
        match ahead.line() {
            Ok(line) if !is_too_far => self.step(line, ahead),
            Err(Halt::Fault(_)) if is_json(&ahead.text()[..=MAX_RECORD], &self.rules) => {
                Ok((Step::Start(Format::Json), b""))
            }
            Err(halt) if !ahead.is_last || matches!(halt, Halt::Fault(_)) => Err(halt),
            _ => Ok((self.ended()?, b"")),
        }
    }

    fn step<'t>(&mut self, line: &'t [u8], window: &Window<'t>) -> Result<(Step, &'t [u8]), Halt> {
        let (number, kind) = (window.cursor.line, Line::classify(line, &self.rules));
        if let Line::Data(data) = kind {
            self.look_for_shape(line, data, window, None)?;
        }
        let rules = self.rules;
        if is_json(line, &rules) {
            return Ok((Step::Start(Format::Json), line));
        }
        // Nothing inside quotes is a comment or a rule, so the record is framed before its line is believed.
        let framed = if is_spaced_comment(line) { Ok(line) } else { self.quotes.record(line, window, &DELIMITERS) };
        let record = match (framed, kind) {
            (Err(Halt::Fault(_)), Line::Data(data)) if label::is_title(data, &rules.cells(data), &rules) => line,
            (Err(Halt::Fault(_)), Line::Gap | Line::Dash | Line::Comment | Line::End) => line,
            (framed, _) => framed?,
        };
        let step = match kind {
            Line::End if !record.iter().any(u8::is_ascii_digit) => self.ended()?,
            Line::Data(data) => return Ok((self.data(record, data, window)?, record)),
            Line::End => return Ok((self.data(record, line, window)?, record)),
            Line::Dash if record.len() > line.len() => return Ok((self.data(record, line, window)?, record)),
            Line::Comment => match self.titles.comment(record, number, rules) {
                Some(csv) => Step::Start(Format::Csv(csv.into())),
                None if self.is_free() => {
                    self.stated.remark(line, 0, number, 0, &mut self.rules).map(|()| Step::Pass)?
                }
                None => Step::Pass,
            },
            Line::Dash if self.titles.wants_header(&rules) && line.contains(&b'"') => Step::Title,
            Line::Dash if self.suspect.is_none() && is_missing(line) => Step::Dash,
            Line::Gap if is_bracket(line) && self.is_free() => {
                let next = self.next_data(window, line)?.map(|next| Labelled::split(next, &self.rules));
                if next.is_some_and(|next| is_code(line, &next)) { Step::Pass } else { Step::Start(Format::Json) }
            }
            _ => Step::Pass,
        };
        Ok((step, line))
    }

    /// Takes any shape that a line of data states or shows. `number` is one above it.
    fn look_for_shape(
        &mut self,
        line: &[u8],
        data: &[u8],
        window: &Window<'_>,
        number: Option<usize>,
    ) -> Result<(), Halt> {
        let quotes = memchr::memchr_iter(b'"', line).count();
        if quotes == 0 && line.iter().any(|byte| !byte.is_ascii() || b"xX".contains(byte)) {
            let labelled = Some(Labelled::split(data, &self.rules)).filter(|it| it.is_no_record(&self.rules));
            self.stated.take_shapes(&line[data.len()..], 0, &mut self.rules);
            self.stated.take_shapes(labelled.map_or(&[], |it| it.label), 0, &mut self.rules);
        }
        // A header is no row, nor is a record, nor a field or JSON that goes on in the next line.
        let (rules, title) = (self.rules, self.titles.latest.as_deref());
        let header = title.filter(|title| title.names_a_board(false, &rules));
        if rules.options.needs_fields()
            || self.titles.wants_header(&rules)
            || header.is_some() && Sniffer::new(line, header, &rules).fits_header()
            || quotes % 2 == 1
            || !line.trim_ascii_end().ends_with(b"]") && is_json(line, &rules)
        {
            return Ok(());
        }
        // Under the name of its column, a line is a field.
        let field =
            title.filter(|title| is_lone_name(&title.text)).and_then(|_| rules.lone_board(&rules.cells(data)).ok());
        let four = field.map(|board| board.shape()).filter(|shape| shape.cells() == 4);
        first_row::shown(data, window, number, &rules)?.or(four).into_iter().for_each(|shape| self.rules.settle(shape));
        Ok(())
    }

    /// The next line of data, unless JSON or the end comes first. It tells what the line with this `data` is.
    fn next_data<'t>(&mut self, window: &Window<'t>, data: &[u8]) -> Result<Option<&'t [u8]>, Halt> {
        let digits = if let Some(Numbers::One(digits)) = Numbers::of(data) { digits } else { String::new() };
        self.drop_dash();
        for next in window.following() {
            let (ahead, line) = next?;
            match Line::classify(line, &self.rules) {
                Line::Data(next) => {
                    if !is_bracket(data) {
                        self.look_for_shape(line, next, &ahead, digits.parse().ok())?;
                    }
                    return Ok(Some(next).filter(|_| !is_json(line, &self.rules)));
                }
                // Under pandas' header `0`, this is the first record.
                Line::Dash if digits == "0" => return Ok(Some(line)),
                Line::Comment => self.stated.take_shapes(line, 0, &mut self.rules),
                Line::Gap if is_json(line, &self.rules) || is_bracket(line) && !is_bracket(data) => break,
                Line::End => break,
                Line::Gap | Line::Dash => {}
            }
        }
        Ok(None)
    }

    /// `data` is the record's first line without any comment.
    fn data(&mut self, record: &[u8], data: &[u8], window: &Window<'_>) -> Result<Step, Halt> {
        let (rules, line) = (self.rules, window.cursor.line);
        let (cells, is_one_line) = (rules.cells(data), count_line_ends(record) == 0);
        let numbers = match Numbers::of(data) {
            Some(numbers) if is_one_line && !numbers.are_cells(&cells, window, &rules)? => Some(numbers),
            _ => None,
        };
        self.titles.choose_header(record, rules);
        let header = self.titles.latest.clone();
        let (sniffer, wants_header) =
            (Sniffer::new(record, header.as_deref(), &rules), self.titles.wants_header(&rules));
        // Under a header, `1,,` is a record that lacks its board, and no count.
        if self.is_free() && self.stated.count.is_none() && !sniffer.fits_header() {
            match (numbered_header(record, &rules), numbers) {
                (Some(Numbered::OtherLength(_)), _) if wants_header => {}
                (Some(Numbered::OtherLength(delimiter)), _)
                    if rules.options.header.is_none() && !rules.is_whole(&cells) =>
                {
                    return self.row_or_title(record, Some(delimiter), window);
                }
                (_, Some(Numbers::One(digits))) => return self.number(record, data, &digits, window),
                (_, Some(Numbers::Sides(rows, columns))) if !self.has_size_line => {
                    self.suspect = None;
                    self.stated.remark(record, data.len(), line, 0, &mut self.rules)?;
                    return Ok(self.size(rows, columns, line)?);
                }
                _ => {}
            }
        }
        match is_missing(record) {
            _ if wants_header => return Ok(Step::Title),
            true if rules.options.keep_going || !self.is_free() => return Ok(Step::Suspect(None)),
            true => return Err(Cause::Missing.at(self.suspect.as_ref().map_or(line, |dash| dash.line)).into()),
            false => {}
        }
        let is_header = || {
            let (header, is_spaced) = (Header::new(record, line, &rules), rules.options.column.is_some());
            rules.options.header != Some(false)
                && (header.width() > 1 || is_spaced)
                && header.names_a_board(is_spaced, &rules)
        };
        let may_be_title =
            self.is_free() && !sniffer.lacks_a_value() && !rules.is_whole(&cells) && !rules.is_row(&cells);
        let is_title = may_be_title && (label::is_title(record, &cells, &rules) || is_header());
        let labelled = Labelled::split(data, &rules);
        if is_one_line && labelled.is_no_record(&rules) && !sniffer.fits_header() && !rules.options.needs_fields() {
            let is_row = rules.is_row(&labelled.cells) && self.is_free();
            return if is_row { self.row_or_title(record, None, window) } else { Ok(text(&labelled, &rules)) };
        }
        match self.first_record(&sniffer, record, data, &labelled, is_title).map_err(|cause| cause.at(line))? {
            // No title follows a header that has a column named `board`.
            Step::Title if is_title && header.as_ref().is_some_and(|it| it.has_board_column(record, &rules)) => {
                Ok(Step::Suspect(None))
            }
            step => Ok(step),
        }
    }

    /// `Weeks: 1, 2, 3` may be a board's first row or a title. So may `0,1,2`, which pandas writes with a `delimiter`.
    fn row_or_title(&mut self, text: &[u8], delimiter: Option<u8>, window: &Window<'_>) -> Result<Step, Halt> {
        let next = self.next_data(window, text)?;
        let first = Labelled::split(text, &self.rules);
        let has_second_row = next.map(|next| Labelled::split(next, &self.rules)).is_some_and(|second| {
            let Cells { count, fault, .. } = second.cells;
            fault.is_none()
                && count == first.cells.count
                && count > 1
                && (second.label.is_empty() || second.is_of_row())
        });
        if has_second_row && delimiter.is_some() {
            self.stated.doubt = Some(Hint::HeaderOrRow(window.cursor.line));
        }
        let is_wider = |delimiter| next.is_none_or(|next| split(next, delimiter).len() < split(text, delimiter).len());
        let is_row = has_second_row || delimiter.map_or_else(|| first.is_of_board(), is_wider);
        Ok(if is_row { Step::Start(Format::Grids) } else { Step::Title })
    }

    /// A count, a side, a packed row, or what stands in a column.
    fn number(&mut self, text: &[u8], data: &[u8], digits: &str, window: &Window<'_>) -> Result<Step, Halt> {
        let (line, number) = (window.cursor.line, digits.parse().unwrap_or_default());
        self.stated.remark(text, data.len(), line, 0, &mut self.rules)?;
        let (next, rules) = (self.next_data(window, data)?, self.rules);
        // No count is 0 above a board, and pandas calls a column without a name so.
        let is_name = text == b"0" && next.is_some() && rules.options.header != Some(false);
        let is_record = self.titles.latest.as_ref().is_some_and(|title| is_lone_name(&title.text))
            && next.is_some_and(|next| rules.is_whole(&Labelled::split(next, &rules).cells));
        Ok(match meaning(digits, next, &rules) {
            Lone::PackedRow => Step::Start(Format::Grids),
            Lone::Side if !self.has_size_line => self.size(number, number, line)?,
            _ if is_name || is_record || self.titles.wants_header(&rules) => Step::Title,
            _ => {
                self.stated.count = Some((number as u64, line));
                Step::Pass
            }
        })
    }

    fn size(&mut self, rows: usize, columns: usize, line: u64) -> Result<Step, Fault> {
        self.has_size_line = true;
        if rows != columns && rows.max(columns) < USUAL_SHAPE.cells() {
            self.stated.doubt = Some(Hint::SizeOrRow(line));
        }
        let found = Shape::new(rows, columns).map_err(|error| self.stated.doubted(Cause::SizeLine(error).at(line)))?;
        self.rules.settle(found);
        match self.rules.assumed_shape() {
            shape if shape != found => Err(self.stated.doubted(Cause::OtherSize { shape, found }.at(line))),
            _ => Ok(Step::Pass),
        }
    }

    /// Tries a line as a record of CSV, and else as text or a title.
    fn first_record(
        &self,
        sniffer: &Sniffer<'_>,
        record: &[u8],
        data: &[u8],
        labelled: &Labelled<'_>,
        is_title: bool,
    ) -> Result<Step, Cause> {
        let (rules, options, Labelled { label, cells, .. }) = (&self.rules, self.rules.options, labelled);
        let text = text(labelled, rules);
        let is_whole = label.is_empty() && rules.is_whole(cells);
        let csv = sniffer.csv(is_whole, is_whole && !options.needs_fields(), is_title);
        let numbered = numbered_header(record, rules).filter(|_| !csv.as_ref().is_ok_and(|csv| csv.has_header));
        match (options.header, &numbered) {
            (Some(true), Some(_)) | (None, Some(Numbered::AfterIndex)) => return Ok(Step::Title),
            (None, Some(Numbered::LikeBoard)) if !self.has_size_line && self.stated.count.is_none() => {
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
                Ok(Step::Suspect(Some(Cause::MissingOrNoColumn(columns))))
            }
            Err(NoPlan::NotFound(cause)) if is_record && numbered.is_some() && options.header.is_none() => {
                Err(Cause::Doubted(cause.into(), Hint::Header))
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
                Ok(Step::Suspect(is_record.then_some(cause)))
            }
            Err(NoPlan::NotFound(cause)) if is_record => Err(cause),
            Err(_) => Ok(text),
        }
    }

    /// Whether no record has come yet.
    fn is_free(&self) -> bool {
        self.suspect.as_ref().is_none_or(|suspect| !suspect.is_sure)
    }

    fn drop_dash(&mut self) {
        self.suspect.take_if(|suspect| !suspect.is_sure);
    }

    /// Where no more data comes.
    fn ended(&self) -> Result<Step, Fault> {
        match &self.suspect {
            Some(Suspect { cause: Some(cause), line, .. }) => Err(cause.clone().at(*line)),
            Some(suspect) if self.rules.options.needs_fields() => Err(Cause::Missing.at(suspect.line)),
            suspect => Ok(Step::Start(if suspect.is_some() { Format::List } else { Format::Ended })),
        }
    }

    /// The framer starts in the line `from`, and the record `first`, which showed the format, is in `line`.
    fn start(&mut self, mut format: Format, first: &[u8], from: u64, line: u64) -> Result<Start<'a>, Fault> {
        let (rules, mut stated, titles) =
            (self.rules, std::mem::take(&mut self.stated), std::mem::take(&mut self.titles));
        let mut above = match &mut format {
            Format::Csv(csv) => titles.above_csv(csv, first, from, &rules, &mut stated),
            format => titles.above_boards(first, format, &rules, &mut stated)?,
        };
        let flag = rules.options.field_flags().next().filter(|_| matches!(format, Format::List | Format::Grids));
        above.extend(flag.map(|flag| Above::Stop(Cause::NoFields(flag).at(line))));
        Ok(Start { format, rules, stated, has_size_line: self.has_size_line, above })
    }
}

/// Plain text whose first board starts so.
fn text(Labelled { rest, cells, .. }: &Labelled<'_>, rules: &Rules<'_>) -> Step {
    let is_list = is_marked(cells) || cells.count > rules.assumed_shape().columns() + 1 || is_missing(rest);
    Step::Start(if is_list { Format::List } else { Format::Grids })
}

/// A lone bracket opens JSON, or code.
fn is_bracket(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), b"{" | b"[")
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
