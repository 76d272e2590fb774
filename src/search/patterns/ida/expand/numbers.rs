//! The numbers of [orders] and of sets of cells, for a pattern in each lane, with no reads from memory.

use crate::{
    base::lanes::Lanes,
    search::patterns::{
        database::orders::{self, MAX_TILES},
        ida::node::{Form, Packed, TILES},
    },
};

/// So many tiles are worked on whatever the patterns have, which spares the loops their checks.
const USUAL_TILES: usize = 6;

/// The ways to choose 1 thing from so many, then 2 things, and so on.
static CHOICES: [[u32; TILES]; MAX_TILES] = {
    let (mut ways, mut at) = ([[0; _]; _], 0);
    while at < MAX_TILES * (TILES - 1) {
        let (chosen, among) = (at / (TILES - 1), at % (TILES - 1));
        ways[chosen][among + 1] = ways[chosen][among] + if chosen == 0 { 1 } else { ways[chosen - 1][among] };
        at += 1;
    }
    ways
};

/// The [`list`] of each order of four tiles.
const LISTS_OF_FOUR: [u32; 32] = [
    0x3210, 0x3201, 0x3120, 0x3021, 0x3102, 0x3012, 0x2310, 0x2301, 0x1320, 0x0321, 0x1302, 0x0312, 0x2130, 0x2031,
    0x1230, 0x0231, 0x1032, 0x0132, 0x2103, 0x2013, 0x1203, 0x0213, 0x1023, 0x0123, 0, 0, 0, 0, 0, 0, 0, 0,
];

/// From a table by cell or by tile. A shorter one is faster.
#[inline(always)]
pub fn pick<V: Lanes, F: Form>(table: &[u32; TILES], indices: V) -> V {
    if F::Board::BITS == 4 { V::pick(&table.as_chunks::<16>().0[0], indices) } else { V::pick(table, indices) }
}

/// A set's place among those with as many cells. It is the ways to choose 1 cell before its first, and 2 before its
/// second, and so on. Once no cell is left, there are no ways.
#[inline(always)]
pub fn of_set<V: Lanes, F: Form>(mut cells: V, most_cells: usize) -> V {
    let mut number = V::from(0);
    for (before, ways) in CHOICES.iter().enumerate() {
        if before < USUAL_TILES || before < most_cells {
            number = number + pick::<V, F>(ways, cells.first_one());
            cells = cells & (cells - 1);
        }
    }
    number
}

/// An order's tiles as nibbles, the first lowest. Each tile goes in before as many smaller ones as its digit says.
#[inline(always)]
pub fn list<V: Lanes>(number: V, most_tiles: usize) -> V {
    let (mut rest, first) = divided(number, 24);
    let mut list = V::pick(&LISTS_OF_FOUR, first);
    for tile in 4..MAX_TILES as u32 {
        if tile < USUAL_TILES as u32 || tile < most_tiles as u32 {
            let digit;
            (rest, digit) = divided(rest, tile + 1);
            let shift = (V::from(tile) - digit) * 4;
            list = list & ((V::from(1) << shift) - 1) | V::from(tile) << shift | list << 4 & V::from(!15) << shift;
        }
    }
    list
}

/// The quotient and the remainder. They are exact for what [`list`] divides.
#[inline(always)]
fn divided<V: Lanes>(number: V, divisor: u32) -> (V, V) {
    let quotient = (number * (1_u32 << 20).div_ceil(divisor)) >> 20;
    (quotient, number - quotient * divisor)
}

/// What an order's number gains when the tile with this place in its pattern goes from one cell to the next.
#[inline(always)]
pub fn gain<V: Lanes, F: Form>(taken: V, list: V, place: V, from: V, to: V) -> V {
    let first = from.min(to);
    let (up_to_first, before_last) = ((V::from(2) << first) - 1, (V::from(1) << (from + to - first)) - 1);
    let (before, passed) = ((taken & up_to_first).count_ones(), (taken & (up_to_first ^ before_last)).count_ones());
    let (list, past_smaller) = (list >> (before * 4), V::from(0) - V::pick(&orders::WEIGHTS, place));
    let mut gain = V::from(0);
    for at in 0..F::PASSED as u32 {
        let other = list >> (4 * at) & 7;
        let more = V::select(place.exceeds(other), past_smaller, V::pick(&orders::WEIGHTS, other));
        gain = V::select(passed.exceeds(at), gain + more, gain);
    }
    V::select(to.exceeds(from), gain, V::from(0) - gain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::lanes::{Instructions, Kernel},
        puzzle::rank,
    };

    /// The list of every order of the most tiles, by its number.
    struct Lists;

    impl Kernel for Lists {
        type Output = Vec<u32>;

        fn scalar(self) -> Vec<u32> {
            let (mut lists, mut order) = (vec![0; orders::count(MAX_TILES)], [0; MAX_TILES]);
            for rank in 0..lists.len() as u32 {
                rank::unrank(rank, &mut order);
                lists[usize::from(orders::number(&order))] =
                    order.iter().rfold(0, |list, &it| list << 4 | u32::from(it));
            }
            lists
        }

        fn vector<V: Lanes>(self) -> Vec<u32> {
            let mut lists = Vec::from_iter(0..orders::count(MAX_TILES) as u32);
            lists.chunks_mut(V::COUNT).for_each(|numbers| list(V::load(numbers), MAX_TILES).store(numbers));
            lists
        }
    }

    #[test]
    fn every_number_gives_its_order() {
        Instructions::all().for_each(|instructions| assert!(instructions.run(Lists) == Lists.scalar()));
    }
}
