//! Brings the last few tiles home, three at a time. Unlike a beam, this can't fail.
//!
//! Any moves that bring three tiles and the blank into a 2x2 block, a turn of that block, and the same moves backward,
//! exchange those tiles and change nothing else. They go into the path where the four were nearest to each other.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::{
    crew::Crew,
    point::{Point, STEPS, point},
    position::{Position, extend},
    room,
};
use crate::{error::Error, puzzle::Move};

/// How many of the path's last moves are searched for the best place: for each cell, and at most.
const LOOKED_BACK: usize = 20;
const MOST_LOOKED_BACK: usize = 40_000;

/// The cells of the blank and of three tiles, each of which is to take the place of the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Trio {
    blank: Point,
    cells: [Point; 3],
}

impl Trio {
    fn after(self, direction: Move) -> Trio {
        let blank = self.blank + STEPS[direction as usize];
        Trio { blank, cells: self.cells.map(|cell| if cell == blank { self.blank } else { cell }) }
    }

    /// About the moves that fetch them in turn. To carry a tile takes three a step, or five in a straight line.
    fn estimate(self) -> i32 {
        let median = |[a, b, c]: [i32; 3]| a.min(b).max(a.max(b).min(c));
        let middle = point(median(self.cells.map(|cell| cell.row)), median(self.cells.map(|cell| cell.column)));
        let (mut blank, mut moves) = (self.blank, 0);
        for cell in self.cells {
            let way = cell - middle;
            moves += 3 * way.steps() + (way.row.abs() - way.column.abs()).abs();
            if way.steps() > 1 {
                (blank, moves) = (middle, moves + (cell - blank).steps());
            }
        }
        moves + (middle - blank).steps()
    }

    /// The moves around a 2x2 block that exchange them, if they fill one.
    fn turn(self) -> Option<[Move; 4]> {
        let goal = Trio { cells: [self.cells[1], self.cells[2], self.cells[0]], ..self };
        let turns = Move::ALL.map(|first| Move::ALL.map(|second| [first, second, first.opposite(), second.opposite()]));
        turns.into_iter().flatten().find(|turn| turn.iter().copied().fold(self, Trio::after) == goal)
    }

    /// The moves that exchange them on a board of this size, by a best-first search.
    fn exchange(self, size: Point, crew: Crew<'_>) -> Result<Vec<Move>, Error> {
        let (mut open, mut arrivals) = (BinaryHeap::from([Reverse((0, 0, self))]), HashMap::new());
        loop {
            crew.poll()?;
            let Reverse((_, moves, mut trio)) = open.pop().expect("any three tiles can be brought together");
            if let Some(turn) = trio.turn() {
                let (mut back, mut path) = (Vec::new(), Vec::new());
                while trio != self {
                    let direction = Move::opposite(arrivals[&trio]);
                    room::push(&mut back, direction)?;
                    trio = trio.after(direction);
                }
                extend(&mut path, back.iter().rev().map(|direction| direction.opposite()).chain(turn))?;
                return extend(&mut path, back).map(|()| path);
            }
            open.try_reserve(4).and(arrivals.try_reserve(4)).or(Err(Error::OutOfMemory))?;
            for direction in Move::ALL {
                let next = trio.after(direction);
                if size.holds(next.blank) && !arrivals.contains_key(&next) {
                    arrivals.insert(next, direction);
                    open.push(Reverse((moves + 2 * next.estimate(), moves + 1, next)));
                }
            }
        }
    }
}

/// Solves a board whose blank is home.
pub fn splice(position: &mut Position, crew: Crew<'_>) -> Result<(), Error> {
    let size = position.whole.size;
    let looked_back = (LOOKED_BACK * size.area() as usize).min(MOST_LOOKED_BACK);
    while let Some(first) = size.cells().find(|&cell| position.tiles[cell] != cell) {
        let second = position.tiles[first];
        let others = size.cells().filter(|&cell| position.tiles[cell] != cell && cell != first && cell != second);
        let third = others.min_by_key(|&cell| (cell != position.tiles[second], (cell - first).steps()));
        let cells = [first, second, third.expect("one swap alone can't be solved")];

        let (mut trio, path) = (Trio { blank: position.blank(), cells }, &mut position.path);
        let mut best = (trio.estimate(), path.len(), trio);
        for (place, direction) in path.iter().enumerate().rev().take(looked_back) {
            if place % 4096 == 0 {
                crew.poll()?;
            }
            trio = trio.after(direction.opposite());
            if (trio.blank - trio.cells[0]).steps() < best.0 {
                best = best.min((trio.estimate(), place, trio));
            }
        }
        let rest = room::collected(path.drain(best.1..))?;
        extend(path, best.2.exchange(size, crew)?)?;
        extend(path, rest)?;
        for (tile, place) in cells.map(|cell| position.tiles[cell]).into_iter().zip([1, 2, 0]) {
            position.put(tile, cells[place]);
        }
    }
    Ok(())
}
