//! Turns the records of any framer into batches. It owns the input's shape, the pairing and the count, and decides what
//! becomes of a bad record.

use tilebase::{
    GridError, Shape,
    internal::{Cells, MAX_DEPTH, excerpt},
};

use super::{
    batch::{Document, Form, Mark, Origin, Reading},
    checked::Checked,
    fault::{Cause, Fault},
    options::{Flag, Options},
    rules::Rules,
};

/// So many bad records and marks are handed on before reading goes on, which bounds their memory.
const MAX_ITEMS: usize = 256;

/// One question.
pub struct Puzzle<'a> {
    pub start: Checked,
    pub goal: Option<Checked>,
    /// The text of the answer column.
    pub answer: &'a [u8],
}

/// The first board of a pair, whose goal is still to come.
enum Half {
    /// With its line.
    Start(Checked, Option<u64>),
    Refused,
}

/// A line of numbers that may have meant something else, which a bad first record would show.
#[derive(Clone, Copy)]
pub enum Doubt {
    SizeOrRow { line: u64 },
    HeaderOrRow { line: u64 },
}

pub struct Assembler<'a> {
    pub rules: Rules<'a>,
    pub reading: Reading,
    /// The cells after which the reading is full.
    pub capacity: usize,
    /// The records so far, good or bad: of the run, and of the run before the current input.
    pub records: u64,
    earlier_records: u64,
    pub refusals: u64,
    /// The number of records that the input announced, and on which line.
    pub count: Option<(u64, u64)>,
    pub doubt: Option<Doubt>,
    /// That of the input before the current one.
    pub last_shape: Option<Shape>,
    half: Option<Half>,
}

impl<'a> Assembler<'a> {
    pub fn new(rules: Rules<'a>) -> Assembler<'a> {
        Assembler {
            rules,
            reading: Reading::default(),
            capacity: usize::MAX,
            records: 0,
            earlier_records: 0,
            refusals: 0,
            count: None,
            doubt: None,
            last_shape: None,
            half: None,
        }
    }

    #[inline]
    pub fn options(&self) -> &'a Options<'a> {
        self.rules.options
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.reading.len() >= self.capacity || self.reading.items().len() >= MAX_ITEMS
    }

    pub fn is_between_records(&self) -> bool {
        self.half.is_none()
    }

    #[cold]
    pub fn settle(&mut self, shape: Shape) {
        if self.rules.shape().is_none() {
            self.rules = self.rules.at(shape);
        }
    }

    /// Holds the later boards to this one's shape, unless each may have its own.
    #[inline(always)]
    fn follow(&mut self, shape: Shape) {
        if self.rules.shape().is_none() && !self.options().any_size {
            self.settle(shape);
        }
    }

    /// Lets the next board show its own shape, unless the command line fixes it or a start awaits its goal.
    pub fn reopen(&mut self) {
        if self.is_between_records() {
            self.last_shape = self.rules.shape().or(self.last_shape);
            self.rules = Rules::new(self.options());
        }
    }

    pub fn start_input(&mut self) {
        self.reopen();
        self.earlier_records = self.records;
        self.count = None;
        self.doubt = None;
    }

    /// Checks what only the end of an input shows.
    pub fn finish_input(&mut self, last_line: u64, may_be_empty: bool) -> Result<(), Fault> {
        self.finish_pair(Some(last_line))?;
        let found = self.records - self.earlier_records;
        let noun = if self.options().pairs { "pairs" } else { "boards" };
        match self.count {
            // Above one board on one line, the number was its side.
            Some((stated, _))
                if found == 1
                    && !self.options().any_size
                    && self.rules.shape().is_some_and(|it| [it.rows(), it.columns()] == [stated as usize; 2]) =>
            {
                Ok(())
            }
            Some((stated, line)) if stated != found => Err(Cause::Count { noun, stated, found }.at(line)),
            _ if found == 0 && !may_be_empty => Err(Cause::Empty.at(None)),
            _ => Ok(()),
        }
    }

    pub fn finish_pair(&mut self, line: Option<u64>) -> Result<(), Fault> {
        match self.half.take() {
            Some(Half::Start(start, _)) => self.refuse(Cause::NoGoal(describe(start)).at(line), Origin::default()),
            _ => Ok(()),
        }
    }

    /// Takes a label that says that the next board is a goal.
    pub fn expect_goal(&self, line: Option<u64>) -> Result<(), Fault> {
        if self.half.is_some() || self.options().is_goal { Ok(()) } else { Err(Cause::LabelledGoal.at(line)) }
    }

    pub fn note(&mut self, note: Fault) {
        self.reading.push_mark(Mark::Note(note));
    }

    pub fn open(&mut self, document: Document) {
        if self.options().annotates() {
            self.reading.push_mark(Mark::Open(document));
        }
    }

    /// Takes text that stands alone, with its cells: a board or, under `--pairs`, perhaps both boards.
    pub fn boards(&mut self, text: &[u8], cells: &Cells, origin: Origin<'_>) -> Result<(), Fault> {
        let line = origin.line;
        if cells.depth > MAX_DEPTH {
            return Err(Cause::TooDeep.at(line));
        }
        let rules = self.rules;
        let fault = |error| rules.cause(error, text).at(line);
        if !rules.is_pair(cells) {
            return self.board(rules.board(cells).map(Checked::from).map_err(fault), origin);
        }
        self.finish_pair(line)?;
        let pair =
            rules.pair(cells).map(|(start, goal)| Puzzle { start: start.into(), goal: Some(goal.into()), answer: b"" });
        self.puzzle(pair.map_err(fault), origin)
    }

    /// Takes a record of one board, which under `--pairs` is half of a question.
    #[inline(always)]
    pub fn board(&mut self, board: Result<Checked, Fault>, origin: Origin<'_>) -> Result<(), Fault> {
        if self.options().pairs {
            self.half_of_pair(board, origin)
        } else {
            self.puzzle(board.map(|start| Puzzle { start, goal: None, answer: b"" }), origin)
        }
    }

    fn half_of_pair(&mut self, board: Result<Checked, Fault>, origin: Origin<'_>) -> Result<(), Fault> {
        if !matches!(origin.form, Form::Text)
            && let Some(flag) = self.options().field_flags().find(|&flag| flag != Flag::Column)
        {
            return Err(Cause::SplitPair(flag).at(None));
        }
        match (self.half.take(), board) {
            (None, Ok(start)) => {
                self.follow(start.shape);
                self.half = Some(Half::Start(start, origin.line));
            }
            (None, Err(fault)) => {
                self.half = Some(Half::Refused);
                self.refuse(fault, origin)?;
            }
            (Some(Half::Start(start, line)), goal) => {
                let goal = goal.and_then(|goal| match (start.shape, goal.shape) {
                    (shape, found) if shape == found => Ok(goal),
                    (shape, found) => Err(Cause::Board(GridError::Shape { shape, found }).at(origin.line)),
                });
                let origin = Origin { line, ..origin };
                self.puzzle(goal.map(|goal| Puzzle { start, goal: Some(goal), answer: b"" }), origin)?;
            }
            (Some(Half::Refused), Ok(_)) => {}
            (Some(Half::Refused), Err(fault)) => self.note(fault),
        }
        Ok(())
    }

    /// Takes a record that is a whole question.
    #[inline(always)]
    pub fn puzzle(&mut self, puzzle: Result<Puzzle<'_>, Fault>, origin: Origin<'_>) -> Result<(), Fault> {
        let Puzzle { start, goal, answer } = match puzzle {
            Ok(puzzle) => puzzle,
            Err(fault) => return self.refuse(fault, origin),
        };
        let (shape, has_goal) = (start.shape, goal.is_some());
        self.follow(shape);
        self.reading.push_board(start);
        if let Some(goal) = goal {
            self.reading.push_board(goal);
        }
        self.add_record(shape, has_goal, origin, answer);
        Ok(())
    }

    /// Takes the tiles of a valid question at the settled shape.
    #[inline]
    pub fn valid_tiles(&mut self, shape: Shape, tiles: &[u16], origin: Origin<'_>) {
        self.reading.push_tiles(shape, tiles);
        self.add_record(shape, self.options().pairs, origin, b"");
    }

    #[inline(always)]
    fn add_record(&mut self, shape: Shape, has_goal: bool, origin: Origin<'_>, answer: &[u8]) {
        let options = self.options();
        self.records += 1;
        // A question may refuse an answer, or a board that is searched, and the message then needs its line.
        let is_kept = options.annotates() || options.answer_column.is_some() || !shape.has_one_digit_tiles();
        self.reading.extend_batch(1, shape, has_goal, self.records, is_kept);
        if is_kept {
            self.reading.keep(if options.annotates() { origin } else { Origin::at(origin.line) }, answer);
        }
    }

    #[cold]
    pub fn refuse(&mut self, fault: Fault, origin: Origin<'_>) -> Result<(), Fault> {
        let fault = self.with_doubt(fault);
        if !self.options().keep_going {
            return Err(fault);
        }
        self.records += 1;
        self.refusals += 1;
        let is_kept = self.options().annotates();
        self.reading.push_refusal(fault, self.records, is_kept);
        if is_kept {
            self.reading.keep(origin, b"");
        }
        Ok(())
    }

    /// If the fault is the first record's, adds what else a line of numbers above it may have meant.
    pub fn with_doubt(&self, fault: Fault) -> Fault {
        match self.doubt.filter(|_| self.records == self.earlier_records) {
            Some(Doubt::SizeOrRow { line }) => Cause::SizeOrRow(fault.cause, line).at(fault.line),
            Some(Doubt::HeaderOrRow { line }) => Cause::HeaderOrRow(fault.cause, line).at(fault.line),
            None => fault,
        }
    }
}

/// A board for a message, which a large one would drown.
fn describe(board: Checked) -> String {
    let text = format!("{:#}", board.into_grid());
    if text.len() > 80 { excerpt(text.as_bytes()) } else { text }
}
