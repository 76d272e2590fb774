//! A naive solver for any goal and either metric, which shares nothing with the library.

use std::collections::{HashMap, VecDeque};

use super::oracle::slide;

pub const ANY: u16 = u16::MAX;

pub struct Puzzle {
    pub columns: usize,
    pub is_mtm: bool,
    /// What each tile looks like, and what each cell must show.
    looks: Vec<u8>,
    wanted: Vec<u8>,
}

impl Puzzle {
    /// `labels` has one for each cell, if any tiles are alike.
    pub fn new(goal: &[u16], columns: usize, labels: Option<&[u8]>, is_mtm: bool) -> Puzzle {
        let look = |cell: usize| match goal[cell] {
            ANY => 255,
            0 => 0,
            tile => labels.map_or(tile as u8, |labels| labels[cell]),
        };
        let wanted: Vec<u8> = (0..goal.len()).map(look).collect();
        let looks =
            (0..goal.len() as u16).map(|tile| goal.iter().position(|&it| it == tile).map_or(255, look)).collect();
        Puzzle { columns, is_mtm, looks, wanted }
    }

    pub fn is_met(&self, board: &[u8]) -> bool {
        board.iter().map(|&tile| self.looks[usize::from(tile)]).eq(self.wanted.iter().copied())
    }

    pub fn length(&self, path: &str) -> usize {
        path.as_bytes().chunk_by(|a, b| self.is_mtm && a == b).count()
    }

    /// Each move's letters and board: by the order, and the shorter first.
    pub fn moves(&self, board: &[u8], order: &str) -> Vec<(String, Vec<u8>)> {
        let mut moves = Vec::new();
        for letter in order.chars() {
            let line = std::iter::successors(slide(board, self.columns, letter), |it| slide(it, self.columns, letter));
            let line = line.take(if self.is_mtm { usize::MAX } else { 1 });
            moves.extend(line.enumerate().map(|(more, next)| (letter.to_string().repeat(more + 1), next)));
        }
        moves
    }

    /// What a board looks like, with 0 where the blank is.
    pub fn picture(&self, board: &[u8]) -> Vec<u8> {
        board.iter().map(|&tile| if tile == 0 { 0 } else { self.looks[usize::from(tile)] }).collect()
    }

    /// The distance of every picture within the radius.
    pub fn search(&self, radius: u32) -> HashMap<Vec<u8>, u32> {
        let homes = (0..self.wanted.len()).filter(|&cell| self.wanted[cell] == self.looks[0]);
        let goal = |blank: usize| [&self.wanted[..blank], &[0], &self.wanted[blank + 1..]].concat();
        let mut queue: VecDeque<(Vec<u8>, u32)> = homes.map(|blank| (goal(blank), 0)).collect();
        let mut distances: HashMap<_, _> = queue.iter().cloned().collect();
        while let Some((picture, distance)) = queue.pop_front().filter(|&(_, distance)| distance < radius) {
            for (_, next) in self.moves(&picture, "udlr") {
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }

    /// Every optimal path of a board that the search knows, in order.
    pub fn paths(&self, distances: &HashMap<Vec<u8>, u32>, board: &[u8], order: &str) -> Vec<String> {
        let Some(closer) = distances[&self.picture(board)].checked_sub(1) else { return vec![String::new()] };
        let moves = self.moves(board, order).into_iter();
        let moves = moves.filter(|(_, next)| distances.get(&self.picture(next)) == Some(&closer));
        let paths = |(first, next): (String, Vec<u8>)| {
            self.paths(distances, &next, order).into_iter().map(move |rest| format!("{first}{rest}"))
        };
        moves.flat_map(paths).collect()
    }
}
