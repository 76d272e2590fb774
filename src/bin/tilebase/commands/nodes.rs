use std::{io::Write, num::NonZeroUsize};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::{Batch, Error, Heuristic, Nodes, Shape};

use super::{
    batch::{BatchFlags, BatchRun},
    other_goal,
    records::Records,
    setting::Setting,
};
use crate::{
    run::{Answers, Pace, Question},
    status::Status,
    write::report::{Report, Value},
};

/// Print the fewest and the most nodes that A* can expand for each board
///
/// The fewest are the boards with g + h under the distance. The most are those with g + h at most the distance, other
/// than the goal.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The estimate h, which never counts the blank
    #[arg(long, default_value_t, value_parser = heuristic_parser())]
    heuristic: Heuristic,

    #[command(flatten)]
    batch: BatchFlags,
}

const EXAMPLES: &str = "\
Examples:
  tilebase nodes 867254301
  tilebase nodes --goal snail --heuristic misplaced 283164705
  tilebase nodes --annotate reports.csv";

fn heuristic_parser() -> impl TypedValueParser<Value = Heuristic> {
    PossibleValuesParser::new(Heuristic::ALL.iter().map(|it| it.name())).try_map(|name| name.parse::<Heuristic>())
}

impl Args {
    pub fn run(&self, threads: Option<NonZeroUsize>) -> Result<Status> {
        let setting = &self.batch.setting(threads)?;
        setting.search_line.give_no_advice();
        let report = self.batch.report(&["estimate", "distance", "fewest", "most"]);
        let question = &Count { heuristic: self.heuristic, setting, report: report.as_ref() };
        BatchRun { question, setting, report: question.report, answer_column: None, threads }
            .run(&self.batch.input)
            .inspect(other_goal::tell)
            .map(Status::from)
    }
}

struct Count<'a> {
    heuristic: Heuristic,
    setting: &'a Setting<'a>,
    report: Option<&'a Report>,
}

impl Question for Count<'_> {
    fn answer(&self, batch: Batch<'_>, answers: &mut Answers<'_, '_>) -> Result<()> {
        let (setting, records) = (self.setting, self.setting.records(batch)?);
        other_goal::count(&records, &mut answers.tally)?;
        for index in 0..batch.len() {
            let (start, goal) = records.grids(index)?;
            let counted = setting.engine.nodes(&start, &goal, self.heuristic);
            setting.search_line.clear();
            match counted {
                Ok(nodes) => self.write(&records, index, nodes, &mut answers.bytes)?,
                Err(error @ Error::TooManyNodes { .. }) => {
                    answers.refuse(batch, index, setting.advise(error).to_string())?;
                }
                Err(error) => return Err(setting.advise(error)),
            }
            // The next may take long.
            answers.flush()?;
        }
        Ok(())
    }

    /// Each board has all the memory, so that no refusal depends on the threads.
    fn pace(&self, _shape: Shape) -> Pace {
        Pace::Alone
    }
}

impl Count<'_> {
    fn write(&self, records: &Records<'_>, index: usize, nodes: Nodes, bytes: &mut Vec<u8>) -> Result<()> {
        let Some(report) = self.report else { return Ok(writeln!(bytes, "{nodes}")?) };
        let [fewest, most] =
            [nodes.fewest, nodes.most].map(|count| count.map_or(Value::Null, |it| Value::Number(it.cast_signed())));
        let values = [Value::Number(nodes.estimate.into()), Value::distance(nodes.distance), fewest, most];
        report.answer(records.tiles(index), &values, records.batch.origin(index), bytes);
        Ok(())
    }
}
