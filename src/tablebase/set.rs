use crate::{
    patterns::{AnyTable, PatternTable, Searcher},
    puzzle::{Board, Size},
    solve::{Error, Solver},
    table::Table,
};

/// The tables that a program answers from: those that were added, or else the built-in ones.
///
/// ```
/// use tilebase::{Board, Size, Table, Tablebase};
///
/// let snail = Board::snail(Size::EIGHT_PUZZLE);
/// let mut tablebase = Tablebase::default();
/// tablebase.add(Table::generate(&snail)?);
/// assert_eq!(tablebase.goal(Size::EIGHT_PUZZLE), snail);
/// assert_eq!(tablebase.solver(&snail)?.distance(&"283164705".parse()?)?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Tablebase {
    tables: Vec<Table<'static>>,
    patterns: Option<PatternTable>,
    /// That of the first table.
    goal: Option<Board>,
}

impl From<Table<'static>> for AnyTable {
    fn from(table: Table<'static>) -> AnyTable {
        AnyTable::Full(table)
    }
}

impl From<PatternTable> for AnyTable {
    fn from(table: PatternTable) -> AnyTable {
        AnyTable::Patterns(table)
    }
}

impl Tablebase {
    /// Adds a table. From then on, only added tables answer, so that no answer comes from one that was not meant.
    pub fn add(&mut self, table: impl Into<AnyTable>) {
        match table.into() {
            AnyTable::Full(table) => {
                self.goal.get_or_insert(table.goal());
                self.tables.push(table);
            }
            AnyTable::Patterns(table) => {
                self.goal.get_or_insert(table.goal());
                self.patterns.get_or_insert(table);
            }
        }
    }

    /// The first pattern table that was added. It serves every 4x4 goal.
    pub fn patterns(&self) -> Option<&PatternTable> {
        self.patterns.as_ref()
    }

    /// The full tables that were added, in order.
    pub fn tables(&self) -> &[Table<'static>] {
        &self.tables
    }

    /// The size of the first table that was added.
    pub fn size(&self) -> Option<Size> {
        self.goal.map(|goal| goal.size())
    }

    /// The default goal of a size: that of its first table, or else the standard one.
    pub fn goal(&self, size: Size) -> Board {
        let goals = self.tables.iter().map(Table::goal);
        goals
            .chain(self.patterns().map(PatternTable::goal))
            .find(|goal| goal.size() == size)
            .unwrap_or(Board::standard(size))
    }

    /// A solver on the first table that serves `goal`.
    ///
    /// # Errors
    ///
    /// [`Error::GoalNotServed`] if no added table serves it, or the errors of [`Solver::new`] if none was added.
    pub fn solver(&self, goal: &Board) -> Result<Solver<'_>, Error> {
        let Some(table_goal) = self.goal else { return Solver::new(goal) };
        let solver = self.tables.iter().find_map(|table| table.solver(goal).ok());
        solver.ok_or(Error::GoalNotServed { goal: *goal, table_goal })
    }

    /// A searcher for a 4x4 goal.
    ///
    /// # Errors
    ///
    /// [`Error::GoalNotServed`] if only full tables were added, or the errors of [`Searcher::new`].
    pub fn searcher(&self, goal: &Board) -> Result<Searcher<'_>, Error> {
        match (&self.patterns, self.goal) {
            (Some(patterns), _) => patterns.searcher(goal),
            (None, Some(table_goal)) => Err(Error::GoalNotServed { goal: *goal, table_goal }),
            (None, None) => Searcher::new(goal),
        }
    }
}
