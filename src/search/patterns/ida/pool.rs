//! What the threads of a batch share: the answers, and the searches that they may help with.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Condvar, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    time::Duration,
};

use super::{
    finds::Finds,
    heuristic::Heuristic,
    node::{Form, Moves, Node},
    notes::Notes,
    problem::Problem,
};
use crate::{
    base::parallel::lock,
    error::Error,
    search::{Detail, Outcome},
};

/// How long a waiting thread sleeps before it looks up.
const NAP: Duration = Duration::from_millis(2);

/// The pool is to stop: it is done, or has failed, or is to go on with larger tables.
pub struct Halt;

/// One board's search within one bound.
#[derive(Clone)]
pub struct Pass<'a, F: Form> {
    pub problem: Arc<Problem<F>>,
    pub heuristic: Arc<Heuristic<'a>>,
    pub detail: Detail,
    pub bound: Moves,
    /// About how many nodes it has.
    pub size: u64,
    /// It keeps one lead in this many nodes, or none.
    pub nodes_a_lead: Option<u64>,
}

/// The rest of a pass, cut into shares that any thread may take. They are taken in order, and count from 1.
pub struct Offer<'a, F: Form> {
    pub pass: Pass<'a, F>,
    /// A stack, so the first share is at its end.
    nodes: Vec<Node<F>>,
    taken: AtomicUsize,
    /// The last share that can still change the answer.
    last_needed: AtomicUsize,
    helpers: AtomicUsize,
    finds: Mutex<Finds>,
    notes: Mutex<Vec<Notes<F>>>,
}

impl<'a, F: Form> Offer<'a, F> {
    const SHARE: usize = 16;

    pub fn new(pass: Pass<'a, F>, nodes: Vec<Node<F>>, finds: Finds) -> Offer<'a, F> {
        let last_needed = nodes.len().div_ceil(Self::SHARE).into();
        Offer {
            pass,
            nodes,
            taken: 0.into(),
            last_needed,
            helpers: 0.into(),
            finds: finds.into(),
            notes: Mutex::default(),
        }
    }

    pub fn take(&self) -> Option<(usize, &[Node<F>])> {
        let share = self.taken.fetch_add(1, Ordering::Relaxed) + 1;
        let nodes = self.nodes.rchunks(Self::SHARE).nth(share - 1)?;
        self.needs(share).then_some((share, nodes))
    }

    pub fn needs(&self, share: usize) -> bool {
        share <= self.last_needed.load(Ordering::Relaxed)
    }

    pub fn report(&self, share: usize, finds: &Finds) {
        if finds.first.is_some() {
            lock(&self.finds).merge(finds);
            let last_needed = match self.pass.detail {
                Detail::Distance | Detail::NextMoves => 0,
                Detail::Path => share,
                Detail::Count => usize::MAX,
            };
            self.last_needed.fetch_min(last_needed, Ordering::Relaxed);
        }
    }

    pub fn finds(&self) -> Finds {
        lock(&self.finds).clone()
    }

    pub fn add_notes(&self, notes: Notes<F>) {
        lock(&self.notes).push(notes);
    }

    pub fn take_notes(&self) -> Vec<Notes<F>> {
        std::mem::take(&mut lock(&self.notes))
    }

    fn is_open(&self) -> bool {
        self.needs(self.taken.load(Ordering::Relaxed) + 1)
    }
}

struct PoolState<'a, F: Form> {
    offers: Vec<Arc<Offer<'a, F>>>,
    answers: BTreeMap<usize, Outcome>,
    unanswered: usize,
    failure: Option<Error>,
}

pub struct WorkPool<'a, F: Form> {
    state: Mutex<PoolState<'a, F>>,
    changed: Condvar,
    idle: AtomicUsize,
    halted: AtomicBool,
}

/// What a thread does each time that it looks up from waiting.
pub type LookUp<'a> = &'a mut dyn FnMut() -> Result<(), Halt>;

impl<'a, F: Form> WorkPool<'a, F> {
    /// `answers` are those that an earlier pool found and did not hand over.
    pub fn new(answers: BTreeMap<usize, Outcome>, unanswered: usize) -> WorkPool<'a, F> {
        let state = PoolState { offers: Vec::new(), answers, unanswered, failure: None };
        WorkPool { state: state.into(), changed: Condvar::new(), idle: 0.into(), halted: false.into() }
    }

    pub fn disband(self) -> (BTreeMap<usize, Outcome>, Option<Error>) {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        (state.answers, state.failure)
    }

    pub fn halt(&self) -> Halt {
        self.change(|_| self.halted.store(true, Ordering::Relaxed));
        Halt
    }

    pub fn fail(&self, error: impl Into<Error>) -> Halt {
        lock(&self.state).failure.get_or_insert(error.into());
        self.halt()
    }

    pub fn go_on(&self) -> Result<(), Halt> {
        if self.halted.load(Ordering::Relaxed) { Err(Halt) } else { Ok(()) }
    }

    pub fn idle(&self) -> usize {
        self.idle.load(Ordering::Relaxed)
    }

    pub fn hand_in(&self, index: usize, answer: Outcome) {
        let mut state = lock(&self.state);
        state.answers.insert(index, answer);
        state.unanswered -= 1;
        if state.unanswered == 0 {
            self.halted.store(true, Ordering::Relaxed);
        }
        if self.idle() > 0 {
            self.changed.notify_all();
        }
    }

    pub fn take_answer(&self, index: usize) -> Option<Outcome> {
        lock(&self.state).answers.remove(&index)
    }

    pub fn post(&self, offer: &Arc<Offer<'a, F>>) {
        self.change(|state| state.offers.push(Arc::clone(offer)));
    }

    /// Takes back an offer that has no shares left, and waits for its helpers.
    pub fn withdraw(&self, offer: &Arc<Offer<'a, F>>, look_up: LookUp<'_>) -> Result<(), Halt> {
        lock(&self.state).offers.retain(|other| !Arc::ptr_eq(other, offer));
        self.wait(look_up, |_| (offer.helpers.load(Ordering::Relaxed) == 0).then_some(()))
    }

    /// Waits for an offer to help with. The helper must [`leave`](WorkPool::leave) it, unless the pool halts.
    pub fn join(&self, look_up: LookUp<'_>) -> Result<Arc<Offer<'a, F>>, Halt> {
        self.idle.fetch_add(1, Ordering::Relaxed);
        let offer = self.wait(look_up, |state| {
            let offer = state.offers.iter().find(|offer| offer.is_open())?;
            offer.helpers.fetch_add(1, Ordering::Relaxed);
            Some(Arc::clone(offer))
        });
        self.idle.fetch_sub(1, Ordering::Relaxed);
        offer
    }

    pub fn leave(&self, offer: &Offer<'a, F>) {
        self.change(|_| _ = offer.helpers.fetch_sub(1, Ordering::Relaxed));
    }

    fn change(&self, change: impl FnOnce(&mut PoolState<'a, F>)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    fn wait<T>(&self, look_up: LookUp<'_>, ready: impl Fn(&PoolState<'a, F>) -> Option<T>) -> Result<T, Halt> {
        loop {
            let state = lock(&self.state);
            self.go_on()?;
            if let Some(outcome) = ready(&state) {
                return Ok(outcome);
            }
            drop(self.changed.wait_timeout(state, NAP));
            look_up()?;
        }
    }
}
