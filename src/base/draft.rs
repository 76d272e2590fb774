//! Atomic replacement of a file.

#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// The bytes that are written between two chances to stop.
pub const PIECE: usize = 8 << 20;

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

    /// Starts a temporary file beside `target`, with the mode and owner of the file that it replaces or those of any new
    /// file. It fails where writing to `target` itself would.
    pub fn create(target: &Path) -> io::Result<Draft> {
        if !Draft::is_atomic(target) {
            return Ok(Draft { file: Draft::open_directly(target)?, rename: None });
        }
        let target = follow_links(target)?;
        // No file can have a name such as `new/`, so asking to create it only gets the system's reason.
        let written = target.as_os_str().as_encoded_bytes();
        let is_file_name = target.file_name().is_some_and(|name| written.ends_with(name.as_encoded_bytes()));
        let old = match File::options().write(true).create(!is_file_name).truncate(false).open(&target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && is_file_name => None,
            opened => Some(opened?.metadata()?),
        };
        let mut options = File::options();
        options.write(true).create_new(true);
        // Where the mode can't be set later, a private file must not have become public.
        #[cfg(unix)]
        options.mode(old.as_ref().map_or(0o666, |old| old.mode() & 0o777));
        let temporary =
            tempfile::Builder::new().prefix(".tilebase-").make_in(folder_of(&target), |path| options.open(path));
        let (file, name) = temporary?.into_parts();
        if let Some(old) = old {
            inherit(&file, &old)?;
        }
        Ok(Draft { file, rename: Some((name, target)) })
    }

    /// Where the bytes are until they are published.
    #[cfg(feature = "cli")]
    pub fn temporary_path(&self) -> Option<&Path> {
        self.rename.as_ref().map(|(name, _)| &**name)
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

/// Writes a whole file atomically. `go_on` is asked between its pieces, and an error of its leaves the old file.
pub fn save<E: From<io::Error>>(bytes: &[u8], path: &Path, mut go_on: impl FnMut() -> Result<(), E>) -> Result<(), E> {
    let mut draft = Draft::create(path)?;
    for piece in bytes.chunks(PIECE) {
        draft.write_all(piece)?;
        go_on()?;
    }
    draft.sync()?;
    go_on()?;
    Ok(draft.publish()?)
}

/// Gives a file the owner, group and mode of another, as far as this user and this file system may.
fn inherit(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    match file.set_permissions(old.permissions()) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        result => where_supported(result),
    }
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
    let (first, mut path) = (path, path.to_owned());
    for _ in 0..40 {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = folder_of(&path).join(next),
            _ => return Ok(path),
        }
    }
    Err(fs::metadata(first).err().unwrap_or_else(|| io::Error::other("too many levels of symbolic links")))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
