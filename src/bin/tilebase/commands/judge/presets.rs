//! What each online-judge problem reads and prints.

pub struct Preset {
    pub name: &'static str,
    /// For `--list`. Cells may be parted by any white space, whatever it says.
    pub input: &'static str,
    pub size: &'static str,
    /// A named goal, or `None` if each start is followed by its own.
    pub goal: Option<&'static str>,
    /// Whether the number of cases comes first.
    pub counted: bool,
    pub order: &'static str,
    /// The answers, in which `{case}`, `{distance}`, `{steps}` (the distance plus 1), and `{path}` or in capitals
    /// `{PATH}` are filled in.
    pub solved: &'static str,
    pub unsolvable: &'static str,
    pub between_cases: &'static str,
    /// How the problem's own tests write a board.
    pub layout: Framing,
    /// Whether an input may have several cases.
    pub has_many_cases: bool,
    /// Whether the problem itself says what to print for an unsolvable board.
    pub has_unsolvable: bool,
    /// The largest distance, if the problem promises less than the puzzle has.
    pub longest: Option<u32>,
    pub accepts: Accepts,
}

/// The text around a board's cells.
pub struct Framing {
    pub before: &'static str,
    pub between_cells: &'static str,
    pub between_rows: &'static str,
    pub after: &'static str,
    pub blank: &'static str,
}

/// The answers that pass for a solvable board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accepts {
    /// Only the one that `solved` gives.
    Exact,
    /// Any path with the least moves.
    Shortest,
    /// Any path with at most so many moves.
    Within(usize),
}

const ROWS: Framing = Framing { before: "", between_cells: " ", between_rows: "\n", after: "\n", blank: "0" };
const LINE: Framing = Framing { between_rows: " ", ..ROWS };
const LINE_WITH_X: Framing = Framing { blank: "x", ..LINE };
const PACKED: Framing = Framing { between_cells: "", between_rows: "", ..ROWS };

const DISTANCE: Preset = Preset {
    name: "",
    input: "3 rows",
    size: "3x3",
    goal: Some("standard"),
    counted: false,
    order: "udlr",
    solved: "{distance}\n",
    unsolvable: "-1\n",
    between_cases: "",
    layout: ROWS,
    has_many_cases: false,
    has_unsolvable: true,
    longest: None,
    accepts: Accepts::Exact,
};

const PATH: Preset = Preset {
    input: "one line, blank x",
    solved: "{path}\n",
    unsolvable: "unsolvable\n",
    layout: LINE_WITH_X,
    accepts: Accepts::Within(usize::MAX),
    ..DISTANCE
};

pub const PRESETS: [Preset; 17] = [
    Preset { name: "npu1571", ..DISTANCE },
    Preset {
        name: "codeup5997",
        input: "start and goal, 3 rows each",
        goal: None,
        solved: "{steps}\n",
        has_unsolvable: false,
        ..DISTANCE
    },
    Preset { name: "boj1525", ..DISTANCE },
    Preset { name: "aizu-alds1-13b", has_unsolvable: false, ..DISTANCE },
    Preset { name: "acwing845", input: "one line, blank x", layout: LINE_WITH_X, ..DISTANCE },
    Preset {
        name: "luogu-p1379",
        input: "9 digits",
        goal: Some("snail"),
        layout: PACKED,
        has_unsolvable: false,
        ..DISTANCE
    },
    Preset {
        name: "lanqiao",
        input: "start line, goal line, blank .",
        goal: None,
        layout: Framing { blank: ".", ..PACKED },
        ..DISTANCE
    },
    Preset {
        name: "lightoj1139",
        input: "a count, then 3 rows a case",
        counted: true,
        solved: "Case {case}: {distance}\n",
        unsolvable: "Case {case}: impossible\n",
        layout: Framing { before: "\n", ..ROWS },
        has_many_cases: true,
        ..DISTANCE
    },
    Preset { name: "poj1077", ..PATH },
    Preset { name: "hdu1043", has_many_cases: true, ..PATH },
    Preset { name: "acwing179", accepts: Accepts::Shortest, ..PATH },
    Preset {
        name: "uva652",
        input: "a count, then one line a case",
        counted: true,
        between_cases: "\n",
        layout: Framing { before: "\n", ..LINE_WITH_X },
        has_many_cases: true,
        ..PATH
    },
    Preset {
        name: "hdu3567",
        input: "a count, then start and goal lines",
        goal: None,
        counted: true,
        order: "dlru",
        solved: "Case {case}: {distance}\n{path}\n",
        unsolvable: "Case {case}: -1\n\n",
        layout: Framing { blank: "X", ..PACKED },
        has_many_cases: true,
        has_unsolvable: false,
        ..DISTANCE
    },
    Preset {
        name: "leetcode773",
        input: "nested list",
        size: "2x3",
        layout: Framing { before: "[[", between_cells: ",", between_rows: "],[", after: "]]\n", blank: "0" },
        ..DISTANCE
    },
    Preset {
        name: "aizu0121",
        input: "one line",
        size: "2x4",
        goal: Some("blank-first"),
        layout: LINE,
        has_many_cases: true,
        has_unsolvable: false,
        ..DISTANCE
    },
    Preset {
        name: "aizu-alds1-13c",
        input: "4 rows",
        size: "4x4",
        has_unsolvable: false,
        longest: Some(45),
        ..DISTANCE
    },
    Preset {
        name: "uva10181",
        input: "a count, then 4 rows a case",
        size: "4x4",
        counted: true,
        solved: "{PATH}\n",
        unsolvable: "This puzzle is not solvable.\n",
        has_many_cases: true,
        longest: Some(45),
        accepts: Accepts::Within(50),
        ..DISTANCE
    },
];
