//! Numbers around a solution's moves: statistics, counts, runs and coordinates.

use tilebase::{Engine, Grid, Reading};

#[track_caller]
fn all_start(expected: &str, start: &str, reading: Reading, texts: &[&str]) {
    let start: Grid = start.parse().unwrap();
    let (engine, goal) = (Engine::default(), Grid::standard(start.shape()));
    let lines =
        texts.iter().map(|text| (text, engine.check(&start, &goal, text, &reading.into()).unwrap().to_string()));
    assert_eq!(lines.filter(|(_, line)| !line.starts_with(expected)).collect::<Vec<_>>(), []);
}

const TWO_AWAY: &str = "123406758";

#[test]
fn statistics_are_passed_over_in_every_reading() {
    let lines = [
        "Nodes: 214",
        "nodesExpanded = 7",
        "Expanded 1,024 nodes in 1.5e-3 s",
        "0.031 seconds",
        "Time: 0:00:01.2, memory: 12MB",
        "Max queue length: 5",
        "Cost: 8",
        "No. of moves: 2",
        "Solved in 2 steps and 3 ms.",
        "**Path length:** 2",
    ];
    for line in lines {
        for moves in ["DR", "Path: up, left", "5\n8", "123456708\n123456780"] {
            let texts = [
                format!("{line}\n{moves}"),
                format!("{moves}\n\n{line}\n"),
                format!("Result:\n{line}\n{moves}\n{line}"),
            ];
            all_start("optimal 2", TWO_AWAY, Reading::Auto, &texts.each_ref().map(String::as_str));
        }
    }
    all_start("optimal 2", TWO_AWAY, Reading::Blank, &["DR\nDuplicates: 3", "DR\nExit code: -1"]);
    all_start(
        "optimal claim",
        "213456780",
        Reading::Auto,
        &["Output: -1\nNodes: 181440", "Time: 3 s\nSolvable: false"],
    );
    all_start("optimal 0", "123456780", Reading::Auto, &["Path: []\nNodes: 1", "Moves: 0\nNodes: 1"]);
}

#[test]
fn no_move_claim_or_count_is_passed_over_as_a_statistic() {
    let texts = [
        "DR\nOutput: -1",
        "Output: -1\n5 8",
        "DR\nUp: 1",
        "DR\n2 times",
        "DR\nNo solution after 9 nodes",
        "1. D\n2. R\n3. Upp",
        "5 8\nswap 6",
        "123456708\nGoal: 123456780",
        "D\nNodes: 3\nR",
        "DR\nSteps: 3",
        "numMoves: 3\nDR",
        "Moves: 2\nDR\nSolved in 3 moves",
        "Solved in 3 steps: 5 8",
        "5 8, moves: 2",
        "Nodes: 214",
        "Cost: 2\nTime: 5",
    ];
    all_start("unreadable", TWO_AWAY, Reading::Auto, &texts);
    all_start("unreadable", "123456780", Reading::Auto, &["Nodes: 1\n0.1 seconds"]);
}

#[test]
fn counts_and_coordinates_are_no_tiles() {
    let texts = ["2 D R", "5 up left", "2D R", "3 R2D", "2 blank down right", "2,1;2,2", "2-1/2-2", "2,1 2,2", "3,2"];
    all_start("unreadable", TWO_AWAY, Reading::Auto, &texts);
    all_start("unreadable", "012453786", Reading::Auto, &["1,2;2,1"]);
    all_start("optimal", "123456708", Reading::Auto, &["8 left", "8 left (R)", "Moves: 8", "Solved in 1 step: 8"]);
}

#[test]
fn a_run_has_any_length() {
    let start = "0 1 2 3 4 5 6 7 8 9 10 11/13 14 15 16 17 18 19 20 21 22 23 12";
    all_start("optimal 12", start, Reading::Blank, &["R11D", "right11, down", "12 moves: r10 r d"]);
    all_start("illegal 12 moves; the least is 12; move 12 ", start, Reading::Blank, &["R12"]);
    all_start("illegal 4000000001 moves; the least is 2; move 3 ", TWO_AWAY, Reading::Blank, &["DR4000000000"]);
    all_start("illegal", TWO_AWAY, Reading::Blank, &[&format!("R{}", "9".repeat(50))]);
}
