//! Tries a first record as JSON, and as CSV with each delimiter.
//!
//! Commas part both fields and cells, so a delimiter is believed only where its fields hold a board. Readings in which
//! the line above has as many fields come first, since that line is then the header.

use serde::de::IgnoredAny;

use super::header::Header;
use crate::read::{
    Cause, Columns, Csv, DELIMITERS, MAX_RECORD, NoPlan, Rules, SPACES, Splitter, is_missing, names, split,
};

pub fn is_json(line: &[u8], rules: &Rules<'_>) -> bool {
    let mut significant = line.iter().filter(|byte| !byte.is_ascii_whitespace()).copied();
    match [significant.next(), significant.next(), significant.next()] {
        [Some(b'{'), Some(b'"' | b'}'), _] | [Some(b'['), Some(b'{'), Some(b'"') | None] => true,
        [Some(b'[' | b'{'), ..] if line.len() > MAX_RECORD => true,
        // Python's and NumPy's prints are text, and so is a line of JSON that text can read, which is faster.
        [Some(b'['), second @ Some(_), third] => {
            let (cells, shape) = (rules.cells(line), rules.assumed_shape());
            match serde_json::from_slice::<IgnoredAny>(line) {
                Err(error) if !error.is_eof() => false,
                _ if [second, third] == [Some(b'['); 2] || line.windows(2).any(|it| it == b"[]" || it == b"\"\"") => {
                    true
                }
                Ok(_) => !rules.is_row(&cells) && (rules.options.needs_fields() || !rules.is_whole(&cells)),
                Err(_) => (cells.count != shape.columns() || cells.fault.is_some()) && cells.count != shape.cells(),
            }
        }
        _ => false,
    }
}

/// The record and its header, if any, as one delimiter splits them.
struct Reading<'a> {
    delimiter: u8,
    names: &'a [String],
    values: Vec<Vec<u8>>,
}

impl Reading<'_> {
    fn fits_header(&self) -> bool {
        self.values.len() > 1 && self.names.len() == self.values.len()
    }
}

pub struct Sniffer<'a> {
    rules: Rules<'a>,
    record: &'a [u8],
    readings: Vec<Reading<'a>>,
}

impl<'a> Sniffer<'a> {
    pub fn new(record: &'a [u8], header: Option<&'a Header>, rules: &Rules<'a>) -> Sniffer<'a> {
        let header = header.filter(|_| rules.options.header != Some(false));
        let reading = |(index, delimiter): (usize, u8)| {
            let values = split(record, delimiter);
            let names = header.map_or(&[][..], |header| &header.names[index]);
            // A spreadsheet pads a title with empty fields, and any title has spaces.
            let is_title = match delimiter {
                SPACES => names.len() != values.len(),
                _ => {
                    names.len().max(values.len()) > 1
                        && names.iter().skip(1).take(1024).all(|name| name.trim().is_empty())
                }
            };
            Reading { delimiter, names: if is_title { &[] } else { names }, values }
        };
        // Spaces part columns only for `--column`, or under names that decide what plain text would not.
        let has_packed =
            || record.split(u8::is_ascii_whitespace).any(|word| word.len() + 1 >= rules.assumed_shape().cells());
        let has_spaced_names = header.is_some_and(|header| header.reorders_cells || header.places_goal && has_packed());
        let spaces = (rules.options.column.is_some() || has_spaced_names).then_some(SPACES);
        let mut readings: Vec<Reading<'_>> = DELIMITERS.into_iter().chain(spaces).enumerate().map(reading).collect();
        readings.sort_by_key(|it| (it.values.len() == 1, it.delimiter == SPACES, it.names.len() != it.values.len()));
        Sniffer { rules: *rules, record, readings }
    }

    /// The likeliest reading that has a board. A record that `is_whole` is a board as it stands.
    pub fn csv(&self, is_whole: bool, needs_header: bool, may_be_title: bool) -> Result<Csv, NoPlan> {
        let options = self.rules.options;
        let is_possible = |Reading { delimiter, names, values }: &&Reading<'_>| {
            let lacks_goal = || {
                !may_be_title
                    && !options.pairs
                    && !options.has_goal
                    && names.iter().skip(1).any(|it| names::is_goal(it))
            };
            let is_split = match *delimiter {
                SPACES => {
                    let has_cell_names = !names.is_empty() && options.column.is_none_or(|it| it.contains(".."));
                    values.len() > 1 && (has_cell_names || !is_whole && options.column.is_some())
                }
                _ => values.len() > 1 || *delimiter == b',' && options.needs_fields() || lacks_goal(),
            };
            is_split && (!names.is_empty() || !needs_header && !self.is_list())
        };
        let (mut not_found, mut doubtful) = (None, None);
        for Reading { delimiter, names, values } in self.readings.iter().filter(is_possible) {
            let columns = Columns { names, values, rules: self.rules };
            let has_header = !names.is_empty();
            let plan = match columns.plan() {
                Ok(plan) => plan,
                Err(NoPlan::NotFound(cause)) => {
                    not_found.get_or_insert(cause);
                    continue;
                }
                Err(refused) => return doubtful.ok_or(refused),
            };
            // A column's number fits any line, so alone it shows nothing about one that may be something else.
            let is_valid = columns.is_valid(&plan.board);
            let is_like_board =
                plan.board.len() > 1 || columns.resembles_board(&plan.board, 2) || columns.lacks(&plan.board);
            let is_credible = if *delimiter == SPACES {
                !may_be_title && (has_header && options.column.is_some() || is_like_board)
            } else {
                has_header || !may_be_title
            };
            let width = if has_header { names.len() } else { values.len() };
            let csv = Csv::new(Splitter::new(*delimiter, options.no_shortcuts), has_header, width, plan);
            if is_valid || is_credible && has_header {
                return Ok(doubtful.filter(|_| *delimiter != SPACES).unwrap_or(csv));
            } else if is_credible {
                doubtful.get_or_insert(csv);
            }
        }
        doubtful.ok_or(NoPlan::NotFound(not_found.unwrap_or(Cause::Empty)))
    }

    /// Whether the record has several fields, and the line above as many.
    pub fn fits_header(&self) -> bool {
        self.readings.iter().any(|reading| reading.delimiter != SPACES && reading.fits_header())
    }

    /// The same, where spaces may part the fields, or there is only one.
    pub fn matches_header(&self) -> bool {
        let is_one_column = self.readings.iter().all(|it| it.delimiter == SPACES || it.names.len() == 1);
        let wants_header = self.rules.options.header == Some(true) || self.rules.options.column.is_some();
        self.readings.iter().any(Reading::fits_header) || is_one_column && wants_header
    }

    /// Whether the header is at most a little wider than the record, so that trying it takes time in step with the record.
    pub fn is_near_header(&self) -> bool {
        self.readings
            .iter()
            .all(|reading| reading.names.len() <= reading.values.len() + 8 || reading.delimiter == SPACES)
    }

    /// Whether the line fits the header and has a value missing, which makes it a record and not a second header.
    pub fn lacks_a_value(&self) -> bool {
        let fitting = self.readings.iter().filter(|reading| reading.delimiter != SPACES && reading.fits_header());
        !self.is_list() && fitting.flat_map(|reading| &reading.values).any(|value| is_missing(value))
    }

    /// Whether a line that holds no board is better explained as a record than as a faulty board or row.
    pub fn looks_tabular(&self) -> bool {
        let shape = self.rules.assumed_shape();
        let cells = self.rules.cells(self.record);
        let is_tabular = |Reading { delimiter, names, values }: &Reading<'_>| {
            let filled = values.iter().filter(|value| !value.is_empty()).count();
            let is_row = filled == cells.count && self.rules.is_row(&cells)
                || filled == shape.columns() && cells.fault.is_none();
            let is_other_boards = filled.isqrt().pow(2) == filled || filled == 2 * shape.cells();
            let is_long = filled > shape.cells() && !is_other_boards;
            *delimiter != SPACES && !is_row && (values.len() > 1 && !names.is_empty() || is_long)
        };
        !self.is_list() && self.readings.iter().any(is_tabular)
    }

    /// Whether a delimiter parts the line into fields, of which one is too long for a cell.
    pub fn has_fields(&self) -> bool {
        let is_long = |value: &Vec<u8>| value.trim_ascii().len() > 4;
        !self.is_list() && self.readings.iter().any(|it| it.values.len() > 1 && it.values.iter().any(is_long))
    }

    fn is_list(&self) -> bool {
        self.record.trim_ascii_start().first().is_some_and(|first| b"[({".contains(first))
    }
}
