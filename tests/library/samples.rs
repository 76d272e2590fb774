use std::collections::{HashMap, HashSet};

use tilebase::{Draw, Engine, Error, Grid};

use crate::common::{generated, grid};

/// The boards are from a separate implementation of the draw in `docs/samples.md`, ChaCha8 included.
#[test]
fn a_seed_pins_the_stream_whichever_table_serves() {
    let cases = [
        ("123/456/780", 20..=20, 7, ["214/673/058", "825/367/140", "286/401/753"]),
        ("012/345/678", 1..=255, 1099511627777, ["236/057/418", "162/347/805", "310/785/246"]),
        ("01234/56789", 1..=255, 7, ["09612/57438", "71468/59230", "39071/52468"]),
    ];
    for (goal, distances, seed, expected) in cases {
        let (goal, expected) = (grid(goal), expected.map(grid));
        for engine in [Engine::default(), Engine::default().with_file(generated(goal.clone()))] {
            let boards = engine.sample(&goal, Draw::Distances(distances.clone()), seed).unwrap();
            assert_eq!(boards.take(3).map(Result::unwrap).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_range_is_uniform_over_boards_and_not_over_distances() {
    const EACH: f64 = 500.0;
    let (engine, goal) = (Engine::default(), grid("123456780"));
    let mut seen: HashMap<Grid, f64> = HashMap::new();
    for board in engine.sample(&goal, Draw::Distances(2..=7), 1).unwrap().take(149 * EACH as usize) {
        *seen.entry(board.unwrap()).or_default() += 1.0;
    }
    assert_eq!(seen.len(), 4 + 8 + 16 + 20 + 39 + 62);
    assert!(seen.keys().all(|board| matches!(engine.distance(board, &goal), Ok(Some(2..=7)))));
    // With 148 degrees of freedom, 998 in 1000 uniform draws fall in this range.
    let chi_squared: f64 = seen.values().map(|count| (count - EACH).powi(2) / EACH).sum();
    assert!((100.0..207.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn a_unique_stream_gives_every_board_once() {
    let (engine, goal) = (Engine::default(), grid("3 0/1 2/4 5"));
    for (sampler, solvable) in
        [(engine.sample(&goal, Draw::Distances(0..=255), 1), true), (engine.sample(&goal, Draw::Unsolvable, 1), false)]
    {
        let boards: Vec<Grid> = sampler.unwrap().unique(1).unwrap().map(Result::unwrap).collect();
        assert_eq!((boards.len(), boards.iter().collect::<HashSet<_>>().len()), (360, 360));
        assert!(boards.iter().all(|board| board.can_reach(&goal) == solvable));
    }
}

#[test]
fn a_distance_that_no_board_has_is_an_error() {
    let (engine, goal) = (Engine::default(), grid("123456780"));
    assert!(matches!(engine.sample(&goal, Draw::Distances(40..=40), 1), Err(Error::NoSuchDistance { largest: 31 })));
    assert_eq!(engine.sample(&goal, Draw::Distances(31..=40), 1).unwrap().unique(1).unwrap().count(), 2);
}
