//! What a full table answers: distances, paths, their number, samples and statistics.

mod best;
pub mod builtin;
#[cfg(feature = "std")]
mod count;
#[cfg(feature = "std")]
pub mod pairs;
#[cfg(feature = "std")]
pub mod routes;
#[cfg(feature = "std")]
pub mod sample;
mod solutions;
pub mod solver;
#[cfg(feature = "std")]
mod stats;
mod walk;

pub use solutions::Solutions;
pub use solver::{Solver, distance};
#[cfg(feature = "std")]
pub use {sample::Sampler, stats::Stats};
