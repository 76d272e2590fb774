//! Fits the weights by which the beam ranks boards, and writes them to the file that it is given:
//!
//! ```sh
//! cargo run --release --example train_beam data/beam.weights
//! ```
//!
//! It solves random boards with the weights so far. Of all the boards that a level of the beam kept, one lies on the
//! path that was found in the end. Each step makes that one more likely, where a board's likelihood falls exponentially
//! with its cost. The arithmetic is only such as IEEE 754 fixes, so every machine writes the same file.

use std::{env, error::Error, fs, iter};

use tilebase::internal::beam::{
    Beam, CONFLICT, Crew, FINE, HASH_BITS, Key, NO_MOVE, Node, Point, SQUARED, STAGES, STEPS, Stage, View, Window,
    for_each_entry, point, scramble,
};

/// So many boards at each width. A narrow beam learns quickly, and a wide one looks further ahead.
const SCHEDULE: [(usize, usize); 3] = [(24_000, 64), (44_000, 256), (60_000, 1024)];
/// The file gets the mean of the weights from this board on, which evens out their noise.
const FIRST_AVERAGED: usize = 76_000;
const BOARDS_PER_STEP: usize = 4;
/// One level in this many is learnt from, against this many of its other boards.
const LEVEL_GAP: usize = 3;
const RIVALS: usize = 3;
/// The cost that makes a board e times less likely, and what each 1 of it leaves.
const UNIT: f32 = 16.0;
const DECAY: f32 = 0.939_413;

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 += 1;
        (scramble(self.0) % limit as u64) as usize
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1) as usize) as i32
    }
}

/// A board, as the home of each cell's tile.
struct Puzzle {
    size: Point,
    homes: Vec<Point>,
    blank: Point,
    blank_home: Point,
}

impl Puzzle {
    /// Most are square and uniform. Some have other shapes, and some are scrambled as games do it, by a random walk.
    fn random(random: &mut Random, longest_side: i32) -> Puzzle {
        let size = match random.below(5) {
            0 => point(random.between(2, 11), random.between(4, 12)),
            _ => point(1, 1) * [5, 6, 6, 6, 7, 7, 7, 8][random.below(8)],
        };
        let size = point(size.row.min(longest_side), size.column.min(longest_side));
        let homes: Vec<Point> = size.cells().collect();
        let blank = if random.below(2) == 0 { size - point(1, 1) } else { homes[random.below(homes.len())] };
        let mut puzzle = Puzzle { size, homes, blank, blank_home: blank };
        if random.below(4) == 0 {
            let moves = size.area() * random.between(10, 100);
            (0..moves).for_each(|_| puzzle.slide(STEPS[random.below(4)]));
        } else {
            puzzle.shuffle(random);
        }
        puzzle
    }

    fn shuffle(&mut self, random: &mut Random) {
        let mut swaps = 0;
        loop {
            for last in 1..self.homes.len() {
                let other = random.below(last + 1);
                self.homes.swap(last, other);
                swaps += i32::from(other != last);
            }
            let is_blank = |&cell: &Point| self.homes[self.size.place(cell)] == self.blank_home;
            self.blank = self.size.cells().find(is_blank).expect("there is a blank");
            if (swaps + (self.blank - self.blank_home).steps()) % 2 == 0 {
                return;
            }
        }
    }

    fn slide(&mut self, step: Point) {
        if self.size.holds(self.blank + step) {
            self.homes.swap(self.size.place(self.blank), self.size.place(self.blank + step));
            self.blank = self.blank + step;
        }
    }
}

/// A weight that learns by AdaGrad.
#[derive(Clone, Copy, Default)]
struct Learner {
    value: f32,
    squares: f32,
}

impl Learner {
    fn step(&mut self, slope: f32, rate: f32) {
        self.squares += slope * slope;
        self.value -= rate * slope / (self.squares + 10.0).sqrt();
    }
}

/// Each weight is a part that all stages have in common, plus one for its own stage.
struct Model {
    common: Vec<Learner>,
    own: Vec<Learner>,
    /// Of the loss, for each weight of each stage, since the last step.
    slopes: Vec<i64>,
    /// The number of each entry's weight, by sense and table.
    numbers: Vec<Option<u16>>,
}

impl Model {
    fn new() -> Model {
        let mut common = vec![Learner::default(); Stage::weight_count()];
        (common[SQUARED].value, common[CONFLICT].value) = (0.4 * FINE as f32, 1.8);
        let mut numbers = vec![None; 6 << 16];
        for_each_entry(|sense, entry, number| numbers[Model::place(sense, entry)] = Some(number as u16));
        let len = STAGES * common.len();
        Model { common, own: vec![Learner::default(); len], slopes: vec![0; len], numbers }
    }

    fn place(sense: usize, (table, index): (usize, u16)) -> usize {
        (3 * sense + table) << 16 | usize::from(index)
    }

    fn weights(&self) -> impl Iterator<Item = f32> {
        self.own.iter().zip(self.common.iter().cycle()).map(|(own, common)| own.value + common.value)
    }

    /// Solves a puzzle and adds to the slopes. Gives the path's length, unless the beam stalled.
    fn study(&mut self, mut puzzle: Puzzle, beam: Beam<'_>, random: &mut Random) -> Option<usize> {
        let window = Window::new(puzzle.size, puzzle.blank_home);
        let mut levels = Vec::new();
        let outcome = beam.search(&window, &window.node(&puzzle.homes), &mut |view| {
            levels.push((random.below(LEVEL_GAP) == 0).then(|| (view.stage, rivals(view, beam.width, random))));
            Ok(())
        });
        let path = outcome.ok().filter(|outcome| outcome.is_done)?.path;
        for (&direction, level) in path.iter().zip(levels) {
            puzzle.slide(STEPS[direction as usize]);
            let Some((stage, rivals)) = level else { continue };
            let slopes = &mut self.slopes[stage * self.common.len()..];
            let number_of = |sense, entry| self.numbers[Model::place(sense, entry)].map(usize::from);
            let winner = (window.node(&puzzle.homes), RIVALS as i32);
            for (node, share) in rivals.into_iter().map(|rival| (rival, -1)).chain([winner]) {
                window.terms(&node, number_of, |number, times| slopes[number] += i64::from(share * times));
            }
        }
        Some(path.len())
    }

    fn step(&mut self, rate: f32) {
        let count = self.common.len();
        let slope = |sum: i64| sum as f32 / (FINE as usize * RIVALS) as f32;
        for (number, common) in self.common.iter_mut().enumerate() {
            common.step(slope(self.slopes[number..].iter().step_by(count).sum()), rate);
        }
        iter::zip(&mut self.own, &self.slopes).for_each(|(own, &sum)| own.step(slope(sum), 0.4 * rate));
        self.slopes.fill(0);
    }
}

/// Draws from the cheapest `width` children of a level, by their likelihood.
fn rivals(view: &View<'_>, width: usize, random: &mut Random) -> Vec<Node> {
    let mut kept: Vec<(Key, usize)> = view.children.as_flattened().iter().copied().zip(0..).collect();
    kept.retain(|&(key, _)| key != NO_MOVE);
    kept.sort_unstable();
    kept.truncate(width);
    let (mut cost, mut likelihood, mut total) = (kept[0].0 >> HASH_BITS, 1.0, 0.0);
    let running_total = |&(key, _): &(Key, usize)| {
        (cost..key >> HASH_BITS).for_each(|_| likelihood *= DECAY);
        (cost, total) = (key >> HASH_BITS, total + likelihood);
        total
    };
    let totals: Vec<f32> = kept.iter().map(running_total).collect();
    // Evenly spaced draws vary less than independent ones.
    let first = random.below(1024) as f32 / 1024.0;
    let drawn = (0..RIVALS).map(|rival| (first + rival as f32) / RIVALS as f32 * total);
    drawn.map(|draw| (view.child)(kept[totals.partition_point(|&total| total < draw)].1)).collect()
}

fn file(weights: impl Iterator<Item = f32>) -> Vec<u8> {
    weights.map(|weight| ((weight * UNIT).round() as i8).cast_unsigned()).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let destination = env::args_os().nth(1).ok_or("name the file to write")?;
    let (mut model, mut random) = (Model::new(), Random(0));
    let (mut means, mut averaged) = (vec![0.0; model.own.len()], 0.0);
    let (mut moves, mut solved) = (0, 0);
    let widths = SCHEDULE.into_iter().flat_map(|(boards, width)| iter::repeat_n(width, boards));
    for (board, width) in widths.enumerate().step_by(BOARDS_PER_STEP) {
        // The first weights solve only small boards, and a few large steps at the start would spoil them.
        let (longest_side, rate) = (4 + board as i32 / 400, 0.22 * (board as f32 / 400.0).min(1.0));
        let stages = Stage::all(&file(model.weights()))?;
        let beam = Beam { stages: &stages, width, depth: usize::MAX, patience: 60, enough: 0, crew: Crew::TIRELESS };
        for _ in 0..BOARDS_PER_STEP {
            if let Some(length) = model.study(Puzzle::random(&mut random, longest_side), beam, &mut random) {
                (moves, solved) = (moves + length, solved + 1);
            }
        }
        model.step(rate);
        if board >= FIRST_AVERAGED {
            averaged += 1.0;
            iter::zip(&mut means, model.weights()).for_each(|(mean, weight)| *mean += (weight - *mean) / averaged);
        }
        if board % 2000 == 0 {
            eprintln!("board {board}: {solved} more solved, in {moves} moves");
            (moves, solved) = (0, 0);
        }
    }
    Ok(fs::write(destination, file(means.into_iter()))?)
}
