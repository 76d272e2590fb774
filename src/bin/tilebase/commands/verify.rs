use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, Result};
use tilebase::{Error, TableError};

use super::setting::map_table;
use crate::{
    status::Status,
    write::{output, terminal::TableBar},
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
            Err(error @ Error::Table(TableError::Io(_) | TableError::Changed | TableError::OutOfMemory { .. })) => {
                Err(error).context(name)
            }
            Err(error) => {
                output::tell(format_args!("{name}: {error}"));
                Ok(Status::NegativeVerdict)
            }
        }
    }

    fn prove(&self, threads: Option<NonZeroUsize>) -> Result<String, Error> {
        let mut bar = TableBar::new("proving");
        map_table(&self.file)?.verify(threads, |progress| bar.show(progress))
    }
}
