//! Files of the sizes that are mapped, which take no time to make and no room. Their checksums hold, but they are not exact.

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
    path::Path,
};

use super::forge::{self, PAYLOAD};

const BLOCK: usize = 65_536;

/// The goal of [`full_table`]. It has rank 0.
pub const FIRST_BOARD: &str = "0 1 2 3/4 5 6 7/8 9 10 11";

/// Writes a 3x4 table in place, as `cp` does. Its first 65,536 boards are at `distance`, and the rest at 0.
pub fn full_table(path: &Path, distance: u8) {
    let mut header = forge::pattern_header(&[], None);
    (header[8], header[12]) = (1, 3);
    header[16..32].copy_from_slice(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 0, 0, 0]);
    header[32..40].copy_from_slice(&479_001_600_u64.to_le_bytes());
    complete(path, header, &[distance; BLOCK]);
}

/// The same for a version 2 file.
pub fn pattern_table(path: &Path, filler: u8) {
    complete(path, forge::pattern_header(&[], None), &[filler; BLOCK]);
}

pub fn payload_len(header: &[u8; PAYLOAD]) -> usize {
    u64::from_le_bytes(header[32..40].try_into().unwrap()) as usize
}

/// Writes a file whose payload is `start`, cut or filled with zeros to the header's length, with right checksums.
pub fn complete(path: &Path, mut header: [u8; PAYLOAD], start: &[u8]) {
    let len = payload_len(&header);
    let mut start = start.to_vec();
    start.resize(start.len().next_multiple_of(BLOCK).min(len), 0);
    let of_zeros = |len: usize| crc32fast::hash(&vec![0; len]).to_le_bytes();
    let mut crc_list: Vec<u8> = start.chunks(BLOCK).flat_map(|block| crc32fast::hash(block).to_le_bytes()).collect();
    let rest = len - start.len();
    crc_list.extend(of_zeros(BLOCK).repeat(rest / BLOCK));
    if !rest.is_multiple_of(BLOCK) {
        crc_list.extend(of_zeros(rest % BLOCK));
    }
    header[44..48].copy_from_slice(&crc32fast::hash(&crc_list).to_le_bytes());
    let seal = crc32fast::hash(&header[..60]);
    header[60..].copy_from_slice(&seal.to_le_bytes());

    let mut file = File::create(path).unwrap();
    file.write_all(&[&header[..], &start].concat()).unwrap();
    file.seek(SeekFrom::Start((PAYLOAD + len) as u64)).unwrap();
    file.write_all(&crc_list).unwrap();
}
