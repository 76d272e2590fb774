use std::convert::Infallible;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::{Board, Move, Notation, Shape, Solver};

/// The assessment, and how many boards it asked about.
fn counted(start: &Grid, text: &str, rubric: impl Into<Rubric>, bounds: impl Fn(&Grid) -> Bounds) -> (Grade, usize) {
    let mut asked = 0;
    let counting = |board: &Grid, _| {
        asked += 1;
        Ok::<_, Infallible>(Some(bounds(board)))
    };
    let Ok(assessment) = assess(start, &Grid::standard(start.shape()), text, &rubric.into(), counting);
    (assessment, asked)
}

fn solver() -> Solver<'static> {
    Solver::new(&"123456780".parse().unwrap()).unwrap()
}

fn exact(board: &Grid) -> Bounds {
    Bounds::exactly(solver().distance(&board.try_into().unwrap()).unwrap().unwrap().into())
}

/// What a search that gives up at this depth would say.
fn up_to(depth: u32) -> impl Fn(&Grid) -> Bounds {
    move |board| Some(exact(board)).filter(|it| it.lower < depth).unwrap_or(Bounds { lower: depth, upper: None })
}

fn hardest() -> (Grid, crate::Path) {
    let start: Board = "867254301".parse().unwrap();
    (start.into(), solver().solve(&start).unwrap().unwrap())
}

#[test]
fn few_distances_are_asked_for() {
    let (start, path) = hardest();
    let asked = |text: String, reading| counted(&start, &text, reading, exact).1;
    assert_eq!(asked(path.to_string(), Reading::Blank), 1);
    assert_eq!(asked(path.display(Notation::Tile).to_string(), Reading::Auto), 1);
    assert_eq!(asked(path.display(Notation::Numbers).to_string(), Reading::Blank), 1);
    assert_eq!(asked(path.to_string()[..20].into(), Reading::Blank), 2);
    assert_eq!(asked(format!("{path}{}", "lr".repeat(500)), Reading::Blank), 1 + 5);
}

#[test]
fn a_far_board_gets_only_what_is_proven() {
    let (start, path) = hardest();
    let path = path.to_string();
    let cases = [
        (path.clone(), 20, "solved 31 moves; the least is 21 to 31", 1),
        (path.clone(), 30, "optimal 31 moves", 1),
        (format!("{path}ulrd"), 20, "suboptimal 35 moves; the least is 21 to 31", 1),
        (format!("{path}{}", "uldr".repeat(3)), 20, "solved 43 moves; the least is 21 to 43", 1),
        (path[..25].into(), 20, "unfinished 25 moves; the least is 21 to 31; it ends 6 from the goal", 2),
        (path[..2].into(), 20, "unfinished 2 moves; the least is 20 or more; it ends 20 or more from the goal", 2),
        ("d".into(), 20, "illegal 1 move; the least is 20 or more; move 1 can't be made", 1),
        ("unsolvable".into(), 20, "unfinished claim of no solution; the least is 20 or more", 1),
    ];
    for (text, depth, expected, asks) in cases {
        let (assessment, asked) = counted(&start, &text, Reading::Blank, up_to(depth));
        assert_eq!((assessment.to_string().as_str(), asked), (expected, asks));
    }
    let with_a_path = |_: &Grid| Bounds { lower: 21, upper: Some(33) };
    let (detour, _) = counted(&start, &format!("{path}{}", "uldr".repeat(3)), Reading::Blank, with_a_path);
    assert_eq!(detour.to_string(), "suboptimal 43 moves; the least is 21 to 33");
}

#[test]
fn what_bounds_prove_is_what_exact_distances_give() {
    let config = Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let moves = |most| prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..most);
    proptest!(config, |(scramble in moves(90), detour in moves(8), cut in 0..40usize, depth in 1..16u32, slack in 0..4u32)| {
        let mut start = Grid::standard(Shape::new(3, 3).unwrap());
        scramble.into_iter().for_each(|direction| _ = start.slide(direction));
        let mut board = start.clone();
        let mut text: String = detour.into_iter().filter(|&it| board.slide(it).is_some()).map(Move::letter).collect();
        text.extend(solver().solve(&(&board).try_into().unwrap()).unwrap().unwrap().to_string().chars().take(cut));
        let loose = |board: &Grid| {
            let bounds = up_to(depth)(board);
            Bounds { upper: bounds.upper.or((slack < 2).then(|| exact(board).lower + 2 * slack)), ..bounds }
        };
        let (truth, _) = counted(&start, &text, Reading::Blank, exact);
        let (proven, _) = counted(&start, &text, Rubric { steps: true, ..Rubric::default() }, loose);
        let (each, _) = counted(&start, &text, Rubric { steps: true, ..Rubric::default() }, exact);
        let mut board = start.clone();
        for (index, letter) in text.chars().enumerate() {
            board.slide(Move::from_letter(letter).unwrap());
            let (bounds, truth) = (proven.steps[index].unwrap(), exact(&board));
            prop_assert_eq!(each.steps[index], Some(truth));
            prop_assert!((bounds.lower..=bounds.upper.unwrap_or(u32::MAX)).contains(&truth.lower));
        }
        let reaches = matches!(truth.verdict, Verdict::Optimal | Verdict::Suboptimal);
        prop_assert!(proven.verdict == truth.verdict || proven.verdict == Verdict::Solved && reaches);
        prop_assert!(proven.mistake.is_none() || proven.mistake == truth.mistake);
        for (bounds, truth) in [(proven.distance, truth.distance), (proven.remaining, truth.remaining)] {
            let bounds = bounds.unwrap();
            prop_assert!((bounds.lower..=bounds.upper.unwrap_or(u32::MAX)).contains(&truth.unwrap().lower));
        }
    });
}

#[test]
fn the_largest_board_is_graded_in_every_reading() {
    let mut start = Grid::standard(Shape::new(100, 100).unwrap());
    let (mut letters, mut tiles, mut pairs, mut boards) = (vec![], vec![], vec![], vec![]);
    for direction in [Move::Up, Move::Left].repeat(3) {
        boards.push(format!("{start:#}"));
        let tile = start.slide(direction).unwrap();
        letters.push(direction.opposite().to_string());
        tiles.push(tile.to_string());
        pairs.push(format!("{tile}{direction}"));
    }
    let texts = [(letters, "blank"), (tiles, "numbers"), (pairs, "blank"), (boards, "boards")];
    for (mut items, reading) in texts {
        items.reverse();
        let (assessment, _) = counted(&start, &items.join("\n"), Reading::Auto, |_| Bounds { lower: 6, upper: None });
        assert_eq!(assessment.to_string(), format!("optimal 6 moves; read as {reading}"));
    }
}

#[test]
fn the_fast_path_takes_optimal_letters_and_changes_no_grade() {
    let config = Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let shapes = prop::sample::select(&["2x2", "3x3", "2x5", "5x2", "3x4", "4x4", "2x8", "8x2", "3x6"][..]);
    let moves = || prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..60);
    let edits = prop::collection::vec((0..40usize, prop::sample::select(&['u', 'd', 'L', 'R', 'x', 'é'][..])), 0..2);
    proptest!(config, |(shape in shapes, scramble in moves(), walk in moves(), edits in edits, are_tiles: bool, may_leave: bool)| {
        let mut start = Grid::standard(shape.parse().unwrap());
        scramble.into_iter().for_each(|direction| _ = start.slide(direction));
        let mut goal = start.clone();
        let walk = walk.into_iter().filter(|&it| goal.slide(it).is_some() || may_leave);
        let mut letters: Vec<char> = walk.map(|it| if are_tiles { it.opposite() } else { it }.letter()).collect();
        edits.into_iter().for_each(|(at, letter)| letters.get_mut(at).into_iter().for_each(|it| *it = letter));
        let text = String::from_iter(letters);
        let rubric = Rubric::from(if are_tiles { Reading::Tile } else { Reading::Blank });
        let len = text.len() as u32;
        let exact = [len, len.saturating_sub(2)].map(|it| Some(Bounds::exactly(it)));
        for least in exact.into_iter().chain([None, Some(Bounds::at_least(0))]) {
            for text in [&text, "unsolvable"] {
                let bounds = |_: &Grid, role| Ok::<_, Infallible>(if role == Role::Start { least } else { None });
                let Ok(full) = assess_in_full(&start, &goal, text, &rubric, least, bounds);
                prop_assert_eq!(assess(&start, &goal, text, &rubric, bounds), Ok(full.clone()));
                let is_due = full.verdict == Verdict::Optimal && full.distance == least && start.tiles().len() <= 16;
                prop_assert!(!is_due || optimal::grade(&start, &goal, text, &rubric, least).is_some());
            }
        }
    });
}
