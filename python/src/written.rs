//! Boards, goals and sizes as the Python half hands them over.

use pyo3::{prelude::*, types::PyString};
use tilebase::{BoardError, Error, Grid, Shape, Size};

use crate::errors::{invalid, within};

/// That of a board which shows no other.
pub const USUAL_SHAPE: Shape = Size::EIGHT_PUZZLE.shape();

/// Rows and columns.
pub type Sides = (usize, usize);

pub fn shape_of((rows, columns): Sides) -> PyResult<Shape> {
    Shape::new(rows, columns).map_err(invalid)
}

pub fn sides_of(shape: Shape) -> Sides {
    (shape.rows(), shape.columns())
}

/// A board or goal as the caller gave it.
#[derive(Clone)]
pub enum Written {
    Text(String),
    Cells(Vec<u16>, Option<Sides>),
}

// A derived conversion would build an exception for the form that it tries first, which costs more than a lookup.
impl FromPyObject<'_, '_> for Written {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Written> {
        if object.is_instance_of::<PyString>() {
            return Ok(Written::Text(object.extract()?));
        }
        let (cells, sides) = object.extract()?;
        Ok(Written::Cells(cells, sides))
    }
}

impl Written {
    /// The shape that it shows by itself, if any.
    pub fn own_shape(&self) -> PyResult<Option<Shape>> {
        match self {
            // Text that is no board may still show the size at which to look for its fault.
            Written::Text(text) => Ok(match Grid::parse_goal(text, None).or_else(|_| Grid::parse(text, USUAL_SHAPE)) {
                Ok(board) => Some(board.shape()),
                Err(BoardError::Shape { found, .. }) => Some(found),
                Err(_) => None,
            }),
            Written::Cells(cells, sides) => sides.or(square(cells.len())).map(shape_of).transpose(),
        }
    }

    pub fn board(&self, shape: Shape) -> PyResult<Grid> {
        match self {
            Written::Text(text) => Grid::parse(text, shape).map_err(invalid),
            Written::Cells(cells, _) => self.has_shape(shape).and_then(|()| Grid::new(shape, cells).map_err(invalid)),
        }
    }

    pub fn goal(&self, shape: Shape) -> PyResult<Grid> {
        match self {
            Written::Text(text) => {
                Grid::named(text, shape).map_or_else(|| Grid::parse_goal(text, Some(shape)), Ok).map_err(invalid)
            }
            Written::Cells(cells, _) => {
                self.has_shape(shape).and_then(|()| Grid::partial(shape, cells).map_err(invalid))
            }
        }
        .map_err(|error| within("goal", error))
    }

    fn has_shape(&self, shape: Shape) -> PyResult<()> {
        if matches!(self, Written::Cells(cells, None) if cells.len() == shape.cells()) {
            return Ok(());
        }
        let other = self.own_shape()?.filter(|&found| found != shape);
        other.map_or(Ok(()), |found| Err(invalid(BoardError::Shape { shape, found })))
    }
}

/// For what can't hold or use a goal that is not plain.
pub fn plain(goal: Grid) -> PyResult<Grid> {
    if goal.is_plain() { Ok(goal) } else { Err(invalid(Error::NotPlain)) }
}

/// The sides that a flat board of this many cells shows.
#[pyfunction]
pub fn square(cells: usize) -> Option<Sides> {
    let side = cells.isqrt();
    (side * side == cells && cells > USUAL_SHAPE.cells()).then_some((side, side))
}

/// The sides that a board shows by itself, if any.
#[pyfunction]
pub fn own_sides(board: Written) -> PyResult<Option<Sides>> {
    Ok(board.own_shape()?.map(sides_of))
}
