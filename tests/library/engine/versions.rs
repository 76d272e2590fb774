//! Every format version opens, and keeps its bytes.

use std::{fs, ops::ControlFlow, sync::LazyLock};

use tilebase::{Engine, Grid, TableFile};

use super::shape;
use crate::common::{STANDARD_TABLE, forge::PAYLOAD, sparse};

/// The smallest file of version 3.
pub static TWO_BY_SEVEN: LazyLock<TableFile> =
    LazyLock::new(|| TableFile::generate(&Grid::snail(shape("2x7")), None, |_| ControlFlow::Continue(())).unwrap());

/// The bytes are those of `tilebase generate --size 2x7 --goal snail` in release 0.1.0, and the checksum is zlib's.
#[test]
fn version_3_has_its_golden_bytes() {
    let header = [
        b"TILEBASE".as_slice(),
        &[3, 0, 0, 0],
        &[2, 7, 0, 0],
        &[0; 16],
        &[0x40, 0x1D, 0x26, 0x05, 0, 0, 0, 0],
        &[0, 0, 1, 0],
        &[0x07, 0xE9, 0x9F, 0xDD],
        &[0; 12],
        &[0x52, 0x94, 0x8F, 0x47],
    ];
    let (found, rest) = TWO_BY_SEVEN.as_bytes().split_at(PAYLOAD);
    assert_eq!(found, header.concat());
    assert_eq!((PAYLOAD + rest.len(), crc32fast::hash(rest)), (86_389_276, 0x6B1D_3555));
}

#[test]
fn every_version_is_read_and_mapped() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, three] = ["1", "2", "3"].map(|name| folder.path().join(name));
    fs::write(&one, STANDARD_TABLE).unwrap();
    sparse::pattern_table(&two, 0);
    fs::write(&three, TWO_BY_SEVEN.as_bytes()).unwrap();
    let goals = [Grid::standard(shape("3x3")), Grid::standard(shape("4x4")), Grid::snail(shape("2x7"))];
    for ((version, path), goal) in (1..).zip([one, two, three]).zip(goals) {
        for file in [TableFile::read(&path).unwrap(), super::changes::map(&path)] {
            assert_eq!((file.as_bytes()[8], file.goal()), (version, &goal));
            assert_eq!(Engine::default().with_file(file).distance(&goal, &goal).unwrap(), Some(0));
        }
    }
}
