//! The tables for one kind of goal, arranged by the tile that moves.

use super::node::{self, FURTHEST, Node, Packed, Placing, Step, VIEWS};
use crate::{
    fifteen::pattern::{
        cells::{self, Cells},
        orders::{self, MAX_TILES},
        partition::{Kind, Partition, Pattern},
        planes::{self, Numbers, Planes},
    },
    puzzle::{Board, Size},
    table::{TableError, blocks::Blocks},
};

/// Which of a view's patterns a tile is in. As an index, it needs no bounds check.
#[derive(Clone, Copy)]
pub enum Slot {
    First,
    Second,
    Third,
}

/// One bit of a table.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub byte: &'a u8,
    pub bit: u8,
}

impl Entry<'_> {
    /// Whether this is one further than a neighbour at `distance`, and not one closer.
    #[inline(always)]
    pub fn rises_from(self, distance: u8) -> bool {
        (*self.byte >> (self.bit & 7) ^ distance.wrapping_add(1) >> 1) & 1 == 0
    }
}

#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    bits: &'a [u8],
    numbers: &'a Numbers,
    row_len: usize,
}

impl<'a> Lookup<'a> {
    #[inline(always)]
    pub fn entry(&self, placing: Placing, blank: usize) -> Entry<'a> {
        let plane = self.numbers.of(placing.taken, blank);
        Entry { byte: &self.bits[usize::from(placing.order) * self.row_len + plane / 8], bit: plane as u8 }
    }
}

/// What a tile's move needs, in one view.
#[derive(Clone, Copy)]
#[repr(align(128))]
pub struct Tile<'a> {
    pub lookup: Lookup<'a>,
    pub slot: Slot,
    /// What passing each other tile adds to the order: 0 for the blank, and for a tile of another pattern.
    pub passing: [u16; 16],
}

pub struct Heuristic<'a> {
    /// The goal, as turned and renamed.
    pub goal: Board,
    pub tiles: [[Tile<'a>; 16]; VIEWS],
    /// The file, if its blocks are checked as they are first used.
    pub blocks: Option<Blocks<'a>>,
    groups: [Vec<Group<'a>>; VIEWS],
}

/// A pattern in one view.
struct Group<'a> {
    pattern: Pattern,
    lookup: Lookup<'a>,
    /// The home cells of its tiles, in order.
    homes: Vec<usize>,
    /// For each tile of the board, its place among the pattern's.
    places: [Option<u8>; 16],
}

impl<'a> Heuristic<'a> {
    pub fn new(
        kind: Kind,
        partition: Partition,
        database_of: impl Fn(Pattern) -> (&'a Planes, &'a [u8]),
        blocks: Option<Blocks<'a>>,
    ) -> Heuristic<'a> {
        let goal = Board::in_order(Size::FIFTEEN_PUZZLE, kind.blank());
        let groups: [Vec<Group<'a>>; VIEWS] = std::array::from_fn(|view| {
            let patterns = partition.patterns(node::in_view(view, kind.blank()));
            patterns.map(|pattern| Group::new(pattern, database_of(pattern), &goal, view)).collect()
        });
        let tiles = groups.each_ref().map(|groups| {
            std::array::from_fn(|tile| {
                // The blank never moves as a tile, so any group will do for it.
                let slot = groups.iter().position(|group| group.places[tile].is_some()).unwrap_or_default();
                let Group { lookup, places, .. } = groups[slot];
                let passing = places.map(|other| {
                    places[tile].zip(other).map_or(0, |(tile, other)| orders::passing(tile.into(), other.into()))
                });
                Tile { lookup, slot: [Slot::First, Slot::Second, Slot::Third][slot], passing }
            })
        });
        Heuristic { goal, tiles, blocks, groups }
    }

    /// A node with each pattern's distance, or `None` if the tables contradict themselves.
    pub fn root(&self, board: &Board) -> Result<Option<Node>, TableError> {
        let blank = board.blank();
        let mut root = Node { board: Packed::new(board), last: Step::new(blank, blank), ..Node::default() };
        for (view, groups) in self.groups.iter().enumerate() {
            for (slot, group) in groups.iter().enumerate() {
                let state = State::new(group, board, view);
                let Some(distance) = self.descend(group, state)? else { return Ok(None) };
                root.placings[view][slot] = state.placing;
                root.distances[view][slot] = distance;
            }
        }
        Ok(Some(root))
    }

    /// A table has only a bit of each distance, so the whole comes from walking down to the goal.
    fn descend(&self, group: &Group<'a>, mut state: State) -> Result<Option<u8>, TableError> {
        let Pattern { home, region } = group.pattern;
        // The distance modulo 4: the colour gives bit 0, and the table gives bit 1.
        let entry = self.checked(group, state)?;
        let mut phase = 2 * (entry.byte >> (entry.bit & 7) & 1) + cells::colour(state.placing.taken ^ home) as u8;
        for distance in 0..=FURTHEST {
            if state.placing.taken == home && state.placing.order == 0 && region >> state.blank & 1 == 1 {
                return Ok(Some(distance));
            }
            let Some(closer) = self.closer(group, state, phase)? else { break };
            state = closer;
            phase = (phase + 3) % 4;
        }
        Ok(None)
    }

    fn closer(&self, group: &Group<'a>, state: State, phase: u8) -> Result<Option<State>, TableError> {
        let taken = state.placing.taken;
        let region = cells::region(taken, state.blank);
        // A tile's move towards its home is nearly always a descent, so trying those first spares most cache misses.
        for homeward in [true, false] {
            for from in cells::members(cells::around(region) & taken) {
                let home = group.homes[state.tiles.tile(from) - 1];
                for to in cells::members(cells::around(1 << from) & region) {
                    if homeward == (cells::steps_between(to, home) < cells::steps_between(from, home)) {
                        let next = state.moved(from, to);
                        if !self.checked(group, next)?.rises_from(phase) {
                            return Ok(Some(next));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    fn checked(&self, group: &Group<'a>, state: State) -> Result<Entry<'a>, TableError> {
        let entry = group.lookup.entry(state.placing, state.blank);
        self.blocks.map_or(Ok(()), |blocks| blocks.check_around(entry.byte))?;
        Ok(entry)
    }
}

impl<'a> Group<'a> {
    fn new(pattern: Pattern, (planes, bits): (&'a Planes, &'a [u8]), goal: &Board, view: usize) -> Group<'a> {
        let homes: Vec<usize> = cells::members(pattern.home).collect();
        let mut places = [None; 16];
        for (place, &home) in (0..).zip(&homes) {
            places[usize::from(goal.cells()[node::in_view(view, home)])] = Some(place);
        }
        Group {
            pattern,
            lookup: Lookup { bits, numbers: &planes.numbers, row_len: planes::row_len(pattern.tiles()) },
            homes,
            places,
        }
    }
}

/// One pattern's tiles and the blank, in the cells of a view.
#[derive(Clone, Copy)]
struct State {
    /// One more than each tile's place in the pattern, and 0 in other cells.
    tiles: Packed,
    placing: Placing,
    blank: usize,
}

impl State {
    fn new(group: &Group<'_>, board: &Board, view: usize) -> State {
        let (mut tiles, mut order) = (0, [0; MAX_TILES]);
        let mut taken: Cells = 0;
        for cell in 0..16 {
            if let Some(place) = group.places[usize::from(board.cells()[node::in_view(view, cell)])] {
                order[taken.count_ones() as usize] = place;
                tiles |= u64::from(place + 1) << (4 * cell);
                taken |= 1 << cell;
            }
        }
        let placing = Placing { taken, order: orders::number(&order[..group.homes.len()]) };
        State { tiles: Packed(tiles), placing, blank: node::in_view(view, board.blank()) }
    }

    fn moved(self, from: usize, to: usize) -> State {
        let tile = self.tiles.tile(from) - 1;
        let passed = (from.min(to) + 1..from.max(to)).filter_map(|cell| self.tiles.tile(cell).checked_sub(1));
        let gain = passed.map(|other| orders::passing(tile, other)).fold(0, u16::wrapping_add);
        let order = self.placing.order.wrapping_add(if from < to { gain } else { gain.wrapping_neg() });
        let placing = Placing { taken: self.placing.taken ^ 1 << from ^ 1 << to, order };
        State { tiles: self.tiles.after(Step::new(to, from)), placing, blank: from }
    }
}
