//! Answers as CSV or JSON: records of our own, or the user's with fields added.

use std::{array, io::Write};

use tilebase::{
    Bounds, Grid, Shape, Tiles,
    internal::read::{Form, Origin},
};

use super::output::push_number;

/// What stands before each element of a JSON array. The printer drops the first.
pub const BEFORE_ELEMENT: &[u8] = b",\n";

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Jsonl,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Number(i64),
    Flag(bool),
    Text(&'a str),
    /// Text of our own that no format needs to escape, such as a path.
    Word(&'a [u8]),
    /// JSON of our own, which CSV holds as text.
    Json(&'a str),
    Cells(Tiles<'a>),
    /// Cells whose number does not show their shape. In JSON, the `size` follows them if they are the board's.
    Oblong {
        cells: Tiles<'a>,
        shape: Shape,
        is_board: bool,
    },
    Null,
}

impl Value<'_> {
    /// A board and its goal, written so that they read back at their shape.
    #[inline]
    pub fn boards(shape: Shape, [start, goal]: [Tiles<'_>; 2]) -> [Value<'_>; 2] {
        if shape.rows() == shape.columns() {
            [Value::Cells(start), Value::Cells(goal)]
        } else {
            let oblong = |cells, is_board| Value::Oblong { cells, shape, is_board };
            [oblong(start, true), oblong(goal, false)]
        }
    }

    pub fn distance(distance: Option<impl Into<i64>>) -> Value<'static> {
        Value::Number(distance.map_or(-1, Into::into))
    }

    /// The distance if it is known, and -1 for the `None` of an unsolvable board.
    #[inline]
    pub fn known(bounds: Option<Bounds>) -> Value<'static> {
        bounds.map_or(Value::Number(-1), |bounds| bounds.distance().map_or(Value::Null, |it| Value::Number(it.into())))
    }

    #[inline(always)]
    fn push_csv(self, delimiter: u8, bytes: &mut Vec<u8>) {
        match self {
            Value::Number(number) => push_number(bytes, number),
            Value::Flag(flag) => bytes.extend_from_slice(if flag { b"true" } else { b"false" }),
            Value::Cells(cells) => push_cells(cells, b' ', bytes),
            Value::Oblong { cells, shape, .. } => push_rows(cells, shape, bytes),
            Value::Word(word) if delimiter != b' ' => bytes.extend_from_slice(word),
            Value::Word(word) => push_field(word, delimiter, bytes),
            Value::Text(text) | Value::Json(text) => push_field(text.as_bytes(), delimiter, bytes),
            Value::Null => {}
        }
    }

    #[inline]
    fn push_json(self, bytes: &mut Vec<u8>) {
        match self {
            Value::Number(number) => push_number(bytes, number),
            Value::Flag(flag) => bytes.extend_from_slice(if flag { b"true" } else { b"false" }),
            Value::Cells(cells) | Value::Oblong { cells, .. } => {
                bytes.push(b'[');
                push_cells(cells, b',', bytes);
                bytes.push(b']');
                if let Value::Oblong { shape, is_board: true, .. } = self {
                    write!(bytes, ",\"size\":\"{shape}\"").expect("writing to memory can't fail");
                }
            }
            Value::Word(word) => {
                bytes.push(b'"');
                bytes.extend_from_slice(word);
                bytes.push(b'"');
            }
            Value::Text(text) => serde_json::to_writer(bytes, text).expect("writing to memory can't fail"),
            Value::Json(json) => bytes.extend_from_slice(json.as_bytes()),
            Value::Null => bytes.extend_from_slice(b"null"),
        }
    }
}

#[inline(always)]
fn push_csv(values: &[Value<'_>], delimiter: u8, bytes: &mut Vec<u8>) {
    for value in values {
        value.push_csv(delimiter, bytes);
        bytes.push(delimiter);
    }
}

fn push_field(text: &[u8], delimiter: u8, bytes: &mut Vec<u8>) {
    if !text.iter().any(|byte| [delimiter, b'"', b'\n', b'\r'].contains(byte)) {
        return bytes.extend_from_slice(text);
    }
    let mut quoted = vec![0; 2 * text.len()];
    let (.., len) = csv_core::quote(text, &mut quoted, b'"', b'"', true);
    bytes.extend([b"\"", &quoted[..len], b"\""].concat());
}

fn push_rows(cells: Tiles<'_>, shape: Shape, bytes: &mut Vec<u8>) {
    for first in (0..shape.cells()).step_by(shape.columns()) {
        push_any_cells(cells.slice(first..first + shape.columns()), b' ', bytes);
        bytes.push(b'/');
    }
    bytes.pop();
}

#[inline(always)]
fn push_cells(cells: Tiles<'_>, separator: u8, bytes: &mut Vec<u8>) {
    let pushed = match cells {
        Tiles::Narrow(tiles) => push_nine_digits(tiles, separator, bytes),
        Tiles::Wide(tiles) => push_nine_digits(tiles, separator, bytes),
    };
    pushed.unwrap_or_else(|| push_any_cells(cells, separator, bytes));
}

/// `None` for any other cells.
#[inline(always)]
fn push_nine_digits<T: Copy + Into<u16>>(cells: &[T], separator: u8, bytes: &mut Vec<u8>) -> Option<()> {
    let [first @ .., last] = <[T; 9]>::try_from(cells).ok()?;
    let (first, last): ([u16; 8], u16) = (array::from_fn(|cell| first[cell].into()), last.into());
    (first.iter().fold(last, |any, tile| any | tile) < 16).then(|| {
        // An unchecked cell may be over 9, and then the output is dropped.
        let pairs: [_; 8] = array::from_fn(|cell| (first[cell] | u16::from_le_bytes([b'0', separator])).to_le_bytes());
        bytes.extend_from_slice(pairs.as_flattened());
        bytes.push(last as u8 | b'0');
    })
}

#[inline(never)]
fn push_any_cells(cells: Tiles<'_>, separator: u8, bytes: &mut Vec<u8>) {
    let mut push = |tile: u16| {
        match tile {
            Grid::ANY => bytes.extend_from_slice(if separator == b',' { b"\"?\"" } else { b"?" }),
            _ => push_number(bytes, tile.into()),
        }
        bytes.push(separator);
    };
    match cells {
        Tiles::Narrow(tiles) => tiles.iter().for_each(|&tile| push(tile.into())),
        Tiles::Wide(tiles) => tiles.iter().copied().for_each(push),
    }
    bytes.pop();
}

pub struct Report {
    /// `None` to annotate.
    format: Option<Format>,
    /// The names of the fields that we write, which need no quoting. Under `--keep-going`, the last is for the error.
    names: Vec<String>,
    /// The same as they stand before a JSON value: `,"name":`.
    keys: Vec<String>,
    has_error_field: bool,
}

impl Report {
    pub fn new(format: Option<Format>, prefix: &str, fields: &[&str], has_error_field: bool) -> Report {
        let fields = fields.iter().copied().chain(has_error_field.then_some("error"));
        let names: Vec<String> = fields.map(|name| format!("{prefix}{name}")).collect();
        let keys = names.iter().map(|name| format!(",\"{name}\":")).collect();
        Report { format, names, keys, has_error_field }
    }

    /// The fields that are added to the user's records, if that is what it does.
    pub fn added_fields(&self) -> &[String] {
        if self.format.is_none() { &self.names } else { &[] }
    }

    /// The header line of our own CSV.
    pub fn header(&self) -> Option<String> {
        (self.format == Some(Format::Csv)).then(|| self.names.join(",") + "\n")
    }

    /// Writes a record of our own.
    pub fn record(&self, values: &[Value<'_>], bytes: &mut Vec<u8>) {
        self.push(&[], values, Origin::default(), bytes);
    }

    /// Writes the answer to a question: after its board and goal, or added to the record that it came in.
    #[inline(always)]
    pub fn answer(
        &self,
        (shape, tiles): (Shape, [Tiles<'_>; 2]),
        values: &[Value<'_>],
        origin: Origin<'_>,
        bytes: &mut Vec<u8>,
    ) {
        match self.format {
            Some(_) => self.push(&Value::boards(shape, tiles), values, origin, bytes),
            None => self.push(&[], values, origin, bytes),
        }
    }

    /// Writes a bad record: no values, and the error.
    pub fn error(&self, cause: &str, origin: Origin<'_>, bytes: &mut Vec<u8>) {
        if let Some(delimiter) = self.start_csv(origin, bytes) {
            bytes.extend(std::iter::repeat_n(delimiter, self.names.len() - 1));
            Value::Text(cause).push_csv(delimiter, bytes);
            bytes.push(b'\n');
        } else {
            let keys = &self.keys[self.keys.len() - 1..];
            self.push_json(keys, [Value::Text(cause)].iter(), origin, bytes);
        }
    }

    #[inline(always)]
    fn push(&self, first: &[Value<'_>], rest: &[Value<'_>], origin: Origin<'_>, bytes: &mut Vec<u8>) {
        let Some(delimiter) = self.start_csv(origin, bytes) else {
            return self.push_json(&self.keys, first.iter().chain(rest), origin, bytes);
        };
        push_csv(first, delimiter, bytes);
        push_csv(rest, delimiter, bytes);
        if !self.has_error_field {
            bytes.pop();
        }
        bytes.push(b'\n');
    }

    /// If the record is CSV, writes what comes before our fields, and returns the delimiter.
    #[inline(always)]
    fn start_csv(&self, origin: Origin<'_>, bytes: &mut Vec<u8>) -> Option<u8> {
        match (self.format, origin.form) {
            (Some(Format::Csv), _) => Some(b','),
            (None, Form::Csv { delimiter, missing }) => {
                bytes.extend_from_slice(origin.raw);
                (0..=missing).for_each(|_| bytes.push(delimiter));
                Some(delimiter)
            }
            _ => None,
        }
    }

    /// Adds the fields to an object. Any other value becomes the `board` of a new one.
    #[inline(always)]
    fn push_json<'v>(
        &self,
        keys: &[String],
        values: impl Iterator<Item = &'v Value<'v>>,
        origin: Origin<'_>,
        bytes: &mut Vec<u8>,
    ) {
        let in_array = matches!(origin.form, Form::Json { in_array: true });
        if in_array {
            bytes.extend_from_slice(BEFORE_ELEMENT);
        }
        match origin.raw {
            [] => bytes.push(b'{'),
            [b'{', .., b'}'] => bytes.extend_from_slice(origin.raw[..origin.raw.len() - 1].trim_ascii_end()),
            value => bytes.extend(b"{\"board\":".iter().chain(value)),
        }
        for (key, value) in keys.iter().zip(values) {
            bytes.extend_from_slice(&key.as_bytes()[usize::from(bytes.ends_with(b"{"))..]);
            value.push_json(bytes);
        }
        bytes.push(b'}');
        if !in_array {
            bytes.push(b'\n');
        }
    }
}
