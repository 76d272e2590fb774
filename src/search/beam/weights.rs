//! The fitted numbers that rank boards. `examples/train_beam` makes them.
//!
//! A tile's *way* is the step from its cell to its home. A board costs the sum of an entry for each tile's way, for
//! each linear conflict, and for the ways of each pair and each 2x2 block of neighbours. Tiles are neighbours in two
//! senses, by their cells and by their homes, and each sense has entries of its own. Entries that a turn or a mirror
//! maps onto each other share one weight.

use std::array;

use once_cell::race::OnceBox;

use super::{
    point::{Point, point},
    room,
};
use crate::error::Error;

/// A way in a byte. The low four bits, its *heading*, are all that a block sees of it: its signs, and whether it is a
/// single step.
pub type Class = u8;
/// Pairs with the blank cost nothing.
pub const BLANK: Class = 0;
/// What lies beyond the rim.
pub const WALL: Class = 1;
const HEADINGS: usize = 15;
/// A class tells apart up to this many rows and columns.
const REACH: i32 = 4;

pub fn class(way: Point) -> Class {
    let excess = |side: i32| side.abs().clamp(1, REACH) - 1;
    let heading = way.direction().map_or(6 + 3 * way.row.signum() + way.column.signum(), |step| 11 + step as i32);
    (16 * (excess(way.row) * REACH + excess(way.column)) + heading) as Class
}

/// The senses in which tiles are neighbours.
pub const BY_CELL: usize = 0;
pub const BY_HOME: usize = 1;

/// The tables of each sense. A pair's index has the left or upper class in its low byte. A block's has four bits each
/// for the headings at the top left, bottom left, top right and bottom right.
pub type Tables = [u8; 3 << 16];
/// What is added to every entry, since unsigned bytes load faster. It cancels out of any change.
pub const BIAS: u8 = 128;
pub const ACROSS: usize = 0;
pub const DOWN: usize = 1;
pub const BLOCK: usize = 2;

/// A table, and an index in it.
pub type Entry = (usize, u16);

/// An entry's place in [`Tables`].
#[inline(always)]
pub fn place((table, index): Entry) -> usize {
    (table << 16) + usize::from(index)
}

/// The number of the weight of a tile's squared way, which counts [`FINE`] times less than the others.
pub const SQUARED: usize = 0;
/// See [`SQUARED`].
pub const FINE: i32 = 8;
/// The number of the weight of a linear conflict.
pub const CONFLICT: usize = 1;

/// Ways of up to this many rows and columns have a weight of their own, as a tile's and as the blank's.
const WAY_REACH: usize = 9;
const WAYS: usize = (WAY_REACH + 1) * (WAY_REACH + 2) / 2;
/// Homes fall into zones by their distance from the blank's, since those far from it are best filled first.
pub const ZONES: usize = 8;
const ZONE_REACH: usize = 5;

const FIRST_WAY: usize = 2;
const FIRST_ZONE: usize = FIRST_WAY + 2 * WAYS;
const FIRST_SHARED: usize = FIRST_ZONE + ZONES * (ZONE_REACH + 1);

pub fn way_weight(way: Point, is_blank: bool) -> usize {
    let [rows, columns] = [way.row, way.column].map(|side| (side.unsigned_abs() as usize).min(WAY_REACH));
    let (short, long) = (rows.min(columns), rows.max(columns));
    FIRST_WAY + usize::from(is_blank) * WAYS + long * (long + 1) / 2 + short
}

pub fn zone_weight(way: Point, zone: usize) -> usize {
    FIRST_ZONE + ZONES * (way.steps() as usize).min(ZONE_REACH) + zone
}

/// For each weight of one sense, the eight images of an entry.
fn sharers() -> &'static [[Entry; 8]] {
    static SHARERS: OnceBox<Vec<[Entry; 8]>> = OnceBox::new();
    SHARERS.get_or_init(|| Box::new(find_sharers()))
}

fn find_sharers() -> Vec<[Entry; 8]> {
    let ways = (-REACH..=REACH).flat_map(|row| (-REACH..=REACH).map(move |column| point(row, column)));
    let classes: Vec<[Class; 8]> = ways.map(|way| way.images().map(class)).chain([[WALL; 8]]).collect();
    let mut headings = [[BLANK; 8]; HEADINGS];
    classes.iter().for_each(|images| headings[usize::from(images[0] % 16)] = images.map(|class| class % 16));

    let sides = point(0, 1).images();
    let pairs = classes.iter().flat_map(|left| classes.iter().map(move |right| (left, right))).map(|(left, right)| {
        array::from_fn(|turn| {
            let (side, pair) = (sides[turn], [left[turn], right[turn]]);
            let index = if side.row + side.column > 0 { u16::from_le_bytes(pair) } else { u16::from_be_bytes(pair) };
            (if side.row == 0 { ACROSS } else { DOWN }, index)
        })
    });
    let corners = [point(-1, -1), point(1, -1), point(-1, 1), point(1, 1)];
    let shifts = corners.map(|corner| corner.images().map(|image| 2 * (image.row + 1) + 4 * (image.column + 1)));
    let blocks = (0..HEADINGS.pow(4)).map(|number| {
        let block: [_; 4] = array::from_fn(|corner| headings[number / HEADINGS.pow(corner as u32) % HEADINGS]);
        let index = |turn: usize| (0..4).map(|corner| u16::from(block[corner][turn]) << shifts[corner][turn]).sum();
        array::from_fn(|turn| (BLOCK, index(turn)))
    });
    pairs.chain(blocks).filter(|images: &[Entry; 8]| images.iter().all(|image| images[0] <= *image)).collect()
}

/// Gives `each` the sense of every entry, the entry, and the number of its weight.
pub fn for_each_entry(mut each: impl FnMut(usize, Entry, usize)) {
    let shared = [BY_CELL, BY_HOME].into_iter().flat_map(|sense| sharers().iter().map(move |images| (sense, images)));
    for (number, (sense, images)) in (FIRST_SHARED..).zip(shared) {
        images.iter().for_each(|&entry| each(sense, entry, number));
    }
}

/// What matters changes as a board nears its goal, so each of these stages has weights of its own.
pub const STAGES: usize = 4;
/// A stage ends when the tiles' mean distance from home falls below this many sixteenths of a step.
const STAGE_ENDS: [i32; STAGES - 1] = [44, 28, 14];

/// The stage of a board whose tiles are this many steps from home in all.
pub fn stage_of(steps: i32, tiles: i32) -> usize {
    STAGE_ENDS.iter().take_while(|&&end| 16 * steps < end * tiles).count()
}

/// The weights of one stage, laid out for looking up.
pub struct Stage {
    pub(super) weights: [i8; FIRST_SHARED],
    pub(super) tables: [Box<Tables>; 2],
}

impl Stage {
    /// The number of weights in a stage.
    pub fn weight_count() -> usize {
        FIRST_SHARED + 2 * sharers().len()
    }

    /// The stages in a file, which is the weights of each in turn as signed bytes.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn all(file: &[u8]) -> Result<Vec<Stage>, Error> {
        file.chunks(Stage::weight_count()).map(Stage::new).collect()
    }

    /// What a tile costs by its way, in the mean of the zones.
    pub(super) fn way_cost(&self, way: Point) -> i32 {
        let weight = |number: usize| i32::from(self.weights[number]);
        let zones: i32 = (0..ZONES).map(|zone| weight(zone_weight(way, zone))).sum();
        weight(way_weight(way, false)) + zones / ZONES as i32 + way.dot(way) * weight(SQUARED) / FINE
    }

    fn new(weights: &[u8]) -> Result<Stage, Error> {
        let weight = |number: usize| weights[number].cast_signed();
        let zeros = || room::filled(size_of::<Tables>(), BIAS).map(|zeros| zeros.try_into().expect("it is that long"));
        let mut tables: [Box<Tables>; 2] = [zeros()?, zeros()?];
        for_each_entry(|sense, entry, number| tables[sense][place(entry)] = weights[number].wrapping_add(BIAS));
        Ok(Stage { weights: array::from_fn(weight), tables })
    }
}

/// The committed weights, laid out on first use. They then take 1.5 MB.
#[derive(Default)]
pub struct Weights(OnceBox<Vec<Stage>>);

impl Weights {
    pub(super) fn stages(&self) -> Result<&[Stage], Error> {
        Ok(self.0.get_or_try_init(|| Stage::all(include_bytes!("../../../data/beam.weights")).map(Box::new))?)
    }
}
