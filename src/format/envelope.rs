//! What every version of the file has around its payload: the header before it, and the checksums after it.

use core::ops::Range;

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use crate::{error::TableError, puzzle::Shape};

pub const HEADER_LEN: usize = 64;
pub const BLOCK_LEN: usize = 65_536;
pub const CRC_LEN: usize = 4;
const MAGIC: [u8; 8] = *b"TILEBASE";
const ONE_TILE_A_MOVE: u8 = 0;

/// The format versions.
pub const FULL: u32 = 1;
#[cfg(feature = "std")]
pub const PATTERNS: u32 = 2;
#[cfg(feature = "std")]
pub const DIRECTORY: u32 = 3;
pub const CLASSES: u32 = 4;

#[derive(Serialize, Deserialize)]
pub struct Envelope {
    magic: [u8; 8],
    pub version: u32,
    pub rows: u8,
    pub columns: u8,
    pub metric: u8,
    pub largest_distance: u8,
    pub goal: [u8; 16],
    pub payload_len: u64,
    block_len: u32,
    crc_list_crc: u32,
    reserved: [u8; 12],
    header_crc: u32,
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<HEADER_LEN>()
}

pub fn payload_range(payload_len: usize) -> Range<usize> {
    HEADER_LEN..HEADER_LEN + payload_len
}

pub fn block_count(payload_len: usize) -> usize {
    payload_len.div_ceil(BLOCK_LEN)
}

pub fn file_len(payload_len: usize) -> usize {
    HEADER_LEN + payload_len + CRC_LEN * block_count(payload_len)
}

impl Envelope {
    /// Reads the header from the start of a file of any released version.
    pub fn read(file: &[u8]) -> Result<Envelope, TableError> {
        if file.is_empty() || file.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
            return Err(TableError::NotATable);
        }
        let (envelope, _): (Envelope, _) = bincode::serde::borrow_decode_from_slice(file, encoding())
            .map_err(|_| TableError::Truncated { expected: HEADER_LEN, found: file.len() })?;
        // The version comes before the checksum, which a later version may keep elsewhere.
        if !(FULL..=CLASSES).contains(&envelope.version) {
            return Err(TableError::Version { found: envelope.version });
        }
        check_crc(file, 0..HEADER_LEN - CRC_LEN, envelope.header_crc)?;
        Ok(envelope)
    }

    /// The error for a field that breaks its rule.
    pub fn invalid(&self, field: &'static str) -> TableError {
        TableError::Header { version: self.version, field }
    }

    /// The first field that breaks its rule. The version decides what the goal's bytes may be.
    pub fn invalid_field(&self, goal_is_valid: bool, payload_len: usize) -> Option<&'static str> {
        let rules = [
            ("metric", self.metric == ONE_TILE_A_MOVE || self.version == CLASSES),
            ("goal", goal_is_valid),
            ("payload length", self.payload_len == payload_len as u64),
            ("block length", self.block_len == BLOCK_LEN as u32),
            ("reserved field", self.reserved == [0; 12]),
        ];
        rules.into_iter().find(|&(_, holds)| !holds).map(|(field, _)| field)
    }

    /// Checks all of the file but the payload's blocks. The fields must be valid.
    pub fn check_frame(&self, file: &[u8]) -> Result<(), TableError> {
        let payload_len = self.payload_len as usize;
        let expected = file_len(payload_len);
        if file.len() < expected {
            return Err(TableError::Truncated { expected, found: file.len() });
        }
        if file.len() > expected {
            return Err(TableError::TooLong { expected });
        }
        check_crc(file, payload_range(payload_len).end..expected, self.crc_list_crc)
    }

    /// A header with no goal and no largest distance, to be [sealed](Envelope::seal).
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "only generating needs it"))]
    pub fn new(version: u32, shape: Shape, payload_len: usize) -> Envelope {
        Envelope {
            magic: MAGIC,
            version,
            rows: shape.rows() as u8,
            columns: shape.columns() as u8,
            metric: ONE_TILE_A_MOVE,
            largest_distance: 0,
            goal: [0; 16],
            payload_len: payload_len as u64,
            block_len: BLOCK_LEN as u32,
            crc_list_crc: 0,
            reserved: [0; 12],
            header_crc: 0,
        }
    }

    /// Writes the header and the checksums around a finished payload.
    #[cfg(feature = "std")]
    pub fn seal(mut self, file: &mut [u8]) {
        let (header, rest) = file.split_at_mut(HEADER_LEN);
        let (payload, crc_list) = rest.split_at_mut(self.payload_len as usize);
        for (crc, block) in crc_list.chunks_exact_mut(CRC_LEN).zip(payload.chunks(BLOCK_LEN)) {
            crc.copy_from_slice(&crc32fast::hash(block).to_le_bytes());
        }
        self.crc_list_crc = crc32fast::hash(crc_list);
        self.encode(header);
        self.header_crc = crc32fast::hash(&header[..HEADER_LEN - CRC_LEN]);
        self.encode(header);
    }

    #[cfg(feature = "std")]
    fn encode(&self, header: &mut [u8]) {
        bincode::serde::encode_into_slice(self, header, encoding()).expect("the header's fields fill 64 bytes");
    }
}

/// Checks one block of a file that passed [`Envelope::check_frame`].
pub fn check_block(file: &[u8], payload_len: usize, block: usize) -> Result<(), TableError> {
    let payload = payload_range(payload_len);
    let start = payload.start + block * BLOCK_LEN;
    let expected = file[payload.end..].as_chunks::<CRC_LEN>().0[block];
    check_crc(file, start..payload.end.min(start + BLOCK_LEN), u32::from_le_bytes(expected))
}

pub fn check_blocks(file: &[u8], payload_len: usize) -> Result<(), TableError> {
    (0..block_count(payload_len)).try_for_each(|block| check_block(file, payload_len, block))
}

fn check_crc(file: &[u8], Range { start, end }: Range<usize>, expected: u32) -> Result<(), TableError> {
    let found = crc32fast::hash(&file[start..end]);
    if found == expected { Ok(()) } else { Err(TableError::Checksum { start, end, expected, found }) }
}
