//! Limits by time, read from a fake clock, and what every limit promises.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use proptest::prelude::*;
use tilebase::{Ask, Boards, Bounds, Draw, Engine, Error, Grid, Limit, Move, Rubric, Tiles, Verdict};

use super::{any_grid, drawn, letters, manhattan, replies, shape};
use crate::{
    common::{cells, grid, oracle},
    seeded,
};

/// An engine whose clock goes on by a microsecond each time that it is read, and the number of those.
fn ticking() -> (Engine<'static>, impl Fn() -> u64) {
    let ticks = Arc::new(AtomicU64::new(0));
    let clock = ticks.clone();
    let engine = Engine::default().with_clock(move || Duration::from_micros(clock.fetch_add(1, Relaxed)));
    (engine.with_threads(NonZeroUsize::new(1)), move || ticks.load(Relaxed))
}

fn ticks(count: u64) -> Limit {
    Limit::time(Duration::from_micros(count))
}

#[track_caller]
fn solved(engine: &Engine<'_>, start: &Grid, goal: &Grid, limit: Limit) -> (Vec<Move>, Bounds) {
    let (path, bounds) = engine.solve_within(start, goal, limit).unwrap().unwrap();
    let mut board = start.clone();
    assert!(path.iter().all(|&direction| board.slide(direction).is_some()) && board == *goal);
    assert!(
        bounds.upper == Some(path.len() as u32) && (manhattan(start, goal)..=path.len() as u32).contains(&bounds.lower)
    );
    (path, bounds)
}

fn shuffled(size: &str) -> (Grid, Grid) {
    let goal = Grid::standard(shape(size));
    (drawn(&goal, Draw::Solvable, 1, 1).remove(0), goal)
}

#[test]
fn the_first_path_comes_with_no_time_at_all() {
    for (start, goal) in ["3x3", "2x8", "4x4", "5x5", "9x9", "2x40"].map(shuffled) {
        solved(&ticking().0, &start, &goal, ticks(0));
    }
}

#[test]
fn the_time_is_spent_on_both_bounds_and_is_kept_to() {
    let has_shortened = ["5x5", "6x6"].map(shuffled).map(|(start, goal)| {
        let (engine, now) = ticking();
        let (_, first) = solved(&engine, &start, &goal, ticks(0));
        let began = now();
        let (_, later) = solved(&engine, &start, &goal, ticks(3000));
        assert!((3000..3300).contains(&(now() - began)), "{}", now() - began);
        assert!(later.lower > first.lower && later.upper <= first.upper, "{first}, then {later}");
        later.upper < first.upper
    });
    // A first path may be a lucky one.
    assert!(has_shortened.contains(&true));
}

#[test]
fn each_board_of_a_batch_has_the_whole_time() {
    let ((engine, now), goal) = (ticking(), Grid::standard(shape("7x7")));
    let starts = [drawn(&goal, Draw::Solvable, 1, 3), drawn(&goal, Draw::Unsolvable, 1, 1)].concat();
    let tiles: Vec<u16> = starts.iter().flat_map(Grid::tiles).copied().collect();
    let found =
        replies(&engine, Boards::new(Tiles::Wide(&tiles), &goal).unwrap(), Ask::default().with_limit(ticks(500)));
    assert!((1500..1650).contains(&now()), "{}", now());
    assert!(found[..3].iter().all(|reply| reply.0.unwrap().upper.is_some()) && found[3].0.is_none());
}

#[test]
fn the_answer_comes_as_soon_as_the_bounds_meet() {
    let rosetta = grid("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    let near = drawn(&Grid::standard(shape("30x30")), Draw::Distances(20..=20), 1, 1).remove(0);
    for (start, distance) in [(rosetta, 52), (near, 20)] {
        let (engine, now) = ticking();
        let (_, bounds) = solved(&engine, &start, &Grid::standard(start.shape()), ticks(1 << 40));
        assert_eq!(bounds.distance(), Some(distance));
        assert!(now() < 10_000);
    }
}

#[test]
fn of_an_effort_and_a_time_whichever_ends_first_holds() {
    for (start, goal) in ["4x4", "6x6"].map(shuffled) {
        let (engine, now) = ticking();
        let alone = solved(&engine, &start, &goal, Limit::effort(2));
        assert_eq!(now(), 0, "only a time limit reads the clock");
        assert_eq!(solved(&engine, &start, &goal, ticks(1 << 40).with_effort(2)), alone);
    }
    let ((engine, now), (start, goal)) = (ticking(), shuffled("6x6"));
    solved(&engine, &start, &goal, ticks(1000).with_effort(9));
    assert!((1000..1100).contains(&now()), "{}", now());
}

#[test]
fn up_to_16_cells_only_effort_0_is_not_exact() {
    let engine = Engine::default();
    for (start, goal) in ["2x6", "3x4", "2x7", "3x5", "4x4", "2x8"].map(shuffled) {
        let optimal = engine.solve(&start, &goal).unwrap().unwrap();
        for limit in [Limit::effort(1), Limit::NEAR] {
            let (path, bounds) = solved(&engine, &start, &goal, limit);
            assert_eq!((&path, bounds.distance()), (&optimal, Some(optimal.len() as u32)));
        }
        for limit in [Limit::default(), Limit::effort(0)] {
            let grade = engine.check(&start, &goal, &letters(&optimal), &Rubric::default().with_limit(limit));
            assert_eq!(grade.unwrap().verdict, Verdict::Optimal);
        }
    }
    let goal = Grid::standard(shape("4x4"));
    let start = &drawn(&goal, Draw::Walk(40), 1, 1)[0];
    let first = &oracle::deepening(&cells(start), &cells(&goal), "udlr")[0];
    assert_eq!(letters(&solved(&engine, start, &goal, Limit::effort(1)).0), *first);
}

#[test]
fn the_near_limit_refuses_a_far_board_that_has_no_other() {
    let (start, goal) = shuffled("5x5");
    assert!(matches!(Engine::default().solve_within(&start, &goal, Limit::NEAR), Err(Error::TooFar { .. })));
}

#[test]
fn an_unfinished_solution_of_a_far_board_has_bounds_on_what_is_left() {
    let (start, goal) = shuffled("7x7");
    let (engine, now) = ticking();
    let (path, _) = solved(&engine, &start, &goal, Limit::effort(0));
    let check =
        |limit| engine.check(&start, &goal, &letters(&path[..60]), &Rubric::default().with_limit(limit)).unwrap();
    assert_eq!(check(Limit::default()).remaining.unwrap().upper, None);
    for grade in [Limit::effort(1), ticks(2000)].map(check) {
        let [whole, left] = [grade.distance, grade.remaining].map(Option::unwrap);
        assert!(left.lower < whole.lower && left.upper.unwrap() < whole.upper.unwrap(), "{whole} and {left}");
    }
    assert!((2000..2200).contains(&now()), "{}", now());
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn more_effort_never_gives_a_lower_bound(goal in any_grid(6), seed: u64, walk in 30..200_u32) {
        let (engine, start) = (Engine::default(), &drawn(&goal, Draw::Walk(walk), seed, 1)[0]);
        let bounds = [0, 1, 2].map(|effort| solved(&engine, start, &goal, Limit::effort(effort)).1);
        prop_assert!(bounds.is_sorted_by(|less, more| less.lower <= more.lower && less.upper >= more.upper), "{bounds:?}");
    }

    #[test]
    fn a_grade_with_an_effort_proves_all_that_one_without_does(goal in any_grid(7), seed: u64, cut in 0..3_usize) {
        let (engine, start) = (Engine::default(), &drawn(&goal, Draw::Walk(40), seed, 1)[0]);
        let (path, _) = solved(&engine, start, &goal, Limit::effort(0));
        let solution = letters(&path[..path.len().saturating_sub(cut)]);
        let [plain, limited] = [Limit::default(), Limit::effort(0)]
            .map(|limit| engine.check(start, &goal, &solution, &Rubric::default().with_limit(limit)).unwrap());
        prop_assert!(plain.verdict == limited.verdict || plain.verdict == Verdict::Solved);
        prop_assert!(plain.mistake.is_none() || plain.mistake == limited.mistake);
        for (plain, limited) in [(plain.distance, limited.distance), (plain.remaining, limited.remaining)] {
            let [plain, limited] = [plain, limited].map(Option::unwrap);
            prop_assert!(plain.lower <= limited.lower && plain.upper.is_none_or(|_| limited.upper <= plain.upper));
        }
    }
}
