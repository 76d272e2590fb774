//! Table files that are wrong, with checksums that are right.

pub const PAYLOAD: usize = 64;

/// Recomputes every checksum, as `docs/table-format.md` describes them.
pub fn reseal(file: &mut [u8], payload_len: usize) {
    let (payload, crcs) = file[PAYLOAD..].split_at_mut(payload_len);
    for (block, crc) in payload.chunks(65_536).zip(crcs.chunks_mut(4)) {
        crc.copy_from_slice(&crc32fast::hash(block).to_le_bytes());
    }
    let of_list = crc32fast::hash(crcs);
    file[44..48].copy_from_slice(&of_list.to_le_bytes());
    let of_header = crc32fast::hash(&file[..60]);
    file[60..64].copy_from_slice(&of_header.to_le_bytes());
}

pub fn with_byte(file: &[u8], offset: usize, byte: u8) -> Vec<u8> {
    let payload_len = u64::from_le_bytes(file[32..40].try_into().unwrap()) as usize;
    let mut forged = file.to_vec();
    forged[offset] = byte;
    reseal(&mut forged, payload_len);
    forged
}

/// The payload's length in version 2.
pub const PATTERN_PAYLOAD_LEN: usize = 248_209_920;

/// The header of a version 2 file, as `docs/pattern-format.md` describes it, with one byte changed if asked.
pub fn pattern_header(crc_list: &[u8], change: Option<(usize, u8)>) -> [u8; PAYLOAD] {
    let mut header = [0; PAYLOAD];
    header[..14].copy_from_slice(b"TILEBASE\x02\0\0\0\x04\x04");
    header[16..32].copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]);
    header[32..40].copy_from_slice(&(PATTERN_PAYLOAD_LEN as u64).to_le_bytes());
    header[40..44].copy_from_slice(&65_536_u32.to_le_bytes());
    header[44..48].copy_from_slice(&crc32fast::hash(crc_list).to_le_bytes());
    if let Some((offset, byte)) = change {
        header[offset] = byte;
    }
    let of_header = crc32fast::hash(&header[..60]);
    header[60..].copy_from_slice(&of_header.to_le_bytes());
    header
}
