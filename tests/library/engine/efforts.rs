//! Short paths and bounds.

use std::{num::NonZeroUsize, ops::ControlFlow, sync::Mutex};

use proptest::prelude::*;
use tilebase::{Ask, Boards, Bounds, Draw, Engine, Error, Grid, Order, Progress, Rubric, Shape, Tiles, Verdict};

use super::{any_grid, drawn, manhattan, replies, shape};
use crate::{common::oracle, seeded};

fn ask(effort: u8) -> Ask {
    Ask::default().with_effort(effort).with_path(Order::default())
}

/// The lower bound and the path, which is replayed.
#[track_caller]
fn solved(engine: &Engine<'_>, start: &Grid, goal: &Grid, effort: u8) -> (u32, String) {
    let (bounds, path, ..) = replies(engine, Boards::one(start, goal).unwrap(), ask(effort)).remove(0);
    let (Bounds { lower, upper }, path) = (bounds.unwrap(), path.unwrap());
    let (mut tiles, mut blank, columns) = (start.tiles().to_vec(), start.blank(), goal.shape().columns());
    for letter in path.chars() {
        let next = [blank.wrapping_sub(columns), blank + columns, blank.wrapping_sub(1), blank + 1]
            ["udlr".find(letter).unwrap()];
        assert!(next / columns == blank / columns || next % columns == blank % columns, "a move wraps around");
        tiles.swap(blank, next);
        blank = next;
    }
    assert!(tiles == goal.tiles(), "the path misses the goal");
    assert_eq!(upper, Some(path.len() as u32));
    assert!(manhattan(start, goal) <= lower && lower <= path.len() as u32);
    (lower, path)
}

fn shuffled(size: &str, count: usize) -> (Vec<Grid>, Grid) {
    let goal = Grid::standard(shape(size));
    (drawn(&goal, Draw::Solvable, 1, count), goal)
}

fn mean_length(size: &str, count: usize, effort: u8) -> usize {
    let (starts, goal) = shuffled(size, count);
    starts.iter().map(|start| solved(&Engine::default(), start, &goal, effort).1.len()).sum::<usize>() / count
}

fn with_threads(threads: usize) -> Engine<'static> {
    Engine::default().with_threads(NonZeroUsize::new(threads))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_board_reaches_any_goal(goal in any_grid(17), seed: u64, walk in proptest::option::of(30..3000_u32)) {
        solved(&Engine::default(), &drawn(&goal, walk.map_or(Draw::Solvable, Draw::Walk), seed, 1)[0], &goal, 0);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn more_effort_never_gives_a_longer_path(goal in any_grid(17), seed: u64, walk in proptest::option::of(30..600_u32)) {
        let (engine, start) = (Engine::default(), &drawn(&goal, walk.map_or(Draw::Solvable, Draw::Walk), seed, 1)[0]);
        let lengths = [2, 1, 0].map(|effort| solved(&engine, start, &goal, effort).1.len());
        prop_assert!(lengths.is_sorted(), "{lengths:?}");
    }
}

#[test]
fn thin_boards_reach_their_goals() {
    for size in ["31x2", "2x31", "2x100", "3x40", "2x6", "2x2"] {
        for goal in [Grid::standard, Grid::blank_first, Grid::snail].map(|goal| goal(shape(size))) {
            solved(&Engine::default(), &drawn(&goal, Draw::Solvable, 1, 1)[0], &goal, 0);
        }
    }
}

#[test]
#[ignore = "takes seconds in a release build"]
fn every_shape_with_a_short_side_and_the_largest_reach_their_goals() {
    let sides = (2..=100).flat_map(|long| [(2, long), (long, 3)]).chain([(99, 100), (100, 7)]);
    for (seed, (rows, columns)) in (0..).zip(sides) {
        let standard = Grid::standard(Shape::new(rows, columns).unwrap());
        let pair = drawn(&standard, Draw::Solvable, seed, 2);
        solved(&Engine::default(), &pair[0], &pair[1], 0);
    }
    // The best that a person has done.
    assert!(mean_length("100x100", 1, 1) < 1_555_865);
}

/// Two swaps in far corners give the cost no slope to follow, so beams stall and the tiles are spliced in.
#[test]
fn a_board_on_which_beams_stall_is_solved() {
    for size in ["2x12", "9x9", "13x13", "20x15"] {
        let goal = Grid::standard(shape(size));
        let (mut tiles, columns) = (goal.tiles().to_vec(), goal.shape().columns());
        tiles.swap(0, 1);
        tiles.swap(columns - 2, columns - 1);
        solved(&Engine::default(), &Grid::new(goal.shape(), &tiles).unwrap(), &goal, 0);
    }
}

#[test]
fn the_bounds_hold_the_distance() {
    let (starts, goal) = shuffled("3x3", 50);
    let narrow = |board: &Grid| board.tiles().iter().map(|&tile| tile as u8).collect::<Vec<_>>();
    let search = oracle::Search::new(&narrow(&goal), 3);
    for start in starts {
        let (lower, path) = solved(&Engine::default(), &start, &goal, 0);
        assert_eq!([lower as usize, path.len()], [usize::from(search.distance(&narrow(&start)).unwrap()); 2]);
    }

    // Korf's first three boards, with the distances that he published.
    let korf = [
        ("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", 57),
        ("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", 55),
        ("14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15", 59),
    ];
    let (engine, goal) = (Engine::default(), Grid::blank_first(shape("4x4")));
    let drawn = drawn(&goal, Draw::Walk(50), 1, 12).into_iter();
    let searched = drawn.map(|start| (engine.distance(&start, &goal).unwrap().unwrap(), start));
    for (distance, start) in korf.map(|(text, distance)| (distance, text.parse().unwrap())).into_iter().chain(searched)
    {
        let (lower, path) = solved(&engine, &start, &goal, 1);
        assert!(lower <= distance && (distance..=distance + 8).contains(&(path.len() as u32)), "{start:?}");
    }
}

#[test]
fn a_near_board_gets_its_first_optimal_path_at_any_effort() {
    for size in ["3x4", "4x4", "40x40"] {
        let (engine, goal) = (Engine::default(), Grid::snail(shape(size)));
        let start = &drawn(&goal, Draw::Walk(22), 1, 1)[0];
        let optimal = super::letters(&engine.solve(start, &goal).unwrap().unwrap());
        for effort in [0, 9, 200] {
            assert_eq!(solved(&engine, start, &goal, effort), (optimal.len() as u32, optimal.clone()));
        }
    }
}

/// The limits are the best averages that people have played.
#[test]
fn paths_are_shorter_than_peoples_and_shorten_with_effort() {
    let (least, more) = (mean_length("7x7", 6, 0), mean_length("7x7", 6, 2));
    assert!(more < least && least < 370, "{least}, {more}");
    assert!(mean_length("20x20", 1, 0) < 14_244);
}

fn mean_length_after_walk(size: &str, walk: u32, count: usize, effort: u8) -> u32 {
    let (engine, goal) = (Engine::default(), Grid::standard(shape(size)));
    let starts = drawn(&goal, Draw::Walk(walk), 1, count);
    (starts.iter().map(|start| solved(&engine, start, &goal, effort).1.len()).sum::<usize>() / count) as u32
}

#[test]
fn a_large_board_after_a_walk_gets_a_path_of_about_its_length() {
    for (size, walk) in [("40x40", 300), ("100x100", 20_000)] {
        assert!(mean_length_after_walk(size, walk, 2, 0) < walk * 5 / 4, "{size}");
    }
    for size in ["20x20", "50x50"] {
        assert!(mean_length_after_walk(size, 1000, 3, 2) < 1000, "{size}");
    }
}

/// The first has too many tiles for beams at effort 0, and the second too many swaps to splice in.
#[test]
fn boards_whose_tiles_are_carried_are_solved() {
    mean_length("52x51", 1, 0);
    let goal = Grid::standard(shape("40x40"));
    let mut tiles = goal.tiles().to_vec();
    (0..1600).step_by(8).for_each(|cell| tiles.swap(cell, cell + 1));
    solved(&Engine::default(), &Grid::new(goal.shape(), &tiles).unwrap(), &goal, 0);
}

#[test]
fn a_batch_is_answered_as_its_boards_are_alone() {
    let (mut starts, goal) = shuffled("6x5", 4);
    starts.extend(drawn(&goal, Draw::Unsolvable, 1, 1));
    let tiles: Vec<u16> = starts.iter().flat_map(Grid::tiles).copied().collect();
    let alone = |start| replies(&with_threads(1), Boards::one(start, &goal).unwrap(), ask(0)).remove(0);
    let together = replies(&with_threads(3), Boards::new(Tiles::Wide(&tiles), &goal).unwrap(), ask(0).with_count());
    assert_eq!(together, starts.iter().map(alone).collect::<Vec<_>>());
    assert_eq!(together[4], (None, None, None, None));
}

#[test]
#[ignore = "takes seconds in a release build"]
fn threads_that_share_a_beam_change_nothing() {
    let (starts, goal) = shuffled("5x6", 1);
    let [one, three, many] = [1, 3, 16].map(|threads| solved(&with_threads(threads), &starts[0], &goal, 7));
    assert!(one == three && one == many);
}

#[test]
fn the_watcher_sees_the_work_go_on_and_can_stop_it() {
    let (starts, goal) = shuffled("15x15", 1);
    let seen = Mutex::new(Vec::new());
    let engine = Engine::default().with_watcher(|progress| {
        let Progress::Solving { index: 0, percent } = progress else { panic!("{progress:?}") };
        seen.lock().unwrap().push(percent);
        if percent < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let answered = engine.answer(Boards::one(&starts[0], &goal).unwrap(), ask(0), |_, _| panic!("it was stopped"));
    assert!(matches!(answered, Err(Error::Stopped)));
    let seen = seen.lock().unwrap();
    assert!(seen[0] == 0 && seen.iter().any(|percent| (10..40).contains(percent)));
}

#[test]
fn only_a_shorter_path_proves_a_solution_suboptimal() {
    let (engine, (starts, goal)) = (Engine::default(), shuffled("8x8", 1));
    let verdict = |path: &str, effort| {
        let mut rubric = Rubric::default();
        rubric.effort = effort;
        engine.check(&starts[0], &goal, path, &rubric).unwrap().verdict
    };
    let [(_, long), (_, short)] = [0, 2].map(|effort| solved(&engine, &starts[0], &goal, effort));
    assert_eq!(
        [None, Some(2), Some(0)].map(|effort| verdict(&long, effort)),
        [Verdict::Solved, Verdict::Suboptimal, Verdict::Solved]
    );
    assert_eq!(verdict(&short, Some(0)), Verdict::Solved);
}
