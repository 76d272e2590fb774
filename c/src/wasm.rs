//! What JavaScript needs beyond the C interface, since it has no memory of its own to point to, and the engine no clock.

use std::{
    ffi::{CStr, c_char},
    time::Duration,
};

use engine::{Grid, Shape};

use crate::border::{Code, Failure, Handle, call, out, write_board};

#[link(wasm_import_module = "clock")]
unsafe extern "C" {
    /// JavaScript's `performance.now`.
    safe fn now() -> f64;
}

pub fn clock() -> Duration {
    Duration::from_micros((now() * 1000.0) as u64)
}

/// Room for arguments and results, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn tilebase_room(bytes: usize) -> *mut u64 {
    vec![0; bytes.div_ceil(size_of::<u64>())].leak().as_mut_ptr()
}

/// Reads a board as people type it, for the page. `board` has room for the largest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_read(
    handle: Option<&Handle>,
    text: *const c_char,
    sides: *mut [u32; 2],
    board: *mut u16,
) -> Code {
    call(handle, |_| {
        // SAFETY: the text ends in a 0.
        let text = unsafe { CStr::from_ptr(text) }.to_string_lossy();
        let read: Grid = text.parse().map_err(|error| Failure::new(Code::BadBoard, error))?;
        // SAFETY: there is room for the sides and for any board.
        unsafe {
            out(sides)?.write([Shape::rows, Shape::columns].map(|side| side(read.shape()) as u32));
            write_board(&read, board)
        }
    })
}
