use std::{
    collections::{HashMap, HashSet},
    iter::repeat_with,
    ops::RangeInclusive,
};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use tilebase::{Draw, Engine, Error, Grid};

use super::{Ball, drawn, shape, slid};

/// The numbers below a bound, as `docs/samples.md` gives them.
struct Numbers(ChaCha8Rng);

impl Numbers {
    fn new(seed: u64) -> Numbers {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Numbers(ChaCha8Rng::from_seed(key))
    }

    fn word(&mut self) -> u64 {
        self.0.next_u32().into()
    }

    fn short(&mut self, bound: usize) -> usize {
        repeat_with(|| self.word()).find(|&word| word < (1 << 32) / bound as u64 * bound as u64).unwrap() as usize
            % bound
    }

    fn long(&mut self, bound: u64) -> u64 {
        repeat_with(|| self.word() | self.word() << 32).find(|&it| it < u64::MAX / bound * bound).unwrap() % bound
    }
}

#[test]
fn a_shuffle_is_the_documented_draw() {
    for size in ["2x7", "5x5", "20x30"] {
        let goal = Grid::snail(shape(size));
        for (draw, is_solvable) in [(Draw::Solvable, true), (Draw::Unsolvable, false)] {
            let mut numbers = Numbers::new(5);
            for board in drawn(&goal, draw, 5, 50) {
                let mut tiles: Vec<u16> = (0..goal.shape().cells() as u16).collect();
                (2..=tiles.len()).rev().for_each(|n| tiles.swap(n - 1, numbers.short(n)));
                if Grid::new(goal.shape(), &tiles).unwrap().can_reach(&goal) != is_solvable {
                    let first = if tiles[0] == 0 || tiles[1] == 0 { 2 } else { 0 };
                    tiles.swap(first, first + 1);
                }
                assert_eq!((board.tiles(), board.can_reach(&goal)), (&tiles[..], is_solvable));
            }
        }
    }
}

#[test]
fn a_walk_is_the_documented_draw() {
    let draws = [(Draw::Walk(41), 41, 1), (Draw::RangedWalk(41..=41), 41, 1), (Draw::RangedWalk(3..=9), 3, 7)];
    for (draw, shortest, lengths) in draws {
        for size in ["2x2", "3x3", "9x4"] {
            let (goal, mut numbers) = (Grid::standard(shape(size)), Numbers::new(9));
            for board in drawn(&goal, draw.clone(), 9, 30) {
                let (mut before, mut tiles) = (Vec::new(), goal.tiles().to_vec());
                for _ in 0..shortest + if lengths > 1 { numbers.long(lengths) } else { 0 } {
                    let onward = "udlr".chars().filter_map(|letter| slid(&tiles, goal.shape().columns(), letter));
                    let mut onward: Vec<_> = onward.filter(|next| *next != before).collect();
                    before = std::mem::replace(&mut tiles, onward.remove(numbers.short(onward.len())));
                }
                assert_eq!(board.tiles(), tiles);
            }
        }
    }
}

#[test]
fn a_walk_needs_a_length() {
    let (engine, draw) = (Engine::default(), Draw::RangedWalk(RangeInclusive::new(5, 4)));
    assert!(matches!(engine.sample(&Grid::standard(shape("3x3")), draw, 1), Err(Error::NoSuchLength)));
}

#[test]
fn twelve_cells_keep_their_released_draw_with_no_file() {
    // As the full table draws them.
    let goal = Grid::standard(shape("3x4"));
    let boards = |draw| drawn(&goal, draw, 7, 2).iter().map(Grid::to_string).collect::<Vec<_>>();
    assert_eq!(boards(Draw::Solvable), ["6 7 8 9 1 4 0 10 3 11 5 2", "0 3 1 11 8 2 4 7 9 6 5 10"]);
    assert_eq!(boards(Draw::Unsolvable), ["10 2 4 9 5 3 11 8 1 7 0 6", "2 1 6 9 7 11 0 10 3 5 4 8"]);
    assert!(matches!(Engine::default().sample(&goal, Draw::Distances(5..=5), 7), Err(Error::NoTable { .. })));
}

#[test]
fn a_unique_sample_by_distance_is_all_those_boards() {
    for (size, distances) in [("2x7", 11..=12), ("5x5", 7..=7), ("17x16", 0..=4)] {
        let (goal, engine) = (Grid::standard(shape(size)), Engine::default());
        let ball = Ball::new(&goal, *distances.end() as usize);
        let expected: HashSet<&[u16]> =
            ball.levels[*distances.start() as usize..].iter().flatten().map(Vec::as_slice).collect();
        let count = expected.len() as u64;
        let sample = || engine.sample(&goal, Draw::Distances(distances.clone()), 1).unwrap();
        let boards: Vec<Grid> = sample().unique(count).unwrap().map(Result::unwrap).collect();
        assert_eq!(boards.len(), expected.len());
        assert_eq!(boards.iter().map(Grid::tiles).collect::<HashSet<_>>(), expected);
        assert!(matches!(sample().unique(count + 1), Err(Error::TooFew { population, .. }) if population == count));
    }
}

#[test]
fn a_board_with_two_optimal_paths_is_drawn_no_more_often() {
    let goal = Grid::standard(shape("3x5"));
    let ball = Ball::new(&goal, 6);
    let mut counts: HashMap<Grid, u32> = HashMap::new();
    for board in drawn(&goal, Draw::Distances(6..=6), 2, 400 * ball.levels[6].len()) {
        *counts.entry(board).or_default() += 1;
    }
    assert!(ball.levels[6].iter().any(|tiles| ball.paths(tiles, "udlr").len() == 2));
    assert_eq!(counts.len(), ball.levels[6].len());
    // Five standard deviations.
    assert!(counts.values().all(|count| count.abs_diff(400) < 100), "{counts:?}");
}

#[test]
fn distances_are_drawn_up_to_37() {
    for size in ["5x5", "2x50", "100x100"] {
        let (goal, engine) = (Grid::snail(shape(size)), Engine::default());
        for board in drawn(&goal, Draw::Distances(30..=30), 4, 2) {
            assert_eq!(engine.distance(&board, &goal).unwrap(), Some(30));
        }
        assert!(engine.sample(&goal, Draw::Distances(0..=37), 4).is_ok());
        assert!(matches!(
            engine.sample(&goal, Draw::Distances(0..=38), 4),
            Err(Error::TooFarToDraw { largest: 37, .. })
        ));
    }
}

#[test]
fn unique_walks_end_when_all_have_come() {
    let engine = Engine::default();
    // 2x2 is a ring of 12 boards, and a walk goes round it one way or the other.
    for (size, length, population) in [("2x2", 5, 2), ("2x2", 6, 1), ("2x3", 101, 180), ("9x9", 3, 10)] {
        let sample = || engine.sample(&Grid::standard(shape(size)), Draw::Walk(length), 1).unwrap();
        assert_eq!(sample().unique(population).unwrap().count() as u64, population);
        assert!(matches!(sample().unique(population + 1), Err(Error::TooFew { .. })));
    }
}

#[test]
fn the_ends_of_walks_are_counted_as_a_naive_search_counts_them() {
    let single = [("2x2", 205), ("2x3", 9), ("2x3", 301), ("3x3", 14), ("4x4", 11), ("2x9", 13)];
    let on_2x2 = [0..=3, 190..=193, 202..=206, 1000..=1002, 5..=999].map(|lengths| ("2x2", lengths));
    let others = [("2x3", 7..=9), ("2x3", 300..=301), ("2x3", 0..=400), ("3x3", 13..=14), ("4x4", 0..=9)];
    for (size, lengths) in single.map(|(size, length)| (size, length..=length)).into_iter().chain(on_2x2).chain(others)
    {
        let goal = Grid::snail(shape(size));
        let (mut level, mut ends) = (HashSet::from([(goal.tiles().to_vec(), ' ')]), HashSet::new());
        for length in 0..=*lengths.end() {
            ends.extend(level.iter().filter(|_| lengths.contains(&length)).map(|(tiles, _)| tiles.clone()));
            let onward = |(tiles, last): (Vec<u16>, char)| {
                let ways = "udlr".chars().zip("durl".chars()).filter(move |&(_, undoing)| undoing != last);
                ways.filter_map(move |(letter, _)| Some((super::slid(&tiles, shape(size).columns(), letter)?, letter)))
            };
            level = level.into_iter().flat_map(onward).collect();
        }
        let (engine, ends) = (Engine::default(), ends.len() as u64);
        let refusal = engine.sample(&goal, Draw::RangedWalk(lengths.clone()), 1).unwrap().unique(ends + 1).unwrap_err();
        let is_right = matches!(refusal, Error::TooFew { population, .. } if population == ends);
        assert!(is_right, "{size} {lengths:?}: {refusal}");
    }
}

#[test]
fn a_unique_sample_takes_memory_for_the_boards_asked_for() {
    let (engine, goal) = (Engine::default().with_memory_limit(4 << 20), Grid::standard(shape("4x4")));
    for draw in [Draw::Walk(20), Draw::Walk(1000), Draw::Distances(20..=20)] {
        let unique = |count| engine.sample(&goal, draw.clone(), 1).unwrap().unique(count).map(drop);
        assert!(unique(10_000).is_ok());
        assert!(matches!(unique(1_000_000), Err(Error::OutOfMemory)));
    }
}
