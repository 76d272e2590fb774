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
mod diagnosis;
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
mod sides;
mod size_line;
mod stated;
mod stride;
mod template;
mod text;
mod value;
mod window;
mod wrapped;

pub use batch::Batch;
pub use fault::Fault;
pub use options::ReadOptions;
pub use reader::{ReadError, Reader};

// What the modules share.
use self::{
    assembler::{Assembler, Puzzle, add_goal},
    batch::{Document, Form, Item, Mark, Origin, Reading},
    checked::Checked,
    columns::{Columns, MAX_COLUMNS, NoPlan, Plan, clash},
    csv::{Csv, DELIMITERS, Quotes, SPACES, Splitter, is_spaced_comment, split},
    fault::{Cause, Hint},
    fields::Fields,
    json::{Json, Stage},
    label::Labelled,
    likeness::{VARIETY, holds_board, holds_whole_board},
    line::{Line, data_after},
    names::{Group, Role},
    opening::{Above, Format, Opening, Start},
    options::Flag,
    parser::{Framing, Parser},
    plain::{Plain, Plainly},
    rules::{Rules, different_tiles, is_marked},
    scan::Scan,
    sides::{Sides, may_state, rival},
    size_line::{MAX_COUNT_DIGITS, Numbers},
    stated::{Stated, states_goal},
    stride::{Stride, Trail},
    template::Template,
    text::Text,
    value::{estimate, folded, is_missing, is_named_missing, trim_separators},
    window::{Cursor, Halt, MAX_RECORD, Seam, Window, count_line_ends},
};
use crate::{
    parse::{Cells, Class, MAX_DEPTH, Spelling, USUAL_SHAPE, chars, class, excerpt, is_rule, square_side},
    puzzle::{BoardError, Grid, Shape, SizeError},
};
