//! One run's input, the output that it should give, and the marking of what it gave.

use anyhow::Result;
use tilebase::{Engine, Grid, Move};

use super::{
    super::presets::{Accepts, Framing, Preset},
    cases::Case,
};
use crate::write::output::counted;

pub struct Paper<'a> {
    preset: &'a Preset,
    cases: &'a [Case],
    paths: Vec<Option<Vec<Move>>>,
}

impl<'a> Paper<'a> {
    pub fn new(engine: &Engine<'_>, preset: &'a Preset, cases: &'a [Case]) -> Result<Paper<'a>> {
        let order = preset.order.parse()?;
        let solve = |case: &Case| Ok(engine.solutions(&case.start, &case.goal, order)?.next().transpose()?);
        Ok(Paper { preset, cases, paths: cases.iter().map(solve).collect::<Result<_>>()? })
    }

    pub fn input(&self) -> String {
        let mut input = if self.preset.counted { format!("{}\n", self.cases.len()) } else { String::new() };
        for case in self.cases {
            input += &lay_out(&case.start, &self.preset.layout);
            if self.preset.goal.is_none() {
                input += &lay_out(&case.goal, &self.preset.layout);
            }
        }
        input
    }

    pub fn expected(&self) -> String {
        (0..self.cases.len()).map(|index| self.answer(index)).collect::<Vec<_>>().join(self.preset.between_cases)
    }

    /// What else would pass, as words to put after "expected".
    pub fn alternatives(&self) -> String {
        match self.preset.accepts {
            _ if self.paths.iter().all(Option::is_none) => String::new(),
            Accepts::Exact => String::new(),
            Accepts::Shortest => ", or any other shortest path".into(),
            Accepts::Within(usize::MAX) => ", or any other path".into(),
            Accepts::Within(moves) => format!(", or any other path of up to {moves} moves"),
        }
    }

    /// Says what is wrong, if anything. As on the judges, spaces at a line's end and empty last lines don't count.
    pub fn mark(&self, output: &str) -> Result<(), String> {
        let mut lines = output.lines().map(str::trim_ascii_end);
        let mut next_line = || lines.next().unwrap_or("");
        for (index, path) in self.paths.iter().enumerate() {
            let place = if self.cases.len() > 1 { format!(" to case {} of this input", index + 1) } else { "".into() };
            if index > 0 && !self.preset.between_cases.lines().all(|line| line == next_line()) {
                return Err(format!("wrong answer{place}: an empty line must come before it"));
            }
            match path {
                Some(shortest) if self.preset.accepts != Accepts::Exact => {
                    let marked = self.mark_path(next_line(), &self.cases[index], shortest.len());
                    marked.map_err(|reason| format!("wrong answer{place}: {reason}"))?;
                }
                _ if self.answer(index).lines().all(|line| line == next_line()) => {}
                _ => return Err(format!("wrong answer{place}")),
            }
        }
        if lines.all(str::is_empty) { Ok(()) } else { Err("wrong answer: more output than was asked for".into()) }
    }

    /// A judge takes nothing but the problem's own letters, so this is stricter than `check`.
    fn mark_path(&self, line: &str, case: &Case, least: usize) -> Result<(), String> {
        let (letters, listed) =
            if self.preset.solved.contains("{PATH}") { ("UDLR", "U, D, L and R") } else { ("udlr", "u, d, l and r") };
        if line == self.preset.unsolvable.trim_end() {
            return Err("the board is solvable".into());
        }
        let directions: Option<Vec<Move>> = line.chars().map(|letter| Some(Move::ALL[letters.find(letter)?])).collect();
        let directions = directions.ok_or_else(|| format!("a path has only the letters {listed}"))?;
        let mut board = case.start.clone();
        for (number, &direction) in (1..).zip(&directions) {
            board.slide(direction).ok_or_else(|| format!("move {number} takes the blank off the board"))?;
        }
        let most = if let Accepts::Within(most) = self.preset.accepts { most } else { least };
        if board != case.goal {
            Err("the path does not end at the goal".into())
        } else if directions.len() > most {
            Err(format!("the path has {}, but may have only {most}", counted(directions.len() as u64, "move")))
        } else {
            Ok(())
        }
    }

    fn answer(&self, index: usize) -> String {
        let answer = match &self.paths[index] {
            Some(path) => {
                let letters: String = path.iter().map(|direction| direction.letter()).collect();
                (self.preset.solved.replace("{path}", &letters))
                    .replace("{PATH}", &letters.to_uppercase())
                    .replace("{distance}", &path.len().to_string())
                    .replace("{steps}", &(path.len() + 1).to_string())
            }
            None => self.preset.unsolvable.into(),
        };
        answer.replace("{case}", &(index + 1).to_string())
    }
}

fn lay_out(board: &Grid, layout: &Framing) -> String {
    let cell = |&tile: &u16| if tile == 0 { layout.blank.into() } else { tile.to_string() };
    let row = |cells: &[u16]| cells.iter().map(cell).collect::<Vec<_>>().join(layout.between_cells);
    let rows: Vec<String> = board.tiles().chunks(board.shape().columns()).map(row).collect();
    [layout.before, &rows.join(layout.between_rows), layout.after].concat()
}
