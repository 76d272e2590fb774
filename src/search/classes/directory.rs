//! The start of the payload of version 4, which names the puzzle and its tables. `docs/class-format.md` specifies it.

use std::ops::Range;

use super::picture::{MOST_COST, Picture};
use crate::puzzle::{Grid, Labels, Metric, Rules, Shape, rules::Labelling};

/// Each part starts a cache line.
const ALIGN: usize = 64;

pub struct Directory {
    pub goal: Grid,
    pub pictures: Vec<Picture>,
}

impl Directory {
    pub fn to_bytes(&self) -> Vec<u8> {
        let goal = [&self.goal.cells()[..], &self.goal.labels()].concat();
        let mut bytes: Vec<u8> = goal.into_iter().flat_map(u16::to_le_bytes).collect();
        bytes.push(self.pictures.len() as u8);
        for Picture { shape, blank, classes, .. } in &self.pictures {
            bytes.extend([shape.rows() as u8, shape.columns() as u8, *blank as u8]);
            bytes.extend(classes.iter().map(|&class| class as u8));
        }
        bytes.resize(bytes.len().next_multiple_of(ALIGN), 0);
        bytes
    }

    /// `None` unless the bytes start with just what [`to_bytes`](Directory::to_bytes) would give.
    pub fn parse(shape: Shape, metric: Metric, bytes: &[u8]) -> Option<Directory> {
        let (goal, rest) = bytes.split_at_checked(4 * shape.cells())?;
        let goal: Vec<u16> = goal.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let (cells, labels) = goal.split_at(shape.cells());
        let rules = Rules { metric, alike: Some(Labels(Labelling::Cells(labels.into(), None))) };
        let goal = Grid::partial(shape, cells).ok()?.under(&rules).ok().filter(|goal| !goal.is_plain())?;
        let picture = |entry: &[u8]| {
            let (&[rows, columns, blank], classes) = entry.split_first_chunk()?;
            let own = Shape::new(rows.into(), columns.into()).ok().filter(|own| own.cells() == shape.cells())?;
            let is_valid = classes.contains(&blank) && classes.iter().all(|&class| usize::from(class) < own.cells());
            let classes: Vec<u16> = classes.iter().map(|&class| class.into()).collect();
            is_valid
                .then(|| Picture::new(own, metric, &classes, blank.into()))
                .filter(|it| it.arrangements() <= MOST_COST as f64)
        };
        let (&count, rest) = rest.split_first()?;
        let pictures = rest.chunks_exact(3 + shape.cells()).take(count.into()).map(picture).collect::<Option<_>>()?;
        Some(Directory { goal, pictures }).filter(|directory| bytes.starts_with(&directory.to_bytes()))
    }

    /// Where each table is in the payload, and the payload's length. Too many bytes for this machine stay too many.
    pub fn layout(&self) -> (Vec<Range<usize>>, usize) {
        let mut end = self.to_bytes().len();
        let range = |picture: &Picture| {
            let len = (picture.arrangements() as u64).div_ceil(4).next_multiple_of(ALIGN as u64) as usize;
            let start = end;
            end = start.saturating_add(len);
            start..end
        };
        (self.pictures.iter().map(range).collect(), end)
    }
}
