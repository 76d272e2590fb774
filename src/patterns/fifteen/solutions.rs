use std::fmt;

use super::searcher::{self, Answer, Searcher};
use crate::{
    patterns::{Detail, Question},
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
        searcher::check_start(board)?;
        Ok(SearchSolutions { searcher: self.clone(), start: Some(*board), order, latest: None })
    }
}

/// The iterator of [`Searcher::solutions`]. It ends after an error.
#[derive(Clone)]
pub struct SearchSolutions<'a> {
    searcher: Searcher<'a>,
    start: Option<Board>,
    order: Order,
    /// Each search takes up where this path left off, so together they cover the tree once.
    latest: Option<Path>,
}

impl Iterator for SearchSolutions<'_> {
    type Item = Result<Path, Error>;

    fn next(&mut self) -> Option<Result<Path, Error>> {
        let start = self.start.take()?;
        let question = searcher::question(start, self.searcher.goal(), self.order, Detail::Path);
        let outcome = self.searcher.ask(&Question { after: self.latest.as_deref(), ..question });
        let found = outcome.map(|outcome| Answer::new(start, outcome).path).transpose()?;
        if let Ok(path) = &found {
            self.start = Some(start);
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
