//! The titles and comments above the first record, and which of them is its header.

use tilebase::internal::excerpt;

use super::sniff::{Header, Sniffer};
use crate::read::{
    assembler::Assembler,
    batch::{Document, Origin},
    csv::{Csv, is_spaced_comment},
    fault::{Cause, Fault},
    label,
    rules::Rules,
    window::count_line_ends,
};

pub const MAX_TITLES: usize = 1000;

#[derive(Clone, Default)]
pub struct Titles {
    /// The latest title, which is the header if CSV records follow.
    pub latest: Option<Header>,
    /// The comment under it that is most like a header.
    comment: Option<Header>,
    count: usize,
}

impl Titles {
    pub fn wants_header(&self, rules: &Rules<'_>) -> bool {
        rules.options.header == Some(true) && self.latest.is_none()
    }

    pub fn add(&mut self, text: &[u8], line: u64, out: &mut Assembler<'_>) -> Result<(), Fault> {
        self.skip_latest(out);
        self.count += 1;
        self.latest = Some(Header::new(text, line));
        self.comment = None;
        if self.count > MAX_TITLES { Err(Cause::TooManyTitles.at(line)) } else { Ok(()) }
    }

    /// Takes a comment. It may be the header, or a first record such as `#easy,123406758`, whose framer is returned.
    pub fn comment(&mut self, text: &[u8], line: u64, out: &mut Assembler<'_>) -> Option<Csv> {
        let rules = out.rules;
        let as_record = |header: &Header| {
            let sniffer = Sniffer::new(text, Some(header), &rules);
            let mut csv = sniffer.is_near_header().then(|| sniffer.csv(false, true, true))?.ok()?;
            csv.is_record(text).then_some(csv)
        };
        let headers = [self.latest.as_ref(), self.comment.as_ref().filter(|_| text.iter().any(u8::is_ascii_digit))];
        let csv = headers.into_iter().flatten().filter(|_| !is_spaced_comment(text)).find_map(as_record);
        if csv.is_some() {
            self.choose_header(text, out);
            return csv;
        }
        let header = Header::new(text, line);
        let is_wanted = self.wants_header(&rules) && !is_spaced_comment(text) && header.width() > 1;
        if (is_wanted || header.names_a_board(&rules))
            && self.comment.as_ref().is_none_or(|it| it.width() <= header.width())
        {
            self.comment = Some(header);
        }
        None
    }

    /// A comment is the header if the record fits it, fits no title, and is not better read without it.
    pub fn choose_header(&mut self, record: &[u8], out: &mut Assembler<'_>) {
        let rules = out.rules;
        let [under_comment, under_title] =
            [&self.comment, &self.latest].map(|it| Sniffer::new(record, it.as_ref(), &rules));
        if self.comment.is_none() || !under_comment.matches_header() || under_title.matches_header() {
            return;
        }
        let cells = rules.cells(record);
        let is_title = !under_comment.lacks_a_value() && label::is_title(record, &cells, &rules);
        let has_plan = |sniffer: &Sniffer<'_>| sniffer.csv(false, false, false).is_ok();
        if !is_title && !rules.is_row(&cells) && (has_plan(&under_comment) || !has_plan(&under_title)) {
            self.skip_latest(out);
            self.latest = self.comment.take();
        }
    }

    /// Passes on the header of the records that follow.
    pub fn start_csv(&mut self, csv: &Csv, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let header = self.latest.take_if(|_| csv.has_header);
        self.skip_latest(out);
        // A line with a missing value where the boards are is no header.
        let lost = header.as_ref().filter(|header| header.lacks_board(csv) && out.options().header != Some(true));
        let text = header.as_ref().filter(|_| lost.is_none()).map(|header| header.text.clone());
        out.open(Document::Csv { header: text, delimiter: csv.delimiter(), width: csv.width });
        lost.map_or(Ok(()), |lost| {
            out.board(Err(Cause::Missing.at(lost.line)), csv.origin(&lost.text, csv.width, lost.line))
        })
    }

    /// Passes over the latest title, unless it says something about the board that the record `first` starts.
    pub fn start_boards(&mut self, first: &[u8], is_grid: bool, out: &mut Assembler<'_>) -> Result<(), Fault> {
        let rules = out.rules;
        let mut headers = self.latest.iter().chain(&self.comment);
        if let Some(header) =
            headers.find(|header| rules.options.header != Some(false) && header.reorders_cells(&rules))
        {
            return Err(Cause::SpacedCellNames.at(header.line));
        }
        let Some(Header { text, line, .. }) = &self.latest else { return Ok(()) };
        // Above a list, or above a quoted field of several lines, a bare `goal` is the name of the one column.
        if label::announces_goal(text) && (is_grid && count_line_ends(first) == 0 || label::announces(text)) {
            out.expect_goal(Some(*line))?;
        }
        if !is_grid && label::are_alike(text, first) {
            out.board(Err(Cause::NoBoardAfterLabel.at(*line)), Origin::default())?;
            self.latest = None;
        }
        self.skip_latest(out);
        Ok(())
    }

    fn skip_latest(&mut self, out: &mut Assembler<'_>) {
        if let Some(Header { text, line, .. }) = self.latest.take().filter(|title| !is_spaced_comment(&title.text)) {
            out.note(Cause::Title(excerpt(&text)).at(line));
        }
    }
}
