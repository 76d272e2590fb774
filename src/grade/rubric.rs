use std::time::Duration;

use super::reading::Reading;
#[cfg(feature = "replies")]
use super::reply::Extractor;
use crate::search::Limit;

/// How to grade a solution. Start from the default or from a [`Reading`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rubric {
    /// How the moves are written.
    pub reading: Reading,
    /// Whether to find the distance after each move, for [`Grade::steps`](super::Grade::steps).
    pub steps: bool,
    /// If given, the start and the solution's end also get a short path [at this effort](Limit::effort), so that a
    /// shorter path proves a solution suboptimal, and an unfinished one has bounds on what is left.
    pub effort: Option<u8>,
    /// If given, they get [the best that is found in this time](Limit::time), which is for the whole grade.
    pub time_limit: Option<Duration>,
    /// What finds the solution, if the text is a reply with prose around it.
    #[cfg(feature = "replies")]
    pub reply: Option<Extractor>,
}

impl Rubric {
    /// The same with the effort and the time of this limit.
    #[must_use]
    pub fn with_limit(self, limit: Limit) -> Rubric {
        Rubric { effort: limit.effort, time_limit: limit.time, ..self }
    }

    /// Its effort and its time.
    pub fn limit(&self) -> Limit {
        let limit = self.effort.map_or_else(Limit::default, Limit::effort);
        self.time_limit.map_or(limit, |time| limit.with_time(time))
    }
}

impl From<Reading> for Rubric {
    fn from(reading: Reading) -> Rubric {
        Rubric { reading, ..Rubric::default() }
    }
}
