//! One thread's searching: IDA* on a board of its own, or a share of another thread's.

use std::sync::{
    Arc,
    atomic::{AtomicU8, Ordering},
};

use super::{
    expand::{BATCH, Expander},
    heuristic::Heuristic,
    leads::Leads,
    node::{FURTHEST, Node, Packed},
    pool::{Halt, Offer, Pass, WorkPool},
    problem::Problem,
    question::{Detail, Finds, Outcome, Question},
};
use crate::{
    fifteen::pattern::partition::Kind,
    puzzle::{Board, Move},
    table::TableError,
};

/// The nodes between pulses, which take about a tenth of a millisecond.
pub const PULSE: u64 = 8192;

/// Setting out on a board costs about as much as this many nodes.
const SETTING_OUT: u64 = 1024;

/// A pass has about this many times the nodes of all those before it.
const GROWTH: u64 = 5;

/// What a worker tells its thread, which may answer by halting.
#[derive(Clone, Copy)]
pub enum Beat {
    /// It has searched another [`PULSE`] nodes, lately for this kind of goal.
    Pulse(Kind),
    Answered,
    Waited,
}

pub struct Worker<'a, 'b> {
    pool: &'b WorkPool<'a>,
    beat: &'b mut dyn FnMut(Beat) -> Result<(), Halt>,
    expander: Expander<'a>,
    stack: Vec<Node>,
    leads: Leads,
    nodes: u64,
    next_pulse: u64,
}

impl<'a, 'b> Worker<'a, 'b> {
    pub fn new(pool: &'b WorkPool<'a>, beat: &'b mut dyn FnMut(Beat) -> Result<(), Halt>) -> Worker<'a, 'b> {
        Worker {
            pool,
            beat,
            expander: Expander::new(),
            stack: Vec::new(),
            leads: Leads::default(),
            nodes: 0,
            next_pulse: PULSE,
        }
    }

    pub fn hand_in(&mut self, index: usize, answer: Outcome) -> Result<(), Halt> {
        self.pool.hand_in(index, answer);
        (self.beat)(Beat::Answered)?;
        self.pool.go_on()
    }

    /// Searches within ever larger bounds. `reached` keeps the latest, so that a halted search can go on from it.
    pub fn solve(
        &mut self,
        question: &Question<'_>,
        heuristic: &'a Heuristic<'a>,
        reached: &AtomicU8,
    ) -> Result<Outcome, Halt> {
        let [start, goal] =
            [&question.start, &question.goal].map(|grid| Board::try_from(grid).expect("the shape is served"));
        let limit = question.limit.map_or(FURTHEST, |limit| limit.min(FURTHEST.into()) as u8);
        let problem = Problem::new(heuristic, &start, &goal, question.order);
        let root = heuristic.root(&problem.start).map_err(|error| self.pool.fail(error))?;
        let root = root.ok_or_else(|| self.inexact(start))?;
        let known = question.after.map_or(reached.load(Ordering::Relaxed), |path| path.len() as u8);
        let mut pass = Pass {
            problem,
            detail: question.detail,
            bound: root.estimate().max(known),
            size: 0,
            keeps_leads: question.detail == Detail::Distance,
        };
        let nodes_before = self.nodes;
        self.spend(&pass, SETTING_OUT)?;

        let mut leads = Leads::default();
        while pass.bound <= limit {
            reached.store(pass.bound, Ordering::Relaxed);
            // A search that is taken up again has no passes behind it to go by.
            let guess = GROWTH.saturating_pow(u32::from(pass.bound - root.estimate()) / 2);
            pass.size = GROWTH * (self.nodes - nodes_before - SETTING_OUT).max(guess.min(u32::MAX.into()));
            let finds = self.follow(&pass, leads)?;
            if finds.first.is_some() {
                return Ok(question.outcome(pass.bound, &finds));
            }
            self.begin(&pass);
            self.stack.clear();
            self.stack.push(root.with_bound(pass.bound));
            if let Some(path) = question.after {
                self.skip_through(&pass, path)?;
            }
            let finds = self.lead(&pass)?;
            if finds.first.is_some() || question.after.is_some() {
                return Ok(question.outcome(pass.bound, &finds));
            }
            // Every move changes the blank's colour, so all paths between two boards are odd or all are even.
            pass.bound += 2;
            leads = std::mem::take(&mut self.leads);
        }
        if limit < FURTHEST { Ok(question.outcome(0, &Finds::default())) } else { Err(self.inexact(start)) }
    }

    /// Helps other threads until the pool halts.
    pub fn help(&mut self) -> Result<(), Halt> {
        loop {
            let offer = self.pool.join(&mut || (self.beat)(Beat::Waited))?;
            self.begin(&offer.pass);
            self.take_shares(&offer)?;
            offer.add_leads(std::mem::take(&mut self.leads));
            self.pool.leave(&offer);
        }
    }

    fn begin(&mut self, pass: &Pass<'a>) {
        self.expander.transpositions.reset(pass.size / 2, pass.detail == Detail::Count);
        self.leads = if pass.keeps_leads { Leads::new(pass.size) } else { Leads::default() };
    }

    /// Searches on from the last pass's leads. Finding nothing proves nothing.
    fn follow(&mut self, pass: &Pass<'a>, leads: Leads) -> Result<Finds, Halt> {
        let stack = leads.into_stack();
        if stack.is_empty() {
            return Ok(Finds::default());
        }
        let pass = Pass { size: 16 * stack.len() as u64, keeps_leads: false, ..pass.clone() };
        self.begin(&pass);
        // Many leads descend from others, and need searching only once.
        let mut admits = self.expander.transpositions.gate();
        self.stack.clear();
        self.stack.extend(stack.into_iter().filter(move |node| admits(node.board, node.left + 1)));
        self.lead(&pass)
    }

    /// Leaves on the stack only what comes after this path.
    fn skip_through(&mut self, pass: &Pass<'a>, path: &[Move]) -> Result<(), Halt> {
        let mut on_path = self.stack.split_off(0);
        for &direction in path {
            self.expand(pass, &mut on_path)?;
            let at = on_path.iter().position(|child| child.trail.get(child.left) == direction);
            self.stack.extend(on_path.drain(..at.ok_or_else(|| self.inexact(pass.problem.start))?));
            on_path.truncate(1);
        }
        // The boards that were skipped are not searched, so they must not stand in for others.
        self.begin(pass);
        Ok(())
    }

    /// Searches the stack alone until some thread is idle, and then offers it the rest.
    fn lead(&mut self, pass: &Pass<'a>) -> Result<Finds, Halt> {
        let (pool, mut finds) = (self.pool, Finds::default());
        let nodes_before = self.nodes;
        if self.explore(pass, 0, &mut finds, |nodes| nodes - nodes_before > PULSE / 2 && pool.has_idle())? {
            return Ok(finds);
        }
        let size = pass.size.max(self.nodes - nodes_before);
        self.spread(pass, (size / 256).clamp(1 << 8, 1 << 17) as usize)?;
        let offer = Arc::new(Offer::new(Pass { size, ..pass.clone() }, std::mem::take(&mut self.stack), finds));
        pool.post(&offer);
        self.take_shares(&offer)?;
        pool.withdraw(&offer, &mut || (self.beat)(Beat::Waited))?;
        offer.take_leads().into_iter().for_each(|leads| self.leads.merge(leads));
        Ok(offer.finds())
    }

    /// Expands the shallowest nodes, which hide the most work, until there are `width` of them.
    fn spread(&mut self, pass: &Pass<'a>, width: usize) -> Result<(), Halt> {
        while let Some(left) = self.stack.first().map(|node| node.left).filter(|&left| left > 0) {
            let shallowest = self.stack.partition_point(|node| node.left == left);
            if shallowest >= width {
                break;
            }
            let mut batches: Vec<Vec<Node>> = self.stack[..shallowest].rchunks(BATCH).map(<[Node]>::to_vec).collect();
            for batch in &mut batches {
                self.expand(pass, batch)?;
            }
            self.stack.splice(..shallowest, batches.into_iter().rev().flatten());
        }
        Ok(())
    }

    fn take_shares(&mut self, offer: &Offer<'a>) -> Result<(), Halt> {
        while let Some((share, nodes)) = offer.take() {
            self.stack.clear();
            self.stack.extend_from_slice(nodes);
            let mut finds = Finds::default();
            self.explore(&offer.pass, share, &mut finds, |_| !offer.needs(share))?;
            offer.report(share, &finds);
        }
        Ok(())
    }

    /// Searches the stack until the question is answered, or `pauses` says so for the count of nodes. Returns which.
    fn explore(
        &mut self,
        pass: &Pass<'a>,
        share: usize,
        finds: &mut Finds,
        pauses: impl Fn(u64) -> bool,
    ) -> Result<bool, Halt> {
        loop {
            while let Some(node) = self.stack.pop_if(|node| node.left == 0) {
                if node.board != Packed::new(&pass.problem.heuristic.goal) {
                    return Err(self.inexact(pass.problem.start));
                }
                finds.add(share, pass.bound, node.trail);
                if pass.detail != Detail::Count {
                    return Ok(true);
                }
            }
            if self.stack.is_empty() || pauses(self.nodes) {
                return Ok(self.stack.is_empty());
            }
            let untouched = self.stack.len().saturating_sub(BATCH);
            let tried = self.expander.expand(&pass.problem, &mut self.stack).map_err(|error| self.pool.fail(error))?;
            self.leads.note(&self.stack[untouched..]);
            self.spend(pass, tried as u64)?;
        }
    }

    fn expand(&mut self, pass: &Pass<'a>, nodes: &mut Vec<Node>) -> Result<(), Halt> {
        let tried = self.expander.expand(&pass.problem, nodes).map_err(|error| self.pool.fail(error))?;
        self.spend(pass, tried as u64)
    }

    fn spend(&mut self, pass: &Pass<'a>, nodes: u64) -> Result<(), Halt> {
        self.nodes += nodes;
        if self.nodes < self.next_pulse {
            return Ok(());
        }
        self.next_pulse += PULSE;
        (self.beat)(Beat::Pulse(Kind::of(pass.problem.heuristic.goal.blank())))?;
        self.pool.go_on()
    }

    fn inexact(&self, board: Board) -> Halt {
        self.pool.fail(TableError::Inexact { board })
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;
    use crate::{fifteen::PatternCache, puzzle::Size, solve::Order};

    /// The distance and the nodes for each detail, on one thread with the 5-5-5 tables.
    fn search(start: &str, goal: Board) -> (u32, [u64; 3]) {
        let cache = PatternCache::new(None);
        let heuristic = cache.heuristic(Kind::of(goal.blank())).unwrap();
        let mut distance = 0;
        let nodes = [Detail::Distance, Detail::Path, Detail::Count].map(|detail| {
            let question = Question::new(
                Board::parse(start, goal.size()).unwrap().into(),
                Cow::Owned(goal.into()),
                Order::default(),
                detail,
            );
            let (pool, mut beat) = (WorkPool::default(), |_| Ok(()));
            let mut worker = Worker::new(&pool, &mut beat);
            distance = worker.solve(&question, &heuristic, &AtomicU8::new(0)).ok().unwrap().distance.unwrap();
            worker.nodes
        });
        (distance, nodes)
    }

    /// A weaker bound or a lost cut-off changes no answer, so only the count of nodes shows it. The boards are Rosetta
    /// Code's and the second of Korf's 100.
    #[test]
    fn node_counts_are_pinned() {
        let size = Size::FIFTEEN_PUZZLE;
        let found = [
            search("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", Board::standard(size)),
            search("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", Board::blank_first(size)),
            search("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", Board::in_order(size, 2)),
            search("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", Board::in_order(size, 5)),
        ];
        let pinned = [
            (52, [173_413, 159_271, 207_766]),
            (55, [53_159, 45_662, 353_266]),
            (57, [183_724, 186_758, 1_819_573]),
            (60, [1_846_892, 4_145_640, 16_409_814]),
        ];
        assert_eq!(found, pinned);
    }
}
