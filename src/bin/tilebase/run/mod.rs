//! Takes a run's inputs through the reader and a question to the printer. Only this part reads, waits or starts threads.

mod driver;
mod pool;
mod question;
mod source;
#[cfg(test)]
mod tests;
mod turns;

pub use driver::{Outcome, Run};
pub use question::{Answers, Pace, Question};
pub use source::Source;
