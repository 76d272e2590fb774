//! Linear conflicts: pairs of tiles that are in the row or the column where both belong, in the wrong order.

use super::{
    layout::{Layout, Node},
    point::{Point, point},
};

/// A row or a column.
struct Line {
    first: u8,
    step: u8,
    len: u8,
    /// For each tile that belongs here, the bit of its home's place along the line.
    bits: [u16; 256],
}

pub struct Conflicts {
    layout: Layout,
    lines: Vec<Line>,
    /// For each spot, its row and then its column, as a place in `lines` and one along that line.
    places: [[(u8, u8); 256]; 2],
}

impl Line {
    /// The bit of the tile at each spot.
    #[inline(always)]
    fn scan(&self, layout: Layout, node: &Node) -> impl Iterator<Item = u16> {
        let spots = (0..self.len).map(|place| self.first.wrapping_add(place.wrapping_mul(self.step)));
        spots.map(move |spot| self.bits[usize::from(node[layout.tile_place(spot)])])
    }
}

impl Conflicts {
    /// `blank` is the blank's home.
    pub fn new(layout: Layout, blank: Point) -> Conflicts {
        let mut conflicts = Conflicts { layout, lines: Vec::new(), places: [[(0, 0); _]; _] };
        for (axis, (along, across)) in [(point(0, 1), point(1, 0)), (point(1, 0), point(0, 1))].into_iter().enumerate()
        {
            for first in (0..layout.size.dot(across)).map(|number| across * number) {
                let (len, mut bits) = (layout.size.dot(along) as u8, [0; _]);
                for place in 0..len {
                    let home = first + along * i32::from(place);
                    bits[usize::from(layout.spot(home))] = u16::from(home != blank) << place;
                    conflicts.places[axis][usize::from(layout.spot(home))] = (conflicts.lines.len() as u8, place);
                }
                conflicts.lines.push(Line { first: layout.spot(first), step: layout.offset(along), len, bits });
            }
        }
        conflicts
    }

    #[inline(always)]
    pub fn count(&self, node: &Node) -> i32 {
        let mut count = 0;
        for line in &self.lines {
            let mut met = 0;
            for bit in line.scan(self.layout, node) {
                count += (met & bit.wrapping_neg()).count_ones();
                met |= bit;
            }
        }
        count as i32
    }

    /// What the count gains when a tile slides across rows (axis 0) or columns.
    #[inline(always)]
    pub fn change(&self, node: &Node, axis: usize, tile: u8, from: u8, to: u8) -> i32 {
        let [(line, home), (left, place), (entered, _)] =
            [tile, from, to].map(|spot| self.places[axis][usize::from(spot)]);
        let (mut met, mut met_before) = (0, [0; u16::BITS as usize]);
        for (before, bit) in met_before.iter_mut().zip(self.lines[usize::from(line)].scan(self.layout, node)) {
            *before = met;
            met |= bit;
        }
        let (before, own) = (met_before[usize::from(place) % met_before.len()], 1_u16 << home);
        let conflicts = (before & own.wrapping_neg() | (met ^ before) & (own - 1)).count_ones() as i32;
        conflicts * (i32::from(line == entered) - i32::from(line == left))
    }
}
