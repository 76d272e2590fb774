//! Ends a program together with all that it started, also when we are interrupted.
//!
//! A `Guardian` starts programs. Each is the head of a `Family`, and dropping that ends all its processes.

#![allow(unsafe_code, reason = "the standard library can end only one process")]

#[cfg(target_os = "linux")]
mod orphans;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::Guardian;
#[cfg(windows)]
pub use windows::Guardian;
