//! A family is a job, which Windows ends when its last handle closes: when we drop it, or end in any way.

use std::{
    io,
    os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle},
    process::{Child, Command},
    ptr,
};

const EXTENDED_LIMIT_INFORMATION: i32 = 9;
const KILL_ON_JOB_CLOSE: u32 = 0x2000;

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
#[derive(Default)]
#[repr(C)]
struct Limits {
    times: [i64; 2],
    flags: u32,
    working_set: [usize; 2],
    processes: u32,
    affinity: usize,
    classes: [u32; 2],
    io_counters: [u64; 6],
    memory: [usize; 4],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: *const u8, name: *const u16) -> HandleOrNull;
    fn SetInformationJobObject(job: RawHandle, class: i32, limits: *const Limits, len: u32) -> i32;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
}

pub struct Guardian;

pub struct Family {
    pub child: Child,
    job: OwnedHandle,
}

impl Guardian {
    pub fn new() -> io::Result<Guardian> {
        Ok(Guardian)
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Family> {
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let limits = Limits { flags: KILL_ON_JOB_CLOSE, ..Limits::default() };
        let len = size_of::<Limits>() as u32;
        // SAFETY: the handle is open, and `limits` has the layout and length that this class takes.
        succeeded(unsafe { SetInformationJobObject(job.as_raw_handle(), EXTENDED_LIMIT_INFORMATION, &limits, len) })?;

        let mut family = Family { child: command.spawn()?, job };
        // SAFETY: both handles are open.
        let joined = unsafe { AssignProcessToJobObject(family.job.as_raw_handle(), family.child.as_raw_handle()) };
        match succeeded(joined) {
            // A program that has ended already can't join.
            Err(error) if family.child.try_wait()?.is_none() => Err(error),
            _ => Ok(family),
        }
    }

    /// Ctrl-C ends this process at once, and the job with it.
    pub fn is_interrupted(&self) -> bool {
        false
    }
}

impl Family {
    /// A console has no key that stops a process.
    pub fn pause_if_asked(&self) {}
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
