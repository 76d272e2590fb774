//! A board's cost, and how a move changes it.

use super::{
    conflicts::Conflicts,
    layout::{Layout, Node, Patch},
    point::STEPS,
    room,
    weights::{self, ACROSS, BIAS, BLANK, BLOCK, BY_CELL, BY_HOME, CONFLICT, Class, DOWN, FINE, Stage, Tables, WALL},
    window::Window,
};
use crate::error::Error;

/// A board's cost above [`HASH_BITS`] of hash. Both are sums over the tiles, so one addition updates both, and the hash
/// breaks ties. What its sum carries into the cost is too little to matter.
pub type Key = i64;
/// See [`Key`].
pub const HASH_BITS: u32 = 40;
/// The key of a move that can't be made.
pub const NO_MOVE: Key = Key::MAX;

/// The finaliser of SplitMix64.
pub fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The cost for one window and stage.
pub struct Cost<'a> {
    pub layout: Layout,
    pub stage: &'a Stage,
    conflicts: &'a Conflicts,
    /// By tile and spot: the part of the key that depends on no other tile, and the class.
    pub singles: Vec<Key>,
    pub classes: Vec<Class>,
    pub blank: u8,
    /// What each move adds to the blank's spot.
    offsets: [u8; 4],
    /// The set of moves from each spot.
    moves: [u8; 256],
    /// By spot and move: what the blank's own way adds to the key.
    pub blank_changes: Vec<[Key; 4]>,
}

/// A move of the blank on some board.
#[derive(Clone, Copy)]
pub struct Slide {
    direction: u8,
    tile: u8,
    pub from: u8,
    to: u8,
    before: Class,
    after: Class,
}

impl Slide {
    /// Whether the tile may enter or leave its home row or column.
    #[inline(always)]
    pub fn changes_heading(self) -> bool {
        self.before % 16 != self.after % 16
    }
}

impl<'a> Cost<'a> {
    pub fn new(window: &'a Window, stage: &'a Stage) -> Result<Cost<'a>, Error> {
        let layout = window.layout;
        let offsets = STEPS.map(|step| layout.offset(step));
        let len = usize::from(layout.grid).pow(2);
        // A gather reads three bytes more.
        let (mut singles, mut classes) = (room::filled(len, 0)?, room::filled(len + 3, WALL)?);
        let mut moves = [0; _];
        for home in layout.size.cells() {
            let tile = layout.spot(home);
            for cell in layout.size.cells() {
                let mut sum = 0;
                window.singles(home, cell, |number, times| sum += times * i32::from(stage.weights[number]));
                let index = usize::from(tile) * usize::from(layout.grid) + usize::from(layout.spot(cell));
                let hash = scramble(index as u64) >> (u64::BITS - HASH_BITS);
                singles[index] = (Key::from(sum / FINE) << HASH_BITS) + hash as Key;
                classes[index] = window.class(home, cell);
            }
            let is_open = |direction: usize| layout.size.holds(home + STEPS[direction]);
            moves[usize::from(tile)] = (0..4).map(|direction| u8::from(is_open(direction)) << direction).sum();
        }
        let (conflicts, blank) = (&window.conflicts, layout.spot(window.blank));
        let of_blank = &singles[usize::from(blank) * usize::from(layout.grid)..];
        let single = |spot: u8| of_blank.get(usize::from(spot)).unwrap_or(&0);
        let changes = |spot: u8| offsets.map(|offset| single(spot.wrapping_add(offset)) - single(spot));
        let blank_changes = room::collected((0..layout.grid).map(changes))?;
        Ok(Cost { layout, stage, conflicts, singles, classes, blank, offsets, moves, blank_changes })
    }

    #[inline(always)]
    fn index(&self, tile: u8, spot: u8) -> usize {
        usize::from(tile) * usize::from(self.layout.grid) + usize::from(spot)
    }

    /// A board's key, from nothing.
    #[inline(always)]
    pub fn key(&self, node: &Node) -> Key {
        let mut sum = self.conflicts.count(node) * i32::from(self.stage.weights[CONFLICT]);
        let weight = |sense: usize, entry| i32::from(self.stage.tables[sense][weights::place(entry)]) - i32::from(BIAS);
        self.layout.entries(node, |sense, entry| sum += weight(sense, entry));
        let spots = self.layout.size.cells().map(|cell| self.layout.spot(cell));
        let singles = spots.map(|spot| self.singles[self.index(node[self.layout.tile_place(spot)], spot)]);
        singles.fold(Key::from(sum) << HASH_BITS, Key::wrapping_add)
    }

    /// The set of the blank's moves.
    #[inline(always)]
    pub fn moves(&self, node: &Node) -> u8 {
        self.moves[usize::from(node[self.layout.blank_place()])]
    }

    /// The set of those that may follow a slide.
    #[inline(always)]
    pub fn onward(&self, slide: Slide) -> u8 {
        self.moves[usize::from(slide.from)] & !(1 << (slide.direction ^ 1))
    }

    #[inline(always)]
    pub fn slide(&self, node: &Node, direction: usize) -> Slide {
        let to = node[self.layout.blank_place()];
        let from = to.wrapping_add(self.offsets[direction]);
        let (tile, before) = (node[self.layout.tile_place(from)], node[self.layout.class_place(BY_CELL, from)]);
        Slide { direction: direction as u8, tile, from, to, before, after: self.classes[self.index(tile, to)] }
    }

    #[inline(always)]
    pub fn make(&self, node: &mut Node, Slide { tile, from, to, after, .. }: Slide) {
        let layout = self.layout;
        layout.put(node, tile, to, after);
        layout.put(node, self.blank, from, BLANK);
        node[layout.blank_place()] = from;
        node[layout.astray_place()] += u8::from(tile == from);
        node[layout.astray_place()] -= u8::from(tile == to);
    }

    /// What a slide adds to the key by the ways of the tile and the blank. The other `by_` functions give the rest, as
    /// costs. They are apart so that each can have a short loop of its own, which keeps all in registers.
    #[inline(always)]
    pub fn by_singles(&self, Slide { direction, tile, from, to, .. }: Slide) -> Key {
        let by_tile = self.singles[self.index(tile, to)] - self.singles[self.index(tile, from)];
        by_tile + self.blank_changes[usize::from(to)][usize::from(direction % 4)]
    }

    /// By lifting the tile out of its cell, which leaves two blanks.
    #[inline(always)]
    pub fn by_lifting(&self, node: &Node, slide: Slide) -> i32 {
        lifting(&self.stage.tables[BY_CELL], self.layout.patch(node, BY_CELL, slide.from), slide.before)
    }

    /// By putting it down in the next.
    #[inline(always)]
    pub fn by_putting(&self, node: &Node, slide: Slide) -> i32 {
        putting(&self.stage.tables[BY_CELL], self.layout.patch(node, BY_CELL, slide.to), slide.direction, slide.after)
    }

    /// By its pairs with the tiles that belong beside it.
    #[inline(always)]
    pub fn by_home_pairs(&self, node: &Node, slide: Slide) -> i32 {
        let (tables, patch) = (&self.stage.tables[BY_HOME], self.layout.patch(node, BY_HOME, slide.tile));
        pairs(tables, patch, slide.before ^ slide.after) - pairs(tables, patch, 0)
    }

    /// By the blocks around its home and by linear conflicts, neither of which changes unless its heading does.
    #[inline(always)]
    pub fn by_heading(&self, node: &Node, Slide { direction, tile, from, to, before, after }: Slide) -> i32 {
        let conflicts = self.conflicts.change(node, usize::from(direction / 2 % 2), tile, from, to);
        let blocks = blocks(&self.stage.tables[BY_HOME], self.layout.patch(node, BY_HOME, tile), before ^ after);
        blocks + conflicts * i32::from(self.stage.weights[CONFLICT])
    }
}

/// What a patch gains when its middle, of this class, is lifted out.
#[inline(always)]
pub fn lifting(tables: &Tables, patch: Patch, class: Class) -> i32 {
    blocks(tables, patch, class) - pairs(tables, patch, 0)
}

/// What the blank's patch gains when the tile that was lifted in this direction is put in its middle, with this class.
#[inline(always)]
pub fn putting(tables: &Tables, patch: Patch, direction: u8, class: Class) -> i32 {
    const LIFTED: [Patch; 4] = [[!0xff00, !0, !0], [!0, !0, !0xff00], [!0, !0xff, !0], [!0, !0xff_0000, !0]];
    let patch = std::array::from_fn(|row| patch[row] & LIFTED[usize::from(direction % 4)][row]);
    blocks(tables, patch, class) + pairs(tables, patch, class)
}

#[inline(always)]
fn entry(tables: &Tables, table: usize, index: u32) -> i32 {
    tables[weights::place((table, index as u16))].into()
}

/// The cost of the four pairs in a patch, with these bits of its middle flipped.
#[inline(always)]
pub fn pairs(tables: &Tables, [top, middle, bottom]: Patch, flip: Class) -> i32 {
    let middle = middle ^ u32::from(flip) << 8;
    let down = |upper: u32, lower: u32| entry(tables, DOWN, upper >> 8 & 0xff | lower & 0xff00);
    entry(tables, ACROSS, middle) + entry(tables, ACROSS, middle >> 8) + down(top, middle) + down(middle, bottom)
}

/// What the four blocks in a patch gain when these bits of its middle flip.
#[inline(always)]
pub fn blocks(tables: &Tables, patch: Patch, flip: Class) -> i32 {
    let [top, middle, bottom] = patch.map(|row| row & 0x0f_0f_0f);
    let (upper, lower, flip) = (top | middle << 4, middle | bottom << 4, u32::from(flip % 16));
    let two = |rows: u32| entry(tables, BLOCK, rows) + entry(tables, BLOCK, rows >> 8);
    two(upper ^ flip << 12) + two(lower ^ flip << 8) - two(upper) - two(lower)
}
