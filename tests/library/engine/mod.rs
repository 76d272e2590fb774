//! Boards of any size, through the engine.

mod answers;
mod audits;
mod changes;
mod class_files;
mod efforts;
mod fifteen;
mod grids;
mod hints;
mod limits;
mod memory;
mod nodes;
mod owner;
mod patterns;
mod puzzles;
mod samples;
mod shorten;
mod versions;

use std::{collections::HashMap, ops::ControlFlow};

use proptest::prelude::*;
use tilebase::{Ask, Boards, Bounds, Draw, Engine, Grid, Move, Shape};

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

/// Any board of a shape with sides up to this long.
fn any_grid(longest: usize) -> impl Strategy<Value = Grid> {
    (2..=longest, 2..=longest).prop_flat_map(|(rows, columns)| {
        let tiles = Just((0..(rows * columns) as u16).collect::<Vec<_>>()).prop_shuffle();
        tiles.prop_map(move |tiles| Grid::new(Shape::new(rows, columns).unwrap(), &tiles).unwrap())
    })
}

fn drawn(goal: &Grid, draw: Draw, seed: u64, count: usize) -> Vec<Grid> {
    Engine::default().sample(goal, draw, seed).unwrap().take(count).map(Result::unwrap).collect()
}

fn letters(path: &[Move]) -> String {
    path.iter().map(|direction| direction.letter()).collect()
}

/// The bounds, the path, the first moves and the count.
type Owned = (Option<Bounds>, Option<String>, Option<[bool; 4]>, Option<u64>);

fn replies(engine: &Engine<'_>, boards: Boards<'_>, ask: Ask) -> Vec<Owned> {
    let mut replies = Vec::new();
    let caller = std::thread::current().id();
    let answered = engine.answer(boards, ask, |index, reply| {
        assert_eq!((index, std::thread::current().id()), (replies.len(), caller));
        replies.push((reply.bounds, reply.path.map(letters), reply.next_moves, reply.count));
        ControlFlow::Continue(())
    });
    answered.unwrap();
    assert_eq!(replies.len(), boards.len());
    replies
}

// What follows is naive, and shares nothing with the library.

fn slid(tiles: &[u16], columns: usize, letter: char) -> Option<Vec<u16>> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let target = match letter {
        'u' => blank.checked_sub(columns),
        'd' => Some(blank + columns).filter(|&cell| cell < tiles.len()),
        'l' => (blank % columns > 0).then(|| blank - 1),
        _ => Some(blank + 1).filter(|cell| cell % columns > 0),
    };
    let mut next = tiles.to_vec();
    next.swap(blank, target?);
    Some(next)
}

fn manhattan(start: &Grid, goal: &Grid) -> u32 {
    let columns = goal.shape().columns();
    let homes: HashMap<u16, usize> = goal.tiles().iter().copied().zip(0..).collect();
    let away = |(cell, tile): (usize, &u16)| {
        (cell / columns).abs_diff(homes[tile] / columns) + (cell % columns).abs_diff(homes[tile] % columns)
    };
    start.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0).map(away).sum::<usize>() as u32
}

/// Every board within a radius of a goal, by a breadth-first search.
struct Ball {
    columns: usize,
    levels: Vec<Vec<Vec<u16>>>,
    distances: HashMap<Vec<u16>, usize>,
}

impl Ball {
    fn new(goal: &Grid, radius: usize) -> Ball {
        let (columns, first) = (goal.shape().columns(), goal.tiles().to_vec());
        let mut ball = Ball { columns, levels: vec![vec![first.clone()]], distances: HashMap::from([(first, 0)]) };
        for distance in 1..=radius {
            let neighbours = |tiles| "udlr".chars().filter_map(move |letter| slid(tiles, columns, letter));
            let onward = ball.levels[distance - 1].iter().map(Vec::as_slice).flat_map(neighbours);
            let is_new = |tiles: &Vec<u16>| {
                !ball.distances.contains_key(tiles) && ball.distances.insert(tiles.clone(), distance).is_none()
            };
            let level = onward.filter(is_new).collect();
            ball.levels.push(level);
        }
        ball
    }

    /// Every optimal path, sorted by the letters of `order`.
    fn paths(&self, tiles: &[u16], order: &str) -> Vec<String> {
        let Some(closer) = self.distances[tiles].checked_sub(1) else { return vec![String::new()] };
        let onward = order.chars().filter_map(|letter| Some((letter, slid(tiles, self.columns, letter)?)));
        let onward = onward.filter(|(_, next)| self.distances.get(next) == Some(&closer));
        onward
            .flat_map(|(letter, next)| self.paths(&next, order).into_iter().map(move |rest| format!("{letter}{rest}")))
            .collect()
    }
}
