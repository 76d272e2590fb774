use tilebase::{Draw, Engine, Error, Grid, Limit, Move};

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

/// Each game's moves, when all take turns to follow a hint.
fn played_in_turns(engine: &Engine<'_>, mut boards: Vec<Grid>, goal: &Grid) -> Vec<usize> {
    let mut moves = vec![0; boards.len()];
    for _ in 0..1000 {
        for (board, moves) in boards.iter_mut().zip(&mut moves).filter(|(board, _)| *board != goal) {
            *moves += usize::from(board.slide(engine.hint(board, goal).unwrap().unwrap()).is_some());
        }
    }
    assert!(boards.iter().all(|board| board == goal));
    moves
}

#[test]
fn hundreds_of_games_take_no_more_moves_together_than_alone() {
    let goal = Grid::standard(shape("2x51"));
    let boards = drawn(&goal, Draw::Walk(90), 1, 200);
    let alone = Engine::default();
    let first_plans = boards.iter().map(|board| alone.solve_within(board, &goal, Limit::effort(0)).unwrap().unwrap().0);
    // So little memory that the plans are renewed many times.
    let together = played_in_turns(&Engine::default().with_memory_limit(12 << 20), boards.clone(), &goal);
    assert!(together.into_iter().zip(first_plans).all(|(moves, plan)| moves <= plan.len()));
}

#[test]
fn players_of_one_level_share_its_plan_wherever_they_are_on_it() {
    let (engine, goal) = (Engine::default(), Grid::standard(shape("6x6")));
    let mut boards = drawn(&goal, Draw::Solvable, 3, 1);
    for _ in 0..40 {
        let mut next = boards[boards.len() - 1].clone();
        next.slide(engine.hint(&next, &goal).unwrap().unwrap());
        boards.push(next);
    }
    let moves = played_in_turns(&engine, boards, &goal);
    assert!(moves.windows(2).all(|pair| pair[0] == pair[1] + 1), "{moves:?}");
}
