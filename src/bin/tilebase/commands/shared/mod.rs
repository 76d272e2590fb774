//! What several subcommands have in common.

pub mod batch;
pub mod flags;
pub mod question;
pub mod report;
pub mod solvers;

pub use crate::write::{output, terminal};
