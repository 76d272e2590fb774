#![allow(unsafe_code, reason = "mapping files that only these tests have")]

use std::{
    fs::{self, File},
    io::{Seek, SeekFrom, Write},
    path::Path,
};

use tempfile::NamedTempFile;
use tilebase::{AnyTable, Board, Detail, Error, PatternTable, Table, TableError};

use super::{
    BLANK_FIRST, HARDEST, KORF, ROSETTA, SIZE, STANDARD, UNSOLVABLE, answers, answers::assert_agrees, board, searcher,
    walked,
};
use crate::common::{
    STANDARD_TABLE,
    forge::{self, PATTERN_PAYLOAD_LEN, PAYLOAD},
    oracle, scrambled_goal,
};

const BLOCK: usize = 65_536;

fn map(path: impl AsRef<Path>) -> Result<PatternTable, TableError> {
    // SAFETY: no test changes a file while it has it mapped.
    unsafe { PatternTable::map(path) }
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
    let searcher = table.searcher(&STANDARD).unwrap();
    assert_eq!(searcher.distance(&board(UNSOLVABLE)).unwrap(), None);
    assert!(matches!(searcher.distance(&board(ROSETTA)), Err(Error::Table(TableError::Checksum { .. }))));
    assert!(matches!(table.verify(), Err(Error::Table(TableError::Checksum { start: PAYLOAD, .. }))));
}

#[test]
fn tables_that_contradict_themselves_end_the_search() {
    let file = hollow(0, None);
    let outcome = map(&file).unwrap().searcher(&STANDARD).unwrap().solve(&board(ROSETTA));
    assert!(matches!(outcome, Err(Error::Table(TableError::Inexact { .. }))));
}

#[test]
fn a_header_or_a_length_that_version_2_does_not_allow_is_refused() {
    let fields = [(12, "size"), (14, "metric"), (15, "largest distance"), (20, "goal"), (32, "payload length")];
    for (offset, expected) in fields.into_iter().chain([(40, "block length"), (50, "reserved field")]) {
        let error = map(hollow(0, Some((offset, 3)))).unwrap_err();
        assert!(matches!(error, TableError::PatternHeader { field } if field == expected), "{error}");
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
    assert!(matches!(PatternTable::read(&file), Err(TableError::Truncated { .. })));
}

#[test]
fn each_version_opens_as_its_own_type_and_names_it() {
    let (patterns, mut full) = (hollow(0, None), NamedTempFile::new().unwrap());
    full.write_all(STANDARD_TABLE).unwrap();
    // SAFETY: the files stay as they are.
    let opened = [&patterns, &full].map(|file| unsafe { AnyTable::map(file) }.unwrap());
    assert!(matches!(opened, [AnyTable::Patterns(_), AnyTable::Full(_)]));
    assert!(Table::read(&patterns).unwrap_err().to_string().contains("open it as a PatternTable"));
    assert!(PatternTable::read(&full).unwrap_err().to_string().contains("open it as a Table"));
    assert!(AnyTable::read(hollow(0, Some((8, 4)))).unwrap_err().to_string().contains("a newer tilebase"));
}

/// The checksum is that of the file which release 0.1.0 writes.
#[test]
#[ignore = "generates the 248 MB file"]
fn the_payload_of_version_2_never_changes() {
    let table = PatternTable::generate(&BLANK_FIRST).unwrap();
    assert_eq!(crc32fast::hash(&table.as_bytes()[PAYLOAD..][..PATTERN_PAYLOAD_LEN]), 0xEB33_EEC3);
}

#[test]
#[ignore = "generates the 248 MB file three times, and solves an 80-move board"]
fn the_file_gives_the_same_answers_and_shows_any_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("4x4.tbl");
    PatternTable::generate(&STANDARD).unwrap().save(&path).unwrap();

    let table = map(&path).unwrap();
    let crc_list = &table.as_bytes()[PAYLOAD + PATTERN_PAYLOAD_LEN..];
    assert_eq!(table.as_bytes()[..PAYLOAD], forge::pattern_header(crc_list, None));
    table.verify().unwrap();
    assert_right_answers(&table);
    drop(table);

    // Every board's walk down a table ends at its first row.
    let mut bytes = fs::read(&path).unwrap();
    bytes[PAYLOAD + 9] ^= 4;
    File::create(&path).unwrap().write_all(&bytes).unwrap();
    assert!(matches!(PatternTable::read(&path), Err(TableError::Checksum { start: PAYLOAD, .. })));
    let outcome = map(&path).unwrap().searcher(&STANDARD).unwrap().distance(&board(ROSETTA));
    assert!(matches!(outcome, Err(Error::Table(TableError::Checksum { .. }))));

    forge::reseal(&mut bytes, PATTERN_PAYLOAD_LEN);
    fs::write(&path, bytes).unwrap();
    let outcome = PatternTable::read(&path).unwrap().verify();
    assert!(matches!(outcome, Err(Error::Table(TableError::Differs { offset })) if offset == PAYLOAD + 9));
}

fn assert_right_answers(table: &PatternTable) {
    let from_file = table.searcher(&STANDARD).unwrap();
    let published = [(ROSETTA, STANDARD), (HARDEST, STANDARD), (KORF[0], BLANK_FIRST), (KORF[1], BLANK_FIRST)];
    let found = answers(&from_file, &published.map(|(start, goal)| (board(start), goal)), "udlr", Detail::Distance);
    assert_eq!(found.iter().map(|answer| answer.distance.unwrap()).collect::<Vec<_>>(), [52, 80, 57, 55]);

    for goal in (0..16).map(|blank| scrambled_goal(SIZE, blank)) {
        let start = walked(&goal, 40, 9);
        let paths = oracle::deepening(start.cells(), goal.cells(), "ldur");
        assert_agrees(&table.searcher(&goal).unwrap(), &start, "ldur", &paths);
    }

    // These are enough for each kind of goal to go through every size of table in memory.
    let far = |seed: u64| -> Board { walked(&STANDARD, 999 + seed as usize % 2, seed) };
    let pairs: Vec<_> = (0..1200).map(|seed| (far(seed), far(5000 + seed / 2))).collect();
    let counted = answers(&from_file, &pairs, "urdl", Detail::Count);
    assert_eq!(answers(&searcher(&STANDARD, 3), &pairs, "urdl", Detail::Count), counted);
    for detail in [Detail::Distance, Detail::Path] {
        for (answer, counted) in answers(&from_file, &pairs, "urdl", detail).iter().zip(&counted) {
            assert_eq!(answer.distance, counted.distance);
            assert!(detail == Detail::Distance || answer.path == counted.path);
        }
    }
}
