//! The full table, for up to 12 cells: generating it, ranking boards, its answers and its proof. The `no_std` core.

#[cfg(feature = "std")]
mod counts;
mod file;
#[cfg(feature = "std")]
mod generate;
mod header;
pub mod kernel;
#[cfg(feature = "std")]
mod owned;
mod payload;
#[cfg(feature = "std")]
mod proof;
pub mod solve;

pub use file::Table;
#[cfg(feature = "std")]
pub use payload::Payload;
#[cfg(feature = "std")]
pub use solve::{Sampler, Stats};
pub use solve::{Solutions, Solver, distance};
