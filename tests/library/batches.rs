//! Batches of paths and best moves, against the naive search.

use std::{fs, ops::ControlFlow};

use tilebase::{Ask, Board, Boards, Engine, Error, Solver, Table, TableError, TableFile, Tiles};

use crate::common::{
    STANDARD_TABLE, board, every_board,
    forge::{PAYLOAD, with_byte},
    oracle::{Search, slide},
};

fn cells_of(boards: &[Board]) -> Vec<u8> {
    boards.iter().flat_map(Board::cells).copied().collect()
}

/// The paths that come before any error, and that error.
fn paths(engine: &Engine<'_>, cells: &[u8], goal: Board) -> (Vec<Option<String>>, Option<Error>) {
    let (goal, mut paths) = (goal.into(), Vec::new());
    let boards = Boards::new(Tiles::Narrow(cells), &goal).unwrap();
    let answered = engine.answer(boards, Ask::default().with_path("rdlu".parse().unwrap()), |_, reply| {
        paths.push(reply.path.map(|moves| moves.iter().map(|it| it.letter()).collect()));
        ControlFlow::Continue(())
    });
    (paths, answered.err())
}

#[test]
fn best_moves_lead_closer_and_a_path_takes_the_first_of_them() {
    // Some 2x4 paths are too long to be remembered.
    for goal in ["0 1 2 3/4 5 6 7", "3 0/1 5/4 2"].map(board) {
        let (solver, columns) = (Solver::new(&goal).unwrap(), goal.size().columns());
        let search = Search::new(goal.cells(), columns);
        let closer = |cells: &[u8], letter| {
            slide(cells, columns, letter).filter(|next| search.distance(next) < search.distance(cells))
        };
        let boards: Vec<Board> = every_board(goal.size()).step_by(7).collect();
        let mut moves = vec![[false; 4]; boards.len()];
        solver.best_moves(&cells_of(&boards), &mut moves).unwrap();
        let (paths, _) = paths(&Engine::default(), &cells_of(&boards), goal);

        assert_eq!(paths.len(), boards.len());
        for ((board, moves), path) in boards.iter().zip(moves).zip(paths) {
            assert_eq!(moves, ['u', 'd', 'l', 'r'].map(|letter| closer(board.cells(), letter).is_some()));
            let (mut cells, mut first) = (board.cells().to_vec(), String::new());
            while let Some((letter, next)) = "rdlu".chars().find_map(|it| Some((it, closer(&cells, it)?))) {
                first.push(letter);
                cells = next;
            }
            assert_eq!(path, search.distance(board.cells()).map(|_| first));
        }
    }
}

#[test]
fn a_batch_stops_at_a_bad_board_or_a_wrong_entry() {
    let (goal, start) = (board("123456780"), board("123406758"));
    let forged = with_byte(STANDARD_TABLE, PAYLOAD + start.rank() as usize, 4);
    let table = Table::from_bytes(&forged).unwrap();
    let solver = table.solver(&goal).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &forged).unwrap();
    let engine = Engine::default().with_file(TableFile::read(&file).unwrap());
    let errors = |last: &[u8]| {
        let cells = [&goal.cells().repeat(300), last].concat();
        let (visited, of_paths) = paths(&engine, &cells, goal);
        assert_eq!(visited.len(), 300);
        [of_paths.unwrap(), solver.best_moves(&cells, &mut [[false; 4]; 301]).unwrap_err()]
    };
    assert!(errors(&[1; 9]).iter().all(|error| matches!(error, Error::BadBoard { index: 300, .. })));
    assert!(errors(start.cells()).iter().all(|error| matches!(error, Error::Table(TableError::Inexact { .. }))));
}
