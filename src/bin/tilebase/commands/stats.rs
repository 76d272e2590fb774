use std::{io::Write, num::NonZeroUsize};

use anyhow::Result;
use console::style;
use tilebase::{Grid, Rules, Size, Stats};

use super::flags::{PuzzleFlags, RuleFlags};
use crate::{
    status::Status,
    write::{
        output,
        report::{Format, Report, Value},
        terminal,
    },
};

/// Print a puzzle's figures, its hardest boards, and how many boards are at each distance
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// csv and jsonl give only the histogram
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase stats
  tilebase stats --size 2x5 --format csv
  tilebase stats --size 4x4 --alike fringe --metric mtm
  tilebase stats --table 3x4.tbl";

const LABEL_WIDTH: usize = 18;

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = self.puzzle.setting(&Default::default(), threads)?.under(&self.rules)?;
        let goal = setting.only_goal()?;
        let stats = setting.engine.stats(&goal).map_err(|error| setting.advise_whole("stats", error));
        setting.search_line.clear();
        let (stats, mut bytes) = (stats?, Vec::new());
        if self.format == Format::Text {
            let width = terminal::width().min(100);
            write_figures(&mut bytes, &goal, &stats, width)?;
            write_bars(&mut bytes, &stats.histogram, width)?;
        } else {
            let report = Report::new(Some(self.format), "", &["distance", "boards"], false);
            bytes.extend(report.header().unwrap_or_default().bytes());
            for (distance, &boards) in (0..).zip(&stats.histogram) {
                report.record(&[distance, boards as i64].map(Value::Number), &mut bytes);
            }
        }
        output::print(bytes).map(|()| Status::Done)
    }
}

fn write_figures(bytes: &mut Vec<u8>, goal: &Grid, stats: &Stats<Grid>, width: usize) -> Result<()> {
    let (size, Rules { metric, alike }) = (goal.shape(), goal.rules());
    let spell = |board: &Grid| {
        if size.has_one_digit_tiles() { board.to_string().replace(' ', "") } else { format!("{board:#}") }
    };
    let mut hardest: Vec<String> = stats.hardest.iter().map(spell).collect();
    let unlisted = stats.histogram[stats.histogram.len() - 1] - hardest.len() as u64;
    hardest.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
    let boards = match Size::try_from(size) {
        Ok(size) if alike.is_none() && !goal.is_partial() => format!(", of {}", size.ranks()),
        _ => ", counting those that look alike as one".into(),
    };
    let across = (width.saturating_sub(LABEL_WIDTH) + 2) / (spell(goal).len() + 2);
    let hardest: Vec<String> = hardest.chunks(across.max(1)).map(|boards| boards.join("  ")).collect();
    let figures = [
        ("size", size.to_string()),
        ("goal", format!("{goal:#}")),
        ("metric", if goal.is_plain() { String::new() } else { metric.to_string() }),
        ("alike", alike.map(|labels| labels.to_string()).unwrap_or_default()),
        ("boards", format!("{} solvable{boards}", stats.boards)),
        ("mean distance", format!("{:.4}", stats.mean)),
        ("largest distance", (stats.histogram.len() - 1).to_string()),
        ("hardest boards", hardest.join(&format!("\n{:LABEL_WIDTH$}", ""))),
    ];
    figures
        .iter()
        .filter(|(_, figure)| !figure.is_empty())
        .try_for_each(|(label, figure)| Ok(writeln!(bytes, "{label:LABEL_WIDTH$}{figure}")?))
}

fn write_bars(bytes: &mut Vec<u8>, histogram: &[u64], width: usize) -> Result<()> {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let most = histogram.iter().copied().fold(1, u64::max);
    let digits = most.to_string().len().max("boards".len());
    let room = width.saturating_sub("distance".len() + digits + 4).max(1) as u64;
    writeln!(bytes, "\ndistance  {:>digits$}", "boards")?;
    for (distance, &boards) in histogram.iter().enumerate() {
        // Rounding up shows a sliver for even one board.
        let eighths = (boards * room * 8).div_ceil(most) as usize;
        let bar = "█".repeat(eighths / 8) + PARTS[eighths % 8];
        writeln!(bytes, "{distance:>8}  {boards:>digits$}  {}", style(bar).cyan())?;
    }
    Ok(())
}
