//! Plain text, in which a line is a whole board, one row of a board, or a list of boards.

mod lines;
mod rows;

pub use lines::Text;
