use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Result;
use tilebase::{Board, Size, Table, internal::Spelling};

use super::{
    Status,
    shared::{flags::GoalFlags, terminal},
};
use crate::write::destination::Destination;

/// Search every board of a size, and save the table of their distances from a goal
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
  tilebase generate --size 3x4 -o 3x4.tbl";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let spelling = Spelling::default();
        let size = self.goal.settled_size(None, &spelling)?.unwrap_or(Size::EIGHT_PUZZLE);
        let goal = self.goal.board(size, &spelling)?.unwrap_or(Board::standard(size));
        let destination = Destination::new(&self.output, true)?;

        let bar = terminal::progress_bar(u64::from(size.ranks() / 2), size.cells() > 10);
        let table = Table::generate_with(&goal, threads, |depth, boards| {
            bar.set_message(format!("depth {depth:>2}"));
            bar.inc(boards);
        })?;
        bar.set_message("saving  ");
        destination.write(|file| Ok(file.write_all(table.as_bytes())?))?;
        Ok(Status::Done)
    }
}
