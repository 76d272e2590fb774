use tilebase::{Draw, Engine, Error, Grid, Limit, Metric, Move, Rules};

use super::{drawn, shape};

/// A walk that may turn back.
fn wander(start: &Grid, len: usize, mut seed: u64) -> (Vec<Move>, Grid) {
    let (mut board, mut path) = (start.clone(), Vec::new());
    while path.len() < len {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let direction = Move::ALL[(seed >> 62) as usize];
        path.extend(board.slide(direction).map(|_| direction));
    }
    (path, board)
}

#[test]
fn the_path_is_no_longer_than_a_solution_and_the_stretches_make_it() {
    let engine = Engine::default();
    let cases = [("2x3", 40, None), ("3x3", 90, None), ("4x4", 50, None), ("9x9", 30, None), ("7x7", 300, Some(0))];
    for (seed, (size, len, effort)) in (0..).zip(cases.repeat(2)) {
        let start = drawn(&Grid::standard(shape(size)), Draw::Solvable, seed, 1).remove(0);
        let (metric, limit) = (Metric::ALL[seed as usize % 2], effort.map_or(Limit::default(), Limit::effort));
        let (given, end) = wander(&start, len, seed);
        let found = engine.shorten(&start, &given, metric, limit).unwrap();

        let mut board = start.clone();
        assert!(found.path.iter().all(|&direction| board.slide(direction).is_some()) && board == end);
        let goal = end.under(&Rules { metric, alike: None }).unwrap();
        let (solved, bounds) = engine.solve_within(&start, &goal, limit).unwrap().unwrap();
        assert!(metric.length(&found.path) <= metric.length(&solved).min(metric.length(&given)));
        assert_eq!(found.lower, bounds.lower);

        let [mut moves, new] = [&given, &found.path].map(|path| metric.moves(path).collect::<Vec<_>>());
        for stretch in found.stretches.iter().rev() {
            assert!(stretch.new.len() < stretch.old.len());
            moves.splice(stretch.old.clone(), new[stretch.new.clone()].iter().copied());
        }
        assert_eq!(moves, new);
    }
}

#[test]
fn an_optimal_path_stays_and_an_illegal_one_is_refused() {
    let (engine, start) = (Engine::default(), "2 3 4/1 5 0/7 6 8".parse().unwrap());
    let goal = Grid::standard(shape("3x3"));
    for path in engine.solutions(&start, &goal, Default::default()).unwrap().map(Result::unwrap) {
        let found = engine.shorten(&start, &path, Metric::Stm, Limit::default()).unwrap();
        assert_eq!((found.path, found.stretches), (path, Vec::new()));
    }
    let illegal = |metric| engine.shorten(&goal, &[Move::Left, Move::Left, Move::Down], metric, Limit::default());
    assert!(matches!(
        Metric::ALL.map(illegal),
        [Err(Error::IllegalMove { number: 3 }), Err(Error::IllegalMove { number: 2 })]
    ));
}
