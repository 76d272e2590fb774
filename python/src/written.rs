//! Boards, goals and sizes as the Python half hands them over.

use pyo3::{prelude::*, types::PyString};
use tilebase::{BoardError, Grid, Shape, Size};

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
            Written::Text(text) => Ok(match text.parse().or_else(|_| Grid::parse(text, USUAL_SHAPE)) {
                Ok(board) => Some(board.shape()),
                Err(BoardError::Shape { found, .. }) => Some(found),
                Err(_) => None,
            }),
            Written::Cells(cells, sides) => sides.or(square(cells.len())).map(shape_of).transpose(),
        }
    }

    pub fn board(&self, shape: Shape) -> PyResult<Grid> {
        match *self {
            Written::Text(ref text) => Grid::parse(text, shape),
            Written::Cells(ref cells, None) if cells.len() == shape.cells() => Grid::new(shape, cells),
            Written::Cells(ref cells, _) => match self.own_shape()? {
                Some(found) if found != shape => Err(BoardError::Shape { shape, found }),
                _ => Grid::new(shape, cells),
            },
        }
        .map_err(invalid)
    }

    pub fn goal(&self, shape: Shape) -> PyResult<Grid> {
        let named = if let Written::Text(name) = self { Grid::named(name, shape) } else { None };
        named.map_or_else(|| self.board(shape), Ok).map_err(|error| within("goal", error))
    }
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
