//! Grades a solution by what is proven, and with as few distances as will do, since each may cost a search.

mod optimal;
mod steps;

use std::cmp::Reverse;

use super::{
    attempt::{Attempt, Merit},
    reading::Reading,
    replay::{Replay, Steps},
    rubric::Rubric,
    verdict::{Grade, Verdict},
};
use crate::{
    parse::excerpt,
    puzzle::{Bounds, Grid},
};

/// Why a board's distance is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    /// The solution ends there, short of the goal.
    End,
    /// It is on the way, and only its exact distance is of use.
    Between,
}

/// Grades a solution by any source of `bounds` on the distance to `goal`, which gives `None` for an unsolvable board.
///
/// It is asked about `start` first, and must refuse that if it is not of the goal's shape. A solution that is optimal,
/// or reaches the goal from a far board, asks no more. Any other asks for where it ends and, if the start's distance
/// is known, about the logarithm of that to find its first mistake.
#[inline]
pub fn assess<E>(
    start: &Grid,
    goal: &Grid,
    text: &str,
    rubric: &Rubric,
    mut bounds: impl FnMut(&Grid, Role) -> Result<Option<Bounds>, E>,
) -> Result<Grade, E> {
    let least = bounds(start, Role::Start)?;
    if let Some(grade) = optimal::grade(start, goal, text, rubric, least) {
        return Ok(grade);
    }
    assess_in_full(start, goal, text, rubric, least, bounds)
}

/// `least` is the start's distance.
#[inline(never)]
fn assess_in_full<E>(
    start: &Grid,
    goal: &Grid,
    text: &str,
    rubric: &Rubric,
    least: Option<Bounds>,
    mut bounds: impl FnMut(&Grid, Role) -> Result<Option<Bounds>, E>,
) -> Result<Grade, E> {
    let mut grade = |text: &str| {
        Grader { start, goal, text, least, wants_steps: rubric.steps, bounds: &mut bounds }.read_as(rubric.reading)
    };
    #[cfg(feature = "replies")]
    if let Some(extractor) = &rubric.reply {
        let none = Grade::unmoved(Verdict::Unreadable, least);
        let Some(answer) = extractor.answer(text, rubric.reading, super::written::Task { start, goal }) else {
            return Ok(none);
        };
        let assessment = grade(&answer)?;
        // An answer with nothing in it is the goal's solution. For another board it is none, unless it is `[]` or `0`.
        if assessment.length == Some(0)
            && !start.meets(goal)
            && !answer.contains(|it: char| it == '[' || it.is_ascii_digit())
        {
            return Ok(none);
        }
        return Ok(assessment);
    }
    grade(text)
}

struct Grader<'a, F> {
    start: &'a Grid,
    goal: &'a Grid,
    text: &'a str,
    /// The start's distance.
    least: Option<Bounds>,
    wants_steps: bool,
    bounds: F,
}

impl<'a, E, F: FnMut(&Grid, Role) -> Result<Option<Bounds>, E>> Grader<'a, F> {
    fn read_as(&mut self, reading: Reading) -> Result<Grade, E> {
        if reading == Reading::Auto {
            return self.best();
        }
        let mut assessment = self.grade(&self.attempt(reading), None)?;
        if self.least.is_some()
            && matches!(assessment.verdict, Verdict::Illegal | Verdict::Unfinished | Verdict::Unreadable)
        {
            // Where several would work, the hint is the first here.
            let others = [Reading::Numbers, Reading::Tile, Reading::Blank, Reading::Boards];
            let works = |other| matches!(self.attempt(other).merit(), Merit::Finished { .. });
            assessment.works_as = others.into_iter().find(|&other| other != reading && works(other));
        }
        Ok(assessment)
    }

    fn attempt(&self, reading: Reading) -> Attempt<'a> {
        Attempt::new(self.start, self.goal, self.text, reading)
    }

    /// The grade of the best reading. Only a choice between unfinished ones takes distances.
    fn best(&mut self) -> Result<Grade, E> {
        let optimal = self.least.map(|least| Merit::Finished { length: Reverse(least.lower as usize) });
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
                && rival_end.board != end.board
            {
                let ours = remaining.map_or_else(|| self.bounds_of(&end.board, Role::End), Ok)?;
                let theirs = self.bounds_of(&rival_end.board, Role::End)?;
                (remaining, rival_remaining) = (Some(ours), Some(theirs));
                is_better = theirs.lower < ours.lower;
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
    fn grade(&mut self, attempt: &Attempt<'_>, remaining: Option<Bounds>) -> Result<Grade, E> {
        let unmoved = |verdict| Grade::unmoved(verdict, self.least);
        Ok(match (attempt, self.least) {
            (Attempt::Unreadable(rest), _) => {
                Grade { unreadable: Some(excerpt(rest.as_bytes())), ..unmoved(Verdict::Unreadable) }
            }
            (Attempt::Claim, None) => unmoved(Verdict::Optimal),
            (Attempt::Claim, Some(_)) => unmoved(Verdict::Unfinished),
            (Attempt::Played { steps, end, .. }, None) => {
                let distances = vec![None; if self.wants_steps { end.made } else { 0 }];
                Grade { length: Some(steps.len()), steps: distances, ..unmoved(Verdict::Unsolvable) }
            }
            (Attempt::Played { steps, end, is_at_goal }, Some(least)) => {
                let remaining = match remaining {
                    Some(known) => known,
                    None if *is_at_goal => Bounds::exactly(0),
                    None => self.bounds_of(&end.board, Role::End)?,
                };
                self.grade_moves(steps, end, least, remaining)?
            }
        })
    }

    fn grade_moves(
        &mut self,
        steps: &Steps<'_>,
        end: &Replay,
        mut least: Bounds,
        mut remaining: Bounds,
    ) -> Result<Grade, E> {
        if least.distance().is_none() || remaining.distance().is_none() {
            let apart = steps.net_length(self.start, end.made);
            (least, remaining) = (self.tighten(least, remaining, apart), self.tighten(remaining, least, apart));
        }
        let loses_ground = least.upper.is_some_and(|upper| end.made + remaining.lower as usize > upper as usize);
        let verdict = match least.distance() {
            _ if end.made < steps.len() => Verdict::Illegal,
            _ if !end.board.meets(self.goal) => Verdict::Unfinished,
            _ if loses_ground => Verdict::Suboptimal,
            Some(_) => Verdict::Optimal,
            None => Verdict::Solved,
        };
        let mistake = match least.distance() {
            _ if verdict == Verdict::Illegal => Some(end.made + 1),
            Some(least) if loses_ground => self.first_mistake(steps, least as usize)?,
            _ => None,
        };
        let distances = if self.wants_steps { self.each_step(steps, end, least, remaining)? } else { Vec::new() };
        let (length, remaining) = (Some(steps.len()), Some(remaining));
        Ok(Grade { length, mistake, remaining, steps: distances, ..Grade::unmoved(verdict, Some(least)) })
    }

    /// The first of some legal moves that loses ground, given that one does, unless the bounds leave it open.
    ///
    /// A move changes the distance by one at most, so the moves made plus the distance left stay at `least` up to the first
    /// mistake, and are above it ever after. That can be bisected, and it can't last for more than `least` moves.
    fn first_mistake(&mut self, steps: &Steps<'_>, least: usize) -> Result<Option<usize>, E> {
        let mut sound = 0;
        let mut unsound = steps.len().min(least + 1);
        while sound + 1 < unsound {
            let middle = sound.midpoint(unsound);
            let left = self.bounds_of(&steps.replay(self.start, middle).board, Role::Between)?;
            if middle + left.lower as usize > least {
                unsound = middle;
            } else if left.upper.is_some_and(|upper| middle + upper as usize == least) {
                sound = middle;
            } else {
                return Ok(None);
            }
        }
        Ok(Some(unsound))
    }

    /// The board must be one that a solvable start leads to.
    fn bounds_of(&mut self, board: &Grid, role: Role) -> Result<Bounds, E> {
        let bounds = if board == self.start { self.least } else { (self.bounds)(board, role)? };
        Ok(bounds.unwrap_or(Bounds { lower: 0, upper: None }))
    }

    /// A board's bounds, given those of another to which a path of `apart` moves leads.
    fn tighten(&self, own: Bounds, other: Bounds, apart: usize) -> Bounds {
        let apart = u32::try_from(apart).ok();
        let by_way_of_other = other.upper.zip(apart).and_then(|(upper, apart)| upper.checked_add(apart));
        let upper = own.upper.into_iter().chain(by_way_of_other).min();
        let lower = own.lower.max(apart.map_or(0, |apart| other.lower.saturating_sub(apart)));
        let odd = upper.filter(|_| self.goal.fixes_parity()).map_or(0, |upper| (upper ^ lower) & 1);
        Bounds { lower: lower + odd, upper }
    }
}

#[cfg(test)]
mod tests;
