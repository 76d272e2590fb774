//! JSON and JSON Lines. `serde_json` reads each value from the window; only the punctuation between records and
//! between fields is read here, so that an array can be of any length.

mod framing;
mod objects;

use anyhow::{Result, bail};
use framing::{frame, malformed, peek, skip_space, unescaped, value_len};
use objects::Objects;
use serde_json::value::RawValue;

use super::{Fault, Origin, Reader, Source, field::Column, source::count_line_ends, text::Line};

#[derive(Default)]
struct Json {
    /// How objects are read, once the first one has shown their fields.
    objects: Option<Objects>,
    bare_boards: Column,
}

pub fn read(reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<()> {
    let mut json = Json::default();
    while let Some(first) = skip_space(reader, source)? {
        if b"`#".contains(&first) && skip_remark(reader, source)? {
            continue;
        } else if first == b'[' && holds_records(reader, source)? {
            json.array(reader, source)?;
        } else if let Err(fault) = json.record(reader, source)? {
            skip_broken_line(reader, source, fault)?;
        }
    }
    Ok(())
}

/// Passes a comment or a Markdown fence, if that is what the rest of the line is.
fn skip_remark(reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<bool> {
    let len = source.next_line(reader.sink)?.unwrap_or(0);
    let is_remark = matches!(Line::classify(&source.window()[..len], reader), Line::Gap | Line::Comment);
    if is_remark {
        source.pass_lines(len, 1);
    }
    Ok(is_remark)
}

/// Refuses a malformed value. Only in JSON Lines, where the next line starts as this one did, is it safe to go on.
fn skip_broken_line(reader: &mut Reader<'_>, source: &mut Source<'_>, fault: Fault) -> Result<()> {
    let first = source.window()[0];
    reader.puzzle(Err(fault), Origin::Text)?;
    let mut rest_of_line = true;
    while let Some(len) = source.next_line(reader.sink)? {
        let line = &source.window()[..len];
        if !std::mem::take(&mut rest_of_line) && !line.trim_ascii().is_empty() {
            if line[0] == first {
                break;
            }
            bail!(source.fault(source.line, "stopped, since it is unclear where the next record starts"));
        }
        source.pass_lines(len, 1);
    }
    Ok(())
}

impl Json {
    fn array(&mut self, reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<()> {
        let opened = source.line;
        reader.sink.array(true)?;
        source.advance(1, 0);
        let mut needs_comma = false;
        loop {
            match (skip_space(reader, source)?, needs_comma) {
                (None, _) => bail!(source.fault(opened, "the array that opens here never closes")),
                (Some(b']'), _) => break,
                (Some(b','), true) => source.advance(1, 0),
                (Some(_), true) => bail!(source.fault(source.line, "invalid JSON: expected `,` or `]`")),
                (Some(_), false) => self.record(reader, source)??,
            }
            needs_comma = !needs_comma;
        }
        source.advance(1, 0);
        reader.sink.array(false)
    }

    /// Hands on the value at the start of the window, unless it is malformed.
    fn record(&mut self, reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<Result<(), Fault>> {
        let is_object = source.window()[0] == b'{';
        let framed = match &mut self.objects {
            Some(objects) if is_object => frame(reader, source, 0, |reader, text| objects.pick(reader, text))?,
            _ => frame(reader, source, 0, |_, text| value_len(text))?,
        };
        let len = match framed {
            Ok(len) => len,
            Err(error) => return Ok(Err(malformed(source, &error))),
        };
        let (raw, fault) = (&source.window()[..len], |cause: &str| source.fault(source.line, cause));
        match &mut self.objects {
            None if is_object => {
                self.objects = Some(Objects::new(reader, raw).map_err(|cause| fault(&cause))?);
                return self.record(reader, source);
            }
            Some(objects) if is_object => objects.hand_on(reader, raw, &fault)?,
            _ => self.bare_board(reader, raw, &fault)?,
        }
        source.advance(len, count_line_ends(raw));
        Ok(Ok(()))
    }

    fn bare_board(&mut self, reader: &mut Reader<'_>, raw: &[u8], fault: &dyn Fn(&str) -> Fault) -> Result<()> {
        let origin = Origin::Json { raw };
        if let Some(flag) = reader.options.needs_fields().filter(|&flag| flag != "--annotate") {
            bail!(fault(&format!("this record is no object, so it has no field for {flag}")));
        }
        let text = unescaped(without_labels(reader, raw));
        if let Some(board) = self.bare_boards.recognise(&text, reader.size) {
            return reader.board(Ok(board), origin);
        }
        let cells = reader.cells(&text);
        if let Ok(board) = cells.board(reader.size) {
            self.bare_boards.learn(&cells, &text, board.size());
        }
        reader.boards(&cells, origin, fault)
    }
}

/// Whether the array at the start of the window is a list of records, and not itself a board, with or without labels.
fn holds_records(reader: &mut Reader<'_>, source: &mut Source<'_>) -> Result<bool> {
    let start = match peek(reader, source, 1)? {
        Some((_, b'{')) | None => return Ok(true),
        Some((start, _)) => start,
    };
    let Ok(len) = frame(reader, source, start, |_, text| value_len(text))? else { return Ok(false) };
    if is_cell_or_row(reader, &source.window()[start..start + len]) {
        return Ok(false);
    }
    let Some((comma, b',')) = peek(reader, source, start + len)? else { return Ok(true) };
    let Some((second, b'-' | b'0'..=b'9')) = peek(reader, source, comma + 1)? else { return Ok(true) };
    Ok(!frame(reader, source, second, |_, text| value_len(text))?
        .is_ok_and(|len| is_label(reader, &source.window()[second..second + len])))
}

fn is_cell_or_row(reader: &Reader<'_>, raw: &[u8]) -> bool {
    let cells = reader.cells(&unescaped(raw));
    cells.count <= reader.size.map_or(6, |size| size.columns()) && cells.marked_shape(0..cells.count).is_none()
}

/// A number that can't be a packed board, even one that lost its leading 0.
fn is_label(reader: &Reader<'_>, raw: &[u8]) -> bool {
    let digits = raw.iter().take_while(|byte| byte.is_ascii_digit()).count();
    raw[0] == b'-' || digits > 0 && digits + 1 < reader.assumed_size().cells()
}

/// The board of an array of one board followed by numbers; any other value as it is.
fn without_labels<'t>(reader: &Reader<'_>, raw: &'t [u8]) -> &'t [u8] {
    let [b'[', inside @ .., b']'] = raw else { return raw };
    let inside = inside.trim_ascii();
    let is_flat =
        inside.iter().take_while(|byte| byte.is_ascii_digit()).count() <= 2 && !matches!(inside, [b'[' | b'"', ..]);
    if is_flat || !inside.last().is_some_and(u8::is_ascii_digit) {
        return raw;
    }
    match serde_json::from_slice::<Vec<&RawValue>>(raw).as_deref() {
        Ok([board, labels @ ..])
            if labels.iter().all(|label| is_label(reader, label.get().as_bytes()))
                && !is_cell_or_row(reader, board.get().as_bytes()) =>
        {
            board.get().as_bytes()
        }
        _ => raw,
    }
}
