//! One way in for every size. `docs/architecture.md` says which back end serves what.

mod ask;
mod check;
mod file;
mod guard;
mod hint;
mod lookup;
mod made;
mod nodes;
mod owner;
mod per_distance;
mod plans;
mod questions;
mod race;
mod sample;
mod search;
mod short;
mod shorten;
mod solutions;
mod stats;

pub use ask::{Ask, Distances, Reply};
pub use file::TableFile;
pub use owner::Engine;
pub use sample::Samples;
pub use shorten::{Shortened, Stretch};
