//! What the threads of a batch share: the answers, and the searches that they may help with.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    time::Duration,
};

use super::{
    leads::Leads,
    node::Node,
    problem::Problem,
    question::{Detail, Finds, Outcome},
};
use crate::solve::Error;

/// How long a waiting thread sleeps before it looks up.
const NAP: Duration = Duration::from_millis(10);

/// The pool is to stop: it is done, or has failed, or is to go on with larger tables.
pub struct Halt;

/// One board's search within one bound.
#[derive(Clone)]
pub struct Pass<'a> {
    pub problem: Problem<'a>,
    pub detail: Detail,
    pub bound: u8,
    /// About how many nodes it has.
    pub size: u64,
    pub keeps_leads: bool,
}

/// The rest of a pass, cut into shares that any thread may take. They are taken in order, and count from 1.
pub struct Offer<'a> {
    pub pass: Pass<'a>,
    /// A stack, so the first share is at its end.
    nodes: Vec<Node>,
    taken: AtomicUsize,
    /// The last share that can still change the answer.
    last_needed: AtomicUsize,
    helpers: AtomicUsize,
    finds: Mutex<Finds>,
    leads: Mutex<Vec<Leads>>,
}

impl<'a> Offer<'a> {
    const SHARE: usize = 16;

    pub fn new(pass: Pass<'a>, nodes: Vec<Node>, finds: Finds) -> Offer<'a> {
        let last_needed = nodes.len().div_ceil(Offer::SHARE).into();
        Offer {
            pass,
            nodes,
            taken: 0.into(),
            last_needed,
            helpers: 0.into(),
            finds: finds.into(),
            leads: Mutex::default(),
        }
    }

    pub fn take(&self) -> Option<(usize, &[Node])> {
        let share = self.taken.fetch_add(1, Ordering::Relaxed) + 1;
        let nodes = self.nodes.rchunks(Offer::SHARE).nth(share - 1)?;
        self.needs(share).then_some((share, nodes))
    }

    pub fn needs(&self, share: usize) -> bool {
        share <= self.last_needed.load(Ordering::Relaxed)
    }

    pub fn report(&self, share: usize, finds: &Finds) {
        if finds.first.is_some() {
            lock(&self.finds).merge(finds);
            let last_needed = match self.pass.detail {
                Detail::Distance => 0,
                Detail::Path => share,
                Detail::Count => usize::MAX,
            };
            self.last_needed.fetch_min(last_needed, Ordering::Relaxed);
        }
    }

    pub fn finds(&self) -> Finds {
        *lock(&self.finds)
    }

    pub fn add_leads(&self, leads: Leads) {
        lock(&self.leads).push(leads);
    }

    pub fn take_leads(&self) -> Vec<Leads> {
        std::mem::take(&mut lock(&self.leads))
    }

    fn is_open(&self) -> bool {
        self.needs(self.taken.load(Ordering::Relaxed) + 1)
    }
}

#[derive(Default)]
struct PoolState<'a> {
    offers: Vec<Arc<Offer<'a>>>,
    answers: BTreeMap<usize, Outcome>,
    unanswered: usize,
    failure: Option<Error>,
}

#[derive(Default)]
pub struct WorkPool<'a> {
    state: Mutex<PoolState<'a>>,
    changed: Condvar,
    idle: AtomicUsize,
    halted: AtomicBool,
}

/// What a thread does each time that it looks up from waiting.
pub type LookUp<'a> = &'a mut dyn FnMut() -> Result<(), Halt>;

impl<'a> WorkPool<'a> {
    /// `answers` are those that an earlier pool found and did not hand over.
    pub fn new(answers: BTreeMap<usize, Outcome>, unanswered: usize) -> WorkPool<'a> {
        WorkPool { state: PoolState { answers, unanswered, ..PoolState::default() }.into(), ..WorkPool::default() }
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

    pub fn has_idle(&self) -> bool {
        self.idle.load(Ordering::Relaxed) > 0
    }

    pub fn hand_in(&self, index: usize, answer: Outcome) {
        let mut state = lock(&self.state);
        state.answers.insert(index, answer);
        state.unanswered -= 1;
        if state.unanswered == 0 {
            self.halted.store(true, Ordering::Relaxed);
        }
        if self.has_idle() {
            self.changed.notify_all();
        }
    }

    pub fn take_answer(&self, index: usize) -> Option<Outcome> {
        lock(&self.state).answers.remove(&index)
    }

    pub fn post(&self, offer: &Arc<Offer<'a>>) {
        self.change(|state| state.offers.push(Arc::clone(offer)));
    }

    /// Takes back an offer that has no shares left, and waits for its helpers.
    pub fn withdraw(&self, offer: &Arc<Offer<'a>>, look_up: LookUp<'_>) -> Result<(), Halt> {
        lock(&self.state).offers.retain(|other| !Arc::ptr_eq(other, offer));
        self.wait(look_up, |_| (offer.helpers.load(Ordering::Relaxed) == 0).then_some(()))
    }

    /// Waits for an offer to help with. The helper must [`leave`](WorkPool::leave) it, unless the pool halts.
    pub fn join(&self, look_up: LookUp<'_>) -> Result<Arc<Offer<'a>>, Halt> {
        self.idle.fetch_add(1, Ordering::Relaxed);
        let offer = self.wait(look_up, |state| {
            let offer = state.offers.iter().find(|offer| offer.is_open())?;
            offer.helpers.fetch_add(1, Ordering::Relaxed);
            Some(Arc::clone(offer))
        });
        self.idle.fetch_sub(1, Ordering::Relaxed);
        offer
    }

    pub fn leave(&self, offer: &Offer<'a>) {
        self.change(|_| _ = offer.helpers.fetch_sub(1, Ordering::Relaxed));
    }

    fn change(&self, change: impl FnOnce(&mut PoolState<'a>)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    fn wait<T>(&self, look_up: LookUp<'_>, ready: impl Fn(&PoolState<'a>) -> Option<T>) -> Result<T, Halt> {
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

/// A thread that panics halts the pool, and what it leaves is then only dropped.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
