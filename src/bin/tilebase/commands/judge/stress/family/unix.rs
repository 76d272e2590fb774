//! A family is a process group. That keeps the terminal's signals from it, so we end it before we obey them.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command},
};

use libc::{SIGKILL, pid_t};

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
}

impl Guardian {
    pub fn new() -> io::Result<Guardian> {
        Ok(Guardian {
            #[cfg(target_os = "linux")]
            orphans: Orphans::adopt(),
        })
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Family<'_>> {
        #[cfg(target_os = "linux")]
        super::orphans::end_with_us(command);
        let hold = signals::hold();
        Ok(Family { child: command.process_group(0).spawn()?, guardian: self, _hold: hold })
    }

    /// If so, dropping the family ends this process too.
    pub fn is_interrupted(&self) -> bool {
        signals::has_come()
    }
}

impl Drop for Family<'_> {
    fn drop(&mut self) {
        // SAFETY: `killpg` touches no memory. The group's number is not given out again while it has a member.
        unsafe { libc::killpg(self.child.id() as pid_t, SIGKILL) };
        // The program itself may have left its group.
        let _ = self.child.kill();
        let _ = self.child.wait();
        #[cfg(target_os = "linux")]
        self.guardian.orphans.end();
    }
}
