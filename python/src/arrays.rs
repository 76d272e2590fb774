//! Batches of boards, as flat arrays of cells, and the work on them that needs no table.

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyMemoryError, prelude::*};
use tilebase::{Board, Error, Move, Size};

use crate::{
    errors::{invalid, lookup_error, within},
    written::{Shape, Written, size_of},
};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;
pub type Cells<'py> = PyReadonlyArray1<'py, u8>;

/// A new array, which `fill` writes with the GIL released.
pub fn filled<T: Element + Send>(
    py: Python<'_>,
    len: usize,
    fill: impl FnOnce(&mut [T]) -> PyResult<()> + Send,
) -> PyResult<Array<'_, T>> {
    let array = PyArray1::zeros(py, len, false);
    let mut borrowed = array.readwrite();
    let slots = borrowed.as_slice_mut()?;
    py.detach(|| fill(slots))?;
    Ok(array)
}

pub fn boards(cells: &[u8], size: Size) -> impl Iterator<Item = PyResult<Board>> {
    let board = move |(index, cells)| Board::new(size, cells).map_err(|cause| Error::BadBoard { index, cause });
    cells.chunks_exact(size.cells()).enumerate().map(move |row| board(row).map_err(lookup_error))
}

/// The cells of boards or goals that are written one by one.
#[pyfunction]
pub fn pack(py: Python<'_>, rows: Vec<Written>, shape: Shape, are_goals: bool) -> PyResult<Array<'_, u8>> {
    let size = size_of(shape)?;
    filled(py, rows.len() * size.cells(), |cells| {
        for (index, (row, slot)) in rows.iter().zip(cells.chunks_exact_mut(size.cells())).enumerate() {
            let board = if are_goals { row.goal(size) } else { row.board(size) };
            slot.copy_from_slice(board.map_err(|error| within(&format!("row {index}"), error))?.cells());
        }
        Ok(())
    })
}

/// The boards after a move each, by its index in [`Move::ALL`]. A move off the edge changes nothing.
#[pyfunction]
pub fn slide<'py>(cells: Cells<'py>, actions: Cells<'py>, shape: Shape) -> PyResult<Array<'py, u8>> {
    let py = cells.py();
    let size = size_of(shape)?;
    let (cells, actions) = (cells.as_slice()?, actions.as_slice()?);
    filled(py, cells.len(), |moved| {
        for ((board, &action), slot) in boards(cells, size).zip(actions).zip(moved.chunks_exact_mut(size.cells())) {
            let board = board?;
            let direction = Move::ALL.get(usize::from(action)).ok_or_else(|| invalid("an action is 0, 1, 2 or 3"))?;
            slot.copy_from_slice(board.slide(*direction).unwrap_or(board).cells());
        }
        Ok(())
    })
}

/// The cells of every board that can reach `goal`, in rank order.
pub fn states(goal: &Board) -> PyResult<Vec<u8>> {
    let size = goal.size();
    let mut cells = Vec::new();
    // For 12 cells this is 2.9 GB.
    cells
        .try_reserve_exact(size.ranks() as usize / 2 * size.cells())
        .map_err(|_| PyMemoryError::new_err(format!("not enough memory for every {size} board")))?;
    for board in (0..size.ranks()).filter_map(|rank| Board::from_rank(size, rank)) {
        if board.can_reach(goal) {
            cells.extend_from_slice(board.cells());
        }
    }
    Ok(cells)
}
