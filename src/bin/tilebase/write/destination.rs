//! The target of `-o`: standard output, or a file that is replaced atomically.

use std::{
    fs::OpenOptions,
    io::{self, IsTerminal, Write},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use anyhow::{Context, Result, bail};
use signal_hook::consts::{SIGINT, SIGTERM};
use tilebase::internal::Draft;

use super::output::file_name;

pub struct Destination<'a> {
    path: &'a Path,
    is_binary: bool,
}

impl<'a> Destination<'a> {
    /// Fails now, before any long work, where it is clear that writing would.
    pub fn new(path: &'a Path, is_binary: bool) -> Result<Destination<'a>> {
        let destination = Destination { path, is_binary };
        if destination.is_stdout() {
            destination.refuse_terminal(&io::stdout())?;
        } else if Draft::is_atomic(path) || path.is_dir() {
            Draft::create(path).with_context(|| destination.failure())?;
        }
        Ok(destination)
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let result = if self.is_stdout() {
            let mut stdout = io::stdout().lock();
            fill(&mut stdout).and_then(|()| Ok(stdout.flush()?))
        } else if Draft::is_atomic(self.path) {
            replace(self.path, fill)
        } else {
            let mut device = OpenOptions::new().write(true).open(self.path).with_context(|| self.failure())?;
            self.refuse_terminal(&device)?;
            fill(&mut device)
        };
        result.map_err(|error| if error.is::<io::Error>() { error.context(self.failure()) } else { error })
    }

    fn is_stdout(&self) -> bool {
        self.path == Path::new("-")
    }

    fn refuse_terminal(&self, stream: &impl IsTerminal) -> Result<()> {
        if self.is_binary && stream.is_terminal() {
            bail!("binary output is not sent to a terminal; give -o FILE, or redirect it");
        }
        Ok(())
    }

    fn failure(&self) -> String {
        format!("can't write {}", if self.is_stdout() { "the output".into() } else { file_name(self.path) })
    }
}

/// Holds Ctrl-C off until the temporary file is removed.
fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    // With any handler, a limit on file size makes the write fail instead of killing the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;

    let mut writer = Interruptible { draft: Draft::create(path)?, signal: &signal };
    let result = fill(&mut writer).and_then(|()| Ok(writer.publish()?));
    match signal.load(Ordering::SeqCst) {
        0 => result,
        number => Ok(signal_hook::low_level::emulate_default_handler(number as i32)?),
    }
}

struct Interruptible<'a> {
    draft: Draft,
    signal: &'a AtomicUsize,
}

impl Interruptible<'_> {
    fn check(&self) -> io::Result<()> {
        if self.signal.load(Ordering::SeqCst) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
    }

    fn publish(self) -> io::Result<()> {
        self.draft.sync()?;
        self.check()?;
        self.draft.publish()
    }
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.check()?;
        self.draft.write(&bytes[..bytes.len().min(8 << 20)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}
