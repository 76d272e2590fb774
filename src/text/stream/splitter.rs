//! One CSV record to its fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::columns::MAX_COLUMNS;

/// Splits records into fields, reusing its buffers.
pub struct Splitter {
    delimiter: u8,
    /// Made when a record first needs it, which is slow.
    parser: Option<csv_core::Reader>,
    /// The fields of a record with escapes, one after another.
    unquoted: Vec<u8>,
    ends: Vec<usize>,
}

/// A record's fields.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    text: &'a [u8],
    ends: &'a [usize],
    /// Whether `text` still has its delimiters and quotes.
    is_raw: bool,
}

pub enum Unsplit {
    OpenQuote,
    TooWide,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Splitter {
        Splitter { delimiter, parser: None, unquoted: Vec::new(), ends: Vec::new() }
    }

    /// Takes one record without its line end.
    #[inline(always)]
    pub fn split<'a>(&'a mut self, raw: &'a [u8]) -> Result<Record<'a>, Unsplit> {
        if self.unquoted.len() <= raw.len() {
            self.unquoted.resize(raw.len() + 1, 0);
            self.ends.resize(MAX_COLUMNS.min(raw.len() + 1), 0);
        }
        if let Some(count) =
            (raw.len() < MAX_COLUMNS).then(|| split_plain(raw, self.delimiter, &mut self.ends)).flatten()
        {
            return Ok(Record { text: raw, ends: &self.ends[..count], is_raw: true });
        }
        let parser = self.parser.get_or_insert_with(|| ReaderBuilder::new().delimiter(self.delimiter).build());
        let (_, _, written, ended) = parser.read_record(raw, &mut self.unquoted, &mut self.ends);
        let (result, ..) = parser.read_record(b"\n", &mut self.unquoted[written..], &mut self.ends[ended..]);
        if result == ReadRecordResult::Record {
            return Ok(Record { text: &self.unquoted, ends: &self.ends[..=ended], is_raw: false });
        }
        parser.reset();
        Err(if ended < MAX_COLUMNS { Unsplit::OpenQuote } else { Unsplit::TooWide })
    }
}

/// If quotes only ever enclose whole fields, there is nothing to unescape or copy. Finds the fields' ends eight bytes at
/// a time, and counts them.
#[inline]
fn split_plain(raw: &[u8], delimiter: u8, ends: &mut [usize]) -> Option<usize> {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7F; 8]);
    let (mut count, mut is_quoted) = (0, false);
    for start in (0..raw.len()).step_by(8) {
        let word = match (raw[start..].first_chunk(), raw.last_chunk()) {
            (Some(&word), _) => u64::from_le_bytes(word),
            (None, Some(&last)) => u64::from_le_bytes(last) >> (8 * (start + 8 - raw.len())),
            (None, None) => raw.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        // The top bit of each byte that equals the given one.
        let find = |byte: u8| {
            let difference = word ^ u64::from_ne_bytes([byte; 8]);
            !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS)
        };
        let quotes = find(b'"');
        let mut found = if is_quoted && quotes == 0 { 0 } else { find(delimiter) | quotes };
        while found != 0 {
            let at = start + found.trailing_zeros() as usize / 8;
            if raw[at] == b'"' {
                let outside = if is_quoted { raw.get(at + 1) } else { raw[..at].last() };
                is_quoted = outside.is_none_or(|&byte| byte == delimiter).then_some(!is_quoted)?;
            } else if !is_quoted {
                (ends[count], count) = (at, count + 1);
            }
            found &= found - 1;
        }
    }
    ends[count] = raw.len();
    (!is_quoted).then_some(count + 1)
}

impl<'a> Record<'a> {
    /// Empty for a field that the record lacks.
    #[inline]
    pub fn field(self, index: usize) -> &'a [u8] {
        let Some(&end) = self.ends.get(index) else { return &[] };
        match &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before] + usize::from(self.is_raw))..end] {
            [b'"', inside @ .., b'"'] if self.is_raw => inside,
            field => field,
        }
    }

    pub fn fields(self) -> impl ExactSizeIterator<Item = &'a [u8]> {
        (0..self.ends.len()).map(move |index| self.field(index))
    }
}

#[cfg(test)]
mod tests {
    use super::Splitter;

    #[test]
    fn every_short_record_splits_as_the_csv_crate_splits_it() {
        let (mut splitter, mut text, mut split) = (Splitter::new(b','), Vec::new(), Vec::new());
        for len in 1..=9 {
            for number in 0..3usize.pow(len) {
                let raw: Vec<u8> = (0..len).map(|place| b"a,\""[number / 3usize.pow(place) % 3]).collect();
                if let Ok(record) = splitter.split(&raw) {
                    split.push(record.fields().collect::<csv::ByteRecord>());
                    text.extend(raw.iter().chain(b"\n"));
                }
            }
        }
        let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&text[..]);
        assert!(split.len() > 10_000 && reader.into_byte_records().map(Result::unwrap).eq(split));
    }
}
