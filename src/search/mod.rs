//! The back ends that search, a folder each, and what they share.

pub mod beam;
pub mod classes;
mod in_order;
mod limit;
pub mod near;
pub mod patterns;
mod progress;
mod question;

pub use in_order::{Report, in_order};
pub use limit::Limit;
pub use progress::{Progress, Watcher};
pub use question::{Backend, Detail, Outcome, Question, Questions, Receiver};
