//! The choice of partitions for one board.
//!
//! Each partition gives a lower bound, and the largest of several is a better one. But which are best depends on the
//! board: one partition may leave ten times the nodes of another, and on the next board it is the other way round. So a
//! long search keeps a sample of its nodes, and tries the whole catalogue on those.
//!
//! The nodes within a bound grow by a nearly constant factor with each move that the bound allows. So a sampled node
//! whose estimate rises by one move stands for that factor fewer nodes. Summed over the sample, that predicts the cost
//! of any choice.
//!
//! A distance from scratch is a long walk through a table, on which each read waits for the last. So only the start's
//! are found that way. A sampled node's follow from the moves that led to it, whose reads are few and overlap.

use std::sync::Arc;

use super::{
    catalogue::{self, Catalogue, Choice},
    node::{Form, Moves, Packed, Step, TILES},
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
const WIDEST_GAP: i16 = 32;

/// What each gap multiplies the nodes by, but for a common factor.
const POWERS: [f32; 2 * WIDEST_GAP as usize] = {
    let (mut powers, mut at) = ([1e-15; _], 1);
    while at < powers.len() {
        powers[at] = BRANCHING * powers[at - 1];
        at += 1;
    }
    powers
};

/// A catalogue's partitions, as tried on a sample.
pub struct Trial<'a, F: Form> {
    catalogue: &'a Catalogue<'a>,
    problem: Arc<Problem<F>>,
    /// Each view's state and distance at the start.
    start: Vec<(State, u8)>,
    /// For each tile, the views that have it.
    views_with: [Vec<usize>; TILES],
    /// For each view, its distance at each sampled node.
    distances: Vec<Vec<u8>>,
    /// Each sampled node's in the last pass.
    estimates: Vec<Moves>,
}

impl<'a, F: Form> Trial<'a, F> {
    pub fn new(catalogue: &'a Catalogue<'a>, problem: Arc<Problem<F>>) -> Result<Trial<'a, F>, TableError> {
        let places = catalogue::places(catalogue.kind, &problem.start);
        let (mut start, mut views_with) = (Vec::new(), <[Vec<usize>; TILES]>::default());
        for (index, view) in catalogue.views.iter().enumerate() {
            let state = view.state(&places);
            start.push((state, view.database.distance(state)?.ok_or_else(|| problem.inexact())?));
            view.tiles().iter().for_each(|&tile| views_with[usize::from(tile)].push(index));
        }
        let distances = vec![Vec::new(); start.len()];
        Ok(Trial { catalogue, problem, start, views_with, distances, estimates: Vec::new() })
    }

    /// Adds the node that these steps lead to, whose estimate in the last pass is given.
    pub fn add(&mut self, steps: impl Iterator<Item = Step>, estimate: Moves) -> Result<(), TableError> {
        let distances = self.distances_after(steps)?;
        self.distances.iter_mut().zip(distances).for_each(|(all, distance)| all.push(distance));
        self.estimates.push(estimate);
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

    /// The partitions that promise the fewest nodes, the strongest first. The sample is then forgotten.
    pub fn best(&mut self) -> Result<Choice<'a>, TableError> {
        let weights: Vec<Vec<f32>> = self.catalogue.partitions.iter().map(|views| self.weights(views)).collect();
        let best_beside = |others: &[usize]| {
            let least = |node: usize| others.iter().map(|&other| weights[other][node]).fold(f32::MAX, f32::min);
            let least: Vec<f32> = (0..self.estimates.len()).map(least).collect();
            let cost = |weights: &Vec<f32>| weights.iter().zip(&least).map(|(own, least)| own.min(*least)).sum::<f32>();
            weights.iter().map(cost).enumerate().min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default().0
        };
        // Each in turn is the best beside the others, for a few rounds.
        let (mut best, count) = (Vec::new(), F::PARTITIONS);
        for _ in 0..3 * count {
            best.drain(..(best.len() + 1).saturating_sub(count));
            best.push(best_beside(&best));
        }
        // What one cuts off spares the lookups of those after it.
        let alone = |&partition: &usize| weights[partition].iter().sum::<f32>();
        best.sort_by(|one, other| alone(one).total_cmp(&alone(other)).then(one.cmp(other)));
        best.dedup();
        self.estimates.clear();
        self.distances.iter_mut().for_each(Vec::clear);
        let mut choice = self.catalogue.choice(best);
        for view in choice.iter_mut().flatten() {
            view.database = view.database.checked_whole()?;
        }
        Ok(choice)
    }

    /// For each sampled node, how many nodes a partition would leave in its place.
    fn weights(&self, views: &[usize]) -> Vec<f32> {
        let mut gaps: Vec<i16> = self.estimates.iter().map(|estimate| estimate.cast_signed() + WIDEST_GAP).collect();
        for &view in views {
            gaps.iter_mut().zip(&self.distances[view]).for_each(|(gap, &distance)| *gap -= i16::from(distance));
        }
        gaps.into_iter().map(|gap| POWERS[gap.clamp(0, 2 * WIDEST_GAP - 1) as usize]).collect()
    }
}
