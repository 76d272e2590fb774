use std::num::NonZeroUsize;

use proptest::prelude::*;
use tilebase::{Ask, Boards, Bounds, Draw, Engine, Error, Grid, Move, Order, Reading, Tiles, Verdict};

use super::{Ball, any_grid, drawn, letters, manhattan, replies, shape};
use crate::seeded;

fn everything(order: &str) -> Ask {
    Ask::default().with_path(order.parse().unwrap()).with_next_moves().with_count()
}

#[test]
fn every_back_end_agrees_with_a_breadth_first_search() {
    let sizes =
        [("3x3", 16), ("5x2", 16), ("3x4", 14), ("6x2", 18), ("4x4", 12), ("2x9", 16), ("5x5", 10), ("9x31", 6)];
    for ((size, radius), order) in sizes.into_iter().zip(["udlr", "rlud", "dlru"].into_iter().cycle()) {
        let goal = Grid::snail(shape(size));
        let ball = Ball::new(&goal, radius);
        let few_of = |level: &[Vec<u16>]| level.iter().step_by(level.len().div_ceil(30)).cloned().collect::<Vec<_>>();
        let starts: Vec<Vec<u16>> = ball.levels.iter().flat_map(|level| few_of(level)).collect();
        let expected = |tiles: &Vec<u16>| {
            let paths = ball.paths(tiles, order);
            let distance = paths[0].len() as u32;
            let next = Move::ALL.map(|first| paths.iter().any(|path| path.starts_with(first.letter())));
            let bounds = Bounds { lower: distance, upper: Some(distance) };
            (Some(bounds), Some(paths[0].clone()), Some(next), Some(paths.len() as u64))
        };
        let expected: Vec<_> = starts.iter().map(expected).collect();

        let (flat, pairs) =
            (starts.concat(), starts.iter().flat_map(|it| [it, goal.tiles()].concat()).collect::<Vec<_>>());
        let batches = [Boards::new(Tiles::Wide(&flat), &goal), Boards::pairs(Tiles::Wide(&pairs), goal.shape())];
        for (boards, threads) in batches.map(Result::unwrap).into_iter().zip([1, 3]) {
            let engine = Engine::default().with_threads(NonZeroUsize::new(threads));
            assert_eq!(replies(&engine, boards, everything(order)), expected, "{size}");
            let mut distances = vec![0; starts.len()];
            engine.distances(boards, &mut distances).unwrap();
            assert!(starts.iter().map(|tiles| ball.distances[tiles] as i32).eq(distances), "{size}");
        }

        let engine = Engine::default();
        let tiles = starts.iter().max_by_key(|tiles| ball.paths(tiles, order).len()).unwrap();
        let start = Grid::new(goal.shape(), tiles).unwrap();
        let paths = engine.solutions(&start, &goal, order.parse().unwrap()).unwrap();
        assert_eq!(paths.map(|path| letters(&path.unwrap())).collect::<Vec<_>>(), ball.paths(tiles, order));
    }
}

#[test]
fn an_unsolvable_board_is_answered_at_any_size() {
    for size in ["3x3", "3x4", "4x4", "100x100"] {
        let (goal, engine) = (Grid::standard(shape(size)), Engine::default());
        let start = &drawn(&goal, Draw::Unsolvable, 1, 1)[0];
        let replies = replies(&engine, Boards::one(start, &goal).unwrap(), everything("udlr"));
        assert_eq!(replies, [(None, None, Some([false; 4]), Some(0))]);
        assert_eq!((engine.distance(start, &goal).unwrap(), engine.solve(start, &goal).unwrap()), (None, None));
    }
}

#[test]
fn a_far_board_has_bounds_and_no_distance() {
    let (goal, engine) = (Grid::standard(shape("12x9")), Engine::default());
    let (far, near) = (&drawn(&goal, Draw::Solvable, 1, 1)[0], &drawn(&goal, Draw::Walk(3), 1, 1)[0]);
    let tiles = [near.tiles(), far.tiles(), near.tiles()].concat();
    let boards = Boards::new(Tiles::Wide(&tiles), &goal).unwrap();

    let replies = replies(&engine, boards, everything("udlr"));
    let (Some(bounds), None, None, None) = replies[1] else { panic!("{:?}", replies[1]) };
    assert!(bounds.lower >= manhattan(far, &goal) && bounds.upper.is_none());
    assert_eq!(replies[2].0.unwrap().distance(), Some(3));

    let mut distances = [0; 3];
    let refusal = engine.distances(boards, &mut distances);
    assert!(matches!(refusal, Err(Error::TooFar { index: 1, bounds: same }) if same == bounds));
    assert_eq!(distances[0], 3);
    assert!(matches!(engine.distance(far, &goal), Err(Error::TooFar { .. })));
    assert!(matches!(engine.solve(far, &goal), Err(Error::TooFar { .. })));
}

#[test]
fn a_long_path_with_no_detour_is_exact() {
    let goal = Grid::standard(shape("100x100"));
    let mut start = goal.clone();
    [[Move::Up; 99], [Move::Left; 99]].as_flattened().iter().for_each(|&direction| _ = start.slide(direction));
    let path = Engine::default().solve(&start, &goal).unwrap().unwrap();
    assert_eq!(letters(&path), "r".repeat(99) + &"d".repeat(99));
}

#[test]
fn a_bad_board_is_told_by_its_place() {
    for size in ["3x3", "4x4", "6x6"] {
        let goal = Grid::standard(shape(size));
        let mut tiles = goal.tiles().repeat(2100);
        *tiles.last_mut().unwrap() = 256;
        let refusal = Engine::default().distances(Boards::new(Tiles::Wide(&tiles), &goal).unwrap(), &mut [0; 2100]);
        assert!(refusal.unwrap_err().to_string().starts_with("board 2099: tile 256 is out of range"));
        let refusal =
            Engine::default().distances(Boards::pairs(Tiles::Wide(&tiles), goal.shape()).unwrap(), &mut [0; 1050]);
        assert!(matches!(refusal, Err(Error::BadBoard { index: 1049, is_goal: true, .. })));
        let other = Grid::standard(shape("2x3"));
        assert!(matches!(Engine::default().distance(&other, &goal), Err(Error::WrongShape { .. })));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_walk_bounds_the_distance_and_its_reverse_solves_it(
        goal in any_grid(40),
        choices in prop::collection::vec(0..4_usize, 0..32),
    ) {
        let (mut start, engine) = (goal.clone(), Engine::default());
        let walk: Vec<Move> = choices.iter().map(|&it| Move::ALL[it]).filter(|&it| start.slide(it).is_some()).collect();
        let distance = engine.distance(&start, &goal).unwrap().unwrap();
        prop_assert!((manhattan(&start, &goal)..=walk.len() as u32).contains(&distance));

        let back: Vec<Move> = walk.iter().rev().map(|direction| direction.opposite()).collect();
        let verdict = engine.check(&start, &goal, &letters(&back), &Reading::Blank.into()).unwrap().verdict;
        prop_assert_eq!(verdict, if distance as usize == walk.len() { Verdict::Optimal } else { Verdict::Suboptimal });

        let path = engine.solutions(&start, &goal, Order::default()).unwrap().next().unwrap().unwrap();
        prop_assert_eq!(path.len(), distance as usize);
        prop_assert!(path.iter().all(|&direction| start.slide(direction).is_some()));
        prop_assert_eq!(start, goal);
    }
}
