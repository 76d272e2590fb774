//! Every optimal path of one board.

use std::{borrow::Cow, iter, ops::ControlFlow};

use super::{Backend, Engine};
use crate::{
    fifteen::{Detail, Question},
    grid::{Boards, Bounds, Grid},
    near::{Advance, Budget, NearSearch},
    puzzle::{Board, Move},
    solve::{Error, Order, Solutions},
};

type Next = Result<Option<Vec<Move>>, Error>;

/// How each back end goes on from one path to the next.
enum Cursor<'a> {
    Lookup(Box<Solutions<'a>>),
    /// With the latest path.
    Patterns(Question<'a>, Option<Vec<Move>>),
    Near(NearSearch),
}

impl Engine<'_> {
    /// Every optimal path, sorted by `order`, found as it is asked for. An unsolvable board has none.
    ///
    /// # Errors
    ///
    /// Those of [any question](Engine#errors). The iterator gives them too, and [`Error::TooFar`] if the search for the
    /// next path runs out of nodes. It ends after an error.
    pub fn solutions<'s>(
        &'s self,
        start: &Grid,
        goal: &'s Grid,
        order: Order,
    ) -> Result<impl Iterator<Item = Result<Vec<Move>, Error>> + use<'s>, Error> {
        Boards::one(start, goal)?;
        let mut cursor = match self.backend(goal.shape()) {
            Backend::Lookup(size) => {
                let start = Board::from_fn(size, |cell| start.tiles()[cell] as u8);
                Some(Cursor::Lookup(Box::new(self.solver(goal)?.solutions(&start, order)?)))
            }
            Backend::Patterns => {
                Some(Cursor::Patterns(Question::new(start.clone(), Cow::Borrowed(goal), order, Detail::Path), None))
            }
            Backend::Near => start.can_reach(goal).then(|| Cursor::Near(NearSearch::new(start, goal, order, u32::MAX))),
        };
        let engine: &'s Engine<'s> = self;
        Ok(iter::from_fn(move || {
            let next = match cursor.as_mut()? {
                Cursor::Lookup(solutions) => solutions.next().transpose().map(|path| path.map(|path| path.to_vec())),
                Cursor::Patterns(question, latest) => engine.path_after(question, latest),
                Cursor::Near(search) => engine.next_near_path(search),
            };
            cursor.take_if(|_| !matches!(next, Ok(Some(_))));
            next.transpose()
        }))
    }

    /// Each search takes up where the latest path left off, so together they cover the tree once.
    fn path_after(&self, question: &Question<'_>, latest: &mut Option<Vec<Move>>) -> Next {
        let after = latest.take();
        let question = |_| Question { after: after.as_deref(), ..question.clone() };
        self.run(1, &question, Budget::UNLIMITED, &mut |_, (outcome, _)| {
            *latest = outcome.path;
            ControlFlow::Continue(())
        })?;
        Ok(latest.clone())
    }

    fn next_near_path(&self, search: &mut NearSearch) -> Next {
        search.reset_nodes();
        match search.advance(Budget::NEAR, &mut |bound| self.report_bound(0, bound))? {
            Advance::Path => Ok(Some(search.path().collect())),
            Advance::End => Ok(None),
            Advance::GaveUp => {
                let bounds = Bounds { lower: search.bound(), upper: search.has_found().then(|| search.bound()) };
                Err(Error::TooFar { index: 0, bounds })
            }
        }
    }
}
