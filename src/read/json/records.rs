//! The records of a JSON array, or of a stream of values.

use serde_json::value::RawValue;

use super::{
    objects::Objects,
    values,
    values::{Extent, unescaped},
};
use crate::read::{
    Assembler, Cause, Document, Fault, Form, Halt, Line, MAX_RECORD, Mark, Origin, Plainly, Rules, Window,
    count_line_ends, first_row, is_missing,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    /// Before any record, or after an array of them.
    #[default]
    Outside,
    Stream,
    Array {
        opened: u64,
        needs_comma: bool,
    },
    /// After a malformed value that started with `first`. Only a line that starts alike is known to start a record.
    Broken {
        first: u8,
        is_same_line: bool,
    },
}

#[derive(Clone, Default)]
pub struct Json {
    pub stage: Stage,
    /// How objects are read, once the first one has shown their fields.
    objects: Option<Objects>,
    extent: Extent,
}

impl Json {
    pub fn has_plan(&self) -> bool {
        self.objects.is_some()
    }

    pub fn read(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<(), Halt> {
        while !out.is_full() {
            self.step(window, out)?;
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), Fault> {
        if let Stage::Array { opened, .. } = self.stage { Err(Cause::OpenArray.at(opened)) } else { Ok(()) }
    }

    #[inline(always)]
    fn step(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<(), Halt> {
        let &first = window.text().first().ok_or(Halt::More)?;
        match (self.stage, first) {
            (Stage::Broken { first, is_same_line }, _) => return self.skip_broken(first, is_same_line, window),
            (_, b' ' | b'\t') | (Stage::Outside | Stage::Stream, b';') => window.advance(1, 0),
            (_, b'\n' | b'\r') => window.advance(1, 1),
            (Stage::Array { .. }, b']') => {
                window.advance(1, 0);
                self.stage = Stage::Outside;
                if out.options().annotates() {
                    out.reading.push_mark(Mark::CloseArray);
                }
            }
            (Stage::Array { opened, needs_comma: true }, b',') => {
                window.advance(1, 0);
                self.stage = Stage::Array { opened, needs_comma: false };
            }
            (_, b'#' | b'`' | b'~' | b'=' | b'*' | b'_') | (Stage::Outside | Stage::Stream, b'-') => {
                let line = window.line()?;
                match Line::classify(line, &out.rules) {
                    Line::Comment => out.remark(line, 0, window.cursor.line)?,
                    Line::Gap => {}
                    _ => return self.record(window, out),
                }
                window.pass_line(line.len());
            }
            (Stage::Outside | Stage::Stream, b'[') if self.holds_records(window, &out.rules)? => {
                self.stage = Stage::Array { opened: window.cursor.line, needs_comma: false };
                out.open(Document::JsonArray);
                window.advance(1, 0);
            }
            _ => return self.record(window, out),
        }
        Ok(())
    }

    #[inline(always)]
    fn record(&mut self, window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<(), Halt> {
        let in_array = matches!(self.stage, Stage::Array { .. });
        match self.stage {
            Stage::Array { needs_comma: true, .. } => {
                return Err(window.fault(Cause::Json("expected `,` or `]`".into())));
            }
            Stage::Outside => {
                self.stage = Stage::Stream;
                out.open(Document::JsonLines);
            }
            _ => {}
        }
        let form = Form::Json { in_array };
        let line = window.cursor.line;
        // A record that is still arriving is not parsed again from its start.
        let objects = self.objects.as_mut().filter(|_| !self.extent.is_under_way());
        let usual = objects.and_then(|objects| Some((objects.pick_usual(window.text())?, objects)));
        let mut is_plain = false;
        let raw = if let Some((raw, objects)) = usual {
            is_plain = memchr::memchr3(b'\\', b'\n', b'\r', raw).is_none();
            objects.hand_on(Origin { raw, form, line: Some(line) }, is_plain, out)?;
            raw
        } else {
            let raw = self.extent.value(window, 0)?;
            if let Err(error) = self.any_record(Origin { raw, form, line: Some(line) }, out)? {
                let fault = values::malformed(raw, &error, line);
                if in_array {
                    return Err(fault.into());
                }
                self.stage = Stage::Broken { first: raw[0], is_same_line: true };
                return Ok(out.refuse(fault, Origin::default())?);
            }
            raw
        };
        window.advance(raw.len(), if is_plain { 0 } else { count_line_ends(raw) });
        if let Stage::Array { needs_comma, .. } = &mut self.stage {
            *needs_comma = true;
        }
        Ok(())
    }

    /// Hands on a value, unless it is malformed.
    fn any_record(&mut self, origin: Origin<'_>, out: &mut Assembler<'_>) -> Result<serde_json::Result<()>, Fault> {
        let Origin { raw, line, .. } = origin;
        if raw[0] != b'{' {
            return match values::check(raw) {
                Ok(()) => bare_board(origin, out).map(Ok),
                Err(_) if is_missing(raw) && raw[0] != b',' => {
                    bare_board(Origin { raw: b"null", ..origin }, out).map(Ok)
                }
                Err(error) => match values::mend_list(raw) {
                    list if values::check(&list).is_ok() => bare_board(Origin { raw: &list, ..origin }, out).map(Ok),
                    _ => Ok(Err(error)),
                },
            };
        }
        let text = values::mend_object(raw);
        let objects = match &mut self.objects {
            Some(objects) => objects,
            unknown => match Objects::new(raw, &text, &out.rules) {
                // A later record may show which field is the board.
                Ok(Err(
                    cause @ (Cause::MissingOrNoColumn(_) | Cause::NoBoardColumn(_) | Cause::NoSuchColumn { .. }),
                )) => return out.refuse(cause.at(line), origin).map(Ok),
                Ok(objects) => unknown.insert(objects.map_err(|cause| cause.at(line))?),
                Err(error) => return Ok(Err(error)),
            },
        };
        match objects.pick(&text, &out.rules) {
            Ok(()) => objects.hand_on(origin, false, out).map(Ok),
            Err(error) => Ok(Err(error)),
        }
    }

    fn skip_broken(&mut self, first: u8, is_same_line: bool, window: &mut Window<'_>) -> Result<(), Halt> {
        if !is_same_line && window.text()[0] == first {
            self.stage = Stage::Stream;
            return Ok(());
        }
        let line = window.line()?;
        if !is_same_line && !line.trim_ascii().is_empty() {
            return Err(window.fault(Cause::LostRecords));
        }
        self.stage = Stage::Broken { first, is_same_line: false };
        window.pass_line(line.len());
        Ok(())
    }

    /// Whether the array at the start of the window is a list of records, and not itself a board, with or without
    /// labels after it.
    fn holds_records(&mut self, window: &Window<'_>, rules: &Rules<'_>) -> Result<bool, Halt> {
        let text = window.text();
        let next = |from: usize| (from..text.len()).find(|&at| !text[at].is_ascii_whitespace());
        let undecided = || (window.is_last || text.len() > MAX_RECORD).then_some(true).ok_or(Halt::More);
        let (mut from, mut has_board, mut first) = (1, false, None);
        // A board has one blank, so a second missing value is a record's.
        for index in 0..3 {
            let Some(start) = next(from) else { return undecided() };
            let may_be_row = matches!(text[start], b'[' | b'"') && first.is_some();
            if text[start] == b'{' || has_board && !matches!(text[start], b'-' | b'0'..=b'9') && !may_be_row {
                break;
            }
            let value = self.extent.value(window, start)?;
            let cells = rules.cells(&unescaped(value));
            if has_board {
                let are_rows = may_be_row && first.is_some_and(|first| first_row::are_rows(&first, &cells));
                return Ok(!are_rows && !is_label(value, rules));
            }
            let is_absent = is_missing(value) || value == b"[]";
            if !is_absent && rules.fits_row(&cells) {
                return Ok(false);
            }
            first = Some(cells).filter(|cells| index == 0 && first_row::may_be_one(cells, rules));
            has_board = !is_absent && index == 0;
            match next(start + value.len()) {
                Some(comma) if text[comma] == b',' && index == 0 => from = comma + 1,
                None if index == 0 => return undecided(),
                _ => break,
            }
        }
        Ok(true)
    }
}

fn bare_board(origin: Origin<'_>, out: &mut Assembler<'_>) -> Result<(), Fault> {
    if let Some((flag, _)) = out.options().columns().next() {
        return Err(Cause::NoObject(flag).at(origin.line));
    }
    let text = unescaped(without_labels(origin.raw, &out.rules));
    match out.rules.plainly(&text) {
        Some(Plainly::Board(board)) => out.board(Ok(board), origin),
        _ => out.boards(&text, &out.rules.cells(&text), origin),
    }
}

/// A number that can't be a packed board, even one that lost its leading 0.
fn is_label(value: &[u8], rules: &Rules<'_>) -> bool {
    let number = str::from_utf8(value).ok().and_then(|number| number.parse::<f64>().ok());
    number.is_some_and(|number| number < 10f64.powi(rules.assumed_shape().cells().min(100) as i32 - 2))
}

/// The board of an array of one board followed by numbers; any other value as it is.
fn without_labels<'t>(value: &'t [u8], rules: &Rules<'_>) -> &'t [u8] {
    let [b'[', inside @ .., b']'] = value else { return value };
    let inside = inside.trim_ascii();
    let digits = inside.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_flat = digits <= 2 && !matches!(inside, [b'[' | b'"', ..]);
    if is_flat || !inside.last().is_some_and(u8::is_ascii_digit) {
        return value;
    }
    match serde_json::from_slice::<Vec<&RawValue>>(value).as_deref() {
        Ok([board, labels @ ..])
            if labels.iter().all(|label| is_label(label.get().as_bytes(), rules))
                && !rules.fits_row(&rules.cells(&unescaped(board.get().as_bytes()))) =>
        {
            board.get().as_bytes()
        }
        _ => value,
    }
}
