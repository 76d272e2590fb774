use tilebase::{Board, Draw, Engine, Notation, Order, Size, Solver};

use crate::common::{
    board, every_board,
    oracle::{self, Search},
    scrambled_goal,
};

fn standard() -> Solver<'static> {
    Solver::new(&board("123456780")).unwrap()
}

fn all_paths(solver: &Solver<'_>, start: &Board, order: &str) -> Vec<String> {
    solver.solutions(start, order.parse().unwrap()).unwrap().map(|path| path.unwrap().to_string()).collect()
}

#[test]
#[ignore = "too slow without optimisation"]
fn every_path_replays_to_the_goal_in_its_distance() {
    for size in crate::SIZES[..6].iter().map(|size| size.parse::<Size>().unwrap()) {
        for goal in (0..size.cells()).map(|blank| scrambled_goal(size, blank)) {
            let solver = Solver::new(&goal).unwrap();
            for start in every_board(size) {
                let path = solver.solve(&start).unwrap();
                assert_eq!(path.as_ref().map(|path| path.len() as u8), solver.distance(&start).unwrap());
                if let Some(path) = path {
                    assert_eq!(oracle::replay(start.cells(), size.columns(), &path.to_string()).unwrap(), goal.cells());
                }
            }
        }
    }
}

#[test]
fn paths_counts_and_next_moves_match_a_naive_listing_in_any_order() {
    fn list(search: &Search, cells: &[u8], order: &str) -> Vec<String> {
        let Some(distance) = search.distance(cells) else { return Vec::new() };
        let closer = order.chars().filter_map(|letter| Some((letter, oracle::slide(cells, 2, letter)?)));
        let closer = closer.filter(|(_, next)| search.distance(next) < Some(distance));
        let onward = closer.flat_map(|(letter, next)| {
            list(search, &next, order).into_iter().map(move |rest| format!("{letter}{rest}"))
        });
        if distance == 0 { vec![String::new()] } else { onward.collect() }
    }
    // A tall board is turned on its side to meet its table.
    let goal = scrambled_goal("4x2".parse().unwrap(), 2);
    let (solver, search) = (Solver::new(&goal).unwrap(), Search::new(goal.cells(), 2));
    for (start, order) in every_board(goal.size()).step_by(7).zip(["udlr", "dlru", "rldu"].into_iter().cycle()) {
        let expected = list(&search, start.cells(), order);
        assert_eq!(all_paths(&solver, &start, order), expected);
        assert_eq!(solver.count(&start).unwrap(), expected.len() as u64);
        let first_moves: String =
            "udlr".chars().filter(|&letter| expected.iter().any(|path| path.starts_with(letter))).collect();
        assert_eq!(solver.next_moves(&start).unwrap().map(|next| next.letter()).collect::<String>(), first_moves);
    }
}

#[test]
fn path_counts_are_the_known_ones() {
    let solver = standard();
    let counts: Vec<(u64, Board)> =
        every_board(Size::EIGHT_PUZZLE).map(|start| (solver.count(&start).unwrap(), start)).collect();
    assert_eq!(counts.iter().map(|(count, _)| count).sum::<u64>(), 500_881);
    let most: Vec<_> = counts.into_iter().filter(|&(count, _)| count >= 64).collect();
    assert_eq!(most, [(64, board("085672341")), (64, board("087632541"))]);
    for hardest in ["647850321", "867254301"].map(board) {
        assert_eq!((solver.count(&hardest).unwrap(), all_paths(&solver, &hardest, "udlr").len()), (40, 40));
    }
    let known = ["ullddrurdllurdruldr", "ullddrurdllurrdlurd", "dlurullddrurdllurdr", "ldruullddrurdllurrd"];
    assert_eq!(all_paths(&solver, &board("234150768"), "udlr"), known);
}

#[test]
fn counts_stay_right_when_boards_share_a_slot_of_the_cache() {
    let goal = Board::standard("2x5".parse().unwrap());
    let solver = Solver::new(&goal).unwrap();
    for start in Engine::default().sample(&goal.into(), Draw::Distances(40..=55), 1).unwrap().take(3000) {
        let start = Board::try_from(&start.unwrap()).unwrap();
        assert_eq!(solver.count(&start).unwrap(), solver.solutions(&start, Order::default()).unwrap().count() as u64);
    }
}

#[test]
fn a_path_has_three_notations() {
    let path = standard().solve(&board("123406758")).unwrap().unwrap();
    assert_eq!(
        [Notation::Blank, Notation::Tile, Notation::Numbers].map(|it| path.display(it).to_string()),
        ["dr", "ul", "5 8"]
    );
    assert_eq!(path.boards().collect::<Vec<_>>(), ["123406758", "123456708", "123456780"].map(board));
}

#[test]
fn an_order_has_each_letter_once() {
    assert_eq!("UDLR".parse(), Ok(Order::default()));
    assert!(["", "udl", "udll", "udlrx", "udlé"].iter().all(|order| order.parse::<Order>().is_err()));
}
