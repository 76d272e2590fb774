//! Text to batches of boards. `docs/input.md` gives the rules.
//!
//! Only the [`Reader`] reads or waits, and nothing prints. A `Parser` is shown a `Window` of text, and takes the whole
//! records in it. `opening` reads what stands above the first record and chooses a framer: `text`, `csv` or `json`. A
//! framer finds records and their boards, and the `Assembler` pairs, counts and batches them.

#![allow(missing_docs, reason = "much is public only for `driven`")]
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command drives all of it"))]

mod arguments;
mod assembler;
mod batch;
mod checked;
mod columns;
mod csv;
#[cfg(feature = "cli")]
pub mod driven;
mod fault;
mod fields;
mod first_row;
mod json;
mod label;
mod likeness;
mod line;
mod names;
mod opening;
mod options;
mod parser;
mod plain;
mod reader;
mod rules;
mod scan;
mod size_line;
mod stated;
mod stride;
mod template;
mod text;
mod window;
mod wrapped;

pub use batch::Batch;
pub use fault::Fault;
pub use options::ReadOptions;
pub use reader::{ReadError, Reader};

// What the modules share.
use self::{
    assembler::{Assembler, Doubt, Puzzle},
    batch::{Document, Form, Item, Mark, Origin, Reading},
    checked::{Checked, pack},
    columns::{Columns, MAX_COLUMNS, NoPlan, Plan, clash},
    csv::{Csv, DELIMITERS, Quotes, SPACES, Splitter, is_spaced_comment},
    fault::{Cause, Hint},
    fields::{Fields, estimate},
    first_row::Shown,
    json::{Json, Stage},
    label::Labelled,
    likeness::{VARIETY, holds_board, holds_whole_board},
    line::{Ahead, Line, data_after, folded, is_missing, trim_separators},
    names::{Group, Role},
    opening::{Format, Opening},
    options::Flag,
    parser::{Framing, Parser},
    plain::{Plain, Plainly},
    rules::{Rules, different_tiles, is_marked},
    scan::Scan,
    size_line::{MAX_COUNT_DIGITS, Numbers},
    stated::{Sides, Stated, states_goal},
    stride::{Stride, Trail},
    template::Template,
    text::Text,
    window::{Cursor, MAX_RECORD, Seam, Window, count_line_ends},
    wrapped::Wrapped,
};
use crate::{
    parse::{Cells, Class, MAX_DEPTH, Spelling, USUAL_SHAPE, chars, class, excerpt, is_rule, square_side},
    puzzle::{BoardError, Grid, Shape, SizeError},
};
