//! Pattern databases: the distance of every placing of a group of tiles, counting only those tiles' moves.
//!
//! A state is a [plane](planes), which says where the tiles and the blank are, and an [order](orders), which says which
//! tile is which. Every move of a pattern's tile changes its distance by exactly one, so a table keeps only bit 1 of
//! the distance: that tells a rise from a fall. `docs/pattern-format.md` specifies the bits.

pub mod geometry;
pub mod lookup;
pub mod orders;
pub mod partition;
pub mod planes;
mod shuffle;
pub mod sweep;
#[cfg(test)]
mod tests;
mod transpose;
