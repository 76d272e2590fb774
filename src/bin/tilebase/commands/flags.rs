//! Groups of flags.

use std::{ffi::OsString, path::PathBuf, str::FromStr, time::Duration};

use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tilebase::{Ask, Labels, Limit, Metric, Notation, ReadOptions, Reading, Shape, SizeError};

use crate::write::report::Format;

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct GoalFlags {
    /// A board, a file of one, or standard (blank last), blank-first or snail; in a board, ? is any other tile
    /// [default: standard]
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    pub goal: Option<String>,

    /// Rows and columns, each from 2 to 100; or any, if each board follows its own side length
    /// [default: what the goal or each input shows, else 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<SizeFlag>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Puzzle")]
pub struct RuleFlags {
    /// Whether each tile that slides is a move (stm), or each slide of any number of tiles in one line (mtm)
    /// [default: stm]
    #[arg(long, value_name = "stm|mtm")]
    pub metric: Option<Metric>,

    /// Let tiles whose homes share a label stand in for each other: a label for each cell, with 0 at the blank, or rows,
    /// columns, fringe, split-fringe, diagonals or checkerboard
    #[arg(long, value_name = "LABELS")]
    pub alike: Option<Labels>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SizeFlag {
    Any,
    Fixed(Shape),
}

impl FromStr for SizeFlag {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<SizeFlag, SizeError> {
        if text.eq_ignore_ascii_case("any") { Ok(SizeFlag::Any) } else { text.parse().map(SizeFlag::Fixed) }
    }
}

#[derive(Args)]
pub struct PuzzleFlags {
    #[command(flatten)]
    pub goal: GoalFlags,

    /// Answer from this table, whose size, goal and rules become the defaults; repeat it to serve more goals
    #[arg(long = "table", value_name = "FILE", help_heading = "Puzzle")]
    pub tables: Vec<PathBuf>,

    /// Keep tables, beams and caches within this many bytes, such as 500M or 2GiB [default: half of what the process
    /// may have]
    #[arg(long, value_name = "SIZE", help_heading = "Limits", allow_negative_numbers = true, value_parser = bytes)]
    pub memory_limit: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// Boards, or files of boards as text, CSV or JSON; none, or -, reads standard input
    #[arg(allow_negative_numbers = true, help_heading = None, value_hint = clap::ValueHint::FilePath)]
    pub input: Vec<OsString>,

    /// Boards come in twos: start, then goal
    #[arg(long, conflicts_with = "goal")]
    pub pairs: bool,

    /// Answer `error` for a bad record and go on; the exit status is still 2
    #[arg(long)]
    pub keep_going: bool,

    /// One more symbol for the blank, such as 9 or #
    #[arg(long, value_name = "SYMBOL", value_parser = blank_symbol, allow_hyphen_values = true)]
    pub blank: Option<String>,

    /// Restore the leading 0 that a spreadsheet drops from a packed board
    #[arg(long)]
    pub leading_zero: bool,

    /// The column or field of the board, by name or number, or FIRST..LAST for a column a cell
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,

    /// The column or field of each record's goal, or FIRST..LAST
    #[arg(long, value_name = "NAME", conflicts_with = "goal")]
    pub goal_column: Option<String>,

    /// The first record is a header, even if it looks like a board
    #[arg(long, overrides_with = "no_header")]
    pub header: bool,

    /// There is no header
    #[arg(long)]
    pub no_header: bool,
}

impl InputFlags {
    pub fn options(&self) -> ReadOptions<'_> {
        ReadOptions {
            blank: self.blank.as_deref(),
            leading_zero: self.leading_zero,
            pairs: self.pairs,
            keep_going: self.keep_going,
            column: self.column.as_deref(),
            goal_column: self.goal_column.as_deref(),
            header: (self.header || self.no_header).then_some(self.header),
            ..ReadOptions::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct ReportFlags {
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,

    /// Give each CSV, TSV or JSON record back with the answer's fields added
    #[arg(long, conflicts_with = "format")]
    pub annotate: bool,

    /// Start the added fields' names with this, so that they differ from the records' own
    #[arg(long, value_name = "PREFIX", requires = "annotate", value_parser = identifier)]
    pub field_prefix: Option<String>,
}

impl ReportFlags {
    pub fn is_text(&self) -> bool {
        self.format == Format::Text && !self.annotate
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
#[group(id = "limit")]
pub struct LimitFlags {
    /// Take a short path and bounds for a fixed amount of work; 0 is instant, and each step up to 9 takes up to three
    /// times as long
    #[arg(
        long, value_name = "0..9", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u8).range(..=i64::from(Limit::MAX_EFFORT))
    )]
    effort: Option<u8>,

    /// Take the best path and bounds that this machine finds in this time, for each board
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl LimitFlags {
    pub fn limit(&self) -> Limit {
        let limit = self.effort.map_or_else(Limit::default, Limit::effort);
        self.time_limit.map_or(limit, |time| limit.with_time(time))
    }

    pub fn is_given(&self) -> bool {
        self.limit().takes_bounds()
    }

    pub fn ask(&self) -> Ask {
        Ask::default().with_limit(self.limit())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    time.ok_or("expected a positive number of seconds, such as 5 or 0.25")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::parse_size(text).ok().filter(|&bytes| bytes > 0);
    bytes.map(|bytes| bytes.try_into().unwrap_or(usize::MAX)).ok_or("expected a positive size, such as 500M or 2GiB")
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Moves {
    #[default]
    Blank,
    Tile,
    Numbers,
}

pub const MOVES_HELP: &str =
    "Whether letters say where the blank goes or where the tile goes, or numbers name the tiles";

impl Moves {
    pub fn notation(self) -> Notation {
        match self {
            Moves::Blank => Notation::Blank,
            Moves::Tile => Notation::Tile,
            Moves::Numbers => Notation::Numbers,
        }
    }
}

pub fn reading_parser() -> impl TypedValueParser<Value = Reading> {
    PossibleValuesParser::new(Reading::ALL.iter().map(|reading| reading.name())).try_map(|name| name.parse::<Reading>())
}

pub const READING_HELP: &str = "Whether directions say where the blank goes or where the tile goes, numbers name the \
    tiles, or the boards on the way are listed; auto takes what works best";

/// Text that is safe as a name in C, CSV and JSON.
pub fn identifier(text: &str) -> Result<String, &'static str> {
    let is_valid = text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_');
    is_valid.then(|| text.into()).ok_or("expected a C identifier: letters, digits and _, with no digit first")
}

fn blank_symbol(text: &str) -> Result<String, &'static str> {
    tilebase::internal::is_word(text)
        .then(|| text.into())
        .ok_or("a symbol can't be empty, or hold a separator, bracket or quote")
}
