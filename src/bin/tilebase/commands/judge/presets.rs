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
    /// The answers, in which `{case}`, `{distance}`, `{steps}` (the distance plus 1) and `{path}` are filled in.
    pub solved: &'static str,
    pub unsolvable: &'static str,
    pub between_cases: &'static str,
}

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
};

const PATH: Preset = Preset { input: "one line, blank x", solved: "{path}\n", unsolvable: "unsolvable\n", ..DISTANCE };

pub const PRESETS: [Preset; 15] = [
    Preset { name: "npu1571", ..DISTANCE },
    Preset { name: "codeup5997", input: "start and goal, 3 rows each", goal: None, solved: "{steps}\n", ..DISTANCE },
    Preset { name: "boj1525", ..DISTANCE },
    Preset { name: "aizu-alds1-13b", ..DISTANCE },
    Preset { name: "acwing845", input: "one line, blank x", ..DISTANCE },
    Preset { name: "luogu-p1379", input: "9 digits", goal: Some("snail"), ..DISTANCE },
    Preset { name: "lanqiao", input: "start line, goal line, blank .", goal: None, ..DISTANCE },
    Preset {
        name: "lightoj1139",
        input: "a count, then 3 rows a case",
        counted: true,
        solved: "Case {case}: {distance}\n",
        unsolvable: "Case {case}: impossible\n",
        ..DISTANCE
    },
    Preset { name: "poj1077", ..PATH },
    Preset { name: "hdu1043", ..PATH },
    Preset { name: "acwing179", ..PATH },
    Preset { name: "uva652", input: "a count, then one line a case", counted: true, between_cases: "\n", ..PATH },
    Preset {
        name: "hdu3567",
        input: "a count, then start and goal lines",
        goal: None,
        counted: true,
        order: "dlru",
        solved: "Case {case}: {distance}\n{path}\n",
        unsolvable: "Case {case}: -1\n\n",
        ..DISTANCE
    },
    Preset { name: "leetcode773", input: "nested list", size: "2x3", ..DISTANCE },
    Preset { name: "aizu0121", input: "one line", size: "2x4", goal: Some("blank-first"), ..DISTANCE },
];
