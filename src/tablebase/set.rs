use crate::{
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
}

impl Tablebase {
    /// Adds a table. From then on, only added tables answer, so that no answer comes from one that was not meant.
    pub fn add(&mut self, table: Table<'static>) {
        self.tables.push(table);
    }

    /// The tables that were added, in order.
    pub fn tables(&self) -> &[Table<'static>] {
        &self.tables
    }

    /// The size of the first table that was added.
    pub fn size(&self) -> Option<Size> {
        self.tables.first().map(|table| table.goal().size())
    }

    /// The default goal of a size: that of its first table, or else the standard one.
    pub fn goal(&self, size: Size) -> Board {
        self.tables.iter().map(Table::goal).find(|goal| goal.size() == size).unwrap_or(Board::standard(size))
    }

    /// A solver on the first table that serves `goal`.
    ///
    /// # Errors
    ///
    /// [`Error::GoalNotServed`] if no added table serves it, or the errors of [`Solver::new`] if none was added.
    pub fn solver(&self, goal: &Board) -> Result<Solver<'_>, Error> {
        match self.tables.split_first() {
            Some((first, rest)) => {
                first.solver(goal).or_else(|error| rest.iter().find_map(|table| table.solver(goal).ok()).ok_or(error))
            }
            None => Solver::new(goal),
        }
    }
}
