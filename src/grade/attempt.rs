//! What comes of a text in one reading, before any distance is known.

use std::cmp::Reverse;

use super::{
    reading::Reading,
    replay::{Replay, Steps},
    written::{self, Submission, Task},
};
use crate::puzzle::Grid;

pub enum Attempt<'a> {
    Unreadable(&'a str),
    Claim,
    Played { steps: Steps<'a>, end: Replay, is_at_goal: bool },
}

/// How good an attempt is, as far as its replay tells. The worst is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    Unreadable { unread: Reverse<usize> },
    Illegal { made: usize },
    Claim,
    Unfinished,
    Finished { length: Reverse<usize> },
}

impl<'a> Attempt<'a> {
    /// `reading` is not [`Reading::Auto`].
    pub fn new(start: &Grid, goal: &Grid, text: &'a str, reading: Reading) -> Attempt<'a> {
        match written::read(text, reading, Task { start, goal }) {
            Err(rest) => Attempt::Unreadable(rest),
            Ok(Submission::Unsolvable) => Attempt::Claim,
            Ok(Submission::Steps(steps)) => {
                let end = steps.replay(start, steps.len());
                Attempt::Played { is_at_goal: end.board == *goal, steps, end }
            }
        }
    }

    pub fn merit(&self) -> Merit {
        match self {
            Attempt::Unreadable(rest) => Merit::Unreadable { unread: Reverse(rest.len()) },
            Attempt::Claim => Merit::Claim,
            Attempt::Played { steps, end, .. } if end.made < steps.len() => Merit::Illegal { made: end.made },
            Attempt::Played { is_at_goal: false, .. } => Merit::Unfinished,
            Attempt::Played { end, .. } => Merit::Finished { length: Reverse(end.made) },
        }
    }
}
