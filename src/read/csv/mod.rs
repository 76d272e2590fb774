//! CSV, TSV, and columns parted by spaces.

mod quotes;
mod records;
mod splitter;

pub use quotes::Quotes;
pub use records::{Csv, is_spaced_comment};
pub use splitter::{DELIMITERS, SPACES, Splitter, split};
