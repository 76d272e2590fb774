//! Every optimal path of one board.

use std::{borrow::Cow, iter, ops::ControlFlow};

use super::{Engine, search::Plan};
use crate::{
    batch::Boards,
    error::Error,
    puzzle::{Board, Bounds, Grid, Move, Order},
    search::{
        Backend, Detail, Limit, Question,
        near::{Advance, Near, NearSearch},
    },
    table::Solutions,
};

type Next = Result<Option<Vec<Move>>, Error>;

/// How each back end goes on from one path to the next.
enum Cursor<'a> {
    Lookup(Box<Solutions<'a>>),
    Search(Box<Search<'a>>),
}

struct Search<'a> {
    question: Question<'a>,
    plan: Plan<'a>,
    /// It keeps its place from one path to the next.
    near: Option<NearSearch>,
    latest: Option<Vec<Move>>,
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
        let mut cursor = match self.looked_up_within(Boards::one(start, goal)?, Limit::default()) {
            Some(size) => {
                let start = Board::from_fn(size, |cell| start.tiles()[cell] as u8);
                self.check_unchanged(goal.shape())?;
                Some(Cursor::Lookup(Box::new(self.solver(goal)?.solutions(&start, order)?)))
            }
            None => {
                let plan = self.plan(goal, Limit::default())?;
                self.check_served(goal)?;
                let question = Question::new(start.clone(), Cow::Borrowed(goal), order, Detail::Path);
                start
                    .can_reach(goal)
                    .then(|| Cursor::Search(Box::new(Search { question, plan, near: None, latest: None })))
            }
        };
        let engine: &'s Engine<'s> = self;
        Ok(iter::from_fn(move || {
            let next = match cursor.as_mut()? {
                Cursor::Lookup(solutions) => {
                    engine.guarded(goal.shape(), || Ok(solutions.next().transpose()?.map(|path| path.to_vec())))
                }
                Cursor::Search(search) => engine.next_path(search),
            };
            cursor.take_if(|_| !matches!(next, Ok(Some(_))));
            next.transpose()
        }))
    }

    fn next_path(&self, Search { question, plan, near, latest }: &mut Search<'_>) -> Next {
        if let Some(Near { budget, .. }) = plan.near {
            let near =
                near.get_or_insert_with(|| NearSearch::new(&question.start, &question.goal, question.order, u32::MAX));
            near.reset_nodes();
            match (near.advance(budget, &mut |bound| self.report_bound(0, bound))?, plan.patterns) {
                (Advance::Path, _) => return Ok(Some(latest.insert(near.path().collect()).clone())),
                (Advance::End, _) => return Ok(None),
                (Advance::GaveUp, None) => {
                    let bounds = Bounds { lower: near.bound(), upper: near.has_found().then(|| near.bound()) };
                    return Err(Error::TooFar { index: 0, bounds });
                }
                (Advance::GaveUp, Some(_)) => plan.near = None,
            }
        }
        // Each search takes up where the latest path left off, so together they cover the tree once.
        let (after, mut gave_up_at) = (latest.take(), None);
        let question = |_| Question { after: after.as_deref(), ..question.clone() };
        plan.answer(1, &question, &mut |progress| self.report(progress), &mut |_, outcome| {
            (*latest, gave_up_at) = (outcome.path, outcome.gave_up_at);
            ControlFlow::Continue(())
        })?;
        let too_far = |lower| Error::TooFar { index: 0, bounds: Bounds { lower, upper: after.map(|_| lower) } };
        gave_up_at.map(too_far).map_or_else(|| Ok(latest.clone()), Err)
    }
}
