use super::{Address, Instructions, Kernel, Lanes, MOST_LANES, Tables};
use crate::base::random::Random;

/// Every operation, on two lists of words and with a table.
#[derive(Clone, Copy)]
struct Operations<'a>(&'a [u32; MOST_LANES], &'a [u32; MOST_LANES], &'a [u32; 32]);

fn bytes_of(table: &[u32; 32]) -> Vec<u8> {
    table.iter().flat_map(|word| word.to_le_bytes()).collect()
}

impl Kernel for Operations<'_> {
    /// Each lane's results, and the left words that exceed the right ones.
    type Output = (Vec<Vec<u32>>, Vec<u32>);

    fn scalar(self) -> Self::Output {
        let Operations(left, right, table) = self;
        let pairs = || left.iter().copied().zip(right.iter().copied());
        let results = pairs().map(|(a, b)| {
            vec![
                a.wrapping_add(b),
                a.wrapping_sub(b),
                a.wrapping_mul(b),
                a & b,
                a | b,
                a ^ b,
                a.unbounded_shl(b),
                a.unbounded_shr(b),
                a.cast_signed().unbounded_shr(b).cast_unsigned(),
                a.min(b),
                a.count_ones(),
                (a | 1 << 31).trailing_zeros(),
                if a == b { 7 } else { b },
                if a.cast_signed() > b.cast_signed() && a % 2 == 0 || b == 3 { a } else { 9 },
                table[a as usize % 8],
                table[a as usize % 16],
                table[a as usize % 32],
                u32::from_le_bytes(*bytes_of(table)[(a as usize).min(124)..].first_chunk().unwrap()),
                bytes_of(table)[b as usize % 2 * 64 + (a as usize).min(63)].into(),
                table[b as usize % 2 * 16 + (a as usize).min(7) * 2],
                table[b as usize % 2 * 16 + (a as usize).min(7) * 2 + 1],
            ]
        });
        (results.collect(), pairs().filter(|(a, b)| a.cast_signed() > b.cast_signed()).map(|(a, _)| a).collect())
    }

    fn vector<V: Lanes>(self) -> Self::Output {
        let Operations(left, right, table) = self;
        let words = |vector: V| {
            let mut words = vec![0; V::COUNT];
            vector.store(&mut words);
            words
        };
        let (mut results, mut kept) = (Vec::new(), Vec::new());
        for first in (0..MOST_LANES).step_by(V::COUNT) {
            let (a, b) = (V::load(&left[first..]), V::load(&right[first..]));
            let (bytes, longs) = (bytes_of(table), bytes_of(table).as_chunks::<8>().0.to_vec());
            let (mut of_bytes, mut of_longs) =
                ([&0; MOST_LANES].map(Address::of), [&[0; 8]; MOST_LANES].map(Address::of));
            Tables::new(bytes.chunks(64)).ask_for(b, a, &mut of_bytes);
            Tables::new(longs.chunks(8)).ask_for(b, a, &mut of_longs);
            let vectors = [
                a + b,
                a - b,
                a * b,
                a & b,
                a | b,
                a ^ b,
                a << b,
                a >> b,
                a.signed_shr(b),
                a.min(b),
                a.count_ones(),
                (a | 1 << 31).first_one() & 31,
                V::select(a.equals(b), 7, b),
                V::select(a.exceeds(b) & (a & 1).equals(0) | b.equals(3), a, 9),
                V::pick(table.first_chunk::<8>().unwrap(), a),
                V::pick(table.first_chunk::<16>().unwrap(), a),
                V::pick(table, a),
                V::gather(&bytes, a),
                Address::bytes(&of_bytes),
                Address::halves::<V>(&of_longs)[0],
                Address::halves::<V>(&of_longs)[1],
            ];
            results.extend((0..V::COUNT).map(|lane| vectors.map(|vector| words(vector)[lane]).to_vec()));
            let bits = V::bits(a.exceeds(b));
            kept.extend(&words(a.compress(bits))[..bits.count_ones() as usize]);
        }
        (results, kept)
    }
}

#[test]
fn every_instruction_set_does_what_plain_arithmetic_does() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        // Small words meet the edges of shifts and tables, and each other.
        let mut word = |_| {
            let bound = [4, 40, 130, 1 << 32][random.short_below(4) as usize];
            random.long_below(bound) as u32
        };
        let (left, right) = (std::array::from_fn(&mut word), std::array::from_fn(&mut word));
        let operations = Operations(&left, &right, &std::array::from_fn(word));
        for instructions in Instructions::all() {
            assert_eq!(instructions.run(operations), operations.scalar(), "{instructions:?}");
        }
    }
}
