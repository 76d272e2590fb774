//! The exit status.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    NegativeVerdict = 1,
    Failed = 2,
}
