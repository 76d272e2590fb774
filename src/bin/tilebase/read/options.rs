//! What the command line says about its input.

use std::fmt;

use tilebase::{Shape, internal::Spelling};

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    /// The shape of every board, if the command line fixes it.
    pub size: Option<Shape>,
    /// Whether each record has its own shape, and not only each input.
    pub any_size: bool,
    pub spelling: Spelling<'a>,
    pub pairs: bool,
    pub keep_going: bool,
    pub column: Option<&'a str>,
    pub goal_column: Option<&'a str>,
    /// The column of a solution or an estimate, after the flag that named it.
    pub answer_column: Option<(Flag, &'a str)>,
    /// Whether a goal was given, so that no column is one.
    pub has_goal: bool,
    /// Whether the input is itself the goal, and so may be labelled as one.
    pub is_goal: bool,
    pub header: Option<bool>,
    /// The fields that will be added to each record, which it must not have. Empty unless annotating.
    pub added_fields: &'a [String],
    /// Turns off all that is only there for speed, so that tests have something to compare it with.
    pub no_shortcuts: bool,
}

/// A flag that needs records with fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Column,
    GoalColumn,
    SolutionColumn,
    EstimateColumn,
    Annotate,
}

impl Options<'_> {
    /// Whether it is left to the input to say what the goal is.
    pub fn seeks_goal(&self) -> bool {
        !self.has_goal && self.goal_column.is_none()
    }

    pub fn annotates(&self) -> bool {
        !self.added_fields.is_empty()
    }

    /// The flags given that need records with fields.
    pub fn field_flags(&self) -> impl Iterator<Item = Flag> {
        let flags = [
            self.column.map(|_| Flag::Column),
            self.goal_column.map(|_| Flag::GoalColumn),
            self.answer_column.map(|(flag, _)| flag),
            self.annotates().then_some(Flag::Annotate),
        ];
        flags.into_iter().flatten()
    }

    /// What the flags give as columns.
    pub fn named_columns(&self) -> impl Iterator<Item = &str> {
        [self.column, self.goal_column, self.answer_column.map(|(_, name)| name)].into_iter().flatten()
    }

    pub fn needs_fields(&self) -> bool {
        self.field_flags().next().is_some()
    }

    /// The first flag given that names a column.
    pub fn column_flag(&self) -> Option<Flag> {
        self.field_flags().find(|&flag| flag != Flag::Annotate)
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Flag::Column => "--column",
            Flag::GoalColumn => "--goal-column",
            Flag::SolutionColumn => "--solution-column",
            Flag::EstimateColumn => "--estimate-column",
            Flag::Annotate => "--annotate",
        })
    }
}
