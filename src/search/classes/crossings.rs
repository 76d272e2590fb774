//! The search near the goal, at any size and with no table.
//!
//! Take any line between two rows or two columns. If a class has more tiles on one side of it than homes, that many
//! must cross. A move takes at most one tile across a line, and such moves alternate in direction, since the blank
//! crosses too. In the plain puzzle, the sum over the lines is the Manhattan distance.

use super::passes::{Explorer, Halt, Pass};
use crate::{
    puzzle::{Grid, Metric, Move, Order, Shape, Slide},
    search::near,
};

/// No search goes deeper, which keeps its stack small.
const DEEPEST: u32 = 200;

/// A bound that takes no search.
pub fn lower_bound(start: &Grid, goal: &Grid) -> u32 {
    if goal.is_plain() {
        near::lower_bound(start, goal)
    } else {
        Crossings::new(start, goal, Order::default()).estimate()
    }
}

#[derive(Clone)]
pub struct Crossings {
    shape: Shape,
    metric: Metric,
    order: Order,
    blank: usize,
    /// The class in each cell, and the goal's. The blank's class is 0, and does not count.
    classes: Vec<u16>,
    wanted: Vec<u16>,
    /// For each class and line, its tiles before the line less its homes there. The lines between rows come first.
    surplus: Vec<i16>,
    /// The tiles that must cross each line forward and backward.
    crossers: Vec<[i16; 2]>,
    /// The moves that all lines need, and the tiles that are in no home.
    needed: u32,
    astray: u32,
}

impl Crossings {
    pub fn new(start: &Grid, goal: &Grid, order: Order) -> Crossings {
        let (shape, labels) = (goal.shape(), goal.labels());
        let mut class_of = vec![0; labels.len()];
        for (&tile, &label) in goal.tiles().iter().zip(&labels).filter(|&(_, &label)| label != labels[goal.blank()]) {
            class_of[usize::from(tile)] = label;
        }
        let [classes, wanted] =
            [start, goal].map(|it| Vec::from_iter(it.tiles().iter().map(|&it| class_of[usize::from(it)])));
        let (gaps, lines) = (shape.rows() - 1, shape.rows() + shape.columns() - 2);
        let mut surplus = vec![0_i16; lines * (usize::from(wanted.iter().copied().fold(0, u16::max)) + 1)];
        for (cell, (y, x)) in (0..labels.len()).map(|cell| (cell, shape.row_and_column(cell))) {
            for (class, sign) in [(classes[cell], 1), (wanted[cell], -1)].into_iter().filter(|&(class, _)| class != 0) {
                let own = &mut surplus[usize::from(class) * lines..][..lines];
                (y..gaps).chain(gaps + x..lines).for_each(|later| own[later] += sign);
            }
        }
        let mut crossers = vec![[0; 2]; lines];
        for (line, &surplus) in surplus.chunks(lines).flat_map(|own| own.iter().enumerate()) {
            crossers[line][usize::from(surplus < 0)] += surplus.abs();
        }
        let needed = crossers.iter().copied().map(moves).sum();
        let astray =
            classes.iter().zip(&wanted).filter(|&(&class, &wanted)| class != 0 && class != wanted).count() as u32;
        let (metric, blank) = (goal.metric(), start.blank());
        Crossings { shape, metric, order, blank, classes, wanted, surplus, crossers, needed, astray }
    }

    fn step(&mut self, direction: Move) {
        let (y, x) = self.shape.row_and_column(self.blank);
        let (to, width, across) = (self.blank, self.shape.columns(), self.shape.rows() - 1 + x);
        let (from, line, change) = match direction {
            Move::Up => (to - width, y - 1, -1),
            Move::Down => (to + width, y, 1),
            Move::Left => (to - 1, across - 1, -1),
            Move::Right => (to + 1, across, 1),
        };
        let class = std::mem::take(&mut self.classes[from]);
        (self.classes[to], self.blank) = (class, from);
        if class != 0 {
            let surplus = &mut self.surplus[usize::from(class) * self.crossers.len() + line];
            let (crossers, before) = (&mut self.crossers[line], *surplus);
            *surplus += change;
            self.needed -= moves(*crossers);
            crossers[usize::from(before + *surplus < 0)] += surplus.abs() - before.abs();
            self.needed += moves(*crossers);
            self.astray = self.astray + u32::from(self.wanted[to] != class) - u32::from(self.wanted[from] != class);
        }
    }

    fn make(&mut self, slide: Slide) {
        slide.steps().for_each(|direction| self.step(direction));
    }

    fn descend(&mut self, path: &mut Vec<Slide>, pass: &mut Pass<'_, '_>) -> Result<(), Halt> {
        // A slide and its estimate take time by the board's sides.
        pass.spend(if self.metric == Metric::Stm { 1 } else { 1 + self.crossers.len() as u64 / 6 })?;
        if path.len() as u32 + self.estimate() > pass.bound {
            return Ok(());
        }
        if path.len() as u32 == pass.bound {
            return pass.find(path);
        }
        self.shape.slides(self.blank, self.metric, self.order, path.last().copied()).try_for_each(|slide| {
            self.make(slide);
            path.push(slide);
            self.descend(path, pass)?;
            path.pop();
            self.make(slide.opposite());
            Ok(())
        })
    }
}

/// Those that a line needs.
#[inline(always)]
fn moves([forward, backward]: [i16; 2]) -> u32 {
    (forward + backward).max(2 * forward.max(backward) - 1) as u32
}

impl Explorer for Crossings {
    /// It is 0 only at the goal.
    #[inline]
    fn estimate(&self) -> u32 {
        if self.metric == Metric::Stm {
            return self.needed.max(self.astray);
        }
        // A slide may cross all the lines of its axis, and the axes alternate.
        let (vertical, sideways) = self.crossers.split_at(self.shape.rows() - 1);
        let [vertical, sideways] = [vertical, sideways].map(|lines| lines.iter().copied().map(moves).fold(0, u32::max));
        let longest = self.shape.rows().max(self.shape.columns()) as u32 - 1;
        (vertical + sideways).max((2 * vertical.max(sideways)).saturating_sub(1)).max(self.astray.div_ceil(longest))
    }

    fn explore(&self, prefix: &[Slide], pass: &mut Pass<'_, '_>) -> Result<(), Halt> {
        if pass.bound > DEEPEST {
            return Err(Halt::Spent);
        }
        let mut board = self.clone();
        prefix.iter().for_each(|&slide| board.make(slide));
        board.descend(&mut prefix.to_vec(), pass)
    }
}
