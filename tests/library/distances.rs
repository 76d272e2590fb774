use tilebase::{Board, BoardError, Error, Size, Solver, Table};

use crate::common::{board, every_board, generated, known_histograms, oracle::Search, scrambled_goal};

/// Checks every board, alone and in a batch, from the table that needs no set-up and from the goal's own.
fn assert_exact(goal: Board) {
    let search = Search::new(goal.cells(), goal.size().columns());
    let boards: Vec<Board> = every_board(goal.size()).collect();
    let expected: Vec<Option<u8>> = boards.iter().map(|board| search.distance(board.cells())).collect();
    let cells: Vec<u8> = boards.iter().flat_map(Board::cells).copied().collect();
    let file = generated(goal);
    let table = Table::from_bytes(file.as_bytes()).unwrap();
    table.verify().unwrap();

    for solver in [Solver::new(&goal).unwrap(), table.solver(&goal).unwrap()] {
        let mut batch = vec![0; boards.len()];
        solver.distances(&cells, &mut batch).unwrap();
        for ((board, &expected), batched) in boards.iter().zip(&expected).zip(batch) {
            assert_eq!(solver.distance(board).unwrap(), expected, "{board:?} to {goal:?}");
            assert_eq!(batched, expected.map_or(-1, |distance| distance as i8), "{board:?} to {goal:?}");
        }
    }
    assert!(boards.iter().zip(expected).all(|(board, distance)| board.can_reach(&goal) == distance.is_some()));
}

#[test]
fn up_to_nine_cells_match_a_naive_search_with_the_blank_anywhere() {
    for size in &crate::SIZES[..6] {
        let size: Size = size.parse().unwrap();
        (0..size.cells()).for_each(|blank| assert_exact(scrambled_goal(size, blank)));
    }
}

#[test]
#[ignore = "too slow without optimisation"]
fn ten_cells_match_a_naive_search() {
    assert_exact(scrambled_goal("2x5".parse().unwrap(), 2));
    assert_exact(scrambled_goal("5x2".parse().unwrap(), 7));
}

#[test]
fn histograms_are_the_published_ones() {
    let small: Vec<_> = known_histograms().filter(|(goal, _)| goal.size().cells() <= 10).collect();
    assert_eq!(small.len(), 7);
    for (goal, histogram) in small {
        assert_eq!(Solver::new(&goal).unwrap().stats().unwrap().histogram, histogram, "{goal:?}");
    }
}

#[test]
fn the_standard_goal_has_its_known_figures() {
    let stats = Solver::new(&board("123456780")).unwrap().stats().unwrap();
    assert_eq!((stats.boards, stats.mean), (181_440, 3_986_672.0 / 181_440.0));
    assert_eq!(stats.hardest, [board("647850321"), board("867254301")]);
}

#[test]
fn boards_that_other_solvers_get_wrong() {
    let cases = [
        ("123456780", "123456780", Some(0)),
        ("763508241", "123804765", Some(24)),
        ("012843765", "123804765", Some(4)),
        ("134802765", "123456780", None),
        ("103245678", "123456780", None),
        ("23/10", "12/30", Some(4)),
    ];
    for (start, goal, distance) in cases {
        assert_eq!(tilebase::distance(&board(start), &board(goal)).unwrap(), distance, "{start}");
    }
}

#[test]
fn a_table_serves_just_the_goals_with_a_symmetric_blank() {
    let file = generated(board("1 0 2 3/4 5 6 7"));
    let table = Table::from_bytes(file.as_bytes()).unwrap();
    for (size, served) in [("2x4", vec![1, 2, 5, 6]), ("4x2", vec![2, 3, 4, 5]), ("2x3", vec![])] {
        let size: Size = size.parse().unwrap();
        let serves = |&blank: &usize| table.solver(&scrambled_goal(size, blank)).is_ok();
        assert_eq!((0..size.cells()).filter(serves).collect::<Vec<_>>(), served);
    }
}

#[test]
fn a_solver_changes_goal_only_within_its_table() {
    let mut solver = Solver::new(&board("123456780")).unwrap();
    for goal in ["213456780", "012345678"].map(board) {
        solver.set_goal(&goal).unwrap();
        assert_eq!(solver.distance(&goal).unwrap(), Some(0));
    }
    assert!(matches!(solver.set_goal(&board("123804765")), Err(Error::GoalNotServed { .. })));
    assert_eq!(solver.goal(), board("012345678"));
}

#[test]
fn questions_that_have_no_answer_are_errors() {
    let solver = Solver::new(&board("123456780")).unwrap();
    assert!(matches!(solver.distance(&board("12/30")), Err(Error::WrongShape { .. })));
    assert!(matches!(solver.solve(&board("12/30")), Err(Error::WrongShape { .. })));
    assert!(matches!(solver.distances(&[0; 10], &mut [0]), Err(Error::BatchLength { expected: 9, found: 10 })));
    assert!(matches!(Solver::new(&Board::standard("3x4".parse().unwrap())), Err(Error::NoTable { .. })));

    let mut answers = [9; 2];
    let error = solver.distances(&[1, 2, 3, 4, 0, 6, 7, 5, 8, 1, 2, 3, 4, 5, 5, 7, 8, 0], &mut answers).unwrap_err();
    assert!(matches!(error, Error::BadBoard { index: 1, cause: BoardError::Repeated { tile: 5, missing: 6 }, .. }));
    assert_eq!(answers, [2, 9]);
}
