use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Result;
use tilebase::{Board, Order, Path};

use super::{
    collect::{Puzzle, collect},
    flags::{InputFlags, MOVES_HELP, Moves, PuzzleFlags},
    setting::Setting,
    solvers::Solvers,
};
use crate::{
    status::Status,
    write::{
        destination::Destination,
        moves::spell,
        output::{self, counted, file_name},
        sheet::{Panel, Section, Sheet},
    },
};

/// Draw boards on one SVG sheet to print, with or without their solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("keep_going", |flag| flag.hide(true)))]
pub struct Args {
    /// Draw each board's optimal steps, with the moved tile marked
    #[arg(long)]
    solve: bool,

    #[arg(long, value_enum, default_value_t, help = MOVES_HELP, requires = "solve")]
    moves: Moves,

    /// The file, which is replaced only once the new one is whole
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    input: InputFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase draw --solve 413025786 -o answer.svg
  tilebase sample --distance 4..9 --per-distance 2 --seed 1 | tilebase draw -o exercises.svg";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = Setting::new(&self.puzzle.goal, &self.puzzle.tables, self.input.spelling())?;
        let destination = Destination::new(&self.output, false)?;
        for input in self.puzzle.tables.iter().cloned().chain(self.input.input.iter().map(PathBuf::from)) {
            anyhow::ensure!(!destination.overwrites(&input), "the sheet would overwrite {}", file_name(&input));
        }
        let options = self.input.options(setting.size, setting.has_goal());
        let puzzles = collect(&options, &self.input.input, 1000, "a sheet takes at most 1,000 boards")?;
        let size = puzzles[0].start.size();
        let goal = setting.goal(size)?;

        let sections = if self.solve {
            let solvers = Solvers::new(&setting, threads)?;
            let solved = |(number, puzzle): (usize, &Puzzle)| {
                let order = if self.moves == Moves::Tile { Order::default().opposite() } else { Order::default() };
                let path = solvers
                    .for_goal(&puzzle.goal.unwrap_or(goal))?
                    .solutions(&puzzle.start, order)?
                    .next()
                    .transpose()?;
                Ok(self.steps(number, puzzle.start, path))
            };
            (1..).zip(&puzzles).map(solved).collect::<Result<_>>()?
        } else {
            exercises(&puzzles, goal)
        };
        let sheet = Sheet::new(size, sections);
        if !sheet.fits_one_page() {
            output::tell("the sheet is longer than a page; draw fewer boards at a time to print them");
        }
        destination.write(|file| Ok(write!(file, "{sheet}")?))?;
        Ok(Status::Done)
    }

    fn steps(&self, number: usize, start: Board, path: Option<Path>) -> Section {
        let mut panels = vec![Panel { caption: "start".into(), board: start, moved: None }];
        let Some(path) = path else { return Section { heading: format!("Board {number}: no solution"), panels } };
        for (step, ((before, board), &direction)) in
            (1..).zip(path.boards().zip(path.boards().skip(1)).zip(path.iter()))
        {
            let caption = format!("{step}: {}", spell(&before, direction, self.moves.notation()));
            panels.push(Panel { caption, board, moved: Some(before.blank()) });
        }
        let what_moves = match self.moves {
            _ if path.is_empty() => "",
            Moves::Blank => " of the blank",
            Moves::Tile | Moves::Numbers => " of the marked tiles",
        };
        Section { heading: format!("Board {number}: {}{what_moves}", counted(path.len() as u64, "move")), panels }
    }
}

/// Each goal, and under it the boards that follow each other with that goal.
fn exercises(puzzles: &[Puzzle], common: Board) -> Vec<Section> {
    let mut numbers = 1..;
    let section = |puzzles: &[Puzzle]| {
        let goal = Panel { caption: "goal".into(), board: puzzles[0].goal.unwrap_or(common), moved: None };
        let starts = puzzles.iter().zip(&mut numbers).map(|(puzzle, number)| Panel {
            caption: format!("{number}."),
            board: puzzle.start,
            moved: None,
        });
        Section {
            heading: "Slide the tiles until they match the goal".into(),
            panels: [goal].into_iter().chain(starts).collect(),
        }
    };
    puzzles.chunk_by(|first, next| first.goal == next.goal).map(section).collect()
}
