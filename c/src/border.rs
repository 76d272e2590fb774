//! What crosses between C and Rust: pointers inward, and codes and messages outward.

use std::{
    ffi::CString,
    mem::MaybeUninit,
    panic::{self, AssertUnwindSafe},
    ptr, slice,
};

use engine::{Engine, Error, Grid, Shape, TableError};

/// An engine, and what the pointers of its latest answer point to.
pub struct Handle {
    pub engine: Engine<'static>,
    pub message: CString,
    pub path: Vec<u8>,
    pub tiles: Vec<u16>,
}

impl Handle {
    pub fn new(engine: Engine<'static>) -> Handle {
        Handle { engine, message: CString::default(), path: Vec::new(), tiles: Vec::new() }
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
            Error::TooFar { .. } => Failure::new(Code::TooFar, format!("{error}; give an effort for a short solution")),
            Error::Table(TableError::OutOfMemory { .. }) => Failure::new(Code::NoMemory, error),
            _ => Failure::new(Code::Fault, error),
        }
    }
}

/// Does one call's work and notes its message. No panic gets past it.
pub fn call(handle: Option<&mut Handle>, work: impl FnOnce(&mut Handle) -> Result<(), Failure>) -> Code {
    let Some(handle) = handle else { return Code::BadArgument };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(handle)));
    let failure = outcome.unwrap_or_else(|_| Err(Failure::new(Code::Fault, "a fault in tilebase"))).err();
    let Failure { code, message } = failure.unwrap_or_else(|| Failure::new(Code::Ok, ""));
    handle.message = CString::new(message).unwrap_or_default();
    code
}

pub fn shape(rows: u32, columns: u32) -> Result<Shape, Failure> {
    Shape::new(rows as usize, columns as usize).map_err(|error| Failure::new(Code::BadArgument, error))
}

pub struct Puzzle {
    pub board: Grid,
    pub goal: Grid,
}

impl Puzzle {
    /// Each pointer must be null, or have a tile for each cell.
    pub unsafe fn read(rows: u32, columns: u32, board: *const u16, goal: *const u16) -> Result<Puzzle, Failure> {
        let shape = shape(rows, columns)?;
        // SAFETY: the caller makes the same promise.
        let (board, goal) = unsafe { (read(shape, board, "")?, read_goal(shape, goal)?) };
        Ok(Puzzle { board: board.ok_or_else(|| Failure::null("board"))?, goal })
    }
}

/// The pointer must be null, or have a tile for each cell.
pub unsafe fn read_goal(shape: Shape, goal: *const u16) -> Result<Grid, Failure> {
    // SAFETY: the caller makes the same promise.
    Ok(unsafe { read(shape, goal, "goal: ")? }.unwrap_or_else(|| Grid::standard(shape)))
}

unsafe fn read(shape: Shape, tiles: *const u16, place: &str) -> Result<Option<Grid>, Failure> {
    // SAFETY: a pointer that is not null has a tile for each cell.
    let board = (!tiles.is_null()).then(|| Grid::new(shape, unsafe { slice::from_raw_parts(tiles, shape.cells()) }));
    board.transpose().map_err(|error| Failure::new(Code::BadBoard, format!("{place}{error}")))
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
        let mut handle = Handle::new(Engine::default());
        assert_eq!(call(Some(&mut handle), |_| panic!()), Code::Fault);
        assert!(!handle.message.is_empty());
        assert_eq!(call(Some(&mut handle), |_| Ok(())), Code::Ok);
        assert!(handle.message.is_empty());
    }
}
