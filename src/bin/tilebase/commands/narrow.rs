//! A batch of a shape that has a `Size`.

use std::ops::Deref;

use anyhow::{Result, bail};
use tilebase::{Size, Tiles};

use crate::read;

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub size: Size,
    pub cells: &'a [u8],
    any: read::Batch<'a>,
}

impl<'a> Batch<'a> {
    pub fn new(any: read::Batch<'a>) -> Result<Batch<'a>> {
        let size = any.shape.try_into()?;
        let Tiles::Narrow(cells) = any.tiles else { bail!("{size} has one-byte tiles") };
        Ok(Batch { size, cells, any })
    }

    pub fn pieces(self, len: usize) -> impl Iterator<Item = Batch<'a>> {
        self.any.pieces(len).flat_map(Batch::new)
    }

    pub fn start(&self, index: usize) -> &'a [u8] {
        narrow(self.any.start(index))
    }

    pub fn goal(&self, index: usize) -> Option<&'a [u8]> {
        self.any.goal(index).map(narrow)
    }
}

fn narrow(tiles: Tiles<'_>) -> &[u8] {
    if let Tiles::Narrow(cells) = tiles { cells } else { &[] }
}

impl<'a> Deref for Batch<'a> {
    type Target = read::Batch<'a>;

    fn deref(&self) -> &read::Batch<'a> {
        &self.any
    }
}
