//! What the system gives: instructions, threads, memory, time, files and random numbers. Nothing here knows the puzzle.

#[cfg(feature = "std")]
pub mod allowance;
#[cfg(feature = "std")]
pub mod clock;
pub mod cpu;
#[cfg(feature = "std")]
pub mod draft;
#[cfg(feature = "std")]
pub mod lanes;
#[cfg(feature = "std")]
pub mod memory;
#[cfg(feature = "std")]
pub mod parallel;
#[cfg(feature = "std")]
pub mod random;
