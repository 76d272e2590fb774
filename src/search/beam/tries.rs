//! The tries that make up one rung of a ladder.

use super::{
    plan::{self, Plan},
    point::sides,
    position::Position,
    search::Beam,
};
use crate::{
    error::Error,
    puzzle::{Grid, Move},
    search::Report,
};

const MOST_TRIES: u32 = 8;
/// On a board of more cells, whose tiles are further from home in the mean, the first rung has no time for beams.
const HASTY_CELLS: i32 = 2500;
const HASTY_STEPS: i32 = 3;

/// The shortest path of a rung's tries. The first rung always finds one.
pub fn shortest(
    start: &Grid,
    goal: &Grid,
    rung: u32,
    beam: Beam<'_>,
    report: &mut Report<'_>,
) -> Result<Option<Vec<Move>>, Error> {
    let size = sides(goal.shape());
    let position = |from: &Grid, to: &Grid| {
        let whole = Position::new(size, from.tiles(), to.tiles())?;
        if plan::is_small(size) { Ok(whole) } else { whole.cropped() }
    };
    let steps = position(start, goal)?.steps().max(1);
    let is_hasty = rung == 0 && size.area() > HASTY_CELLS && steps > HASTY_STEPS * size.area();
    // A large board that is far nearer than a shuffled one takes little time, and luck matters more there than width.
    let nearness = if rung == 0 || plan::is_small(size) { 1 } else { size.area() * size.steps() / 3 / steps };
    let (tries, mut best) = ((nearness as u32 / 2).clamp(1, MOST_TRIES), None);
    for count in 0..tries {
        // Beams from the two ends go wrong in different places.
        let is_backward = (rung + count) % 2 == 1;
        let position = if is_backward { position(goal, start) } else { position(start, goal) }?;
        let report = &mut |percent| report((100 * count + percent) / tries).continue_value().ok_or(Error::Stopped);
        let plan = Plan::new(position, beam, rung * MOST_TRIES + count, report);
        let mut path = if is_hasty { plan.carry() } else { plan.solve() }?;
        if let Some(path) = path.as_mut().filter(|_| is_backward) {
            path.reverse();
            path.iter_mut().for_each(|direction| *direction = direction.opposite());
        }
        best = best.into_iter().chain(path).min_by_key(Vec::len);
    }
    Ok(best)
}
