//! Files of the sizes that are mapped, which take no time to make and no room. Their checksums hold, but they are not exact.

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
    path::Path,
};

use super::forge::{self, PATTERN_PAYLOAD_LEN, PAYLOAD};

const BLOCK: usize = 65_536;

/// The goal of [`full_table`]. It has rank 0.
pub const FIRST_BOARD: &str = "0 1 2 3/4 5 6 7/8 9 10 11";

/// Writes a 3x4 table in place, as `cp` does. Its first 65,536 boards are at `distance`, and the rest at 0.
pub fn full_table(path: &Path, distance: u8) {
    let payload_len = 479_001_600;
    write(path, payload_len, distance, |crc_list| {
        let mut header = forge::pattern_header(crc_list, None);
        (header[8], header[12]) = (1, 3);
        header[16..32].copy_from_slice(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 0, 0, 0]);
        header[32..40].copy_from_slice(&(payload_len as u64).to_le_bytes());
        let seal = crc32fast::hash(&header[..60]);
        header[60..].copy_from_slice(&seal.to_le_bytes());
        header
    });
}

/// The same for a version 2 file.
pub fn pattern_table(path: &Path, filler: u8) {
    write(path, PATTERN_PAYLOAD_LEN, filler, |crc_list| forge::pattern_header(crc_list, None));
}

fn write(path: &Path, payload_len: usize, filler: u8, header: impl Fn(&[u8]) -> [u8; PAYLOAD]) {
    let crc = |byte: u8, len: usize| crc32fast::hash(&vec![byte; len]).to_le_bytes().to_vec();
    let crc_list =
        [crc(filler, BLOCK), crc(0, BLOCK).repeat(payload_len / BLOCK - 1), crc(0, payload_len % BLOCK)].concat();
    let mut file = File::create(path).unwrap();
    file.write_all(&[&header(&crc_list)[..], &[filler; BLOCK]].concat()).unwrap();
    file.seek(SeekFrom::Start((PAYLOAD + payload_len) as u64)).unwrap();
    file.write_all(&crc_list).unwrap();
}
