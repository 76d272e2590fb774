use tilebase::{Draw, Engine, Error, Grid, Move};

use super::{drawn, shape};

/// The moves that it takes to follow hints to the goal.
fn followed(engine: &Engine<'_>, mut board: Grid, goal: &Grid) -> usize {
    let moves = std::iter::from_fn(|| board.slide(engine.hint(&board, goal).unwrap()?)).take(100_000).count();
    assert_eq!(board, *goal);
    moves
}

#[test]
fn hints_reach_the_goal_and_are_optimal_where_that_is_cheap() {
    let (engine, standard) = (Engine::default(), Grid::standard(shape("3x3")));
    assert_eq!(followed(&engine, "867254301".parse().unwrap(), &standard), 31);
    assert!(matches!(engine.hint(&"213456780".parse().unwrap(), &standard), Err(Error::Unsolvable)));
    let goal = Grid::snail(shape("9x9"));
    assert_eq!(followed(&engine, drawn(&goal, Draw::Distances(14..=14), 1, 1).remove(0), &goal), 14);
}

#[test]
fn games_that_take_turns_each_keep_their_plan() {
    let goals = ["5x5", "2x17", "6x6", "11x11"].map(|size| Grid::snail(shape(size)));
    let mut boards = goals.each_ref().map(|goal| drawn(goal, Draw::Solvable, 1, 1).remove(0));
    let alone: Vec<usize> =
        boards.iter().zip(&goals).map(|(it, goal)| followed(&Engine::default(), it.clone(), goal)).collect();

    let (engine, mut moves) = (Engine::default(), vec![0; 4]);
    for _ in 0..*alone.iter().max().unwrap() {
        for ((board, goal), moves) in boards.iter_mut().zip(&goals).zip(&mut moves) {
            let hint = engine.hint(board, goal).unwrap();
            assert_eq!(engine.hint(board, goal).unwrap(), hint);
            *moves += usize::from(hint.and_then(|direction| board.slide(direction)).is_some());
        }
    }
    assert_eq!((boards, moves), (goals, alone));
}

#[test]
fn a_player_who_strays_gets_a_new_plan() {
    let (goal, engine) = (Grid::standard(shape("6x6")), Engine::default());
    let mut board = drawn(&goal, Draw::Solvable, 2, 1).remove(0);
    for _ in 0..3 {
        let hint = engine.hint(&board, &goal).unwrap();
        Move::ALL.into_iter().filter(|&other| Some(other) != hint).find_map(|other| board.slide(other)).unwrap();
    }
    followed(&engine, board, &goal);
}
