//! How many solutions got each verdict.

use std::fmt;

use tilebase::{Grade, Verdict};

use crate::write::printer::Tally;

const VERDICTS: [Verdict; 7] = [
    Verdict::Optimal,
    Verdict::Suboptimal,
    Verdict::Illegal,
    Verdict::Unfinished,
    Verdict::Unsolvable,
    Verdict::Solved,
    Verdict::Unreadable,
];

pub fn count(grade: &Grade, tally: &mut Tally) {
    tally[grade.verdict as usize] += 1;
}

pub struct Totals(pub Tally);

impl Totals {
    pub fn graded(&self) -> u64 {
        self.each().map(|(total, _)| total).sum()
    }

    pub fn all_pass(&self) -> bool {
        self.each().all(|(total, verdict)| total == 0 || matches!(verdict, Verdict::Optimal | Verdict::Solved))
    }

    fn each(&self) -> impl Iterator<Item = (u64, Verdict)> {
        VERDICTS.into_iter().map(|verdict| (self.0[verdict as usize], verdict))
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self
            .each()
            .filter(|&(total, verdict)| total > 0 || !matches!(verdict, Verdict::Solved | Verdict::Unreadable));
        let totals: Vec<String> = named.map(|(total, verdict)| format!("{total} {verdict}")).collect();
        write!(f, "{} checked: {}", self.graded(), totals.join(", "))
    }
}
