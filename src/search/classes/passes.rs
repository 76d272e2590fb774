//! Iterative deepening, whatever bounds it: passes with ever larger bounds, each in order and shared among threads.

use std::{num::NonZeroUsize, ops::ControlFlow};

use crate::{
    error::{Error, TableError},
    puzzle::Slide,
    search::{Outcome, Progress, Question, Report, Watcher, in_order},
};

/// The nodes between reports, which take about a millisecond. A pass after one of fewer is not worth a thread.
const STRETCH: u64 = 1 << 15;
const PARTS_A_THREAD: usize = 24;

/// The search of one board.
pub trait Explorer: Sync {
    /// No path is shorter.
    fn estimate(&self) -> u32;

    /// Finds, in order, the paths that start with these moves and are as long as the pass's bound. None is shorter.
    fn explore(&self, prefix: &[Slide], pass: &mut Pass<'_, '_>) -> Result<(), Halt>;
}

/// Why a pass ends early.
pub enum Halt {
    Found,
    Spent,
    Failed(Error),
}

impl From<TableError> for Halt {
    fn from(error: TableError) -> Halt {
        Halt::Failed(error.into())
    }
}

#[derive(Default)]
pub struct Finds {
    first: Option<Vec<Slide>>,
    pub count: u64,
    pub next_moves: [bool; 4],
    nodes: u64,
    is_spent: bool,
}

pub struct Pass<'a, 'r> {
    pub bound: u32,
    pub finds: Finds,
    wants_all: bool,
    budget: u64,
    report: &'a mut Report<'r>,
}

impl Pass<'_, '_> {
    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) -> Result<(), Halt> {
        let before = self.finds.nodes;
        self.finds.nodes += nodes;
        match self.finds.nodes {
            now if now / STRETCH == before / STRETCH => Ok(()),
            now if now > self.budget => Err(Halt::Spent),
            _ => (self.report)(self.bound).continue_value().ok_or(Halt::Failed(Error::Stopped)),
        }
    }

    pub fn find(&mut self, path: &[Slide]) -> Result<(), Halt> {
        self.finds.first.get_or_insert_with(|| path.to_vec());
        self.finds.count += 1;
        path.iter().take(1).for_each(|first| self.finds.next_moves[first.direction as usize] = true);
        if self.wants_all { Ok(()) } else { Err(Halt::Found) }
    }
}

/// How far the passes go.
pub struct Means<'a> {
    /// What is already proven.
    pub least: u32,
    /// The nodes of all of them. It holds only for one thread, where it ends a search at the same node everywhere.
    pub budget: u64,
    /// Those that a large pass may have.
    pub threads: &'a dyn Fn() -> NonZeroUsize,
    /// It gets the nodes of each pass that found nothing, and says whether there is to be another.
    pub go_on: &'a mut dyn FnMut(u64) -> bool,
}

/// The board must be solvable.
pub fn deepen(
    question: &Question<'_>,
    explorer: &dyn Explorer,
    Means { least, mut budget, threads, go_on }: Means<'_>,
    watcher: &mut Watcher<'_>,
) -> Result<Outcome, Error> {
    let Question { start, goal, detail, .. } = question;
    let after = question.after.map(|path| goal.metric().slides(path));
    let mut bound = after.as_ref().map_or(explorer.estimate().max(least), |path| path.len() as u32);
    if goal.fixes_parity() {
        let [(y, x), (home_y, home_x)] = [start.blank(), goal.blank()].map(|cell| goal.shape().row_and_column(cell));
        bound += (bound + (y + x + home_y + home_x) as u32) % 2;
    }
    let (wants_all, mut nodes) = (detail.has_next_moves(), 0);
    loop {
        let threads = if nodes < STRETCH { NonZeroUsize::MIN } else { threads() };
        let prefixes = after.as_ref().map_or_else(|| parts(question, threads, bound), |path| later(question, path));
        let explore = |part: usize, report: &mut Report<'_>| {
            let mut pass = Pass { bound, finds: Finds::default(), wants_all, budget, report };
            match explorer.explore(&prefixes[part], &mut pass) {
                Err(Halt::Failed(error)) => Err(error),
                halt => Ok(Finds { is_spent: matches!(halt, Err(Halt::Spent)), ..pass.finds }),
            }
        };
        let (mut all, mut is_over) = (Finds::default(), false);
        let gather = |_, finds: Finds| {
            all = Finds {
                first: all.first.take().or(finds.first),
                count: all.count + finds.count,
                next_moves: std::array::from_fn(|index| all.next_moves[index] | finds.next_moves[index]),
                nodes: all.nodes + finds.nodes,
                is_spent: finds.is_spent,
            };
            is_over = all.is_spent || all.first.is_some() && !wants_all;
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let watch = |_, _| watcher(Progress::at_least(0, bound));
        in_order(|| threads, prefixes.len(), explore, watch, gather).or_else(|it| is_over.then_some(()).ok_or(it))?;

        (nodes, budget) = (all.nodes, budget.saturating_sub(all.nodes));
        let goes_on = go_on(nodes);
        if all.first.is_some() || all.is_spent || after.is_some() {
            return Ok(Outcome {
                distance: all.first.is_some().then_some(bound),
                path: all.first.as_deref().map(Slide::path),
                next_moves: all.next_moves,
                count: (wants_all && !all.is_spent).then_some(all.count),
                gave_up_at: all.is_spent.then_some(bound),
            });
        }
        bound += 1 + u32::from(goal.fixes_parity());
        if !goes_on {
            return Ok(Outcome { gave_up_at: Some(bound), ..Outcome::default() });
        }
    }
}

/// The moves that may come after a prefix.
fn onward(Question { start, goal, order, .. }: &Question<'_>, prefix: &[Slide]) -> impl Iterator<Item = Slide> + use<> {
    start.shape().slides(start.after(prefix).blank(), goal.metric(), *order, prefix.last().copied())
}

/// Prefixes that together cover every path, in order, and are enough to keep the threads busy.
fn parts(question: &Question<'_>, threads: NonZeroUsize, bound: u32) -> Vec<Vec<Slide>> {
    let mut prefixes = vec![Vec::new()];
    for _ in 0..bound {
        if prefixes.len() > PARTS_A_THREAD * (threads.get().min(64) - 1) {
            break;
        }
        let longer = |prefix: Vec<Slide>| onward(question, &prefix).map(move |slide| [&prefix[..], &[slide]].concat());
        prefixes = prefixes.into_iter().flat_map(longer).collect();
    }
    prefixes
}

/// Prefixes that cover every path after this one, in order.
fn later(question: &Question<'_>, path: &[Slide]) -> Vec<Vec<Slide>> {
    let siblings = |depth: usize| {
        let later = onward(question, &path[..depth]).skip_while(move |&slide| slide != path[depth]).skip(1);
        later.map(move |slide| [&path[..depth], &[slide]].concat())
    };
    (0..path.len()).rev().flat_map(siblings).collect()
}
