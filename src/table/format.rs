//! The bytes of a table file, version 1. `docs/table-format.md` specifies them.

use core::ops::Range;

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use super::TableError;
use crate::puzzle::{Board, Size};

pub const HEADER_LEN: usize = 64;
pub const BLOCK_LEN: usize = 65_536;
const CRC_LEN: usize = 4;
const MAGIC: [u8; 8] = *b"TILEBASE";
const VERSION: u32 = 1;
const ONE_TILE_A_MOVE: u8 = 0;

#[derive(Serialize, Deserialize)]
struct RawHeader {
    magic: [u8; 8],
    version: u32,
    rows: u8,
    columns: u8,
    metric: u8,
    largest_distance: u8,
    goal: [u8; 16],
    payload_len: u64,
    block_len: u32,
    crc_list_crc: u32,
    reserved: [u8; 12],
    header_crc: u32,
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<HEADER_LEN>()
}

/// A header that has passed its checks.
#[derive(Clone, Copy)]
pub struct Header {
    pub goal: Board,
    pub largest_distance: u8,
    crc_list_crc: u32,
}

pub fn payload_range(size: Size) -> Range<usize> {
    HEADER_LEN..HEADER_LEN + size.ranks() as usize
}

pub fn block_count(size: Size) -> usize {
    payload_range(size).len().div_ceil(BLOCK_LEN)
}

pub fn file_len(size: Size) -> usize {
    payload_range(size).end + CRC_LEN * block_count(size)
}

impl Header {
    /// Reads the header from the start of a file.
    pub fn read(file: &[u8]) -> Result<Header, TableError> {
        if file.is_empty() || file.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
            return Err(TableError::NotATable);
        }
        let (raw, _): (RawHeader, _) = bincode::serde::borrow_decode_from_slice(file, encoding())
            .map_err(|_| TableError::Truncated { expected: HEADER_LEN, found: file.len() })?;
        // The version comes before the checksum, which a later version may keep elsewhere.
        if raw.version != VERSION {
            return Err(TableError::Version { found: raw.version });
        }
        check_crc(file, 0..HEADER_LEN - CRC_LEN, raw.header_crc)?;

        let invalid = |field: &'static str| TableError::Header { field };
        let size = Size::new(raw.rows.into(), raw.columns.into()).map_err(|_| invalid("size"))?;
        let (cells, padding) = raw.goal.split_at(size.cells());
        let goal = Board::new(size, cells).map_err(|_| invalid("goal"))?;
        let rules = [
            ("metric", raw.metric == ONE_TILE_A_MOVE),
            ("goal", padding.iter().all(|&byte| byte == 0)),
            ("payload length", raw.payload_len == u64::from(size.ranks())),
            ("block length", raw.block_len == BLOCK_LEN as u32),
            ("reserved field", raw.reserved == [0; 12]),
        ];
        match rules.into_iter().find(|&(_, holds)| !holds) {
            Some((field, _)) => Err(invalid(field)),
            None => Ok(Header { goal, largest_distance: raw.largest_distance, crc_list_crc: raw.crc_list_crc }),
        }
    }

    /// Reads the header, and checks all of the file but the payload's blocks.
    pub fn open(file: &[u8]) -> Result<Header, TableError> {
        let header = Header::read(file)?;
        let size = header.goal.size();
        let expected = file_len(size);
        if file.len() < expected {
            return Err(TableError::Truncated { expected, found: file.len() });
        }
        if file.len() > expected {
            return Err(TableError::TooLong { expected });
        }
        check_crc(file, payload_range(size).end..expected, header.crc_list_crc)?;
        Ok(header)
    }

    /// Writes the header and the checksums around a finished payload.
    #[cfg(feature = "std")]
    pub fn seal(file: &mut [u8], goal: Board, largest_distance: u8) -> Header {
        let size = goal.size();
        let (header, rest) = file.split_at_mut(HEADER_LEN);
        let (payload, crc_list) = rest.split_at_mut(size.ranks() as usize);
        for (crc, block) in crc_list.chunks_exact_mut(CRC_LEN).zip(payload.chunks(BLOCK_LEN)) {
            crc.copy_from_slice(&crc32fast::hash(block).to_le_bytes());
        }
        let mut raw = RawHeader {
            magic: MAGIC,
            version: VERSION,
            rows: size.rows() as u8,
            columns: size.columns() as u8,
            metric: ONE_TILE_A_MOVE,
            largest_distance,
            goal: core::array::from_fn(|cell| goal.cells().get(cell).copied().unwrap_or(0)),
            payload_len: size.ranks().into(),
            block_len: BLOCK_LEN as u32,
            crc_list_crc: crc32fast::hash(crc_list),
            reserved: [0; 12],
            header_crc: 0,
        };
        let encode = |raw: &RawHeader, header: &mut [u8]| {
            bincode::serde::encode_into_slice(raw, header, encoding()).expect("the header's fields fill 64 bytes");
        };
        encode(&raw, header);
        raw.header_crc = crc32fast::hash(&header[..HEADER_LEN - CRC_LEN]);
        encode(&raw, header);
        Header { goal, largest_distance, crc_list_crc: raw.crc_list_crc }
    }
}

/// Checks one block of a file that [`Header::open`] accepted.
pub fn check_block(file: &[u8], size: Size, block: usize) -> Result<(), TableError> {
    let payload = payload_range(size);
    let start = payload.start + block * BLOCK_LEN;
    let expected = file[payload.end..].as_chunks::<CRC_LEN>().0[block];
    check_crc(file, start..payload.end.min(start + BLOCK_LEN), u32::from_le_bytes(expected))
}

fn check_crc(file: &[u8], Range { start, end }: Range<usize>, expected: u32) -> Result<(), TableError> {
    let found = crc32fast::hash(&file[start..end]);
    if found == expected { Ok(()) } else { Err(TableError::Checksum { start, end, expected, found }) }
}
