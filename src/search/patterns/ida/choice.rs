//! The choice of partitions for one board.
//!
//! Each partition gives a lower bound, and the larger of two is a better one. A third would cut off about as many nodes
//! as its lookups cost. But which two are best depends on the board: one partition may leave ten times the nodes of
//! another, and on the next board it is the other way round. So a long search keeps a sample of its nodes, and tries the
//! whole catalogue on those.
//!
//! The nodes within a bound grow by a nearly constant factor with each move that the bound allows. So a sampled node
//! whose estimate rises by one move stands for that factor fewer nodes. Summed over the sample, that predicts the cost
//! of any pair.
//!
//! A distance from scratch is a long walk through a table, on which each read waits for the last. So only the start's
//! are found that way. A sampled node's follow from the moves that led to it, whose reads are few and overlap.

use super::{
    catalogue::{self, Catalogue, Choice},
    node::{Form, Moves, PARTITIONS, Packed, Step, TILES},
    problem::Problem,
};
use crate::{
    base::cpu,
    error::TableError,
    search::patterns::database::lookup::{self, State},
};

/// By how much one move of the estimate changes the nodes.
const BRANCHING: f32 = 2.8;

/// No two estimates are taken to differ by more.
const WIDEST_GAP: i32 = 32;

/// A catalogue's partitions, as tried on a sample.
pub struct Trial<'a, 't, F: Form> {
    catalogue: &'t Catalogue<'a>,
    problem: &'t Problem<F>,
    /// Each view's state and distance at the start.
    start: Vec<(State, u8)>,
    /// For each tile, the views that have it.
    views_with: [Vec<usize>; TILES],
    /// For each sampled node, how many nodes each partition would leave in its place.
    weights: Vec<Vec<f32>>,
}

impl<'a, 't, F: Form> Trial<'a, 't, F> {
    pub fn new(catalogue: &'t Catalogue<'a>, problem: &'t Problem<F>) -> Result<Trial<'a, 't, F>, TableError> {
        let places = catalogue::places(catalogue.kind, &problem.start);
        let (mut start, mut views_with) = (Vec::new(), <[Vec<usize>; TILES]>::default());
        for (index, view) in catalogue.views.iter().enumerate() {
            let state = view.state(&places);
            start.push((state, view.database.distance(state)?.ok_or_else(|| problem.inexact())?));
            view.tiles().iter().for_each(|&tile| views_with[usize::from(tile)].push(index));
        }
        Ok(Trial { catalogue, problem, start, views_with, weights: Vec::new() })
    }

    /// Adds the node that these steps lead to, whose estimate in the last pass is given.
    pub fn add(&mut self, steps: impl Iterator<Item = Step>, estimate: Moves) -> Result<(), TableError> {
        let distances = self.distances_after(steps)?;
        let sum = |views: &Vec<usize>| views.iter().map(|&view| i32::from(distances[view])).sum::<i32>();
        let powers: [f32; 2 * WIDEST_GAP as usize] = std::array::from_fn(|at| BRANCHING.powi(at as i32 - WIDEST_GAP));
        let weight =
            |views| powers[(WIDEST_GAP + i32::from(estimate) - sum(views)).clamp(0, 2 * WIDEST_GAP - 1) as usize];
        self.weights.push(self.catalogue.partitions.iter().map(weight).collect());
        Ok(())
    }

    /// Each view's distance.
    pub fn distances_after(&self, steps: impl Iterator<Item = Step>) -> Result<Vec<u8>, TableError> {
        let (mut states, mut distances): (Vec<State>, Vec<u8>) = self.start.iter().copied().unzip();
        let (views, mut board) = (&self.catalogue.views, self.problem.start);
        let mut entries = Vec::new();
        for step in steps {
            let (tile, cells) = (board.tile(step.to()), [step.to(), self.problem.source(step)]);
            board = self.problem.after(&board, step, tile as u8);
            let moved = &self.views_with[tile];
            for &view in moved {
                let [from, to] = cells.map(|cell| views[view].cells[cell].into());
                states[view].slide(from, to);
                cpu::prefetch(views[view].database.regions(&states[view]));
            }
            entries.clear();
            entries.extend(moved.iter().map(|&view| views[view].database.entry(&states[view]).prefetched()));
            for (&view, &entry) in moved.iter().zip(&entries) {
                let rises = views[view].database.checked(entry)?.rises_from(distances[view]);
                distances[view] = lookup::stepped(distances[view], rises.into());
            }
        }
        Ok(distances)
    }

    /// The pair that promises the fewest nodes.
    pub fn best(&self) -> Result<Choice<'a>, TableError> {
        // The best one alone, and then each in turn the best beside the other.
        let mut pair = [self.best_beside(None); PARTITIONS];
        for place in [1, 0, 1, 0] {
            pair[place] = self.best_beside(Some(pair[1 - place]));
        }
        // The one that cuts off more goes first, and spares the other's lookups.
        let alone = |partition: usize| self.weights.iter().map(|weights| weights[partition]).sum::<f32>();
        if alone(pair[1]) < alone(pair[0]) {
            pair.reverse();
        }
        let mut choice = self.catalogue.choice(pair);
        for view in choice.iter_mut().flatten() {
            view.database = view.database.checked_whole()?;
        }
        Ok(choice)
    }

    fn best_beside(&self, other: Option<usize>) -> usize {
        let mut costs = vec![0.0; self.catalogue.partitions.len()];
        for weights in &self.weights {
            let most = other.map_or(f32::MAX, |other| weights[other]);
            costs.iter_mut().zip(weights).for_each(|(cost, weight)| *cost += weight.min(most));
        }
        (0..costs.len()).min_by(|&one, &other| costs[one].total_cmp(&costs[other])).unwrap_or_default()
    }
}
