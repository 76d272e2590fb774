//! What users say to make another puzzle of a goal.

use std::{fmt, str::FromStr};

use super::{metric::Metric, shape::Shape, tiles};

/// What [makes another puzzle](crate::Grid::under) of a goal. The default is the plain one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// What counts as one move.
    pub metric: Metric,
    /// Which tiles may stand in for each other.
    pub alike: Option<Labels>,
}

/// A label for each cell of a goal. Tiles whose homes share a label look alike.
///
/// It is read from one of its [names](Labels::NAMES), which serve any size, or from a word for each cell, with 0 at the
/// blank: `1 1 2/1 2 2/3 3 0`. Labels of one character need no spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels(pub(crate) Labelling);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Labelling {
    /// By its place among the names.
    Named(usize),
    /// With the shape that its rows show, if any.
    Cells(Vec<u16>, Option<Shape>),
}

impl Labels {
    /// The usual labels.
    pub const NAMES: [&str; 6] = ["rows", "columns", "fringe", "split-fringe", "diagonals", "checkerboard"];

    /// The shape that its rows show, if it has any.
    pub fn shape(&self) -> Option<Shape> {
        if let Labelling::Cells(_, shape) = self.0 { shape } else { None }
    }

    /// A number for each cell, unless it is a name.
    pub fn cells(&self) -> Option<&[u16]> {
        if let Labelling::Cells(cells, _) = &self.0 { Some(cells) } else { None }
    }

    /// The label of each cell. `blank` is the cell of the goal's, if it names one.
    pub(super) fn on(&self, shape: Shape, blank: Option<usize>) -> Result<Vec<u16>, RulesError> {
        let labels = match self.0 {
            Labelling::Named(name) => {
                let label = |(y, x): (usize, usize)| {
                    1 + [y, x, y.min(x), 2 * y.min(x) + usize::from(x < y), y + x, (y + x) % 2][name] as u16
                };
                return Ok((0..shape.cells()).map(|cell| label(shape.row_and_column(cell))).collect());
            }
            Labelling::Cells(_, Some(found)) if found != shape => return Err(RulesError::Shape { shape, found }),
            Labelling::Cells(ref labels, _) => labels,
        };
        if labels.len() != shape.cells() {
            return Err(RulesError::Count { shape, found: labels.len() });
        }
        let zeros = (0..labels.len()).filter(|&cell| labels[cell] == 0);
        if blank.is_none_or(|blank| zeros.eq([blank])) { Ok(labels.clone()) } else { Err(RulesError::Blank) }
    }
}

impl fmt::Display for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Labelling::Named(name) => f.write_str(Labels::NAMES[*name]),
            Labelling::Cells(labels, Some(shape)) => {
                write!(f, "{:#}", fmt::from_fn(|f| tiles::write(f, *shape, labels)))
            }
            Labelling::Cells(labels, None) => {
                f.write_str(&labels.iter().map(u16::to_string).collect::<Vec<_>>().join(" "))
            }
        }
    }
}

impl FromStr for Metric {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Metric, RulesError> {
        Metric::ALL.into_iter().find(|metric| text.eq_ignore_ascii_case(metric.name())).ok_or(RulesError::Metric)
    }
}

/// Why text is no [`Metric`] or [`Labels`], or the labels don't suit a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum RulesError {
    /// The text is no metric's name.
    Metric,
    /// The text is no name, and no labels of any board.
    Labels,
    /// There are too few or too many labels.
    Count { shape: Shape, found: usize },
    /// The labels' rows are those of another shape.
    Shape { shape: Shape, found: Shape },
    /// The label 0 is not at the goal's blank, or not only there.
    Blank,
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            RulesError::Metric => f.write_str("the metric is stm or mtm"),
            RulesError::Labels => write!(
                f,
                "expected {}, or a label for each cell in rows of one length, with 0 at the blank: 1 1 2/1 2 2/3 3 0",
                Labels::NAMES.join(", ")
            ),
            RulesError::Count { shape, found } => {
                write!(f, "expected labels for the {} cells of {shape}, found {found}", shape.cells())
            }
            RulesError::Shape { shape, found } => write!(f, "the labels are {found}, but the puzzle is {shape}"),
            RulesError::Blank => f.write_str("the label 0 must be at the goal's blank, and nowhere else"),
        }
    }
}

impl std::error::Error for RulesError {}
