//! Files: where they go, how they are named and found, and the one way that they are written.

pub mod lookup;
mod writing;

use std::path::Path;

use image::ImageFormat;
use walkdir::{DirEntry, WalkDir};

pub use writing::replace;
#[cfg(feature = "app")]
pub use writing::{check_writable, destination, is_stream, rename, write, write_folder, write_png};

/// Where this user's saved game and autosaves are kept.
#[cfg(feature = "app")]
pub fn data_folder() -> std::path::PathBuf {
    directories::ProjectDirs::from("", "", "quadscroll")
        .map_or(".".into(), |folders| folders.data_dir().into())
}

/// Whether a file has this extension, in any case.
pub fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether a file's extension is that of a picture format that can be decoded.
pub fn is_named_like_a_picture(path: &Path) -> bool {
    ImageFormat::from_path(path).is_ok_and(|format| format.reading_enabled())
}

/// Everything in a folder, down to `max_depth`, in the order of their names, with links followed.
/// Hidden files and folders are left out, since they are editors' and file managers' own.
pub fn walk(folder: &Path, max_depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let is_hidden = |path: &Path| path.file_name().is_some_and(is_hidden_name);
    let entries = WalkDir::new(folder).min_depth(1).max_depth(max_depth).follow_links(true);
    let shown = entries.sort_by_file_name().into_iter().filter_entry(move |entry| !is_hidden(entry.path()));
    // A link that leads nowhere comes as an error, and editors make hidden ones as locks.
    shown.filter(move |entry| match entry {
        Err(error) => error.depth() == 0 || !error.path().is_some_and(is_hidden),
        Ok(_) => true,
    })
}

/// Whether a file or folder of this name is hidden.
pub fn is_hidden_name(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
