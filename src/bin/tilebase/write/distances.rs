//! Distances as lines of text, with no formatting and no branch to mispredict.

use tilebase::Distances;

use super::output::push_number;

#[derive(Clone)]
pub struct DistanceLines {
    /// For each table entry, its line in the low four bytes and the line's length above them.
    lines: [u64; 256],
    count_start: bool,
}

const UNSOLVABLE: u8 = 0xFF;
const RUN: usize = 32;
/// Any `u8` is a valid place for eight bytes in this much, so there are no bounds to check.
const ROOM: usize = 256 + 8;

impl DistanceLines {
    pub fn new(count_start: bool) -> DistanceLines {
        let lines = std::array::from_fn(|entry| {
            let mut number = itoa::Buffer::new();
            let digits =
                if entry == usize::from(UNSOLVABLE) { "-1" } else { number.format(entry + usize::from(count_start)) };
            let mut line = [b'\n', b'\n', b'\n', b'\n', digits.len() as u8 + 1, 0, 0, 0];
            line[..digits.len()].copy_from_slice(digits.as_bytes());
            u64::from_le_bytes(line)
        });
        DistanceLines { lines, count_start }
    }

    pub fn push(&self, distances: Distances<'_>, bytes: &mut Vec<u8>) {
        match distances {
            Distances::LookedUp(entries) => self.push_entries(entries, bytes),
            Distances::Searched(distance) => {
                push_number(bytes, i64::from(distance) + i64::from(self.count_start && distance >= 0));
                bytes.push(b'\n');
            }
        }
    }

    fn push_entries(&self, distances: &[i8], bytes: &mut Vec<u8>) {
        let mut end = bytes.len();
        bytes.resize(end + 4 * distances.len() + ROOM, 0);
        let line = |distance: i8| self.lines[usize::from(distance.cast_unsigned())];
        for run in distances.chunks(RUN) {
            let text: &mut [u8; ROOM] = bytes[end..].first_chunk_mut().expect("there is room after every line");
            // Nearly all shuffled boards have two-character answers, whose places are known in advance.
            if let Ok(run) = <&[i8; RUN]>::try_from(run)
                && run.iter().fold(true, |all, distance| all & matches!(distance, -1 | 10..=98))
            {
                for (index, &[first, second]) in run.as_chunks().0.iter().enumerate() {
                    let both = line(first) & 0xFF_FFFF | line(second) << 24;
                    text[6 * index..][..8].copy_from_slice(&both.to_le_bytes());
                }
                end += 3 * RUN;
                continue;
            }
            let mut len = 0u8;
            for &distance in run {
                text[len.into()..][..8].copy_from_slice(&line(distance).to_le_bytes());
                len += (line(distance) >> 32) as u8;
            }
            end += usize::from(len);
        }
        bytes.truncate(end);
    }
}
