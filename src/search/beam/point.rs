use std::{
    array,
    ops::{Add, Mul, Sub},
};

use crate::puzzle::Move;

/// A cell, the step from one cell to another, or the size of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// Counted downward.
    pub row: i32,
    /// Counted to the right.
    pub column: i32,
}

/// Short for a [`Point`].
pub const fn point(row: i32, column: i32) -> Point {
    Point { row, column }
}

/// The step of each of [`Move::ALL`].
pub const STEPS: [Point; 4] = [point(-1, 0), point(1, 0), point(0, -1), point(0, 1)];

impl Point {
    /// The move that makes this step, if one does.
    #[inline]
    pub(super) fn direction(self) -> Option<Move> {
        STEPS.iter().position(|&step| step == self).map(|place| Move::ALL[place])
    }

    /// The length, in moves.
    #[inline]
    pub fn steps(self) -> i32 {
        self.row.abs() + self.column.abs()
    }

    #[inline]
    pub(super) fn dot(self, other: Point) -> i32 {
        self.row * other.row + self.column * other.column
    }

    /// The lesser row and the lesser column.
    pub(super) fn least(self, other: Point) -> Point {
        point(self.row.min(other.row), self.column.min(other.column))
    }

    pub(super) fn most(self, other: Point) -> Point {
        self + other - self.least(other)
    }

    /// The number of cells in a rectangle of this size.
    #[inline]
    pub fn area(self) -> i32 {
        self.row * self.column
    }

    /// Those cells, row by row.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = Point> {
        (0..self.row).flat_map(move |row| (0..self.column).map(move |column| point(row, column)))
    }

    /// A cell's place among them.
    #[inline]
    pub fn place(self, cell: Point) -> usize {
        (cell.row * self.column + cell.column) as usize
    }

    /// Whether a cell is one of them.
    #[inline]
    pub fn holds(self, cell: Point) -> bool {
        (0..self.row).contains(&cell.row) && (0..self.column).contains(&cell.column)
    }

    /// The eight turns and mirror images, itself first.
    pub(super) fn images(self) -> [Point; 8] {
        array::from_fn(|turn| {
            let sign = |bit: usize| if turn & bit == 0 { 1 } else { -1 };
            let (row, column) = (self.row * sign(1), self.column * sign(2));
            if turn & 4 == 0 { point(row, column) } else { point(column, row) }
        })
    }
}

impl Add for Point {
    type Output = Point;

    #[inline]
    fn add(self, other: Point) -> Point {
        point(self.row + other.row, self.column + other.column)
    }
}

impl Sub for Point {
    type Output = Point;

    #[inline]
    fn sub(self, other: Point) -> Point {
        point(self.row - other.row, self.column - other.column)
    }
}

impl Mul<i32> for Point {
    type Output = Point;

    #[inline]
    fn mul(self, times: i32) -> Point {
        point(self.row * times, self.column * times)
    }
}

pub fn sides(shape: crate::puzzle::Shape) -> Point {
    point(shape.rows() as i32, shape.columns() as i32)
}
