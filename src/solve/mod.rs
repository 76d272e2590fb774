//! What a full table answers: distances, paths, their number, samples and statistics.

mod best;
pub mod builtin;
#[cfg(feature = "std")]
mod count;
mod error;
#[cfg(feature = "std")]
pub mod pairs;
pub mod path;
#[cfg(feature = "std")]
pub mod routes;
#[cfg(feature = "std")]
pub mod sample;
mod solutions;
pub mod solver;
#[cfg(feature = "std")]
mod stats;
mod walk;

pub use error::Error;
pub use path::{Notation, Order, OrderError, Path};
pub use solutions::Solutions;
pub use solver::{Solver, distance};
#[cfg(feature = "std")]
pub use {sample::Sampler, stats::Stats};
