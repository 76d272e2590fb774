//! Moves tiles one at a time, as a beginner does. The paths are long, but unlike a beam this can't fail.
//!
//! Tiles are locked from the top left, row by row, and two rows and either no column or two stay free. Then the blank
//! can get around any one tile, except at the end of a row, which has a method of its own.

use super::{
    crew::Crew,
    point::{Point, STEPS, point},
    position::{Area, Plane, Position},
    room,
};
use crate::error::Error;

/// Solves any board, a line at a time.
pub fn carry_all(position: &mut Position, crew: Crew<'_>) -> Result<(), Error> {
    let (mut carrier, mut rest) = (Carrier::new(position.whole.size)?, position.whole);
    while rest.size != point(2, 2) {
        let (blank, blank_home) = (position.blank(), position.blank_home);
        let sides = rest.turns().filter(|view| view.size.row > 2 && view.own(blank_home).row > 0);
        let merit = |view: &Area| (view.size.row, view.own(blank_home).row, -view.own(blank).column);
        let view = sides.max_by_key(merit).expect("one end of the longer side lacks the blank's home");
        carrier.place(position, view, crew)?;
        rest = view.beyond(point(1, 0));
    }
    try_all(position, rest, &rest.cells().collect::<Vec<_>>());
    Ok(())
}

struct Carrier {
    is_locked: Plane<bool>,
    /// The step by which the blank's search came to each cell.
    arrivals: Plane<Option<u8>>,
    queue: Vec<Point>,
}

impl Carrier {
    fn new(size: Point) -> Result<Carrier, Error> {
        let mut queue = Vec::new();
        room::reserve(&mut queue, size.area() as usize)?;
        Ok(Carrier { is_locked: Plane::new(size, false)?, arrivals: Plane::new(size, None)?, queue })
    }

    /// Brings home and locks the tiles of the top row of `free`, none of whose cells is locked.
    fn place(&mut self, position: &mut Position, free: Area, crew: Crew<'_>) -> Result<(), Error> {
        for tile in free.first(point(1, free.size.column)).cells() {
            crew.poll()?;
            let own = free.own(tile);
            if own.column + 1 < free.size.column || position.cells[tile] == tile {
                self.carry(position, tile, tile, |cell| cell == tile);
            } else {
                let (before, end) = (tile - free.step(point(0, 1)), free.beyond(own - point(0, 1)).first(point(3, 2)));
                self.carry(position, tile, end.cell(point(1, 1)), |cell| end.contains(cell));
                self.walk(position, Some(position.cells[tile]), |cell| end.contains(cell));
                try_all(position, end, &[before, tile]);
            }
            self.is_locked[tile] = true;
        }
        Ok(())
    }

    /// Moves a tile toward `target` until it is in a cell that will do.
    fn carry(&mut self, position: &mut Position, tile: Point, target: Point, will_do: impl Fn(Point) -> bool) {
        while !will_do(position.cells[tile]) {
            let (cell, blank) = (position.cells[tile], position.blank());
            let way = target - cell;
            let onward = STEPS.iter().filter(|&&step| step.dot(way) > 0 && !self.is_locked[cell + step]);
            // A turn takes three moves, and a straight step five.
            let step =
                onward.min_by_key(|&&step| ((cell + step - blank).steps(), cell - step == blank, -step.dot(way)));
            let step = *step.expect("locked cells lie only above and to the left");
            self.walk(position, Some(cell), |reached| reached == cell + step);
            position.slide(step * -1);
        }
    }

    /// Takes the blank to the nearest cell that will do.
    fn walk(&mut self, position: &mut Position, avoided: Option<Point>, will_do: impl Fn(Point) -> bool) {
        let (start, mut visited) = (position.blank(), 0);
        self.queue.push(start);
        while !will_do(self.queue[visited]) {
            for (link, &step) in STEPS.iter().enumerate() {
                let next = self.queue[visited] + step;
                let is_open = position.whole.contains(next) && !self.is_locked[next] && Some(next) != avoided;
                if is_open && next != start && self.arrivals[next].is_none() {
                    self.arrivals[next] = Some(link as u8);
                    self.queue.push(next);
                }
            }
            visited += 1;
        }
        let (mut cell, mut steps) = (self.queue[visited], Vec::new());
        while let Some(link) = self.arrivals[cell] {
            steps.push(STEPS[usize::from(link)]);
            cell = cell - STEPS[usize::from(link)];
        }
        steps.into_iter().rev().for_each(|step| position.slide(step));
        self.queue.drain(..).for_each(|cell| self.arrivals[cell] = None);
    }
}

/// Brings tiles home by trying ever longer paths within an area, which must be tiny.
fn try_all(position: &mut Position, area: Area, tiles: &[Point]) {
    fn descend(position: &mut Position, area: Area, tiles: &[Point], back: Point, moves: u32) -> bool {
        if moves == 0 {
            return tiles.iter().all(|&tile| position.cells[tile] == tile);
        }
        for &step in &STEPS {
            if step != back && area.contains(position.blank() + step) {
                position.slide(step);
                if descend(position, area, tiles, step * -1, moves - 1) {
                    return true;
                }
                position.slide(step * -1);
            }
        }
        false
    }
    (0..).find(|&moves| descend(position, area, tiles, point(0, 0), moves));
}
