//! Text to batches of boards. `docs/input.md` gives the rules.
//!
//! Nothing here reads, waits or prints. The driver shows a [`Reader`] a `Window` of text, and the reader takes the
//! whole records in it. `opening` reads what stands above the first record and chooses a framer: `text`, `csv` or
//! `json`. A framer finds records and their boards, and the `Assembler` pairs, counts and batches them.

mod arguments;
mod assembler;
mod batch;
mod checked;
mod columns;
mod csv;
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

pub use arguments::goal;
pub use batch::{Batch, Document, Form, Item, Mark, Origin, Reading};
pub use fault::{Cause, Fault};
pub use fields::estimate;
pub use options::{Flag, Options};
pub use reader::{Layout, Progress, Reader, Rest};
#[cfg(test)]
pub use rules::Rules;
pub use window::Seam;
