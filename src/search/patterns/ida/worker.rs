//! One thread's searching: a pass over a board of its own, or a share of another thread's.

use std::sync::Arc;

use super::{
    expand::Expander,
    finds::Finds,
    leads::{self, Leads},
    node::{Form, Moves, Node},
    notes::Notes,
    pool::{Halt, Offer, Pass, WorkPool},
    side::Side,
};
use crate::{
    base::lanes::Instructions,
    puzzle::Move,
    search::{Detail, Outcome, Question, patterns::database::partition::Kind},
};

/// The nodes between pulses, which take under a millisecond.
pub const PULSE: u64 = 8192;

/// The most that a worker's transposition cache, leads and shares take, and what they take for each node of a pass.
pub const MOST_BYTES: usize = 200 << 20;
const BYTES_A_NODE: usize = 16;

/// What a worker tells its thread, which may answer by halting.
#[derive(Clone, Copy)]
pub enum Beat {
    /// It has searched another [`PULSE`] nodes, lately for this kind of goal.
    Pulse(Kind),
    Answered,
    Waited,
}

pub struct Worker<'a, 'b, F: Form> {
    pub pool: &'b WorkPool<'a, F>,
    pub beat: &'b mut dyn FnMut(Beat) -> Result<(), Halt>,
    expander: Expander<'a, F>,
    stack: Vec<Node<F>>,
    notes: Notes<F>,
    pub nodes: u64,
    next_pulse: u64,
    /// The nodes of the largest pass that its memory suits. A larger one is only slower.
    largest_pass: u64,
}

impl<'a, 'b, F: Form> Worker<'a, 'b, F> {
    pub fn new(
        pool: &'b WorkPool<'a, F>,
        beat: &'b mut dyn FnMut(Beat) -> Result<(), Halt>,
        bytes: usize,
    ) -> Worker<'a, 'b, F> {
        let largest_pass = if bytes < MOST_BYTES { (bytes / BYTES_A_NODE) as u64 } else { u64::MAX };
        let (expander, notes) = (Expander::new(Instructions::best()), Notes::default());
        Worker { pool, beat, expander, stack: Vec::new(), notes, nodes: 0, next_pulse: PULSE, largest_pass }
    }

    pub fn hand_in(&mut self, index: usize, outcome: Outcome) -> Result<(), Halt> {
        self.pool.hand_in(index, outcome);
        (self.beat)(Beat::Answered)?;
        self.pool.go_on()
    }

    /// Helps other threads until the pool halts.
    pub fn help(&mut self) -> Result<(), Halt> {
        loop {
            let offer = self.pool.join(&mut || (self.beat)(Beat::Waited))?;
            self.begin(&offer.pass);
            self.take_shares(&offer)?;
            offer.add_notes(std::mem::take(&mut self.notes));
            self.pool.leave(&offer);
        }
    }

    fn begin(&mut self, pass: &Pass<'a, F>) {
        let size = pass.size.min(self.largest_pass);
        self.expander.transpositions.reset(size / 2, pass.detail == Detail::Count);
        let leads = pass.nodes_a_lead.map(|one_in| Leads::new(size / one_in, pass.bound));
        self.notes = leads.map(Notes::new).unwrap_or_default();
    }

    /// One whole pass. `upper` is the length of the beam's path.
    pub fn search(
        &mut self,
        side: &mut Side<'a, F>,
        question: &Question<'_>,
        upper: Option<u32>,
        finds: &mut Finds,
    ) -> Result<(), Halt> {
        let nodes_a_lead = leads::one_in(side.bound, upper).filter(|_| !question.detail.has_path());
        let pass = Pass { nodes_a_lead, ..side.pass(question.detail) };
        self.begin(&pass);
        self.stack.clear();
        // Newly chosen partitions may rule the bound out at once.
        if pass.bound >= side.root.estimate() {
            self.stack.push(side.root.with_bound(pass.bound));
        }
        if let Some(path) = question.after {
            self.skip_through(&pass, path)?;
        }
        if pass.detail == Detail::NextMoves && pass.bound > 0 {
            let mut root = self.stack.split_off(0);
            self.expand(&pass, &mut root)?;
            self.lead_each_opening(&pass, &root, pass.bound, finds)?;
        } else {
            *finds = self.lead(&pass)?;
        }
        side.notes = std::mem::take(&mut self.notes);
        side.nodes += side.notes.nodes + std::mem::take(&mut side.followed);
        Ok(())
    }

    /// Searches on from the last pass's leads. Finding nothing proves nothing.
    pub fn follow(&mut self, side: &mut Side<'a, F>, detail: Detail, finds: &mut Finds) -> Result<(), Halt> {
        let mut stack = std::mem::replace(&mut side.notes.leads, Leads::none()).into_stack();
        if stack.is_empty() {
            return Ok(());
        }
        let pass = Pass { size: 16 * stack.len() as u64, ..side.pass(detail) };
        self.begin(&pass);
        // Many leads descend from others, and need searching only once.
        let transpositions = &mut self.expander.transpositions;
        stack.retain(|node| {
            let key = transpositions.keys()(&node.board, node.least_spare());
            transpositions.gate()(key, node.left + 1)
        });
        if detail == Detail::NextMoves {
            self.lead_each_opening(&pass, &stack, pass.bound - 2, finds)?;
        } else {
            self.stack.clear();
            self.stack.extend(stack);
            *finds = self.lead(&pass)?;
        }
        side.followed = self.notes.nodes;
        Ok(())
    }

    /// Searches the nodes of each first move that has no path yet, until it has one. Their trails start at `bound`.
    fn lead_each_opening(
        &mut self,
        pass: &Pass<'a, F>,
        nodes: &[Node<F>],
        bound: Moves,
        finds: &mut Finds,
    ) -> Result<(), Halt> {
        for opening in Move::ALL {
            self.stack.clear();
            self.stack.extend(nodes.iter().filter(|node| node.trail.get(bound - 1) == opening));
            if !finds.openings[opening as usize]
                && let first @ Some(_) = self.lead(pass)?.first
            {
                (finds.first, finds.openings[opening as usize]) = (first, true);
                // The boards that it left unsearched must not stand in for others.
                self.begin(pass);
            }
        }
        Ok(())
    }

    /// Leaves on the stack only what comes after this path.
    fn skip_through(&mut self, pass: &Pass<'a, F>, path: &[Move]) -> Result<(), Halt> {
        let mut on_path = self.stack.split_off(0);
        for &direction in path {
            self.expand(pass, &mut on_path)?;
            let at = on_path.iter().position(|child| child.trail.get(child.left) == direction);
            self.stack.extend(on_path.drain(..at.ok_or_else(|| self.pool.fail(pass.problem.inexact()))?));
            on_path.truncate(1);
        }
        // The boards that were skipped are not searched, so they must not stand in for others.
        self.begin(pass);
        Ok(())
    }

    /// Searches the stack alone until some thread is idle, and then offers it the rest.
    fn lead(&mut self, pass: &Pass<'a, F>) -> Result<Finds, Halt> {
        let (pool, mut finds) = (self.pool, Finds::default());
        let nodes_before = self.nodes;
        if self.explore(pass, 0, &mut finds, |nodes| nodes - nodes_before > PULSE / 2 && pool.idle() > 0)? {
            return Ok(finds);
        }
        let size = pass.size.max(self.nodes - nodes_before);
        self.spread(pass, (size.min(self.largest_pass) / 256).clamp(1 << 8, 1 << 17) as usize)?;
        let offer = Arc::new(Offer::new(Pass { size, ..pass.clone() }, std::mem::take(&mut self.stack), finds));
        pool.post(&offer);
        self.take_shares(&offer)?;
        pool.withdraw(&offer, &mut || (self.beat)(Beat::Waited))?;
        offer.take_notes().into_iter().for_each(|notes| self.notes.merge(notes));
        Ok(offer.finds())
    }

    /// Expands the shallowest nodes, which hide the most work, until there are `width` of them.
    fn spread(&mut self, pass: &Pass<'a, F>, width: usize) -> Result<(), Halt> {
        while let Some(left) = self.stack.first().map(|node| node.left).filter(|&left| left > 0) {
            let shallowest = self.stack.partition_point(|node| node.left == left);
            if shallowest >= width {
                break;
            }
            let mut batches: Vec<Vec<Node<F>>> =
                self.stack[..shallowest].rchunks(F::BATCH).map(<[Node<F>]>::to_vec).collect();
            for batch in &mut batches {
                self.expand(pass, batch)?;
            }
            self.stack.splice(..shallowest, batches.into_iter().rev().flatten());
        }
        Ok(())
    }

    fn take_shares(&mut self, offer: &Offer<'a, F>) -> Result<(), Halt> {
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
        pass: &Pass<'a, F>,
        share: usize,
        finds: &mut Finds,
        pauses: impl Fn(u64) -> bool,
    ) -> Result<bool, Halt> {
        loop {
            while let Some(node) = self.stack.pop_if(|node| node.left == 0) {
                if node.board != pass.problem.goal {
                    return Err(self.pool.fail(pass.problem.inexact()));
                }
                finds.add(share, node.trail.moves(pass.bound));
                if pass.detail != Detail::Count {
                    return Ok(true);
                }
            }
            if self.stack.is_empty() || pauses(self.nodes) {
                return Ok(self.stack.is_empty());
            }
            let untouched = self.stack.len().saturating_sub(F::BATCH);
            let tried = self
                .expander
                .expand(&pass.problem, &pass.heuristic, &mut self.stack)
                .map_err(|error| self.pool.fail(error))?;
            let children = &self.stack[untouched..];
            self.notes.leads.note(children);
            if F::ADAPTS {
                self.notes.sample.offer(children);
            }
            self.spend(pass.problem.kind, tried as u64)?;
        }
    }

    fn expand(&mut self, pass: &Pass<'a, F>, nodes: &mut Vec<Node<F>>) -> Result<(), Halt> {
        let tried =
            self.expander.expand(&pass.problem, &pass.heuristic, nodes).map_err(|error| self.pool.fail(error))?;
        self.spend(pass.problem.kind, tried as u64)
    }

    pub fn spend(&mut self, kind: Kind, nodes: u64) -> Result<(), Halt> {
        self.nodes += nodes;
        self.notes.nodes += nodes;
        if self.nodes < self.next_pulse {
            return Ok(());
        }
        self.next_pulse += PULSE;
        (self.beat)(Beat::Pulse(kind))?;
        self.pool.go_on()
    }
}
