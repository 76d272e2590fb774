use tilebase::{AuditError, Grid, Move, SampleAuditor};

use super::{Ball, manhattan, shape, slid};

#[test]
fn the_violations_in_a_sample_are_those_of_a_naive_search() {
    for size in ["3x4", "4x4", "17x16"] {
        let goal = Grid::snail(shape(size));
        let ball = Ball::new(&goal, 5);
        let grid = |tiles: &[u16]| Grid::new(goal.shape(), tiles).unwrap();
        let h = |tiles: &[u16]| {
            f64::from(manhattan(&grid(tiles), &goal))
                * if tiles.iter().position(|&it| it == 0).unwrap() % 3 == 0 { 1.5 } else { 0.9 }
        };
        let sample: Vec<&Vec<u16>> =
            ball.levels.iter().flatten().enumerate().filter(|(at, _)| at % 4 != 1).map(|it| it.1).collect();
        let mut auditor = SampleAuditor::new(goal.shape());
        let mut rises = Vec::new();
        for &tiles in &sample {
            for _ in 0..2 {
                auditor.add(&grid(tiles), Some(ball.distances[tiles] as u32), h(tiles)).unwrap();
            }
            let onward = "udlr".chars().filter_map(|letter| slid(tiles, ball.columns, letter));
            let nearness = |next: &Vec<u16>| ball.distances[tiles].min(ball.distances[next]);
            rises.extend(
                onward.filter(|next| sample.contains(&next)).map(|next| (h(&next) - h(tiles), nearness(&next))),
            );
        }
        let audit = auditor.report();
        assert_eq!((audit.boards, 2 * audit.pairs), (sample.len() as u64, rises.len() as u64));

        let too_high = sample.iter().filter(|&&tiles| h(tiles) > ball.distances[tiles] as f64);
        assert_eq!(audit.overestimates, too_high.clone().count() as u64);
        let nearest = too_high.min_by_key(|&&tiles| (ball.distances[tiles], tiles)).unwrap();
        assert_eq!(audit.overestimate.unwrap().board, grid(nearest));

        let steep = rises.iter().filter(|&&(rise, _)| rise > 1.0).map(|&(_, nearness)| nearness);
        assert_eq!(audit.inconsistencies, steep.clone().count() as u64);
        let pair = audit.inconsistency.unwrap();
        assert_eq!([pair.board, pair.neighbour].map(|it| ball.distances[it.tiles()]).into_iter().min(), steep.min());
    }
}

#[test]
fn what_a_sample_cannot_take_is_refused_and_changes_nothing() {
    let mut board = Grid::standard(shape("5x5"));
    let mut auditor = SampleAuditor::new(board.shape());
    auditor.add(&board, Some(300), 301.0).unwrap();
    let before = auditor.report();
    assert_eq!(before.overestimate.as_ref().map(|found| found.distance), Some(300));
    assert!(matches!(auditor.add(&board, Some(300), 1.0), Err(AuditError::Conflict { .. })));
    board.slide(Move::Up);
    assert!(matches!(auditor.add(&board, Some(299), f64::NAN), Err(AuditError::NotFinite { .. })));
    assert!(matches!(auditor.add(&Grid::standard(shape("4x4")), Some(0), 0.0), Err(AuditError::Solver(_))));
    assert_eq!(auditor.report(), before);
}
