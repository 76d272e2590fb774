//! A question from the fields of a CSV or JSON record.

use super::{
    Assembler, BoardError, Cause, Checked, Fault, Flag, Hint, Origin, Plan, Puzzle, Role, Rules, Shape, excerpt,
    folded, is_missing, stated, states_goal, trim_separators,
};

#[derive(Clone)]
pub struct Fields {
    pub plan: Plan,
    /// Whether an empty field of a board that has a column for each cell is the blank, as in a grid.
    pub empty_is_blank: bool,
}

impl Fields {
    /// `field` gives the text of each column in the plan, unless the record is malformed.
    #[inline(always)]
    pub fn hand_on<'t>(
        &self,
        field: Result<impl Fn(usize) -> &'t [u8], Box<Cause>>,
        origin: Origin<'_>,
        out: &mut Assembler<'_>,
    ) -> Result<(), Fault> {
        // In a closure, this would not be inlined.
        let puzzle = match field {
            Ok(field) => {
                if let Some(column) = self.plan.role {
                    out.name_next(Role::of_heading(&folded(trim_separators(field(column))), true), origin.line)?;
                }
                self.puzzle(&field, &out.rules)
            }
            Err(cause) => Err(cause),
        };
        let puzzle = puzzle.map_err(|cause| Fault { line: origin.line, cause });
        if out.options().pairs && self.plan.goal.is_none() {
            out.board(puzzle.map(|puzzle| puzzle.start), origin)
        } else {
            out.puzzle(puzzle, origin)
        }
    }

    #[inline(always)]
    fn puzzle<'t>(&self, field: &impl Fn(usize) -> &'t [u8], rules: &Rules<'_>) -> Result<Puzzle<'t>, Box<Cause>> {
        let start = match self.plan.sides[..] {
            [] => self.board(&self.plan.board, field, rules)?,
            _ => self.board_as_stated(field, rules)?,
        };
        for (column, cause) in &self.plan.rivals {
            if field(*column).len() >= start.shape.cells() && rules.field(field(*column)).is_ok() {
                return Err(cause.clone().into());
            }
        }
        let goal = match &self.plan.goal {
            Some(place) => Some(self.goal(place, field, rules, start.shape)?),
            None => None,
        };
        let mut puzzle = Puzzle { start, goal, answer: b"" };
        if !self.plan.late_goals.is_empty() {
            puzzle = self.with_late_goals(puzzle, field, rules)?;
        }
        let Some(answer) = self.plan.answer.map(field) else { return Ok(puzzle) };
        let answer = self.plan.claim.map(field).filter(|claim| answer.is_empty() && claim == b"-1").unwrap_or(answer);
        if let Some((Flag::EstimateColumn, _)) = rules.options.answer_column {
            estimate(answer).ok_or_else(|| Cause::Estimate(excerpt(answer)))?;
        }
        // A JSON string with no escape still has its quotes.
        let answer = match answer {
            [b'"', text @ .., b'"'] if !text.contains(&b'"') => text,
            _ => answer,
        };
        Ok(Puzzle { answer, ..puzzle })
    }

    /// The board of a record that may state its shape.
    #[inline(never)]
    fn board_as_stated<'t>(
        &self,
        field: &impl Fn(usize) -> &'t [u8],
        rules: &Rules<'_>,
    ) -> Result<Checked, Box<Cause>> {
        let shapes = || self.plan.sides.iter().filter_map(|sides| sides.shape(field));
        let fits = |&shape: &Shape| match self.plan.board[..] {
            [column] => rules.at(shape).cells(field(column)).count == shape.cells(),
            _ => self.plan.board.len() == shape.cells(),
        };
        let differs = |stated, shape| Cause::TwoShapes { stated, shape, may_differ: rules.has_own_size() }.into();
        let board = match (rules.shape(), shapes().filter(|&it| Some(it) != rules.shape()).find(fits)) {
            (Some(shape), Some(stated)) => return Err(differs(stated, shape)),
            (None, Some(stated)) => self.board(&self.plan.board, field, &rules.at(stated))?,
            (_, None) => self.board(&self.plan.board, field, rules)?,
        };
        stated::rival(shapes(), board.shape).map_or(Ok(board.clone()), |stated| Err(differs(stated, board.shape)))
    }

    #[inline(never)]
    fn with_late_goals<'t>(
        &self,
        mut puzzle: Puzzle<'t>,
        field: &impl Fn(usize) -> &'t [u8],
        rules: &Rules<'_>,
    ) -> Result<Puzzle<'t>, Box<Cause>> {
        let shape = puzzle.start.shape;
        let rules = if rules.shape().is_some() { rules } else { &rules.at(shape) };
        for &column in self.plan.late_goals.iter().filter(|&&column| states_goal(field(column), rules)) {
            // Under `--pairs`, the records so far were paired with each other.
            if rules.options.pairs && self.plan.goal.is_none() {
                return Err(Cause::SecondGoal.into());
            }
            puzzle.add_goal(self.goal(&[column], field, rules, shape)?)?;
        }
        Ok(puzzle)
    }

    fn goal<'t>(
        &self,
        place: &[usize],
        field: &impl Fn(usize) -> &'t [u8],
        rules: &Rules<'_>,
        shape: Shape,
    ) -> Result<Checked, Box<Cause>> {
        let rules = if rules.shape().is_some() { rules } else { &rules.at(shape) };
        let goal = match *place {
            [column] => rules.goal(field(column), shape),
            _ => self.board(place, field, rules),
        };
        goal.map_err(|cause| Cause::InGoal(cause).into())
    }

    #[inline(always)]
    fn board<'t>(
        &self,
        place: &[usize],
        field: &impl Fn(usize) -> &'t [u8],
        rules: &Rules<'_>,
    ) -> Result<Checked, Box<Cause>> {
        if let [column] = *place {
            return rules.field(field(column));
        }
        let shape = rules.shape().unwrap_or(self.plan.shape);
        let (mut few, mut many) = ([0; Checked::SMALL], Vec::new());
        if place.len() > few.len() {
            many.resize(place.len(), 0);
        }
        let tiles = few.get_mut(..place.len()).unwrap_or(&mut many);
        let spelling = &rules.options.spelling();
        for (tile, &column) in tiles.iter_mut().zip(place) {
            *tile = match field(column) {
                [digit @ b'0'..=b'9'] if spelling.blank.is_none() => (digit - b'0').into(),
                text if self.empty_is_blank && text.trim_ascii().is_empty() => 0,
                text => spelling
                    .tile(trim_separators(text), shape)
                    .map_err(|error| cell_cause(error, shape, place, field, rules))?,
            };
        }
        let is_empty = |&column: &usize| field(column).trim_ascii().is_empty();
        Ok(Checked::new(shape, tiles).map_err(|error| match place.iter().any(is_empty) {
            true => cell_cause(error, shape, place, field, rules),
            false => Cause::Board(error),
        })?)
    }
}

#[cold]
fn cell_cause<'t>(
    error: BoardError,
    shape: Shape,
    place: &[usize],
    field: &impl Fn(usize) -> &'t [u8],
    rules: &Rules<'_>,
) -> Cause {
    let cells: Vec<&[u8]> = place.iter().map(|&column| field(column)).collect();
    let is_lost =
        |cell: &&[u8]| is_missing(cell) && rules.options.spelling().tile(trim_separators(cell), shape).is_err();
    match rules.cause(error, &cells.join(&b' ')) {
        _ if cells.iter().all(|cell| is_missing(cell)) => Cause::Missing,
        Cause::Hinted(_, Hint::NameBlank) if cells.iter().any(is_lost) => Cause::MissingCell(Hint::NameBlank),
        _ if cells.iter().any(is_lost) => Cause::MissingCell(Hint::FillCells),
        cause => cause,
    }
}

/// A number, which may have a decimal comma.
pub fn estimate(text: &[u8]) -> Option<f64> {
    let text = str::from_utf8(trim_separators(text)).ok()?;
    text.parse().or_else(|_| text.replacen(',', ".", 1).parse()).ok()
}
