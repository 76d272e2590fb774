//! The pattern search on other shapes than 4x4.

use std::{fs, num::NonZeroUsize, ops::ControlFlow};

use tilebase::{Ask, Boards, Draw, Engine, Error, Grid, Limit, Move, Reading, TableError, TableFile, Tiles, Verdict};

use super::{drawn, replies, shape};
use crate::common::forge::{self, PAYLOAD};

fn file(goal: &Grid) -> TableFile {
    TableFile::generate(goal, None, |_| ControlFlow::Continue(())).unwrap()
}

fn with_threads(threads: usize) -> Engine<'static> {
    Engine::default().with_threads(NonZeroUsize::new(threads))
}

fn everything() -> Ask {
    Ask::default().with_path("ldru".parse().unwrap()).with_next_moves().with_count()
}

fn flat(boards: &[Grid]) -> Vec<u16> {
    boards.iter().flat_map(Grid::tiles).copied().collect()
}

/// A shuffled goal with its blank in this cell.
fn goal_with_blank(size: &str, blank: usize) -> Grid {
    let mut tiles = drawn(&Grid::standard(shape(size)), Draw::Solvable, 5, 1)[0].tiles().to_vec();
    let at = tiles.iter().position(|&tile| tile == 0).unwrap();
    tiles.swap(at, blank);
    Grid::new(shape(size), &tiles).unwrap()
}

/// The pattern search takes over a batch at its first far board, so the near ones after that test it too.
fn assert_agrees_with_the_near_search(engine: &Engine<'_>, goal: &Grid, walk: u32) {
    let starts = (0..30).flat_map(|seed| drawn(goal, Draw::Walk(walk.saturating_sub(2 * seed)), seed.into(), 1));
    let tiles = flat(&starts.collect::<Vec<_>>());
    let boards = Boards::new(Tiles::Wide(&tiles), goal).unwrap();
    // No pattern fits in a byte. 4x4 has no near search, so its first tables stand in.
    let bytes = if goal.shape() == shape("4x4") { 16 << 20 } else { 1 };
    let near_only = Engine::default().with_memory_limit(bytes);
    for ask in [everything(), Ask::default().with_path("rdul".parse().unwrap()), Ask::default()] {
        let (near, found) = (replies(&near_only, boards, ask.with_limit(Limit::NEAR)), replies(engine, boards, ask));
        let both = near
            .iter()
            .zip(&found)
            .filter(|(near, _)| near.0.unwrap().upper.is_some() && near.2.is_some() == (ask == everything()));
        assert!(both.inspect(|(near, found)| assert_eq!(near, found, "{goal:#}")).count() > 20);
    }
}

/// An engine that has made the first tables of a shape, and so searches by them after only a glance.
fn warmed(goal: &Grid) -> Engine<'static> {
    let (engine, far) = (with_threads(3), drawn(goal, Draw::Solvable, 1, 200));
    let has_nodes = |_| if engine.nodes_searched() > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let tiles = flat(&far);
    let _ = engine
        .clone()
        .with_watcher(has_nodes)
        .distances(Boards::new(Tiles::Wide(&tiles), goal).unwrap(), &mut [0; 200]);
    assert!(engine.nodes_searched() > 0);
    engine
}

#[test]
fn small_shapes_agree_with_the_near_search() {
    for (size, blank) in [("3x4", 6), ("6x2", 11), ("2x7", 9), ("5x3", 7)] {
        let goal = goal_with_blank(size, blank);
        assert_agrees_with_the_near_search(&warmed(&goal), &goal, 44);
    }
}

#[test]
#[ignore = "makes tables for every shape"]
fn every_shape_agrees_with_the_near_search() {
    let sides = (2..=12).flat_map(|rows| (2..=12).map(move |columns| (rows, columns)));
    for (rows, columns) in sides.filter(|(rows, columns)| (12..=25).contains(&(rows * columns))) {
        let goal = goal_with_blank(&format!("{rows}x{columns}"), (5 * rows + 1) % (rows * columns));
        assert_agrees_with_the_near_search(&warmed(&goal), &goal, 48);
    }
}

#[test]
#[ignore = "generates two tables of 479 MB"]
fn twelve_cells_agree_with_their_full_tables() {
    for (size, blanks) in [("3x4", [0, 3, 11]), ("2x6", [2, 3, 9])] {
        let looked_up = Engine::default().with_file(file(&goal_with_blank(size, blanks[0])));
        for (blank, threads) in blanks.into_iter().zip([1, 2, 5]) {
            let goal = goal_with_blank(size, blank);
            let tiles = flat(&[drawn(&goal, Draw::Solvable, 2, 300), drawn(&goal, Draw::Unsolvable, 2, 2)].concat());
            let boards = Boards::new(Tiles::Wide(&tiles), &goal).unwrap();
            for ask in [everything(), Ask::default().with_path("udlr".parse().unwrap()), Ask::default()] {
                let engine = warmed(&goal).with_threads(NonZeroUsize::new(threads));
                assert_eq!(replies(&engine, boards, ask), replies(&looked_up, boards, ask), "{goal:#}");
            }
            let (start, order) = (&drawn(&goal, Draw::Solvable, 3, 1)[0], "rlud".parse().unwrap());
            let paths = |engine: &Engine<'_>| -> Vec<Vec<Move>> {
                engine.solutions(start, &goal, order).unwrap().map(Result::unwrap).collect()
            };
            assert_eq!(paths(&warmed(&goal)), paths(&looked_up));
        }
    }
}

/// Two of Korf and Felner's 50.
#[test]
#[ignore = "makes 5x5 tables, and searches for half a minute"]
fn published_distances_of_the_24_puzzle_are_found() {
    let (goal, engine) = (Grid::blank_first(shape("5x5")), Engine::default());
    for (board, distance) in [
        ("2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23", 82),
        ("8 12 18 3 2 11 10 22 24 17 1 13 23 4 20 16 6 15 9 21 19 5 14 0 7", 93),
    ] {
        assert_eq!(engine.distance(&board.parse().unwrap(), &goal).unwrap(), Some(distance));
    }
}

#[test]
fn threads_change_no_answer_and_a_distance_is_its_paths_length() {
    let goal = Grid::standard(shape("3x5"));
    let tiles = flat(&drawn(&goal, Draw::Solvable, 4, 6));
    let boards = Boards::new(Tiles::Wide(&tiles), &goal).unwrap();
    let (engine, ask) = (with_threads(1), Ask::default().with_path("dlur".parse().unwrap()));
    let paths = replies(&engine, boards, ask);
    let engine = engine.with_threads(NonZeroUsize::new(5));
    assert_eq!(replies(&engine, boards, ask), paths);
    for (distance, path) in replies(&engine, boards, Ask::default()).iter().zip(&paths) {
        assert_eq!(distance.0.unwrap().distance(), Some(path.1.as_ref().unwrap().len() as u32));
    }
}

#[test]
fn a_near_board_and_a_grade_make_no_table() {
    let goal = Grid::standard(shape("5x5"));
    let (near, far) = (&drawn(&goal, Draw::Walk(30), 1, 1)[0], &drawn(&goal, Draw::Solvable, 1, 1)[0]);
    let engine = Engine::default();
    assert!(engine.solve(near, &goal).unwrap().is_some());
    assert_eq!(engine.check(far, &goal, "", &Reading::Blank.into()).unwrap().verdict, Verdict::Unfinished);
    assert_eq!(engine.nodes_searched(), 0);

    let tiny = Engine::default().with_memory_limit(1000);
    assert_eq!(tiny.distance(near, &goal).unwrap(), engine.distance(near, &goal).unwrap());
    assert!(matches!(tiny.distance(far, &goal), Err(Error::Table(TableError::OutOfMemory { .. }))));
}

#[test]
#[ignore = "generates a version 3 file twice"]
fn version_3_serves_every_goal_and_shows_any_damage() {
    let (folder, goal) = (tempfile::tempdir().unwrap(), Grid::snail(shape("2x7")));
    let path = folder.path().join("2x7.tbl");
    file(&goal).save(&path).unwrap();
    let table = TableFile::read(&path).unwrap();
    assert_eq!((table.goal(), &table.as_bytes()[8..14]), (&goal, &[3, 0, 0, 0, 2, 7][..]));
    table.verify(None, |_| ControlFlow::Continue(())).unwrap();

    // With no room for tables of its own, it has only the file.
    let engine = Engine::default().with_file(table.clone()).with_memory_limit(0);
    for (size, blank) in [("2x7", 0), ("2x7", 8), ("7x2", 5), ("7x2", 6)] {
        assert_agrees_with_the_near_search(&engine, &goal_with_blank(size, blank), 50);
    }
    let far = &drawn(&goal, Draw::Solvable, 1, 1)[0];
    assert_eq!(engine.solve(far, &goal).unwrap(), Engine::default().solve(far, &goal).unwrap());

    let reopened = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        #[allow(unsafe_code, reason = "mapping a file that only this test has")]
        // SAFETY: each table is dropped before the file is written again.
        unsafe {
            TableFile::map(&path)
        }
    };
    let bytes = table.as_bytes();
    let entries = PAYLOAD + 32;
    for (offset, field) in
        [(13, "size"), (20, "goal"), (PAYLOAD, "goal"), (entries + 4, "list of patterns"), (entries + 8, "directory")]
    {
        let error = reopened(&forge::with_byte(bytes, offset, 77)).unwrap_err();
        assert!(matches!(error, TableError::Header { version: 3, field: found } if found == field), "{error}");
    }
    assert!(matches!(reopened(&bytes[..bytes.len() - 1]), Err(TableError::Truncated { .. })));

    let offset = PAYLOAD + 70_000;
    let outcome =
        reopened(&forge::with_byte(bytes, offset, !bytes[offset])).unwrap().verify(None, |_| ControlFlow::Continue(()));
    assert!(matches!(outcome, Err(Error::Table(TableError::Differs { offset: found })) if found == offset));

    let mut damaged = bytes.to_vec();
    damaged[offset..bytes.len() - 10_000].iter_mut().step_by(65_536).for_each(|byte| *byte ^= 1);
    let outcome = Engine::default().with_file(reopened(&damaged).unwrap()).distance(far, &goal);
    assert!(matches!(outcome, Err(Error::Table(TableError::Checksum { .. }))));
}
