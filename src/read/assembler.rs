//! Turns the records of any framer into batches. It owns the input's shape, the pairing and the count, and decides what
//! becomes of a bad record.

use super::{
    BoardError, Cause, Cells, Checked, Document, Fault, Flag, Form, Labelled, MAX_DEPTH, Mark, Origin, ReadOptions,
    Reading, Role, Rules, Shape, Stated, excerpt, folded, stated, states_goal,
};

/// So many bad records and marks are handed on before reading goes on, which bounds their memory.
const MAX_ITEMS: usize = 256;

/// One question.
pub struct Puzzle<'a> {
    pub start: Checked,
    pub goal: Option<Checked>,
    /// The text of the answer column.
    pub answer: &'a [u8],
}

impl Puzzle<'_> {
    /// A goal may be stated twice, but not in two ways.
    pub fn add_goal(&mut self, goal: Checked) -> Result<(), Cause> {
        let is_same = self.goal.take().is_none_or(|known| known.into_grid() == goal.clone().into_grid());
        self.goal = Some(goal);
        if is_same { Ok(()) } else { Err(Cause::SecondGoal) }
    }
}

/// The first board of a pair, whose goal is still to come.
enum Half {
    /// With its line, and what it is called.
    Start(Checked, Option<u64>, Role),
    Refused,
}

/// A line of numbers that may have meant something else, which a bad first record would show.
#[derive(Clone, Copy)]
pub enum Doubt {
    SizeOrRow { line: u64 },
    HeaderOrRow { line: u64 },
}

pub struct Assembler<'a> {
    pub rules: Rules<'a>,
    pub reading: Reading,
    /// The cells after which the reading is full.
    pub capacity: usize,
    /// The records so far, good or bad: of the run, and of the run before the current input.
    pub records: u64,
    earlier_records: u64,
    /// The records that were refused, and the pairs that came goal first.
    pub oddities: u64,
    pub stated: Stated,
    /// Whether anything was stated, so that each record must be held against it.
    has_statements: bool,
    /// The number of records that the input announced, and on which line.
    pub count: Option<(u64, u64)>,
    pub doubt: Option<Doubt>,
    /// That of the input before the current one.
    pub last_shape: Option<Shape>,
    half: Option<Half>,
}

impl<'a> Assembler<'a> {
    pub fn new(rules: Rules<'a>) -> Assembler<'a> {
        Assembler {
            rules,
            reading: Reading::default(),
            capacity: usize::MAX,
            records: 0,
            earlier_records: 0,
            oddities: 0,
            stated: Stated::default(),
            has_statements: false,
            count: None,
            doubt: None,
            last_shape: None,
            half: None,
        }
    }

    /// One that reads on as this one would, with nothing read yet.
    pub fn fork(&self) -> Assembler<'a> {
        let Assembler { rules, records, earlier_records, has_statements, .. } = *self;
        Assembler { stated: self.stated.clone(), records, earlier_records, has_statements, ..Assembler::new(rules) }
    }

    #[inline]
    pub fn options(&self) -> &'a ReadOptions<'a> {
        self.rules.options
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.reading.len() >= self.capacity || self.reading.items().len() >= MAX_ITEMS
    }

    pub fn is_between_records(&self) -> bool {
        self.half.is_none()
    }

    /// Whether nothing that has come bears on just the next board.
    pub fn is_at_rest(&self) -> bool {
        self.half.is_none() && self.stated.role.is_none()
    }

    /// Whether what was stated adds to each record or refuses it, so that no shortcut may take one.
    pub fn alters_records(&self) -> bool {
        let shapes = self.stated.shapes.iter().copied();
        self.stated.goal.is_some() || stated::rival(shapes, self.rules.assumed_shape()).is_some()
    }

    #[cold]
    pub fn settle(&mut self, shape: Shape) {
        if self.rules.shape().is_none() {
            self.rules = self.rules.at(shape);
            self.rules.is_own = true;
        }
    }

    /// Holds the later boards to this one's shape, unless each may have its own.
    #[inline(always)]
    fn follow(&mut self, shape: Shape) {
        if self.rules.shape().is_none() && !self.options().any_size {
            self.settle(shape);
        }
    }

    /// Lets the next board show its own shape, unless the command line fixes it or a start awaits its goal.
    pub fn reopen(&mut self) {
        if self.is_between_records() {
            self.last_shape = self.rules.shape().or(self.last_shape);
            self.rules = Rules::new(self.options());
            self.rules.stated = self.stated.unusual_shape();
        }
    }

    pub fn start_input(&mut self) {
        self.stated = Stated::default();
        self.reopen();
        self.earlier_records = self.records;
        self.count = None;
        self.doubt = None;
    }

    /// Checks what only the end of an input shows.
    pub fn finish_input(&mut self, last_line: u64, may_be_empty: bool) -> Result<(), Fault> {
        self.finish_pair(Some(last_line))?;
        self.stated = Stated::default();
        let found = self.records - self.earlier_records;
        let noun = if self.options().pairs { "pairs" } else { "boards" };
        match self.count {
            // Above one board on one line, the number was its side.
            Some((stated, _))
                if found == 1
                    && !self.options().any_size
                    && self.rules.shape().is_some_and(|it| [it.rows(), it.columns()] == [stated as usize; 2]) =>
            {
                Ok(())
            }
            Some((stated, line)) if stated != found => Err(Cause::Count { noun, stated, found }.at(line)),
            _ if found == 0 && !may_be_empty => Err(Cause::Empty.at(None)),
            _ => Ok(()),
        }
    }

    pub fn finish_pair(&mut self, line: Option<u64>) -> Result<(), Fault> {
        match self.half.take() {
            Some(Half::Start(_, line, Role::Goal)) => self.refuse(Cause::LabelledGoal.at(line), Origin::default()),
            Some(Half::Start(start, ..)) => self.refuse(Cause::NoGoal(describe(start)).at(line), Origin::default()),
            _ => Ok(()),
        }
    }

    /// Takes what a label calls the next board.
    pub fn name_next(&mut self, role: Role, line: Option<u64>) -> Result<(), Fault> {
        let ReadOptions { pairs, is_goal, .. } = *self.options();
        if role != Role::Unnamed && pairs {
            self.stated.role = Some((role, line));
        }
        if role == Role::Goal && !pairs && !is_goal { Err(Cause::LabelledGoal.at(line)) } else { Ok(()) }
    }

    /// The same for the label in a board's own line.
    pub fn label(&mut self, labelled: &Labelled<'_>, line: Option<u64>) -> Result<(), Fault> {
        if labelled.is_goal() && self.rules.is_pair(&labelled.cells) {
            return Err(Cause::GoalFirst.at(line));
        }
        self.name_next(labelled.role, line)
    }

    /// Takes what a title or comment states: shapes, the goal, or what the next board is.
    pub fn remark(&mut self, text: &[u8], line: u64) -> Result<(), Fault> {
        let (rules, options) = (self.rules, self.options());
        self.state_shapes(text);
        if !options.seeks_goal() {
            return Ok(());
        }
        let role = Role::of_heading(&folded(text), options.pairs);
        let named = (role != Role::Unnamed).then_some((role, Some(line)));
        let is_under_goal = matches!(self.stated.role, Some((Role::Goal, _)));
        let bare = text.trim_ascii_start().rsplit(|&byte| byte == b'#').next().unwrap_or_default();
        let cells = rules.cells(bare);
        let is_value = is_under_goal && (cells.fault.is_none() && cells.count > 1 || states_goal(bare, &rules));
        if is_value && cells.fault.is_none() && rules.board(&cells).is_err() {
            return Err(Cause::GoalInRows.at(line));
        }
        let goal = stated::goal_in(text, &rules).or(is_value.then(|| folded(bare.trim_ascii())));
        self.stated.role = named.or(self.stated.role.filter(|_| options.pairs)).filter(|_| goal.is_none());
        self.has_statements |= named.is_some() || goal.is_some();
        match (goal, &self.stated.goal) {
            (Some(goal), None) if self.records == self.earlier_records => self.stated.goal = Some((goal, line)),
            (Some(goal), known) if known.as_ref().is_none_or(|known| known.0 != goal) => {
                return Err(Cause::LateGoal(excerpt(goal.as_bytes())).at(line));
            }
            _ => {}
        }
        Ok(())
    }

    /// The same for a comment after data. Only in a pair does it say what a board is.
    pub fn remark_after(&mut self, comment: &[u8], line: u64) -> Result<(), Fault> {
        if !comment.is_empty() {
            let role = self.stated.role;
            self.remark(comment, line)?;
            self.stated.role = self.stated.role.filter(|_| self.options().pairs).or(role);
        }
        Ok(())
    }

    /// Takes each `RxC` in the text. After a record, they replace those stated before it.
    pub fn state_shapes(&mut self, text: &[u8]) {
        let mut shapes = stated::shapes_in(text);
        if shapes.is_empty() {
            return;
        }
        if std::mem::replace(&mut self.stated.shapes_since, self.records) == self.records {
            shapes.extend(&self.stated.shapes);
        }
        shapes.sort_unstable_by_key(|shape| (shape.cells(), shape.rows()));
        shapes.dedup();
        self.stated.changes += u64::from(shapes != self.stated.shapes);
        self.stated.shapes = shapes;
        (self.rules.stated, self.has_statements) = (self.stated.unusual_shape(), true);
    }

    /// Holds a question against what was stated, and gives it the stated goal.
    #[inline(never)]
    fn stated_puzzle(&mut self, mut puzzle: Puzzle<'_>, origin: Origin<'_>) -> Result<(), Fault> {
        let (shape, line) = (puzzle.start.shape, origin.line);
        if let (Some((Role::Goal, line)), false) = (self.stated.role.take(), self.options().pairs) {
            return Err(Cause::LabelledGoal.at(line));
        }
        if let Some(stated) = stated::rival(self.stated.shapes.iter().copied(), shape) {
            let may_differ = self.rules.has_own_size() && self.records > self.earlier_records;
            return self.refuse(Cause::TwoShapes { stated, shape, may_differ }.at(line), origin);
        }
        if let Some((text, stated_in)) = &self.stated.goal {
            let goal = self.rules.goal(text.as_bytes(), shape).map_err(|cause| Cause::InGoal(cause).at(*stated_in))?;
            if let Err(cause) = puzzle.add_goal(goal) {
                return self.refuse(cause.at(line), origin);
            }
        }
        self.push(puzzle, origin);
        Ok(())
    }

    pub fn note(&mut self, note: Fault) {
        self.reading.push_mark(Mark::Note(note));
    }

    pub fn open(&mut self, document: Document) {
        if self.options().annotates() {
            self.reading.push_mark(Mark::Open(document));
        }
    }

    /// Takes text that stands alone, with its cells: a board or, under `--pairs`, perhaps both boards.
    pub fn boards(&mut self, text: &[u8], cells: &Cells, origin: Origin<'_>) -> Result<(), Fault> {
        let line = origin.line;
        if cells.depth > MAX_DEPTH {
            return Err(Cause::TooDeep.at(line));
        }
        let rules = self.rules;
        let fault = |error| rules.cause(error, text).at(line);
        if !rules.is_pair(cells) {
            return self.board(rules.board(cells).map(Checked::from).map_err(fault), origin);
        }
        self.finish_pair(line)?;
        self.stated.role = None;
        let pair =
            rules.pair(cells).map(|(start, goal)| Puzzle { start: start.into(), goal: Some(goal.into()), answer: b"" });
        self.puzzle(pair.map_err(fault), origin)
    }

    /// Takes a record of one board, which under `--pairs` is half of a question.
    #[inline(always)]
    pub fn board(&mut self, board: Result<Checked, Fault>, origin: Origin<'_>) -> Result<(), Fault> {
        if self.options().pairs {
            self.half_of_pair(board, origin)
        } else {
            self.puzzle(board.map(|start| Puzzle { start, goal: None, answer: b"" }), origin)
        }
    }

    fn half_of_pair(&mut self, board: Result<Checked, Fault>, origin: Origin<'_>) -> Result<(), Fault> {
        if !matches!(origin.form, Form::Text)
            && let Some(flag) = self.options().field_flags().find(|&flag| flag != Flag::Column)
        {
            return Err(Cause::SplitPair(flag).at(None));
        }
        let role = self.stated.role.take().map_or(Role::Unnamed, |(role, _)| role);
        match (self.half.take(), board) {
            (None, Ok(start)) => {
                self.follow(start.shape);
                self.half = Some(Half::Start(start, origin.line, role));
            }
            (None, Err(fault)) => {
                self.half = Some(Half::Refused);
                self.refuse(fault, origin)?;
            }
            (Some(Half::Start(start, line, first_role)), goal) => {
                let goal = goal.and_then(|goal| match (start.shape, goal.shape) {
                    (shape, found) if shape == found => Ok(goal),
                    (shape, found) => Err(Cause::Board(BoardError::Shape { shape, found }).at(origin.line)),
                });
                let is_reversed = first_role.is_after(role);
                self.oddities += u64::from(is_reversed == Some(true));
                let pair = goal.and_then(|goal| match is_reversed {
                    Some(false) => Ok(Puzzle { start, goal: Some(goal), answer: b"" }),
                    Some(true) => Ok(Puzzle { start: goal, goal: Some(start), answer: b"" }),
                    None => Err(Cause::SameRole.at(origin.line)),
                });
                self.puzzle(pair, Origin { line, ..origin })?;
            }
            (Some(Half::Refused), Ok(_)) => {}
            (Some(Half::Refused), Err(fault)) => self.note(fault),
        }
        Ok(())
    }

    /// Takes a record that is a whole question.
    #[inline(always)]
    pub fn puzzle(&mut self, puzzle: Result<Puzzle<'_>, Fault>, origin: Origin<'_>) -> Result<(), Fault> {
        match puzzle {
            Ok(puzzle) if self.has_statements => self.stated_puzzle(puzzle, origin)?,
            Ok(puzzle) => self.push(puzzle, origin),
            Err(fault) => self.refuse(fault, origin)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, Puzzle { start, goal, answer }: Puzzle<'_>, origin: Origin<'_>) {
        let (shape, has_goal) = (start.shape, goal.is_some());
        self.follow(shape);
        self.reading.push_board(start);
        if let Some(goal) = goal {
            self.reading.push_board(goal);
        }
        self.add_record(shape, has_goal, origin, answer);
    }

    /// Takes the tiles of a valid question at the settled shape.
    #[inline]
    pub fn valid_tiles(&mut self, shape: Shape, tiles: &[u16], origin: Origin<'_>) {
        self.reading.push_tiles(shape, tiles);
        self.add_record(shape, self.options().pairs, origin, b"");
    }

    #[inline(always)]
    fn add_record(&mut self, shape: Shape, has_goal: bool, origin: Origin<'_>, answer: &[u8]) {
        let options = self.options();
        self.records += 1;
        // A question may refuse an answer, or a board that is searched, and the message then needs its line.
        let is_kept = options.annotates() || options.answer_column.is_some() || !shape.has_one_digit_tiles();
        self.reading.extend_batch(1, shape, has_goal, self.records, is_kept);
        if is_kept {
            self.reading.keep(if options.annotates() { origin } else { Origin::at(origin.line) }, answer);
        }
    }

    #[cold]
    pub fn refuse(&mut self, fault: Fault, origin: Origin<'_>) -> Result<(), Fault> {
        let fault = self.with_doubt(fault);
        if !self.options().keep_going {
            return Err(fault);
        }
        self.records += 1;
        self.oddities += 1;
        self.stated.role = None;
        let is_kept = self.options().annotates();
        self.reading.push_refusal(fault, self.records, is_kept);
        if is_kept {
            self.reading.keep(origin, b"");
        }
        Ok(())
    }

    /// If the fault is the first record's, adds what else a line of numbers above it may have meant.
    pub fn with_doubt(&self, fault: Fault) -> Fault {
        match self.doubt.filter(|_| self.records == self.earlier_records) {
            Some(Doubt::SizeOrRow { line }) => Cause::SizeOrRow(fault.cause, line).at(fault.line),
            Some(Doubt::HeaderOrRow { line }) => Cause::HeaderOrRow(fault.cause, line).at(fault.line),
            None => fault,
        }
    }
}

/// A board for a message, which a large one would drown.
fn describe(board: Checked) -> String {
    let text = format!("{:#}", board.into_grid());
    if text.len() > 80 { excerpt(text.as_bytes()) } else { text }
}
