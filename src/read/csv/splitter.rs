//! One record to its fields.

use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::read::{Cause, MAX_COLUMNS};

pub const DELIMITERS: [u8; 4] = *b"\t;,|";
/// Stands for any run of white space, with no quoting.
pub const SPACES: u8 = b' ';

/// Holds the fields of the latest record, and reuses its buffers.
pub struct Splitter {
    pub delimiter: u8,
    no_shortcuts: bool,
    /// Made when a record first needs it, which is slow.
    parser: Option<Box<csv_core::Reader>>,
    text: Vec<u8>,
    fields: Vec<Range<usize>>,
}

impl Splitter {
    pub fn new(delimiter: u8, no_shortcuts: bool) -> Splitter {
        Splitter { delimiter, no_shortcuts, parser: None, text: Vec::new(), fields: Vec::new() }
    }

    /// Splits a record without its line end. Returns whether it is whole, with no quote left open.
    #[inline(always)]
    pub fn split(&mut self, raw: &[u8]) -> Result<bool, Box<Cause>> {
        self.text.clear();
        self.text.extend_from_slice(raw);
        self.fields.clear();
        let mut is_whole = true;
        if self.delimiter == SPACES {
            self.split_at_spaces(raw);
        } else if self.no_shortcuts && !raw.is_empty() || self.split_in_place(raw).is_none() {
            is_whole = self.parse(raw);
        }
        if self.fields.len() > MAX_COLUMNS { Err(Cause::TooWide.into()) } else { Ok(is_whole) }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.fields.len()
    }

    /// Empty for a field that the record lacks.
    #[inline(always)]
    pub fn field(&self, index: usize) -> &[u8] {
        self.fields.get(index).map_or(&[], |field| &self.text[field.clone()])
    }

    pub fn fields(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count()).map(|index| self.field(index))
    }

    /// The shortcut for a record with nothing to unescape. A quote matters only at the start of a field.
    #[inline(always)]
    fn split_in_place(&mut self, raw: &[u8]) -> Option<()> {
        let mut start = 0;
        while start <= raw.len() && self.fields.len() <= MAX_COLUMNS {
            let rest = &raw[start..];
            if let [b'"', inside @ ..] = rest {
                let len = memchr::memchr(b'"', inside)?;
                if inside.get(len + 1).is_some_and(|&next| next != self.delimiter) {
                    return None;
                }
                self.fields.push(start + 1..start + 1 + len);
                start += len + 3;
            } else {
                let len = rest.iter().position(|&byte| byte == self.delimiter).unwrap_or(rest.len());
                self.fields.push(start..start + len);
                start += len + 1;
            }
        }
        Some(())
    }

    #[inline(never)]
    fn parse(&mut self, raw: &[u8]) -> bool {
        let parser =
            self.parser.get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(self.delimiter).build()));
        // After an empty line, it no longer drops a byte-order mark from the text.
        parser.reset();
        parser.read_field(b"\n", &mut [0]);
        let mut ends = vec![0; raw.len().min(MAX_COLUMNS) + 1];
        self.text.push(0);
        let (result, _, _, count) = parser.read_record(&[raw, b"\n"].concat(), &mut self.text, &mut ends);
        let mut start = 0;
        self.fields.clear();
        self.fields.extend(ends[..count].iter().map(|&end| std::mem::replace(&mut start, end)..end));
        result == ReadRecordResult::Record
    }

    fn split_at_spaces(&mut self, raw: &[u8]) {
        let mut start = 0;
        for word in raw.split(u8::is_ascii_whitespace) {
            if !word.is_empty() && self.fields.len() <= MAX_COLUMNS {
                self.fields.push(start..start + word.len());
            }
            start += word.len() + 1;
        }
    }
}

/// A clone of `csv-core`'s parser loses its tables.
impl Clone for Splitter {
    fn clone(&self) -> Splitter {
        Splitter::new(self.delimiter, self.no_shortcuts)
    }
}

/// The fields of one record, or none if it is malformed.
pub fn split(record: &[u8], delimiter: u8) -> Vec<Vec<u8>> {
    if ![SPACES, b','].contains(&delimiter) && !record.contains(&delimiter) {
        return vec![record.to_vec()];
    }
    let mut splitter = Splitter::new(delimiter, false);
    if let Ok(true) = splitter.split(record) { splitter.fields().map(<[u8]>::to_vec).collect() } else { Vec::new() }
}
