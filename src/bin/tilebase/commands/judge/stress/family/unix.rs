//! A family is a process group. That keeps the terminal's signals from it, so we end it or stop it before we obey
//! them.

use std::{
    io, mem,
    os::unix::process::CommandExt,
    process::{Child, Command},
    ptr,
};

use libc::{SIG_BLOCK, SIG_UNBLOCK, SIGCONT, SIGKILL, SIGSTOP, SIGTSTP, c_int, pid_t, sigset_t};

#[cfg(target_os = "linux")]
use super::orphans::Orphans;

use crate::signals::{self, Hold};

pub struct Guardian {
    #[cfg(target_os = "linux")]
    orphans: Orphans,
}

pub struct Family<'a> {
    pub child: Child,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has orphans to end"))]
    guardian: &'a Guardian,
    /// It is let go only after the family has ended.
    _hold: Hold,
    _stop: HeldStop,
}

/// While it lives, Ctrl-Z waits. The threads that are started meanwhile don't take it either.
struct HeldStop(());

impl HeldStop {
    fn new() -> HeldStop {
        mask_stop(SIG_BLOCK);
        HeldStop(())
    }
}

impl Drop for HeldStop {
    fn drop(&mut self) {
        mask_stop(SIG_UNBLOCK);
    }
}

/// Unblocking a stop that is waiting returns only once the process goes on again.
fn mask_stop(how: c_int) {
    // SAFETY: the calls touch only the set, which the first makes valid, and each may be made between fork and exec.
    unsafe {
        let mut set: sigset_t = mem::zeroed();
        libc::sigemptyset(&mut set);
        libc::sigaddset(&mut set, SIGTSTP);
        libc::pthread_sigmask(how, &set, ptr::null_mut());
    }
}

impl Guardian {
    pub fn new() -> io::Result<Guardian> {
        // SAFETY: this sets no handler. While the signal is ignored, as it may be from the start, no child can be waited for.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        Ok(Guardian {
            #[cfg(target_os = "linux")]
            orphans: Orphans::adopt(),
        })
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Family<'_>> {
        #[cfg(target_os = "linux")]
        super::orphans::end_with_us(command);
        // SAFETY: the closure allocates nothing and takes no lock.
        unsafe {
            command.pre_exec(|| {
                mask_stop(SIG_UNBLOCK);
                Ok(())
            })
        };
        let (hold, stop) = (signals::hold(), HeldStop::new());
        Ok(Family { child: command.process_group(0).spawn()?, guardian: self, _hold: hold, _stop: stop })
    }

    /// If so, dropping the family ends this process too.
    pub fn is_interrupted(&self) -> bool {
        signals::has_come()
    }
}

impl Family<'_> {
    /// If Ctrl-Z has come, stops the family and then this process, and lets both go on together.
    pub fn pause_if_asked(&self) {
        // SAFETY: the calls touch only the set, which the first fills in.
        let is_asked = unsafe {
            let mut pending: sigset_t = mem::zeroed();
            libc::sigpending(&mut pending) == 0 && libc::sigismember(&pending, SIGTSTP) == 1
        };
        if is_asked {
            self.signal(SIGSTOP);
            mask_stop(SIG_UNBLOCK);
            mask_stop(SIG_BLOCK);
            self.signal(SIGCONT);
        }
    }

    fn signal(&self, signal: c_int) {
        // SAFETY: `killpg` touches no memory. The group's number is not given out again while it has a member.
        unsafe { libc::killpg(self.child.id() as pid_t, signal) };
    }
}

impl Drop for Family<'_> {
    fn drop(&mut self) {
        self.signal(SIGKILL);
        // The program itself may have left its group.
        let _ = self.child.kill();
        let _ = self.child.wait();
        #[cfg(target_os = "linux")]
        self.guardian.orphans.end();
    }
}
