//! What a solution earns, and how that is put in words.

use std::fmt::{self, Write};

use super::reading::Reading;
use crate::puzzle::Bounds;

/// The judgement on a submitted solution. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal in the least number of moves, or rightly says that the board is unsolvable.
    Optimal,
    /// It reaches the goal in more moves than needed.
    Suboptimal,
    /// It has a move that can't be made.
    Illegal,
    /// It ends short of the goal, or wrongly says that the board is unsolvable.
    Unfinished,
    /// It gives moves for a board that has no solution.
    Unsolvable,
    /// It reaches the goal, but the board is too far to prove whether a shorter path does. A later release may.
    Solved,
    /// It can't be read as moves, or is a reply with no answer.
    Unreadable,
}

/// A [`Verdict`] with its grounds. It holds only what is proven, and prints as one line that starts with the verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The judgement.
    pub verdict: Verdict,
    /// What is proven of the board's distance, by the solution too, unless the board is unsolvable.
    pub distance: Option<Bounds>,
    /// The number of moves submitted, unless the text gave none or said "unsolvable".
    pub length: Option<usize>,
    /// The illegal move or else the first that lost ground, counted from 1, if that is known.
    pub mistake: Option<usize>,
    /// The start of the part that can't be read as moves, quoted and safe to print.
    pub unreadable: Option<String>,
    /// What is proven of the distance still to go after the last legal move, unless the board is unsolvable.
    pub remaining: Option<Bounds>,
    /// Another reading in which the text would reach the goal, if it does not in the one asked for.
    pub works_as: Option<Reading>,
    /// The reading that [`Reading::Auto`] took. There is none for unreadable text or a claim of no solution.
    pub read_as: Option<Reading>,
    /// The same as [`remaining`](Grade::remaining) after each legal move, if the [`Rubric`](super::Rubric) asks.
    pub steps: Vec<Option<Bounds>>,
}

impl Grade {
    /// That of a text which makes no move. For the project's own command too; not part of the API.
    #[doc(hidden)]
    #[inline]
    pub fn unmoved(verdict: Verdict, distance: Option<Bounds>) -> Grade {
        Grade {
            verdict,
            distance,
            length: None,
            mistake: None,
            unreadable: None,
            remaining: distance,
            works_as: None,
            read_as: None,
            steps: Vec::new(),
        }
    }
}

impl Verdict {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Verdict::Optimal => "optimal",
            Verdict::Suboptimal => "suboptimal",
            Verdict::Illegal => "illegal",
            Verdict::Unfinished => "unfinished",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Solved => "solved",
            Verdict::Unreadable => "unreadable",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

impl Grade {
    /// Prints it with no formatter between. For the project's own command too; not part of the API.
    #[doc(hidden)]
    pub fn write(&self, f: &mut impl Write) -> fmt::Result {
        f.write_str(self.verdict.name())?;
        match (&self.unreadable, self.length) {
            (Some(rest), _) => write!(f, " text: can't read {rest} as moves")?,
            (None, None) if self.verdict == Verdict::Unreadable => f.write_str(" reply with no answer")?,
            (None, None) => f.write_str(" claim of no solution")?,
            (None, Some(1)) => f.write_str(" 1 move")?,
            (None, Some(length)) => phrase(f, " ", length, " moves")?,
        }
        match self.distance {
            None => f.write_str("; the board can't reach the goal")?,
            Some(_) if self.verdict == Verdict::Optimal => {}
            Some(distance) => range(f, "; the least is ", distance, "")?,
        }
        match self.mistake {
            Some(number) if self.verdict == Verdict::Illegal => phrase(f, "; move ", number, " can't be made")?,
            Some(number) => phrase(f, "; move ", number, " loses ground")?,
            None => {}
        }
        if let (Verdict::Unfinished, Some(_), Some(remaining)) = (self.verdict, self.length, self.remaining) {
            range(f, "; it ends ", remaining, " from the goal")?;
        }
        if let Some(reading) = self.read_as {
            f.write_str("; read as ")?;
            f.write_str(reading.name())?;
        }
        Ok(())
    }
}

/// Writes what is known of a distance between two texts.
fn range(f: &mut impl Write, before: &str, bounds: Bounds, after: &str) -> fmt::Result {
    match bounds {
        Bounds { lower, upper: None } => write!(f, "{before}{lower} or more{after}"),
        Bounds { lower, upper: Some(upper) } if lower < upper => write!(f, "{before}{lower} to {upper}{after}"),
        Bounds { lower, .. } => phrase(f, before, lower as usize, after),
    }
}

/// Writes a number between two texts. Nearly all have one or two digits, and those need no formatting machinery.
#[inline(always)]
fn phrase(f: &mut impl Write, before: &str, number: usize, after: &str) -> fmt::Result {
    let digit = |value: usize| char::from(b'0' + value as u8);
    f.write_str(before)?;
    match number {
        0..10 => {}
        10..100 => f.write_char(digit(number / 10))?,
        _ => write!(f, "{}", number / 10)?,
    }
    f.write_char(digit(number % 10))?;
    f.write_str(after)
}
