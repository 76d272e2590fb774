//! The puzzle that one beam works on.

use super::{
    conflicts::Conflicts,
    layout::{Layout, Node},
    point::Point,
    weights::{self, BLANK, CONFLICT, Class, Entry, FINE, SQUARED, WALL, ZONES},
};

/// A small puzzle.
pub struct Window {
    pub(super) layout: Layout,
    pub(super) conflicts: Conflicts,
    /// The blank's home.
    pub(super) blank: Point,
}

impl Window {
    /// `blank` is the blank's home.
    pub fn new(size: Point, blank: Point) -> Window {
        let layout = Layout::new(size);
        Window { layout, conflicts: Conflicts::new(layout, blank), blank }
    }

    /// The board whose tiles, row by row, have these homes.
    pub fn node(&self, homes: &[Point]) -> Node {
        let (layout, mut node, mut astray) = (self.layout, [WALL; _], 0);
        for (cell, &home) in layout.size.cells().zip(homes) {
            layout.put(&mut node, layout.spot(home), layout.spot(cell), self.class(home, cell));
            astray += u8::from(home != self.blank && home != cell);
            if home == self.blank {
                node[layout.blank_place()] = layout.spot(cell);
            }
        }
        node[layout.astray_place()] = astray;
        node
    }

    /// Gives `each` the number of every weight in a board's cost, with the times that it counts, in parts of [`FINE`].
    pub fn terms(
        &self,
        node: &Node,
        number_of: impl Fn(usize, Entry) -> Option<usize>,
        mut each: impl FnMut(usize, i32),
    ) {
        self.tiles(node).for_each(|(home, cell)| self.singles(home, cell, &mut each));
        each(CONFLICT, self.conflicts.count(node) * FINE);
        self.layout
            .entries(node, |sense, entry| number_of(sense, entry).into_iter().for_each(|number| each(number, FINE)));
    }

    /// The terms that a tile in a cell brings by itself.
    #[inline(always)]
    pub(super) fn singles(&self, home: Point, cell: Point, mut each: impl FnMut(usize, i32)) {
        let (way, is_blank) = (home - cell, home == self.blank);
        each(weights::way_weight(way, is_blank), FINE);
        if !is_blank {
            let zone = (home - self.blank).steps() as usize * ZONES / (self.layout.size.steps() as usize - 1);
            each(weights::zone_weight(way, zone), FINE);
            each(SQUARED, way.dot(way));
        }
    }

    pub(super) fn class(&self, home: Point, cell: Point) -> Class {
        if home == self.blank { BLANK } else { weights::class(home - cell) }
    }

    /// The Manhattan distance.
    pub(super) fn steps(&self, node: &Node) -> i32 {
        self.tiles(node).filter(|&(home, _)| home != self.blank).map(|(home, cell)| (home - cell).steps()).sum()
    }

    /// The home of each cell's tile, and the cell.
    fn tiles(&self, node: &Node) -> impl Iterator<Item = (Point, Point)> {
        let layout = self.layout;
        layout.size.cells().map(move |cell| (layout.cell(node[layout.tile_place(layout.spot(cell))]), cell))
    }
}
