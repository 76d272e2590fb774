//! Turns the records of any framer into batches. It owns the run's size, the pairing and the count, and decides what
//! becomes of a bad record.

use tilebase::{
    Size, SizeError,
    internal::{Cells, MAX_DEPTH},
};

use super::{
    batch::{Document, Form, Mark, Origin, Reading},
    fault::{Cause, Fault},
    options::{Flag, Options},
    rules::Rules,
    tiles::Tiles,
};

/// So many bad records and marks are handed on before reading goes on, which bounds their memory.
const MAX_ITEMS: usize = 256;

/// One question.
pub struct Puzzle<'a> {
    pub start: Tiles,
    pub goal: Option<Tiles>,
    /// The text of the answer column.
    pub answer: &'a [u8],
}

/// The first board of a pair, whose goal is still to come.
#[derive(Clone, Copy)]
enum Half {
    Start(Tiles),
    Refused,
}

/// A line of numbers that may have meant something else, which a bad first record would show.
#[derive(Clone, Copy)]
pub enum Doubt {
    SizeOrRow { line: u64 },
    HeaderOrRow { line: u64 },
    CountOrSide { line: u64, error: SizeError },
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
            half: None,
        }
    }

    #[inline]
    pub fn options(&self) -> &'a Options<'a> {
        self.rules.options
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.reading.filled >= self.capacity || self.reading.items().len() >= MAX_ITEMS
    }

    pub fn is_between_records(&self) -> bool {
        self.half.is_none()
    }

    #[inline]
    pub fn settle(&mut self, size: Size) {
        if self.rules.size().is_none() {
            self.rules = self.rules.at(size);
        }
    }

    pub fn start_input(&mut self) {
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
            Some((stated, line)) if stated != found => Err(Cause::Count { noun, stated, found }.at(line)),
            _ if found == 0 && !may_be_empty => Err(Cause::Empty.at(None)),
            _ => Ok(()),
        }
    }

    pub fn finish_pair(&mut self, line: Option<u64>) -> Result<(), Fault> {
        match self.half.take() {
            Some(Half::Start(start)) => self.refuse(Cause::NoGoal(start.board()).at(line), Origin::default()),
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
    pub fn boards(&mut self, text: &[u8], cells: &Cells, origin: Origin<'_>, line: Option<u64>) -> Result<(), Fault> {
        if cells.depth > MAX_DEPTH {
            return Err(Cause::TooDeep.at(line));
        }
        let rules = self.rules;
        let fault = |error| rules.cause(error, text).at(line);
        if !rules.is_pair(cells) {
            return self.board(rules.board(cells).map(Tiles::from).map_err(fault), origin);
        }
        self.finish_pair(line)?;
        let pair =
            rules.pair(cells).map(|(start, goal)| Puzzle { start: start.into(), goal: Some(goal.into()), answer: b"" });
        self.puzzle(pair.map_err(fault), origin)
    }

    /// Takes a record of one board, which under `--pairs` is half of a question.
    #[inline(always)]
    pub fn board(&mut self, board: Result<Tiles, Fault>, origin: Origin<'_>) -> Result<(), Fault> {
        if self.options().pairs {
            self.half_of_pair(board, origin)
        } else {
            self.puzzle(board.map(|start| Puzzle { start, goal: None, answer: b"" }), origin)
        }
    }

    fn half_of_pair(&mut self, board: Result<Tiles, Fault>, origin: Origin<'_>) -> Result<(), Fault> {
        if !matches!(origin.form, Form::Text)
            && let Some(flag) = self.options().field_flags().find(|&flag| flag != Flag::Column)
        {
            return Err(Cause::SplitPair(flag).at(None));
        }
        match (self.half.take(), board) {
            (None, Ok(start)) => {
                self.settle(start.size);
                self.half = Some(Half::Start(start));
            }
            (None, Err(fault)) => {
                self.half = Some(Half::Refused);
                self.refuse(fault, origin)?;
            }
            (Some(Half::Start(start)), goal) => {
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
        self.settle(start.size);
        let first_cell = self.reading.filled;
        self.reading.push_board(start);
        if let Some(goal) = goal {
            self.reading.push_board(goal);
        }
        self.records += 1;
        self.reading.extend_batch(first_cell, start.size, goal.is_some(), self.records);
        self.keep(origin, answer);
        Ok(())
    }

    #[cold]
    pub fn refuse(&mut self, fault: Fault, origin: Origin<'_>) -> Result<(), Fault> {
        let fault = self.with_doubt(fault);
        if !self.options().keep_going {
            return Err(fault);
        }
        self.records += 1;
        self.refusals += 1;
        self.reading.push_refusal(fault, self.records);
        self.keep(origin, b"");
        Ok(())
    }

    /// If the fault is the first record's, adds what else a line of numbers above it may have meant.
    pub fn with_doubt(&self, fault: Fault) -> Fault {
        match self.doubt.filter(|_| self.records == self.earlier_records) {
            Some(Doubt::SizeOrRow { line }) => Cause::SizeOrRow(fault.cause, line).at(fault.line),
            Some(Doubt::HeaderOrRow { line }) => Cause::HeaderOrRow(fault.cause, line).at(fault.line),
            Some(Doubt::CountOrSide { line, error }) => Cause::CountOrSide(fault.cause, line, error).at(fault.line),
            None => fault,
        }
    }

    #[inline(always)]
    fn keep(&mut self, origin: Origin<'_>, answer: &[u8]) {
        if self.options().annotates() {
            self.reading.keep(origin, answer);
        } else if self.options().answer_column.is_some() {
            self.reading.keep(Origin::default(), answer);
        }
    }
}
