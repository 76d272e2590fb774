//! All that can be wrong with input, and how it is worded.

use std::fmt;

use super::{BoardError, Flag, Shape, SizeError, USUAL_SHAPE};

/// Something about an input: what is wrong with it, or what was passed over.
///
/// Its message names any option that would help between backticks, as in `` `leading_zero` `` or `` `column 2..10` ``.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Counted from 1. `None` if it is about the whole input.
    pub line: Option<u64>,
    pub(super) cause: Box<Cause>,
}

/// Texts in a cause are excerpts, which are quoted. No wording starts with one, so no spreadsheet takes it for a formula.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Cause {
    #[error("{0}{hint}", hint = board_hint(*.0))]
    Board(BoardError),
    #[error("{0}; {1}")]
    Hinted(BoardError, Hint),
    #[error("{0}; {1}")]
    Doubted(Box<Cause>, Hint),
    #[error("the rows differ: row {row} has a length of {found}, and not {expected}")]
    UnevenRows { row: usize, found: usize, expected: usize },
    #[error("found {found} cells, one short of a {0}x{0} board{SPACE_IS_NO_BLANK}, or for another size, give `size`", found = .0 * .0 - 1)]
    OneShort(usize),
    #[error("the size is stated as {stated}, but is also {shape}{}", if *.may_differ { ANY_SIZE } else { "" })]
    TwoShapes { stated: Shape, shape: Shape, may_differ: bool },
    #[error("the board is missing")]
    Missing,
    #[error("the value of a cell is missing; {0}")]
    MissingCell(Hint),
    #[error("in the goal: {} (`goal` sets one goal for all records)", .0.to_string().trim_end_matches(ANY_SIZE))]
    InGoal(Box<Cause>),
    #[error("it is not the goal with ? that the table is for")]
    NotTheTables,
    #[error("expected a number for the estimate, found {0}")]
    Estimate(String),

    #[error("expected a row of {} cells or a whole {shape} board, found {found}{}{}", shape.columns(), row_hint(*shape, *found, *size_is_open), if *may_differ { ANY_SIZE } else { "" })]
    RowLength { shape: Shape, found: usize, size_is_open: bool, may_differ: bool },
    #[error("the board ends here, with {found} of its {} rows{}", shape.rows(), rows_hint(*shape, *found, *is_board))]
    RowCount { shape: Shape, found: usize, is_board: bool },
    #[error("stopped, since after a bad board only an empty or rule line shows where the next one starts")]
    LostRows,
    #[error("the next board is labelled as the goal, so it needs `pairs` and a start")]
    LabelledGoal,
    #[error("a board is labelled as the goal before its start; give each a line with a label, or a column")]
    GoalFirst,
    #[error("both boards of this pair are named as the start, or both as the goal")]
    SameRole,
    #[error("a goal in comments is read only as one valid board in one line; write it so, or give `goal`")]
    GoalInRows,
    #[error(
        "the goal {0} is stated where it is unclear which boards it is for; give `goal`, or state it once above them"
    )]
    LateGoal(String),
    #[error("the board is missing after this label")]
    NoBoardAfterLabel,
    #[error("there is data after END")]
    AfterEnd,

    #[error("the start {0} has no goal; `pairs` needs boards in twos")]
    NoGoal(String),
    #[error("{0} with `pairs` needs the start and the goal in the same record")]
    SplitPair(Flag),
    #[error(
        "`pairs` would pair each record with the next, though {0} holds boards too; name the goal with `goal_column`"
    )]
    HalfOfPairs(String),
    #[error("the count of {noun} is {stated}, but the input has {found}")]
    Count { noun: &'static str, stated: u64, found: u64 },
    #[error("expected the number of cases, found {0}")]
    NoCount(String),
    #[error("no board found")]
    Empty,

    #[error("skipped the title {0}")]
    Title(String),
    #[error("skipped the comment {0}, though it has the fields of a record")]
    CommentedRecord(String),
    #[error("the title {0} holds what looks like a board; give it a line of its own, or start the line with #")]
    BoardInTitle(String),
    #[error("took {0} for the header, though it does not name the board's column; `header` or `no_header` settles it")]
    NamelessHeader(String),
    #[error("there is no board within the limit of 1,000 title lines")]
    TooManyTitles,
    #[error("as a size, {0}")]
    SizeLine(SizeError),
    #[error("this line gives the size {found}, but the size is {shape}")]
    OtherSize { shape: Shape, found: Shape },
    #[error("this line numbers the cells out of order; give `column FIRST..LAST`, or `no_header`")]
    SpacedCellNames,
    #[error("this line is a board, and also the header that pandas writes; give `header` or `no_header`")]
    HeaderOrBoard,
    #[error("this is plain text, and {0} needs CSV or JSON records{hint}", hint = if *.0 == Flag::Annotate { "; `format csv` labels any input" } else { "" })]
    NoFields(Flag),

    #[error("found no board in {0}; choose with `column NAME` or `column FIRST..LAST`, or give `size`")]
    NoBoardColumn(String),
    #[error("a value is missing, and nothing shows which of {0} is the board; choose with `column`")]
    MissingOrNoColumn(String),
    #[error("the board could be {0}; choose with `column`, and any goal with `goal_column` or `pairs`")]
    SeveralBoards(String),
    #[error("the goal could be {0}; choose with `goal_column`")]
    SeveralGoals(String),
    #[error("no column is named {wanted} for {flag}; there is {columns}")]
    NoSuchColumn { flag: Flag, wanted: String, columns: String },
    #[error("several columns have that name; give {0} a column's number, from 1")]
    RepeatedName(Flag),
    #[error("the range of {flag} has {found} columns, but a {shape} board has {} cells", shape.cells())]
    RangeLength { flag: Flag, found: usize, shape: Shape },
    #[error("there is a field named {0} already; give the new ones a prefix with `field_prefix`")]
    Clash(String),

    #[error("expected {expected} fields, found {found}")]
    FewFields { expected: usize, found: usize },
    #[error("expected {expected} fields, found {found}, so the goal is missing")]
    NoGoalField { expected: usize, found: usize },
    #[error("expected {expected} fields, found {found} in {record}")]
    ExtraFields { expected: usize, found: usize, record: String },
    #[error("a quote is not closed where its field ends")]
    StrayQuote,
    #[error("a quote never closes")]
    OpenQuote,
    #[error("a quote does not close within the limit of 1 MiB for a record")]
    LongQuote,

    #[error("invalid JSON: {0}")]
    Json(String),
    #[error("the array that opens here never closes")]
    OpenArray,
    #[error("stopped, since it is unclear where the next record starts")]
    LostRecords,
    #[error("this record is no object, so it has no field for {0}")]
    NoObject(Flag),
    #[error("the field {0} is missing")]
    MissingField(String),
    #[error("the field {0} appears twice")]
    RepeatedField(String),
    #[error("this record has a second goal; choose one with `goal_column`, or give `goal`")]
    SecondGoal,
    #[error("found no board, and pandas' labels are none; write the frame with orient=\"records\"")]
    PandasJson,

    #[error("the record is longer than the limit of 1 MiB")]
    TooLong,
    #[error("the record is nested deeper than the limit of 32")]
    TooDeep,
    #[error("the record has more than the limit of 32768 fields")]
    TooWide,
}

/// What may mend a bad record.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Hint {
    #[error("if it is the blank, name it with `blank`")]
    NameBlank,
    #[error("if a space is the blank, write it as 0")]
    WriteBlank,
    #[error("each cell needs a tile or the blank")]
    FillCells,
    #[error("a spreadsheet may have written the board as a float")]
    Float,
    #[error("if this line has columns, choose one with `column`")]
    Column,
    #[error("if the other numbers are labels, give `column {0}..{1}`")]
    Columns(usize, usize),
    #[error("if the lines are the rows of one board, give `size {0}x{0}`")]
    Rows(usize),
    #[error("the label holds a board, so give each board a line of its own")]
    BoardInLabel,
    #[error("the heading holds a board, so give the board a line of its own, or start the line with one #")]
    BoardInHeading,
    #[error("for boards of several sizes, give `size any`")]
    AnySize,
    #[error("if line {0} is no size but a row with a space for the blank, write the blank as 0")]
    SizeOrRow(u64),
    #[error("if line {0} is no row but the header that pandas writes, give `header`")]
    HeaderOrRow(u64),
    #[error("if this line is the header, give `header`")]
    Header,
}

impl Cause {
    #[cold]
    pub fn at(self, line: impl Into<Option<u64>>) -> Fault {
        Fault { line: line.into(), cause: Box::new(self) }
    }
}

impl Fault {
    /// The cause, with each option in the caller's words. `word` gets the option's name and any value.
    pub fn cause(&self, word: impl Fn(&str, Option<&str>) -> String) -> String {
        let (message, mut worded) = (self.cause.to_string(), String::new());
        let (mut rest, mut is_quoted, mut is_escaped) = (message.as_str(), false, false);
        while let Some(symbol) = rest.chars().next() {
            rest = &rest[symbol.len_utf8()..];
            is_quoted ^= symbol == '"' && !is_escaped;
            is_escaped = symbol == '\\' && is_quoted && !is_escaped;
            let starts_option = symbol == '`' && !is_quoted && rest.starts_with(char::is_alphabetic);
            if let Some((option, after)) = starts_option.then(|| rest.split_once('`')).flatten() {
                worded += &option.split_once(' ').map_or_else(|| word(option, None), |(name, it)| word(name, Some(it)));
                rest = after;
            } else {
                worded.push(symbol);
            }
        }
        worded
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: ")).and_then(|()| self.cause.fmt(f))
    }
}

impl std::error::Error for Fault {}

const ANY_SIZE: &str = "; for boards of several sizes, give `size any`";
const SPACE_IS_NO_BLANK: &str = "; if a space is the blank, write it as 0";

fn board_hint(error: BoardError) -> String {
    let hint = match error {
        BoardError::NoBlank { shape } => return format!("; if {0} is the blank, give `blank {0}`", shape.cells()),
        BoardError::EightDigits => "; `leading_zero` restores the 0",
        BoardError::Symbol { found: '\0' } => "; UTF-16 is read only with a byte-order mark",
        BoardError::CellCount { shape, found } if found == 2 * shape.cells() => {
            "; for a start and a goal, give `pairs`"
        }
        BoardError::CellCount { shape, found: 1 } if !shape.has_one_digit_tiles() => {
            "; its cells need separators between them"
        }
        BoardError::CellCount { found: 1 | 2, .. } => "; if each board follows its own size, give `size any`",
        BoardError::CellCount { shape, found } if found + 1 == shape.cells() => {
            "; if a space is the blank, write it as 0, or for another size, give `size`"
        }
        BoardError::CellCount { found, .. } if (2..=found / 2).any(|side| found.is_multiple_of(side)) => {
            "; for another size, give `size`"
        }
        _ => "",
    };
    hint.into()
}

fn row_hint(shape: Shape, found: usize, size_is_open: bool) -> String {
    match found {
        1 => "; if each board follows its own side length, give `size any`".into(),
        2 if size_is_open => format!("{SPACE_IS_NO_BLANK}, or for another size, give `size`"),
        _ if found + 1 == shape.columns() => SPACE_IS_NO_BLANK.into(),
        _ if found == shape.columns() + 1 && size_is_open => format!("{SPACE_IS_NO_BLANK} in the row above"),
        _ => String::new(),
    }
}

/// A first row is taken for that of a square.
fn rows_hint(shape: Shape, found: usize, is_board: bool) -> String {
    match shape.columns() {
        columns if shape.rows() != columns || columns <= USUAL_SHAPE.columns() && !is_board => String::new(),
        columns if is_board => format!("; for {found}x{columns}, give `size`"),
        _ => "; for another size, give `size`".into(),
    }
}
