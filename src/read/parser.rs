//! The state of a run's reading, from one window of text to the next.

use std::ffi::OsString;

use super::{
    Assembler, Cause, Csv, Cursor, Fault, Format, Json, Line, Mark, Opening, ReadOptions, Reading, Rules, Scan, Seam,
    Shape, Stage, Text, Window, arguments,
};

/// So many cells stay in the level-1 cache until they are answered.
const FEW_CELLS: usize = 9 << 10;

#[derive(Clone, Copy)]
pub enum Framing {
    /// Whatever the input turns out to be.
    Any,
    /// Just cells, as an online judge gives them, perhaps after the number of cases.
    Cells { is_counted: bool },
}

#[derive(Clone)]
enum Framer {
    Opening(Box<Opening>),
    Text(Text),
    Csv(Csv),
    Json(Json),
    Scan(Scan),
    /// After an `END` line.
    Ended,
}

/// All that the meaning of the text to come depends on, at a point between two records of one input.
#[derive(Clone, Copy, PartialEq)]
pub struct Rest {
    after_return: bool,
    is_list: bool,
    json: Option<(Stage, bool)>,
    stated_shapes: u64,
}

pub struct Parser<'a> {
    framer: Framer,
    out: Assembler<'a>,
    cursor: Cursor,
    /// Whether invalid boards may be handed on, to be found by whatever answers them.
    is_guessing: bool,
}

impl<'a> Parser<'a> {
    pub fn new(options: &'a ReadOptions<'a>) -> Parser<'a> {
        let out = Assembler::new(Rules::new(options));
        Parser { framer: Framer::Ended, out, cursor: Cursor::at_line(1), is_guessing: false }
    }

    pub fn shape(&self) -> Option<Shape> {
        self.out.rules.shape()
    }

    /// What has been read. Clear it, or swap it for an empty one, before reading on.
    pub fn reading(&mut self) -> &mut Reading {
        &mut self.out.reading
    }

    /// Starts a file or stream.
    pub fn start(&mut self, framing: Framing) {
        self.out.start_input();
        self.cursor = Cursor::at_line(1);
        self.framer = match framing {
            Framing::Any => Framer::Opening(Box::default()),
            Framing::Cells { is_counted } => Framer::Scan(Scan::new(is_counted)),
        };
    }

    /// Reads the whole records at the start of `text`, and leaves the rest there, to be shown again with more after it.
    /// Returns whether it stopped only because the reading is full. A fault that ends the run is the reading's last item.
    pub fn read(&mut self, text: &mut &[u8], is_last: bool) -> bool {
        let mut window = Window::new(text, is_last, self.cursor);
        let mut result = self.frame(&mut window);
        let is_full = self.out.is_full() && result.is_ok();
        if is_last && !is_full {
            result = result.and_then(|()| self.finish(window.cursor.line.max(2) - 1));
        }
        *text = window.text();
        self.cursor = window.cursor;
        self.stop_at(result);
        is_full
    }

    /// How many of the first arguments are a valid board, if any are.
    pub fn board_len(&mut self, arguments: &[OsString]) -> Option<usize> {
        arguments::board_len(arguments, &mut self.out)
    }

    /// How many of the first arguments are meant as one board, though they are none.
    pub fn bad_board_len(&self, arguments: &[OsString]) -> usize {
        arguments::bad_len(arguments, &self.out.rules)
    }

    /// Reads arguments as one record.
    pub fn read_arguments(&mut self, arguments: &[OsString]) {
        let result = arguments::read(arguments, &mut self.out);
        self.stop_at(result);
    }

    /// Refuses a start among the arguments that has no goal after it.
    pub fn finish_arguments(&mut self) {
        let result = self.out.finish_pair(None);
        self.stop_at(result);
    }

    /// `None` within a record, and until the format and the size are settled.
    pub fn rest(&self) -> Option<Rest> {
        let plain = Rest {
            after_return: self.cursor.after_return,
            is_list: false,
            json: None,
            stated_shapes: self.out.stated.changes,
        };
        let rest = match &self.framer {
            Framer::Text(text) => Rest { is_list: text.rest()?, ..plain },
            Framer::Json(json) => Rest { json: Some((json.stage, json.has_plan())), ..plain },
            Framer::Csv(_) => plain,
            Framer::Scan(scan) if scan.is_at_rest() => plain,
            _ => return None,
        };
        (self.shape().is_some() && !self.out.options().any_size && self.out.is_at_rest()).then_some(rest)
    }

    pub fn seam(&self) -> Seam {
        match &self.framer {
            Framer::Text(text) => text.seam(),
            Framer::Scan(scan) => scan.stride.seam,
            Framer::Json(Json { stage: Stage::Array { .. }, .. }) => Seam::Objects,
            _ => Seam::Line,
        }
    }

    /// A reader in the same state, for reading ahead of this one. Call it only at [rest](Parser::rest).
    pub fn guesser(&self) -> Parser<'a> {
        // On a later line, an array that it opens differs from any that is open now.
        let mut cursor = self.cursor;
        cursor.line += 1;
        let out = self.out.fork();
        let mut guesser = Parser { framer: self.framer.clone(), out, cursor, is_guessing: true };
        guesser.gather_few();
        guesser
    }

    /// From now on, stops for answers whenever it has a few records, and not only where its text ends.
    pub fn gather_few(&mut self) {
        self.out.capacity = FEW_CELLS;
    }

    /// Tells a guesser where in the input its next text is.
    pub fn jump_to(&mut self, offset: u64) {
        self.cursor.offset = offset;
    }

    pub fn progress(&self) -> Progress {
        Progress { bytes: self.cursor.offset, lines: self.cursor.line, records: self.out.records }
    }

    /// Takes over what a guesser read between two points, at both of which it was in this reader's state.
    pub fn skip(&mut self, from: Progress, to: Progress) {
        self.cursor.offset += to.bytes - from.bytes;
        self.cursor.line += to.lines - from.lines;
        self.out.records += to.records - from.records;
    }

    fn frame(&mut self, window: &mut Window<'_>) -> Result<(), Fault> {
        let out = &mut self.out;
        let is_at_end = match &mut self.framer {
            Framer::Text(text) => text.read(window, out, !self.is_guessing)?,
            Framer::Csv(csv) => csv.read(window, out)?,
            Framer::Json(json) => return json.read(window, out),
            Framer::Scan(scan) => return scan.read(window, out, !self.is_guessing),
            Framer::Ended => return read_past_end(window, out),
            Framer::Opening(opening) => {
                let Some(format) = opening.read(window, out)? else { return Ok(()) };
                self.framer = match format {
                    Format::List | Format::Grids => {
                        let is_list = matches!(format, Format::List);
                        Framer::Text(Text::new(is_list, out.rules.shape().is_some(), opening.has_size_line))
                    }
                    Format::Csv(csv) => Framer::Csv(*csv),
                    Format::Json => Framer::Json(Json::default()),
                    Format::Ended => Framer::Ended,
                };
                return self.frame(window);
            }
        };
        if is_at_end {
            self.finish_framer()?;
            self.frame(window)?;
        }
        Ok(())
    }

    fn finish(&mut self, last_line: u64) -> Result<(), Fault> {
        let may_be_empty = matches!(self.framer, Framer::Scan(_)) && self.out.count.is_some();
        self.finish_framer()?;
        self.out.finish_input(last_line, may_be_empty)
    }

    fn finish_framer(&mut self) -> Result<(), Fault> {
        match std::mem::replace(&mut self.framer, Framer::Ended) {
            Framer::Text(mut text) => text.finish(&mut self.out),
            Framer::Json(json) => json.finish(),
            Framer::Scan(scan) => scan.finish(self.out.rules.assumed_shape()),
            _ => Ok(()),
        }
    }

    fn stop_at(&mut self, result: Result<(), Fault>) {
        if let Err(fault) = result {
            self.out.reading.push_mark(Mark::Stop(fault));
        }
    }
}

/// Reads on from an `END` line, after which no data may come.
fn read_past_end(window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<(), Fault> {
    while let Some(line) = window.line()? {
        match Line::classify(line, &out.rules) {
            Line::Data(_) => return Err(window.fault(Cause::AfterEnd)),
            Line::Comment => out.remark(line, window.cursor.line)?,
            _ => {}
        }
        window.pass_line(line.len());
    }
    Ok(())
}

/// How much has been read.
#[derive(Clone, Copy)]
pub struct Progress {
    bytes: u64,
    lines: u64,
    records: u64,
}
