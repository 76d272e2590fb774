use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Result;
use tilebase::TableFile;

use super::{
    flags::{GoalFlags, RuleFlags},
    setting::Setting,
};
use crate::{
    status::Status,
    write::{destination::Destination, terminal::TableBar},
};

/// Search every board of a size, and save the table of their distances from a goal; for 14 to 25 cells, tables that speed up searches
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file, which is replaced only once the new table is whole; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    goal: GoalFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase generate --goal snail -o snail.tbl
  tilebase generate --size 3x4 -o 3x4.tbl
  tilebase generate --size 4x4 -o 4x4.tbl
  tilebase generate --size 4x4 --metric mtm -o 4x4-mtm.tbl
  tilebase generate --size 5x5 -o 5x5.tbl";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = Setting::new(&self.goal, &[], &Default::default(), threads)?.under(&self.rules)?;
        let goal = setting.only_goal()?;
        let destination = Destination::new(&self.output, true)?;
        let mut bar = TableBar::new("generating");
        let table = TableFile::generate(&goal, threads, |progress| bar.show(progress))?;
        bar.rename("saving    ");
        destination.write(|file| Ok(file.write_all(table.as_bytes())?)).map(|()| Status::Done)
    }
}
