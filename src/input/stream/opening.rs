//! Reads what comes before the first record (titles, a header, a size, a count) and tells the format.

use anyhow::{Result, bail};
use serde::de::IgnoredAny;

use super::{
    Reader, Source,
    columns::{self, Columns, NoPlan},
    csv::{self, DELIMITERS, Dialect},
    source::{MAX_RECORD, count_line_ends},
    splitter::Splitter,
    text::{Line, Text, trim_separators},
};
use crate::{
    input::{cells::Cells, excerpt, symbols},
    puzzle::Size,
};

pub enum Format {
    Empty,
    Text(Box<Text>),
    Csv(Dialect),
    Json,
}

/// A line that was read before what it is could be known.
struct Held {
    text: Vec<u8>,
    line: u64,
}

#[derive(Default)]
struct Opening {
    /// The latest title, which is the header if CSV records follow.
    title: Option<Held>,
    /// A lone number, and the empty and rule lines after it.
    number: Option<(Held, u64)>,
    /// The number of records announced, and its line.
    count: Option<(u64, u64)>,
    has_size_line: bool,
}

/// Leaves the source at the first record. Also returns the number of records announced, and its line.
pub fn read(reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<(Format, Option<(u64, u64)>)> {
    let mut opening = Opening::default();
    let format = opening.format(reader, source)?;
    opening.note_title(reader, source)?;
    if let (Format::Text(_), Some(flag)) = (&format, reader.options.needs_fields()) {
        let hint = if flag == "--annotate" { "; --format csv labels any input" } else { "" };
        bail!(source.fault(source.line, format!("this is plain text, and {flag} needs CSV or JSON records{hint}")));
    }
    Ok((format, opening.count))
}

impl Opening {
    fn format(&mut self, reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<Format> {
        loop {
            let len = source.line_end(0, reader.sink)?;
            let line = &source.window()[..len];
            if is_json(line, reader) {
                self.settle_number(reader, source, None)?;
                return Ok(Format::Json);
            }
            source.check_len(len)?;
            let mut passed = len;
            match Line::classify(line, reader) {
                _ if source.window().is_empty() => break,
                Line::End => break,
                Line::Gap => self.number.iter_mut().for_each(|(_, gap)| *gap += 1),
                Line::Comment => {
                    if let Ok(dialect) = self.dialect(reader, line, true)
                        && csv::is_record(line, &mut Splitter::new(dialect.0.delimiter), &dialect.0.plan)
                    {
                        return self.start_csv(reader, source, dialect);
                    }
                }
                Line::Data(data) => {
                    let data = data.to_vec();
                    if let Some(text) = self.settle_number(reader, source, Some(&reader.cells(&data)))? {
                        return Ok(Format::Text(text));
                    }
                    if !self.read_numbers(reader, source, &data)? {
                        passed = match csv::record_len(source, reader, len, &DELIMITERS)? {
                            Ok(record_len) => record_len,
                            Err(_) if is_title(&data, &reader.cells(&data)) => len,
                            Err(cause) => bail!(source.fault(source.line, cause)),
                        };
                        if let Some(format) = self.first_record(reader, source, &data, passed)? {
                            return Ok(format);
                        }
                    }
                }
            }
            source.pass_lines(passed, 1 + count_line_ends(&source.window()[..passed]));
        }
        self.settle_number(reader, source, None)?;
        super::text::read_past_end(reader, source)?;
        Ok(Format::Empty)
    }

    /// Takes a line of one or two numbers, which may give the size or the count.
    fn read_numbers(&mut self, reader: &mut Reader<'_>, source: &Source<'_>, data: &[u8]) -> Result<bool> {
        let folded: String = symbols::chars(trim_separators(data)).map(|(_, symbol)| symbol).collect();
        let words: Vec<&str> = folded.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect();
        let (size, cells) = (reader.assumed_size(), reader.cells(data));
        if self.count.is_some() || !words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
            return Ok(false);
        }
        let different = (0..10).filter(|tile| cells.tiles().contains(tile)).count();
        match words[..] {
            [number] if number.len() < 8 && (cells.count != size.cells() || different + 1 < size.cells()) => {
                self.number = Some((Held { text: number.into(), line: source.line }, 0));
            }
            // Two numbers and an empty cell are a row of a grid, unless they are equal.
            [rows, columns]
                if !self.has_size_line
                    && rows.len().max(columns.len()) <= 2
                    && size.columns() != 2
                    && (cells.count == 2 || rows == columns) =>
            {
                self.set_size(reader, source, source.line, rows.parse()?, columns.parse()?)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Decides what a lone number was, given the next line. If it was a row, the text has begun.
    fn settle_number(
        &mut self,
        reader: &mut Reader<'_>,
        source: &Source<'_>,
        next: Option<&Cells>,
    ) -> Result<Option<Box<Text>>> {
        let Some((Held { text: digits, line }, gap)) = self.number.take() else { return Ok(None) };
        let (size, number) = (reader.assumed_size(), str::from_utf8(&digits)?.parse::<usize>()?);
        let next = next.filter(|next| next.count != size.cells() && next.board(reader.size).is_err());
        if digits.len() == size.columns()
            && !size.is_large()
            && next.is_some_and(|next| next.count == size.columns() && next.is_packed)
        {
            let mut text = Box::<Text>::default();
            text.data(reader, source, &digits, line)?;
            (0..gap).try_for_each(|_| text.gap(reader, source))?;
            return Ok(Some(text));
        }
        let is_row_of_run = reader.size.is_some_and(|size| size.columns() == number && size.rows() != number);
        if next.is_some_and(|next| next.count == number && next.fault.is_none())
            && number > 1
            && !is_row_of_run
            && !self.has_size_line
        {
            self.set_size(reader, source, line, number, number)?;
        } else {
            self.count = Some((number as u64, line));
        }
        Ok(None)
    }

    fn set_size(
        &mut self,
        reader: &mut Reader<'_>,
        source: &Source<'_>,
        line: u64,
        rows: usize,
        columns: usize,
    ) -> Result<()> {
        let found = Size::new(rows, columns).map_err(|error| source.fault(line, format!("as a size, {error}")))?;
        if let Some(size) = reader.size.replace(found).filter(|&size| size != found) {
            bail!(source.fault(line, format!("this line gives the size {found}, but the run's size is {size}")));
        }
        self.has_size_line = true;
        Ok(())
    }

    /// The format, if the first `len` bytes of the window are a record. Otherwise they become the title.
    fn first_record(
        &mut self,
        reader: &mut Reader<'_>,
        source: &Source<'_>,
        data: &[u8],
        len: usize,
    ) -> Result<Option<Format>> {
        let (options, size, record) = (reader.options, reader.assumed_size(), &source.window()[..len]);
        let cells = reader.cells(data);
        let is_whole = cells.fault.is_none()
            && (cells.count == size.cells()
                || cells.board(reader.size).is_ok()
                || reader.holds_pair(&cells) && cells.count == 2 * size.cells());
        let dialect = self.dialect(reader, record, is_whole && options.needs_fields().is_none());
        let has_header = dialect.as_ref().is_ok_and(|(_, has_header)| *has_header);
        let numbered = numbered_header(record, size);

        let is_header = match options.header {
            Some(true) => self.title.is_none() || !has_header && numbered.is_some(),
            Some(false) => false,
            None => numbered == Some(Numbered::AfterIndex) && !has_header,
        };
        if !is_header {
            let pandas: Vec<String> = (0..size.cells()).map(|column| column.to_string()).collect();
            let may_be_header = options.header.is_none() && self.count.is_none() && !self.has_size_line && !has_header;
            if may_be_header && data.trim_ascii() == pandas.join(",").as_bytes() {
                let cause =
                    "this line is a board, and also the header that pandas writes; give --header or --no-header";
                bail!(source.fault(source.line, cause));
            }
            let is_title =
                !is_whole && (cells.fault.is_some() || cells.count != size.columns()) && is_title(record, &cells);
            let names_columns = has_header || options.column.is_none();
            match dialect {
                Ok(dialect) if !is_title || names_columns => return self.start_csv(reader, source, dialect).map(Some),
                Err(NoPlan::Refused(cause)) if !is_title => bail!(source.fault(source.line, cause)),
                Err(NoPlan::NotFound(cause)) if !is_title && !is_whole && self.looks_tabular(reader, record) => {
                    let hint = if numbered.is_some() && may_be_header {
                        "; if this line is the header, give --header"
                    } else {
                        ""
                    };
                    bail!(source.fault(source.line, cause + hint))
                }
                Err(NoPlan::NotFound(cause))
                    if is_whole && options.needs_fields().is_some_and(|flag| flag != "--annotate") =>
                {
                    bail!(source.fault(source.line, cause))
                }
                _ if !is_title => return Ok(Some(Format::Text(Box::default()))),
                _ => {}
            }
        }
        self.note_title(reader, source)?;
        self.title = Some(Held { text: record.to_vec(), line: source.line });
        Ok(None)
    }

    /// Whether a line that holds no board is better explained as a record than as a faulty board.
    fn looks_tabular(&self, reader: &Reader<'_>, record: &[u8]) -> bool {
        let size = reader.assumed_size();
        DELIMITERS.into_iter().any(|delimiter| {
            let width = split(record, delimiter).iter().filter(|field| !field.is_empty()).count();
            let has_header = width > 1 && !self.names(reader, delimiter, &split(record, delimiter)).is_empty();
            let is_flat_list = record.trim_ascii_start().first().is_some_and(|first| b"[({".contains(first));
            let is_square = width.isqrt().pow(2) == width;
            !is_flat_list
                && width != size.columns()
                && (has_header || width > size.cells() && !is_square && width != 2 * size.cells())
        })
    }

    /// The best reading of a line as a CSV record, and whether the title is its header.
    fn dialect(&self, reader: &Reader<'_>, record: &[u8], needs_header: bool) -> Result<(Dialect, bool), NoPlan> {
        let is_list = record.trim_ascii_start().first().is_some_and(|first| b"[({".contains(first));
        let readings = DELIMITERS.map(|delimiter| (delimiter, split(record, delimiter)));
        let mut readings: Vec<_> = readings
            .into_iter()
            .filter(|(delimiter, values)| {
                values.len() > 1 || *delimiter == b',' && reader.options.needs_fields().is_some()
            })
            .map(|(delimiter, values)| (delimiter, self.names(reader, delimiter, &values), values))
            .filter(|(_, names, _)| !names.is_empty() || !needs_header && !is_list)
            .collect();
        readings.sort_by_key(|(_, names, values)| (values.len() == 1, names.len() != values.len()));

        let mut not_found = None;
        for (delimiter, names, values) in readings {
            match (Columns { names: &names, values: &values }).plan(reader) {
                Ok(plan) => {
                    let width = if names.is_empty() { values.len() } else { names.len() };
                    return Ok((Dialect { delimiter, width, plan }, !names.is_empty()));
                }
                Err(NoPlan::NotFound(cause)) => not_found = not_found.or(Some(cause)),
                Err(refused) => return Err(refused),
            }
        }
        Err(NoPlan::NotFound(not_found.unwrap_or_else(|| "found no columns".into())))
    }

    /// The title's fields, if they can be the header of these values.
    fn names(&self, reader: &Reader<'_>, delimiter: u8, values: &[Vec<u8>]) -> Vec<String> {
        let title = self.title.as_ref().filter(|_| reader.options.header != Some(false));
        let names = title.map_or_else(Vec::new, |title| names(&title.text, delimiter));
        let is_padded_title = names.iter().skip(1).all(|name| name.trim().is_empty());
        if is_padded_title && (names.len() > 1 || values.len() > 1) { Vec::new() } else { names }
    }

    fn start_csv(
        &mut self,
        reader: &mut Reader<'_>,
        source: &Source<'_>,
        (dialect, has_header): (Dialect, bool),
    ) -> Result<Format> {
        self.settle_number(reader, source, None)?;
        if let Some(header) = self.title.take_if(|_| has_header) {
            reader.sink.header(&header.text, dialect.delimiter)?;
        }
        Ok(Format::Csv(dialect))
    }

    fn note_title(&mut self, reader: &mut Reader<'_>, source: &Source<'_>) -> Result<()> {
        let Some(Held { text, line }) = self.title.take() else { return Ok(()) };
        reader.sink.note(&source.fault(line, format!("skipped the title {}", excerpt(&text))))
    }
}

fn split(record: &[u8], delimiter: u8) -> Vec<Vec<u8>> {
    if delimiter != b',' && !record.contains(&delimiter) {
        return vec![record.to_vec()];
    }
    let mut splitter = Splitter::new(delimiter);
    splitter.split(record).map_or_else(|_| Vec::new(), |record| record.fields().map(<[u8]>::to_vec).collect())
}

fn names(header: &[u8], delimiter: u8) -> Vec<String> {
    split(header, delimiter).iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect()
}

#[derive(PartialEq)]
enum Numbered {
    /// With an empty first field, as pandas writes above its index. No record looks like that.
    AfterIndex,
    Otherwise,
}

/// Whether the line could be a header that numbers a column for each cell.
fn numbered_header(line: &[u8], size: Size) -> Option<Numbered> {
    DELIMITERS.into_iter().filter(|delimiter| line.contains(delimiter)).find_map(|delimiter| {
        let names = names(line, delimiter);
        let (run, _) = columns::numbered_runs(&names)
            .into_iter()
            .find(|(run, stem)| run.len() == size.cells() && stem.is_empty())?;
        let after_index = delimiter == b',' && run.start == 1 && names[0].is_empty();
        Some(if after_index { Numbered::AfterIndex } else { Numbered::Otherwise })
    })
}

fn is_json(line: &[u8], reader: &Reader<'_>) -> bool {
    let mut significant = line.iter().filter(|byte| !byte.is_ascii_whitespace()).copied();
    match [significant.next(), significant.next(), significant.next()] {
        [Some(b'{'), Some(b'"') | None, _] | [Some(b'['), None, _] | [Some(b'['), Some(b'{'), Some(b'"') | None] => {
            true
        }
        [Some(b'[' | b'{'), ..] if line.len() > MAX_RECORD => true,
        // NumPy prints an array of grids without commas.
        [Some(b'['), Some(b'['), Some(b'[')] => line.contains(&b',') || !line.contains(&b' '),
        // A line of text is faster to read, if that is enough.
        [Some(b'['), ..] if serde_json::from_slice::<IgnoredAny>(line).is_ok() => {
            let cells = reader.cells(line);
            let is_row = cells.count == reader.assumed_size().columns() && cells.fault.is_none();
            let is_board = cells.count == reader.assumed_size().cells() && cells.fault.is_none()
                || cells.board(reader.size).is_ok();
            !is_row && (reader.options.needs_fields().is_some() || !is_board && !reader.holds_pair(&cells))
        }
        _ => false,
    }
}

/// A title has no digit, or two letters in a row and too few different digits to hide a board.
fn is_title(line: &[u8], cells: &Cells) -> bool {
    let folded: String = symbols::chars(line).map(|(_, symbol)| symbol).collect();
    let is_column_name = |field: &&str| {
        let field = field.trim_matches([' ', '"', ']', ')']);
        let short_numbers = field.split(|symbol: char| !symbol.is_ascii_digit()).all(|number| number.len() <= 2);
        field.starts_with(char::is_alphabetic)
            && short_numbers
            && (1..=3).contains(&field.matches(char::is_numeric).count())
    };
    let fields: Vec<&str> = folded.split(|symbol: char| DELIMITERS.map(char::from).contains(&symbol)).collect();
    let words: Vec<&str> = folded.split(' ').collect();
    let parts = if fields.len() > 1 { fields } else { words };
    let has_column_names = parts.iter().copied().filter(is_column_name).count() > 2;
    let rest: String = parts.into_iter().filter(|part| !has_column_names || !is_column_name(part)).collect();

    let digits = ('0'..='9').filter(|&digit| rest.contains(digit)).count();
    let has_word =
        folded.chars().zip(folded.chars().skip(1)).any(|(first, next)| first.is_alphabetic() && next.is_alphabetic());
    let is_text = !line.contains(&0) && cells.depth <= symbols::MAX_DEPTH;
    is_text && (digits == 0 || has_word && digits < 7 && cells.fault.is_some())
}
