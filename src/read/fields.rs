//! A question from the fields of a CSV or JSON record.

use super::{
    Assembler, BoardError, Cause, Checked, Fault, Flag, Hint, Origin, Plan, Puzzle, Role, Rules, Shape, add_goal,
    estimate, excerpt, folded, is_missing, rival, states_goal, trim_separators,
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
                Record { plan: &self.plan, empty_is_blank: self.empty_is_blank, field }.puzzle(&out.rules)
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
}

struct Record<'p, F> {
    plan: &'p Plan,
    empty_is_blank: bool,
    field: F,
}

impl<'t, F: Fn(usize) -> &'t [u8]> Record<'_, F> {
    #[inline(always)]
    fn puzzle(&self, rules: &Rules<'_>) -> Result<Puzzle<'t>, Box<Cause>> {
        let Record { plan, field, .. } = self;
        let start = if plan.sides.is_empty() { self.board(&plan.board, rules)? } else { self.board_as_stated(rules)? };
        for (column, cause) in &plan.rivals {
            if field(*column).len() >= start.shape.cells() && rules.field(field(*column)).is_ok() {
                return Err(cause.clone().into());
            }
        }
        let mut goal = match &plan.goal {
            Some(place) => Some(self.goal(place, start.shape, rules)?),
            None => None,
        };
        if !plan.late_goals.is_empty() {
            goal = self.with_late_goals(goal, &rules.at(start.shape))?;
        }
        let Some(answer) = plan.answer.map(field) else { return Ok(Puzzle { start, goal, answer: b"" }) };
        let answer = plan.claim.map(field).filter(|claim| answer.is_empty() && claim == b"-1").unwrap_or(answer);
        if let Some((Flag::EstimateColumn, _)) = rules.options.answer_column {
            estimate(answer).ok_or_else(|| Cause::Estimate(excerpt(answer)))?;
        }
        // A JSON string with no escape still has its quotes.
        let answer = match answer {
            [b'"', text @ .., b'"'] if !text.contains(&b'"') => text,
            _ => answer,
        };
        Ok(Puzzle { start, goal, answer })
    }

    /// The board of a record that may state its shape.
    #[inline(never)]
    fn board_as_stated(&self, rules: &Rules<'_>) -> Result<Checked, Box<Cause>> {
        let (place, shapes) = (&self.plan.board, || self.plan.sides.iter().filter_map(|it| it.shape(&self.field)));
        let fits = |&shape: &Shape| match place[..] {
            [column] => rules.at(shape).cells((self.field)(column)).count == shape.cells(),
            _ => place.len() == shape.cells(),
        };
        let differs = |stated, shape| Cause::TwoShapes { stated, shape, may_differ: rules.has_own_size() }.into();
        let board = match (rules.shape(), shapes().filter(|&it| Some(it) != rules.shape()).find(fits)) {
            (Some(shape), Some(stated)) => return Err(differs(stated, shape)),
            (None, Some(stated)) => self.board(place, &rules.at(stated))?,
            (_, None) => self.board(place, rules)?,
        };
        rival(shapes(), board.shape).map_or(Ok(board.clone()), |stated| Err(differs(stated, board.shape)))
    }

    fn goal(&self, place: &[usize], shape: Shape, rules: &Rules<'_>) -> Result<Checked, Box<Cause>> {
        let rules = if rules.shape().is_some() { rules } else { &rules.at(shape) };
        let goal = match *place {
            [column] => rules.goal((self.field)(column)),
            _ if rules.options.open_goal.is_some() => Err(Cause::NotTheTables.into()),
            _ => self.board(place, rules),
        };
        goal.map_err(|cause| Cause::InGoal(cause).into())
    }

    #[inline(never)]
    fn with_late_goals(&self, mut goal: Option<Checked>, rules: &Rules<'_>) -> Result<Option<Checked>, Box<Cause>> {
        for &column in self.plan.late_goals.iter().filter(|&&column| states_goal((self.field)(column), rules)) {
            // In pairs, the records so far were paired with each other.
            if rules.options.pairs && goal.is_none() {
                return Err(Cause::SecondGoal.into());
            }
            add_goal(&mut goal, self.goal(&[column], rules.assumed_shape(), rules)?)?;
        }
        Ok(goal)
    }

    #[inline(always)]
    fn board(&self, place: &[usize], rules: &Rules<'_>) -> Result<Checked, Box<Cause>> {
        let field = &self.field;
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
                text => {
                    spelling.tile(trim_separators(text), shape).map_err(|it| self.cause(it, shape, place, rules))?
                }
            };
        }
        let has_empty = || place.iter().any(|&column| field(column).trim_ascii().is_empty());
        let cause = |error| if has_empty() { self.cause(error, shape, place, rules) } else { Cause::Board(error) };
        Ok(Checked::new(shape, tiles).map_err(cause)?)
    }

    /// Why columns of one cell each make no board.
    #[cold]
    fn cause(&self, error: BoardError, shape: Shape, place: &[usize], rules: &Rules<'_>) -> Cause {
        let cells: Vec<&[u8]> = place.iter().map(|&column| (self.field)(column)).collect();
        let is_lost =
            |cell: &&[u8]| is_missing(cell) && rules.options.spelling().tile(trim_separators(cell), shape).is_err();
        match rules.cause(error, &cells.join(&b' ')) {
            _ if cells.iter().all(|cell| is_missing(cell)) => Cause::Missing,
            Cause::Hinted(_, Hint::NameBlank) if cells.iter().any(is_lost) => Cause::MissingCell(Hint::NameBlank),
            _ if cells.iter().any(is_lost) => Cause::MissingCell(Hint::FillCells),
            cause => cause,
        }
    }
}
