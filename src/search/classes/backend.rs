//! Picks the search for each board, and makes tables as they become worth it.

use std::{
    borrow::Cow,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{
    cache::ClassCache,
    crossings::Crossings,
    deep::Deep,
    homes,
    passes::{Explorer, Means, deepen},
    picture::{Picture, SEARCHED_CELLS},
    sort::sorted,
    tables::ClassTables,
    view::{View, Walk, inexact},
};
use crate::{
    base::{allowance::Allowance, parallel},
    error::{Error, TableError},
    format::mapping::{self, Mapping},
    puzzle::{Grid, Metric},
    search::{
        Backend, Detail, Outcome, Progress, Question, Questions, Receiver, Report, Watcher, in_order,
        near::{self, Budget},
        patterns::PatternSearch,
        progress::go_on,
    },
};

/// What one unit of a table's cost takes, on a slow machine.
const UNIT: Duration = Duration::from_nanos(20);
/// The units that take as long as a node.
const UNITS_A_NODE: u64 = 2;
/// A pass has about this many times the nodes of the one before.
const GROWTH: u64 = 4;
/// With no more boards that meet the goal, it is quicker to search for each with the plain puzzle's patterns.
const FEW_HOMES: usize = 256;

pub struct ClassSearch<'a> {
    pub cache: &'a ClassCache,
    pub memory: &'a Allowance,
    pub files: Vec<&'a Arc<ClassTables>>,
    /// Whether a goal that no file serves is an error.
    pub needs_file: bool,
    pub patterns: PatternSearch<'a>,
    /// The nodes of the near search, or `None` if a board of up to 16 cells is searched to the end.
    pub budget: Option<Budget>,
    /// No answer comes from a table that costs more.
    pub most_cost: u64,
}

/// What the boards of one goal share.
#[derive(Clone)]
struct Guide {
    goal: Grid,
    picture: Picture,
    views: Vec<View>,
    /// The nodes of the batch so far, and what its other boards may take.
    spent: u64,
    ahead: u64,
    is_full: bool,
    /// The boards that are being searched, and share the threads.
    busy: Arc<AtomicUsize>,
}

impl Backend for ClassSearch<'_> {
    fn answer(
        &self,
        len: usize,
        question: &Questions<'_, '_>,
        watcher: &mut Watcher<'_>,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error> {
        let mut known: Option<Guide> = None;
        for index in 0..len {
            let asked = question(index);
            let guide = known.take().filter(|guide| guide.goal == *asked.goal);
            let guide = known.insert(guide.map_or_else(|| self.guide(&asked.goal), Ok)?);
            let is_last_tier = |view: &View| !view.is_exact && view.tables.later.is_empty();
            if index + 1 < len && self.budget.is_none() && guide.views.first().is_some_and(is_last_tier) {
                let (question, watcher) = (|at| question(index + at), &mut |it: Progress| watcher(it.after(index)));
                return self
                    .side_by_side(len - index, &question, guide, watcher, &mut |at, it| receiver(index + at, it));
            }
            guide.ahead = (guide.spent / (index as u64 + 1)).saturating_mul((len - index) as u64);
            go_on(receiver(index, self.guarded(&asked, guide, &mut |progress| watcher(progress.after(index)))?))?;
        }
        Ok(())
    }
}

impl ClassSearch<'_> {
    /// With no more tables to make, a board on each thread wastes less than all threads on one.
    fn side_by_side(
        &self,
        len: usize,
        question: &Questions<'_, '_>,
        common: &Guide,
        watcher: &mut Watcher<'_>,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error> {
        let work = |index, report: &mut Report<'_>| {
            let question = question(index);
            let guide = if common.goal == *question.goal { common.clone() } else { self.guide(&question.goal)? };
            let watcher = &mut |it| report(if let Progress::Bounded { bounds, .. } = it { bounds.lower } else { 0 });
            common.busy.fetch_add(1, Relaxed);
            let outcome = self.guarded(&question, &mut Guide { busy: common.busy.clone(), ..guide }, watcher);
            common.busy.fetch_sub(1, Relaxed);
            outcome
        };
        in_order(|| self.threads(), len, work, |index, bound| watcher(Progress::at_least(index, bound)), receiver)
    }

    fn threads(&self) -> NonZeroUsize {
        self.patterns.threads.unwrap_or_else(parallel::all_cores)
    }

    /// Lets no answer out that may have come from a changed file.
    fn guarded(&self, question: &Question<'_>, guide: &mut Guide, watcher: &mut Watcher<'_>) -> Result<Outcome, Error> {
        let tables = guide.views.first().map(|view| view.tables.clone());
        let unchanged = || tables.as_ref().and_then(|it| it.mapping()).map_or(Ok(()), Mapping::check_unchanged);
        mapping::guarded(unchanged, || self.search(question, guide, watcher))
    }

    fn guide(&self, goal: &Grid) -> Result<Guide, Error> {
        let picture = Picture::of(goal).representative();
        let file = self.files.iter().find(|file| file.picture == picture).copied().cloned();
        if self.needs_file && file.is_none() {
            return Err(Error::GoalNotServed { shape: goal.shape(), goal: goal.clone() });
        }
        let tables = file.or_else(|| self.cache.get(&picture));
        let views = tables.as_ref().map_or_else(Vec::new, |tables| View::all(tables, goal));
        if tables.is_some() && views.is_empty() {
            return Err(inexact(goal).into());
        }
        Ok(Guide { goal: goal.clone(), picture, views, spent: 0, ahead: 0, is_full: false, busy: Arc::default() })
    }

    fn search(&self, question: &Question<'_>, guide: &mut Guide, watcher: &mut Watcher<'_>) -> Result<Outcome, Error> {
        let Question { start, goal, order, .. } = question;
        if !start.can_reach(goal) {
            return Ok(question.no_path());
        }
        let mut least = 0;
        loop {
            let exact = guide.views.iter().find(|view| view.is_exact);
            if let Some(view) = exact.filter(|_| guide.picture.cost() <= self.most_cost) {
                return alone(question, &Walk::new(view, start, *order)?, u64::MAX, watcher);
            }
            if let Some(budget) = self.budget {
                let outcome = self.search_near(question, guide, budget, watcher)?;
                if outcome.gave_up_at.is_none() || !self.affords(guide.picture.cost()) {
                    return Ok(outcome);
                }
                self.make(guide, vec![vec![guide.picture.clone()]], watcher)?;
                continue;
            }
            let Some(tables) = guide.views.first().map(|view| view.tables.clone()) else {
                if let Some(outcome) = self.search_each_home(question, watcher)? {
                    return Ok(outcome);
                }
                self.make(guide, guide.picture.tiers(), watcher)?;
                continue;
            };
            let mut due = None;
            let go_on = &mut |nodes: u64| {
                guide.spent += nodes;
                self.patterns.cache.nodes.fetch_add(nodes, Relaxed);
                let worth = tables.spent.fetch_add(nodes, Relaxed) + nodes + guide.ahead.max(GROWTH * nodes);
                // A tier is passed over only where it would soon be outgrown.
                let is_due = |tier: usize| {
                    let cost = tables.later[tier].iter().map(Picture::cost).sum();
                    cost / UNITS_A_NODE * (1 + 2 * tier as u64) <= worth && self.affords(cost) && !guide.is_full
                };
                due = (0..tables.later.len()).rfind(|&tier| is_due(tier));
                due.is_none()
            };
            let threads = &|| {
                NonZeroUsize::new(self.threads().get() / guide.busy.load(Relaxed).max(1)).unwrap_or(NonZeroUsize::MIN)
            };
            let means = Means { least, budget: u64::MAX, threads, go_on };
            let outcome = deepen(question, &Deep::new(&guide.views, start, goal, *order)?, means, watcher)?;
            let Some((bound, tier)) = outcome.gave_up_at.zip(due) else { return Ok(outcome) };
            (least, guide.spent, guide.ahead) = (bound, 0, 0);
            match self.make(guide, tables.later[tier..].to_vec(), watcher) {
                Err(Error::Table(TableError::OutOfMemory { .. })) => guide.is_full = true,
                made => made?,
            }
        }
    }

    fn search_near(
        &self,
        question: &Question<'_>,
        guide: &Guide,
        budget: Budget,
        watcher: &mut Watcher<'_>,
    ) -> Result<Outcome, Error> {
        let crossings = Crossings::new(&question.start, &question.goal, question.order);
        // A node takes about four of the plain puzzle's. Where a table would end the search, it only glances.
        let glance = Some(guide.picture.cost()).filter(|&cost| self.affords(cost)).map_or(u64::MAX, |cost| cost / 32);
        alone(question, &crossings, glance.min(budget.nodes(crossings.estimate()) / 4), watcher)
    }

    /// `None` unless the plain puzzle's patterns serve the question.
    fn search_each_home(&self, question: &Question<'_>, watcher: &mut Watcher<'_>) -> Result<Option<Outcome>, Error> {
        let Question { start, goal, order, detail, after, .. } = question;
        let suits = goal.metric() == Metric::Stm && SEARCHED_CELLS.contains(&goal.shape().cells()) && after.is_none();
        let Some(mut homes) = suits.then(|| homes::all(goal, FEW_HOMES)).flatten() else { return Ok(None) };
        homes.retain(|home| start.can_reach(home));
        let bounds: Vec<u32> = homes.iter().map(|home| near::lower_bound(start, home)).collect();
        let nearest_first = sorted(homes.len(), &|at| bounds[at] as usize);
        let (least, mut best) = (bounds[nearest_first[0]], question.no_path());
        // A bound for one of them is none for the goal.
        let watcher =
            &mut |it| watcher(if let Progress::Bounded { .. } = it { Progress::at_least(0, least) } else { it });
        for (home, bound) in nearest_first.into_iter().map(|at| (&homes[at], bounds[at])) {
            let furthest = best.distance.map(|best| best.saturating_sub((*detail == Detail::Distance).into()));
            if furthest.is_some_and(|furthest| bound > furthest) {
                break;
            }
            go_on(watcher(Progress::at_least(0, least)))?;
            let question = |_| Question { goal: Cow::Borrowed(home), furthest, ..question.clone() };
            self.patterns.answer(1, &question, watcher, &mut |_, found| {
                best = std::mem::take(&mut best).nearer(found, *order);
                ControlFlow::Continue(())
            })?;
        }
        Ok(Some(best))
    }

    /// No tables are made that would take over a third of a time limit.
    fn affords(&self, cost: u64) -> bool {
        cost <= self.most_cost
            && self.patterns.time.is_none_or(|time| u128::from(cost) * UNIT.as_nanos() <= time.as_nanos() / 3)
    }

    /// Makes the first of the tiers, if need be in the room of other puzzles' tables.
    fn make(&self, guide: &mut Guide, tiers: Vec<Vec<Picture>>, watcher: &mut Watcher<'_>) -> Result<(), Error> {
        let tables = loop {
            match ClassTables::make(&guide.goal, tiers.clone(), self.memory, self.patterns.threads, watcher) {
                Err(Error::Table(TableError::OutOfMemory { .. })) if self.cache.drop_other(&guide.picture) => {}
                made => break Arc::new(made?),
            }
        };
        guide.views = View::all(&tables, &guide.goal);
        self.cache.keep(tables);
        Ok(())
    }
}

fn alone(
    question: &Question<'_>,
    explorer: &dyn Explorer,
    budget: u64,
    watcher: &mut Watcher<'_>,
) -> Result<Outcome, Error> {
    deepen(
        question,
        explorer,
        Means { least: 0, budget, threads: &|| NonZeroUsize::MIN, go_on: &mut |_| true },
        watcher,
    )
}
