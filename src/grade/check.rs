//! Grades a solution with as few distances as will do, since each may cost a search.

use std::cmp::Reverse;

use super::{
    reading::Reading,
    replay::{Replay, Steps},
    verdict::{Grade, Verdict},
    written::{self, Submission},
};
use crate::{
    puzzle::Board,
    solve::{Error, Notation, Solver},
    text::excerpt,
};

impl Solver<'_> {
    /// Replays a solution and grades it.
    ///
    /// The text may have letters in any case, words, arrows, runs (`R2`), tiles with their directions (`4D`), or tile
    /// numbers for [`Notation::Numbers`]. A leading label or count, step numbers, list punctuation, Markdown and a few
    /// words such as "move" and "then" are passed over; any other word makes it [unreadable](Grade::unreadable).
    /// `unsolvable` or `-1` claims that there is no solution.
    ///
    /// ```
    /// use tilebase::{Board, Notation, Size, Solver, Verdict};
    ///
    /// let solver = Solver::new(&Board::standard(Size::EIGHT_PUZZLE))?;
    /// let grade = solver.check(&"123406758".parse()?, "Up, Down, Down, Right", Notation::Blank)?;
    /// assert_eq!((grade.verdict, grade.mistake), (Verdict::Suboptimal, Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is not of the goal's size, or the table is damaged. Bad text is a grade, not an error.
    pub fn check(&self, board: &Board, solution: &str, notation: Notation) -> Result<Grade, Error> {
        self.check_as(board, solution, notation.into())
    }

    /// Like [`check`](Solver::check), but it also reads a list of boards, or finds the notation itself.
    ///
    /// ```
    /// use tilebase::{Board, Reading, Size, Solver};
    ///
    /// let solver = Solver::new(&Board::standard(Size::EIGHT_PUZZLE))?;
    /// let grade = solver.check_as(&"123406758".parse()?, "123456708 -> 123456780", Reading::Auto)?;
    /// assert_eq!(grade.to_string(), "optimal 2 moves; read as boards");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`check`](Solver::check).
    pub fn check_as(&self, board: &Board, solution: &str, reading: Reading) -> Result<Grade, Error> {
        check(board, &self.goal(), solution, reading, |board| self.distance(board))
    }
}

/// Grades a solution by any source of exact distances to `goal`.
///
/// `distance` is asked about `start` first, and must refuse it if it is not of the goal's size. An optimal solution
/// asks no more. Any other asks for where it ends, and about the logarithm of the distance to find its first mistake.
pub fn check<E>(
    start: &Board,
    goal: &Board,
    text: &str,
    reading: Reading,
    mut distance: impl FnMut(&Board) -> Result<Option<u8>, E>,
) -> Result<Grade, E> {
    let least = distance(start)?;
    let mut grader = Grader { start, goal, text, least, distance };
    if reading == Reading::Auto {
        return grader.best();
    }
    let mut grade = grader.grade(&grader.attempt(reading), None)?;
    if least.is_some() && matches!(grade.verdict, Verdict::Illegal | Verdict::Unfinished) {
        // Where several would work, the hint is the first here.
        let others = [Reading::Numbers, Reading::Tile, Reading::Blank, Reading::Boards];
        let works = |other| matches!(grader.attempt(other).merit(), Merit::Finished { .. });
        grade.works_as = others.into_iter().find(|&other| other != reading && works(other));
        grade.hint = grade.works_as.and_then(Reading::notation);
    }
    Ok(grade)
}

/// What comes of the text in one reading.
enum Attempt<'a> {
    Unreadable(&'a str),
    Claim,
    Played { steps: Steps<'a>, end: Replay, is_at_goal: bool },
}

/// How good an attempt is, as far as its replay tells. The worst is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Unreadable { unread: Reverse<usize> },
    Illegal { made: usize },
    Claim,
    Unfinished,
    Finished { length: Reverse<usize> },
}

impl Attempt<'_> {
    fn merit(&self) -> Merit {
        match self {
            Attempt::Unreadable(rest) => Merit::Unreadable { unread: Reverse(rest.len()) },
            Attempt::Claim => Merit::Claim,
            Attempt::Played { steps, end, .. } if end.made < steps.len() => Merit::Illegal { made: end.made },
            Attempt::Played { is_at_goal: false, .. } => Merit::Unfinished,
            Attempt::Played { end, .. } => Merit::Finished { length: Reverse(end.made) },
        }
    }
}

struct Grader<'a, F> {
    start: &'a Board,
    goal: &'a Board,
    text: &'a str,
    /// The start's distance.
    least: Option<u8>,
    distance: F,
}

impl<'a, E, F: FnMut(&Board) -> Result<Option<u8>, E>> Grader<'a, F> {
    fn attempt(&self, reading: Reading) -> Attempt<'a> {
        match written::read(self.text, reading, self.start) {
            Err(rest) => Attempt::Unreadable(rest),
            Ok(Submission::Unsolvable) => Attempt::Claim,
            Ok(Submission::Steps(steps)) => {
                let end = steps.replay(self.start, steps.len());
                Attempt::Played { is_at_goal: end.is_at(self.goal), steps, end }
            }
        }
    }

    /// The grade of the best reading. Only a choice between unfinished ones takes distances.
    fn best(&mut self) -> Result<Grade, E> {
        let optimal = self.least.map(|least| Merit::Finished { length: Reverse(least.into()) });
        let mut reading = Reading::Blank;
        let mut best = self.attempt(reading);
        let mut remaining = None;
        for other in [Reading::Tile, Reading::Numbers, Reading::Boards] {
            if Some(best.merit()) == optimal {
                break;
            }
            let rival = self.attempt(other);
            let mut rival_remaining = None;
            let mut is_better = rival.merit() > best.merit();
            if let (Attempt::Played { end, .. }, Attempt::Played { end: rival_end, .. }) = (&best, &rival)
                && [best.merit(), rival.merit()] == [Merit::Unfinished; 2]
                && self.least.is_some()
                && !rival_end.is_at(&end.board())
            {
                if remaining.is_none() {
                    remaining = Some(self.distance_at(end)?);
                }
                rival_remaining = Some(self.distance_at(rival_end)?);
                is_better = rival_remaining < remaining;
            }
            if is_better {
                reading = other;
                best = rival;
                remaining = rival_remaining;
            }
        }
        let read_as = matches!(best, Attempt::Played { .. }).then_some(reading);
        Ok(Grade { read_as, ..self.grade(&best, remaining)? })
    }

    /// `remaining` is the distance at the attempt's end, if that has been asked for already.
    fn grade(&mut self, attempt: &Attempt<'_>, remaining: Option<u8>) -> Result<Grade, E> {
        let mut grade = Grade {
            verdict: Verdict::Illegal,
            distance: self.least,
            length: None,
            mistake: None,
            hint: None,
            unreadable: None,
            remaining: self.least,
            works_as: None,
            read_as: None,
        };
        match (attempt, self.least) {
            (Attempt::Unreadable(rest), _) => grade.unreadable = Some(excerpt(rest.as_bytes())),
            (Attempt::Claim, None) => grade.verdict = Verdict::Optimal,
            (Attempt::Claim, Some(_)) => grade.verdict = Verdict::Unfinished,
            (Attempt::Played { steps, .. }, None) => {
                grade.verdict = Verdict::Unsolvable;
                grade.length = Some(steps.len());
            }
            (Attempt::Played { steps, end, is_at_goal }, Some(least)) => {
                let remaining = match remaining {
                    Some(known) => known,
                    None if *is_at_goal => 0,
                    None => self.distance_at(end)?,
                };
                grade.length = Some(steps.len());
                grade.remaining = Some(remaining);
                if end.made < steps.len() {
                    grade.mistake = Some(end.made + 1);
                    return Ok(grade);
                }
                if end.made + usize::from(remaining) > least.into() {
                    grade.mistake = Some(self.first_mistake(steps, least.into())?);
                }
                grade.verdict = match (is_at_goal, grade.mistake) {
                    (false, _) => Verdict::Unfinished,
                    (true, Some(_)) => Verdict::Suboptimal,
                    (true, None) => Verdict::Optimal,
                };
            }
        }
        Ok(grade)
    }

    /// The first of some legal moves that loses ground, given that one does.
    ///
    /// A move changes the distance by one, so the moves made plus the distance left stay at `least` up to the first
    /// mistake, and are above it ever after. That can be bisected, and it can't last for more than `least` moves.
    fn first_mistake(&mut self, steps: &Steps<'_>, least: usize) -> Result<usize, E> {
        let mut sound = 0;
        let mut unsound = steps.len().min(least + 1);
        while sound + 1 < unsound {
            let middle = sound.midpoint(unsound);
            let left = self.distance_at(&steps.replay(self.start, middle))?;
            if middle + usize::from(left) > least {
                unsound = middle;
            } else {
                sound = middle;
            }
        }
        Ok(unsound)
    }

    fn distance_at(&mut self, replay: &Replay) -> Result<u8, E> {
        let distance = if replay.is_at(self.start) { self.least } else { (self.distance)(&replay.board())? };
        Ok(distance.unwrap_or(u8::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_distances_are_asked_for() {
        let start: Board = "867254301".parse().unwrap();
        let goal = Board::standard(start.size());
        let solver = Solver::new(&goal).unwrap();
        let path = solver.solve(&start).unwrap().unwrap();
        let asked = |text: String, reading| {
            let mut asked = 0;
            let counting = |board: &Board| {
                asked += 1;
                solver.distance(board)
            };
            check(&start, &goal, &text, reading, counting).unwrap();
            asked
        };
        assert_eq!(asked(path.to_string(), Reading::Blank), 1);
        assert_eq!(asked(path.display(Notation::Tile).to_string(), Reading::Auto), 1);
        assert_eq!(asked(path.display(Notation::Numbers).to_string(), Reading::Blank), 1);
        assert_eq!(asked(path.to_string()[..20].into(), Reading::Blank), 2);
        assert_eq!(asked(format!("{path}{}", "lr".repeat(500)), Reading::Blank), 1 + 5);
    }
}
