use std::fs;

use tilebase::{Error, Order, Table, TableError, TableFile};

use crate::common::{
    STANDARD_TABLE, board, every_board,
    forge::{PAYLOAD, with_byte},
    generated,
};

fn small_table() -> Vec<u8> {
    generated(board("1 2 3/4 5 0")).as_bytes().to_vec()
}

#[test]
fn the_shipped_table_is_a_fresh_one() {
    assert!(generated(board("123456780")).as_bytes() == STANDARD_TABLE);
}

/// The checksums are from zlib, over a payload from a separate search.
#[test]
fn the_header_has_its_golden_bytes() {
    let expected = [
        b"TILEBASE".as_slice(),
        &[1, 0, 0, 0],
        &[3, 3, 0, 31],
        &[1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0, 0],
        &[0x80, 0x89, 0x05, 0, 0, 0, 0, 0],
        &[0, 0, 1, 0],
        &[0xFC, 0x76, 0x93, 0x62],
        &[0; 12],
        &[0x4C, 0xA9, 0x61, 0x75],
    ];
    let table = generated(board("123456780"));
    assert_eq!(table.as_bytes()[..PAYLOAD], expected.concat());
    assert_eq!(table.as_bytes().len(), 64 + 362_880 + 6 * 4);
}

#[test]
fn any_flipped_bit_is_refused() {
    let file = small_table();
    for bit in 0..8 * file.len() {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        match (bit / 8, Table::from_bytes(&damaged).unwrap_err()) {
            (0..8, TableError::NotATable)
            | (8..12, TableError::Version { .. })
            // The version becomes 3, whose checksum is in the same place.
            | (8 | 12.., TableError::Checksum { .. }) => {}
            (offset, error) => panic!("byte {offset}: {error}"),
        }
    }
}

#[test]
fn any_other_length_is_refused_however_it_is_opened() {
    let (file, folder) = (small_table(), tempfile::tempdir().unwrap());
    let path = folder.path().join("table");
    for len in (0..=file.len() + 1).filter(|&len| len != file.len()) {
        let mut bytes = file.clone();
        bytes.resize(len, 0);
        fs::write(&path, &bytes).unwrap();
        #[allow(unsafe_code)]
        // SAFETY: the file is written again only after this table is dropped.
        let mapped = unsafe { TableFile::map(&path) };
        for result in [Table::from_bytes(&bytes).map(drop), TableFile::read(&path).map(drop), mapped.map(drop)] {
            match result.unwrap_err() {
                TableError::NotATable => assert_eq!(len, 0),
                TableError::Truncated { found, .. } => assert_eq!(found, len),
                TableError::TooLong { expected } => assert_eq!(expected, len - 1),
                error => panic!("{len} bytes: {error}"),
            }
        }
    }
}

#[test]
fn a_header_that_version_1_does_not_allow_is_refused() {
    let cases = [
        (12, 9, "size"),
        (14, 1, "metric"),
        (16, 2, "goal"),
        (31, 1, "goal"),
        (32, 0, "payload length"),
        (42, 2, "block length"),
        (59, 1, "reserved field"),
    ];
    for (offset, byte, expected) in cases {
        let error = Table::from_bytes(&with_byte(&small_table(), offset, byte)).unwrap_err();
        assert!(matches!(error, TableError::Header { version: 1, field } if field == expected), "{error}");
    }
}

#[test]
#[ignore = "too slow without optimisation"]
fn the_proof_and_the_walk_catch_any_one_wrong_entry() {
    let file = small_table();
    for start in every_board(board("1 2 3/4 5 0").size()) {
        let offset = PAYLOAD + start.rank() as usize;
        let right = file[offset];
        for wrong in [0, 1, right.wrapping_add(1), right.wrapping_add(2), right.wrapping_sub(2), 254, 255] {
            let forged = with_byte(&file, offset, wrong);
            let table = Table::from_bytes(&forged).unwrap();
            let solver = table.solver(&table.goal()).unwrap();
            let is_caught = |error: Option<Error>| matches!(error, Some(Error::Table(TableError::Inexact { .. })));
            let caught = [
                is_caught(table.verify().err().map(Error::Table)),
                is_caught(solver.solve(&start).err()),
                is_caught(solver.count(&start).err()),
                is_caught(
                    solver.solutions(&start, Order::default()).and_then(Iterator::collect::<Result<Vec<_>, _>>).err(),
                ),
            ];
            assert_eq!(caught, [wrong != right; 4], "{start:?} at {wrong}");
        }
    }
}

#[test]
fn the_proof_covers_every_piece_of_a_larger_table_and_its_header() {
    for offset in (PAYLOAD..PAYLOAD + 362_880).step_by(9_001) {
        let forged = with_byte(STANDARD_TABLE, offset, STANDARD_TABLE[offset] ^ 2);
        assert!(matches!(Table::from_bytes(&forged).unwrap().verify(), Err(TableError::Inexact { .. })));
    }
    let result = Table::from_bytes(&with_byte(STANDARD_TABLE, 15, 30)).unwrap().verify();
    assert!(matches!(result, Err(TableError::LargestDistance { stated: 30, found: 31 })));
}

#[cfg(unix)]
#[test]
fn saving_follows_links_keeps_modes_and_spares_readers() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, target, plain] = ["link", "target", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("target", &link).unwrap();
    fs::write(&plain, "").unwrap();
    generated(board("123456780")).save(&link).unwrap();
    assert_eq!(mode(&target), mode(&plain));

    #[allow(unsafe_code)]
    // SAFETY: the file is only replaced.
    let old = unsafe { TableFile::map(&target) }.unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    generated(board("1 2 3/4 5 0")).save(&link).unwrap();
    assert!(link.is_symlink() && old.as_bytes() == STANDARD_TABLE);
    assert_eq!((fs::read(&target).unwrap(), mode(&target)), (small_table(), 0o640));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}
