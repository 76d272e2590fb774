//! Distances as lines of text, with no formatting and no branch to mispredict.

/// For each table entry, its line in the low four bytes and the line's length above them.
#[derive(Clone)]
pub struct DistanceLines([u64; 256]);

const UNSOLVABLE: u8 = 0xFF;
const RUN: usize = 32;

impl DistanceLines {
    pub fn new(count_start: bool) -> DistanceLines {
        DistanceLines(std::array::from_fn(|entry| {
            let mut number = itoa::Buffer::new();
            let digits =
                if entry == usize::from(UNSOLVABLE) { "-1" } else { number.format(entry + usize::from(count_start)) };
            let mut line = [b'\n', b'\n', b'\n', b'\n', digits.len() as u8 + 1, 0, 0, 0];
            line[..digits.len()].copy_from_slice(digits.as_bytes());
            u64::from_le_bytes(line)
        }))
    }

    pub fn push(&self, distances: &[i8], bytes: &mut Vec<u8>) {
        let (runs, rest) = distances.as_chunks::<RUN>();
        // Any `u8` is a valid place for four bytes here, so there are no bounds to check.
        let mut text = [0; 256 + 4];
        for run in runs {
            // Nearly all shuffled boards have two-character answers, whose places are known in advance.
            if run.iter().fold(true, |all, distance| all & matches!(distance, -1 | 10..=98)) {
                for (index, &distance) in run.iter().enumerate() {
                    text[3 * index..][..4].copy_from_slice(&(self.0[usize::from(distance as u8)] as u32).to_le_bytes());
                }
                bytes.extend_from_slice(&text[..3 * RUN]);
                continue;
            }
            let mut len = 0u8;
            for &distance in run {
                let line = self.0[usize::from(distance as u8)];
                text[len.into()..][..4].copy_from_slice(&(line as u32).to_le_bytes());
                len += (line >> 32) as u8;
            }
            bytes.extend_from_slice(&text[..len.into()]);
        }
        rest.iter().for_each(|&distance| self.push_one(Some(distance as u8), bytes));
    }

    #[inline]
    pub fn push_one(&self, distance: Option<u8>, bytes: &mut Vec<u8>) {
        let line = self.0[usize::from(distance.unwrap_or(UNSOLVABLE))];
        let end = bytes.len() + (line >> 32) as usize;
        bytes.extend_from_slice(&(line as u32).to_le_bytes());
        bytes.truncate(end);
    }
}
