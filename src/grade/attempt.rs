//! What comes of a text in one reading, before any distance is known.

use std::cmp::Reverse;

use super::{
    reading::Reading,
    replay::{Replay, Steps},
    written::{self, Submission, Task},
};
use crate::{
    error::Error,
    parse::excerpt,
    puzzle::{Grid, Metric, Move, Slide},
};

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
                let steps = if goal.metric() == Metric::Mtm { steps.in_slides(start) } else { steps };
                let end = steps.replay(start, steps.len());
                Attempt::Played { is_at_goal: end.board.meets(goal), steps, end }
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

impl Reading {
    /// The blank's moves that a text spells from this start. It is read as [a grade](crate::Engine::check) reads it, and
    /// need not lead to the goal.
    ///
    /// # Errors
    ///
    /// [`Error::UnreadablePath`], or [`Error::IllegalMove`], which counts in the goal's metric.
    pub fn path(self, text: &str, start: &Grid, goal: &Grid) -> Result<Vec<Move>, Error> {
        let all = [Reading::Boards, Reading::Numbers, Reading::Tile, Reading::Blank];
        let readings = all.into_iter().filter(|&reading| self == reading || self == Reading::Auto);
        // Of equals, this takes the last.
        match readings.map(|reading| Attempt::new(start, goal, text, reading)).max_by_key(Attempt::merit) {
            Some(Attempt::Played { steps, end, .. }) if end.made == steps.len() => {
                Ok(Slide::path(&steps.slides(start)))
            }
            Some(Attempt::Played { end, .. }) => Err(Error::IllegalMove { number: end.made + 1 }),
            Some(Attempt::Unreadable(rest)) => Err(Error::UnreadablePath { rest: excerpt(rest.as_bytes()) }),
            _ => Err(Error::UnreadablePath { rest: excerpt(text.as_bytes()) }),
        }
    }
}
