//! Boards that are given as command-line arguments, whole or cell by cell.

use std::ffi::OsString;

use super::{
    Assembler, BoardError, Cause, Fault, Grid, Labelled, Origin, Parser, ReadOptions, Rules, Shape, square_side,
};

/// The board that a goal's text spells, at the shape that it shows unless one is given.
pub fn goal(text: &str, options: &ReadOptions<'_>) -> Result<Grid, BoardError> {
    let rules = Rules::new(options);
    let labelled = Labelled::split(text.as_bytes(), &rules);
    rules.lone_board(&if text.contains(['?', '？']) { options.goal_cells(labelled.rest) } else { labelled.cells })
}

impl Parser<'_> {
    /// How many of the first arguments make a valid board, or both boards of a pair. If they do so only at the shape of
    /// the board before them, that shape is settled.
    pub fn board_len(&mut self, arguments: &[OsString]) -> Option<usize> {
        self.out.reopen();
        let Assembler { rules, last_shape, .. } = &mut self.out;
        valid_len(arguments, rules).or_else(|| {
            let shape = last_shape.filter(|_| rules.shape().is_none())?;
            valid_len(arguments, &rules.at(shape)).inspect(|_| rules.settle(shape))
        })
    }

    /// How many of the first arguments are meant as one board, though they are none.
    pub fn bad_board_len(&self, arguments: &[OsString]) -> usize {
        let is_cell = |text: &&OsString| text.len() <= 4 && text.to_str().is_some_and(|it| it.parse::<u16>().is_ok());
        match arguments.iter().take_while(is_cell).count() {
            cells if self.shape().is_none() && square_side(cells + 1).is_some() => cells,
            _ => bare_len(arguments, &self.out.rules).max(1),
        }
    }

    /// Reads the arguments as one record, good or bad. With none, it refuses a start that has no goal after it.
    pub fn read_arguments(&mut self, arguments: &[OsString]) {
        let result = if arguments.is_empty() { self.out.finish_pair(None) } else { read(arguments, &mut self.out) };
        self.stop_at(result);
    }
}

fn valid_len(arguments: &[OsString], rules: &Rules<'_>) -> Option<usize> {
    let is_valid = |&count: &usize| rules.is_valid(&Labelled::split(&joined(&arguments[..count]), rules).cells);
    let larger = (rules.assumed_shape().rows() + 1..).map_while(|side| Shape::new(side, side).ok());
    let possible = larger.take_while(|shape| rules.shape().is_none() && shape.rows() <= arguments.len());
    [1, bare_len(arguments, rules)]
        .into_iter()
        .chain(possible.map(|it| bare_len(arguments, &rules.at(it))))
        .find(is_valid)
}

/// How many of the first arguments are bare cells, or rows, of one board.
fn bare_len(arguments: &[OsString], rules: &Rules<'_>) -> usize {
    let shape = rules.assumed_shape();
    let run_of = |width: usize| {
        let is_part = |argument: &&OsString| {
            let text = argument.as_encoded_bytes();
            let part = rules.cells(text);
            part.count == width && part.fault.is_none() || width == 1 && text.len() == 1 && text != b"-"
        };
        arguments.iter().take(shape.cells() / width).take_while(is_part).count()
    };
    run_of(1).max(run_of(shape.columns()))
}

fn read(arguments: &[OsString], out: &mut Assembler<'_>) -> Result<(), Fault> {
    let text = joined(arguments);
    let labelled = Labelled::split(&text, &out.rules);
    if let Some(flag) = out.options().field_flags().next() {
        let board = out.rules.board(&labelled.cells);
        return Err(board.map_or_else(Cause::Board, |_| Cause::NoFields(flag)).at(None));
    }
    out.label(&labelled, None)?;
    out.rules.lone_board(&labelled.cells).iter().for_each(|board| out.rules.settle(board.shape()));
    out.boards(labelled.rest, &labelled.cells, Origin::default())
}

fn joined(arguments: &[OsString]) -> Vec<u8> {
    arguments.iter().map(|argument| argument.as_encoded_bytes()).collect::<Vec<_>>().join(&b' ')
}
