//! Turns the records of any framer into batches. It owns the input's shape, the pairing and the count, and decides what
//! becomes of a bad record.

use super::{
    BoardError, Cause, Cells, Checked, Document, Fault, Flag, Form, Labelled, MAX_DEPTH, Mark, Origin, ReadOptions,
    Reading, Role, Rules, Shape, Stated, excerpt,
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

/// A goal may be stated twice, but not in two ways.
pub fn add_goal(known: &mut Option<Checked>, goal: Checked) -> Result<(), Cause> {
    let is_same = known.replace(goal.clone()).is_none_or(|known| known.into_grid() == goal.into_grid());
    if is_same { Ok(()) } else { Err(Cause::SecondGoal) }
}

/// The first board of a pair, whose goal is still to come.
enum Half {
    /// With its line, and what it is called.
    Start(Checked, Option<u64>, Role),
    Refused,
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
    /// Whether invalid boards may be handed on, to be found by whatever answers them.
    pub is_guessing: bool,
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
            is_guessing: false,
            last_shape: None,
            half: None,
        }
    }

    /// One that reads on as this one would, with nothing read yet.
    pub fn fork(&self) -> Assembler<'a> {
        let Assembler { rules, records, earlier_records, .. } = *self;
        Assembler { stated: self.stated.clone(), records, earlier_records, is_guessing: true, ..Assembler::new(rules) }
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
        self.stated.goal.is_some() || self.stated.rival(self.rules.assumed_shape()).is_some()
    }

    /// The records of the current input so far.
    fn found(&self) -> u64 {
        self.records - self.earlier_records
    }

    /// Holds the later boards to this one's shape, unless each may have its own.
    #[inline(always)]
    fn follow(&mut self, shape: Shape) {
        if self.rules.shape().is_none() && !self.options().any_size {
            self.rules.settle(shape);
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
        (self.stated, self.earlier_records) = (Stated::default(), self.records);
        self.reopen();
    }

    /// Checks what only the end of an input shows.
    pub fn finish_input(&mut self, last_line: u64, may_be_empty: bool) -> Result<(), Fault> {
        self.finish_pair(Some(last_line))?;
        let (found, count) = (self.found(), std::mem::take(&mut self.stated).count);
        let noun = if self.options().pairs { "pairs" } else { "boards" };
        match count {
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
        self.stated.name_next(role, line, self.rules.options)
    }

    /// The same for the label in a board's own line.
    pub fn label(&mut self, labelled: &Labelled<'_>, line: Option<u64>) -> Result<(), Fault> {
        self.stated.take_shapes(labelled.label, self.found(), &mut self.rules);
        if labelled.is_goal() && self.rules.is_pair(&labelled.cells) {
            return Err(Cause::GoalFirst.at(line));
        }
        self.name_next(labelled.role, line)
    }

    /// Takes the comment that starts `from` there on in a line, if there is one.
    pub fn remark(&mut self, text: &[u8], from: usize, line: u64) -> Result<(), Fault> {
        self.stated.remark(text, from, line, self.found(), &mut self.rules)
    }

    /// Holds a question against what was stated, and gives it the stated goal.
    #[inline(never)]
    fn stated_puzzle(&mut self, mut puzzle: Puzzle<'_>, origin: Origin<'_>) -> Result<(), Fault> {
        let (shape, line) = (puzzle.start.shape, origin.line);
        if let (Some((Role::Goal, line)), false) = (self.stated.role.take(), self.options().pairs) {
            return Err(Cause::LabelledGoal.at(line));
        }
        if let Some(stated) = self.stated.rival(shape) {
            let may_differ = self.rules.has_own_size() && self.found() > 0;
            return self.refuse(Cause::TwoShapes { stated, shape, may_differ }.at(line), origin);
        }
        if let Some((text, stated_in)) = &self.stated.goal {
            let goal =
                self.rules.at(shape).goal(text.as_bytes()).map_err(|cause| Cause::InGoal(cause).at(*stated_in))?;
            if let Err(cause) = add_goal(&mut puzzle.goal, goal) {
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
            Ok(puzzle) if self.stated.has_any => self.stated_puzzle(puzzle, origin)?,
            Ok(puzzle) => self.push(puzzle, origin),
            Err(fault) => self.refuse(fault, origin)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, Puzzle { start, goal, answer }: Puzzle<'_>, origin: Origin<'_>) {
        // A batch can't hold an open goal, and the caller has it already.
        let (shape, has_goal) = (start.shape, goal.is_some() && self.options().open_goal.is_none());
        self.follow(shape);
        self.reading.push_board(start);
        if has_goal && let Some(goal) = goal {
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
        let is_kept = options.annotates()
            || options.answer_column.is_some()
            || !shape.has_one_digit_tiles()
            || options.no_shortcuts;
        self.reading.extend_batch(1, shape, has_goal, self.records, is_kept);
        if is_kept {
            // To choose between whole origins would copy one through memory, and stall.
            let (raw, form) = if options.annotates() { (origin.raw, origin.form) } else { Default::default() };
            self.reading.keep(Origin { raw, form, ..origin }, answer);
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
        if self.found() == 0 { self.stated.doubted(fault) } else { fault }
    }
}

/// A board for a message, which a large one would drown.
fn describe(board: Checked) -> String {
    let text = format!("{:#}", board.into_grid());
    if text.len() > 80 { excerpt(text.as_bytes()) } else { text }
}
