use std::collections::{HashMap, HashSet};

use tilebase::{Board, Error, Solver, Table};

use crate::common::board;

/// The boards are from a separate implementation of the draw in `docs/solutions.md`, ChaCha8 included.
#[test]
fn a_seed_pins_the_stream_whichever_table_serves() {
    let cases = [
        ("123/456/780", 20..=20, 7, ["214/673/058", "825/367/140", "286/401/753"]),
        ("012/345/678", 1..=255, 1099511627777, ["236/057/418", "162/347/805", "310/785/246"]),
        ("01234/56789", 1..=255, 7, ["09612/57438", "71468/59230", "39071/52468"]),
    ];
    for (goal, distances, seed, expected) in cases {
        let (goal, expected) = (board(goal), expected.map(board));
        let table = Table::generate(&goal).unwrap();
        for solver in [Solver::new(&goal).unwrap(), table.solver(&goal).unwrap()] {
            assert_eq!(solver.sample(distances.clone(), seed).unwrap().take(3).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_range_is_uniform_over_boards_and_not_over_distances() {
    const EACH: f64 = 500.0;
    let solver = Solver::new(&board("123456780")).unwrap();
    let mut seen: HashMap<Board, f64> = HashMap::new();
    for board in solver.sample(2..=7, 1).unwrap().take(149 * EACH as usize) {
        *seen.entry(board).or_default() += 1.0;
    }
    assert_eq!(seen.len(), 4 + 8 + 16 + 20 + 39 + 62);
    assert!(seen.keys().all(|board| matches!(solver.distance(board), Ok(Some(2..=7)))));
    // With 148 degrees of freedom, 998 in 1000 uniform draws fall in this range.
    let chi_squared: f64 = seen.values().map(|count| (count - EACH).powi(2) / EACH).sum();
    assert!((100.0..207.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn a_unique_stream_gives_every_board_once() {
    let goal = board("3 0/1 2/4 5");
    let solver = Solver::new(&goal).unwrap();
    for (sampler, solvable) in [(solver.sample(0..=255, 1), true), (solver.sample_unsolvable(1), false)] {
        let boards: Vec<Board> = sampler.unwrap().unique().collect();
        assert_eq!((boards.len(), boards.iter().collect::<HashSet<_>>().len()), (360, 360));
        assert!(boards.iter().all(|board| board.can_reach(&goal) == solvable));
    }
}

#[test]
fn a_distance_that_no_board_has_is_an_error() {
    let solver = Solver::new(&board("123456780")).unwrap();
    assert!(matches!(solver.sample(40..=40, 1), Err(Error::NoSuchDistance { largest: 31 })));
    assert_eq!(solver.sample(31..=40, 1).unwrap().population(), 2);
}
