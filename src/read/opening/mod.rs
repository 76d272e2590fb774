//! What stands above the first record: titles, a header, a size, a count.
//!
//! It only looks. From the lines so far, it gives either "more must come" or a `Start`, which the parser carries out.

mod header;
mod lines;
mod numbers;
mod sniff;
mod start;
mod titles;

pub use lines::Opening;
pub use start::{Above, Format, Start};
