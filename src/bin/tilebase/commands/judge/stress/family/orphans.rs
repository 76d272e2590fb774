//! Finds the processes that have left their group, as those under `timeout` or `setsid` do.
//!
//! Linux can make us the parent of every descendant whose own parent ends. So ending our children until none is left
//! ends them all.

use std::{
    fs, mem,
    os::unix::process::CommandExt,
    process::{self, Command},
    ptr,
};

use libc::{SIGKILL, c_ulong, pid_t};

pub struct Orphans {
    /// The children that we had from the start, such as a shell's `>(tee log)`. They are not the program's.
    inherited: Vec<pid_t>,
}

impl Orphans {
    pub fn adopt() -> Orphans {
        // SAFETY: this sets a flag of the process, and touches no memory.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as c_ulong) };
        Orphans { inherited: children() }
    }

    pub fn end(&self) {
        let end = |pid: pid_t| {
            // SAFETY: neither call touches memory, and a child's number is its own until we wait for it.
            unsafe { libc::kill(pid, SIGKILL) == 0 && libc::waitpid(pid, ptr::null_mut(), 0) == pid }
        };
        while children().into_iter().filter(|pid| !self.inherited.contains(pid)).filter(|&pid| end(pid)).count() > 0 {}
    }
}

/// Makes the program end even if we are killed with no chance to end it.
pub fn end_with_us(command: &mut Command) {
    // SAFETY: the closure makes one system call, which allocates nothing and takes no lock.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, SIGKILL as c_ulong);
            Ok(())
        })
    };
}

fn children() -> Vec<pid_t> {
    // SAFETY: all zeros are a valid `siginfo_t`, which is all that the call writes to. It neither waits nor reaps.
    let has_any =
        unsafe { libc::waitid(libc::P_ALL, 0, &mut mem::zeroed(), libc::WEXITED | libc::WNOHANG | libc::WNOWAIT) == 0 };
    if !has_any {
        return Vec::new();
    }
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    processes.filter(|&pid| parent(pid) == Some(process::id())).collect()
}

fn parent(pid: pid_t) -> Option<u32> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The state and the parent follow the name, which is in brackets and may hold anything.
    String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()
}
