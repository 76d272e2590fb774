//! Makes a solution's moves. Nothing here needs a distance.

use crate::puzzle::{Grid, Metric, Move, Slide};

/// One move of a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// The blank goes this way.
    Blank(Move),
    /// This tile goes into the blank.
    Tile(u16),
    /// The blank goes this way, and must meet this tile there.
    Both(Move, u16),
    /// A change from one board to the next that no move makes.
    Jump,
    /// So many more moves of a run that has left the board.
    Beyond(u32),
}

/// A solution's moves.
pub enum Steps<'a> {
    /// Nothing but `u`, `d`, `l` and `r`, in either case. That is what programs write, so it is not even copied.
    Letters {
        letters: &'a [u8],
        are_tiles: bool,
    },
    Listed(Vec<Step>),
    /// In the multi-tile metric: those that can be made, and the number of all.
    Slides(Vec<Slide>, usize),
}

/// The index in [`Move::ALL`] that each byte is the letter of, or else 4.
pub static LETTERS: [u8; 256] = {
    let mut letters = [4; 256];
    let mut index = 0;
    while index < 4 {
        let letter = Move::ALL[index].letter();
        letters[letter as usize] = index as u8;
        letters[letter.to_ascii_uppercase() as usize] = index as u8;
        index += 1;
    }
    letters
};

impl<'a> Steps<'a> {
    /// The moves of a text that has only their letters.
    pub fn from_letters(text: &'a str, are_tiles: bool) -> Option<Steps<'a>> {
        let letters = text.as_bytes().trim_ascii();
        letters.iter().all(|&letter| LETTERS[usize::from(letter)] < 4).then_some(Steps::Letters { letters, are_tiles })
    }

    pub fn len(&self) -> usize {
        match self {
            Steps::Letters { letters, .. } => letters.len(),
            Steps::Listed(steps) => {
                let moves = |step: &Step| if let Step::Beyond(moves) = *step { moves as usize } else { 1 };
                steps.iter().map(moves).fold(0, usize::saturating_add)
            }
            Steps::Slides(_, len) => *len,
        }
    }

    /// The same with each run in one direction as one move, which is illegal if any of it is.
    pub fn in_slides(&self, start: &Grid) -> Steps<'a> {
        let legal = Slide::path(&self.slides(start));
        let direction = |step: Step| if let Step::Blank(it) | Step::Both(it, _) = step { Some(it) } else { None };
        let rest: Vec<Option<Move>> = match self {
            Steps::Letters { letters, are_tiles } => {
                letters[legal.len()..].iter().map(|&letter| Some(of_letter(letter, *are_tiles))).collect()
            }
            Steps::Listed(steps) => {
                let is_own = |&(at, step): &(usize, &Step)| at == 0 || !matches!(step, Step::Beyond(_));
                steps[legal.len()..].iter().enumerate().filter(is_own).map(|(_, &step)| direction(step)).collect()
            }
            Steps::Slides(made, len) => return Steps::Slides(made.clone(), *len),
        };
        let mut made = Metric::Mtm.slides(&legal);
        made.pop_if(|last| rest.first() == Some(&Some(last.direction)));
        let len = made.len() + rest.chunk_by(|step, next| step.is_some() && step == next).count();
        Steps::Slides(made, len)
    }

    /// Makes the first `count` moves, or those before an illegal one.
    pub fn replay(&self, start: &Grid, count: usize) -> Replay {
        self.follow(start, count, |_| {})
    }

    /// How many of the first `count` moves are left when each that undoes the one before cancels it.
    pub fn net_length(&self, start: &Grid, count: usize) -> usize {
        let mut kept = Vec::new();
        self.follow(start, count, |slide| {
            if kept.pop_if(|last| *last == slide.opposite()).is_none() {
                kept.push(slide);
            }
        });
        kept.len()
    }

    /// The legal moves.
    pub fn slides(&self, start: &Grid) -> Vec<Slide> {
        let mut slides = Vec::new();
        self.follow(start, self.len(), |slide| slides.push(slide));
        slides
    }

    /// Replays, and tells each move.
    #[inline]
    fn follow(&self, start: &Grid, count: usize, mut moved: impl FnMut(Slide)) -> Replay {
        let mut board = start.clone();
        let mut make =
            |step: Step| step.make(&mut board).map(|direction| moved(Slide { direction, tiles: 1 })).is_some();
        let made = match self {
            Steps::Letters { letters, are_tiles } => {
                letters[..count].iter().position(|&letter| !make(Step::Blank(of_letter(letter, *are_tiles))))
            }
            Steps::Listed(steps) => steps.iter().take(count).position(|&step| !make(step)),
            Steps::Slides(made, _) => {
                let made = &made[..count.min(made.len())];
                made.iter().copied().for_each(moved);
                return Replay { board: start.after(made), made: made.len() };
            }
        };
        Replay { board, made: made.unwrap_or(count) }
    }
}

#[inline(always)]
fn of_letter(letter: u8, are_tiles: bool) -> Move {
    Move::ALL[usize::from((LETTERS[usize::from(letter)] ^ u8::from(are_tiles)) & 3)]
}

impl Step {
    /// Makes the move if it is legal, and says where the blank went.
    #[inline(always)]
    pub fn make(self, board: &mut Grid) -> Option<Move> {
        let meets = |direction, tile| board.tile_beside(direction) == Some(tile);
        let direction = match self {
            Step::Blank(direction) => direction,
            Step::Tile(tile) => Move::ALL.into_iter().find(|&direction| meets(direction, tile))?,
            Step::Both(direction, tile) if meets(direction, tile) => direction,
            Step::Both(..) | Step::Jump | Step::Beyond(_) => return None,
        };
        board.slide(direction).map(|_| direction)
    }
}

/// Where some moves lead.
pub struct Replay {
    pub board: Grid,
    /// The number of moves made.
    pub made: usize,
}
