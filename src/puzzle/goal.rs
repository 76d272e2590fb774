//! A grid as a goal, which may leave cells open, have tiles that look alike, and count slides.

use std::{collections::HashMap, sync::Arc};

use super::{
    error::BoardError,
    grid::Grid,
    metric::{Metric, Slide},
    moves::Move,
    path::Order,
    rules::{Labelling, Labels, Rules, RulesError},
    shape::Shape,
    terms::{ANY, Terms},
};

impl Grid {
    /// In a goal's cells, it stands for any tile that the goal does not name, or the blank if that is not named. It is
    /// written `?`.
    pub const ANY: u16 = ANY;

    /// The goal with these cells, of which some may be [`Grid::ANY`]. Its [`tiles`](Grid::tiles) are those of one board
    /// that meets it.
    ///
    /// # Errors
    ///
    /// If a tile is named twice or is out of range, or the number of cells is not the shape's.
    pub fn partial(shape: Shape, cells: &[u16]) -> Result<Grid, BoardError> {
        let whole = Grid::new(shape, cells);
        if whole.is_ok() || cells.len() != shape.cells() || !cells.contains(&ANY) {
            return whole;
        }
        let mut is_named = vec![false; cells.len()];
        for &tile in cells.iter().filter(|&&tile| tile != ANY) {
            let slot = is_named.get_mut(usize::from(tile));
            if std::mem::replace(slot.ok_or(BoardError::OutOfRange { shape, tile: tile.into() })?, true) {
                return Err(BoardError::NamedTwice { tile });
            }
        }
        let mut unnamed = (1..cells.len() as u16).chain([0]).filter(|&tile| !is_named[usize::from(tile)]);
        let tiles = cells.iter().filter_map(|&tile| if tile == ANY { unnamed.next() } else { Some(tile) });
        Ok(Grid::trusted(shape, tiles.collect()).with_labels(Metric::Stm, cells))
    }

    /// This goal under these rules, in place of any that it had. Every question about it then keeps to them.
    ///
    /// ```
    /// use tilebase::{Engine, Grid, Metric, Rules};
    ///
    /// let board: Grid = "2 3 4 8/1 5 6 7/9 10 11 12/0 13 14 15".parse()?;
    /// let first_row = Grid::parse_goal("1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?", None)?;
    /// let in_slides = first_row.under(&Rules { metric: Metric::Mtm, alike: None })?;
    /// assert_eq!(Engine::default().distance(&board, &in_slides)?, Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the labels are for another size, or their 0 is not at the blank.
    pub fn under(&self, rules: &Rules) -> Result<Grid, RulesError> {
        if *rules == self.rules() {
            return Ok(self.clone());
        }
        let mut labels = self.cells().into_owned();
        if let Some(alike) = &rules.alike {
            let given = alike.on(self.shape(), labels.iter().position(|&tile| tile == 0))?;
            labels.iter_mut().zip(given).filter(|(label, _)| ![0, ANY].contains(label)).for_each(|(own, it)| *own = it);
        }
        Ok(self.to_board().with_labels(rules.metric, &labels))
    }

    /// The rules that it is [under](Grid::under).
    pub fn rules(&self) -> Rules {
        let named = || self.tiles().iter().map(|&tile| self.class(tile)).filter(|class| ![0, ANY].contains(class));
        let has_alike = !self.is_plain() && usize::from(named().max().unwrap_or(0)) < named().count();
        let alike = has_alike.then(|| Labels(Labelling::Cells(self.labels(), Some(self.shape()))));
        Rules { metric: self.metric(), alike }
    }

    /// What counts as one move on the way to it.
    #[inline]
    pub fn metric(&self) -> Metric {
        self.terms.as_ref().map_or(Metric::Stm, |terms| terms.metric)
    }

    /// Whether it is just a board: it leaves no cell open, no tiles are alike, and each tile that slides is a move.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.terms.is_none()
    }

    /// Whether it leaves any cell open.
    pub fn is_partial(&self) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.classes.contains(&ANY))
    }

    /// Whether this board is at the goal.
    #[inline]
    pub fn meets(&self, goal: &Grid) -> bool {
        let is_alike = |(&tile, &wanted)| goal.class(tile) == goal.class(wanted);
        let looks_the_same = || !goal.is_plain() && self.tiles().iter().zip(goal.tiles()).all(is_alike);
        self.shape() == goal.shape() && (self.tiles() == goal.tiles() || looks_the_same())
    }

    /// Its tiles as a board, with no rules and no open cells.
    pub fn to_board(&self) -> Grid {
        Grid::trusted(self.shape(), self.tiles().into())
    }

    /// Tiles of one class may stand in for each other.
    #[inline]
    pub(crate) fn class(&self, tile: u16) -> u16 {
        self.terms.as_ref().map_or(tile, |terms| terms.classes[usize::from(tile)])
    }

    /// Whether all paths from one board to it are even, or all odd: each move changes the colour of the blank's cell.
    pub(crate) fn fixes_parity(&self) -> bool {
        self.metric() == Metric::Stm && self.class(0) == 0
    }

    /// The class of each cell, with one more than the others' for the open ones.
    pub(crate) fn labels(&self) -> Vec<u16> {
        let classes = || self.tiles().iter().map(|&tile| self.class(tile));
        let open = classes().filter(|&class| class != ANY).max().unwrap_or(0) + 1;
        classes().map(|class| class.min(open)).collect()
    }

    /// The slide must be possible.
    #[inline]
    pub(crate) fn make(&mut self, slide: Slide) {
        slide.steps().for_each(|direction| _ = self.slide(direction));
    }

    /// The board after slides that are all possible.
    pub(crate) fn after(&self, slides: &[Slide]) -> Grid {
        let mut board = self.to_board();
        slides.iter().for_each(|&slide| board.make(slide));
        board
    }

    /// Tiles whose cells have the same label become a class.
    fn with_labels(mut self, metric: Metric, labels: &[u16]) -> Grid {
        let open: Vec<usize> = (0..labels.len()).filter(|&cell| labels[cell] == ANY).collect();
        let (mut classes, mut numbers) = (vec![0; labels.len()], HashMap::new());
        for (&tile, &label) in self.tiles().iter().zip(labels) {
            let next = numbers.len() as u16 + 1;
            classes[usize::from(tile)] = match label {
                ANY if open.len() > 1 => ANY,
                _ if tile == 0 => 0,
                _ => *numbers.entry(label).or_insert(next),
            };
        }
        // To swap two tiles changes the parity. So does swapping a tile with the blank, if their cells have one colour.
        let colour = |cell: usize| Some(self.shape().row_and_column(cell)).map(|(row, column)| (row + column) % 2);
        let named = classes[1..].iter().filter(|&&class| class != ANY).count();
        let has_both_parities = numbers.len() < named
            || classes[1..].len() > named + 1
            || classes[0] == ANY && colour(open[0]) == colour(open[1]);
        let is_plain = metric == Metric::Stm && numbers.len() + 1 == labels.len();
        self.terms = (!is_plain).then(|| Arc::new(Terms { metric, classes: classes.into(), has_both_parities }));
        self
    }
}

impl Shape {
    /// The moves from this cell of the blank that an optimal path may have after `last`: by direction, and then the
    /// shorter first.
    #[inline]
    pub(crate) fn slides(
        self,
        blank: usize,
        metric: Metric,
        order: Order,
        last: Option<Slide>,
    ) -> impl Iterator<Item = Slide> {
        let may_follow = move |&next: &Move| last.is_none_or(|last| metric.may_follow(last.direction, next));
        order.moves().into_iter().filter(may_follow).flat_map(move |direction| {
            (1..metric.reach(self.room(blank, direction)) as u8 + 1).map(move |tiles| Slide { direction, tiles })
        })
    }
}
