use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::flags::{PuzzleFlags, identifier};
use crate::{
    export::{self, Form},
    status::Status,
    write::{destination::Destination, output::file_name},
};

/// Write the table for other tools and languages
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to write
    #[arg(long = "as", value_enum)]
    form: Form,

    /// The file, which is replaced only once the new one is whole
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// For c: the start of every name, as in PREFIX_distance [default: tilebase]
    #[arg(long, value_parser = identifier)]
    prefix: Option<String>,

    #[command(flatten)]
    puzzle: PuzzleFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase export --as html -o puzzle.html
  tilebase export --as c --goal snail --prefix snail -o snail.h
  tilebase export --as npy --table 3x4.tbl -o 3x4.npy";

impl Args {
    pub fn run(&self) -> Result<Status> {
        ensure!(self.prefix.is_none() || self.form == Form::C, "--prefix is only for --as c");
        let setting = self.puzzle.setting(&Default::default(), None)?;
        // Before a missing table is reported, which would be made in vain.
        setting.size.map_or(Ok(()), |shape| self.form.check_size(shape))?;
        let solver = setting.full_table("export")?;
        let prefix = self.prefix.as_deref().unwrap_or("tilebase");
        let destination = Destination::new(&self.output, self.form.is_binary())?;
        for table in &self.puzzle.tables {
            ensure!(!destination.overwrites(table), "the export would overwrite its own table, {}", file_name(table));
        }
        destination.write(|file| export::write(self.form, &solver, prefix, file))?;
        Ok(Status::Done)
    }
}
