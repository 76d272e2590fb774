//! What the caller says about its input.

use super::{Cells, Grid, Shape, Spelling};

/// How to read. By default, the input itself shows its format, its size and its columns.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions<'a> {
    /// The shape of every board.
    pub size: Option<Shape>,
    /// Whether each record has its own shape, and not only each input. Messages call it `size any`.
    pub any_size: bool,
    /// One more symbol for the blank, such as `9` or `#`.
    pub blank: Option<&'a str>,
    /// Whether a packed board that is one digit short starts with the blank, as a spreadsheet leaves it.
    pub leading_zero: bool,
    /// Whether boards come in twos: a start and its goal.
    pub pairs: bool,
    /// Whether reading goes on after a bad record.
    pub keep_going: bool,
    /// The column or field of the board: a name, a number from 1, or `FIRST..LAST` for a column a cell.
    pub column: Option<&'a str>,
    /// The same for each record's goal.
    pub goal_column: Option<&'a str>,
    /// Whether the caller has a goal for all boards, so that any in the input is passed over.
    pub has_goal: bool,
    /// Whether the first line is a header, if that is known.
    pub header: Option<bool>,

    /// The column of a solution or an estimate, after the option that named it.
    #[doc(hidden)]
    pub answer_column: Option<(Flag, &'a str)>,
    /// Whether the input is itself the goal, and so may be labelled as one.
    #[doc(hidden)]
    pub is_goal: bool,
    /// A goal that leaves cells open, and that any goal in the input must be.
    #[doc(hidden)]
    pub open_goal: Option<&'a Grid>,
    /// The fields that will be added to each record, which it must not have. Empty unless annotating.
    #[doc(hidden)]
    pub added_fields: &'a [String],
    /// Turns off all that is only there for speed, so that tests have something to compare it with. Every record then
    /// has its line.
    #[doc(hidden)]
    pub no_shortcuts: bool,
}

/// An option that needs records with fields.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Flag {
    #[error("`column`")]
    Column,
    #[error("`goal_column`")]
    GoalColumn,
    #[error("`solution_column`")]
    SolutionColumn,
    #[error("`estimate_column`")]
    EstimateColumn,
    #[error("`annotate`")]
    Annotate,
}

impl<'a> ReadOptions<'a> {
    #[inline]
    pub(super) fn spelling(&self) -> Spelling<'a> {
        Spelling { blank: self.blank, leading_zero: self.leading_zero, any: None }
    }

    /// The cells of a text in which `?` may stand.
    pub(super) fn goal_cells(&self, text: &[u8]) -> Cells {
        Cells::read(text, &Spelling { any: Some(Grid::ANY), ..self.spelling() }, self.size)
    }

    /// Whether it is left to the input to say what the goal is.
    pub(super) fn seeks_goal(&self) -> bool {
        !self.has_goal && self.goal_column.is_none()
    }

    pub(super) fn annotates(&self) -> bool {
        !self.added_fields.is_empty()
    }

    /// The options given that name a column, each with that name.
    pub(super) fn columns(&self) -> impl Iterator<Item = (Flag, &'a str)> {
        let [board, goal] = [Some(Flag::Column).zip(self.column), Some(Flag::GoalColumn).zip(self.goal_column)];
        [board, goal, self.answer_column].into_iter().flatten()
    }

    /// The options given that need records with fields.
    pub(super) fn field_flags(&self) -> impl Iterator<Item = Flag> {
        self.columns().map(|(flag, _)| flag).chain(self.annotates().then_some(Flag::Annotate))
    }

    pub(super) fn needs_fields(&self) -> bool {
        self.field_flags().next().is_some()
    }
}
