//! Answers as CSV or JSON: records of our own, or the user's with fields added.

use anyhow::{Result, bail};
use tilebase::{Board, internal::Origin};

use super::{flags::Format, output::push_number};

pub enum Value {
    Number(i64),
    Text(String),
    Board(Board),
    Null,
}

impl Value {
    pub fn distance(distance: Option<impl Into<i64>>) -> Value {
        Value::Number(distance.map_or(-1, Into::into))
    }

    fn push_csv(&self, delimiter: u8, bytes: &mut Vec<u8>) -> Result<()> {
        match self {
            Value::Number(number) => push_number(bytes, *number),
            Value::Board(board) => push_cells(bytes, board.cells(), b' '),
            Value::Text(text) if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') => {
                bytes.extend(text.bytes())
            }
            Value::Text(text) => {
                let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
                writer.write_record([text])?;
                bytes.extend(writer.into_inner()?.trim_ascii_end());
            }
            Value::Null => {}
        }
        Ok(())
    }

    fn push_json(&self, bytes: &mut Vec<u8>) -> Result<()> {
        match self {
            Value::Number(number) => push_number(bytes, *number),
            Value::Board(board) => {
                bytes.push(b'[');
                push_cells(bytes, board.cells(), b',');
                bytes.push(b']');
            }
            Value::Text(text) => serde_json::to_writer(bytes, text)?,
            Value::Null => bytes.extend(b"null"),
        }
        Ok(())
    }
}

fn push_cells(bytes: &mut Vec<u8>, cells: &[u8], separator: u8) {
    for &tile in cells {
        if tile >= 10 {
            bytes.push(b'1');
        }
        bytes.extend([b'0' + tile % 10, separator]);
    }
    bytes.pop();
}

pub struct Report {
    /// `None` to annotate.
    format: Option<Format>,
    /// The names of the fields that we write, which need no quoting. Under `--keep-going`, the last is for the error.
    names: Vec<String>,
    has_error_field: bool,
    /// The header of the CSV that has been written so far.
    header: Option<Vec<u8>>,
    /// Whether a JSON array is open and, if so, has an element.
    array: Option<bool>,
    /// Whether the records given back so far were CSV.
    is_csv: Option<bool>,
}

impl Report {
    pub fn new(format: Option<Format>, prefix: &str, fields: &[&str], has_error_field: bool) -> Report {
        let fields = fields.iter().copied().chain(has_error_field.then_some("error"));
        let names = fields.map(|name| format!("{prefix}{name}")).collect();
        Report { format, names, has_error_field, header: None, array: None, is_csv: None }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Writes the header, if the format has one of our own and it is still due.
    pub fn start(&mut self, bytes: &mut Vec<u8>) {
        if self.format == Some(Format::Csv) && self.header.replace(Vec::new()).is_none() {
            bytes.extend((self.names.join(",") + "\n").bytes());
        }
    }

    /// Writes a value for each field, or else the error.
    pub fn record(&mut self, answer: Result<&[Value], &str>, origin: Origin<'_>, bytes: &mut Vec<u8>) -> Result<()> {
        self.start(bytes);
        let is_csv = matches!(origin, Origin::Csv { .. });
        if self.format.is_none() && *self.is_csv.get_or_insert(is_csv) != is_csv {
            bail!("--annotate can't join CSV and JSON; give one at a time");
        }
        match (self.format, origin) {
            (Some(Format::Csv), _) => self.push_csv(answer, b',', bytes)?,
            (None, Origin::Csv { raw, delimiter, missing }) => {
                bytes.extend(raw);
                bytes.extend(std::iter::repeat_n(delimiter, missing + 1));
                self.push_csv(answer, delimiter, bytes)?;
            }
            (None, Origin::Json { raw }) => self.push_json(answer, raw, bytes)?,
            _ => self.push_json(answer, b"{}", bytes)?,
        }
        if self.array.is_none() {
            bytes.push(b'\n');
        }
        Ok(())
    }

    pub fn header(&mut self, raw: &[u8], delimiter: u8, bytes: &mut Vec<u8>) -> Result<()> {
        match &self.header {
            _ if self.format.is_some() => {}
            Some(earlier) if earlier == raw => {}
            Some(_) => bail!("the files have different headers, so --annotate can't join them; give one at a time"),
            None => {
                bytes.extend(self.header.insert(raw.to_vec()).iter());
                self.names.iter().for_each(|name| bytes.extend([delimiter].into_iter().chain(name.bytes())));
                bytes.push(b'\n');
            }
        }
        Ok(())
    }

    pub fn array(&mut self, opens: bool, bytes: &mut Vec<u8>) {
        if self.format.is_none() {
            self.array = opens.then_some(false);
            bytes.extend(if opens { "[\n" } else { "\n]\n" }.bytes());
        }
    }

    fn push_csv(&self, answer: Result<&[Value], &str>, delimiter: u8, bytes: &mut Vec<u8>) -> Result<()> {
        for index in 0..self.names.len() - usize::from(self.has_error_field) {
            answer.map_or(&Value::Null, |values| &values[index]).push_csv(delimiter, bytes)?;
            bytes.push(delimiter);
        }
        match answer {
            Err(cause) => Value::Text(cause.into()).push_csv(delimiter, bytes)?,
            Ok(_) if self.has_error_field => {}
            Ok(_) => drop(bytes.pop()),
        }
        Ok(())
    }

    /// Adds the fields to an object. Any other value becomes the `board` of a new one.
    fn push_json(&mut self, answer: Result<&[Value], &str>, raw: &[u8], bytes: &mut Vec<u8>) -> Result<()> {
        if self.array.as_mut().is_some_and(|has_element| std::mem::replace(has_element, true)) {
            bytes.extend(b",\n");
        }
        match raw {
            [b'{', .., b'}'] => bytes.extend(raw[..raw.len() - 1].trim_ascii_end()),
            _ => bytes.extend(b"{\"board\":".iter().chain(raw)),
        }
        let error = answer.err().map(|cause| [Value::Text(cause.into())]);
        let fields = match &error {
            Some(error) => self.names[self.names.len() - 1..].iter().zip(&error[..]),
            None => self.names.iter().zip(answer.unwrap_or_default()),
        };
        for (name, value) in fields {
            if bytes.last() != Some(&b'{') {
                bytes.push(b',');
            }
            bytes.extend(b"\"".iter().chain(name.as_bytes()).chain(b"\":"));
            value.push_json(bytes)?;
        }
        bytes.push(b'}');
        Ok(())
    }
}
