use std::{num::NonZeroUsize, ops::ControlFlow, path::PathBuf};

use anyhow::{Context, Result};
use tilebase::{AnyTable, Error, TableError};

use super::setting::map_table;
use crate::{
    status::Status,
    write::{output, terminal},
};

/// Prove that every distance in a table is exact; exit 1 if it is damaged, wrong or no table
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tilebase verify 3x4.tbl")]
pub struct Args {
    /// The table
    file: PathBuf,
}

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let name = output::file_name(&self.file);
        match self.prove(threads) {
            Ok(finding) => output::print(format!("{name}: {finding}\n")).map(|()| Status::Done),
            Err(error @ Error::Table(TableError::Io(_) | TableError::OutOfMemory { .. })) => Err(error).context(name),
            Err(error) => {
                output::tell(format_args!("{name}: {error}"));
                Ok(Status::NegativeVerdict)
            }
        }
    }

    fn prove(&self, threads: Option<NonZeroUsize>) -> Result<String, Error> {
        match map_table(&self.file)? {
            AnyTable::Full(table) => {
                let (goal, size) = (table.goal(), table.goal().size());
                let bar = terminal::progress_bar(size.ranks().into(), size.cells() > 10).with_message("proving");
                table.verify_with(threads, |ranks| bar.inc(ranks))?;
                Ok(format!("exact for all {} boards of {size}, with the goal {goal:#}", size.ranks()))
            }
            AnyTable::Patterns(table) => {
                let bar = terminal::progress_bar(1, true).with_message("generating again");
                table.verify_with(threads, |progress| {
                    terminal::show_generating(&bar, progress);
                    ControlFlow::Continue(())
                })?;
                Ok("exact for 4x4, byte for byte as generating it gives".into())
            }
        }
    }
}
