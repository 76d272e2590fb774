//! The engine behind the interface that `include/tilebase.h` describes. The npm package calls it too, as WebAssembly.
//!
//! # Safety
//!
//! Every pointer is null, or valid for what the header says of it.

#![allow(clippy::missing_safety_doc, reason = "it is the same for every function")]

mod border;
#[cfg(target_family = "wasm")]
mod wasm;

use std::{ffi::c_char, num::NonZeroUsize, ptr, time::Duration};

use border::{Code, Failure, Handle, Puzzle, Session, call, out, write_board};
use engine::{Draw, Engine, Error, Grid, Limit, Rules};

const EXACT: i32 = -1;

#[repr(C)]
pub struct Solution {
    path: *const c_char,
    tiles: *const u16,
    length: u32,
    lower: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn tilebase_new(threads: u32, memory_limit: usize) -> Box<Handle> {
    let engine = Engine::default().with_threads(NonZeroUsize::new(threads as usize));
    #[cfg(target_family = "wasm")]
    let engine = engine.with_clock(wasm::clock);
    Box::new(Handle::new(if memory_limit == 0 { engine } else { engine.with_memory_limit(memory_limit) }))
}

#[unsafe(no_mangle)]
pub extern "C" fn tilebase_free(_: Option<Box<Handle>>) {}

#[unsafe(no_mangle)]
pub extern "C" fn tilebase_message(handle: Option<&Handle>) -> *const c_char {
    handle.map_or(c"the engine is NULL".as_ptr(), |handle| handle.session().message.as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn tilebase_set_time_limit(handle: Option<&Handle>, seconds: f64) -> Code {
    call(handle, |session| {
        session.limit = match seconds {
            f64::INFINITY => Limit::default(),
            _ if seconds > 0.0 => Limit::time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            _ => return Err(Failure::new(Code::BadArgument, "a time limit is a positive number of seconds")),
        };
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_set_rules(
    handle: Option<&Handle>,
    metric: *const c_char,
    alike: *const c_char,
) -> Code {
    call(handle, |session| {
        // SAFETY: a text that is not null ends in a 0.
        let (metric, alike) = unsafe { (border::text(metric), border::text(alike)) };
        let metric = metric.map(|it| it.parse()).transpose().map_err(|error| Failure::new(Code::BadArgument, error))?;
        let alike = alike.map(|it| it.parse()).transpose().map_err(Error::Rules)?;
        session.rules = Rules { metric: metric.unwrap_or_default(), alike };
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn tilebase_cancel(handle: Option<&Handle>) {
    handle.inspect(|handle| handle.cancel());
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_goal(
    handle: Option<&Handle>,
    rows: u32,
    columns: u32,
    name: *const c_char,
    goal: *mut u16,
) -> Code {
    call(handle, |_| {
        let shape = border::shape(rows, columns)?;
        // SAFETY: a name that is not null ends in a 0.
        let name = unsafe { border::text(name) }.ok_or_else(|| Failure::null("name"))?;
        let named = Grid::named(&name, shape);
        let unknown = || Failure::new(Code::BadArgument, "a goal's name is standard, blank-first or snail");
        // SAFETY: the caller has room for a board.
        unsafe { write_board(&named.ok_or_else(unknown)?, goal) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_solvable(
    handle: Option<&Handle>,
    rows: u32,
    columns: u32,
    board: *const u16,
    goal: *const u16,
    solvable: *mut i32,
) -> Code {
    call(handle, |Session { rules, .. }| {
        // SAFETY: the pointers are as the header says.
        let (Puzzle { board, goal }, solvable) =
            unsafe { (Puzzle::read((rows, columns), board, goal, rules)?, out(solvable)?) };
        solvable.write(board.can_reach(&goal).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_shuffle(
    handle: Option<&Handle>,
    rows: u32,
    columns: u32,
    goal: *const u16,
    seed: u64,
    board: *mut u16,
) -> Code {
    // SAFETY: the pointers are as the header says.
    unsafe { shuffle(handle, (rows, columns), goal, Ok(Draw::Solvable), seed, board) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_shuffle_distance(
    handle: Option<&Handle>,
    rows: u32,
    columns: u32,
    goal: *const u16,
    least: u32,
    most: u32,
    seed: u64,
    board: *mut u16,
) -> Code {
    // SAFETY: the pointers are as the header says.
    unsafe {
        shuffle(handle, (rows, columns), goal, border::range("distance", least, most).map(Draw::Distances), seed, board)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_shuffle_walk(
    handle: Option<&Handle>,
    rows: u32,
    columns: u32,
    goal: *const u16,
    least: u32,
    most: u32,
    seed: u64,
    board: *mut u16,
) -> Code {
    // SAFETY: the pointers are as the header says.
    unsafe {
        shuffle(handle, (rows, columns), goal, border::range("walk", least, most).map(Draw::RangedWalk), seed, board)
    }
}

unsafe fn shuffle(
    handle: Option<&Handle>,
    (rows, columns): (u32, u32),
    goal: *const u16,
    draw: Result<Draw, Failure>,
    seed: u64,
    board: *mut u16,
) -> Code {
    call(handle, |session| {
        // SAFETY: a goal that is not null has a tile for each cell.
        let goal = unsafe { border::read_goal(border::shape(rows, columns)?, goal)? };
        // A level counts the moves of the plain puzzle.
        let draw = Some(draw?).filter(|draw| *draw == Draw::Solvable || session.rules == Rules::default());
        let shuffled =
            session.engine.sample(&goal, draw.ok_or(Error::NotPlain)?, seed)?.next().expect("a sample never ends")?;
        // SAFETY: the caller has room for a board.
        unsafe { write_board(&shuffled, board) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_solve(
    handle: Option<&Handle>,
    rows: u32,
    columns: u32,
    board: *const u16,
    goal: *const u16,
    effort: i32,
    solution: *mut Solution,
) -> Code {
    call(handle, |Session { engine, limit, rules, path, tiles, .. }| {
        // SAFETY: the pointers are as the header says.
        let (Puzzle { board, goal }, solution) =
            unsafe { (Puzzle::read((rows, columns), board, goal, rules)?, out(solution)?) };
        let limit = match effort {
            EXACT if limit.takes_bounds() => *limit,
            EXACT => Limit::NEAR,
            0.. if effort <= Limit::MAX_EFFORT.into() => limit.with_effort(effort as u8),
            _ => return Err(Failure::new(Code::BadArgument, "an effort is 0 to 9")),
        };
        let found = engine.solve_within(&board, &goal, limit);
        if let Err(Error::TooFar { bounds, .. }) = found {
            solution.write(Solution { path: ptr::null(), tiles: ptr::null(), length: 0, lower: bounds.lower });
        }
        let (moves, bounds) = found?.ok_or(Error::Unsolvable)?;
        let mut board = board;
        *path = moves.iter().map(|direction| direction.letter() as u8).chain([0]).collect();
        *tiles = moves.iter().map_while(|&direction| board.slide(direction)).collect();
        let (length, lower) = (goal.metric().length(&moves) as u32, bounds.lower);
        solution.write(Solution { path: path.as_ptr().cast(), tiles: tiles.as_ptr(), length, lower });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_hint(
    handle: Option<&Handle>,
    rows: u32,
    columns: u32,
    board: *const u16,
    goal: *const u16,
    tile: *mut u16,
) -> Code {
    call(handle, |Session { engine, rules, .. }| {
        // SAFETY: the pointers are as the header says.
        let (Puzzle { mut board, goal }, tile) =
            unsafe { (Puzzle::read((rows, columns), board, goal, rules)?, out(tile)?) };
        tile.write(engine.hint(&board, &goal)?.and_then(|direction| board.slide(direction)).unwrap_or(0));
        Ok(())
    })
}
