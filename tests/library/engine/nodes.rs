use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    ops::ControlFlow,
};

use tilebase::{Draw, Engine, Error, Grid, Heuristic};

use super::{Ball, drawn, shape, slid};

/// The heuristic as a function of tiles.
fn naive(heuristic: Heuristic, goal: &Grid) -> impl Fn(&[u16]) -> usize {
    let (columns, mut homes) = (goal.shape().columns(), vec![0; goal.tiles().len()]);
    goal.tiles().iter().enumerate().for_each(|(cell, &tile)| homes[usize::from(tile)] = cell);
    move |tiles| {
        let cells = tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let away = cells.map(|(cell, &tile)| (cell, homes[usize::from(tile)])).filter(|(cell, home)| cell != home);
        match heuristic.name() {
            "manhattan" => {
                away.map(|(a, b)| (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)).sum()
            }
            "misplaced" => away.count(),
            _ => 0,
        }
    }
}

#[test]
fn the_counts_are_those_of_a_breadth_first_search() {
    let sizes =
        [("2x2", 6), ("2x3", 40), ("4x2", 40), ("3x3", 18), ("3x4", 14), ("4x4", 12), ("2x13", 13), ("17x16", 6)];
    for (size, longest) in sizes {
        let goal = drawn(&Grid::snail(shape(size)), Draw::Unsolvable, 1, 1).remove(0);
        for start in drawn(&goal, Draw::RangedWalk(0..=longest), 2, 8) {
            let ball = Ball::new(&start, longest as usize);
            let distance = ball.distances[goal.tiles()];
            for &heuristic in Heuristic::ALL {
                let h = naive(heuristic, &goal);
                let count = |bound| ball.distances.iter().filter(|&(tiles, g)| g + h(tiles) < bound).count() as u64;
                let nodes = Engine::default().nodes(&start, &goal, heuristic).unwrap();
                assert_eq!((nodes.estimate as usize, nodes.distance), (h(start.tiles()), Some(distance as u32)));
                let expected = (Some(count(distance)), Some(count(distance + 1) - 1));
                assert_eq!((nodes.fewest, nodes.most), expected, "{start:#} {heuristic}");
            }
        }
    }
}

#[test]
fn a_real_search_stays_in_the_range_however_it_breaks_ties() {
    // These have linear conflicts and far more, so the bound is raised several times.
    for (size, walk) in [("3x3", 31), ("4x4", 36), ("2x7", 40)] {
        let goal = Grid::standard(shape(size));
        let h = naive(Heuristic::Manhattan, &goal);
        for start in drawn(&goal, Draw::Walk(walk), 3, 3) {
            let nodes = Engine::default().nodes(&start, &goal, Heuristic::Manhattan).unwrap();
            let expanded = |deepest_first: bool| {
                let entry = |g: usize, tiles: Vec<u16>| {
                    let tie = if deepest_first { h(&tiles) } else { g };
                    Reverse((g + h(&tiles), tie, tiles == goal.tiles(), g, tiles))
                };
                let (mut queue, mut closed) = (BinaryHeap::from([entry(0, start.tiles().to_vec())]), HashSet::new());
                while let Some(Reverse((.., false, g, tiles))) = queue.pop() {
                    if closed.insert(tiles.clone()) {
                        let onward = "udlr".chars().filter_map(|letter| slid(&tiles, goal.shape().columns(), letter));
                        queue.extend(onward.map(|next| entry(g + 1, next)));
                    }
                }
                Some(closed.len() as u64)
            };
            assert!((nodes.fewest..=nodes.most).contains(&expanded(true)), "{start:#}");
            // The goal comes last of all.
            assert_eq!(expanded(false), nodes.most, "{start:#}");
        }
    }
}

#[test]
fn an_unsolvable_start_expands_all_that_it_can_reach() {
    for (size, reachable) in [("2x3", Some(360)), ("4x4", Some(10_461_394_944_000)), ("3x7", None)] {
        let goal = Grid::standard(shape(size));
        let start = &drawn(&goal, Draw::Unsolvable, 1, 1)[0];
        let nodes = Engine::default().nodes(start, &goal, Heuristic::Misplaced).unwrap();
        assert_eq!(nodes.estimate as usize, naive(Heuristic::Misplaced, &goal)(start.tiles()));
        assert_eq!((nodes.distance, nodes.fewest, nodes.most), (None, reachable, reachable));
    }
}

#[test]
fn a_count_ends_at_the_memory_limit_or_when_it_is_stopped() {
    let engine = Engine::default().with_memory_limit(1 << 20);
    for size in ["4x4", "100x100"] {
        let goal = Grid::standard(shape(size));
        let nodes = |engine: &Engine<'_>, draw| engine.nodes(&drawn(&goal, draw, 1, 1)[0], &goal, Heuristic::Misplaced);
        let refusal = nodes(&engine, Draw::Solvable).unwrap_err();
        assert!(matches!(refusal, Error::TooManyNodes { counted } if counted > (1 << 20) / 100), "{refusal}");
        assert_eq!(nodes(&engine, Draw::Walk(5)).unwrap().distance, Some(5));
        let stopping = Engine::default().with_watcher(|_| ControlFlow::Break(()));
        assert!(matches!(nodes(&stopping, Draw::Solvable), Err(Error::Stopped)));
    }
    let [small, large] = ["3x4", "4x4"].map(|size| Grid::standard(shape(size)));
    assert!(matches!(engine.nodes(&small, &large, Heuristic::None), Err(Error::WrongShape { .. })));
}
