//! What an input states outside of its records: in titles, comments, labels and a count.

use super::{
    Cause, Fault, Grid, Hint, ReadOptions, Role, Rules, Shape, estimate, excerpt, folded, holds_board, names, rival,
    trim_separators,
};

#[derive(Clone, Default)]
pub struct Stated {
    pub shapes: Vec<Shape>,
    /// The input's records before the latest shape.
    shapes_since: u64,
    /// How often the shapes have changed.
    pub changes: u64,
    /// As it was written, with its line.
    pub goal: Option<(String, u64)>,
    /// What the next board is called, and in which line.
    pub role: Option<(Role, Option<u64>)>,
    /// Whether any of these was stated, so that each record must be held against them.
    pub has_any: bool,
    /// The number of records, and its line.
    pub count: Option<(u64, u64)>,
    /// What else a line of numbers may have meant, which a bad first record would show.
    pub doubt: Option<Hint>,
}

impl Stated {
    /// The largest shape that cells can't show by their number.
    pub fn unusual_shape(&self) -> Option<Shape> {
        self.shapes.iter().copied().rfind(|it| it.rows() != it.columns() || it.rows() == 2)
    }

    /// A shape that was stated for boards with the cells of this one, but with other rows.
    pub fn rival(&self, shape: Shape) -> Option<Shape> {
        rival(self.shapes.iter().copied(), shape)
    }

    pub fn doubted(&self, fault: Fault) -> Fault {
        self.doubt.iter().fold(fault, |fault, &doubt| Cause::Doubted(fault.cause, doubt).at(fault.line))
    }

    /// Takes what a label calls the next board.
    pub fn name_next(&mut self, role: Role, line: Option<u64>, options: &ReadOptions<'_>) -> Result<(), Fault> {
        if role != Role::Unnamed && options.pairs {
            self.role = Some((role, line));
        }
        if role == Role::Goal && !options.pairs && !options.is_goal {
            Err(Cause::LabelledGoal.at(line))
        } else {
            Ok(())
        }
    }

    /// Takes each `RxC` in text that comes after so many records. They replace any from before the last record.
    pub fn take_shapes(&mut self, text: &[u8], records: u64, rules: &mut Rules<'_>) {
        let mut shapes = shapes_in(text);
        if shapes.is_empty() {
            return;
        }
        if std::mem::replace(&mut self.shapes_since, records) == records {
            shapes.extend(&self.shapes);
        }
        shapes.sort_unstable_by_key(|shape| (shape.cells(), shape.rows()));
        shapes.dedup();
        self.changes += u64::from(shapes != self.shapes);
        (self.shapes, self.has_any) = (shapes, true);
        rules.stated = self.unusual_shape();
    }

    /// Takes a title or comment, which is the text `from` there on in its line: shapes, the goal, or the next board's name.
    pub fn remark(
        &mut self,
        text: &[u8],
        from: usize,
        line: u64,
        records: u64,
        rules: &mut Rules<'_>,
    ) -> Result<(), Fault> {
        let (text, options) = (&text[from..], rules.options);
        if text.is_empty() {
            return Ok(());
        }
        self.take_shapes(text, records, rules);
        if !options.seeks_goal() {
            return Ok(());
        }
        let bare = text.rsplit(|&byte| byte == b'#').next().unwrap_or_default().trim_ascii();
        let cells = rules.cells(bare);
        let is_value = matches!(self.role, Some((Role::Goal, _)))
            && (cells.fault.is_none() && cells.count > 1 || states_goal(bare, rules));
        if is_value && cells.fault.is_none() && rules.board(&cells).is_err() {
            return Err(Cause::GoalInRows.at(line));
        }
        let goal = goal_in(text, rules).or(is_value.then(|| folded(bare)));
        let role = Role::of_heading(&folded(text), options.pairs);
        // After data, only a pair's board is named so.
        if from == 0 || options.pairs {
            let named = (role != Role::Unnamed).then_some((role, Some(line)));
            self.role = named.or(self.role.filter(|_| options.pairs)).filter(|_| goal.is_none() || from > 0);
        }
        self.has_any |= self.role.is_some() || goal.is_some();
        match (goal, &self.goal) {
            (Some(goal), None) if records == 0 => self.goal = Some((goal, line)),
            (Some(goal), known) if known.as_ref().is_none_or(|known| known.0 != goal) => {
                return Err(Cause::LateGoal(excerpt(goal.as_bytes())).at(line));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Each `RxC` in a title or comment. Among other numbers, as in `5 2 x 8`, the `x` is a blank.
fn shapes_in(text: &[u8]) -> Vec<Shape> {
    let text = folded(text).replace(['X', '×'], "x");
    let words: Vec<&str> = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let is_number = |at: usize| words.get(at).is_some_and(|word| word.parse::<u16>().is_ok());
    let shape = |at: usize| match words[at..] {
        [rows, "x", columns, ..] if !is_number(at.wrapping_sub(1)) && !is_number(at + 3) => Some((rows, columns)),
        _ => words[at].split_once('x'),
    };
    let sides = (0..words.len()).filter_map(shape);
    sides.filter_map(|(rows, columns)| Shape::new(rows.parse().ok()?, columns.parse().ok()?).ok()).collect()
}

/// What a title or comment gives as the goal, rightly or not.
fn goal_in(text: &[u8], rules: &Rules<'_>) -> Option<String> {
    let text = folded(text).to_lowercase();
    let (before, after) = names::around_goal(&text)?;
    let value = after.split_once([':', '=']).map_or(after, |(_, value)| value).trim_matches([' ', '*', '`', '.']);
    let up_to = |text: &str, ends: &[char]| text.split(ends).next().unwrap_or_default().to_owned();
    let (clause, subject) = ([',', ';', '('], before.trim_end().trim_end_matches(" the").trim_end_matches(" is"));
    let adjective = before.split_whitespace().next_back().filter(|word| names::resembles_goal_name(word));
    let values =
        [up_to(value, &clause), up_to(after, &clause), up_to(after, &[' ']), up_to(value, &[' ']), value.into()]
            .into_iter()
            .chain(before.ends_with(" is the ").then(|| subject.trim_start_matches('#').into()))
            .chain(adjective.map(String::from));
    let mut values: Vec<String> = values.filter(|it| states_goal(it.as_bytes(), rules)).collect();
    values.sort_by_key(|it| it.contains([':', '=', '(']));
    let found = values.into_iter().next().or_else(|| holds_board(after.as_bytes(), rules).then(|| value.into()));
    found.map(|it| it.trim().into())
}

/// Whether a value is a board or the name of a goal, or resembles one.
#[inline]
pub fn states_goal(value: &[u8], rules: &Rules<'_>) -> bool {
    // A measurement's decimals may be varied by chance.
    let number = estimate(value);
    if value.len() <= 3 || number.is_some_and(|it| it.fract() != 0.0) && rules.board(&rules.cells(value)).is_err() {
        return false;
    }
    let (cells, count) = (rules.cells(value), rules.assumed_shape().cells());
    let is_board = |rules: Rules<'_>| rules.board(&rules.cells(value)).is_ok_and(|it| it.shape().cells() > 4);
    // A spreadsheet writes a packed board as `1.24E+08`.
    let is_float = |number: f64| (count - 2..count).contains(&(number.log10() as usize));
    let is_open = || {
        let cells = rules.options.goal_cells(value);
        cells.fault.is_none() && cells.count > 3 && cells.tiles().any(|tile| tile != Grid::ANY)
    };
    rules.resembles_board(&cells, 1)
        || value.contains(&b'?') && is_open()
        || is_board(rules.open())
        || rules.board(&cells).is_ok()
        || value.iter().any(|byte| b"eE".contains(byte)) && number.is_some_and(is_float)
        || cells.fault.is_some() && names::resembles_goal_name(&folded(trim_separators(value)))
}
