//! A naive solver, which shares nothing with the library.

use std::collections::{HashMap, VecDeque};

fn target(blank: usize, cells: usize, columns: usize, letter: char) -> Option<usize> {
    match letter {
        'u' if blank >= columns => Some(blank - columns),
        'd' if blank + columns < cells => Some(blank + columns),
        'l' if !blank.is_multiple_of(columns) => Some(blank - 1),
        'r' if blank % columns < columns - 1 => Some(blank + 1),
        _ => None,
    }
}

pub fn slide(cells: &[u8], columns: usize, letter: char) -> Option<Vec<u8>> {
    let blank = cells.iter().position(|&tile| tile == 0).unwrap();
    let mut next = cells.to_vec();
    next.swap(blank, target(blank, cells.len(), columns, letter)?);
    Some(next)
}

pub fn replay(cells: &[u8], columns: usize, path: &str) -> Option<Vec<u8>> {
    path.chars().try_fold(cells.to_vec(), |cells, letter| slide(&cells, columns, letter))
}

pub struct Search(HashMap<u64, u8>);

impl Search {
    pub fn new(goal: &[u8], columns: usize) -> Search {
        Search::within(goal, columns, u8::MAX)
    }

    /// Knows only the boards up to this distance.
    pub fn within(goal: &[u8], columns: usize, radius: u8) -> Search {
        let mut distances = HashMap::from([(key(goal), 0)]);
        let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
        while let Some((cells, distance)) = queue.pop_front().filter(|&(_, distance)| distance < radius) {
            for next in "udlr".chars().filter_map(|letter| slide(&cells, columns, letter)) {
                distances.entry(key(&next)).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        Search(distances)
    }

    pub fn distance(&self, cells: &[u8]) -> Option<u8> {
        self.0.get(&key(cells)).copied()
    }

    /// Every optimal path of a known board, sorted by the letters of `order`.
    pub fn paths(&self, cells: &[u8], columns: usize, order: &str) -> Vec<String> {
        let Some(closer) = self.distance(cells).unwrap().checked_sub(1) else { return vec![String::new()] };
        let mut paths = Vec::new();
        for letter in order.chars() {
            if let Some(next) = slide(cells, columns, letter).filter(|next| self.distance(next) == Some(closer)) {
                paths.extend(self.paths(&next, columns, order).iter().map(|rest| format!("{letter}{rest}")));
            }
        }
        paths
    }
}

/// Every optimal path of a solvable 4x4 board, sorted by `order`, by iterative deepening on the Manhattan distance.
pub fn deepening(start: &[u8], goal: &[u8], order: &str) -> Vec<String> {
    struct Walk<'a> {
        cells: Vec<u8>,
        homes: Vec<usize>,
        order: &'a str,
        path: String,
        found: Vec<String>,
    }

    impl Walk<'_> {
        fn away(&self, tile: u8, cell: usize) -> usize {
            let home = self.homes[usize::from(tile)];
            (home / 4).abs_diff(cell / 4) + (home % 4).abs_diff(cell % 4)
        }

        fn go(&mut self, blank: usize, previous: usize, away: usize, left: usize) {
            if away > left {
                return;
            }
            if left == 0 {
                return self.found.push(self.path.clone());
            }
            for letter in self.order.chars() {
                let Some(next) = target(blank, 16, 4, letter).filter(|&next| next != previous) else { continue };
                let away = away + self.away(self.cells[next], blank) - self.away(self.cells[next], next);
                self.cells.swap(blank, next);
                self.path.push(letter);
                self.go(next, blank, away, left - 1);
                self.path.pop();
                self.cells.swap(blank, next);
            }
        }
    }

    let place = |cells: &[u8], tile: u8| cells.iter().position(|&other| other == tile).unwrap();
    let homes = (0..16).map(|tile| place(goal, tile)).collect();
    let mut walk = Walk { cells: start.to_vec(), homes, order, path: String::new(), found: Vec::new() };
    let away = (1..16).map(|tile| walk.away(tile, place(start, tile))).sum();
    let mut bound = away;
    while walk.found.is_empty() {
        walk.go(place(start, 0), usize::MAX, away, bound);
        bound += 2;
    }
    walk.found
}

fn key(cells: &[u8]) -> u64 {
    cells.iter().fold(0, |key, &tile| key << 4 | u64::from(tile))
}
