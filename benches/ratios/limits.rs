//! How closely a time limit is kept, and what it gives.

use std::time::Duration;

use tilebase::{Bounds, Draw, Engine, Grid, Limit};

use crate::{
    measure::{Target, median, report, skip, time, verdict},
    twenty_four,
};

/// With an engine of its own, so that the time includes its tables.
fn bounds(board: &Grid, goal: &Grid, limit: Limit) -> Bounds {
    Engine::default().solve_within(board, goal, limit).unwrap().unwrap().1
}

pub fn run() {
    for (size, seconds) in [("5x5", 0.05), ("5x5", 1.0), ("2x12", 0.3), ("7x7", 0.1), ("20x20", 1.0), ("100x100", 2.0)]
    {
        let (engine, goal) = (Engine::default(), Grid::standard(size.parse().unwrap()));
        let limit = Duration::from_secs_f64(seconds);
        let boards = engine.sample(&goal, Draw::Solvable, 1).unwrap().take(5).map(Result::unwrap);
        let times = boards.map(|board| time(|| _ = bounds(&board, &goal, Limit::time(limit)))).collect();
        report(&format!("{size} under a time limit"), "the limit", (median(times), limit), Target::AtMost(1.1));
    }

    let Some(boards) = twenty_four::published() else {
        return skip("the three hardest of the 50", "KORF50 is not set");
    };
    for (board, distance) in &boards[boards.len() - 3..] {
        let limits = [Limit::time(Duration::from_secs(4)), Limit::effort(2)];
        let [timed, at_effort] = limits.map(|limit| bounds(board, &twenty_four::goal(), limit));
        let is_met = timed.upper <= Some(distance + 4) && timed.lower >= at_effort.lower + 4;
        println!(
            "  a board of {distance} moves: {timed} in 4 s, and {at_effort} at effort 2  {}",
            verdict(is_met, 4.0)
        );
    }
}
