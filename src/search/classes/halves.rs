//! The rank of an order of up to 15 tiles in up to four classes, in two lookups.

use super::{
    orders::{Orders, Rest},
    picture::COARSE_CLASSES,
};

const HEAD: usize = 7;

/// What the first tiles and the others add to the rank, by their classes, at two bits each.
pub struct Halves {
    heads: Box<[u32; 1 << (2 * HEAD)]>,
    tails: Box<[u16; 1 << u16::BITS]>,
}

/// Some tiles' bits, with their rest and their part of the rank.
type Part = (usize, (Rest, u32));

impl Halves {
    pub fn new(orders: &Orders) -> Halves {
        let grow = |parts: Vec<Part>, add: &dyn Fn(Part, usize) -> Option<Part>| -> Vec<Part> {
            parts.iter().flat_map(|&part| (0..COARSE_CLASSES).filter_map(move |class| add(part, class))).collect()
        };
        let heads = (0..HEAD).fold(vec![(0, (orders.all, 0))], |parts, at| {
            grow(parts, &|(bits, it), class| {
                orders.has(it.0, class).then(|| (bits | class << (2 * at), orders.place(it, class)))
            })
        });
        let tails = (HEAD..orders.tiles).fold(vec![(0, (0, 0))], |parts, _| {
            grow(parts, &|(bits, it), class| Some((bits << 2 | class, orders.prepend(it, class)?)))
        });
        Halves { heads: by_bits(heads, |rank| rank), tails: by_bits(tails, |rank| rank as u16) }
    }

    #[inline(always)]
    pub fn rank(&self, bits: u32) -> u32 {
        self.heads[bits as usize % self.heads.len()] + u32::from(self.tails[usize::from((bits >> (2 * HEAD)) as u16)])
    }
}

/// It is made on the heap, since a thread's stack may be small.
fn by_bits<T: Copy, const LEN: usize>(parts: Vec<Part>, narrow: fn(u32) -> T) -> Box<[T; LEN]> {
    let mut ranks = vec![narrow(0); LEN];
    parts.into_iter().for_each(|(bits, (_, rank))| ranks[bits] = narrow(rank));
    ranks.try_into().ok().expect("it has that length")
}
