use std::{num::NonZeroUsize, ops::ControlFlow, path::PathBuf};

use anyhow::{Result, ensure};
use tilebase::{Boards, Grid, Labels, Metric, Move, Order};

use super::{
    collect::collect,
    flags::{InputFlags, LimitFlags, MOVES_HELP, Moves, PuzzleFlags, RuleFlags},
    setting::Setting,
};
use crate::{
    status::Status,
    write::{
        destination::Destination,
        moves::{Stage, stages},
        output::{self, counted, file_name},
        sheet::{Section, Sheet},
    },
};

/// More would make a file that no viewer opens.
const MOST_CELLS: usize = 2_000_000;

/// Draw boards on one SVG sheet to print, with or without their solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("keep_going", |flag| flag.hide(true)))]
#[command(group = clap::ArgGroup::new("solved").args(["solve", "effort", "time_limit"]).multiple(true))]
pub struct Args {
    /// Draw each board's optimal steps, with the moved tile marked; --effort and --time-limit imply it
    #[arg(long)]
    solve: bool,

    #[arg(long, value_enum, default_value_t, help = MOVES_HELP, requires = "solved")]
    moves: Moves,

    /// The file, which is replaced only once the new one is whole
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    limit: LimitFlags,

    #[command(flatten)]
    input: InputFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase draw --solve 413025786 -o answer.svg
  tilebase sample --distance 4..9 --per-distance 2 --seed 1 | tilebase draw -o exercises.svg";

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = self.puzzle.setting(&self.input.options(), threads)?.under(&self.rules)?;
        let destination = Destination::new(&self.output, false)?;
        for input in self.puzzle.tables.iter().cloned().chain(self.input.input.iter().map(PathBuf::from)) {
            ensure!(!destination.overwrites(&input), "the sheet would overwrite {}", file_name(&input));
        }
        let options = setting.options(&self.input);
        let puzzles = collect(&options, &self.input.input, 1000, "a sheet takes at most 1,000 boards")?;
        let puzzles: Vec<[Grid; 2]> =
            puzzles.into_iter().map(|puzzle| setting.with_goal(puzzle)).collect::<Result<_>>()?;
        check_cells(puzzles.iter().map(|[start, _]| start.shape().cells()).sum())?;

        for (number, _) in (1..).zip(&puzzles).filter(|(_, [start, goal])| !start.can_reach(goal)) {
            output::tell(format_args!("board {number} is unsolvable: no moves take it to its goal"));
        }
        let solves = self.solve || self.limit.is_given();
        let sections = if solves { self.solutions(&setting, puzzles)? } else { exercises(&puzzles) };
        let sheet = Sheet::new(&sections);
        if let Some([width, height]) = sheet.large_paper() {
            output::tell(format_args!(
                "a board is larger than a page; to be legible it needs {width:.0} by {height:.0} mm"
            ));
        }
        if self.output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            output::tell(format_args!(
                "{} gets SVG, whatever its name; name it .svg, and print it from a browser",
                file_name(&self.output)
            ));
        }
        destination.write(|file| Ok(write!(file, "{sheet}")?))?;
        Ok(Status::Done)
    }

    fn solutions(&self, setting: &Setting<'_>, puzzles: Vec<[Grid; 2]>) -> Result<Vec<Section>> {
        let order = if self.moves == Moves::Tile { Order::default().opposite() } else { Order::default() };
        let mut cells = 0;
        let section = |(number, [start, goal]): (usize, [Grid; 2])| {
            setting.search_line.begin_whole(start.shape(), self.limit.limit());
            let (ask, mut path, mut lower) = (self.limit.ask().with_path(order), None, 0);
            let answered = setting.engine.answer_whole(Boards::one(&start, &goal)?, ask, |_, reply| {
                (path, lower) = (reply.path.map(<[Move]>::to_vec), reply.bounds.map_or(0, |bounds| bounds.lower));
                ControlFlow::Continue(())
            });
            setting.search_line.clear();
            answered.map_err(|error| setting.advise(error).context(format!("board {number}")))?;
            cells += start.shape().cells() * (1 + path.as_ref().map_or(0, |path| goal.metric().length(path)));
            check_cells(cells)?;
            Ok(self.steps(number, start, goal.metric(), path.as_deref(), lower))
        };
        (1..).zip(puzzles).map(section).collect()
    }

    fn steps(&self, number: usize, start: Grid, metric: Metric, path: Option<&[Move]>, lower: u32) -> Section {
        let (length, noun) =
            (metric.length(path.unwrap_or_default()), if metric == Metric::Mtm { "slide" } else { "move" });
        let mut summary = match (path, self.moves) {
            (None, _) => "no solution".into(),
            (Some([]), _) => counted(0_u8, noun),
            (_, Moves::Blank) => counted(length as u64, noun) + " of the blank",
            _ => counted(length as u64, noun) + " of the marked tiles",
        };
        if length > lower as usize {
            summary += &format!("; the least is {lower} or more");
        }
        let panels = stages(start, path.unwrap_or_default(), metric, self.moves.notation()).collect();
        Section { heading: format!("Board {number}: {summary}"), panels }
    }
}

fn check_cells(cells: usize) -> Result<()> {
    ensure!(cells <= MOST_CELLS, "a sheet takes at most 2,000,000 cells, in all of its boards and steps");
    Ok(())
}

/// Each goal, and under it the boards that follow each other with that goal.
fn exercises(puzzles: &[[Grid; 2]]) -> Vec<Section> {
    let mut numbers = 1..;
    let section = |puzzles: &[[Grid; 2]]| {
        let goal = &puzzles[0][1];
        let starts =
            puzzles.iter().zip(&mut numbers).map(|([start, _], number)| Stage::of(format!("{number}."), start));
        let labels = goal.rules().alike.as_ref().and_then(Labels::cells).map(|labels| {
            let mut panel = Stage::of("labels".into(), goal);
            panel
                .cells
                .iter_mut()
                .zip(labels)
                .filter(|(cell, _)| **cell != Grid::ANY)
                .for_each(|(cell, it)| *cell = *it);
            panel
        });
        let heading = if labels.is_some() { "; tiles with one label may swap" } else { "" };
        Section {
            heading: format!("Slide the tiles until they match the goal{heading}"),
            panels: [Stage::of("goal".into(), goal)].into_iter().chain(labels).chain(starts).collect(),
        }
    };
    puzzles.chunk_by(|[_, goal], [_, next]| goal == next).map(section).collect()
}
