//! The partitions at hand for one kind of goal, and the choice among them for one board.
//!
//! Each partition gives a lower bound, and the larger of two is a better one. A third would cut off about as many nodes
//! as its lookups cost. But which two are best depends on the board: one partition may leave ten times the nodes of
//! another, and on the next board it is the other way round. So a long search keeps a sample of its nodes, and tries the
//! whole catalogue on those.
//!
//! The nodes within a bound grow by a nearly constant factor with each move that the bound allows. So a sampled node
//! whose estimate rises by one move stands for that factor fewer nodes. Summed over the sample, that predicts the cost
//! of any pair, and a few dozen nodes are enough to find a good one.

use std::collections::BTreeMap;

use super::node::{Moves, PARTITIONS, Packed, Tiles};
use crate::{
    patterns::database::{
        geometry::{self, Cells},
        lookup::{Database, State},
        orders::MAX_TILES,
        partition::Kind,
    },
    puzzle::turn::Turn,
    table::TableError,
};

/// By how much one move of the estimate changes the nodes.
const BRANCHING: f32 = 2.8;

/// A database, as turned to serve one pattern.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub database: Database<'a>,
    /// From the database's cells to the search's.
    pub turn: Turn,
    /// The database's cell for each of the search's.
    pub cells: Tiles,
    /// The pattern's tiles, in the database's order.
    tiles: [u8; MAX_TILES],
}

impl<'a> View<'a> {
    fn new(kind: Kind, database: Database<'a>, turn: Turn) -> View<'a> {
        let (shape, mut cells, mut tiles) = (kind.geometry.shape, [0; _], [0; _]);
        (0..shape.cells()).for_each(|cell| cells[turn.cell(shape, cell)] = cell as u8);
        for (tile, cell) in tiles.iter_mut().zip(geometry::members(database.pattern.home)) {
            *tile = kind.tile_at_home(turn.cell(shape, cell));
        }
        View { database, turn, cells, tiles }
    }

    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.database.pattern.tiles()]
    }

    /// `places` has each tile's cell.
    pub fn state(&self, places: &Tiles) -> State {
        let cell_of = |tile: u8| usize::from(self.cells[usize::from(places[usize::from(tile)])]);
        State::new(self.tiles().iter().map(|&tile| cell_of(tile)), cell_of(0))
    }
}

/// Each tile's cell.
pub fn places(kind: Kind, board: &impl Packed) -> Tiles {
    let mut places = [0; _];
    (0..kind.geometry.shape.cells()).for_each(|cell| places[board.tile(cell)] = cell as u8);
    places
}

/// The views of the partitions that a search uses.
pub type Choice<'a> = [Vec<View<'a>>; PARTITIONS];

pub struct Catalogue<'a> {
    pub kind: Kind,
    pub views: Vec<View<'a>>,
    /// The views of each partition, the most compact first.
    partitions: Vec<Vec<usize>>,
}

impl<'a> Catalogue<'a> {
    /// `None` if the databases make up no partition.
    pub fn new(kind: Kind, databases: impl Iterator<Item = Database<'a>>) -> Option<Catalogue<'a>> {
        let mut images: BTreeMap<Cells, (Database<'a>, Turn, Option<usize>)> = BTreeMap::new();
        for database in databases {
            for (turn, image) in database.pattern.images(kind.geometry) {
                if image.region >> kind.blank & 1 == 1 {
                    images.entry(image.home).or_insert((database, turn, None));
                }
            }
        }
        let partitions = kind.partitions(&images.keys().copied().collect());
        let mut views = Vec::new();
        let mut view_of = |home: &Cells| {
            let (database, turn, index) = images.get_mut(home).expect("a partition is made of these homes");
            *index.get_or_insert_with(|| {
                views.push(View::new(kind, *database, *turn));
                views.len() - 1
            })
        };
        let partitions: Vec<_> = partitions.iter().map(|homes| homes.iter().map(&mut view_of).collect()).collect();
        (!partitions.is_empty()).then_some(Catalogue { kind, views, partitions })
    }

    pub fn offers_choice(&self) -> bool {
        self.partitions.len() > PARTITIONS
    }

    /// The most compact partitions.
    pub fn first(&self) -> Choice<'a> {
        self.choice(std::array::from_fn(|at| at % self.partitions.len()))
    }

    /// For each partition, how many nodes it would leave in place of this one, whose estimate is given. `None` if a
    /// table contradicts itself.
    pub fn weights(&self, board: &impl Packed, estimate: Moves) -> Result<Option<Vec<f32>>, TableError> {
        let places = places(self.kind, board);
        let distances = self.views.iter().map(|view| view.database.distance(view.state(&places)));
        let Some(distances) = distances.collect::<Result<Option<Vec<u8>>, _>>()? else { return Ok(None) };
        let sums =
            self.partitions.iter().map(|views| views.iter().map(|&view| i32::from(distances[view])).sum::<i32>());
        Ok(Some(sums.map(|sum| BRANCHING.powi(i32::from(estimate) - sum)).collect()))
    }

    /// The pair that promises the fewest nodes, given the [weights](Catalogue::weights) of a sample.
    pub fn best(&self, sample: &[Vec<f32>]) -> Result<Choice<'a>, TableError> {
        let best_with = |other: Option<usize>| {
            let mut costs = vec![0.0; self.partitions.len()];
            for weights in sample {
                let most = other.map_or(f32::MAX, |other| weights[other]);
                costs.iter_mut().zip(weights).for_each(|(cost, weight)| *cost += weight.min(most));
            }
            (0..costs.len()).min_by(|&one, &other| costs[one].total_cmp(&costs[other])).unwrap_or_default()
        };
        // The best one alone, and then each in turn the best beside the other.
        let mut pair = [best_with(None); PARTITIONS];
        for place in [1, 0, 1, 0] {
            pair[place] = best_with(Some(pair[1 - place]));
        }
        // The one that cuts off more goes first, and spares the other's lookups.
        let alone = |partition: usize| sample.iter().map(|weights| weights[partition]).sum::<f32>();
        if alone(pair[1]) < alone(pair[0]) {
            pair.reverse();
        }
        let mut choice = self.choice(pair);
        for view in choice.iter_mut().flatten() {
            view.database = view.database.checked_whole()?;
        }
        Ok(choice)
    }

    fn choice(&self, partitions: [usize; PARTITIONS]) -> Choice<'a> {
        partitions.map(|partition| self.partitions[partition].iter().map(|&view| self.views[view]).collect())
    }
}
