//! The titles and comments above the first good record: which is its header, and which are bad records.
//!
//! Only a record shows where the board's column is, so these lines are kept until one has come.

use std::sync::Arc;

use super::{
    header::{Header, Heading, heading, is_lone_name, names_column},
    sniff::Sniffer,
    start::{Above, Format},
};
use crate::read::{
    Cause, Csv, Document, Fault, Labelled, MAX_RECORD, Rules, SPACES, Stated, count_line_ends, excerpt, folded,
    holds_board, is_spaced_comment, label, names, split,
};

pub const MAX_TITLES: usize = 1000;

#[derive(Clone)]
struct Passed {
    text: Vec<u8>,
    line: u64,
    is_comment: bool,
}

#[derive(Clone, Default)]
pub struct Titles {
    /// The latest title, which is the header if CSV records follow.
    pub latest: Option<Arc<Header>>,
    /// The comment under it that is most like a header.
    comment: Option<Arc<Header>>,
    /// The titles, and the comments that may be records, and their bytes.
    passed: Vec<Passed>,
    len: usize,
    count: usize,
    /// What is known of the lines before those.
    above: Vec<Above>,
}

impl Titles {
    pub fn wants_header(&self, rules: &Rules<'_>) -> bool {
        rules.options.header == Some(true) && self.latest.is_none()
    }

    pub fn add(&mut self, text: &[u8], line: u64, rules: &Rules<'_>) -> Result<(), Fault> {
        if self.len > MAX_RECORD {
            self.skip(rules);
        }
        self.keep(text, line, false);
        self.count += 1;
        self.latest = Some(Header::new(text, line, rules).into());
        self.comment = None;
        if self.count > MAX_TITLES { Err(Cause::TooManyTitles.at(line)) } else { Ok(()) }
    }

    fn keep(&mut self, text: &[u8], line: u64, is_comment: bool) {
        self.len += text.len();
        self.passed.push(Passed { text: text.to_vec(), line, is_comment });
    }

    /// Takes a comment. It may be the header, or a first record such as `#easy,123406758`, whose framer is returned.
    pub fn comment(&mut self, text: &[u8], line: u64, rules: Rules<'_>) -> Option<Csv> {
        let as_record = |header: Option<&Header>| {
            let sniffer = Sniffer::new(text, header, &rules);
            let mut csv = sniffer.is_near_header().then(|| sniffer.csv(false, header.is_some(), true))?.ok()?;
            csv.is_record(text).then_some(csv)
        };
        let headers = [self.latest.as_deref(), self.comment.as_deref().filter(|_| text.iter().any(u8::is_ascii_digit))];
        let csv = match rules.options.header {
            _ if is_spaced_comment(text) => None,
            Some(false) => as_record(None),
            _ => headers.into_iter().flatten().map(Some).find_map(as_record),
        };
        if csv.is_some() {
            self.choose_header(text, rules);
            return csv;
        }
        let header = Header::new(text, line, &rules);
        if (header.width() > 1 || rules.options.column.is_some()) && self.len <= MAX_RECORD {
            self.keep(text, line, true);
        }
        let is_wanted = self.wants_header(&rules) && !is_spaced_comment(text) && header.width() > 1;
        if (is_wanted || header.names_a_board(true, &rules))
            && self.comment.as_ref().is_none_or(|it| it.width() <= header.width())
        {
            self.comment = Some(header.into());
        }
        None
    }

    /// A comment is the header if the record fits it, fits no title, and is not better read without it.
    pub fn choose_header(&mut self, record: &[u8], rules: Rules<'_>) {
        let [under_comment, under_title] =
            [&self.comment, &self.latest].map(|it| Sniffer::new(record, it.as_deref(), &rules));
        if self.comment.is_none() || !under_comment.matches_header() || under_title.matches_header() {
            return;
        }
        let cells = rules.cells(record);
        let is_title = !under_comment.lacks_a_value() && label::is_title(record, &cells, &rules);
        let has_plan = |sniffer: &Sniffer<'_>| sniffer.csv(false, false, false).is_ok();
        if !is_title && !rules.is_row(&cells) && (has_plan(&under_comment) || !has_plan(&under_title)) {
            self.latest = self.comment.take();
        }
    }

    /// The notes, the header, and then the records among these lines. `first` is the record that showed the columns, and
    /// the framer starts at the line `from`.
    pub fn above_csv(
        mut self,
        csv: &mut Csv,
        first: &[u8],
        from: u64,
        rules: &Rules<'_>,
        stated: &mut Stated,
    ) -> Vec<Above> {
        self.passed.retain(|passed| passed.line < from);
        let records = self.take_records(csv, first, rules);
        let is_record = |line: u64| records.iter().any(|record| record.line == line);
        if self.latest.as_ref().is_some_and(|latest| is_record(latest.line)) {
            // The columns were chosen by names that were none.
            let title = self.passed.iter().rfind(|passed| !passed.is_comment);
            self.latest = title.map(|title| Header::new(&title.text, title.line, rules).into());
            match Sniffer::new(first, self.latest.as_deref(), rules).csv(false, false, false) {
                Ok(replanned) => *csv = replanned,
                Err(_) => csv.has_header = false,
            }
        }
        let (header, at_shape) = (self.latest.take().filter(|_| csv.has_header), rules.at(csv.plan().shape));
        let is_header = |line: u64| header.as_ref().is_some_and(|header| header.line == line);
        // The names of columns state nothing, and neither do records.
        stated.goal.take_if(|(_, line)| is_header(*line) || is_record(*line));
        stated.role = None;
        self.passed.retain(|passed| !is_header(passed.line));
        for Passed { text, line, .. } in self.passed.iter().filter(|passed| is_spaced_comment(&passed.text)) {
            if csv.has_fields_of_record(text) && holds_board(text, &at_shape) {
                self.above.push(Above::Note(Cause::CommentedRecord(excerpt(text)).at(*line)));
            }
        }
        self.skip(&at_shape);
        if let Some(Header { text, line, .. }) = header.as_deref().filter(|_| rules.options.header.is_none()) {
            // Records whose first field is empty have no index, so `,0,1,2...` may be one of them.
            let is_indented = |text: &[u8]| text.first() == Some(&csv.delimiter()) && csv.delimiter() != b'|';
            if is_indented(text) && is_indented(first) && holds_board(text, rules) {
                self.above.push(Above::Stop(Cause::HeaderOrBoard.at(*line)));
            } else if heading(text, first, csv, rules) != Heading::Board {
                self.above.push(Above::Note(Cause::NamelessHeader(excerpt(text)).at(*line)));
            }
        }
        let header = header.map(|header| header.text.clone());
        self.above.push(Above::Header(Document::Csv { header, delimiter: csv.delimiter(), width: csv.width }));
        self.above.extend(records.into_iter().rev().map(|record| Above::Record(record.text, record.line)));
        self.above
    }

    /// Takes out the lines under the header that are records, the last first.
    fn take_records(&mut self, csv: &mut Csv, first: &[u8], rules: &Rules<'_>) -> Vec<Passed> {
        let (mut records, flag) = (Vec::new(), rules.options.header);
        let mut header_line = self.latest.as_ref().filter(|_| flag != Some(false)).map_or(0, |latest| latest.line);
        let is_header =
            |it: &&Passed| !it.is_comment && flag != Some(false) && names_column(&it.text, first, csv, rules);
        let named_in = self.passed.iter().find(is_header).map(|header| header.line);
        for index in (0..self.passed.len()).rev() {
            let Passed { text, line, is_comment } = &self.passed[index];
            let fits = || csv.width > 1 && csv.delimiter() != SPACES && split(text, csv.delimiter()).len() == csv.width;
            let is_record = match heading(text, first, csv, rules) {
                _ if *line < header_line => break,
                _ if named_in.is_some_and(|header| header < *line) && !is_comment => true,
                Heading::Value => flag != Some(true) || *line > header_line,
                Heading::Other => flag == Some(false) && !is_comment && fits(),
                Heading::Board => false,
            };
            if is_record && (!is_comment || csv.is_record(text)) {
                if *line == header_line {
                    header_line = self.passed[..index].iter().rfind(|it| !it.is_comment).map_or(0, |title| title.line);
                }
                records.push(self.passed.remove(index));
            }
        }
        records
    }

    /// Passes over the titles, unless they say something about the board that the record `first` starts.
    pub fn above_boards(
        mut self,
        first: &[u8],
        format: &Format,
        rules: &Rules<'_>,
        stated: &mut Stated,
    ) -> Result<Vec<Above>, Fault> {
        let (is_grid, is_list) = (matches!(format, Format::Grids), matches!(format, Format::List));
        for header in self.latest.iter().chain(&self.comment).filter(|_| rules.options.header != Some(false)) {
            if header.reorders_cells {
                return Err(Cause::SpacedCellNames.at(header.line));
            } else if rules.options.pairs && names::puts_goal_first(&folded(&header.text)) {
                return Err(Cause::GoalFirst.at(header.line));
            }
        }
        let mut lost = None;
        if let Some(Header { text, line, .. }) = self.latest.as_deref() {
            // Above a list, or above a quoted field of several lines, a bare `goal` is the name of the one column.
            stated.role.take_if(|(_, named_in)| *named_in == Some(*line));
            if stated.role.is_none() && (is_grid && count_line_ends(first) == 0 || label::announces(text)) {
                stated.name_next(label::announced(text, rules), Some(*line), rules.options)?;
            }
            lost = (!is_grid && label::are_alike(text, first)).then_some(*line);
        }
        self.passed.retain(|passed| Some(passed.line) != lost);
        let header = self.passed.iter().position(|it| is_list && !it.is_comment && is_lone_name(&it.text));
        let below = header.map_or(Vec::new(), |header| self.passed.split_off(header + 1));
        self.skip(&rules.at_shown(&Labelled::split(first, rules).cells));
        let is_record = |it: &Passed| !(it.is_comment || rules.options.pairs && label::announces_half(&it.text, rules));
        self.above.extend(below.into_iter().filter(is_record).map(|record| Above::Record(record.text, record.line)));
        self.above.extend(lost.map(|line| Above::Refused(Cause::NoBoardAfterLabel.at(line))));
        Ok(self.above)
    }

    /// Passes over the titles so far. One that holds a board under these rules is a bad record.
    fn skip(&mut self, rules: &Rules<'_>) {
        self.len = 0;
        for Passed { text, line, .. } in self.passed.drain(..).filter(|passed| !passed.is_comment) {
            self.above.push(match rules.options.header != Some(true) && holds_board(&text, rules) {
                true => Above::Refused(Cause::BoardInTitle(excerpt(&text)).at(line)),
                false => Above::Note(Cause::Title(excerpt(&text)).at(line)),
            });
        }
    }
}
