//! What crosses between C and Rust: pointers inward, and codes and messages outward.

use std::{
    ffi::{CStr, CString, c_char},
    mem::MaybeUninit,
    ops::{ControlFlow, RangeInclusive},
    panic::{self, AssertUnwindSafe},
    ptr, slice,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use engine::{BoardError, Engine, Error, Grid, Limit, Rules, Shape, TableError};

/// What C holds. Another thread may cancel a call, and so has it at the same time.
pub struct Handle {
    is_cancelled: Arc<AtomicBool>,
    session: Mutex<Session>,
}

/// An engine, its time limit and rules, and what the pointers of its latest answer point to.
#[derive(Default)]
pub struct Session {
    pub engine: Engine<'static>,
    pub limit: Limit,
    pub rules: Rules,
    pub message: CString,
    pub path: Vec<u8>,
    pub tiles: Vec<u16>,
}

impl Handle {
    pub fn new(engine: Engine<'static>) -> Handle {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = is_cancelled.clone();
        let engine = engine
            .with_watcher(move |_| if flag.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
        Handle { is_cancelled, session: Mutex::new(Session { engine, ..Session::default() }) }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    Ok = 0,
    Unsolvable = 1,
    TooFar = 2,
    BadBoard = 3,
    BadArgument = 4,
    NoMemory = 5,
    Fault = 6,
    Cancelled = 7,
}

pub struct Failure {
    code: Code,
    message: String,
}

impl Failure {
    pub fn new(code: Code, message: impl ToString) -> Failure {
        Failure { code, message: message.to_string() }
    }

    pub fn null(name: &str) -> Failure {
        Failure::new(Code::BadArgument, format!("the {name} is NULL"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Unsolvable => Failure::new(Code::Unsolvable, error),
            Error::TooFar { .. } => {
                Failure::new(Code::TooFar, format!("{error}; give an effort or a time limit for a short solution"))
            }
            Error::Rules(_) => Failure::new(Code::BadArgument, format!("alike: {error}")),
            Error::NoSuchDistance { .. } | Error::TooFarToDraw { .. } | Error::NotPlain => {
                Failure::new(Code::BadArgument, error)
            }
            Error::NoTable { size } => {
                Failure::new(Code::BadArgument, format!("{size} boards can't be drawn by distance here; give a walk"))
            }
            Error::Stopped => Failure::new(Code::Cancelled, "the call was cancelled"),
            Error::OutOfMemory | Error::Table(TableError::OutOfMemory { .. }) => Failure::new(Code::NoMemory, error),
            _ => Failure::new(Code::Fault, error),
        }
    }
}

/// Does one call's work and notes its message. No panic gets past it.
pub fn call(handle: Option<&Handle>, work: impl FnOnce(&mut Session) -> Result<(), Failure>) -> Code {
    let Some(handle) = handle else { return Code::BadArgument };
    let mut session = handle.session();
    handle.is_cancelled.store(false, Relaxed);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&mut session)));
    let failure = outcome.unwrap_or_else(|_| Err(Failure::new(Code::Fault, "a fault in tilebase"))).err();
    let Failure { code, message } = failure.unwrap_or_else(|| Failure::new(Code::Ok, ""));
    session.message = CString::new(message).unwrap_or_default();
    code
}

pub fn shape(rows: u32, columns: u32) -> Result<Shape, Failure> {
    Shape::new(rows as usize, columns as usize).map_err(|error| Failure::new(Code::BadArgument, error))
}

pub fn range(name: &str, least: u32, most: u32) -> Result<RangeInclusive<u32>, Failure> {
    let reversed = || {
        Failure::new(Code::BadArgument, format!("the {name} runs from {least} to {most}; the smaller end comes first"))
    };
    (least <= most).then_some(least..=most).ok_or_else(reversed)
}

pub struct Puzzle {
    pub board: Grid,
    pub goal: Grid,
}

impl Puzzle {
    /// Each pointer must be null, or have a tile for each cell.
    pub unsafe fn read(
        (rows, columns): (u32, u32),
        board: *const u16,
        goal: *const u16,
        rules: &Rules,
    ) -> Result<Puzzle, Failure> {
        let shape = shape(rows, columns)?;
        // SAFETY: the caller makes the same promise.
        let (board, goal) = unsafe { (read(shape, board, "", Grid::new)?, read_goal(shape, goal)?) };
        let goal = goal.under(rules).map_err(Error::from)?;
        Ok(Puzzle { board: board.ok_or_else(|| Failure::null("board"))?, goal })
    }
}

/// The pointer must be null, or have a tile for each cell.
pub unsafe fn read_goal(shape: Shape, goal: *const u16) -> Result<Grid, Failure> {
    // SAFETY: the caller makes the same promise.
    Ok(unsafe { read(shape, goal, "goal: ", Grid::partial)? }.unwrap_or_else(|| Grid::standard(shape)))
}

unsafe fn read(
    shape: Shape,
    tiles: *const u16,
    place: &str,
    make: fn(Shape, &[u16]) -> Result<Grid, BoardError>,
) -> Result<Option<Grid>, Failure> {
    // SAFETY: a pointer that is not null has a tile for each cell.
    let board = (!tiles.is_null()).then(|| make(shape, unsafe { slice::from_raw_parts(tiles, shape.cells()) }));
    board.transpose().map_err(|error| Failure::new(Code::BadBoard, format!("{place}{error}")))
}

/// The pointer must be null, or end in a 0.
pub unsafe fn text(text: *const c_char) -> Option<String> {
    // SAFETY: the caller makes the same promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

/// The pointer must be null, or have room for a `T`, which need not hold one yet.
pub unsafe fn out<'a, T>(result: *mut T) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: the caller makes the same promise.
    unsafe { result.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| Failure::null("place for the result"))
}

/// The pointer must be null, or have room for the tiles.
pub unsafe fn write_board(board: &Grid, result: *mut u16) -> Result<(), Failure> {
    // SAFETY: the caller makes the same promise, and the board is ours, so the two don't overlap.
    unsafe {
        out(result)?;
        ptr::copy_nonoverlapping(board.tiles().as_ptr(), result, board.tiles().len());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_the_engine_goes_on() {
        let handle = Handle::new(Engine::default());
        assert_eq!(call(Some(&handle), |_| panic!()), Code::Fault);
        assert!(!handle.session().message.is_empty());
        assert_eq!(call(Some(&handle), |_| Ok(())), Code::Ok);
        assert!(handle.session().message.is_empty());
    }
}
