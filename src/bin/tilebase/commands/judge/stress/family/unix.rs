//! A family is a process group. That keeps the terminal's signals from it, so we end it before we obey them.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command},
    ptr,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, c_int, pid_t};
use signal_hook::{flag, low_level};

#[cfg(target_os = "linux")]
use super::orphans::Orphans;

pub struct Guardian {
    /// While no program runs, a signal has its usual effect at once.
    is_idle: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
    #[cfg(target_os = "linux")]
    orphans: Orphans,
}

pub struct Family<'a> {
    pub child: Child,
    guardian: &'a Guardian,
}

impl Guardian {
    pub fn new() -> io::Result<Guardian> {
        let guardian = Guardian {
            is_idle: Arc::new(true.into()),
            signal: Arc::default(),
            #[cfg(target_os = "linux")]
            orphans: Orphans::adopt(),
        };
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)) {
            flag::register_usize(signal, guardian.signal.clone(), signal as usize)?;
            flag::register_conditional_default(signal, guardian.is_idle.clone())?;
        }
        Ok(guardian)
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Family<'_>> {
        #[cfg(target_os = "linux")]
        super::orphans::end_with_us(command);
        self.is_idle.store(false, SeqCst);
        let child = command.process_group(0).spawn().inspect_err(|_| self.rest())?;
        Ok(Family { child, guardian: self })
    }

    /// If so, dropping the family ends this process too.
    pub fn is_interrupted(&self) -> bool {
        self.signal.load(SeqCst) != 0
    }

    fn rest(&self) {
        self.is_idle.store(true, SeqCst);
        if self.is_interrupted() {
            let _ = low_level::emulate_default_handler(self.signal.load(SeqCst) as c_int);
        }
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
        self.guardian.rest();
    }
}

/// As under `nohup`.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
