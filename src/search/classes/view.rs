//! A table as one goal's boards see it: turned, and with each tile in one of its classes.
//!
//! An entry is a distance modulo 3. A move changes the distance by one at most, so the entries say which moves lead
//! closer, and the distance is the length of a walk down to the goal.

use std::{collections::HashMap, sync::Arc};

use super::{
    passes::{Explorer, Halt, Pass},
    tables::{ClassTables, Table},
};
use crate::{
    error::TableError,
    puzzle::{Grid, Order, Slide, turn::Turn},
};

/// No table has so long a walk, unless its entries are wrong.
const LONGEST: usize = 10_000;

#[derive(Clone)]
pub struct View {
    pub tables: Arc<ClassTables>,
    table: usize,
    /// For each of the table's cells, the user's cell that lands there.
    pub cells: Vec<usize>,
    /// The table's class of each of the user's tiles.
    pub classes: Vec<u16>,
    /// Whether the table's classes are the goal's, and not coarser ones.
    pub is_exact: bool,
}

impl View {
    /// Every different way in which a table bounds this goal: each class of the goal must lie within one of its own.
    pub fn all(tables: &Arc<ClassTables>, goal: &Grid) -> Vec<View> {
        let (shape, labels) = (goal.shape(), goal.labels());
        let (mut views, mut groupings) = (Vec::new(), Vec::new());
        for (table, Table { picture, .. }) in tables.list.iter().enumerate() {
            for turn in Turn::all().filter(|turn| turn.shape(shape) == picture.shape) {
                let (mut cells, mut classes) = (vec![0; labels.len()], vec![0; labels.len()]);
                let (mut class_of_label, mut grouping) = (vec![None; labels.len() + 1], Vec::new());
                let mut first_cells = [None; 16];
                let fits = (0..labels.len()).all(|cell| {
                    let turned = turn.cell(shape, cell);
                    let class = picture.classes[turned];
                    (cells[turned], classes[usize::from(goal.tiles()[cell])]) = (cell, class);
                    grouping.push(*first_cells[usize::from(class)].get_or_insert(cell));
                    *class_of_label[usize::from(labels[cell])].get_or_insert(class) == class
                });
                if fits && classes[0] == picture.blank && !groupings.contains(&grouping) {
                    let is_exact = class_of_label.iter().flatten().count() == first_cells.iter().flatten().count();
                    views.push(View { tables: tables.clone(), table, cells, classes, is_exact });
                    groupings.push(grouping);
                }
            }
        }
        views
    }

    pub fn table(&self) -> &Table {
        &self.tables.list[self.table]
    }

    /// The first optimal path in the order, as far as the table's classes tell. The board must be solvable.
    pub fn path(&self, start: &Grid, order: Order) -> Result<Vec<Slide>, TableError> {
        let (mut board, mut path) = (start.to_board(), Vec::new());
        let mut entry = self.entry(&board)?;
        while entry != 0 || !self.is_home(&board) {
            entry = (entry + 2) % 3;
            let slide = self.slide_to(entry, &mut board, order, path.last().copied())?;
            path.push(slide.filter(|_| path.len() < LONGEST).ok_or(inexact(start))?);
        }
        Ok(path)
    }

    /// Makes the first move that leads to such an entry.
    fn slide_to(
        &self,
        entry: u8,
        board: &mut Grid,
        order: Order,
        last: Option<Slide>,
    ) -> Result<Option<Slide>, TableError> {
        for slide in board.shape().slides(board.blank(), self.table().picture.metric, order, last) {
            board.make(slide);
            if self.entry(board)? == entry {
                return Ok(Some(slide));
            }
            board.make(slide.opposite());
        }
        Ok(None)
    }

    /// The moves that lead closer, with their boards.
    fn closer(&self, board: &Grid) -> Result<Vec<(Slide, Grid)>, TableError> {
        let (wanted, mut closer) = ((self.entry(board)? + 2) % 3, Vec::new());
        for slide in board.shape().slides(board.blank(), self.table().picture.metric, Order::default(), None) {
            let next = board.after(&[slide]);
            closer.extend((self.entry(&next)? == wanted).then_some((slide, next)));
        }
        Ok(closer)
    }

    fn is_home(&self, board: &Grid) -> bool {
        let class = |&cell: &usize| self.classes[usize::from(board.tiles()[cell])];
        self.cells.iter().map(class).eq(self.table().picture.classes.iter().copied())
    }

    fn index(&self, board: &Grid) -> u64 {
        let tiles = self.cells.iter().map(|&cell| usize::from(board.tiles()[cell]));
        let order =
            self.table().orders.rank(tiles.filter(|&tile| tile != 0).map(|it| usize::from(self.classes[it]) - 1));
        let blank = self.cells.iter().position(|&cell| cell == board.blank()).unwrap_or_default();
        u64::from(order) * self.cells.len() as u64 + blank as u64
    }

    fn entry(&self, board: &Grid) -> Result<u8, TableError> {
        let index = self.index(board);
        let byte = &self.tables.entries(self.table())[(index / 4) as usize];
        self.tables.mapping().map_or(Ok(()), |mapping| mapping.blocks().check_around(byte))?;
        Ok(byte >> (index % 4 * 2) & 3)
    }
}

pub fn inexact(board: &Grid) -> TableError {
    TableError::Inexact { shape: board.shape(), board: None }
}

/// The search of a board that has an exact table, which is only a walk.
pub struct Walk<'a> {
    view: &'a View,
    start: &'a Grid,
    order: Order,
    path: Vec<Slide>,
}

impl<'a> Walk<'a> {
    pub fn new(view: &'a View, start: &'a Grid, order: Order) -> Result<Walk<'a>, TableError> {
        Ok(Walk { view, start, order, path: view.path(start, order)? })
    }

    /// The number of optimal paths, a depth at a time. `None` if there are more than a signed number holds.
    fn count(&self, pass: &mut Pass<'_, '_>) -> Result<Option<u64>, Halt> {
        let mut level = HashMap::from([(0, (self.start.to_board(), 1_i64))]);
        for _ in &self.path {
            for (board, paths) in std::mem::take(&mut level).into_values() {
                pass.spend(board.shape().cells() as u64)?;
                for (_, next) in self.view.closer(&board)? {
                    let (_, sum) = level.entry(self.view.index(&next)).or_insert((next, 0));
                    *sum = sum.saturating_add(paths);
                }
            }
        }
        let count = level.values().fold(0_i64, |sum, (_, paths)| sum.saturating_add(*paths));
        Ok((count < i64::MAX).then_some(count as u64))
    }
}

impl Explorer for Walk<'_> {
    fn estimate(&self) -> u32 {
        self.path.len() as u32
    }

    fn explore(&self, prefix: &[Slide], pass: &mut Pass<'_, '_>) -> Result<(), Halt> {
        if !prefix.is_empty() {
            let path = [prefix, &self.view.path(&self.start.after(prefix), self.order)?].concat();
            return if path.len() == self.path.len() { pass.find(&path) } else { Ok(()) };
        }
        pass.find(&self.path)?;
        for (slide, _) in self.view.closer(self.start)?.into_iter().filter(|_| !self.path.is_empty()) {
            pass.finds.next_moves[slide.direction as usize] = true;
        }
        pass.finds.count = self.count(pass)?.ok_or(Halt::Spent)?;
        Ok(())
    }
}
