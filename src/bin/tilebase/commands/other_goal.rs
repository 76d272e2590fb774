//! The note that a set in which no board is solvable may be meant for another goal.

use anyhow::Result;
use tilebase::Grid;

use super::records::Records;
use crate::{
    run::Outcome,
    write::{output, printer::Tally},
};

/// The first places of the tally count the batches that speak against each.
const GOALS: [&str; 2] = ["blank-first", "snail"];
const UNSOLVABLE_BOARDS: usize = GOALS.len();
/// So many boards nearly always have a solvable one, which spares a look at the rest.
const FIRST_FEW: usize = 16;

pub fn count(records: &Records<'_>, tally: &mut Tally) -> Result<()> {
    if !tally[..GOALS.len()].contains(&0) {
        return Ok(());
    }
    let batch = records.batch;
    let is_solvable = |index: usize| records.grids(index).is_ok_and(|(start, goal)| start.can_reach(&goal));
    if batch.has_goals || (0..batch.len().min(FIRST_FEW)).any(is_solvable) || records.solvable()?.contains(&true) {
        tally[..GOALS.len()].iter_mut().for_each(|against| *against += 1);
        return Ok(());
    }
    // Boards that miss one goal all reach the same others.
    let start = records.grids(0)?.0;
    for (against, name) in tally.iter_mut().zip(GOALS) {
        *against += u64::from(Grid::named(name, batch.shape).is_none_or(|goal| !start.can_reach(&goal)));
    }
    tally[UNSOLVABLE_BOARDS] += batch.len() as u64;
    Ok(())
}

pub fn tell(Outcome { tally, is_cut_off, .. }: &Outcome) {
    let fitting = GOALS.iter().zip(tally).filter(|&(_, &against)| against == 0);
    let flags: Vec<String> = fitting.map(|(name, _)| format!("--goal {name}")).collect();
    if tally[UNSOLVABLE_BOARDS] > 1 && !flags.is_empty() && !is_cut_off {
        output::tell(format_args!("no board can reach the goal, but all would with {}", flags.join(" or ")));
    }
}
