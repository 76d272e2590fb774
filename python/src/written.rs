//! Boards, goals and sizes as the Python half hands them over.

use pyo3::{prelude::*, types::PyString};
use tilebase::{Board, BoardError, Size};

use crate::errors::{invalid, within};

/// Rows and columns.
pub type Shape = (usize, usize);

pub fn size_of((rows, columns): Shape) -> PyResult<Size> {
    Size::new(rows, columns).map_err(invalid)
}

pub fn shape_of(size: Size) -> Shape {
    (size.rows(), size.columns())
}

/// A size such as `2x4`.
pub fn parse_size(text: Option<&str>) -> PyResult<Option<Size>> {
    text.map(str::parse).transpose().map_err(invalid)
}

/// A board or goal as the caller gave it.
pub enum Written {
    Text(String),
    Cells(Vec<u8>, Option<Shape>),
}

// A derived conversion would build an exception for the form that it tries first, which costs more than a lookup.
impl FromPyObject<'_, '_> for Written {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Written> {
        if object.is_instance_of::<PyString>() {
            return Ok(Written::Text(object.extract()?));
        }
        let (cells, shape) = object.extract()?;
        Ok(Written::Cells(cells, shape))
    }
}

impl Written {
    pub fn own_size(&self) -> PyResult<Option<Size>> {
        match self {
            Written::Text(text) => Ok(text.parse().ok().map(|board: Board| board.size())),
            Written::Cells(_, shape) => shape.map(size_of).transpose(),
        }
    }

    pub fn board(&self, size: Size) -> PyResult<Board> {
        match self {
            Written::Text(text) => Board::parse(text, size),
            Written::Cells(cells, _) => match self.own_size()? {
                Some(found) if found != size => Err(BoardError::Shape { size, found }),
                _ => Board::new(size, cells),
            },
        }
        .map_err(invalid)
    }

    pub fn goal(&self, size: Size) -> PyResult<Board> {
        let named = if let Written::Text(name) = self { Board::named(name, size) } else { None };
        named.map_or_else(|| self.board(size), Ok).map_err(|error| within("goal", error))
    }
}

/// The shape that a board shows by itself, if any.
#[pyfunction]
pub fn own_shape(board: Written) -> PyResult<Option<Shape>> {
    Ok(board.own_size()?.map(shape_of))
}
