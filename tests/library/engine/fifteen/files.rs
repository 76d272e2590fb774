#![allow(unsafe_code, reason = "mapping files that only these tests have")]

use std::{
    fs::{self, File},
    io::{Seek, SeekFrom, Write},
    ops::ControlFlow,
    path::Path,
};

use tempfile::NamedTempFile;
use tilebase::{Ask, Engine, Error, Table, TableError, TableFile};

use super::{
    BLANK_FIRST, HARDEST, KORF, ROSETTA, SHAPE, STANDARD, UNSOLVABLE, answers, answers::assert_agrees, board, engine,
    everything_in, path_in, walked,
};
use crate::common::{
    STANDARD_TABLE, cells,
    forge::{self, PATTERN_PAYLOAD_LEN, PAYLOAD},
    generated, grid, oracle, scrambled_grid,
};

const BLOCK: usize = 65_536;

fn map(path: impl AsRef<Path>) -> Result<TableFile, TableError> {
    // SAFETY: no test changes a file while it has it mapped.
    unsafe { TableFile::map(path) }
}

fn from_file(table: &TableFile) -> Engine<'static> {
    Engine::default().with_file(table.clone())
}

fn verify(table: &TableFile) -> Result<String, Error> {
    table.verify(None, |_| ControlFlow::Continue(()))
}

/// A sparse file whose payload is all zeros, with the checksums of one that is all `filler`.
fn hollow(filler: u8, change: Option<(usize, u8)>) -> NamedTempFile {
    let crc_of = |len: usize| crc32fast::hash(&vec![filler; len]).to_le_bytes();
    let mut crc_list = crc_of(BLOCK).repeat(PATTERN_PAYLOAD_LEN / BLOCK);
    crc_list.extend(crc_of(PATTERN_PAYLOAD_LEN % BLOCK));
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(&forge::pattern_header(&crc_list, change)).unwrap();
    file.seek(SeekFrom::Current(PATTERN_PAYLOAD_LEN as i64)).unwrap();
    file.write_all(&crc_list).unwrap();
    file
}

#[test]
fn a_damaged_block_is_reported_when_it_is_used() {
    let file = hollow(1, None);
    let table = map(&file).unwrap();
    assert_eq!(from_file(&table).distance(&board(UNSOLVABLE), &STANDARD).unwrap(), None);
    assert!(matches!(
        from_file(&table).distance(&board(ROSETTA), &STANDARD),
        Err(Error::Table(TableError::Checksum { .. }))
    ));
    assert!(matches!(verify(&table), Err(Error::Table(TableError::Checksum { start: PAYLOAD, .. }))));
}

#[test]
fn tables_that_contradict_themselves_end_the_search() {
    let file = hollow(0, None);
    let outcome = from_file(&map(&file).unwrap()).solve(&board(ROSETTA), &STANDARD);
    assert!(matches!(outcome, Err(Error::Table(TableError::Inexact { .. }))));
}

#[test]
fn a_header_or_a_length_that_version_2_does_not_allow_is_refused() {
    let fields = [(12, "size"), (14, "metric"), (15, "largest distance"), (20, "goal"), (32, "payload length")];
    for (offset, expected) in fields.into_iter().chain([(40, "block length"), (50, "reserved field")]) {
        let error = map(hollow(0, Some((offset, 3)))).unwrap_err();
        assert!(matches!(error, TableError::Header { version: 2, field } if field == expected), "{error}");
    }
    assert!(matches!(map(hollow(0, Some((44, 3)))), Err(TableError::Checksum { .. })));

    let file = hollow(0, None);
    let len = file.as_file().metadata().unwrap().len();
    file.as_file().set_len(len + 1).unwrap();
    assert!(matches!(map(&file), Err(TableError::TooLong { .. })));
    for len in [len - 1, 1000, 20] {
        file.as_file().set_len(len).unwrap();
        assert!(matches!(map(&file), Err(TableError::Truncated { .. })));
    }
    assert!(matches!(TableFile::read(&file), Err(TableError::Truncated { .. })));
}

#[test]
fn one_function_opens_each_version_and_a_borrowed_table_names_it() {
    let (patterns, mut full) = (hollow(0, None), NamedTempFile::new().unwrap());
    full.write_all(STANDARD_TABLE).unwrap();
    let goals = [&patterns, &full].map(|file| map(file).unwrap().goal().clone());
    assert_eq!(goals, [STANDARD.clone(), grid("123456780")]);
    let borrowed = Table::from_bytes(map(&patterns).unwrap().as_bytes()).map(drop);
    assert!(borrowed.unwrap_err().to_string().contains("open it as a TableFile"));
    assert!(TableFile::read(hollow(0, Some((8, 5)))).unwrap_err().to_string().contains("a newer tilebase"));
}

/// The checksum is that of the file which release 0.1.0 writes.
#[test]
#[ignore = "generates the 248 MB file"]
fn the_payload_of_version_2_never_changes() {
    let table = generated(BLANK_FIRST.clone());
    assert_eq!(crc32fast::hash(&table.as_bytes()[PAYLOAD..][..PATTERN_PAYLOAD_LEN]), 0xEB33_EEC3);
}

#[test]
#[ignore = "generates the 248 MB file three times, and solves an 80-move board"]
fn the_file_gives_the_same_answers_and_shows_any_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("4x4.tbl");
    generated(STANDARD.clone()).save(&path).unwrap();

    let table = map(&path).unwrap();
    let crc_list = &table.as_bytes()[PAYLOAD + PATTERN_PAYLOAD_LEN..];
    assert_eq!(table.as_bytes()[..PAYLOAD], forge::pattern_header(crc_list, None));
    verify(&table).unwrap();
    assert_right_answers(&table);
    drop(table);

    // Every board's walk down a table ends at its first row.
    let mut bytes = fs::read(&path).unwrap();
    bytes[PAYLOAD + 9] ^= 4;
    File::create(&path).unwrap().write_all(&bytes).unwrap();
    assert!(matches!(TableFile::read(&path), Err(TableError::Checksum { start: PAYLOAD, .. })));
    let outcome = from_file(&map(&path).unwrap()).distance(&board(ROSETTA), &STANDARD);
    assert!(matches!(outcome, Err(Error::Table(TableError::Checksum { .. }))));

    forge::reseal(&mut bytes, PATTERN_PAYLOAD_LEN);
    fs::write(&path, bytes).unwrap();
    let outcome = verify(&TableFile::read(&path).unwrap());
    assert!(matches!(outcome, Err(Error::Table(TableError::Differs { offset })) if offset == PAYLOAD + 9));
}

fn assert_right_answers(table: &TableFile) {
    let from_file = from_file(table);
    let published = [(ROSETTA, &STANDARD), (HARDEST, &STANDARD), (KORF[0], &BLANK_FIRST), (KORF[1], &BLANK_FIRST)];
    let found = published.map(|(start, goal)| from_file.distance(&board(start), goal).unwrap().unwrap());
    assert_eq!(found, [52, 80, 57, 55]);

    for goal in (0..16).map(|blank| scrambled_grid(SHAPE, blank)) {
        let start = walked(&goal, 40, 9);
        assert_agrees(&from_file, &start, &goal, "ldur", &oracle::deepening(&cells(&start), &cells(&goal), "ldur"));
    }

    // These are enough for each kind of goal to go through every size of table in memory.
    let far = |seed: u64| walked(&STANDARD, 999 + seed as usize % 2, seed);
    let pairs: Vec<_> = (0..1200).map(|seed| (far(seed), far(5000 + seed / 2))).collect();
    let counted = answers(&from_file, &pairs, everything_in("urdl"));
    assert_eq!(answers(&engine(3), &pairs, everything_in("urdl")), counted);
    for ask in [Ask::default(), path_in("urdl")] {
        for (answer, counted) in answers(&from_file, &pairs, ask).iter().zip(&counted) {
            assert_eq!(answer.0, counted.0);
            assert!(ask == Ask::default() || answer.1 == counted.1);
        }
    }
}
