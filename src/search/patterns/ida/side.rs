//! One board's search from one of its ends, between passes.

use std::sync::Arc;

use super::{
    catalogue::Catalogue,
    choice::Trial,
    heuristic::{Heuristic, Root},
    node::{Form, Moves},
    notes::Notes,
    pool::{Halt, Pass},
    problem::Problem,
};
use crate::{error::TableError, search::Detail};

/// A pass has about this many times the nodes of all those before it.
const GROWTH: u64 = 5;

/// On 5x5 it has this many times those of the last.
const WIDE_GROWTH: u64 = 8;

/// For every so many nodes of the last pass, one pattern is tried on one sampled node. A try costs several nodes,
/// but the next pass is several times as long, so choosing stays a small part of it.
const NODES_A_TRY: u64 = 8;

/// A smaller sample says less than the catalogue's own order, and a larger one mostly takes more memory.
const FEWEST_SAMPLED: u64 = 16;
const MOST_SAMPLED: u64 = 4096;

/// What the boards of one kind of goal start from.
pub struct Tables<'a> {
    catalogue: Catalogue<'a>,
    heuristic: Arc<Heuristic<'a>>,
}

impl<'a> Tables<'a> {
    pub fn new<F: Form>(catalogue: Catalogue<'a>) -> Tables<'a> {
        Tables { heuristic: Arc::new(Heuristic::new::<F>(catalogue.kind, catalogue.first())), catalogue }
    }
}

pub struct Side<'a, F: Form> {
    pub problem: Arc<Problem<F>>,
    heuristic: Arc<Heuristic<'a>>,
    catalogue: &'a Catalogue<'a>,
    /// Once there has been one.
    trial: Option<Trial<'a, F>>,
    pub root: Root<F>,
    /// The last pass's.
    pub notes: Notes<F>,
    /// The nodes of all its passes.
    pub nodes: u64,
    /// Those of following the last pass's leads, which count with the next pass.
    pub followed: u64,
    /// That of its next pass.
    pub bound: Moves,
}

impl<'a, F: Form> Side<'a, F> {
    pub fn new(problem: Problem<F>, tables: &'a Tables<'a>) -> Result<Side<'a, F>, TableError> {
        let heuristic = Arc::clone(&tables.heuristic);
        let root = heuristic.root(&problem)?;
        let catalogue = &tables.catalogue;
        let bound = root.estimate();
        Ok(Side {
            problem: Arc::new(problem),
            heuristic,
            catalogue,
            trial: None,
            root,
            notes: Notes::default(),
            nodes: 0,
            followed: 0,
            bound,
        })
    }

    /// About how many nodes a pass would have, at the next bound or a later one.
    pub fn forecast(&self, bound: Moves) -> u64 {
        let passes = u32::from(bound - self.bound) / 2 + 1;
        self.notes.nodes.max(1).saturating_mul(WIDE_GROWTH.saturating_pow(passes))
    }

    pub fn pass(&self, detail: Detail) -> Pass<'a, F> {
        let bound = self.bound;
        // A search that is taken up again has no passes behind it to go by.
        let guess = GROWTH.saturating_pow(u32::from(bound.saturating_sub(self.root.estimate())) / 2);
        Pass {
            problem: Arc::clone(&self.problem),
            heuristic: Arc::clone(&self.heuristic),
            detail,
            bound,
            size: GROWTH * self.nodes.max(guess.min(u32::MAX.into())),
            nodes_a_lead: None,
        }
    }

    /// Chooses the partitions for the next pass, if that is long enough to pay for it. `go_on` is called often.
    pub fn choose(
        &mut self,
        threads: usize,
        mut go_on: impl FnMut() -> Result<(), Halt>,
        fail: impl Fn(TableError) -> Halt,
    ) -> Result<(), Halt> {
        let catalogue = self.catalogue;
        let affordable = self.notes.nodes / NODES_A_TRY / (catalogue.views.len() * threads) as u64;
        if affordable < FEWEST_SAMPLED || catalogue.partitions.len() <= self.heuristic.partitions() {
            return Ok(());
        }
        let (nodes, problem) = (&self.notes.sample.nodes, &*self.problem);
        let trial = self.trial.take().map_or_else(|| Trial::new(catalogue, Arc::clone(&self.problem)), Ok);
        let trial = self.trial.insert(trial.map_err(&fail)?);
        for node in nodes.iter().step_by(nodes.len().div_ceil(affordable.min(MOST_SAMPLED) as usize).max(1)) {
            go_on()?;
            trial.add(problem.steps_to(node, self.bound - 2), node.estimate()).map_err(&fail)?;
        }
        self.heuristic = Arc::new(Heuristic::new::<F>(catalogue.kind, trial.best().map_err(&fail)?));
        self.root = self.heuristic.root(problem).map_err(&fail)?;
        Ok(())
    }
}
