//! The tables that need no set-up: compiled in for 3x3, and generated on first use for other sizes up to 10 cells.

#[cfg(feature = "std")]
use once_cell::race::OnceBox;

#[cfg(feature = "std")]
use crate::table::{Table, counts::Counts};
use crate::{
    error::Error,
    puzzle::{Board, Size},
    table::payload::Payload,
};

/// A web page makes the 3x3 tables sooner than it would download them.
const IS_COMPILED_IN: bool = !cfg!(all(target_family = "wasm", feature = "std"));

/// For a blank in the centre, on an edge and in a corner.
static EIGHT_PUZZLE: [(usize, &[u8]); 3] = [
    (4, include_bytes!(concat!(env!("OUT_DIR"), "/blank-4.bin"))),
    (7, include_bytes!(concat!(env!("OUT_DIR"), "/blank-7.bin"))),
    (8, include_bytes!(concat!(env!("OUT_DIR"), "/blank-8.bin"))),
];

/// The same in the multi-tile metric.
#[cfg(feature = "std")]
static IN_SLIDES: [&[u8]; 3] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/slides-4.bin")),
    include_bytes!(concat!(env!("OUT_DIR"), "/slides-7.bin")),
    include_bytes!(concat!(env!("OUT_DIR"), "/slides-8.bin")),
];

/// Those of [`Solver::new`](super::Solver::new), for the life of the process.
pub static SHARED: BuiltIn = BuiltIn::new();

/// Owns what is made for them.
pub struct BuiltIn {
    #[cfg(feature = "std")]
    counts: [Counts; 3],
    /// By cells and blank. Up to 10, no two representatives have different sizes with as many cells.
    #[cfg(feature = "std")]
    generated: [[OnceBox<Table<'static>>; 10]; 11],
}

impl BuiltIn {
    pub const fn new() -> BuiltIn {
        BuiltIn {
            #[cfg(feature = "std")]
            counts: [const { Counts::new() }; _],
            #[cfg(feature = "std")]
            generated: [const { [const { OnceBox::new() }; _] }; _],
        }
    }

    /// The goal must be a [representative](crate::puzzle::Frame::representative).
    #[inline]
    pub fn payload(&self, goal: Board) -> Result<Payload<'_>, Error> {
        let size = goal.size();
        match compiled_in(&goal) {
            Some(index) => Ok(Payload::new(
                goal,
                EIGHT_PUZZLE[index].1,
                #[cfg(feature = "std")]
                &self.counts[index],
            )),
            #[cfg(feature = "std")]
            None if !size.is_large() => self.generated(&goal),
            None => Err(Error::NoTable { size }),
        }
    }

    /// Whether its table is yet to be generated.
    #[cfg(feature = "std")]
    pub fn lacks(&self, representative: &Board) -> bool {
        compiled_in(representative).is_none() && self.slot(representative).get().is_none()
    }

    #[cfg(feature = "std")]
    fn slot(&self, representative: &Board) -> &OnceBox<Table<'static>> {
        &self.generated[representative.size().cells()][representative.blank()]
    }

    #[cfg(feature = "std")]
    fn generated(&self, representative: &Board) -> Result<Payload<'_>, Error> {
        let generate = || Table::generate::<Error>(representative, None, |_, _| Ok(())).map(Box::new);
        Ok(self.slot(representative).get_or_try_init(generate)?.payload())
    }
}

/// Its entries count slides, so only they may be used, and no walk. The goal must be a representative.
#[cfg(feature = "std")]
pub fn in_slides(goal: Board) -> Option<Payload<'static>> {
    static UNUSED: Counts = Counts::new();
    compiled_in(&goal).map(|index| Payload::new(goal, IN_SLIDES[index], &UNUSED))
}

#[inline]
fn compiled_in(representative: &Board) -> Option<usize> {
    let is_there = IS_COMPILED_IN && representative.size() == Size::EIGHT_PUZZLE;
    is_there.then(|| EIGHT_PUZZLE.iter().position(|&(blank, _)| blank == representative.blank()))?
}
