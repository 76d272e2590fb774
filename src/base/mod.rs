//! What the system gives: instructions, threads, memory, files and random numbers. Nothing here knows the puzzle.

pub mod cpu;
#[cfg(feature = "std")]
pub mod draft;
#[cfg(feature = "std")]
pub mod memory;
#[cfg(feature = "std")]
pub mod parallel;
#[cfg(feature = "std")]
pub mod random;
