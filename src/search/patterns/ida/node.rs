//! A board in the search, and the two forms that it takes.
//!
//! The search copies nodes all the time, so their size sets its speed. It is written once, over a [`Form`] that gives
//! the widths: 4x4 fits one cache line, and every other shape takes three.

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

/// The partitions that bound a search.
pub const PARTITIONS: usize = 2;

/// Room for any tile, so that one as an index needs no bounds check.
pub const TILES: usize = 32;

/// A board's tiles, cell by cell.
pub type Tiles = [u8; TILES];

pub trait Form: Copy + Send + Sync + 'static {
    /// No search goes beyond this bound.
    const FURTHEST: Moves;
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
    /// One item for each pattern of a partition.
    type Slots<T: Copy + Send + Sync>: Array<T> + Send + Sync;
    /// Two bits for each move up to the furthest.
    type Trail: Array<u8> + Send + Sync;

    fn narrowed(cells: Cells) -> Self::Cells;
}

/// The form for 4x4.
#[derive(Clone, Copy)]
pub struct Narrow;

impl Form for Narrow {
    const FURTHEST: Moves = 80;
    const HALF: usize = planes::FIFTEEN_HALF;
    const PASSED: usize = 3;
    const BATCH: usize = 48;
    const COST: u64 = 1;
    const ADAPTS: bool = false;
    const MOST_LEADS: u64 = 1 << 15;

    type Board = Nibbles;
    type Cells = u16;
    type Slots<T: Copy + Send + Sync> = [T; 3];
    type Trail = [u8; Self::FURTHEST as usize / 4];

    #[inline(always)]
    fn narrowed(cells: Cells) -> u16 {
        cells as u16
    }
}

/// The form for every other shape.
#[derive(Clone, Copy)]
pub struct Wide;

impl Form for Wide {
    const FURTHEST: Moves = 340;
    const HALF: usize = planes::HALF;
    const PASSED: usize = MAX_PASSED;
    const BATCH: usize = 84;
    const COST: u64 = 2;
    const ADAPTS: bool = true;
    const MOST_LEADS: u64 = 1 << 17;

    type Board = Bytes;
    type Cells = Cells;
    type Slots<T: Copy + Send + Sync> = [T; 5];
    type Trail = [u8; Self::FURTHEST as usize / 4];

    #[inline(always)]
    fn narrowed(cells: Cells) -> Cells {
        cells
    }
}

const _: () = assert!(size_of::<Node<Narrow>>() == 64 && size_of::<Node<Wide>>() == 192);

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
    /// What a cell's number is multiplied by, for [`at`](Packed::at).
    const STRIDE: usize;
    /// The levels of the transposition cache, and the most slots of each.
    const LEVELS: u8;
    const MOST_SLOTS: u64;

    fn new(tiles: &Tiles) -> Self;
    fn at(&self, offset: u8) -> usize;
    /// The board after a tile trades places with the blank. `cells` has a 1 in the cell of each.
    fn after(&self, tile: u8, cells: &Self) -> Self;
    /// All of the board's bits, so that different boards have different keys.
    fn key(&self) -> (u64, Self::Rest);

    #[inline(always)]
    fn tile(&self, cell: usize) -> usize {
        self.at((Self::STRIDE * cell) as u8)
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
    const STRIDE: usize = 4;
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
pub struct Bytes(Tiles);

impl Bytes {
    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[at])
    }
}

impl Packed for Bytes {
    type Rest = u64;
    const STRIDE: usize = 1;
    const LEVELS: u8 = 4;
    const MOST_SLOTS: u64 = 1 << 19;

    fn new(tiles: &Tiles) -> Bytes {
        Bytes(*tiles)
    }

    #[inline(always)]
    fn at(&self, offset: u8) -> usize {
        usize::from(self.0[usize::from(offset) % TILES]) % TILES
    }

    #[inline(always)]
    fn after(&self, tile: u8, cells: &Bytes) -> Bytes {
        let mut board = *self;
        for (at, bytes) in board.0.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = (self.word(at) ^ (u64::from(tile) * cells.word(at))).to_le_bytes();
        }
        board
    }

    /// A tile has five bits, so the third eight cells fit in the top bits of the first sixteen. Those 24 cells leave
    /// only one tile for the last.
    #[inline(always)]
    fn key(&self) -> (u64, u64) {
        let [first, second, third] = [self.word(0), self.word(1), self.word(2)];
        (first | (third & 0x0707_0707_0707_0707) << 5, second | (third & 0x1818_1818_1818_1818) << 2)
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

#[derive(Copy)]
#[repr(C, align(64))]
pub struct Node<F: Form> {
    pub board: F::Board,
    taken: [F::Slots<F::Cells>; PARTITIONS],
    orders: [F::Slots<u16>; PARTITIONS],
    /// The moves that are left before the bound.
    pub left: Moves,
    /// How many more moves may raise each partition's sum of distances before it exceeds the moves that are left.
    pub spare: [u8; PARTITIONS],
    pub distances: [F::Slots<u8>; PARTITIONS],
    pub last: Step,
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
    pub fn new(board: F::Board) -> Node<F> {
        Node {
            board,
            taken: [Array::filled(F::Cells::default()); _],
            orders: [Array::filled(0); _],
            left: 0,
            spare: [0; _],
            distances: [Array::filled(0); _],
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
        self.spare[0].min(self.spare[1])
    }

    #[inline(always)]
    pub fn placing(&self, partition: usize, slot: usize) -> Placing {
        Placing { taken: self.taken[partition].as_ref()[slot].into(), order: self.orders[partition].as_ref()[slot] }
    }

    #[inline(always)]
    pub fn place(&mut self, partition: usize, slot: usize, placing: Placing) {
        self.taken[partition].as_mut()[slot] = F::narrowed(placing.taken);
        self.orders[partition].as_mut()[slot] = placing.order;
    }
}
