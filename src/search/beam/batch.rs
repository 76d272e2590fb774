//! A few nodes of a level, which are worked on together in the fastest cache.

use std::sync::Mutex;

use super::{
    cost::Key,
    layout::{Layout, Node},
    room,
};
use crate::{base::parallel::lock, error::Error};

/// The most nodes in a batch. A byte names any of their children.
pub const BATCH: usize = 64;

pub struct Batch {
    /// The place of its first node in the level.
    pub first: usize,
    pub count: usize,
    /// From one node to the next.
    pub len: usize,
    /// With room after the last node.
    pub bytes: Vec<u8>,
}

impl Batch {
    /// The place after its last node.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.first + self.count
    }

    #[inline(always)]
    pub fn node(&self, index: usize) -> &Node {
        self.bytes[index * self.len..].first_chunk().expect("there is room after the last node")
    }

    #[inline(always)]
    pub fn node_mut(&mut self, index: usize) -> &mut Node {
        self.bytes[index * self.len..].first_chunk_mut().expect("there is room after the last node")
    }
}

/// What is noted of each node of a batch as it is made.
pub struct Notes {
    pub keys: [Key; BATCH],
    /// The blank's spot.
    pub blanks: [u32; BATCH],
    /// The set of onward moves.
    pub moves: [u32; BATCH],
    /// A bit for each that has all tiles home.
    pub done: u64,
}

impl Notes {
    pub const EMPTY: Notes = Notes { keys: [0; _], blanks: [0; _], moves: [0; _], done: 0 };
}

/// Batches whose nodes have had their children. The latest is used first, so a level is written where the one before
/// was just read, which is still in the cache.
#[derive(Default)]
pub struct Spares(Mutex<Vec<Batch>>);

impl Spares {
    /// An empty batch that starts at this place.
    pub fn take(&self, layout: Layout, first: usize) -> Result<Batch, Error> {
        let (spare, len) = (lock(&self.0).pop(), layout.len());
        let bytes = spare.map_or_else(|| room::filled(BATCH * len + size_of::<Node>(), 0), |spare| Ok(spare.bytes))?;
        Ok(Batch { first, count: 0, len, bytes })
    }

    /// Keeps a batch's room for later.
    pub fn give(&self, batch: Batch) -> Result<(), Error> {
        room::push(&mut lock(&self.0), batch)
    }
}
