//! A goal as its classes show it, which is all that its table depends on.

use super::sort::sort_by;
use crate::puzzle::{Grid, Metric, Shape, turn::Turn};

/// No table [costs](Picture::cost) more. It then takes 1 GB, and a minute or two to make.
pub const MOST_COST: u64 = 1 << 32;
/// The sizes that are searched with coarser tables, and the most classes of those.
pub const SEARCHED_CELLS: std::ops::RangeInclusive<usize> = 11..=16;
pub const COARSE_CLASSES: usize = 4;

/// The classes and the keys of each tier.
const TIERS: [(usize, usize); 4] = [(2, 4), (3, 4), (COARSE_CLASSES, 1), (COARSE_CLASSES, 4)];
const MOST_TABLES: usize = 4;

/// Orders of the cells by their rows and columns, in which classes are merged: by rows, by pairs of rows, by diagonals
/// and by fringes. Tables that differ gain more than a strong one does.
const KEYS: [fn(usize, usize) -> [usize; 3]; 4] =
    [|y, x| [y, x, 0], |y, x| [y.div_ceil(2), x, y], |y, x| [y + x, x, 0], |y, x| [y.min(x), x, 15 - y]];

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub shape: Shape,
    pub metric: Metric,
    /// Each cell's. They count from 1, by their numbers of tiles and then by their first cells. 0 has no tile.
    pub classes: Vec<u16>,
    /// The class in any of whose cells the blank may end.
    pub blank: u16,
    /// The tiles of each class from 1 up.
    pub counts: Vec<usize>,
}

impl Picture {
    /// No label may be larger than the number of cells.
    pub fn new(shape: Shape, metric: Metric, labels: &[u16], blank: u16) -> Picture {
        let (mut tiles, mut used) = (vec![0; labels.len() + 1], Vec::new());
        for &label in labels {
            used.extend((tiles[usize::from(label)] == 0).then_some(usize::from(label)));
            tiles[usize::from(label)] += 1;
        }
        tiles[usize::from(blank)] -= 1;
        used.retain(|&label| tiles[label] > 0);
        sort_by(&mut used, &|label| tiles[label]);
        let mut numbers = vec![0; tiles.len()];
        used.iter().zip(1..).for_each(|(&label, class)| numbers[label] = class);
        Picture {
            shape,
            metric,
            classes: labels.iter().map(|&label| numbers[usize::from(label)]).collect(),
            blank: numbers[usize::from(blank)],
            counts: used.iter().map(|&label| tiles[label]).collect(),
        }
    }

    pub fn of(goal: &Grid) -> Picture {
        let labels = goal.labels();
        Picture::new(goal.shape(), goal.metric(), &labels, labels[goal.blank()])
    }

    /// The one that stands for all its turns and mirror images. It is upright, where a step up or down passes fewer tiles.
    pub fn representative(&self) -> Picture {
        let turned = |turn: Turn| {
            let mut labels = self.classes.clone();
            (0..labels.len()).for_each(|cell| labels[turn.cell(self.shape, cell)] = self.classes[cell]);
            Picture::new(turn.shape(self.shape), self.metric, &labels, self.blank)
        };
        let least = Turn::all().map(turned).min_by_key(|it| (it.shape.columns(), it.classes.clone(), it.blank));
        least.expect("there are eight turns")
    }

    /// The ways to lay out its classes and the blank. The number is exact as far as any table goes.
    pub fn arrangements(&self) -> f64 {
        let factors = self.counts.iter().flat_map(|&count| 1..=count).zip(1..);
        factors
            .fold(self.shape.cells() as f64, |ways, (alike, placed): (_, u32)| ways * f64::from(placed) / alike as f64)
    }

    /// About how many of them can reach it, for reports.
    pub fn solvable(&self) -> u64 {
        self.arrangements() as u64 >> u8::from(self.blank == 0 && self.counts.last() == Some(&1))
    }

    /// The work of making its table: the arrangements, which count for more where a move passes many tiles, and on a
    /// long board, whose search has many depths.
    pub fn cost(&self) -> u64 {
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        let carried = self.shape.cells() - self.counts[self.counts.len() - 1];
        let weight =
            (columns * self.metric.reach(rows - 1) / 12).max(1) + carried * rows.max(columns).saturating_sub(8) / 6;
        (self.arrangements() as u64).saturating_mul(weight as u64)
    }

    /// Ever larger sets of tables that bound it. The last is its own table, if that fits.
    pub fn tiers(&self) -> Vec<Vec<Picture>> {
        let coarse = TIERS.into_iter().filter(|_| SEARCHED_CELLS.contains(&self.shape.cells()));
        let mut tiers: Vec<_> = coarse.map(|(classes, keys)| self.merged(classes, keys)).collect();
        tiers.retain(|tier| tier.iter().map(Picture::cost).sum::<u64>() < self.cost() / 4);
        tiers.extend((self.cost() <= MOST_COST).then(|| vec![self.clone()]));
        tiers
    }

    /// Different coarser pictures with so many classes. One whose mirror image it already has adds nothing.
    fn merged(&self, groups: usize, keys: usize) -> Vec<Picture> {
        let mut pictures = Vec::new();
        for key in &KEYS[..keys] {
            for merged in [self.merged_by(groups, key), self.merged_by(groups, |y, x| key(x, y))] {
                let picture = merged.representative();
                pictures.extend((pictures.len() < MOST_TABLES && !pictures.contains(&picture)).then_some(picture));
            }
        }
        pictures
    }

    /// Cuts the classes into groups of about as many tiles, in the order of a key of their rows and columns.
    fn merged_by(&self, mut groups: usize, key: impl Fn(usize, usize) -> [usize; 3]) -> Picture {
        let (mut group_of, mut left) = (vec![0; self.counts.len() + 1], self.shape.cells() - 1);
        let (count, mut classes) = (|class: usize| self.counts[class - 1], Vec::from_iter(1..=self.counts.len()));
        // A large class is a group by itself.
        while let Some(class) = classes.pop_if(|class| groups > 1 && count(*class) * groups >= left) {
            (group_of[class], left, groups) = (groups as u16, left - count(class), groups - 1);
        }
        // The representative's blank is near the first cell, so this starts from the last.
        sort_by(&mut classes, &|class| {
            let from_end = self.classes.iter().rev().position(|&other| usize::from(other) == class);
            let (y, x) = self.shape.row_and_column(from_end.unwrap_or_default());
            key(y, x).into_iter().fold(0, |number, digit| 16 * number + digit)
        });
        let mut taken = 0;
        for class in classes {
            if taken > 0 && groups > 1 && (2 * taken + count(class)) * groups > 2 * left {
                (left, groups, taken) = (left - taken, groups - 1, 0);
            }
            (group_of[class], taken) = (groups as u16, taken + count(class));
        }
        let labels: Vec<u16> = self.classes.iter().map(|&class| group_of[usize::from(class)]).collect();
        Picture::new(self.shape, self.metric, &labels, group_of[usize::from(self.blank)])
    }
}
