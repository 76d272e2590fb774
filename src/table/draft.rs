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
    /// Whether `target` can be replaced, unlike a pipe or a device.
    pub fn is_atomic(target: &Path) -> bool {
        fs::metadata(target).map_or(true, |metadata| metadata.is_file())
    }

    /// Starts a temporary file beside `target`, with the mode of the file that it replaces or that of any new file.
    pub fn create(target: &Path) -> io::Result<Draft> {
        if !Draft::is_atomic(target) {
            return Ok(Draft { file: File::create(target)?, rename: None });
        }
        let target = follow_links(target)?;
        let temporary =
            tempfile::Builder::new().prefix(".tilebase-").make_in(folder_of(&target), |path| File::create_new(path))?;
        let (file, name) = temporary.into_parts();
        if let Ok(old) = fs::metadata(&target) {
            file.set_permissions(old.permissions())?;
        }
        Ok(Draft { file, rename: Some((name, target)) })
    }

    /// Waits until the bytes are on disk. Call it before [`publish`](Draft::publish).
    pub fn sync(&self) -> io::Result<()> {
        if self.rename.is_some() { self.file.sync_all() } else { Ok(()) }
    }

    /// Replaces the target.
    pub fn publish(self) -> io::Result<()> {
        let Some((name, target)) = self.rename else { return Ok(()) };
        name.persist(&target)?;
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

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
