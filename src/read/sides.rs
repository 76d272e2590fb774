//! The shapes that a record states in its fields.

use std::collections::BTreeMap;

use super::{Shape, names};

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
            let others: BTreeMap<_, _> = named(columns).map(|(at, (outer, _))| (outer, at)).collect();
            found.extend(named(rows).filter_map(|(at, (outer, _))| Some(Sides::Each(at, *others.get(outer)?))));
        }
        found
    }

    pub fn shape<'t>(self, field: impl Fn(usize) -> &'t [u8]) -> Option<Shape> {
        let numbers = |column: usize| {
            let words = str::from_utf8(field(column)).unwrap_or_default().split(|it| "xX×,()[]\" \t\r\n".contains(it));
            words.filter(|word| !word.is_empty()).map(|word| word.strip_suffix(".0").unwrap_or(word).parse().ok())
        };
        let (first, second) = match self {
            Sides::Both(column) => (column, None),
            Sides::Each(rows, columns) => (rows, Some(columns)),
            Sides::Named(shape) => return Some(shape),
        };
        let mut sides = numbers(first).chain(second.into_iter().flat_map(numbers));
        Shape::new(sides.next()??, sides.next()??).ok().filter(|_| sides.next().is_none())
    }
}

/// Whether JSON text may have a field that states a shape or a goal.
pub fn may_state(text: &[u8]) -> bool {
    const PARTS: [&[u8; 4]; 9] = [b"goal", b"targ", b"fina", b"size", b"shap", b"rows", b"heig", b"widt", b"\\u00"];
    text.array_windows().any(|four: &[u8; 4]| PARTS.contains(&&four.map(|byte| byte.to_ascii_lowercase())))
}
