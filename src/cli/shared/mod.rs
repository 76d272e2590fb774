//! What several subcommands have in common.

pub mod batch;
pub mod destination;
pub mod flags;
pub mod output;
pub mod question;
pub mod report;
pub mod solvers;
pub mod terminal;
