use std::collections::HashSet;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use tilebase::{Draw, Error, Grid, Samples};

use super::{SHAPE, STANDARD, engine};
use crate::common::{cells, oracle};

fn first(count: usize, sampler: Result<Samples<'_>, Error>) -> Vec<Vec<u8>> {
    sampler.unwrap().take(count).map(|board| cells(&board.unwrap())).collect()
}

/// Numbers below `bound`, as `docs/samples.md` draws them.
fn numbers(seed: u8, bound: u64) -> impl Iterator<Item = u64> {
    let mut random = ChaCha8Rng::from_seed(std::array::from_fn(|at| if at == 0 { seed } else { 0 }));
    let words = std::iter::repeat_with(move || u64::from(random.next_u32()) + (u64::from(random.next_u32()) << 32));
    words.filter(move |&word| word < u64::MAX / bound * bound).map(move |word| word % bound)
}

fn shuffles(seed: u8, solvable: bool) -> impl Iterator<Item = Vec<u8>> {
    numbers(seed, (1..=16).product()).map(move |mut number| {
        let mut cells: Vec<u8> = (0..16).collect();
        for count in (2..=16).rev() {
            cells.swap(count - 1, (number % count as u64) as usize);
            number /= count as u64;
        }
        if Grid::new(SHAPE, &cells).unwrap().can_reach(&STANDARD) != solvable {
            if cells[..2].contains(&0) { cells.swap(2, 3) } else { cells.swap(0, 1) }
        }
        cells
    })
}

#[test]
fn far_boards_follow_the_documented_draw() {
    let engine = engine(2);
    assert_eq!(
        first(99, engine.sample(&STANDARD, Draw::Distances(1..=255), 7)),
        shuffles(7, true).take(99).collect::<Vec<_>>()
    );
    assert_eq!(
        first(99, engine.sample(&STANDARD, Draw::Unsolvable, 7)),
        shuffles(7, false).take(99).collect::<Vec<_>>()
    );

    let distance = |cells: &[u8]| engine.distance(&Grid::new(SHAPE, cells).unwrap(), &STANDARD).unwrap().unwrap();
    let measured: Vec<_> = shuffles(3, true).take(8).map(|cells| (distance(&cells), cells)).collect();
    for range in [measured[2].0..=measured[2].0, 0..=52, 53..=255] {
        let expected = measured.iter().filter(|(distance, _)| range.contains(distance));
        let expected: Vec<_> = expected.map(|(_, cells)| cells.clone()).collect();
        assert!(!expected.is_empty());
        assert_eq!(first(expected.len(), engine.sample(&STANDARD, Draw::Distances(range), 3)), expected);
    }
}

#[test]
fn near_boards_follow_the_documented_draw() {
    let goal = Grid::snail(SHAPE);
    let oracle = oracle::Search::within(&cells(&goal), 4, 8);
    let opposite = |letter: char| "durl".chars().nth("udlr".find(letter).unwrap()).unwrap();
    let mut walks = vec![String::new()];
    let mut wanted = Vec::new();
    for length in 1..=8 {
        let onward = |walk: &String| "udlr".chars().map(|letter| format!("{walk}{letter}")).collect::<Vec<_>>();
        walks = walks.iter().flat_map(onward).collect();
        walks.retain(|walk| !["ud", "du", "lr", "rl"].iter().any(|undone| walk.ends_with(undone)));
        walks.retain(|walk| oracle::replay(&cells(&goal), 4, walk).is_some());
        wanted.extend(walks.iter().filter(|_| length >= 6).cloned());
    }
    let expected = numbers(5, wanted.len() as u64).filter_map(|number| {
        let walk = &wanted[number as usize];
        let end = oracle::replay(&cells(&goal), 4, walk).unwrap();
        (oracle.paths(&end, 4, "udlr")[0] == walk.chars().rev().map(opposite).collect::<String>()).then_some(end)
    });
    assert_eq!(first(400, engine(3).sample(&goal, Draw::Distances(6..=8), 5)), expected.take(400).collect::<Vec<_>>());
}

#[test]
fn a_unique_stream_ends_with_the_published_number_of_boards() {
    let engine = engine(1);
    for (distances, population) in [(0..=0, 1), (0..=3, 17), (7..=7, 212)] {
        let boards = first(
            usize::MAX,
            engine.sample(&STANDARD, Draw::Distances(distances), 1).and_then(|boards| boards.unique(1)),
        );
        assert_eq!((boards.len(), boards.iter().collect::<HashSet<_>>().len()), (population, population));
    }
    let unique = |count| engine.sample(&STANDARD, Draw::Distances(13..=13), 0).unwrap().unique(count);
    assert!(unique(15_000).is_ok());
    assert!(matches!(unique(16_000), Err(Error::TooFew { population: 15_544, .. })));
}

#[test]
fn boards_are_at_the_distance_asked_for_on_both_sides_of_the_change_of_draw() {
    for distance in [30, 37, 38] {
        for drawn in first(2, engine(2).sample(&STANDARD, Draw::Distances(distance..=distance), 2)) {
            assert_eq!(oracle::deepening(&drawn, &cells(&STANDARD), "udlr")[0].len(), distance as usize);
        }
    }
}

#[test]
fn distances_that_cannot_be_drawn_are_refused() {
    let engine = engine(1);
    assert!(matches!(
        engine.sample(&STANDARD, Draw::Distances(66..=70), 0),
        Err(Error::TooFarToDraw { largest: 65, .. })
    ));
    assert!(matches!(
        engine.sample(&STANDARD, Draw::Distances(81..=90), 0),
        Err(Error::NoSuchDistance { largest: 80 })
    ));
}
