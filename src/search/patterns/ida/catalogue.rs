//! The partitions at hand for one kind of goal.

use std::collections::BTreeMap;

use super::node::{Packed, Tiles};
use crate::{
    puzzle::turn::Turn,
    search::patterns::database::{
        geometry::{self, Cells},
        lookup::{Database, State},
        orders::MAX_TILES,
        partition::Kind,
    },
};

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
pub type Choice<'a> = Vec<Vec<View<'a>>>;

pub struct Catalogue<'a> {
    pub kind: Kind,
    pub views: Vec<View<'a>>,
    /// The views of each partition, the most compact first.
    pub partitions: Vec<Vec<usize>>,
}

impl<'a> Catalogue<'a> {
    /// `None` if the databases make up no partition.
    pub fn new(kind: Kind, databases: impl Iterator<Item = Database<'a>>) -> Option<Catalogue<'a>> {
        if kind.geometry.is_fifteen() {
            return Catalogue::fixed(kind, &Vec::from_iter(databases));
        }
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

    /// The best pair of 4x4 that the databases make up. All the views of a partition have one turn.
    fn fixed(kind: Kind, databases: &[Database<'a>]) -> Option<Catalogue<'a>> {
        kind.fixed_partitions().into_iter().rev().find_map(|pair| {
            let (mut views, mut partitions) = (Vec::new(), Vec::new());
            for (turn, patterns) in pair {
                partitions.push((views.len()..).take(patterns.len()).collect());
                for pattern in patterns {
                    views.push(View::new(kind, *databases.iter().find(|it| it.pattern == pattern)?, turn));
                }
            }
            Some(Catalogue { kind, views, partitions })
        })
    }

    /// The most compact two, or the only one.
    pub fn first(&self) -> Choice<'a> {
        self.choice(0..self.partitions.len().min(2))
    }

    pub fn choice(&self, partitions: impl IntoIterator<Item = usize>) -> Choice<'a> {
        let views = |partition: usize| self.partitions[partition].iter().map(|&view| self.views[view]).collect();
        partitions.into_iter().map(views).collect()
    }
}
