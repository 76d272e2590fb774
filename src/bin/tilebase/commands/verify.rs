use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, Result};
use tilebase::{Board, TableError};

use super::{
    Status,
    shared::{output, solvers::map_table, terminal},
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
            Ok(goal) => {
                let size = goal.size();
                output::print(format!(
                    "{name}: exact for all {} boards of {size}, with the goal {goal:#}\n",
                    size.ranks()
                ))?;
                Ok(Status::Done)
            }
            Err(error @ (TableError::Io(_) | TableError::OutOfMemory { .. })) => Err(error).context(name),
            Err(error) => {
                output::tell(format_args!("{name}: {error}"));
                Ok(Status::NegativeVerdict)
            }
        }
    }

    fn prove(&self, threads: Option<NonZeroUsize>) -> Result<Board, TableError> {
        let table = map_table(&self.file)?;
        let size = table.goal().size();
        let bar = terminal::progress_bar(size.ranks().into(), size.cells() > 10).with_message("proving");
        table.verify_with(threads, |ranks| bar.inc(ranks))?;
        Ok(table.goal())
    }
}
