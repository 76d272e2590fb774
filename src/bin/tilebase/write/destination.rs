//! The target of `-o`: standard output, or a file that is replaced atomically.

use std::{
    fs,
    io::{self, IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, Result, bail};
use tilebase::internal::{Draft, PIECE};

use super::output::file_name;
use crate::signals;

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
        } else if !is_pipe(path) {
            let _hold = Draft::is_atomic(path).then(signals::hold);
            Draft::create(path).with_context(|| destination.failure())?;
        }
        Ok(destination)
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let result = if self.is_stdout() {
            let mut stdout = io::stdout().lock();
            fill(&mut stdout).and_then(|()| Ok(stdout.flush()?))
        } else if Draft::is_atomic(self.path) {
            let _hold = signals::hold();
            replace(self.path, fill)
        } else {
            let mut stream = Draft::open_directly(self.path).with_context(|| self.failure())?;
            self.refuse_terminal(&stream)?;
            fill(&mut stream)
        };
        result.map_err(|error| if error.is::<io::Error>() { error.context(self.failure()) } else { error })
    }

    /// Whether the output would land in the file at `input`, by whatever name or redirection.
    #[cfg(unix)]
    pub fn overwrites(&self, input: &Path) -> bool {
        use std::os::{fd::AsFd, unix::fs::MetadataExt};

        let identity = |metadata: io::Result<fs::Metadata>| {
            metadata.ok().filter(fs::Metadata::is_file).map(|file| (file.dev(), file.ino()))
        };
        let output = if self.is_stdout() {
            io::stdout().as_fd().try_clone_to_owned().and_then(|stdout| fs::File::from(stdout).metadata())
        } else {
            fs::metadata(self.path)
        };
        identity(output).is_some_and(|output| Some(output) == identity(fs::metadata(input)))
    }

    #[cfg(not(unix))]
    pub fn overwrites(&self, input: &Path) -> bool {
        fs::canonicalize(self.path).is_ok_and(|output| Some(output) == fs::canonicalize(input).ok())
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

/// Opening one just to try would wait for its reader, and then end what that reads.
#[cfg(unix)]
fn is_pipe(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()))
}

#[cfg(not(unix))]
fn is_pipe(path: &Path) -> bool {
    !Draft::is_atomic(path) && !path.is_dir()
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut writer = Interruptible(Draft::create(path)?);
    let _ = signals::DRAFT.lock().map(|mut draft| *draft = writer.0.temporary_path().map(Path::to_owned));
    fill(&mut writer)?;
    let Interruptible(draft) = writer;
    draft.sync()?;
    check_signals()?;
    Ok(draft.publish()?)
}

/// Writes in pieces, so that a held signal waits for one piece at most.
struct Interruptible(Draft);

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_signals()?;
        self.0.write(&bytes[..bytes.len().min(PIECE)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn check_signals() -> io::Result<()> {
    if signals::has_come() { Err(io::Error::other("interrupted")) } else { Ok(()) }
}
