//! Chooses the board, the goal and the answer among the columns of a first record.
//!
//! A choice that is wrong gives wrong answers in silence, so a column is taken unaided only if it has no rival. The
//! first record may itself be bad: a column that is nearly a board, or is named as one and has no value, is a rival
//! too. If nothing is valid, ever weaker evidence is tried, so that the record is refused like any other bad one.

mod naming;

use std::collections::BTreeSet;

use super::{
    BoardError, Cause, Cells, Flag, Group, Role, Rules, Shape, Sides, USUAL_SHAPE, folded, holds_whole_board,
    is_marked, is_missing, names, square_side, states_goal, trim_separators,
};

/// Enough for the cells of two of the largest boards, and many other fields.
pub const MAX_COLUMNS: usize = 32_768;
/// The shapes that a first record is tried at, which keeps a wide one linear.
const MOST_STATED: usize = 8;
/// Names that are evidence enough where no column holds a board. All but the first often name other things.
const BOARD_NAMES: [&str; 4] = ["board", "state", "puzzle", "start"];
const FIELDS_OF_SOLVE: [&str; 4] = ["distance", "path", "next", "count"];

/// The one column of a board, or one for each cell.
pub type Place = Vec<usize>;

#[derive(Clone, Debug)]
pub struct Plan {
    pub board: Place,
    pub goal: Option<Place>,
    pub answer: Option<usize>,
    /// In what `solve` wrote, the distance, whose -1 is the claim that an empty path makes.
    pub claim: Option<usize>,
    /// Columns before the board that had no value in the first record, with the cause if one turns out to hold boards.
    pub rivals: Vec<(usize, Cause)>,
    /// Columns that are named like a goal but had none in the first record. A record that has one there is asked about it.
    pub late_goals: Vec<usize>,
    /// Where a record may state its shape.
    pub sides: Vec<Sides>,
    /// Where records are paired with each other, the column that calls each a start or a goal.
    pub role: Option<usize>,
    /// That of the first record.
    pub shape: Shape,
}

impl Plan {
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.board.iter().chain(self.goal.iter().flatten()).copied().chain(self.answer)
    }
}

pub enum NoPlan {
    /// Nothing shows that this is a record at all.
    NotFound(Cause),
    /// It is a record, and its columns can't be used.
    Refused(Cause),
}

#[derive(Clone, Copy)]
pub struct Columns<'a> {
    /// Empty if there is no header.
    pub names: &'a [String],
    pub values: &'a [Vec<u8>],
    pub rules: Rules<'a>,
}

/// The added field that has this name, if any.
pub fn clash(name: &str, rules: &Rules<'_>) -> Option<Cause> {
    let added = rules.options.added_fields.iter().find(|added| name.trim().eq_ignore_ascii_case(added))?;
    Some(Cause::Clash(added.clone()))
}

impl Columns<'_> {
    pub fn plan(&self) -> Result<Plan, NoPlan> {
        let shape = self.rules.shape().or_else(|| self.shown_shape()).unwrap_or(USUAL_SHAPE);
        Columns { rules: self.rules.at(shape), ..*self }.plan_at_shape(self)
    }

    /// The shape of the likeliest board: a valid one before one that is nearly so, and that before columns that are only
    /// as many as its cells. Then a name decides. Then the smallest wins, since a long list is more often something else.
    fn shown_shape(&self) -> Option<Shape> {
        let places: Vec<Place> =
            match self.rules.options.column.map(|wanted| (self.position(wanted), self.ends(wanted))) {
                Some((Some(column), _)) => vec![vec![column]],
                Some((None, Some((first, last)))) => {
                    let has_ends = |place: &Place| place[0] == first && place.last() == Some(&last);
                    let numbered = names::families(self.names).into_iter().map(|group| group.columns).filter(has_ends);
                    numbered.chain([(first..=last).collect()]).filter(|place: &Place| !place.is_empty()).collect()
                }
                _ => {
                    let groups = names::runs(self.names).into_iter().chain(names::families(self.names));
                    self.each().chain(groups.map(|group| group.columns)).chain(self.filled()).collect()
                }
            };
        let has_name = self.rules.options.column.is_none() && self.names.iter().any(|name| names::is_board(name));
        let is_chosen = self.rules.options.column.is_some();
        let field = |column: usize| self.values.get(column).map_or(&[][..], Vec::as_slice);
        let stated = Sides::among(self.names).into_iter().filter_map(|sides| sides.shape(field));
        let stated: Vec<Shape> = stated.chain(self.rules.stated).take(MOST_STATED).collect();
        let rank = |place: &Place| {
            let (cells, is_named) = (self.cells(place), self.is_named_as(place, names::is_board));
            let count = if place.len() > 1 { place.len() } else { cells.count };
            let stated =
                names::shape_of_cells(self.names, place).or(stated.iter().copied().find(|it| it.cells() == count));
            let square = Shape::new(count.isqrt(), count.isqrt()).ok().filter(|it| it.cells() == count);
            // Four cells are more often something else.
            let is_four = place.len() == 1 && count == 4 && stated.is_none() && !is_marked(&cells);
            let shape = match (place.len(), cells.shape(0..cells.count, None).ok()) {
                _ if is_four => square.filter(|_| is_named || is_chosen || !cells.is_packed && !has_name),
                (1, shown) => shown.filter(|_| is_marked(&cells)).or(stated).or(shown),
                _ => stated.or(square.filter(|_| count > 4)),
            }?;
            let at_shape = Columns { rules: self.rules.at(shape), ..*self };
            let is_near = at_shape.resembles_board(place, 2) && shape.cells() > 4;
            let evidence = [at_shape.is_valid(place), is_near, place.len() > 1 && !has_name];
            let strength = evidence.iter().position(|&holds| holds)?;
            Some(((is_four && !is_named, strength, stated.is_none(), !is_named, shape.cells()), shape))
        };
        places.iter().filter_map(rank).min_by_key(|&(rank, _)| rank).map(|(_, shape)| shape)
    }

    pub fn resembles_board(&self, place: &Place, faults: usize) -> bool {
        self.rules.resembles_board(&self.cells(place), faults)
    }

    pub fn lacks(&self, place: &Place) -> bool {
        is_missing(&self.text(place))
    }

    fn is_named_as(&self, place: &Place, is_such: fn(&str) -> bool) -> bool {
        self.names.get(place[0]).is_some_and(|name| is_such(name))
    }

    fn unseen_rivals(&self, board: &Place, is_taken: &[bool]) -> Vec<(usize, Cause)> {
        let is_sure =
            self.rules.options.column.is_some() || board.len() > 1 || self.is_named_as(board, names::is_board);
        let is_unseen =
            |it: &Place| !is_sure && !is_taken[it[0]] && !self.is_named_as(it, names::mentions_goal) && self.lacks(it);
        let unseen = self.each().take(board[0]).filter(is_unseen);
        unseen.map(|place| (place[0], Cause::SeveralBoards(self.list(&[place, board.clone()], " or ")))).collect()
    }

    /// `taken` are the columns of the board, the goal and the answer.
    fn late_goals(&self, taken: &BTreeSet<usize>) -> Vec<usize> {
        let is_free = |column: &usize| self.rules.options.seeks_goal() && !taken.contains(column);
        (0..self.names.len()).filter(is_free).filter(|&column| names::mentions_goal(&self.names[column])).collect()
    }

    fn role_column(&self) -> Option<usize> {
        self.values.iter().position(|value| Role::of_heading(&folded(trim_separators(value)), true) != Role::Unnamed)
    }

    fn plan_at_shape(&self, open: &Columns<'_>) -> Result<Plan, NoPlan> {
        let options = self.rules.options;
        let board = options.column.map(|wanted| self.find(Flag::Column, wanted)).transpose()?;
        let goal = options.goal_column.map(|wanted| self.find(Flag::GoalColumn, wanted)).transpose()?;
        let answer =
            options.answer_column.map(|(flag, wanted)| self.position(wanted).ok_or_else(|| self.unknown(flag, wanted)));
        let answer = answer.transpose()?;

        let mut is_taken = vec![false; self.width()];
        goal.iter().flatten().chain(&answer).for_each(|&column| is_taken[column] = true);
        let mut goals = self.named_goals();
        let mut others = self.candidates(&is_taken, &goals, open);
        let mut before_goal = self.each().take(goals.first().map_or(0, |goal| goal[0]));
        if board.is_none() && others.is_empty() && !before_goal.any(|place| self.lacks(&place)) {
            // With no other board beside it, and none missing, a column such as `goal_state` is the board.
            goals.retain(|place| place.len() > 1 || names::is_exactly_goal(&self.names[place[0]]));
            others = self.candidates(&is_taken, &goals, open);
        }
        let mut boards = board.map_or_else(|| others.clone(), |board| vec![board]);
        goals.retain(|place| !options.has_goal && boards.first() != Some(place) && Some(place[0]) != answer);
        if let Some(goal) = goal {
            goals = vec![goal];
        } else if options.pairs && goals.is_empty() && boards.len() == 2 {
            let [first, second] = [0, 1].map(|at| {
                self.names.get(boards[at][0]).map_or(Role::Unnamed, |name| {
                    Role::of(name.trim_end_matches(|it: char| it.is_numeric() && boards[at].len() > 1), true)
                })
            });
            goals.extend(first.is_after(second).map(|is_reversed| boards.remove(usize::from(!is_reversed))));
        }

        let refused = |cause: Cause| Err(NoPlan::Refused(cause));
        others.retain(|place| boards.first() != Some(place) && self.is_valid(place));
        match (&boards[..], &goals[..]) {
            ([], _) => Err(self.no_candidate()),
            ([_], []) if options.pairs && !others.is_empty() => refused(Cause::HalfOfPairs(self.list(&others, " or "))),
            ([board], [] | [_]) => match self.names.iter().find_map(|name| clash(name, &self.rules)) {
                Some(cause) => refused(cause),
                None => Ok(Plan {
                    board: board.clone(),
                    late_goals: self
                        .late_goals(&board.iter().chain(goals.iter().flatten()).copied().chain(answer).collect()),
                    sides: Sides::among(self.names)
                        .into_iter()
                        .chain(
                            names::shape_of_cells(self.names, board)
                                .or(self.rules.shape().filter(|it| it.cells() == 4))
                                .map(Sides::Named),
                        )
                        .collect(),
                    role: (options.pairs && goals.is_empty()).then(|| self.role_column()).flatten(),
                    shape: self.rules.assumed_shape(),
                    goal: goals.pop(),
                    answer,
                    claim: self.claim(answer),
                    rivals: self.unseen_rivals(board, &is_taken),
                }),
            },
            ([_], _) => refused(Cause::SeveralGoals(self.list(&goals, " or "))),
            _ => refused(Cause::SeveralBoards(self.list(&boards, " or "))),
        }
    }

    /// The surer a name is, the less its value must show: `goal` nothing, `goal_state` only that it is no flag or
    /// coordinates, and `goal_str` a board or the name of one.
    fn named_goals(&self) -> Vec<Place> {
        let holds_goal = |place: &Place| {
            let Some(name) = self.names.get(place[0]).filter(|name| names::mentions_goal(name)) else { return false };
            let value = self.text(place);
            let word = String::from_utf8_lossy(trim_separators(&value)).to_lowercase();
            let is_other_thing =
                !is_missing(&value) && self.rules.cells(&value).count <= 2 || word == "true" || word == "false";
            names::is_exactly_goal(name) || names::is_goal(name) && !is_other_thing || states_goal(&value, &self.rules)
        };
        let groups = self.groups().into_iter().filter(|group| names::mentions_goal(&group.stem));
        let goals = self.each().filter(holds_goal).chain(groups.map(|group| group.columns));
        goals.filter(|_| !self.rules.options.is_goal).collect()
    }

    /// The likeliest kind of candidate that there is.
    fn candidates(&self, is_taken: &[bool], goals: &[Place], open: &Columns<'_>) -> Vec<Place> {
        let mut is_taken = is_taken.to_vec();
        goals.iter().flatten().for_each(|&column| is_taken[column] = true);
        let free =
            |places: &mut dyn Iterator<Item = Place>| -> Vec<Place> { places.filter(|it| !is_taken[it[0]]).collect() };
        let name = |place: &Place| self.names.get(place[0]).filter(|_| self.names.len() == self.values.len());
        let is_named = |place: &Place, known: &[&str]| {
            name(place).is_some_and(|name| known.iter().any(|it| names::is_same(name, it)))
        };
        let is_absent = |place: &Place| name(place).is_some_and(|name| names::is_board(name)) && self.lacks(place);

        // Columns can't show a shape that is not square, so their number alone is then no evidence.
        let shape = self.rules.assumed_shape();
        let runs = if open.rules.shape().is_some() || shape.rows() == shape.columns() && shape.cells() > 4 {
            names::runs(self.names)
        } else {
            Vec::new()
        };
        let groups = free(&mut self.groups().into_iter().map(|group| group.columns));
        let (mut found, scattered): (Vec<Place>, _) =
            groups.into_iter().partition(|place| self.is_valid(place) || runs.iter().any(|run| run.columns == *place));
        found.extend(free(&mut self.each().filter(|place| self.is_valid(place))));
        // Hexadecimal digits beside a board that is spelled out are only its key.
        let is_key = |place: &Place| !shape.has_one_digit_tiles() && self.cells(place).is_packed;
        if !found.iter().all(is_key) {
            found.retain(|place| !is_key(place));
        }
        if !found.is_empty() {
            if !found.iter().any(|place| place.len() > 1 || is_named(place, &BOARD_NAMES[..1])) {
                let is_sure = found.iter().any(|place| self.is_named_as(place, names::is_board));
                let is_rival = |it: &Place| {
                    self.resembles_board(it, 1)
                        || open.is_valid(it)
                            && (self.is_named_as(it, names::is_board)
                                || is_marked(&open.cells(it))
                                || shape.cells() == 4)
                        || is_named(it, &BOARD_NAMES[..1])
                        || !is_sure && is_absent(it)
                        || self.names.is_empty()
                            && self.cells(it).fault.is_some()
                            && holds_whole_board(&self.text(it), &self.rules)
                };
                found.extend(free(&mut self.each().filter(|place| !self.is_valid(place) && is_rival(place))));
            }
            found.sort();
            return found;
        }
        let fallbacks: [&mut dyn Iterator<Item = Place>; 5] = [
            &mut scattered.into_iter(),
            &mut self.whole_record().into_iter(),
            &mut self.each().filter(|place| self.resembles_board(place, 2)),
            &mut self.each().filter(|place| is_named(place, &BOARD_NAMES)),
            &mut self.each().filter(|it| is_absent(it) || !goals.is_empty() && self.is_named_as(it, names::is_board)),
        ];
        fallbacks.into_iter().map(free).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The numbered columns that are as many as a board's cells.
    fn groups(&self) -> Vec<Group> {
        let fits = |group: &Group| group.columns.len() == self.rules.assumed_shape().cells();
        let mut groups: Vec<Group> = names::runs(self.names).into_iter().filter(fits).collect();
        let mut families = names::families(self.names);
        families.retain(|family| fits(family) && groups.iter().all(|run| run.columns != family.columns));
        groups.extend(families);
        groups
    }

    fn whole_record(&self) -> Option<Place> {
        let shape = self.rules.assumed_shape();
        let is_cell = |value: &Vec<u8>| {
            let word = trim_separators(value);
            word.is_empty() || self.rules.options.spelling().tile(word, shape).is_ok()
        };
        self.filled().filter(|filled| filled.len() == shape.cells() && self.values.iter().all(is_cell))
    }

    /// The columns up to the last that has a value.
    fn filled(&self) -> Option<Place> {
        self.values.iter().rposition(|value| !value.trim_ascii().is_empty()).map(|last| (0..=last).collect())
    }

    fn claim(&self, answer: Option<usize>) -> Option<usize> {
        let distance = answer?.checked_sub(1)?;
        (*self.names.get(distance..distance + FIELDS_OF_SOLVE.len())? == FIELDS_OF_SOLVE).then_some(distance)
    }

    fn no_candidate(&self) -> NoPlan {
        let runs = names::runs(self.names).into_iter().map(|run| run.columns.len());
        let lists =
            self.values.iter().map(|value| self.rules.cells(value)).filter(|it| it.fault.is_none() && !it.is_packed);
        let sides = runs.chain(lists.map(|cells| cells.count)).filter_map(square_side);
        let too_large = sides.filter_map(|side| Shape::new(side, side).err()).next();
        match too_large {
            Some(error) => NoPlan::Refused(Cause::Board(BoardError::Size(error))),
            None => NoPlan::NotFound(Cause::NoBoardColumn(self.list_all())),
        }
    }

    pub fn is_valid(&self, place: &Place) -> bool {
        self.rules.board(&self.cells(place)).is_ok()
    }

    fn cells(&self, place: &Place) -> Cells {
        self.rules.cells(&self.text(place))
    }

    fn text(&self, place: &Place) -> Vec<u8> {
        let values: Vec<&[u8]> =
            place.iter().filter_map(|&column| self.values.get(column)).map(Vec::as_slice).collect();
        values.join(&b' ')
    }

    fn width(&self) -> usize {
        self.names.len().max(self.values.len())
    }

    fn each(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.width()).map(|column| vec![column])
    }
}
