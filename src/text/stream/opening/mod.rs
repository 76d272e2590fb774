//! Reads what comes before the first record (titles, a header, a size, a count) and tells the format.

mod kinds;
mod numbers;
mod sniff;

use anyhow::{Result, bail};
use kinds::{Numbered, is_json, is_title, is_whole, numbered_header};
pub use numbers::Count;
use numbers::Numbers;
use sniff::Sniffer;

use super::{
    Reader, Source,
    columns::NoPlan,
    csv::{self, DELIMITERS, Dialect},
    source::count_line_ends,
    splitter::Splitter,
    text::{self, Line, Text},
};
use crate::text::excerpt;

pub enum Format {
    Empty,
    Text(Box<Text>),
    Csv(Dialect),
    Json,
}

#[derive(Default)]
struct Opening {
    /// The latest title and its line. It is the header if CSV records follow.
    title: Option<(Vec<u8>, u64)>,
    numbers: Numbers,
}

/// Leaves the source at the first record.
pub fn read(reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<(Format, Option<Count>)> {
    let mut opening = Opening::default();
    let format = opening.format(reader, source)?;
    opening.numbers.settle(reader, source, None)?;
    if let (Format::Csv(Dialect { has_header: true, delimiter, .. }), Some((header, _))) = (&format, &opening.title) {
        reader.sink.header(header, *delimiter)?;
    } else {
        opening.note_title(reader, source)?;
    }
    if let (Format::Text(_), Some(flag)) = (&format, reader.options.needs_fields()) {
        let hint = if flag == "--annotate" { "; --format csv labels any input" } else { "" };
        bail!(source.fault(source.line, format!("this is plain text, and {flag} needs CSV or JSON records{hint}")));
    }
    Ok((format, opening.numbers.count))
}

impl Opening {
    fn format(&mut self, reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<Format> {
        loop {
            let mut len = source.line_end(0, reader.sink)?;
            let line = &source.window()[..len];
            if is_json(line, reader) {
                return Ok(Format::Json);
            }
            source.check_len(len)?;
            match Line::classify(line, reader) {
                _ if source.window().is_empty() => return Ok(Format::Empty),
                Line::End => return text::read_past_end(reader, source).map(|()| Format::Empty),
                Line::Gap => self.numbers.gap(),
                Line::Comment => {
                    if let Ok(dialect) = self.sniffer(reader, line).dialect(true, true)
                        && csv::is_record(line, &mut Splitter::new(dialect.delimiter), &dialect)
                    {
                        return Ok(Format::Csv(dialect));
                    }
                }
                Line::Data(data) => {
                    let (data, cells) = (data.to_vec(), reader.cells(data));
                    if let Some(text) = self.numbers.settle(reader, source, Some(&cells))? {
                        return Ok(Format::Text(text));
                    }
                    // Under a header, `1,,` is a record that lacks its board, and no count.
                    if self.sniffer(reader, line).fits_header() || !self.numbers.read(reader, source, &data)? {
                        match csv::record_len(source, reader, len, &DELIMITERS)? {
                            Ok(record_len) => len = record_len,
                            Err(_) if is_title(&data, &cells) => {}
                            Err(cause) => bail!(source.fault(source.line, cause)),
                        }
                        let record = &source.window()[..len];
                        let format = self.first_record(reader, record, &data);
                        if let Some(format) = format.map_err(|cause| source.fault(source.line, cause))? {
                            return Ok(format);
                        }
                        self.note_title(reader, source)?;
                        self.title = Some((record.to_vec(), source.line));
                    }
                }
            }
            source.pass_lines(len, 1 + count_line_ends(&source.window()[..len]));
        }
    }

    /// The format, unless the record is a title or header. `data` is its first line without any comment.
    fn first_record(&self, reader: &Reader<'_>, record: &[u8], data: &[u8]) -> Result<Option<Format>, String> {
        let (options, size, cells) = (reader.options, reader.assumed_size(), reader.cells(data));
        let (sniffer, is_whole) = (self.sniffer(reader, record), is_whole(&cells, reader));
        let is_row = cells.fault.is_none() && cells.count == size.columns();
        let is_title = !is_whole && !is_row && is_title(record, &cells) && !sniffer.lacks_a_value();
        let dialect = sniffer.dialect(is_whole && options.needs_fields().is_none(), is_title);
        let has_header = dialect.as_ref().is_ok_and(|dialect| dialect.has_header);
        let numbered = numbered_header(record, size).filter(|_| !has_header);
        match (options.header, &numbered) {
            (Some(true), _) if self.title.is_none() => return Ok(None),
            (Some(true), Some(_)) | (None, Some(Numbered::AfterIndex)) => return Ok(None),
            (None, Some(Numbered::LikeBoard)) if self.numbers.is_empty() => {
                return Err(
                    "this line is a board, and also the header that pandas writes; give --header or --no-header".into(),
                );
            }
            _ => {}
        }

        let names_a_column = options.needs_fields().is_some_and(|flag| flag != "--annotate");
        match dialect {
            Ok(dialect) => Ok(Some(Format::Csv(dialect))),
            _ if is_title => Ok(None),
            Err(NoPlan::Refused(cause)) => Err(cause),
            Err(NoPlan::NotFound(cause)) if if is_whole { names_a_column } else { sniffer.looks_tabular() } => {
                let may_be_header = numbered.is_some() && options.header.is_none();
                Err(cause + if may_be_header { "; if this line is the header, give --header" } else { "" })
            }
            _ => Ok(Some(Format::Text(Box::default()))),
        }
    }

    fn sniffer<'a, 'r>(&'a self, reader: &'a Reader<'r>, record: &'a [u8]) -> Sniffer<'a, 'r> {
        let title = self.title.as_ref().filter(|_| reader.options.header != Some(false));
        Sniffer { reader, record, title: title.map(|(text, _)| text.as_slice()) }
    }

    fn note_title(&mut self, reader: &mut Reader<'_>, source: &Source<'_>) -> Result<()> {
        let Some((text, line)) = self.title.take() else { return Ok(()) };
        reader.sink.note(&source.fault(line, format!("skipped the title {}", excerpt(&text))))
    }
}
