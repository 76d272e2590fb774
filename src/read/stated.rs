//! The shapes and goals that an input states beside its boards: in fields, titles and comments.

use super::{Role, Rules, Shape, estimate, folded, holds_board, names, trim_separators};

/// What the titles and comments so far have stated.
#[derive(Clone, Default)]
pub struct Stated {
    pub shapes: Vec<Shape>,
    /// The records before the latest shape.
    pub shapes_since: u64,
    /// As it was written, with its line.
    pub goal: Option<(String, u64)>,
    /// What the next board is called, and in which line.
    pub role: Option<(Role, Option<u64>)>,
    /// How often the shapes have changed.
    pub changes: u64,
}

impl Stated {
    /// The latest shape that cells can't show by their number.
    pub fn unusual_shape(&self) -> Option<Shape> {
        self.shapes.iter().copied().rfind(|it| it.rows() != it.columns() || it.rows() == 2)
    }
}

/// One of the shapes that has the cells of `shape`, but other rows.
pub fn rival(shapes: impl IntoIterator<Item = Shape>, shape: Shape) -> Option<Shape> {
    shapes.into_iter().find(|other| other.cells() == shape.cells() && *other != shape)
}

/// Where a record states its shape.
#[derive(Clone, Copy, Debug)]
pub enum Sides {
    /// `2x8` or `[2, 8]`.
    Both(usize),
    /// The column of the rows, and that of the columns.
    Each(usize, usize),
    /// The names of its cells do, or their being four.
    Named(Shape),
}

const SIDES: [[&str; 2]; 3] = [["rows", "cols"], ["rows", "columns"], ["height", "width"]];

impl Sides {
    /// Those among fields of these names. The two of a pair are in the same object.
    pub fn among(names: &[String]) -> Vec<Sides> {
        let parts: Vec<_> = names.iter().map(|name| name.rsplit_once('.').unwrap_or(("", name))).collect();
        let named = |wanted| parts.iter().enumerate().filter(move |(_, (_, name))| names::is_same(name, wanted));
        let mut found: Vec<_> = named("size").chain(named("shape")).map(|(column, _)| Sides::Both(column)).collect();
        for [rows, columns] in SIDES {
            let others: std::collections::BTreeMap<_, _> = named(columns).map(|(at, (outer, _))| (outer, at)).collect();
            found.extend(named(rows).filter_map(|(at, (outer, _))| Some(Sides::Each(at, *others.get(outer)?))));
        }
        found
    }

    pub fn shape<'t>(self, field: impl Fn(usize) -> &'t [u8]) -> Option<Shape> {
        let numbers = |column: usize| {
            let words = str::from_utf8(field(column)).unwrap_or_default().split(|it| "xX×,()[]\" \t\r\n".contains(it));
            words.filter(|word| !word.is_empty()).map(|word| word.strip_suffix(".0").unwrap_or(word).parse().ok())
        };
        let mut sides = match self {
            Sides::Both(column) => numbers(column).chain(None.into_iter().flatten()),
            Sides::Each(rows, columns) => numbers(rows).chain(Some(numbers(columns)).into_iter().flatten()),
            Sides::Named(shape) => return Some(shape),
        };
        Shape::new(sides.next()??, sides.next()??).ok().filter(|_| sides.next().is_none())
    }
}

/// Whether JSON text may have a field that states a shape or a goal.
pub fn may_state(text: &[u8]) -> bool {
    const PARTS: [&[u8; 4]; 9] = [b"goal", b"targ", b"fina", b"size", b"shap", b"rows", b"heig", b"widt", b"\\u00"];
    text.array_windows().any(|four: &[u8; 4]| PARTS.contains(&&four.map(|byte| byte.to_ascii_lowercase())))
}

/// Each `RxC` in a title or comment. Among other numbers, as in `5 2 x 8`, the `x` is a blank.
pub fn shapes_in(text: &[u8]) -> Vec<Shape> {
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
pub fn goal_in(text: &[u8], rules: &Rules<'_>) -> Option<String> {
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
    rules.resembles_board(&cells, 1)
        || is_board(rules.open())
        || rules.board(&cells).is_ok()
        || value.iter().any(|byte| b"eE".contains(byte)) && number.is_some_and(is_float)
        || cells.fault.is_some() && names::resembles_goal_name(&folded(trim_separators(value)))
}
