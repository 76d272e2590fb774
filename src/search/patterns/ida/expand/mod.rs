//! The inner loop: replaces the top nodes of a stack by their children.
//!
//! A depth-first search waits for memory and mispredicts a branch at nearly every node. So this takes many nodes at
//! once, through stages that have no branches. Each stage asks for what the next will read, which then finds it in the
//! cache: a set's regions, a table's entry, or a slot of the transposition cache. What one partition cuts off is not
//! looked up in the next. The lookups are most of the work, and have a [`scalar`] and a [`vector`] form.
//!
//! The stack stays sorted, with the first path in the order on top. Its top is also its deepest part, so the goal is
//! met by each path in turn, just as it would be one node at a time.

mod children;
mod numbers;
mod scalar;
mod vector;

use children::{Children, PHASES, ROOM};

use super::{
    heuristic::Heuristic,
    node::{self, Form, Node},
    problem::Problem,
    transpositions::{Key, TranspositionCache},
};
use crate::{
    base::lanes::{Instructions, Kernel, Lanes},
    error::TableError,
};

pub struct Expander<'a, F: Form> {
    pub transpositions: TranspositionCache<F::Board>,
    instructions: Instructions,
    // The boxes keep these off the thread's stack, which may be small.
    children: Box<Children>,
    scalar: Box<scalar::Probes<'a>>,
    vector: vector::Probes<'a>,
    keys: Box<[Key<F::Board>; ROOM]>,
    /// Filled from the end, so that the first child comes to lie on top of the stack.
    built: Box<[Node<F>; ROOM]>,
}

/// One batch.
struct Expansion<'e, 'a, F: Form> {
    expander: &'e mut Expander<'a, F>,
    problem: &'e Problem<F>,
    heuristic: &'e Heuristic<'a>,
    stack: &'e mut Vec<Node<F>>,
}

impl<'a, F: Form> Expander<'a, F> {
    pub fn new(instructions: Instructions) -> Expander<'a, F> {
        Expander {
            transpositions: TranspositionCache::new(),
            instructions,
            children: Box::new(Children::new()),
            scalar: Box::new(scalar::Probes::new()),
            vector: vector::Probes::new(),
            keys: Box::new([Key::default(); _]),
            built: vec![Node::new(F::Board::default()); ROOM].try_into().ok().expect("that is the length"),
        }
    }

    /// Returns the number of children tried. The top node must have a move left.
    pub fn expand(
        &mut self,
        problem: &Problem<F>,
        heuristic: &Heuristic<'a>,
        stack: &mut Vec<Node<F>>,
    ) -> Result<usize, TableError> {
        self.instructions.run(Expansion { expander: self, problem, heuristic, stack })
    }

    /// Puts the living children in the place of the nodes from `first_parent` on, but for the transpositions.
    #[inline(always)]
    fn build(&mut self, problem: &Problem<F>, stack: &mut Vec<Node<F>>, first_parent: usize, partitions: usize) {
        let (parents, children) = (&stack[first_parent..], &*self.children);
        let (keys, built) = (&mut *self.keys, &mut *self.built);
        {
            let key = self.transpositions.keys();
            for at in children.places() {
                let child = children.get(at);
                let board = problem.after(&parents[child.parent()].board, child.step(), child.tile());
                keys[at] = key(&board, node::least::<F>(child.spare()));
            }
        }
        let (mut admits, mut free) = (self.transpositions.gate(), children.len);
        for at in children.places() {
            let child = children.get(at);
            let (parent, step, node) = (&parents[child.parent()], child.step(), &mut built[free % ROOM]);
            *node = *parent;
            (node.board, node.left) = (problem.after(&parent.board, step, child.tile()), parent.left - 1);
            (node.last, node.spare, node.phases) = (step, child.spare(), child.word(PHASES));
            node.trail.set(node.left, problem.directions[step.index()]);
            for partition in 0..F::PARTITIONS {
                if partition < partitions {
                    node.place(child.slot(partition), child.placing(partition));
                }
            }
            // The next child takes the place of a transposition.
            free -= usize::from(admits(keys[at], parent.left));
        }
        stack.truncate(first_parent);
        stack.extend_from_slice(&built[free + 1..=children.len]);
    }
}

impl<'a, F: Form> Expansion<'_, 'a, F> {
    #[inline(always)]
    fn run(
        self,
        sift: impl FnOnce(&mut Expander<'a, F>, &Heuristic<'a>, &[Node<F>]) -> Result<(), TableError>,
    ) -> Result<usize, TableError> {
        let Expansion { expander, problem, heuristic, stack } = self;
        let first_parent = stack.len().saturating_sub(F::BATCH);
        let tried = expander.children.list(problem, &stack[first_parent..]);
        sift(expander, heuristic, &stack[first_parent..])?;
        expander.build(problem, stack, first_parent, heuristic.partitions());
        Ok(tried)
    }
}

impl<F: Form> Kernel for Expansion<'_, '_, F> {
    type Output = Result<usize, TableError>;

    fn scalar(self) -> Self::Output {
        self.run(|Expander { scalar, children, .. }, heuristic, parents| scalar.sift(heuristic, parents, children))
    }

    #[inline(always)]
    fn vector<V: Lanes>(self) -> Self::Output {
        self.run(
            #[inline(always)]
            |Expander { vector, children, .. }, heuristic, parents| vector.sift::<V, F>(heuristic, parents, children),
        )
    }
}
