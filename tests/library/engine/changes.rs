//! A mapped file that is written to gives the old answers or an error.

use std::{
    fs::{self, File},
    io::{Seek, SeekFrom, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use tempfile::TempDir;
use tilebase::{Ask, Boards, Draw, Engine, Error, Grid, Order, Reading, TableError, TableFile, Tiles};

use super::{drawn, shape, versions::TWO_BY_SEVEN};
use crate::common::{
    STANDARD_TABLE, board,
    forge::PAYLOAD,
    sparse::{self, FIRST_BOARD},
};

#[allow(unsafe_code, reason = "mapping a file")]
pub fn map(path: &Path) -> TableFile {
    // SAFETY: no test cuts a file during a call.
    unsafe { TableFile::map(path) }.unwrap()
}

fn mapped(write: impl FnOnce(&Path)) -> (Engine<'static>, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    write(&path);
    // Some clocks of files tick only every few milliseconds.
    writable(&path).set_modified(UNIX_EPOCH).unwrap();
    (Engine::default().with_file(map(&path)), path, folder)
}

fn writable(path: &Path) -> File {
    File::options().write(true).open(path).unwrap()
}

/// Changes bytes of the payload, and neither the header nor the length.
fn scribble(path: &Path, offset: usize, bytes: &[u8]) {
    let mut file = writable(path);
    file.seek(SeekFrom::Start((PAYLOAD + offset) as u64)).unwrap();
    file.write_all(bytes).unwrap();
}

#[track_caller]
fn assert_changed<T>(outcome: Result<T, Error>) {
    let error = outcome.err();
    assert!(matches!(error, Some(Error::Table(TableError::Changed))), "{error:?}");
}

/// Windows lets nothing cut a mapped file.
#[cfg(unix)]
#[test]
fn every_question_fails_after_any_write() {
    let writers: [fn(&Path, u8); 2] = [sparse::full_table, sparse::pattern_table];
    for (write, change) in writers.into_iter().flat_map(|it| ["cp", "cp -p", "cut", "dd"].map(|change| (it, change))) {
        let (engine, path, folder) = mapped(|path| write(path, 0));
        let (file, goal) = (&engine.files()[0], engine.files()[0].goal());
        assert_eq!(engine.distance(goal, goal).unwrap(), Some(0));
        match change {
            "cut" => writable(&path).set_len(0).unwrap(),
            "dd" => scribble(&path, 0, &[7]),
            _ => write(&path, 7),
        }
        if change == "cp -p" {
            writable(&path).set_modified(UNIX_EPOCH).unwrap();
        }

        assert_changed(engine.distance(goal, goal));
        assert_changed(engine.solve(goal, goal));
        assert_changed(engine.check(&drawn(goal, Draw::Walk(3), 1, 1)[0], goal, "", &Reading::Blank.into()));
        assert_changed(engine.sample(goal, Draw::Distances(40..=40), 1).and_then(|mut it| it.next().unwrap()));
        assert_changed(file.verify(None, |_| ControlFlow::Continue(())));
        let pair = goal.tiles().repeat(2);
        for boards in [Boards::one(goal, goal).unwrap(), Boards::pairs(Tiles::Wide(&pair), goal.shape()).unwrap()] {
            assert_changed(engine.distances(boards, &mut [0]));
            for ask in [Ask::default(), Ask::default().with_path(Order::default()).with_count().with_next_moves()] {
                assert_changed(engine.answer(boards, ask, |_, reply| panic!("{change}: {reply:?}")));
            }
        }
        let copy = folder.path().join("copy");
        assert!(file.save(&copy).is_err() && !copy.exists());

        // What it has learnt meanwhile may be wrong, so the old bytes don't bring it back.
        write(&path, 0);
        writable(&path).set_modified(UNIX_EPOCH).unwrap();
        assert_changed(engine.distance(goal, goal));
    }
}

#[cfg(unix)]
#[test]
fn a_solver_sees_a_copy() {
    let (engine, path, _folder) = mapped(|path| sparse::full_table(path, 5));
    let (solver, first) = (engine.solver(&FIRST_BOARD.parse().unwrap()).unwrap(), board(FIRST_BOARD));
    assert_eq!(solver.distance(&first).unwrap(), Some(5));
    sparse::full_table(&path, 7);
    assert_changed(solver.distance(&first));
    assert_changed(solver.distances(first.cells(), &mut [0]));
    assert_changed(solver.stats());
}

#[test]
fn a_rename_over_the_path_and_any_write_to_a_small_table_leave_the_old_answers() {
    let (engine, path, folder) = mapped(|path| sparse::full_table(path, 5));
    let (first, new) = (FIRST_BOARD.parse().unwrap(), folder.path().join("new"));
    sparse::full_table(&new, 7);
    fs::rename(new, path).unwrap();
    assert_eq!(engine.distance(&first, &first).unwrap(), Some(5));

    let (engine, path, _folder) = mapped(|path| fs::write(path, STANDARD_TABLE).unwrap());
    fs::write(path, "").unwrap();
    assert_eq!(engine.distance(&"867254301".parse().unwrap(), &Grid::standard(shape("3x3"))).unwrap(), Some(31));
}

#[test]
fn a_write_during_a_batch_lets_only_old_answers_out() {
    let goal: Grid = FIRST_BOARD.parse().unwrap();
    let tiles = goal.tiles().repeat(10_000);
    for boards in [Boards::new(Tiles::Wide(&tiles), &goal), Boards::pairs(Tiles::Wide(&tiles), goal.shape())] {
        let (engine, path, _folder) = mapped(|path| sparse::full_table(path, 5));
        assert_changed(engine.answer(boards.unwrap(), Ask::default(), |index, reply| {
            assert_eq!(reply.bounds.unwrap().lower, 5);
            (index == 10).then(|| scribble(&path, 0, &[7]));
            ControlFlow::Continue(())
        }));
    }
}

#[test]
fn a_search_on_changing_bytes_ends() {
    let (goal, bytes) = (TWO_BY_SEVEN.goal(), TWO_BY_SEVEN.as_bytes());
    let tiles: Vec<u16> = drawn(goal, Draw::Solvable, 1, 50).iter().flat_map(Grid::tiles).copied().collect();
    for filler in [0, 0x5A, 0xFF] {
        let (engine, path, _folder) = mapped(|path| fs::write(path, bytes).unwrap());
        let (boards, mut is_written) = (Boards::new(Tiles::Wide(&tiles), goal).unwrap(), false);
        let outcome = engine.answer(boards, Ask::default().with_count(), |_, _| {
            assert!(!is_written);
            // The other threads have started by then, and search on meanwhile.
            is_written = engine.nodes_searched() > 0;
            is_written.then(|| scribble(&path, 0, &vec![filler; bytes.len() - PAYLOAD]));
            ControlFlow::Continue(())
        });
        assert!(is_written);
        assert_changed(outcome);
    }
}

#[test]
#[ignore = "generates a table of 479 MB"]
fn a_sample_of_changing_bytes_ends() {
    let goal = Grid::standard(shape("3x4"));
    let table = TableFile::generate(&goal, None, |_| ControlFlow::Continue(())).unwrap();
    let (engine, path, _folder) = mapped(|path| fs::write(path, table.as_bytes()).unwrap());
    let mut samples = engine.sample(&goal, Draw::Distances(30..=30), 1).unwrap();
    samples.next().unwrap().unwrap();
    scribble(&path, 0, &vec![0; table.as_bytes().len() - PAYLOAD]);
    assert_changed(samples.by_ref().collect::<Result<Vec<_>, _>>());
    assert!(samples.next().is_none());
}
