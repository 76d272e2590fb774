//! Prints a run's answers and messages, which reach it in input order, and keeps what must be known across them.

use std::{
    io::Write,
    sync::{Arc, OnceLock},
};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use tilebase::{
    Fault,
    internal::read::{Document, Mark},
};

use super::report::{BEFORE_ELEMENT, Report};

/// Counts that a question keeps beside its answers.
pub type Tally = [u64; 8];

pub struct Printer<'a> {
    output: &'a mut (dyn Write + Send),
    tell: &'a (dyn Fn(&str) + Sync),
    added_fields: &'a [String],
    /// Our own header, until the first record.
    header: Option<String>,
    /// The name of the current input.
    input: String,
    pub is_last_input: bool,
    pub progress: Option<ProgressBar>,
    /// Whether the current input had a byte-order mark.
    pub has_mark: Arc<OnceLock<bool>>,
    /// What annotating has written so far, and whether the current input has added to it.
    document: Option<Document>,
    is_continued: bool,
    has_several_documents: bool,
    has_several_inputs: bool,
    array: Array,
    pub tally: Tally,
    pub has_refused: bool,
}

/// The state of the JSON array that is being given back.
#[derive(PartialEq)]
enum Array {
    None,
    Empty,
    Filled,
    /// Its input has closed it, but the next one may add to it.
    Closing,
}

impl<'a> Printer<'a> {
    pub fn new(
        output: &'a mut (dyn Write + Send),
        tell: &'a (dyn Fn(&str) + Sync),
        report: Option<&'a Report>,
    ) -> Printer<'a> {
        Printer {
            output,
            tell,
            added_fields: report.map_or(&[], Report::added_fields),
            header: report.and_then(Report::header),
            input: String::new(),
            is_last_input: false,
            progress: None,
            has_mark: Arc::default(),
            document: None,
            is_continued: false,
            has_several_documents: false,
            has_several_inputs: false,
            array: Array::None,
            tally: Tally::default(),
            has_refused: false,
        }
    }

    pub fn answers(&mut self, mut bytes: &[u8], tally: Tally) -> Result<()> {
        self.tally.iter_mut().zip(tally).for_each(|(total, count)| *total += count);
        if bytes.is_empty() {
            return Ok(());
        }
        if let Some(header) = self.header.take() {
            self.write(header.as_bytes())?;
        }
        if self.array == Array::Empty {
            self.array = Array::Filled;
            bytes = bytes.strip_prefix(BEFORE_ELEMENT).unwrap_or(bytes);
        }
        self.write(bytes)
    }

    pub fn start_input(&mut self, name: String) {
        (self.input, self.is_continued) = (name, false);
    }

    /// Tells of a bad record, unless the run is to end with it.
    pub fn refusal(&mut self, line: Option<u64>, cause: &str, goes_on: bool) -> Result<()> {
        ensure!(goes_on, self.message(line, cause));
        self.has_refused = true;
        self.note(line, cause);
        Ok(())
    }

    pub fn mark(&mut self, mark: &Mark) -> Result<()> {
        match mark {
            Mark::Note(note) => self.note(note.line, &cause(note)),
            Mark::Open(document) => self.open(document)?,
            Mark::CloseArray => {
                self.array = Array::Closing;
                if self.is_last_input {
                    self.finish()?;
                }
            }
            Mark::Stop(fault) => self.refusal(fault.line, &cause(fault), false)?,
        }
        Ok(())
    }

    /// Closes an array that was left open for the next input.
    pub fn finish(&mut self) -> Result<()> {
        if self.array != Array::Closing {
            return Ok(());
        }
        self.array = Array::None;
        self.write(b"\n]\n")
    }

    /// Several inputs are given back as one document, so they must have one shape.
    fn open(&mut self, document: &Document) -> Result<()> {
        let earlier = self.document.replace(document.clone());
        let is_continued = std::mem::replace(&mut self.is_continued, true);
        self.has_several_documents |= is_continued;
        self.has_several_inputs |= earlier.is_some() && !is_continued;
        if self.has_several_documents && self.has_several_inputs {
            bail!("{}: a file has several JSON documents, so --annotate can't join it; give one at a time", self.input);
        }
        // Without its mark, Excel takes CSV for another encoding.
        if earlier.is_none() && matches!(document, Document::Csv { .. }) && self.has_mark.get() == Some(&true) {
            self.write("\u{FEFF}".as_bytes())?;
        }
        match (earlier.filter(|_| !is_continued), document) {
            (Some(earlier), _) if earlier != *document => {
                bail!(
                    "{}: {}, so --annotate can't join them; give one at a time",
                    self.input,
                    difference(&earlier, document)
                )
            }
            (Some(_), Document::JsonArray) => self.array = Array::Filled,
            (Some(_), _) | (None, Document::Csv { header: None, .. }) => {}
            (None, Document::Csv { header: Some(header), delimiter, .. }) => {
                let added = self.added_fields.iter().flat_map(|name| [*delimiter].into_iter().chain(name.bytes()));
                self.write(&header.iter().copied().chain(added).chain(*b"\n").collect::<Vec<u8>>())?;
            }
            (None, Document::JsonLines) => self.finish()?,
            (None, Document::JsonArray) => {
                self.finish()?;
                self.array = Array::Empty;
                self.write(b"[\n")?;
            }
        }
        Ok(())
    }

    fn message(&self, line: Option<u64>, cause: &str) -> String {
        format!("{}: {}{cause}", self.input, line.map_or(String::new(), |line| format!("line {line}: ")))
    }

    fn note(&self, line: Option<u64>, cause: &str) {
        let tell = || (self.tell)(&self.message(line, cause));
        self.progress.as_ref().map_or_else(tell, |bar| bar.suspend(tell));
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.output.write_all(bytes).and_then(|()| self.output.flush()).context("can't write the output")
    }
}

/// The cause, with the reader's options as our flags.
pub fn cause(fault: &Fault) -> String {
    fault.cause(|name, value| {
        format!("--{}{}", name.replace('_', "-"), value.map_or(String::new(), |it| format!(" {it}")))
    })
}

fn difference(first: &Document, second: &Document) -> &'static str {
    match (first, second) {
        (Document::Csv { .. }, Document::Csv { .. }) => "the files have different headers or columns",
        (Document::Csv { .. }, _) | (_, Document::Csv { .. }) => "the files are CSV and JSON",
        _ => "the files are a JSON array and JSON Lines",
    }
}
