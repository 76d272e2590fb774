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
    /// The text of the fields, if the parser made them. Otherwise they are in the record itself.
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

    /// A field of `raw`, which must be the latest record. Empty for one that it lacks.
    #[inline(always)]
    pub fn field<'t>(&'t self, raw: &'t [u8], index: usize) -> &'t [u8] {
        let text = if self.text.is_empty() { raw } else { &self.text };
        self.fields.get(index).map_or(&[], |field| &text[field.clone()])
    }

    pub fn fields<'t>(&'t self, raw: &'t [u8]) -> impl Iterator<Item = &'t [u8]> {
        (0..self.count()).map(|index| self.field(raw, index))
    }

    /// The shortcut for a record with nothing to unescape. A quote matters only at the start of a field.
    #[inline(always)]
    fn split_in_place(&mut self, raw: &[u8]) -> Option<()> {
        let mut start = 0;
        while start <= raw.len() && self.fields.len() <= MAX_COLUMNS {
            let (first, rest) = (start, &raw[start..]);
            if let [b'"', inside @ ..] = rest {
                let len = memchr::memchr(b'"', inside)?;
                if inside.get(len + 1).is_some_and(|&next| next != self.delimiter) {
                    return None;
                }
                self.fields.push(start + 1..start + 1 + len);
                start += len + 3;
                continue;
            }
            for end in field_ends(rest, self.delimiter) {
                self.fields.push(std::mem::replace(&mut start, first + end + 1)..first + end);
                if raw.get(start) == Some(&b'"') || self.fields.len() > MAX_COLUMNS {
                    break;
                }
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
        self.text.resize(raw.len() + 1, 0);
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

/// The place of each delimiter, and then the record's end. Most fields are too short to pay for a call of `memchr`, so
/// this looks at eight bytes at a time.
#[inline(always)]
fn field_ends(raw: &[u8], delimiter: u8) -> impl Iterator<Item = usize> {
    let each = |byte| u64::from_le_bytes([byte; 8]);
    // The high bit of each byte that is the delimiter.
    let marks = move |word: u64| {
        let differences = word ^ each(delimiter);
        !(((differences & each(0x7F)) + each(0x7F)) | differences | each(0x7F))
    };
    let (words, rest) = raw.as_chunks();
    let last_word = match raw.last_chunk() {
        Some(&last) => u64::from_le_bytes(last) >> 8 >> (56 - 8 * rest.len()),
        None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let last_marks = marks(last_word) | 0x80 << (8 * rest.len());
    let (mut passed, mut unseen) = (0, 0);
    std::iter::from_fn(move || {
        while unseen == 0 {
            unseen = match words.get(passed) {
                Some(&word) => marks(u64::from_le_bytes(word)),
                None => (passed == words.len()).then_some(last_marks)?,
            };
            passed += 1;
        }
        let place = 8 * (passed - 1) + unseen.trailing_zeros() as usize / 8;
        unseen &= unseen - 1;
        Some(place)
    })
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
    if let Ok(true) = splitter.split(record) {
        splitter.fields(record).map(<[u8]>::to_vec).collect()
    } else {
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{
        prelude::*,
        test_runner::{Config, RngSeed},
    };

    use super::*;

    #[test]
    fn records_split_in_place_as_the_parser_splits_them() {
        let config =
            Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        // Some bytes differ from a comma in one bit.
        let pieces = [&b","[..], b",", b"-", b"\xAC", b"\0", b"123406758", b"\"", b"\"a,b\"", b",\"\","];
        let records = prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..12);
        let splitters = std::cell::RefCell::new([false, true].map(|no_shortcuts| Splitter::new(b',', no_shortcuts)));
        proptest!(config, |(pieces in records)| {
            let raw = pieces.concat();
            let [fast, plain] = splitters.borrow_mut().each_mut().map(|splitter| {
                (splitter.split(&raw).ok(), splitter.fields(&raw).map(<[u8]>::to_vec).collect::<Vec<_>>())
            });
            prop_assert_eq!(fast, plain);
        });
    }
}
