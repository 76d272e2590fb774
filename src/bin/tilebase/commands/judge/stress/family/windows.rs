//! A family is a job, which Windows ends when its last handle closes: when we drop it, or end in any way.

use std::{
    io,
    os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle},
    process::{Child, Command},
    ptr,
};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};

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
        // SAFETY: both arguments may be null, and the result is null or a new handle.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, len) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` has the layout and length that this class takes.
        succeeded(unsafe { SetInformationJobObject(job.as_raw_handle(), class, ptr::from_ref(&limits).cast(), len) })?;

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
