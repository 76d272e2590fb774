//! Boards, goals and sizes as the Python half hands them over.

use pyo3::{prelude::*, types::PyString};
use tilebase::{Board, BoardError, Size, SizeError};

use crate::errors::{invalid, within};

/// Rows and columns.
pub type Shape = (usize, usize);

const FIFTEEN: Size = Size::FIFTEEN_PUZZLE;

/// How the library refuses 4x4 where it was not asked for by name. Python has no ranks, and so no need to refuse it.
const UNRANKED: SizeError = SizeError::TooLarge { rows: 4, columns: 4 };

fn or_fifteen(size: Result<Size, SizeError>) -> PyResult<Size> {
    match size {
        Err(UNRANKED) => Ok(FIFTEEN),
        size => size.map_err(invalid),
    }
}

pub fn size_of((rows, columns): Shape) -> PyResult<Size> {
    or_fifteen(Size::new(rows, columns))
}

pub fn shape_of(size: Size) -> Shape {
    (size.rows(), size.columns())
}

/// A size such as `2x4`.
pub fn parse_size(text: Option<&str>) -> PyResult<Option<Size>> {
    text.map(|text| or_fifteen(text.parse())).transpose()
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
            Written::Text(text) => Ok(size_of_text(text)),
            Written::Cells(cells, None) if cells.len() == FIFTEEN.cells() => Ok(Some(FIFTEEN)),
            Written::Cells(_, shape) => shape.map(size_of).transpose(),
        }
    }

    pub fn board(&self, size: Size) -> PyResult<Board> {
        match self {
            Written::Text(text) => match Board::parse(text, size) {
                Err(BoardError::Size(UNRANKED)) => Err(BoardError::Shape { size, found: FIFTEEN }),
                board => board,
            },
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

fn size_of_text(text: &str) -> Option<Size> {
    match text.parse::<Board>() {
        Ok(board) => Some(board.size()),
        Err(BoardError::Size(UNRANKED)) => Some(FIFTEEN),
        // A drawn grid may leave its blank empty, and so be one cell short.
        Err(BoardError::CellCount { found: 15, .. }) => Board::parse(text, FIFTEEN).is_ok().then_some(FIFTEEN),
        Err(_) => None,
    }
}

/// The shape that a board shows by itself, if any.
#[pyfunction]
pub fn own_shape(board: Written) -> PyResult<Option<Shape>> {
    Ok(board.own_size()?.map(shape_of))
}
