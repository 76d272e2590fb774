//! A known path with steps, glosses and labels around its moves gets the plain path's grade, or is unreadable.

use std::cell::Cell;

use proptest::{prelude::*, sample::select};
use tilebase::{Board, Engine, Move, Reading, Solver};

use crate::common::board;

// `N` stands for a number, and `G` for moves in another spelling.
const LABELS: &[&str] = &["", "Solution: ", "## Moves\n", "**Answer:**\n", "Path (N moves):\n", "N\n"];
const STEPS: &[&str] = &["", "", "- ", "N. ", "N) ", "(N) ", "Step N: "];
const LOOSE_STEPS: &[&str] = &["N - ", "N\t", "#N ", "Move N - ", "| N | "];
const GLOSSES: &[&str] = &["", "", " (G)", " [G]", "(G)", " - G", "/G", " | G", " = G", ": G", " -> G", " G", ", G"];
const JOINTS: &[&str] = &["\n", "\r\n", "\n\n", ", ", "; ", ", then "];
const ENDINGS: &[&str] = &["", "", "\n\nG", "\nG", " (G)", "\n\nSo: G"];
/// The blank's direction as a word, a letter or an arrow, and the tile with its own.
const SPELLINGS: &[&str] = &["W", "L", "A", "move W", "**W**", "blank W", "tile T O"];

fn spell(spelling: &str, (direction, tile): (Move, u8)) -> String {
    let word = |direction| ["up", "down", "left", "right"][direction as usize];
    let spelled = |symbol| match symbol {
        'W' => word(direction).into(),
        'O' => word(direction.opposite()).into(),
        'L' => direction.to_string().to_uppercase(),
        'A' => ["↑", "↓", "←", "→"][direction as usize].into(),
        'T' => tile.to_string(),
        other => other.to_string(),
    };
    spelling.chars().map(spelled).collect()
}

fn kind(spelling: &str) -> &str {
    if spelling.contains('W') { "W" } else { spelling }
}

fn is_beside_blank(board: Board, tile: u8) -> bool {
    Move::ALL.into_iter().filter_map(|direction| board.slide(direction)).any(|next| next.cells()[board.blank()] == tile)
}

#[test]
fn a_decorated_path_has_the_plain_grade_or_is_unreadable() {
    let goal = board("123456780");
    let (engine, solver) = (Engine::default(), Solver::new(&goal).unwrap());
    let walk = prop::collection::vec(select(&Move::ALL[..]), 1..10);
    let frame = (select(LABELS), select([STEPS, LOOSE_STEPS].concat()), select(JOINTS), select(ENDINGS));
    let spellings = (select(SPELLINGS), select(GLOSSES), select(SPELLINGS), select(&SPELLINGS[..2]));
    let (cases, read) = (4000, Cell::new(0));
    proptest!(crate::seeded(cases), |(walk in walk, is_cut: bool, frame in frame, spellings in spellings)| {
        let ((label, step, joint, ending), (spelling, gloss, respelling, restated)) = (frame, spellings);
        let start = walk.into_iter().fold(goal, |board, direction| board.slide(direction).unwrap_or(board));
        let mut now = start;
        let mut moves = Vec::new();
        for &direction in solver.solve(&start).unwrap().unwrap().iter() {
            let before = now;
            now = before.slide(direction).unwrap();
            moves.push((direction, now.cells()[before.blank()]));
        }
        moves.truncate(moves.len().saturating_sub(is_cut.into()));

        // Some texts are by rights those of another path: `down, down`, `Right, →` and `1 - left`.
        let is_bare = !gloss.is_empty() && !gloss.contains(['(', '[']);
        let is_list = is_bare && kind(spelling) == kind(respelling) || gloss == ", G" && moves.len() == 1;
        if moves.is_empty() || is_list || LOOSE_STEPS.contains(&step) && is_beside_blank(start, 1) {
            return Ok(());
        }
        let first_spelling = if spelling == "A" && gloss == " G" { respelling } else { spelling };
        let ending = if kind(first_spelling) == restated && !ending.contains('(') { "" } else { ending };

        let item = |(index, &it): (usize, _)| {
            step.replace('N', &(index + 1).to_string()) + &spell(spelling, it) + &gloss.replace('G', &spell(respelling, it))
        };
        let all = |spelling| moves.iter().map(|&it| spell(spelling, it)).collect::<Vec<_>>();
        let text = label.replace('N', &moves.len().to_string())
            + &moves.iter().enumerate().map(item).collect::<Vec<_>>().join(joint)
            + &ending.replace('G', &all(restated).join(" "));
        let check = |text: &str| engine.check(&start.into(), &goal.into(), text, &Reading::Blank.into()).unwrap();
        let grade = check(&text);
        if grade.unreadable.is_none() {
            read.set(read.get() + 1);
            prop_assert_eq!(grade, check(&all("L").concat()), "{:?}", text);
        }
    });
    assert!(read.get() > cases / 5, "only {} were read", read.get());
}
