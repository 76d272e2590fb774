//! Tries a first record as CSV, with each delimiter.

use crate::text::stream::{
    Reader,
    columns::{Columns, NoPlan},
    csv::{DELIMITERS, Dialect},
    splitter::Splitter,
};

const MISSING: [&str; 9] = ["", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"];

pub struct Sniffer<'a, 'r> {
    pub reader: &'a Reader<'r>,
    pub record: &'a [u8],
    /// The line above, if it may be the header.
    pub title: Option<&'a [u8]>,
}

/// The record and its header, if any, as one delimiter splits them.
struct Reading {
    delimiter: u8,
    names: Vec<String>,
    values: Vec<Vec<u8>>,
}

impl Reading {
    fn fits_header(&self) -> bool {
        self.values.len() > 1 && self.names.len() == self.values.len()
    }
}

impl Sniffer<'_, '_> {
    /// The likeliest reading that has a board.
    pub fn dialect(&self, needs_header: bool, may_be_title: bool) -> Result<Dialect, NoPlan> {
        let is_possible = |reading: &Reading| {
            let is_split =
                reading.values.len() > 1 || reading.delimiter == b',' && self.reader.options.needs_fields().is_some();
            is_split && (!reading.names.is_empty() || !needs_header && !self.is_list())
        };
        let mut readings: Vec<Reading> = self.readings().filter(is_possible).collect();
        readings.sort_by_key(|Reading { names, values, .. }| (values.len() == 1, names.len() != values.len()));

        let mut not_found = None;
        for Reading { delimiter, names, values } in readings {
            let has_header = !names.is_empty();
            let width = if has_header { names.len() } else { values.len() };
            let columns = Columns { names: &names, values: &values };
            match columns.plan(self.reader) {
                // A column's number fits any line, so alone it shows nothing about one that reads as a title.
                Ok(plan) if may_be_title && !has_header && !columns.has_valid_board(&plan, self.reader) => {}
                Ok(plan) => return Ok(Dialect { delimiter, has_header, width, plan }),
                Err(NoPlan::NotFound(cause)) => not_found = not_found.or(Some(cause)),
                Err(refused) => return Err(refused),
            }
        }
        Err(NoPlan::NotFound(not_found.unwrap_or_else(|| "found no columns".into())))
    }

    /// Whether the record has several fields, and the line above as many.
    pub fn fits_header(&self) -> bool {
        self.title.is_some() && self.readings().any(|reading| reading.fits_header())
    }

    /// Whether the line fits the header and has a value missing, which makes it a record and not a second header.
    pub fn lacks_a_value(&self) -> bool {
        let is_missing =
            |value: &Vec<u8>| MISSING.iter().any(|mark| value.trim_ascii().eq_ignore_ascii_case(mark.as_bytes()));
        self.readings().any(|reading| reading.fits_header() && reading.values.iter().any(is_missing))
    }

    /// Whether a line that holds no board is better explained as a record than as a faulty board or row.
    pub fn looks_tabular(&self) -> bool {
        let size = self.reader.assumed_size();
        let is_tabular = |Reading { names, values, .. }: Reading| {
            let filled = values.iter().filter(|value| !value.is_empty()).count();
            let is_row = filled == size.columns() && self.reader.cells(self.record).fault.is_none();
            let is_other_boards = filled.isqrt().pow(2) == filled || filled == 2 * size.cells();
            !is_row && (values.len() > 1 && !names.is_empty() || filled > size.cells() && !is_other_boards)
        };
        !self.is_list() && self.readings().any(is_tabular)
    }

    fn is_list(&self) -> bool {
        self.record.trim_ascii_start().first().is_some_and(|first| b"[({".contains(first))
    }

    fn readings(&self) -> impl Iterator<Item = Reading> {
        DELIMITERS.into_iter().map(|delimiter| {
            let (mut names, values) =
                (self.title.map_or_else(Vec::new, |title| names(title, delimiter)), split(self.record, delimiter));
            // A spreadsheet pads a title with empty fields.
            if names.iter().skip(1).all(|name| name.trim().is_empty()) && names.len().max(values.len()) > 1 {
                names.clear();
            }
            Reading { delimiter, names, values }
        })
    }
}

fn split(record: &[u8], delimiter: u8) -> Vec<Vec<u8>> {
    if delimiter != b',' && !record.contains(&delimiter) {
        return vec![record.to_vec()];
    }
    let mut splitter = Splitter::new(delimiter);
    splitter.split(record).map_or_else(|_| Vec::new(), |record| record.fields().map(<[u8]>::to_vec).collect())
}

pub fn names(header: &[u8], delimiter: u8) -> Vec<String> {
    split(header, delimiter).iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect()
}
