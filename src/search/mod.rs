//! What follows from distances: paths, their number, grades, samples and statistics.

#[cfg(feature = "std")]
mod count;
#[cfg(feature = "std")]
mod grade;
mod path;
#[cfg(feature = "cli")]
pub mod routes;
#[cfg(feature = "std")]
mod sample;
mod solutions;
#[cfg(feature = "std")]
mod stats;
#[cfg(feature = "std")]
mod submission;
mod walk;

pub use path::{Notation, Order, OrderError, Path};
pub use solutions::Solutions;
#[cfg(feature = "std")]
pub use {
    grade::{Grade, Verdict},
    sample::Sampler,
    stats::Stats,
};
