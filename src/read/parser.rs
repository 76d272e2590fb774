//! The state of a run's reading, from one window of text to the next.

use super::{
    Above, Assembler, Cause, Csv, Cursor, Fault, Format, Halt, Json, Line, Mark, Opening, Origin, ReadOptions, Reading,
    Rules, Scan, Seam, Shape, Stage, Start, Text, Window,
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
enum Framer<'a> {
    Opening(Box<Opening<'a>>),
    Text(Text),
    Csv(Csv),
    Json(Json),
    Scan(Scan),
    /// After an `END` line.
    Ended,
}

/// All that the meaning of the text to come depends on, at a point between two records of one input.
#[derive(Clone, Copy, PartialEq)]
struct Rest {
    after_return: bool,
    is_list: bool,
    json: Option<(Stage, bool)>,
    stated_shapes: u64,
}

pub struct Parser<'a> {
    framer: Framer<'a>,
    pub(super) out: Assembler<'a>,
    cursor: Cursor,
}

/// What a guesser read between two points, at both of which it was in the same state.
pub struct Guess {
    rest: Rest,
    bytes: u64,
    lines: u64,
    records: u64,
    pub seam: Seam,
}

impl<'a> Parser<'a> {
    pub fn new(options: &'a ReadOptions<'a>) -> Parser<'a> {
        Parser { framer: Framer::Ended, out: Assembler::new(Rules::new(options)), cursor: Cursor::at_line(1) }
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
            Framing::Any => Framer::Opening(Opening::new(self.out.rules).into()),
            Framing::Cells { is_counted } => Framer::Scan(Scan::new(is_counted)),
        };
    }

    /// Reads the whole records at the start of `text`, and leaves the rest there, to be shown again with more after it.
    /// Returns whether it stopped only because the reading is full. A fault that ends the run is the reading's last item.
    pub fn read(&mut self, text: &mut &[u8], is_last: bool) -> bool {
        let mut window = Window::new(text, is_last, self.cursor);
        let mut result = match self.frame(&mut window) {
            Err(Halt::Fault(fault)) => Err(fault),
            _ => Ok(()),
        };
        let is_full = self.out.is_full() && result.is_ok();
        if is_last && !is_full {
            result = result.and_then(|()| self.finish(window.cursor.line.max(2) - 1));
        }
        *text = window.text();
        self.cursor = window.cursor;
        self.stop_at(result);
        is_full
    }

    /// `None` within a record, and until the format and the size are settled.
    fn rest(&self) -> Option<Rest> {
        let (after_return, stated_shapes) = (self.cursor.after_return, self.out.stated.changes);
        let plain = Rest { after_return, is_list: false, json: None, stated_shapes };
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
            Framer::Text(text) => text.stride.seam,
            Framer::Scan(scan) => scan.stride.seam,
            Framer::Json(Json { stage: Stage::Array { .. }, .. }) => Seam::Objects,
            _ => Seam::Line,
        }
    }

    /// A parser in the same state, for reading ahead of this one, unless that is within a record.
    pub fn guesser(&self) -> Option<Parser<'a>> {
        self.rest()?;
        let mut guesser = Parser { framer: self.framer.clone(), out: self.out.fork(), cursor: self.cursor };
        // On a later line, an array that it opens differs from any that is open now.
        guesser.cursor.line += 1;
        guesser.gather_few();
        Some(guesser)
    }

    /// From now on, stops for answers whenever it has a few records, and not only where its text ends.
    pub fn gather_few(&mut self) {
        self.out.capacity = FEW_CELLS;
    }

    /// Whether nothing that has been read bears on the text to come, but for the format and the size.
    pub fn is_at_rest(&self) -> bool {
        self.rest().is_some()
    }

    /// Reads the text at `offset` as this parser would, if it is all good records that `answer` takes. It does so with
    /// the `spare` guesser if that is in the same state, and leaves one there for the next time.
    pub fn guess(
        &self,
        spare: &mut Option<Parser<'a>>,
        mut text: &[u8],
        offset: u64,
        mut answer: impl FnMut(&mut Reading) -> bool,
    ) -> Option<Guess> {
        let rest = self.rest()?;
        let mut guesser = spare.take().filter(|spare| spare.rest() == Some(rest)).or_else(|| self.guesser())?;
        guesser.cursor.offset = offset;
        let (line, records, mut is_full) = (guesser.cursor.line, guesser.out.records, true);
        while is_full {
            is_full = guesser.read(&mut text, false);
            (guesser.reading().is_clean() && answer(guesser.reading())).then_some(())?;
        }
        let guesser = spare.insert(Some(guesser).filter(|guesser| text.is_empty() && guesser.rest() == Some(rest))?);
        let (bytes, lines) = (guesser.cursor.offset - offset, guesser.cursor.line - line);
        Some(Guess { rest, bytes, lines, records: guesser.out.records - records, seam: guesser.seam() })
    }

    /// Takes over what was guessed, if this parser is in the state that the guess started in.
    pub fn accept(&mut self, guess: &Guess) -> bool {
        let is_right = self.rest() == Some(guess.rest);
        if is_right {
            self.cursor.offset += guess.bytes;
            self.cursor.line += guess.lines;
            self.out.records += guess.records;
        }
        is_right
    }

    /// Reads until the reading is full, or something halts it.
    fn frame(&mut self, window: &mut Window<'_>) -> Result<(), Halt> {
        let out = &mut self.out;
        let result = match &mut self.framer {
            Framer::Text(text) => text.read(window, out),
            Framer::Csv(csv) => csv.read(window, out),
            Framer::Json(json) => json.read(window, out),
            Framer::Scan(scan) => scan.read(window, out),
            Framer::Ended => read_past_end(window, out),
            Framer::Opening(opening) => {
                self.framer = carry_out(opening.read(window)?, out)?;
                return self.frame(window);
            }
        };
        let Err(Halt::End) = result else { return result };
        self.finish_framer()?;
        self.frame(window)
    }

    fn finish(&mut self, last_line: u64) -> Result<(), Fault> {
        let may_be_empty = matches!(self.framer, Framer::Scan(_)) && self.out.stated.count.is_some();
        self.finish_framer()?;
        self.out.finish_input(last_line, may_be_empty)
    }

    fn finish_framer(&mut self) -> Result<(), Fault> {
        match std::mem::replace(&mut self.framer, Framer::Ended) {
            Framer::Text(mut text) => text.rows.close(&mut self.out),
            Framer::Json(json) => json.finish(),
            Framer::Scan(scan) => scan.finish(self.out.rules.assumed_shape()),
            _ => Ok(()),
        }
    }

    pub(super) fn stop_at(&mut self, result: Result<(), Fault>) {
        if let Err(fault) = result {
            self.out.reading.push_mark(Mark::Stop(fault));
        }
    }
}

/// Hands on what stands above the first record, and gives the framer of the rest.
fn carry_out<'a>(start: Start<'a>, out: &mut Assembler<'a>) -> Result<Framer<'a>, Fault> {
    let Start { mut format, rules, stated, has_size_line, above } = start;
    (out.rules, out.stated) = (rules, stated);
    for item in above {
        match (item, &mut format) {
            (Above::Note(note), _) => out.note(note),
            (Above::Refused(fault), _) => out.board(Err(fault), Origin::default())?,
            (Above::Stop(fault), _) => return Err(fault),
            (Above::Header(document), _) => out.open(document),
            (Above::Record(text, line), Format::Csv(csv)) => csv.record(&text, line, out)?,
            (Above::Record(text, line), _) => out.boards(&text, &rules.cells(&text), Origin::at(line))?,
        }
    }
    let text = |is_list| Framer::Text(Text::new(is_list, out.rules.shape().is_some(), has_size_line));
    Ok(match format {
        Format::List => text(true),
        Format::Grids => text(false),
        Format::Csv(csv) => Framer::Csv(*csv),
        Format::Json => Framer::Json(Json::default()),
        Format::Ended => Framer::Ended,
    })
}

/// Reads on from an `END` line, after which no data may come.
fn read_past_end(window: &mut Window<'_>, out: &mut Assembler<'_>) -> Result<(), Halt> {
    loop {
        let line = window.line()?;
        match Line::classify(line, &out.rules) {
            Line::Data(_) => return Err(window.fault(Cause::AfterEnd)),
            Line::Comment => out.remark(line, 0, window.cursor.line)?,
            _ => {}
        }
        window.pass_line(line.len());
    }
}
