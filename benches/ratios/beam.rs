//! Short paths, as whole processes. Every path is replayed.
//!
//! `DEEPCUBEA` names a folder with `deepcubea24.txt`, `deepcubea35.txt` and `deepcubea48.txt`, which have on each line a
//! board's cells, for the standard goal, and the length of DeepCubeA's path.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use tilebase::{Draw, Engine, Grid, Move, Shape};

use crate::{
    baseline,
    measure::{Target, report, scratch, skip, tilebase, verdict},
};

/// Square boards, and a file of them.
struct Set {
    side: usize,
    boards: Vec<Grid>,
    folder: TempDir,
}

struct Solved {
    mean_length: f64,
    /// For each board.
    time: Duration,
}

impl Set {
    fn new(side: usize, boards: Vec<Grid>) -> Set {
        let set = Set { side, boards, folder: scratch() };
        fs::write(set.file(), set.boards.iter().map(|board| format!("{board}\n")).collect::<String>()).unwrap();
        set
    }

    fn uniform(side: usize, count: usize) -> Set {
        Set::drawn(side, Draw::Solvable, count)
    }

    fn drawn(side: usize, draw: Draw, count: usize) -> Set {
        let (engine, goal) = (Engine::default(), Grid::standard(Shape::new(side, side).unwrap()));
        Set::new(side, engine.sample(&goal, draw, 1).unwrap().take(count).map(Result::unwrap).collect())
    }

    /// DeepCubeA's boards, and its mean length.
    fn public(side: usize) -> Option<(Set, f64)> {
        let file = Path::new(&env::var_os("DEEPCUBEA")?).join(format!("deepcubea{}.txt", side * side - 1));
        let parse = |line: &str| {
            let mut numbers: Vec<u16> = line.split_whitespace().map(|number| number.parse().unwrap()).collect();
            let length = usize::from(numbers.pop().unwrap());
            (Grid::new(Shape::new(side, side).unwrap(), &numbers).unwrap(), length)
        };
        let (boards, lengths): (Vec<_>, Vec<_>) = fs::read_to_string(file).unwrap().lines().map(parse).unzip();
        Some((Set::new(side, boards), mean(&lengths)))
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("boards")
    }

    fn name(&self, effort: u8) -> String {
        format!("{} of {side}x{side}, effort {effort}", self.boards.len(), side = self.side)
    }

    fn command(&self, effort: u8) -> Command {
        tilebase(&["solve", "--effort", &effort.to_string()], self.file())
    }

    fn solve(&self, command: &mut Command) -> Solved {
        let (paths, time) = self.run(command);
        Solved { mean_length: self.replay(&paths), time }
    }

    /// The mean length of the paths.
    fn replay(&self, paths: &str) -> f64 {
        for (mut board, path) in self.boards.iter().cloned().zip(paths.lines()) {
            path.chars().for_each(|letter| _ = board.slide(Move::ALL["udlr".find(letter).unwrap()]).unwrap());
            assert!(board == Grid::standard(board.shape()), "a path misses the goal");
        }
        mean(&paths.lines().map(str::len).collect::<Vec<_>>())
    }

    /// The baseline at width 10,000. Its mean leaves out the boards on which it gave up.
    fn baseline(&self) -> Solved {
        let mut program = baseline::compiled("beam", &[&format!("-DN={}", self.side)]);
        let (lengths, time) = self.run(program.arg("10000").stdin(File::open(self.file()).unwrap()));
        let lengths: Vec<usize> = lengths.lines().map(|line| line.parse().unwrap()).filter(|&it| it > 0).collect();
        Solved { mean_length: mean(&lengths), time }
    }

    fn run(&self, command: &mut Command) -> (String, Duration) {
        let start = Instant::now();
        let lines = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert_eq!(lines.lines().count(), self.boards.len(), "{command:?} failed");
        (lines, start.elapsed() / self.boards.len() as u32)
    }
}

fn mean(lengths: &[usize]) -> f64 {
    lengths.iter().sum::<usize>() as f64 / lengths.len() as f64
}

fn report_length(work: &str, ours: f64, reference_name: &str, reference: f64, most_ratio: f64) {
    let figure = format!("{:+.2}% moves", 100.0 * (ours / reference - 1.0));
    let verdict = verdict(ours <= reference * most_ratio, most_ratio);
    println!("  {work:<38}{ours:>9.2}  {reference_name:<16}{reference:>9.2}  {figure:<17}{verdict}");
}

pub fn run() {
    for (side, count, effort) in [(5, 100, 1), (7, 25, 1), (10, 5, 1)] {
        let set = Set::uniform(side, count);
        let name = set.name(effort) + ", one thread";
        let baseline = set.baseline();
        let ours = set.solve(set.command(effort).args(["--threads", "1"]));
        report_length(&name, ours.mean_length, "the baseline", baseline.mean_length, 1.0);
        report("", "the baseline", (ours.time, baseline.time), Target::Faster(5.0));
    }
    against_deepcubea(7, &[(5, 1.005), (6, 1.01), (7, 1.01)], Some(20.0));
    large();
    against_other_build();
}

/// On one thread. The builds take each board in turn, so that a busy spell of the machine slows both.
fn against_other_build() {
    const EFFORT: u8 = 7;
    let Some(other) = env::var_os("OTHER_BUILD") else { return skip("another build's beam", "OTHER_BUILD is not set") };
    let all = Set::uniform(7, 60);
    let mut means = [const { Solved { mean_length: 0.0, time: Duration::ZERO } }; 3];
    for board in &all.boards {
        let set = Set::new(all.side, vec![board.clone()]);
        let mut theirs = Command::new(&other);
        theirs.args(set.command(EFFORT).get_args());
        for (mean, mut command) in means.iter_mut().zip([set.command(EFFORT - 1), set.command(EFFORT), theirs]) {
            let Solved { mean_length, time } = set.solve(command.args(["--threads", "1"]));
            mean.mean_length += mean_length / all.boards.len() as f64;
            mean.time += time / all.boards.len() as u32;
        }
    }
    let [lower, ours, theirs] = means;
    let name = all.name(EFFORT) + ", one thread";
    report_length(&name, ours.mean_length, "the other build", theirs.mean_length, 1.0);
    report("", "the other build", (ours.time, theirs.time), Target::Faster(1.0));
    // Between two efforts, the length is taken to fall evenly with the logarithm of the time.
    let share = (lower.mean_length - theirs.mean_length) / (lower.mean_length - ours.mean_length);
    let time = lower.time.mul_f64(ours.time.div_duration_f64(lower.time).powf(share));
    report("to its mean length", "the other build", (time, theirs.time), Target::Faster(3.0));
}

/// On one thread. Effort 0 may take no longer after a walk than four times what it takes on shuffled boards.
fn large() {
    let solve = |set: &Set, effort| set.solve(set.command(effort).args(["--threads", "1"]));
    for (side, walk, count, effort, limit) in [
        (20, None, 10, 5, 8400.0),
        (100, None, 2, 3, 990_000.0),
        (20, Some(1000), 20, 2, 1000.0),
        (50, Some(1000), 20, 2, 1000.0),
        (50, Some(5000), 10, 2, 6000.0),
    ] {
        let set = Set::drawn(side, walk.map_or(Draw::Solvable, Draw::Walk), count);
        let (ours, walk) = (solve(&set, effort), walk.map_or(String::new(), |walk| format!(", walk {walk}")));
        let name = format!("{}{walk}, {:.2?}", set.name(effort), ours.time);
        report_length(&name, ours.mean_length, "the limit", limit, 1.0);
    }
    for (side, walk) in [(20, 1000), (51, 15_000), (100, 20_000), (100, 80_000)] {
        let [walked, shuffled] = [Draw::Walk(walk), Draw::Solvable].map(|draw| Set::drawn(side, draw, 4));
        let times = (solve(&walked, 0).time, solve(&shuffled, 0).time);
        report(&format!("{}, walk {walk}", walked.name(0)), "shuffled", times, Target::AtMost(4.0));
    }
}

pub fn highest() {
    against_deepcubea(9, &[(6, 1.0), (7, 1.0)], None);
}

/// `limits` has for each side the most length, and `most_time` the most time, both as ratios.
fn against_deepcubea(effort: u8, limits: &[(usize, f64)], most_time: Option<f64>) {
    for &(side, most_length) in limits {
        let Some((set, theirs)) = Set::public(side) else { return skip("DeepCubeA's boards", "DEEPCUBEA is not set") };
        let ours = set.solve(&mut set.command(effort));
        let name = format!("{}, {:.2?}", set.name(effort), ours.time);
        report_length(&name, ours.mean_length, "DeepCubeA", theirs, most_length);
        if let Some(limit) = most_time {
            report("", "the baseline", (ours.time, set.baseline().time), Target::AtMost(limit));
        }
    }
}

/// The mean length, processor time and peak memory of each effort, on one thread and by GNU time.
pub fn efforts() {
    for (side, count, highest) in [(5, 4, 9), (7, 2, 9), (20, 1, 9), (100, 1, 4)] {
        let set = Set::uniform(side, count);
        for effort in 0..=highest {
            let command = set.command(effort);
            let mut timed = Command::new("time");
            timed.args(["-f", "%U %S %M"]).arg(command.get_program()).args(command.get_args()).arg("--threads=1");
            let Ok(output) = timed.output() else { return skip("each effort", "GNU time is not on the PATH") };
            assert!(output.status.success(), "{timed:?} failed");
            let length = set.replay(&String::from_utf8(output.stdout).unwrap());
            let figures = String::from_utf8(output.stderr).unwrap();
            let figures: Vec<f64> = figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
            let (seconds, megabytes) = ((figures[0] + figures[1]) / count as f64, figures[2] / 1000.0);
            println!("  {:<38}{length:>9.1} moves{seconds:>9.3} s{megabytes:>6.0} MB", set.name(effort));
        }
    }
}
