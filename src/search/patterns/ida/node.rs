//! A board in the search, and the two forms that it takes.
//!
//! The search copies nodes all the time, so their size sets its speed. It is written once, over a [`Form`] that gives
//! the widths: 4x4 fits one cache line, and every other shape takes three.

use std::mem::offset_of;

use crate::{
    puzzle::Move,
    search::patterns::database::{
        geometry::{Cells, MAX_PASSED},
        lookup::Placing,
        planes,
    },
};

/// A number of moves.
pub type Moves = u16;

/// The most partitions that bound a search.
pub const MOST_PARTITIONS: usize = 3;

/// Room for any tile, so that one as an index needs no bounds check.
pub const TILES: usize = 32;

/// A board's tiles, cell by cell.
pub type Tiles = [u8; TILES];

pub trait Form: Copy + Send + Sync + 'static {
    /// No search goes beyond this bound.
    const FURTHEST: Moves;
    /// The most partitions, and the most patterns of each.
    const PARTITIONS: usize;
    const PATTERNS: usize;
    /// The cells of the first half of a board, as [`planes`] cuts it.
    const HALF: usize;
    /// The most cells that a move passes in reading order.
    const PASSED: usize;
    /// The nodes expanded at once. More hide more waits for memory, but run further past a pass's first path.
    const BATCH: usize;
    /// The time of a node, as a multiple of the narrow form's.
    const COST: u64;
    /// Whether searches are long enough to gain from trials: of the partitions, and of the end to start from.
    const ADAPTS: bool;
    /// The most [leads](super::leads) that a pass keeps.
    const MOST_LEADS: u64;

    type Board: Packed;
    type Cells: Plain + Into<Cells>;
    /// One item for each pattern of every partition.
    type Slots<T: Copy + Send + Sync>: Array<T> + Send + Sync;
    /// Two bits for each move up to the furthest, and the rest of the node.
    type Trail: Array<u8> + Send + Sync;

    fn narrowed(cells: Cells) -> Self::Cells;
}

/// The form for 4x4.
#[derive(Clone, Copy)]
pub struct Narrow;

impl Form for Narrow {
    const FURTHEST: Moves = 80;
    const PARTITIONS: usize = 2;
    const PATTERNS: usize = 3;
    const HALF: usize = planes::FIFTEEN_HALF;
    const PASSED: usize = 3;
    const BATCH: usize = 96;
    const COST: u64 = 1;
    const ADAPTS: bool = false;
    const MOST_LEADS: u64 = 1 << 15;

    type Board = Nibbles;
    type Cells = u16;
    type Slots<T: Copy + Send + Sync> = [T; Self::PARTITIONS * Self::PATTERNS];
    type Trail = [u8; 22];

    #[inline(always)]
    fn narrowed(cells: Cells) -> u16 {
        cells as u16
    }
}

/// The form for every other shape.
#[derive(Clone, Copy)]
pub struct Wide;

impl Form for Wide {
    const FURTHEST: Moves = 300;
    const PARTITIONS: usize = MOST_PARTITIONS;
    const PATTERNS: usize = 5;
    const HALF: usize = planes::HALF;
    const PASSED: usize = MAX_PASSED;
    const BATCH: usize = 168;
    const COST: u64 = 2;
    const ADAPTS: bool = true;
    const MOST_LEADS: u64 = 1 << 17;

    type Board = Quintets;
    type Cells = Cells;
    type Slots<T: Copy + Send + Sync> = [T; Self::PARTITIONS * Self::PATTERNS];
    type Trail = [u8; 76];

    #[inline(always)]
    fn narrowed(cells: Cells) -> Cells {
        cells
    }
}

const _: () = assert!(size_of::<Node<Narrow>>() == 64 && size_of::<Node<Wide>>() == 192);
const _: () = assert!(Trail::<Narrow>::ROOM >= Narrow::FURTHEST && Trail::<Wide>::ROOM >= Wide::FURTHEST);

pub trait Plain: Copy + Default + Eq + Send + Sync {}

impl<T: Copy + Default + Eq + Send + Sync> Plain for T {}

pub trait Array<T>: Copy + AsRef<[T]> + AsMut<[T]> {
    fn filled(item: T) -> Self;
}

impl<T: Copy, const N: usize> Array<T> for [T; N] {
    fn filled(item: T) -> [T; N] {
        [item; N]
    }
}

/// A board as words. Its blank is 0.
pub trait Packed: Plain {
    /// What a [key](Packed::key) has beside its one word.
    type Rest: Plain + Into<u64>;
    /// The bits of a cell.
    const BITS: usize;
    /// The levels of the transposition cache, and the most slots of each.
    const LEVELS: u8;
    const MOST_SLOTS: u64;

    fn new(tiles: &Tiles) -> Self;
    /// The tile that starts at this bit.
    fn at(&self, offset: u8) -> usize;
    /// The board after a tile trades places with the blank. `cells` has a 1 in the cell of each.
    fn after(&self, tile: u8, cells: &Self) -> Self;
    /// All of the board's bits, so that different boards have different keys.
    fn key(&self) -> (u64, Self::Rest);

    #[inline(always)]
    fn tile(&self, cell: usize) -> usize {
        self.at((Self::BITS * cell) as u8)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Nibbles(u64);

/// The rest of a key that needs none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Nothing;

impl From<Nothing> for u64 {
    fn from(_: Nothing) -> u64 {
        0
    }
}

impl Packed for Nibbles {
    type Rest = Nothing;
    const BITS: usize = 4;
    const LEVELS: u8 = 1;
    const MOST_SLOTS: u64 = 1 << 17;

    fn new(tiles: &Tiles) -> Nibbles {
        Nibbles(tiles[..16].iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)))
    }

    #[inline(always)]
    fn at(&self, offset: u8) -> usize {
        (self.0.wrapping_shr(offset.into()) & 15) as usize
    }

    #[inline(always)]
    fn after(&self, tile: u8, cells: &Nibbles) -> Nibbles {
        Nibbles(self.0 ^ (u64::from(tile) * cells.0))
    }

    #[inline(always)]
    fn key(&self) -> (u64, Nothing) {
        (self.0, Nothing)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Quintets([u8; 16]);

impl Quintets {
    #[inline(always)]
    fn number(&self) -> u128 {
        u128::from_le_bytes(self.0)
    }
}

impl Packed for Quintets {
    type Rest = u64;
    const BITS: usize = 5;
    const LEVELS: u8 = 4;
    const MOST_SLOTS: u64 = 1 << 19;

    fn new(tiles: &Tiles) -> Quintets {
        Quintets(tiles.iter().rev().fold(0, |packed, &tile| packed << 5 | u128::from(tile)).to_le_bytes())
    }

    #[inline(always)]
    fn at(&self, offset: u8) -> usize {
        // The last cell starts a byte, and needs no other.
        let pair = [0, 1].map(|next| self.0[(usize::from(offset / 8) + next) % 16]);
        usize::from(u16::from_le_bytes(pair) >> (offset % 8)) % TILES
    }

    #[inline(always)]
    fn after(&self, tile: u8, cells: &Quintets) -> Quintets {
        Quintets((self.number() ^ (u128::from(tile) * cells.number())).to_le_bytes())
    }

    #[inline(always)]
    fn key(&self) -> (u64, u64) {
        (self.number() as u64, (self.number() >> 64) as u64)
    }
}

/// A move of the blank: the cell that it reaches, and its direction.
#[derive(Clone, Copy)]
pub struct Step(pub u8);

impl Step {
    /// Room for every move.
    pub const COUNT: usize = 4 * TILES;

    /// What comes before a search's first move.
    pub const START: Step = Step(Step::COUNT as u8 - 1);

    pub fn between(from: usize, to: usize) -> Step {
        Step((4 * to + 2 * usize::from(from.abs_diff(to) == 1) + usize::from(from < to)) as u8)
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.index() / 4
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Step::COUNT
    }
}

/// The moves that led to a node, two bits each, by the number of moves that were left after them.
#[derive(Clone, Copy)]
pub struct Trail<F: Form>(F::Trail);

impl<F: Form> Trail<F> {
    const ROOM: Moves = 4 * size_of::<F::Trail>() as Moves;

    #[inline(always)]
    pub fn set(&mut self, left: Moves, direction: Move) {
        self.0.as_mut()[usize::from(left / 4)] |= (direction as u8) << (left % 4 * 2);
    }

    pub fn get(&self, left: Moves) -> Move {
        Move::ALL[usize::from(self.0.as_ref()[usize::from(left / 4)] >> (left % 4 * 2) & 3)]
    }

    /// The moves of a whole path.
    pub fn moves(&self, len: Moves) -> impl Iterator<Item = Move> {
        (0..len).rev().map(|left| self.get(left))
    }
}

/// The fewest spare rises of any partition.
#[inline(always)]
pub fn least<F: Form>(spare: [u8; MOST_PARTITIONS]) -> u8 {
    spare[..F::PARTITIONS].iter().fold(u8::MAX, |least, &spare| least.min(spare))
}

/// A placing, as a node holds it.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
struct Held<C: Copy> {
    taken: C,
    order: u16,
}

#[derive(Copy)]
#[repr(C, align(64))]
pub struct Node<F: Form> {
    pub board: F::Board,
    /// Two bits for each slot: its pattern's distance modulo 4, which is all that a lookup needs of it.
    pub phases: u32,
    pub last: Step,
    /// How many more moves may raise each partition's sum of distances before it exceeds the moves that are left.
    pub spare: [u8; MOST_PARTITIONS],
    placings: F::Slots<Held<F::Cells>>,
    /// The moves that are left before the bound.
    pub left: Moves,
    pub trail: Trail<F>,
}

/// A derived one goes field by field, which is several times as slow.
impl<F: Form> Clone for Node<F> {
    #[inline(always)]
    fn clone(&self) -> Node<F> {
        *self
    }
}

impl<F: Form> Node<F> {
    pub const PLACING_LEN: u32 = size_of::<Held<F::Cells>>() as u32;
    /// Where the placings start among a node's bytes. The board comes first.
    pub const PLACINGS_AT: u32 = offset_of!(Node<F>, placings) as u32;

    #[allow(unsafe_code, reason = "a gather reads bytes")]
    #[inline(always)]
    pub fn bytes(nodes: &[Node<F>]) -> &[u8] {
        const {
            let others = size_of::<u32>() + size_of::<Step>() + MOST_PARTITIONS + size_of::<Moves>();
            let placings = size_of::<F::Slots<Held<F::Cells>>>();
            assert!(size_of::<F::Board>() + placings + others + size_of::<F::Trail>() == size_of::<Node<F>>());
        }
        // SAFETY: its fields are integers, and leave no padding.
        unsafe { std::slice::from_raw_parts(nodes.as_ptr().cast(), size_of_val(nodes)) }
    }

    pub fn new(board: F::Board) -> Node<F> {
        Node {
            board,
            placings: Array::filled(Held::default()),
            phases: 0,
            left: 0,
            spare: [0; _],
            last: Step::START,
            trail: Trail(Array::filled(0)),
        }
    }

    /// The least number of moves that the tables allow from here. Only wrong ones would allow less than none.
    pub fn estimate(&self) -> Moves {
        self.left.saturating_sub(2 * Moves::from(self.least_spare()))
    }

    #[inline(always)]
    pub fn least_spare(&self) -> u8 {
        least::<F>(self.spare)
    }

    #[inline(always)]
    pub fn placing(&self, slot: usize) -> Placing {
        let Held { taken, order } = self.placings.as_ref()[slot];
        Placing { taken: taken.into(), order }
    }

    #[inline(always)]
    pub fn place(&mut self, slot: usize, placing: Placing) {
        self.placings.as_mut()[slot] = Held { taken: F::narrowed(placing.taken), order: placing.order };
    }
}
