//! Atomic replacement of a file.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// A file being written, which replaces its target only when published. Dropping it leaves no trace.
pub struct Draft {
    file: File,
    /// The temporary file's name and the target's, unless the target is written to directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Whether `target` can be replaced, unlike a pipe, a device or an open descriptor such as `/dev/stdout`.
    pub fn is_atomic(target: &Path) -> bool {
        let is_descriptor = follow_links(target).is_ok_and(|path| is_descriptor(&path));
        !is_descriptor && fs::metadata(target).map_or(true, |metadata| metadata.is_file())
    }

    /// Opens a target that can't be replaced, and keeps what it holds.
    pub fn open_directly(target: &Path) -> io::Result<File> {
        let path = follow_links(target)?;
        #[cfg(unix)]
        if let Some(duplicate) = duplicate_own_descriptor(&path) {
            return duplicate;
        }
        File::options().write(true).append(is_descriptor(&path)).open(target)
    }

    /// Starts a temporary file beside `target`, with the mode of the file that it replaces or that of any new file.
    pub fn create(target: &Path) -> io::Result<Draft> {
        if !Draft::is_atomic(target) {
            return Ok(Draft { file: Draft::open_directly(target)?, rename: None });
        }
        let target = follow_links(target)?;
        let temporary =
            tempfile::Builder::new().prefix(".tilebase-").make_in(folder_of(&target), |path| File::create_new(path))?;
        let (file, name) = temporary.into_parts();
        if let Ok(old) = fs::metadata(&target) {
            where_supported(file.set_permissions(old.permissions()))?;
        }
        Ok(Draft { file, rename: Some((name, target)) })
    }

    /// Waits until the bytes are on disk. Call it before [`publish`](Draft::publish).
    pub fn sync(&self) -> io::Result<()> {
        if self.rename.is_some() { where_supported(self.file.sync_all()) } else { Ok(()) }
    }

    /// Replaces the target.
    pub fn publish(self) -> io::Result<()> {
        let Some((mut name, target)) = self.rename else { return Ok(()) };
        drop(self.file);
        // On Windows, `TempPath::persist` can't replace a file that is open or mapped, where this can.
        fs::rename(&name, &target)?;
        name.disable_cleanup(true);
        // Not every system can open or sync a folder, and the file is whole either way.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Writes a whole file atomically.
pub fn save(bytes: &[u8], path: &Path) -> io::Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write_all(bytes)?;
    draft.sync()?;
    draft.publish()
}

/// Some network shares can't sync a file or set its mode, and a save there must still work. Other failures count.
fn where_supported(result: io::Result<()>) -> io::Result<()> {
    /// The refusals that have no `ErrorKind`.
    const CODES: &[i32] = if cfg!(windows) {
        &[1, 50] // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED
    } else if cfg!(target_vendor = "apple") {
        &[25, 45] // ENOTTY, ENOTSUP
    } else {
        &[]
    };
    match result {
        Err(error) if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => Ok(()),
        Err(error) if error.raw_os_error().is_some_and(|code| CODES.contains(&code)) => Ok(()),
        result => result,
    }
}

/// Whether `path` stands for a file that some process has open. It looks like a link to that file, but to replace the
/// file would lose what it held, and all that the process writes later.
fn is_descriptor(path: &Path) -> bool {
    let lists_descriptors =
        |folder: PathBuf| folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
    fs::canonicalize(folder_of(path)).is_ok_and(lists_descriptors)
}

/// A duplicate shares its position with the original, which a file that is opened again does not.
#[cfg(unix)]
#[allow(unsafe_code, reason = "a descriptor by its number")]
fn duplicate_own_descriptor(path: &Path) -> Option<io::Result<File>> {
    let folder = fs::canonicalize(folder_of(path)).ok()?;
    let is_own = folder == Path::new("/dev/fd") || folder.starts_with(fs::canonicalize("/proc/self").ok()?);
    if !is_own || !is_descriptor(path) || fs::symlink_metadata(path).is_err() {
        return None;
    }
    let number = path.file_name()?.to_str()?.parse().ok()?;
    // SAFETY: the system lists the descriptor as open, the caller named it, and it is borrowed only to be duplicated.
    let descriptor = unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
    Some(descriptor.try_clone_to_owned().map(File::from))
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet, and stops at a descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = folder_of(&path).join(next),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
