//! Brings all tiles of a large board near their homes at once.
//!
//! Carrying one tile takes three to five moves for each step that it gains. Here no tile is carried. The blank crosses
//! the board again and again, each time by the route that does most to lower the sum of the tiles' squared ways, so
//! that nearly every move is a gain. Squares favour the tiles that have far to go, which keeps such routes plentiful.
//!
//! A move toward the rim tends to gain and one away from it to lose, which is why a beam sticks there. Between fixed
//! ends that tendency is the same for every route, so it does no harm.

use super::{
    cost::scramble,
    point::{Point, point},
    position::{Area, Plane, Position},
};
use crate::error::Error;

/// Gains are counted in parts of this size.
const ONE: i32 = 16;
/// The routes between two looks at the gain.
const ROUND: i32 = 8;
/// How many columns a route may stray to either side of its ends.
const LEEWAY: i32 = 6;

/// The blank's steps, and how much they lower the sum of the squared ways.
struct Route {
    steps: Vec<Point>,
    gain: i32,
}

/// Sweeps for as long as a move lowers the sum by `least_gain`. Each route is the best of those to `tries` random ends.
pub fn sweep(
    position: &mut Position,
    least_gain: i32,
    tries: usize,
    report: &mut dyn FnMut() -> Result<(), Error>,
) -> Result<(), Error> {
    let area = position.whole;
    let squares: i64 = area.cells().map(|cell| position.way(cell)).map(|way| i64::from(way.dot(way))).sum();
    // A move's price is what moves have gained of late, so a route takes a detour only if that does better.
    let mut price = ONE * (squares / i64::from(area.size.area())).isqrt() as i32;
    let below = |random: u64, limit: i32| i32::from(random as u16) % limit;
    let mut ends =
        (0..).map(scramble).map(|it| area.cell(point(below(it, area.size.row), below(it >> 16, area.size.column))));
    // On a board that is a turn or a mirror image of its goal, no route gains until some have stirred it.
    let mut stirring = if price >= ONE * least_gain { position.steps() / 8 } else { 0 };
    while price >= ONE * least_gain || stirring > 0 {
        let (mut moves, mut gain) = (0, 0);
        for _ in 0..ROUND {
            let routes =
                ends.by_ref().take(tries).map(|end| report().and_then(|()| best_route(position, area, end, price)));
            let routes = routes.collect::<Result<Vec<_>, _>>()?.into_iter();
            // The addend keeps a lucky step or two from winning.
            let Some(route) = routes.max_by_key(|route| 8 * route.gain / (route.steps.len() as i32 + 4)) else { break };
            (moves, gain) = (moves + route.steps.len() as i32, gain + route.gain);
            route.steps.into_iter().for_each(|step| position.slide(step));
        }
        stirring -= moves.max(1);
        price = (price + gain / moves.max(1)) / 2;
    }
    Ok(())
}

/// How much the squared way of a cell's tile falls when the blank steps there.
fn gain_of(position: &Position, cell: Point, step: Point) -> i32 {
    ONE * (-2 * position.way(cell).dot(step) - 1)
}

/// The route to `target` that gains most, at a price for each step, of those that never turn back along the longer way
/// there, which is called down. They move no tile twice, so their steps' gains add up, and the best route into each row
/// follows from those into the row above.
fn best_route(position: &Position, area: Area, target: Point, price: i32) -> Result<Route, Error> {
    const UNREACHED: i32 = i32::MIN / 2;
    let ahead = |view: &Area| view.own(target).row - view.own(position.blank()).row;
    let area = area.turns().max_by_key(ahead).unwrap_or(area);
    let (from, to) = (area.own(position.blank()), area.own(target));
    let left = (from.column.min(to.column) - LEEWAY).max(0);
    let size = point(to.row + 1, from.column.max(to.column) + LEEWAY + 1) - point(from.row, left);
    let area = area.beyond(point(from.row, left)).first(size);
    let worth = |own: Point, step: Point| gain_of(position, area.cell(own), area.step(step)) - price;

    // For each cell, the column in which the best route to it came into its row.
    let mut entries = Plane::new(area.size, 0)?;
    let mut best = vec![UNREACHED; area.size.column as usize];
    best[(from.column - left) as usize] = 0;
    let mut entered = best.clone();
    for row in 0..area.size.row {
        for column in 0..area.size.column {
            let down = if row == 0 { 0 } else { worth(point(row, column), point(1, 0)) };
            entered[column as usize] = std::mem::replace(&mut best[column as usize], i32::MIN) + down;
        }
        for (first, step) in [(0, 1), (area.size.column - 1, -1)] {
            let mut run = (UNREACHED, 0);
            for column in (0..area.size.column).map(|count| first + count * step) {
                run.0 += worth(point(row, column), point(0, step));
                run = if run.0 > entered[column as usize] { run } else { (entered[column as usize], column) };
                let (best, entry) = (&mut best[column as usize], &mut entries[point(row, column)]);
                (*best, *entry) = if run.0 > *best { run } else { (*best, *entry) };
            }
        }
    }

    let (mut steps, mut column) = (Vec::new(), to.column - left);
    for row in (0..area.size.row).rev() {
        let across = column - entries[point(row, column)];
        steps.extend((0..across.abs()).map(|_| area.step(point(0, across.signum()))));
        steps.extend((row > 0).then(|| area.step(point(1, 0))));
        column -= across;
    }
    steps.reverse();
    Ok(Route { gain: best[(to.column - left) as usize] + price * steps.len() as i32, steps })
}
