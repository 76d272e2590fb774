use tilebase::{Audit, AuditError, Auditor, Board, Size};

use crate::common::{board, every_board, oracle, scrambled_goal};

/// The sum of the tiles' distances from their places. Counting the blank too is the classic mistake.
fn manhattan(board: &Board, goal: &Board, first_tile: u8) -> f64 {
    let columns = goal.size().columns();
    let place = |board: &Board, tile| board.cells().iter().position(|&cell| cell == tile).unwrap();
    let steps =
        |from: usize, to: usize| (from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns);
    (first_tile..goal.cells().len() as u8).map(|tile| steps(place(board, tile), place(goal, tile)) as f64).sum()
}

fn audit(goal: &Board, heuristic: impl Fn(&Board) -> f64) -> Audit {
    let mut auditor = Auditor::new(goal).unwrap();
    for board in auditor.boards() {
        auditor.add(&board, heuristic(&board)).unwrap();
    }
    auditor.report()
}

#[test]
fn manhattan_distance_is_admissible_and_consistent() {
    let goal = Board::standard(Size::EIGHT_PUZZLE);
    // Each tile is as often in each cell, which makes the mean 14. The blank has 12 edges, each with 8!/2 pairs.
    assert_eq!(
        audit(&goal, |board| manhattan(board, &goal, 1)).to_string(),
        "admissible  yes: 0 of 181440 boards overestimated\n\
         consistent  yes: 0 of 241920 pairs of neighbours differ by more than 1\n\
         covered     181440 of 181440 solvable boards (100%)\n\
         mean        estimate 14.000, distance 21.972"
    );
}

#[test]
fn violations_are_those_that_the_oracle_finds() {
    for (size, blank) in [("2x3", 1), ("3x2", 5), ("2x4", 2)] {
        let goal = scrambled_goal(size.parse().unwrap(), blank);
        let columns = goal.size().columns();
        let search = oracle::Search::new(goal.cells(), columns);
        let distance = |board: &Board| search.distance(board.cells()).unwrap();
        let solvable: Vec<Board> =
            every_board(goal.size()).filter(|it| search.distance(it.cells()).is_some()).collect();
        let heuristics: [&dyn Fn(&Board) -> f64; 4] = [
            &|board| manhattan(board, &goal, 0),
            &|board| 1.25 * manhattan(board, &goal, 1),
            &|board| if board.rank() % 7 == 0 { 0.0 } else { manhattan(board, &goal, 1) },
            &|board| f64::from(distance(board)) + 0.5,
        ];
        for heuristic in heuristics {
            let too_high = solvable.iter().filter(|board| heuristic(board) > distance(board).into());
            let mut drops = Vec::new();
            for board in &solvable {
                for cells in "udlr".chars().filter_map(|letter| oracle::slide(board.cells(), columns, letter)) {
                    let next = Board::new(goal.size(), &cells).unwrap();
                    if heuristic(board) > heuristic(&next) + 1.0 {
                        drops.push((*board, next));
                    }
                }
            }
            let audit = audit(&goal, heuristic);
            assert!(!audit.is_admissible() || !audit.is_consistent());
            assert_eq!(audit.overestimates, too_high.clone().count() as u64);
            assert_eq!(audit.overestimate.map(|it| it.board), too_high.copied().min_by_key(distance));
            assert_eq!(audit.inconsistencies, drops.len() as u64);
            let found = audit.inconsistency.map(|it| (it.board, it.neighbour));
            let nearness = |(board, next): &(Board, Board)| distance(board).min(distance(next));
            assert!(found.is_none_or(|pair| drops.contains(&pair)));
            assert_eq!(found.as_ref().map(nearness), drops.iter().map(nearness).min());
        }
    }
}

#[test]
fn a_part_of_the_space_is_judged_as_far_as_it_goes() {
    let mut auditor = Auditor::new(&board("123456780")).unwrap();
    assert!(auditor.report().to_string().starts_with("admissible  untested"));
    let estimates = [("123456780", 0.0), ("123456708", 2.5), ("867254301", 20.0), ("123456708", 2.5)];
    for (cells, estimate) in estimates {
        auditor.add(&board(cells), estimate).unwrap();
    }
    auditor.add(&board("213456780"), f64::INFINITY).unwrap();
    assert_eq!(
        auditor.report().to_string(),
        "admissible  no: 1 of 3 boards overestimated\n  \
           nearest   1 2 3/4 5 6/7 0 8 has estimate 2.5, but distance 1\n\
         consistent  no: 1 of 1 pairs of neighbours differ by more than 1\n  \
           nearest   1 2 3/4 5 6/7 0 8 has estimate 2.5, but 1 2 3/4 5 6/7 8 0 has 0\n\
         covered     3 of 181440 solvable boards (0%); 1 unsolvable left out\n\
         mean        estimate 7.500, distance 10.667"
    );
}

#[test]
fn rounding_is_no_violation() {
    let goal = board("1 2 3/4 5 0");
    let scaled = |factor: f64| audit(&goal, |board| manhattan(board, &goal, 1) * factor);
    let (noisy, weighted) = (scaled(1.0 + 1e-7), scaled(1.0001));
    assert!(noisy.is_admissible() && noisy.is_consistent());
    assert!(!weighted.is_admissible() && !weighted.is_consistent());
}

#[test]
fn what_cannot_be_audited_is_refused_and_changes_nothing() {
    let goal = board("123456780");
    let mut auditor = Auditor::new(&goal).unwrap();
    auditor.add(&goal, 0.0).unwrap();
    let before = auditor.report();
    for estimate in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(matches!(auditor.add(&board("123456708"), estimate), Err(AuditError::NotFinite { .. })));
    }
    assert!(matches!(auditor.add(&goal, 1.0), Err(AuditError::Conflict { .. })));
    assert!(matches!(auditor.add(&board("1 2/3 0"), 0.0), Err(AuditError::Solver(_))));
    assert_eq!(auditor.report(), before);
    let large = Board::standard(Size::new(3, 4).unwrap());
    assert!(matches!(Auditor::new(&large), Err(AuditError::TooLarge { cells: 12 })));
}
