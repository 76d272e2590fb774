//! Batches of boards, as flat arrays of cells, and the work on them that needs no engine.

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyMemoryError, prelude::*};
use tilebase::{Board, Boards, Error, Grid, Move, Rules, Shape, Tiles};

use crate::{
    errors::{engine_error, invalid, within},
    written::{Sides, Written, shape_of},
};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// `uint8` where every tile of the shape fits, and else `uint16`.
#[derive(FromPyObject)]
pub enum Cells<'py> {
    Narrow(PyReadonlyArray1<'py, u8>),
    Wide(PyReadonlyArray1<'py, u16>),
}

impl Cells<'_> {
    pub fn tiles(&self) -> PyResult<Tiles<'_>> {
        Ok(match self {
            Cells::Narrow(cells) => Tiles::Narrow(cells.as_slice()?),
            Cells::Wide(cells) => Tiles::Wide(cells.as_slice()?),
        })
    }
}

/// Starts with this goal or, with none, starts that are each followed by their own.
pub fn boards<'a>(
    cells: &'a Cells<'_>,
    shape: Shape,
    goal: Option<&'a Grid>,
    rules: &'a Rules,
) -> PyResult<Boards<'a>> {
    let tiles = cells.tiles()?;
    goal.map_or_else(|| Boards::pairs_under(tiles, shape, rules), |goal| Boards::new(tiles, goal)).map_err(engine_error)
}

/// Room for `count` items of `len` values each, or `MemoryError`.
pub fn room<T>(count: usize, len: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count.saturating_mul(len)).map_err(|_| no_room(count))?;
    Ok(values)
}

pub fn no_room(count: usize) -> PyErr {
    PyMemoryError::new_err(format!("not enough memory for {count} boards or answers"))
}

/// A new array, which `fill` writes. NumPy asks for huge pages, without which page faults take as long as lookups.
pub fn filled<T: Element>(
    py: Python<'_>,
    len: usize,
    fill: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Array<'_, T>> {
    let array: Array<'_, T> = py.import("numpy")?.call_method1("zeros", (len, T::get_dtype(py)))?.cast_into()?;
    fill(array.readwrite().as_slice_mut()?)?;
    Ok(array)
}

/// The cells of boards or goals that are written one by one.
#[pyfunction]
pub fn pack(py: Python<'_>, rows: Vec<Written>, sides: Sides, are_goals: bool) -> PyResult<Array<'_, u16>> {
    let shape = shape_of(sides)?;
    let mut cells = room(rows.len(), shape.cells())?;
    py.detach(|| {
        rows.iter().enumerate().try_for_each(|(index, row)| {
            let board = if are_goals { row.goal(shape) } else { row.board(shape) };
            cells.extend_from_slice(board.map_err(|error| within(&format!("row {index}"), error))?.tiles());
            PyResult::Ok(())
        })
    })?;
    Ok(PyArray1::from_vec(py, cells))
}

/// The boards after a move each, by its index in [`Move::ALL`]. A move off the edge changes nothing.
#[pyfunction]
pub fn slide<'py>(cells: Cells<'py>, actions: PyReadonlyArray1<'py, u8>, sides: Sides) -> PyResult<Bound<'py, PyAny>> {
    fn slid<'py, T: Element + Copy + Into<u16>>(
        cells: &PyReadonlyArray1<'py, T>,
        actions: &[u8],
        shape: Shape,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, cells) = (cells.py(), cells.as_slice()?);
        let mut moved = room(actions.len(), shape.cells())?;
        moved.extend_from_slice(cells);
        py.detach(|| {
            moved.chunks_exact_mut(shape.cells()).zip(actions).enumerate().try_for_each(|(index, (tiles, &action))| {
                let bad_row = |cause| engine_error(Error::BadBoard { index, is_goal: false, cause });
                let mut board = Grid::new(shape, tiles).map_err(bad_row)?;
                let blank = board.blank();
                board.slide(*Move::ALL.get(usize::from(action)).ok_or_else(|| invalid("an action is 0, 1, 2 or 3"))?);
                tiles.swap(blank, board.blank());
                PyResult::Ok(())
            })
        })?;
        Ok(PyArray1::from_vec(py, moved).into_any())
    }

    match &cells {
        Cells::Narrow(cells) => slid(cells, actions.as_slice()?, shape_of(sides)?),
        Cells::Wide(cells) => slid(cells, actions.as_slice()?, shape_of(sides)?),
    }
}

/// The cells of every board that can reach `goal`, in rank order. For 12 cells that is 2.9 GB.
pub fn states(goal: &Board) -> PyResult<Vec<u8>> {
    let size = goal.size();
    let mut cells = room(size.ranks() as usize / 2, size.cells())?;
    for board in (0..size.ranks()).filter_map(|rank| Board::from_rank(size, rank)) {
        if board.can_reach(goal) {
            cells.extend_from_slice(board.cells());
        }
    }
    Ok(cells)
}
