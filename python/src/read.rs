//! A file of boards, as flat arrays.

use std::{fs::File, path::PathBuf};

use numpy::PyArray1;
use pyo3::prelude::*;
use tilebase::{Fault, Grid, ReadError, ReadOptions, Reader, Shape, Tiles};

use crate::{
    arrays::{Array, no_room},
    errors::{file_error, invalid},
    signals::interruptible,
    written::{Sides, Written, plain, sides_of},
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    size: Option<String>,
    goal: Option<Written>,
    pairs: bool,
    blank: Option<String>,
    leading_zero: bool,
    column: Option<String>,
    goal_column: Option<String>,
    header: Option<bool>,
}

/// The cells of the boards and of their goals, their shape, and the reader's notes.
type Found<'py> = (Array<'py, u16>, Array<'py, u16>, Sides, Vec<String>);

#[pyfunction]
pub fn read_file(py: Python<'_>, path: PathBuf, keywords: Keywords) -> PyResult<Found<'_>> {
    let Keywords { size, goal, .. } = &keywords;
    let any_size = size.as_deref().is_some_and(|size| size.eq_ignore_ascii_case("any"));
    let size = size.as_deref().filter(|_| !any_size).map(str::parse).transpose().map_err(invalid)?;
    let options = ReadOptions {
        size: size.or(goal.as_ref().map(Written::own_shape).transpose()?.flatten()),
        any_size,
        blank: keywords.blank.as_deref(),
        leading_zero: keywords.leading_zero,
        pairs: keywords.pairs,
        column: keywords.column.as_deref(),
        goal_column: keywords.goal_column.as_deref(),
        has_goal: goal.is_some(),
        header: keywords.header,
        ..ReadOptions::default()
    };
    let (mut boards, mut goals, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    let shape = interruptible(py, None, |signals| {
        let mut reader = Reader::new(File::open(&path).map_err(|error| file_error(error, &path))?, &options);
        let mut common: Option<Grid> = None;
        while signals.poll().is_continue() {
            let batch = reader.next_batch().map_err(|error| match error {
                ReadError::Io(error) => file_error(error, &path),
                ReadError::Input(fault) => invalid(format!("{}: {}", path.display(), message(&fault))),
                error => invalid(error),
            })?;
            let is_at_end = batch.is_none();
            if let Some(batch) = batch {
                let default = || {
                    goal.as_ref().map_or(Ok(Grid::standard(batch.shape)), |goal| goal.goal(batch.shape).and_then(plain))
                };
                let common = common.insert(common.clone().map_or_else(default, Ok)?);
                if common.shape() != batch.shape {
                    return Err(several_sizes(batch.number, batch.shape, common.shape()));
                }
                for index in 0..batch.len() {
                    push(&mut boards, batch.start(index))?;
                    push(&mut goals, batch.goal(index).unwrap_or(Tiles::Wide(common.tiles())))?;
                }
            }
            notes.extend(reader.notes().iter().map(message));
            if is_at_end {
                break;
            }
        }
        common.as_ref().map(Grid::shape).ok_or_else(|| invalid("no board found"))
    })?;
    Ok((PyArray1::from_vec(py, boards), PyArray1::from_vec(py, goals), sides_of(shape), notes))
}

fn push(cells: &mut Vec<u16>, tiles: Tiles<'_>) -> PyResult<()> {
    cells.try_reserve(tiles.count()).map_err(|_| no_room(cells.len() / tiles.count()))?;
    match tiles {
        Tiles::Narrow(tiles) => cells.extend(tiles.iter().map(|&tile| u16::from(tile))),
        Tiles::Wide(tiles) => cells.extend_from_slice(tiles),
    }
    Ok(())
}

fn several_sizes(number: u64, found: Shape, first: Shape) -> PyErr {
    invalid(format!("board {number} is {found}, but the first is {first}, and an array has one size"))
}

/// With the reader's options as our keywords.
fn message(fault: &Fault) -> String {
    let cause = fault.cause(|name, value| match (name, value) {
        ("no_header", _) => "header=False".into(),
        ("header" | "pairs" | "leading_zero", _) => format!("{name}=True"),
        (_, Some(value)) => format!("{name}={value:?}"),
        (_, None) => format!("{name}="),
    });
    fault.line.map_or(String::new(), |line| format!("line {line}: ")) + &cause
}
