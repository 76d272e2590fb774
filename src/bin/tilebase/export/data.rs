//! The forms that stream, whatever the size.

use std::io::Write;

use anyhow::Result;
use tilebase::{Board, Solver};

/// The text around a record's cells and distance.
pub struct Template {
    header: &'static str,
    before: &'static str,
    between_cells: u8,
    before_distance: &'static str,
    after: &'static str,
}

pub const CSV: Template =
    Template { header: "board,distance\n", before: "", between_cells: b' ', before_distance: ",", after: "\n" };
pub const JSONL: Template = Template {
    header: "",
    before: "{\"board\":[",
    between_cells: b',',
    before_distance: "],\"distance\":",
    after: "}\n",
};

pub fn write_raw(solver: &Solver<'_>, file: &mut dyn Write) -> Result<()> {
    for_each_batch(solver, |_, distances| {
        Ok(file.write_all(&distances.iter().map(|&it| it as u8).collect::<Vec<u8>>())?)
    })
}

pub fn write_npy(solver: &Solver<'_>, file: &mut dyn Write) -> Result<()> {
    // Version 1.0, with a header of 118 bytes, which aligns the data at 128.
    let header = format!("{{'descr': '|i1', 'fortran_order': False, 'shape': ({},), }}", solver.goal().size().ranks());
    file.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(file, "{header:117}")?;
    write_raw(solver, file)
}

pub fn write_records(solver: &Solver<'_>, template: &Template, file: &mut dyn Write) -> Result<()> {
    let (mut text, mut number) = (Vec::from(template.header), itoa::Buffer::new());
    for_each_batch(solver, |cells, distances| {
        let boards = cells.chunks_exact(solver.goal().size().cells()).zip(distances);
        for (board, &distance) in boards.filter(|&(_, &distance)| distance >= 0) {
            text.extend(template.before.bytes());
            board.iter().for_each(|&tile| text.extend(number.format(tile).bytes().chain([template.between_cells])));
            text.pop();
            text.extend(
                [template.before_distance, number.format(distance), template.after].into_iter().flat_map(str::bytes),
            );
        }
        file.write_all(&text)?;
        text.clear();
        Ok(())
    })
}

/// Visits all boards in rank order, as flat cells with their distances.
fn for_each_batch(solver: &Solver<'_>, mut visit: impl FnMut(&[u8], &[i8]) -> Result<()>) -> Result<()> {
    const BATCH: usize = 40_320;
    let size = solver.goal().size();
    let batch = BATCH.min(size.ranks() as usize);
    let (mut cells, mut distances) = (vec![0; batch * size.cells()], vec![0; batch]);
    let mut board = Board::blank_first(size).cells().to_vec();
    // Every larger factorial is a multiple of the batch.
    for _ in 0..size.ranks() as usize / batch {
        for slot in cells.chunks_exact_mut(size.cells()) {
            slot.copy_from_slice(&board);
            next_permutation(&mut board);
        }
        solver.distances(&cells, &mut distances)?;
        visit(&cells, &distances)?;
    }
    Ok(())
}

fn next_permutation(cells: &mut [u8]) {
    if let Some(pivot) = cells.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let successor = cells.iter().rposition(|&tile| tile > cells[pivot]).unwrap_or(pivot);
        cells.swap(pivot, successor);
        cells[pivot + 1..].reverse();
    }
}
