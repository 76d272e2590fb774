//! What stands above the first record: titles, a header, a size, a count. It ends in the choice of a framer.

mod header;
mod held;
mod lines;
mod numbers;
mod sniff;
mod titles;

pub use lines::{Format, Opening};
