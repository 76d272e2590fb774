//! The generator against a naive search, with the bits found as `docs/pattern-format.md` says.

use std::{
    collections::{HashMap, VecDeque},
    num::NonZeroUsize,
};

use super::{
    orders,
    partition::Pattern,
    planes::Planes,
    shuffle::{self, Line, Shuffle},
    sweep::Sweep,
};
use crate::puzzle::rank;

fn beside(cell: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / 4, cell % 4);
    let others = [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
    others.into_iter().filter(|&(row, column)| row < 4 && column < 4).map(|(row, column)| 4 * row + column)
}

/// A state has a nibble for the blank's cell, then one for each tile's.
fn cell_of(state: usize, piece: usize) -> usize {
    state >> (4 * piece) & 15
}

/// The distance of each state. The blank's moves among other tiles are free.
fn naive_distances(homes: &[usize], blank: usize) -> Vec<u8> {
    let goal = homes.iter().rev().chain([&blank]).fold(0, |state, cell| state << 4 | cell);
    let mut distances = vec![u8::MAX; 16 << (4 * homes.len())];
    distances[goal] = 0;
    let mut queue = VecDeque::from([goal]);
    while let Some(state) = queue.pop_front() {
        let blank = cell_of(state, 0);
        for cell in beside(blank) {
            let tile = (1..=homes.len()).find(|&piece| cell_of(state, piece) == cell);
            let next = state ^ (blank ^ cell) ^ tile.map_or(0, |piece| (blank ^ cell) << (4 * piece));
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
fn plane_numbers(tiles: usize) -> (HashMap<(u16, usize), usize>, usize) {
    let mut sets: Vec<u16> = (0..=u16::MAX).filter(|set| set.count_ones() as usize == tiles).collect();
    sets.sort_by_key(|&set| ([12, 8, 4, 0].map(|shift| (set >> shift & 15).count_ones()), set));
    let (mut numbers, mut count) = (HashMap::new(), 0);
    for set in sets {
        let is_free = |cell: &usize| set >> cell & 1 == 0;
        for first in (0..16).filter(is_free) {
            let is_new = !numbers.contains_key(&(set, first));
            let mut cells = Vec::from_iter(is_new.then_some(first));
            while let Some(cell) = cells.pop() {
                if numbers.insert((set, cell), count).is_none() {
                    cells.extend(beside(cell).filter(is_free));
                }
            }
            count += usize::from(is_new);
        }
    }
    (numbers, count)
}

fn assert_exact(homes: &[usize], blank: usize) {
    let pattern = Pattern::new(homes.iter().map(|home| 1 << home).sum(), blank);
    let mut table = vec![0; pattern.table_len()];
    Sweep::run(pattern, &Planes::new(homes.len()), NonZeroUsize::new(3).unwrap(), |_| Ok(()))
        .unwrap()
        .write(&mut table);

    let (planes, plane_count) = plane_numbers(homes.len());
    let row_len = plane_count.div_ceil(32) * 4;
    let mut expected = vec![0; row_len * (1..=homes.len()).product::<usize>()];
    let distances = naive_distances(homes, blank).into_iter().enumerate();
    for (state, _) in distances.filter(|&(_, distance)| distance != u8::MAX && distance & 2 != 0) {
        let cell = |tile: usize| cell_of(state, tile + 1);
        let term = |tile: usize| (0..tile).filter(|&it| cell(it) > cell(tile)).count() * (1..=tile).product::<usize>();
        let order: usize = (0..homes.len()).map(term).sum();
        let plane = planes[&((0..homes.len()).map(|tile| 1 << cell(tile)).sum(), cell_of(state, 0))];
        expected[order * row_len + plane / 8] |= 1 << (plane % 8);
    }
    assert!(table == expected, "{homes:?} with the blank at {blank}");
}

#[test]
fn small_patterns_are_those_of_a_naive_search() {
    assert_exact(&[12], 0);
    assert_exact(&[1, 4], 0);
    assert_exact(&[7, 11, 15], 5);
    assert_exact(&[0, 2, 4, 5], 1);
    assert_exact(&[1, 4, 6, 9], 5);
}

#[test]
#[ignore = "the naive search has 58 million states"]
fn larger_patterns_are_those_of_a_naive_search() {
    assert_exact(&[0, 1, 2, 3, 5], 4);
    assert_exact(&[1, 2, 3, 4, 5, 6], 0);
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
        for (from, to) in moves.filter(|&(from, to)| from.abs_diff(to) <= 3) {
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
