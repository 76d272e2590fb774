//! A naive solver, which shares nothing with the library.

use std::collections::{HashMap, VecDeque};

pub fn slide(cells: &[u8], columns: usize, letter: char) -> Option<Vec<u8>> {
    let blank = cells.iter().position(|&tile| tile == 0).unwrap();
    let target = match letter {
        'u' if blank >= columns => blank - columns,
        'd' if blank + columns < cells.len() => blank + columns,
        'l' if !blank.is_multiple_of(columns) => blank - 1,
        'r' if blank % columns < columns - 1 => blank + 1,
        _ => return None,
    };
    let mut next = cells.to_vec();
    next.swap(blank, target);
    Some(next)
}

pub fn replay(cells: &[u8], columns: usize, path: &str) -> Option<Vec<u8>> {
    path.chars().try_fold(cells.to_vec(), |cells, letter| slide(&cells, columns, letter))
}

pub struct Search(HashMap<u64, u8>);

impl Search {
    pub fn new(goal: &[u8], columns: usize) -> Search {
        let mut distances = HashMap::from([(key(goal), 0)]);
        let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
        while let Some((cells, distance)) = queue.pop_front() {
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
}

fn key(cells: &[u8]) -> u64 {
    cells.iter().fold(0, |key, &tile| key << 4 | u64::from(tile))
}
