//! The generator against a naive search, with the bits found as `docs/pattern-format.md` says.

use std::{
    collections::{HashMap, VecDeque},
    num::NonZeroUsize,
};

use super::{
    geometry::Geometry,
    lookup::Pattern,
    orders,
    partition::{self, Kind},
    planes::Planes,
    shuffle::{self, Line, Shuffle},
    sweep::Sweep,
};
use crate::puzzle::{Shape, rank};

fn beside(shape: Shape, cell: usize) -> impl Iterator<Item = usize> {
    let (rows, columns) = (shape.rows(), shape.columns());
    let (row, column) = (cell / columns, cell % columns);
    let others = [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
    others
        .into_iter()
        .filter(move |&(row, column)| row < rows && column < columns)
        .map(move |(row, column)| columns * row + column)
}

/// A state has a digit for the blank's cell, then one for each tile's. The radix is a power of two.
fn digit_bits(shape: Shape) -> usize {
    shape.cells().next_power_of_two().ilog2() as usize
}

fn cell_of(bits: usize, state: usize, piece: usize) -> usize {
    state >> (bits * piece) & ((1 << bits) - 1)
}

/// The distance of each state. The blank's moves among other tiles are free.
fn naive_distances(shape: Shape, homes: &[usize], blank: usize) -> Vec<u8> {
    let bits = digit_bits(shape);
    let goal = homes.iter().rev().chain([&blank]).fold(0, |state, cell| state << bits | cell);
    let mut distances = vec![u8::MAX; shape.cells() << (bits * homes.len())];
    distances[goal] = 0;
    let mut queue = VecDeque::from([goal]);
    while let Some(state) = queue.pop_front() {
        let blank = cell_of(bits, state, 0);
        for cell in beside(shape, blank) {
            let tile = (1..=homes.len()).find(|&piece| cell_of(bits, state, piece) == cell);
            let next = state ^ (blank ^ cell) ^ tile.map_or(0, |piece| (blank ^ cell) << (bits * piece));
            let distance = distances[state] + u8::from(tile.is_some());
            if distance < distances[next] {
                distances[next] = distance;
                if tile.is_some() { queue.push_back(next) } else { queue.push_front(next) }
            }
        }
    }
    distances
}

/// Each plane's number, by its set and a cell of its region, and the count of planes.
fn plane_numbers(shape: Shape, tiles: usize) -> (HashMap<(u32, usize), usize>, usize) {
    let mut sets: Vec<u32> = (0..1 << shape.cells()).filter(|set: &u32| set.count_ones() as usize == tiles).collect();
    let in_row =
        |set: u32, row: usize| (set >> (row * shape.columns())).wrapping_shl(32 - shape.columns() as u32).count_ones();
    sets.sort_by_cached_key(|&set| (Vec::from_iter((0..shape.rows()).rev().map(|row| in_row(set, row))), set));
    let (mut numbers, mut count) = (HashMap::new(), 0);
    for set in sets {
        let is_free = |cell: &usize| set >> cell & 1 == 0;
        for first in (0..shape.cells()).filter(is_free) {
            let is_new = !numbers.contains_key(&(set, first));
            let mut cells = Vec::from_iter(is_new.then_some(first));
            while let Some(cell) = cells.pop() {
                if numbers.insert((set, cell), count).is_none() {
                    cells.extend(beside(shape, cell).filter(is_free));
                }
            }
            count += usize::from(is_new);
        }
    }
    (numbers, count)
}

fn assert_exact(shape: &str, homes: &[usize], blank: usize) {
    let shape: Shape = shape.parse().unwrap();
    let geometry = Geometry::new(shape);
    let pattern = Pattern::new(geometry, homes.iter().map(|home| 1 << home).sum(), blank);
    let planes = Planes::new(geometry, homes.len()).unwrap();
    let mut table = vec![0; planes.table_len()];
    Sweep::run(pattern, &planes, NonZeroUsize::new(3).unwrap(), |_| Ok(())).unwrap().write(&mut table);

    let bits = digit_bits(shape);
    let (planes, plane_count) = plane_numbers(shape, homes.len());
    let row_len = plane_count.div_ceil(32) * 4;
    let mut expected = vec![0; row_len * (1..=homes.len()).product::<usize>()];
    let distances = naive_distances(shape, homes, blank).into_iter().enumerate();
    for (state, _) in distances.filter(|&(_, distance)| distance != u8::MAX && distance & 2 != 0) {
        let cell = |tile: usize| cell_of(bits, state, tile + 1);
        let term = |tile: usize| (0..tile).filter(|&it| cell(it) > cell(tile)).count() * (1..=tile).product::<usize>();
        let order: usize = (0..homes.len()).map(term).sum();
        let plane = planes[&((0..homes.len()).map(|tile| 1 << cell(tile)).sum(), cell_of(bits, state, 0))];
        expected[order * row_len + plane / 8] |= 1 << (plane % 8);
    }
    assert!(table == expected, "{shape}: {homes:?} with the blank at {blank}");
}

#[test]
fn small_patterns_are_those_of_a_naive_search() {
    assert_exact("4x4", &[12], 0);
    assert_exact("4x4", &[1, 4], 0);
    assert_exact("4x4", &[7, 11, 15], 5);
    assert_exact("4x4", &[0, 2, 4, 5], 1);
    assert_exact("4x4", &[1, 4, 6, 9], 5);
    assert_exact("4x3", &[0, 1, 3, 5], 4);
    assert_exact("5x3", &[9, 13, 14], 0);
    assert_exact("8x2", &[1, 2, 3, 4], 0);
}

#[test]
#[ignore = "the naive search has 58 million states"]
fn larger_patterns_are_those_of_a_naive_search() {
    assert_exact("4x4", &[0, 1, 2, 3, 5], 4);
    assert_exact("4x4", &[1, 2, 3, 4, 5, 6], 0);
    assert_exact("5x5", &[1, 2, 5, 6], 0);
    assert_exact("12x2", &[19, 20, 22, 23], 7);
}

#[test]
fn a_shuffle_takes_each_order_where_the_move_does() {
    for tiles in [5, 6, 7, 8] {
        let set_of = |orders: &[Vec<u8>]| {
            let mut set = vec![Line::default(); shuffle::line_count(tiles)];
            for order in orders {
                let (line, lane, bit) = shuffle::locate(tiles, rank::rank(order.iter().copied()) as usize);
                set[line][lane] |= 1 << bit;
            }
            set
        };
        let order_of = |rank: u32| {
            let mut order = vec![0; tiles];
            rank::unrank(rank, &mut order);
            order
        };
        let before: Vec<_> = (0..orders::count(tiles) as u32).step_by(11).map(order_of).collect();
        let moves = (0..tiles * tiles).map(|pair| (pair / tiles, pair % tiles));
        for (from, to) in moves.filter(|&(from, to)| from.abs_diff(to) <= 4) {
            let mut after = before.clone();
            for order in &mut after {
                let tile = order.remove(from);
                order.insert(to, tile);
            }
            let mut shuffled = set_of(&[]);
            Shuffle::new(tiles, from, to).add(&set_of(&before), &mut shuffled);
            assert!(shuffled == set_of(&after), "{tiles} tiles, from {from} to {to}");
        }
    }
}

#[test]
#[ignore = "lists the partitions and planes of every shape"]
fn every_tier_of_every_goal_makes_up_a_partition() {
    let shapes = (2..=12).flat_map(|rows| (2..=rows).map(move |columns| Shape::new(rows, columns).unwrap()));
    for geometry in shapes.filter(|shape| (12..=25).contains(&shape.cells())).map(Geometry::new) {
        for tiles in 1..=partition::most_tiles(geometry) {
            Planes::new(geometry, tiles).unwrap();
        }
        // The fixed partitions of 4x4 have a test of their own.
        let kinds = Kind::all(geometry).filter(|_| !geometry.is_fifteen());
        for (kind, tier) in kinds.flat_map(|kind| kind.tiers().into_iter().map(move |tier| (kind, tier))) {
            let images = tier.iter().flat_map(|pattern| pattern.images(geometry).map(|(_, image)| image));
            let homes = images.filter(|image| image.region >> kind.blank & 1 == 1).map(|image| image.home).collect();
            let partitions = kind.partitions(&homes);
            assert!(!partitions.is_empty(), "{kind:?}");
            for partition in partitions {
                let tiles: u32 = partition.iter().map(|home| home.count_ones()).sum();
                let cells = partition.iter().fold(0, |cells, home| cells | home);
                assert!(partition.len() <= 5 && cells == geometry.all ^ 1 << kind.blank && tiles == cells.count_ones());
            }
        }
    }
}

#[test]
fn every_fixed_partition_has_each_tile_once() {
    let geometry = Geometry::new(Shape::new(4, 4).unwrap());
    for kind in Kind::all(geometry) {
        for (turn, patterns) in kind.fixed_partitions().into_iter().flatten() {
            let homes = patterns.iter().map(|pattern| geometry.turned(turn, pattern.home));
            assert_eq!(homes.fold(0, |cells, home| cells | home), geometry.all ^ 1 << kind.blank);
            assert_eq!(patterns.iter().map(|pattern| pattern.tiles()).sum::<usize>(), 15);
        }
    }
}
