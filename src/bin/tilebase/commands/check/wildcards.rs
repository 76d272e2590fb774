//! `*` and `?` in file names, since the shells of Windows leave them to the program. `glob`'s own walk passes over a name
//! that is not UTF-8, or panics on it.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
};

use glob::{MatchOptions, Pattern};

const OPTIONS: MatchOptions =
    MatchOptions { case_sensitive: !cfg!(windows), require_literal_separator: true, require_literal_leading_dot: true };

/// The files that match. A name that is a file's, or that matches none, stays as it is.
pub fn expanded(path: &Path) -> Vec<PathBuf> {
    let found = if path.exists() { Vec::new() } else { matches(PathBuf::new(), &Vec::from_iter(path.components())) };
    if found.is_empty() { vec![path.into()] } else { found }
}

fn matches(path: PathBuf, parts: &[Component<'_>]) -> Vec<PathBuf> {
    let Some((part, rest)) = parts.split_first() else {
        return Vec::from_iter(path.symlink_metadata().is_ok().then_some(path));
    };
    let text = part.as_os_str().to_string_lossy();
    let is_wild = matches!(part, Component::Normal(_)) && text.contains(['*', '?']);
    let Some(pattern) = Pattern::new(&text.replace('[', "[[]")).ok().filter(|_| is_wild) else {
        return matches(path.join(part), rest);
    };
    let folder = Path::new(".").join(&path);
    let names =
        fs::read_dir(&folder).and_then(|names| names.map(|it| Ok(it?.file_name())).collect::<io::Result<Vec<_>>>());
    // A folder that can't be listed is reported as a file that can't be read.
    let Ok(mut names) = names else { return Vec::from_iter(folder.is_dir().then_some(path)) };
    names.retain(|name| pattern.matches_with(&name.to_string_lossy(), OPTIONS));
    // `**` stands for any number of folders.
    let (mut found, onward) = if text == "**" { (matches(path.clone(), rest), parts) } else { (Vec::new(), rest) };
    found.extend(names.iter().flat_map(|name| matches(path.join(name), onward)));
    found.sort();
    found
}
