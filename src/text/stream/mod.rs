//! Files, pipes and arguments to records, and records to boards.
//!
//! A `Source` decodes bytes and finds lines. `opening` reads titles, size and count, and tells the format. `text`, `csv`
//! or `json` then splits the rest into records, which the [`Reader`] pairs, counts and hands to a [`Sink`].

mod arguments;
mod columns;
mod csv;
mod field;
mod json;
mod opening;
mod reader;
mod repeat;
mod scan;
mod sink;
mod source;
mod splitter;
mod text;

pub use reader::{Options, Reader};
pub use sink::{Bulk, Fault, Origin, Puzzle, Sink};
pub use source::Source;
