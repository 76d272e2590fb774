//! The state that all formats share: the run's size, pairing, counting, and what becomes of a bad record.

use std::num::NonZeroUsize;

use anyhow::{Result, bail};

use super::{
    Fault, Origin, Puzzle, Sink, Source, csv, json,
    opening::{self, Count, Format},
};
use crate::{
    puzzle::{Board, BoardError, Size},
    text::{
        cells::{Cells, Spelling},
        symbols::MAX_DEPTH,
    },
};

/// How to read. The fields follow the command line's flags.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the flags are documented")]
pub struct Options<'a> {
    pub size: Option<Size>,
    pub spelling: Spelling<'a>,
    pub pairs: bool,
    pub keep_going: bool,
    pub column: Option<&'a str>,
    pub goal_column: Option<&'a str>,
    pub solution_column: Option<&'a str>,
    /// Whether a goal was given, so that a column named `goal` is just a column.
    pub has_goal: bool,
    pub header: Option<bool>,
    /// The fields that will be added to each record, which it must not have. Empty unless annotating.
    pub added_fields: &'a [String],
    pub threads: Option<NonZeroUsize>,
}

impl Options<'_> {
    /// The flag, if any, that makes sense only for records with fields.
    pub(super) fn needs_fields(&self) -> Option<&'static str> {
        let flags = [
            ("--column", self.column.is_some()),
            ("--goal-column", self.goal_column.is_some()),
            ("--solution-column", self.solution_column.is_some()),
            ("--annotate", !self.added_fields.is_empty()),
        ];
        flags.into_iter().find(|&(_, given)| given).map(|(flag, _)| flag)
    }
}

/// Reads all the input of one run.
pub struct Reader<'a> {
    pub(super) options: &'a Options<'a>,
    pub(super) sink: &'a mut dyn Sink,
    /// `None` until a flag, a size line or the first board settles it.
    pub(super) size: Option<Size>,
    /// The records of the current input so far, good or bad.
    pub(super) records: u64,
    /// Those of the run that were bad.
    pub(super) refusals: u64,
    half: Option<Half>,
}

/// The first board of a pair, whose goal is still to come.
enum Half {
    Start(Board),
    Refused,
}

impl<'a> Reader<'a> {
    /// A reader that has read nothing yet.
    pub fn new(options: &'a Options<'a>, sink: &'a mut dyn Sink) -> Reader<'a> {
        Reader { options, sink, size: options.size, records: 0, refusals: 0, half: None }
    }

    /// Reads one file or stream, whatever its format, to the end.
    pub fn read(&mut self, mut source: Source<'_>) -> Result<()> {
        source.decode(self.sink)?;
        self.records = 0;
        let (format, count) = opening::read(self, &mut source)?;
        match format {
            Format::Empty => {}
            Format::Text(text) => text.read(self, &mut source)?,
            Format::Csv(dialect) => csv::read(self, &mut source, &dialect)?,
            Format::Json => json::read(self, &mut source)?,
        }
        self.finish(&source, count)
    }

    /// Checks what only the end of an input shows.
    pub(super) fn finish(&mut self, source: &Source<'_>, count: Option<Count>) -> Result<()> {
        self.finish_pair(|cause| source.fault(source.line.max(2) - 1, cause))?;
        let noun = if self.options.pairs { "pairs" } else { "boards" };
        match count {
            Some(Count { records: count, line }) if count != self.records => {
                bail!(source.fault(line, format!("the count of {noun} is {count}, but the input has {}", self.records)))
            }
            _ if self.records == 0 => bail!("{}: no board found", source.name),
            _ => Ok(()),
        }
    }

    pub(super) fn finish_pair(&mut self, fault: impl Fn(&str) -> Fault) -> Result<()> {
        match self.half.take() {
            Some(Half::Start(start)) => self
                .refuse(fault(&format!("the start {start:#} has no goal; --pairs needs boards in twos")), Origin::Text),
            _ => Ok(()),
        }
    }

    /// The run's size, or the one that it will have if nothing says otherwise.
    #[inline]
    pub(super) fn assumed_size(&self) -> Size {
        self.size.unwrap_or(Size::EIGHT_PUZZLE)
    }

    pub(super) fn cells(&self, text: &[u8]) -> Cells {
        Cells::read(text, &self.options.spelling, self.size)
    }

    pub(super) fn is_between_records(&self) -> bool {
        self.half.is_none()
    }

    /// Takes a record of one board, which under `--pairs` is half of a question.
    #[inline]
    pub(super) fn board(&mut self, board: Result<Board, Fault>, origin: Origin<'_>) -> Result<()> {
        if !self.options.pairs {
            return self.puzzle(board.map(|start| Puzzle { start, goal: None, solution: b"" }), origin);
        }
        if let Some(flag) = self.options.needs_fields().filter(|&flag| flag != "--column") {
            bail!("{flag} with --pairs needs the start and the goal in the same record");
        }
        match (self.half.take(), board) {
            (None, Ok(start)) => {
                (self.size, self.half) = (Some(start.size()), Some(Half::Start(start)));
                Ok(())
            }
            (None, Err(fault)) => {
                self.half = Some(Half::Refused);
                self.refuse(fault, origin)
            }
            (Some(Half::Start(start)), goal) => {
                self.puzzle(goal.map(|goal| Puzzle { start, goal: Some(goal), solution: b"" }), origin)
            }
            (Some(Half::Refused), Ok(_)) => Ok(()),
            (Some(Half::Refused), Err(fault)) => self.sink.note(&fault),
        }
    }

    /// Takes a record that is just a start, of the size that the run has already.
    #[inline(always)]
    pub(super) fn lone_start(&mut self, start: Board, origin: Origin<'_>) -> Result<()> {
        self.records += 1;
        self.sink.puzzle(&Puzzle { start, goal: None, solution: b"" }, origin)
    }

    /// Takes a record that is a whole question.
    #[inline]
    pub(super) fn puzzle(&mut self, puzzle: Result<Puzzle<'_>, Fault>, origin: Origin<'_>) -> Result<()> {
        match puzzle {
            Ok(puzzle) => {
                (self.size, self.records) = (Some(puzzle.start.size()), self.records + 1);
                self.sink.puzzle(&puzzle, origin)
            }
            Err(fault) => self.refuse(fault, origin),
        }
    }

    /// Takes the cells of a line or value that stands alone: a board or, under `--pairs`, perhaps both boards.
    pub(super) fn boards(&mut self, cells: &Cells, origin: Origin<'_>, fault: impl Fn(&str) -> Fault) -> Result<()> {
        if cells.depth > MAX_DEPTH {
            bail!(fault(TOO_DEEP));
        }
        let to_fault = |error: BoardError| fault(&describe(error));
        if !self.holds_pair(cells) {
            return self.board(cells.board(self.size).map_err(to_fault), origin);
        }
        self.finish_pair(&fault)?;
        self.puzzle(self.pair(cells).map_err(to_fault), origin)
    }

    /// Whether the cells are meant as both boards of a pair, rightly or not.
    pub(super) fn holds_pair(&self, cells: &Cells) -> bool {
        let marks_two_boards = || self.size.is_none() && self.pair(cells).is_ok();
        self.options.pairs && (marks_two_boards() || 2 * cells.count > 3 * self.assumed_size().cells())
    }

    pub(super) fn pair(&self, cells: &Cells) -> Result<Puzzle<'static>, BoardError> {
        let half = cells.count / 2;
        let start = cells.part(0..half, self.size)?;
        Ok(Puzzle { start, goal: Some(cells.part(half..cells.count, Some(start.size()))?), solution: b"" })
    }

    #[cold]
    fn refuse(&mut self, fault: Fault, origin: Origin<'_>) -> Result<()> {
        (self.records, self.refusals) = (self.records + 1, self.refusals + 1);
        if self.options.keep_going { self.sink.refused(&fault, origin) } else { Err(fault.into()) }
    }
}

pub const TOO_DEEP: &str = "the record is nested deeper than the limit of 32";

/// The error, with the flag that may settle it.
pub fn describe(error: BoardError) -> String {
    let hint = match error {
        BoardError::NoBlank { size } => &format!("if {0} is the blank, give --blank {0}", size.cells()),
        BoardError::EightDigits => "--leading-zero restores the 0",
        BoardError::Symbol { found: '\0' } => "UTF-16 is read only with a byte-order mark",
        BoardError::Symbol { found } if !found.is_control() && found != char::REPLACEMENT_CHARACTER => {
            "if it is the blank, name it with --blank"
        }
        BoardError::CellCount { size, found } if found == 2 * size.cells() => "for a start and a goal, give --pairs",
        BoardError::CellCount { size, found: 1 } if size.is_large() => "12 cells need separators between them",
        BoardError::CellCount { found: 4 | 6 | 8 | 10 | 12, .. } => "for another size, give --size",
        _ => return error.to_string(),
    };
    format!("{error}; {hint}")
}
