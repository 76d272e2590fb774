//! Plain text, in which a line is a whole board, one row of a board, or a list of boards.

mod grid;
mod lines;

pub use lines::Text;
