use std::fmt;

use super::submission::{self, Step, Submission};
use crate::{
    puzzle::Board,
    solve::{Error, Notation, Solver},
    text::excerpt,
};

/// The judgement on a submitted solution. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal in the least number of moves, or rightly says that the board is unsolvable.
    Optimal,
    /// It reaches the goal in more moves than needed.
    Suboptimal,
    /// It has a move that can't be made, or can't be read as moves.
    Illegal,
    /// It ends short of the goal, or wrongly says that the board is unsolvable.
    Unfinished,
    /// It gives moves for a board that has no solution.
    Unsolvable,
}

/// A [`Verdict`] with its grounds. It prints as one line that starts with the verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The judgement.
    pub verdict: Verdict,
    /// The board's distance, unless it is unsolvable.
    pub distance: Option<u8>,
    /// The number of moves submitted, unless the text gave none or said "unsolvable".
    pub length: Option<usize>,
    /// The illegal move or else the first that lost ground, counted from 1.
    pub mistake: Option<usize>,
    /// Another notation in which the text would reach the goal, if it does not in the one asked for.
    pub hint: Option<Notation>,
    /// The start of the part that can't be read as moves, quoted and safe to print.
    pub unreadable: Option<String>,
    /// The distance still to go after the last legal move.
    remaining: u8,
}

impl Solver<'_> {
    /// Replays a solution and grades it.
    ///
    /// The text may have letters in any case, words, arrows, runs (`R2`) and any list punctuation, or tile numbers for
    /// [`Notation::Numbers`]. `unsolvable` or `-1` claims that there is no solution.
    ///
    /// ```
    /// use tilebase::{Board, Notation, Size, Solver, Verdict};
    ///
    /// let solver = Solver::new(&Board::standard(Size::EIGHT_PUZZLE))?;
    /// let grade = solver.check(&"123406758".parse()?, "Up, Down, Down, Right", Notation::Blank)?;
    /// assert_eq!((grade.verdict, grade.mistake), (Verdict::Suboptimal, Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, board: &Board, solution: &str, notation: Notation) -> Result<Grade, Error> {
        let mut grade = self.grade(board, solution, notation)?;
        if matches!(grade.verdict, Verdict::Illegal | Verdict::Unfinished) {
            for other in [Notation::Blank, Notation::Tile, Notation::Numbers].into_iter().filter(|&it| it != notation) {
                if matches!(self.grade(board, solution, other)?.verdict, Verdict::Optimal | Verdict::Suboptimal) {
                    grade.hint = Some(other);
                }
            }
        }
        Ok(grade)
    }

    fn grade(&self, board: &Board, solution: &str, notation: Notation) -> Result<Grade, Error> {
        let distance = self.distance(board)?;
        let (verdict, remaining) = (Verdict::Illegal, distance.unwrap_or(0));
        let grade = Grade { verdict, distance, length: None, mistake: None, hint: None, unreadable: None, remaining };
        Ok(match (submission::read(solution, notation), distance) {
            (Err(rest), _) => Grade { unreadable: Some(excerpt(rest.as_bytes())), ..grade },
            (Ok(Submission::Unsolvable), None) => Grade { verdict: Verdict::Optimal, ..grade },
            (Ok(Submission::Unsolvable), Some(_)) => Grade { verdict: Verdict::Unfinished, ..grade },
            (Ok(Submission::Steps(steps)), None) => {
                Grade { verdict: Verdict::Unsolvable, length: Some(steps.len()), ..grade }
            }
            (Ok(Submission::Steps(steps)), Some(_)) => self.replay(*board, &steps, grade)?,
        })
    }

    fn replay(&self, mut board: Board, steps: &[Step], mut grade: Grade) -> Result<Grade, Error> {
        grade.length = Some(steps.len());
        for (number, step) in (1..).zip(steps) {
            let Some(next) = step.apply(&board) else {
                return Ok(Grade { verdict: Verdict::Illegal, mistake: Some(number), ..grade });
            };
            let remaining = self.distance(&next)?.unwrap_or(u8::MAX);
            if remaining > grade.remaining {
                grade.mistake.get_or_insert(number);
            }
            (board, grade.remaining) = (next, remaining);
        }
        let verdict = match (board == self.goal(), grade.mistake) {
            (false, _) => Verdict::Unfinished,
            (true, Some(_)) => Verdict::Suboptimal,
            (true, None) => Verdict::Optimal,
        };
        Ok(Grade { verdict, ..grade })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Optimal => "optimal",
            Verdict::Suboptimal => "suboptimal",
            Verdict::Illegal => "illegal",
            Verdict::Unfinished => "unfinished",
            Verdict::Unsolvable => "unsolvable",
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.verdict)?;
        match (&self.unreadable, self.length) {
            (Some(rest), _) => write!(f, "text: can't read {rest} as moves")?,
            (None, None) => f.write_str("claim of no solution")?,
            (None, Some(1)) => f.write_str("1 move")?,
            (None, Some(length)) => write!(f, "{length} moves")?,
        }
        match self.distance {
            None => f.write_str("; the board can't reach the goal")?,
            Some(_) if self.verdict == Verdict::Optimal => {}
            Some(distance) => write!(f, "; the least is {distance}")?,
        }
        match self.mistake {
            Some(number) if self.verdict == Verdict::Illegal => write!(f, "; move {number} can't be made")?,
            Some(number) => write!(f, "; move {number} loses ground")?,
            None => {}
        }
        if self.verdict == Verdict::Unfinished && self.length.is_some() {
            write!(f, "; it ends {} from the goal", self.remaining)?;
        }
        Ok(())
    }
}
