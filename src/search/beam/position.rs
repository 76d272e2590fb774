//! The whole board while it is being solved, and rectangles on it.

use super::{
    point::{Point, STEPS, point},
    room,
};
use crate::{error::Error, puzzle::Move};

/// A rectangle of cells, seen from one of its corners and perhaps transposed. So what is written for the top left
/// serves every corner and side.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    corner: Point,
    down: Point,
    right: Point,
    /// Its own rows and columns.
    pub size: Point,
}

impl Area {
    fn whole(size: Point) -> Area {
        Area { corner: point(0, 0), down: point(1, 0), right: point(0, 1), size }
    }

    /// The board's cell for one of the area's own.
    pub fn cell(self, own: Point) -> Point {
        self.corner + self.step(own)
    }

    /// The board's step for one of the area's own.
    pub fn step(self, own: Point) -> Point {
        self.down * own.row + self.right * own.column
    }

    /// The area's own name for a cell of the board.
    pub fn own(self, cell: Point) -> Point {
        point((cell - self.corner).dot(self.down), (cell - self.corner).dot(self.right))
    }

    pub fn contains(self, cell: Point) -> bool {
        self.size.holds(self.own(cell))
    }

    /// The board's cells, in the order of the area's rows.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        self.size.cells().map(move |own| self.cell(own))
    }

    /// What lies below and to the right of one of its own cells.
    pub fn beyond(self, own: Point) -> Area {
        Area { corner: self.cell(own), size: self.size - own, ..self }
    }

    /// As much of its top left as fits in `size`.
    pub fn first(self, size: Point) -> Area {
        Area { size: size.least(self.size), ..self }
    }

    /// Squares of up to this side that cover it, evenly spaced and at most `gap` apart, along each row and back along
    /// the next.
    pub fn windows(self, side: i32, gap: i32) -> impl Iterator<Item = Area> {
        let size = self.first(point(side, side)).size;
        let room = self.size - size;
        let gaps = point((room.row + gap - 1) / gap, (room.column + gap - 1) / gap);
        (gaps + point(1, 1)).cells().map(move |Point { row, column }| {
            let column = if row % 2 == 0 { column } else { gaps.column - column };
            self.beyond(point(room.row * row / gaps.row.max(1), room.column * column / gaps.column.max(1))).first(size)
        })
    }

    /// The eight ways to see the same cells.
    pub fn turns(self) -> impl Iterator<Item = Area> {
        let transposed = |area: Area| Area {
            down: area.right,
            right: area.down,
            size: point(area.size.column, area.size.row),
            ..area
        };
        let upside_down =
            |area: Area| Area { corner: area.cell(point(area.size.row - 1, 0)), down: area.down * -1, ..area };
        (0..8).scan(self, move |area, count| {
            *area = if count % 2 == 0 { transposed(*area) } else { upside_down(*area) };
            Some(*area)
        })
    }
}

/// A value for each cell of the board.
pub struct Plane<T> {
    size: Point,
    values: Vec<T>,
}

impl<T: Clone> Plane<T> {
    pub fn new(size: Point, value: T) -> Result<Plane<T>, Error> {
        Ok(Plane { size, values: room::filled(size.area() as usize, value)? })
    }
}

impl<T> std::ops::Index<Point> for Plane<T> {
    type Output = T;

    fn index(&self, cell: Point) -> &T {
        &self.values[self.size.place(cell)]
    }
}

impl<T> std::ops::IndexMut<Point> for Plane<T> {
    fn index_mut(&mut self, cell: Point) -> &mut T {
        &mut self.values[self.size.place(cell)]
    }
}

/// A board and the path that led to it. A tile is named by its home, and the blank counts as one.
pub struct Position {
    pub whole: Area,
    /// The tile in each cell, and the cell of each tile.
    pub tiles: Plane<Point>,
    pub cells: Plane<Point>,
    pub blank_home: Point,
    pub path: Vec<Move>,
    /// Whether there was no memory for a move of the path.
    has_lost_moves: bool,
}

impl Position {
    /// Both boards have this size, and their tiles row by row.
    pub fn new(size: Point, start: &[u16], goal: &[u16]) -> Result<Position, Error> {
        let mut homes = room::filled(goal.len(), size)?;
        size.cells().zip(goal).for_each(|(cell, &number)| homes[usize::from(number)] = cell);
        let mut position = Position::empty(size, homes[0])?;
        size.cells().zip(start).for_each(|(cell, &number)| position.put(homes[usize::from(number)], cell));
        Ok(position)
    }

    fn empty(size: Point, blank_home: Point) -> Result<Position, Error> {
        let (tiles, cells) = (Plane::new(size, size)?, Plane::new(size, size)?);
        Ok(Position { whole: Area::whole(size), tiles, cells, blank_home, path: Vec::new(), has_lost_moves: false })
    }

    /// The least rectangle that holds the blank and all that is astray, and a line more on each side that has one.
    pub fn cropped(&self) -> Result<Position, Error> {
        let (mut first, mut last) = (self.blank(), self.blank());
        for cell in self.whole.size.cells().filter(|&cell| self.tiles[cell] != cell) {
            (first, last) = (first.least(cell), last.most(cell));
        }
        let corner = (first - point(1, 1)).most(point(0, 0));
        let size = (last + point(2, 2)).least(self.whole.size) - corner;
        let mut part = Position::empty(size, self.blank_home - corner)?;
        size.cells().for_each(|cell| part.put(self.tiles[cell + corner] - corner, cell));
        Ok(part)
    }

    pub fn into_path(self) -> Result<Vec<Move>, Error> {
        if self.has_lost_moves { Err(Error::OutOfMemory) } else { Ok(self.path) }
    }

    pub fn blank(&self) -> Point {
        self.cells[self.blank_home]
    }

    /// The step from a cell to the home of its tile.
    pub fn way(&self, cell: Point) -> Point {
        self.tiles[cell] - cell
    }

    /// How far the tiles and the blank are from home in all.
    pub fn steps(&self) -> i32 {
        self.whole.size.cells().map(|cell| self.way(cell).steps()).sum()
    }

    pub fn put(&mut self, tile: Point, cell: Point) {
        (self.tiles[cell], self.cells[tile]) = (tile, cell);
    }

    pub fn follow(&mut self, path: &[Move]) {
        path.iter().for_each(|&direction| self.slide(STEPS[direction as usize]));
    }

    /// Moves the blank by one step.
    pub fn slide(&mut self, step: Point) {
        let (to, from) = (self.blank(), self.blank() + step);
        self.put(self.tiles[from], to);
        self.put(self.blank_home, from);
        self.has_lost_moves |= extend(&mut self.path, [step.direction().expect("it is one step")]).is_err();
    }
}

/// Adds moves to a path. A step back takes the last move off.
#[inline]
pub fn extend(path: &mut Vec<Move>, moves: impl IntoIterator<Item = Move>) -> Result<(), Error> {
    for direction in moves {
        if path.pop_if(|last| *last == direction.opposite()).is_none() {
            room::push(path, direction)?;
        }
    }
    Ok(())
}
