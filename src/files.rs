//! Files: where they go, how they are named, and writing one so that a crash or a full disk leaves the old one whole.

pub mod lookup;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// An empty file beside `path`, to be filled and then persisted as `path`.
pub fn draft(path: &Path) -> io::Result<NamedTempFile> {
    // Made like any other file, since tempfile's own would be readable by its owner alone.
    tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))
}

/// Where this user's saved game and autosaves are kept.
#[cfg(feature = "app")]
pub fn data_folder() -> std::path::PathBuf {
    directories::ProjectDirs::from("", "", "quadscroll")
        .map_or(".".into(), |folders| folders.data_dir().into())
}

/// Gives a file, or the one that it links to, new contents.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = draft(&path)?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() || !old.is_file() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only, or not a file"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_data()?;
    draft.persist(&path)?;
    // Until its folder is on the disk, a power cut could undo the renaming. Not every system can open one.
    _ = File::open(folder_of(&path)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Whether a file has this extension, in any case.
pub fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
