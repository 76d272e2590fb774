//! CSV and TSV. Record ends are found here, to refuse what the `csv` parser would accept:
//! a quote that never closes, or closes by chance, swallows the records after it.

use anyhow::Result;

use super::{
    Origin, Reader, Source,
    columns::{self, Plan},
    field::Fields,
    source::{MAX_RECORD, count_line_ends},
    splitter::{Splitter, Unsplit},
    text::{self, Line},
};
use crate::text::{excerpt, symbols};

pub const DELIMITERS: [u8; 4] = *b"\t;,|";

pub struct Dialect {
    pub delimiter: u8,
    pub has_header: bool,
    /// The number of columns.
    pub width: usize,
    pub plan: Plan,
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    FieldStart,
    Bare,
    Quoted,
    /// Just after a quote within quotes, which either closes them or is doubled.
    Closing,
}

/// The length of the record that starts with the window's first line, which is `len` long.
pub fn record_len(
    source: &mut Source<'_>,
    reader: &mut Reader<'_>,
    mut len: usize,
    delimiters: &[u8],
) -> Result<Result<usize, &'static str>> {
    let (first_line, mut scanned, mut state) = (len, 0, Quoting::FieldStart);
    loop {
        for (at, byte) in source.window()[..len].iter().enumerate().skip(scanned) {
            state = match (state, byte) {
                (Quoting::Quoted, b'"') => Quoting::Closing,
                (Quoting::Quoted, _) | (Quoting::FieldStart | Quoting::Closing, b'"') => Quoting::Quoted,
                _ if delimiters.contains(byte) => Quoting::FieldStart,
                (Quoting::Closing, _) if at > first_line => {
                    return Ok(Err("a quote is not closed where its field ends"));
                }
                _ => Quoting::Bare,
            };
        }
        if len > MAX_RECORD {
            return Ok(Err("a quote does not close within the limit of 1 MiB for a record"));
        } else if state != Quoting::Quoted {
            return Ok(Ok(len));
        } else if len == source.window().len() {
            return Ok(Err("a quote never closes"));
        }
        (scanned, len) = (len, source.line_end(len + 1, reader.sink)?);
    }
}

pub fn read(reader: &mut Reader<'_>, source: &mut Source<'_>, dialect: &Dialect) -> Result<()> {
    let &Dialect { delimiter, width, ref plan, .. } = dialect;
    let (mut splitter, mut fields) = (Splitter::new(delimiter), Fields::new(plan.clone(), delimiter == b'\t'));
    while let Some(len) = source.next_line(reader.sink)? {
        let raw = &source.window()[..len];
        // Most records are one line with every field and a digit in the board, and need no closer look.
        if let Ok(record) = splitter.split(raw)
            && record.fields().len() == width
            && let board = record.field(plan.board.start)
            && board.iter().any(u8::is_ascii_digit)
            && !board.starts_with(b"#")
        {
            let (origin, field) = (Origin::Csv { raw, delimiter, missing: 0 }, |column: usize| record.field(column));
            match fields.usual_board(reader, board) {
                Some(start) => reader.lone_start(start, origin)?,
                None => fields.hand_on(reader, Ok(field), origin, |cause| source.fault(source.line, cause))?,
            }
            source.pass_lines(len, 1);
            continue;
        }
        match Line::classify(raw, reader) {
            Line::End => break,
            Line::Gap | Line::Comment if !is_record(raw, &mut splitter, dialect) => source.pass_lines(len, 1),
            _ => read_record(reader, source, len, dialect, &mut splitter, &mut fields)?,
        }
    }
    text::read_past_end(reader, source)
}

/// Reads any record, given the length of its first line.
#[inline(never)]
fn read_record(
    reader: &mut Reader<'_>,
    source: &mut Source<'_>,
    mut len: usize,
    &Dialect { delimiter, width, ref plan, .. }: &Dialect,
    splitter: &mut Splitter,
    fields: &mut Fields,
) -> Result<()> {
    let mut split = splitter.split(&source.window()[..len]);
    if let Err(Unsplit::OpenQuote) = split {
        len = record_len(source, reader, len, &[delimiter])?.map_err(|cause| source.fault(source.line, cause))?;
        split = splitter.split(&source.window()[..len]);
    }
    let record = split.map_err(|_| source.fault(source.line, columns::too_many()))?;
    let (mut raw, mut count) = (&source.window()[..len], record.fields().len());
    let field = if plan.columns().any(|column| column >= count) {
        Err(format!("expected {width} fields, found {count}"))
    } else if (width..count).any(|extra| !record.field(extra).trim_ascii().is_empty()) {
        let cause = format!("expected {width} fields, found {count} in {}", excerpt(raw));
        // Given back, its extra fields would pass for the answer.
        (raw, count) = (b"", 1);
        Err(cause)
    } else {
        // Fields added after empty extra ones would stand under the wrong names.
        (width..count).for_each(|_| raw = &raw[..memchr::memrchr(delimiter, raw).unwrap_or(raw.len())]);
        Ok(|column: usize| record.field(column))
    };
    let origin = Origin::Csv { raw, delimiter, missing: width.saturating_sub(count) };
    fields.hand_on(reader, field, origin, |cause| source.fault(source.line, cause))?;
    source.pass_lines(len, 1 + count_line_ends(&source.window()[..len]));
    Ok(())
}

/// Whether a line that looks like a comment or a rule is a record, such as `#7,123406758` or `-,-`.
pub fn is_record(line: &[u8], splitter: &mut Splitter, Dialect { width, plan, .. }: &Dialect) -> bool {
    let Ok(record) = splitter.split(line) else { return false };
    let has_board =
        plan.board.start > 0 && plan.board.clone().any(|column| record.field(column).iter().any(u8::is_ascii_digit));
    let is_remark = |field: &[u8]| field.starts_with(b"# ") || field.len() >= 3 && symbols::is_rule(field);
    let is_filled = record.fields().any(|field| !field.trim_ascii().is_empty());
    has_board || *width > 1 && record.fields().len() == *width && is_filled && !record.fields().any(is_remark)
}
