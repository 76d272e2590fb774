//! The library's batch call and generator, and the Python package over them.

use std::{collections::VecDeque, env, hint::black_box, ops::ControlFlow, process::Command, time::Duration};

use tilebase::{Board, Engine, Size, Solver, TableFile, internal::Kernel};

use crate::{
    boards::{MILLION, shuffled},
    measure::{self, Target, in_turns, report, skip},
};

const SIZE: Size = Size::EIGHT_PUZZLE;

pub fn run() {
    let goal = Board::standard(SIZE);
    let generate = || TableFile::generate(&goal.into(), None, |_| ControlFlow::Continue(())).unwrap();
    let table = generate();
    batch("batch of a million", &table, Kernel::best(), Target::AtMost(5.0));
    Kernel::all().for_each(|kernel| batch(&format!("the same, {kernel:?}"), &table, kernel, Target::None));

    assert_eq!(queue_search(&goal), payload(&table));
    let times = in_turns(51, || drop(black_box(generate())), || drop(black_box(queue_search(black_box(&goal)))));
    report("generate 3x3 in memory", "queue search", times, Target::Faster(2.0));
}

/// Against loads from the same table at ranks that are already known.
pub fn batch(work: &str, table: &TableFile, kernel: Kernel, target: Target) {
    let engine = Engine::default().with_file(table.clone());
    let (solver, entries) = (engine.solver(table.goal()).unwrap(), payload(table));
    let boards: Vec<Board> = shuffled(solver.goal().size()).take(MILLION).collect();
    let cells: Vec<u8> = boards.iter().flat_map(Board::cells).copied().collect();
    let ranks: Vec<u32> = boards.iter().map(Board::rank).collect();
    let (mut answers, mut loaded) = (vec![0; MILLION], vec![0; MILLION]);
    let times = in_turns(
        51,
        || solver.distances_by(kernel, black_box(&cells), &mut answers).unwrap(),
        || loaded.iter_mut().zip(black_box(&ranks)).for_each(|(entry, &rank)| *entry = entries[rank as usize] as i8),
    );
    assert_eq!(answers, loaded);
    report(work, "bare loads", times, target);
}

fn payload(table: &TableFile) -> &[u8] {
    &table.as_bytes()[64..][..Size::try_from(table.goal().shape()).unwrap().ranks() as usize]
}

/// The plain way: a queue of boards, and a Lehmer rank for each neighbour.
fn queue_search(goal: &Board) -> Vec<u8> {
    let rank = |cells: &[u8; 9]| {
        (0..9).fold(0, |rank, at| rank * (9 - at) + cells[at..].iter().filter(|&&later| later < cells[at]).count())
    };
    let start: [u8; 9] = goal.cells().try_into().unwrap();
    let mut distances = vec![0xFF; 362_880];
    distances[rank(&start)] = 0;
    let mut queue = VecDeque::from([(start, goal.blank(), 0)]);
    while let Some((cells, blank, distance)) = queue.pop_front() {
        let moves = [(blank >= 3, -3), (blank < 6, 3), (blank % 3 > 0, -1), (blank % 3 < 2, 1)];
        for (_, step) in moves.into_iter().filter(|&(is_legal, _)| is_legal) {
            let (mut next, target) = (cells, blank.wrapping_add_signed(step));
            next.swap(blank, target);
            let entry = &mut distances[rank(&next)];
            if *entry == 0xFF {
                *entry = distance + 1;
                queue.push_back((next, target, distance + 1));
            }
        }
    }
    distances
}

pub fn python() {
    let work = "distances() on a million";
    let interpreter = env::var_os("PYTHON").unwrap_or("python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/python/benches/time_distances.py");
    let solver = Solver::new(&Board::standard(SIZE)).unwrap();
    let cells: Vec<u8> = shuffled(SIZE).take(MILLION).flat_map(|board| board.cells().to_vec()).collect();
    let mut answers = vec![0; MILLION];

    let mut rounds = [const { Vec::new() }; 3];
    for _ in 0..5 {
        let Some(output) =
            Command::new(&interpreter).arg(script).output().ok().filter(|output| output.status.success())
        else {
            return skip(work, "run `pip install ./python`, or set PYTHON to an interpreter that has it");
        };
        let rust = (0..21).map(|_| measure::time(|| solver.distances(black_box(&cells), &mut answers).unwrap()));
        let printed = String::from_utf8(output.stdout).unwrap();
        let times = printed.split_whitespace().map(|seconds| Duration::from_secs_f64(seconds.parse().unwrap()));
        rounds
            .iter_mut()
            .zip(times.chain([measure::median(rust.collect())]))
            .for_each(|(round, time)| round.push(time));
    }
    let [ours, numpy, rust] = rounds.map(measure::median);
    report(work, "Rust batch", (ours, rust), Target::AtMost(1.5));
    report(work, "NumPy rank", (ours, numpy), Target::Faster(20.0));

    let output = Command::new(&interpreter).arg(script.replace("time_distances", "time_training")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let times: Vec<_> =
        printed.split_whitespace().map(|seconds| Duration::from_secs_f64(seconds.parse().unwrap())).collect();
    report("optimal_moves() on a million", "distances()", (times[0], times[1]), Target::AtMost(6.0));
    report("sample()", "distance()", (times[2], times[3]), Target::AtMost(10.0));

    let work = "optimal_moves() on 1,000 4x4";
    let Some(other) = env::var_os("OTHER_PYTHON") else { return skip(work, "OTHER_PYTHON is not set") };
    let script = script.replace("time_distances", "time_fifteen");
    let run = |interpreter| {
        let printed = String::from_utf8(Command::new(interpreter).arg(&script).output().unwrap().stdout).unwrap();
        let (seconds, digest) = printed.split_once(' ').unwrap();
        (Duration::from_secs_f64(seconds.parse().unwrap()), digest.to_owned())
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..5).map(|_| (run(&interpreter), run(&other))).unzip();
    assert_eq!(ours[0].1, theirs[0].1, "the moves differ");
    let [ours, theirs] = [ours, theirs].map(|runs| measure::median(runs.into_iter().map(|run| run.0).collect()));
    // The target is for the build of 9bc4653.
    report(work, "the other build", (ours, theirs), Target::Faster(2.5));
}
