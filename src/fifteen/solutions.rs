use std::fmt;

use super::{
    search::job::{Detail, Job},
    searcher::Searcher,
};
use crate::{
    puzzle::Board,
    solve::{Error, Order, Path},
};

impl<'a> Searcher<'a> {
    /// Every optimal path, sorted by `order`, found as it is asked for. An unsolvable board has none.
    ///
    /// # Errors
    ///
    /// If the board is not 4x4. The iterator gives the other errors of [any question](Searcher#errors).
    pub fn solutions(&self, board: &Board, order: Order) -> Result<SearchSolutions<'a>, Error> {
        let job = Job { order, ..self.job(board, Detail::Path)? };
        Ok(SearchSolutions { searcher: self.clone(), job: Some(job), latest: None })
    }
}

/// The iterator of [`Searcher::solutions`]. It ends after an error.
#[derive(Clone)]
pub struct SearchSolutions<'a> {
    searcher: Searcher<'a>,
    job: Option<Job<'static>>,
    /// Each search takes up where this path left off, so together they cover the tree once.
    latest: Option<Path>,
}

impl Iterator for SearchSolutions<'_> {
    type Item = Result<Path, Error>;

    fn next(&mut self) -> Option<Result<Path, Error>> {
        let job = self.job.take()?;
        let answer = self.searcher.answer(Job { after: self.latest.as_ref(), ..job });
        let found = answer.map(|answer| answer.path).transpose()?;
        if let Ok(path) = &found {
            self.job = Some(job);
            self.latest = Some(path.clone());
        }
        Some(found)
    }
}

impl fmt::Debug for SearchSolutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchSolutions").field("latest", &self.latest).finish_non_exhaustive()
    }
}
