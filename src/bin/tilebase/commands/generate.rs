use std::{num::NonZeroUsize, ops::ControlFlow, path::PathBuf};

use anyhow::Result;
use tilebase::{PatternTable, Size, Table};

use super::{flags::GoalFlags, setting::Setting};
use crate::{
    status::Status,
    write::{destination::Destination, terminal},
};

/// Search every board of a size, and save the table of their distances from a goal; for 4x4, tables that speed up searches
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file, which is replaced only once the new table is whole; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    goal: GoalFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase generate --goal snail -o snail.tbl
  tilebase generate --size 3x4 -o 3x4.tbl
  tilebase generate --size 4x4 -o 4x4.tbl";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = Setting::new(&self.goal, &[], Default::default())?;
        let size = setting.assumed_size();
        let goal = setting.goal(size)?;
        let destination = Destination::new(&self.output, true)?;
        let bar = terminal::progress_bar(1, size.cells() > 10);
        let save = |bytes: &[u8]| {
            bar.set_message("saving    ");
            destination.write(|file| Ok(file.write_all(bytes)?)).map(|()| Status::Done)
        };

        if size == Size::FIFTEEN_PUZZLE {
            bar.set_message("generating");
            let table = PatternTable::generate_with(&goal, threads, |progress| {
                terminal::show_generating(&bar, progress);
                ControlFlow::Continue(())
            })?;
            return save(table.as_bytes());
        }
        bar.set_length(u64::from(size.ranks() / 2));
        let table = Table::generate_with(&goal, threads, |depth, boards| {
            bar.set_message(format!("depth {depth:>2}  "));
            bar.inc(boards);
        })?;
        save(table.as_bytes())
    }
}
