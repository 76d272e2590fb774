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
