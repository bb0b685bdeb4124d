//! Finding a file whose name was written on a system that ignores letter case, or that stores accents differently.

use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// The file or folder that `path` means, as it is spelt on the disk.
///
/// Each name in the path is taken as written if that exists. Otherwise it stands for the one entry that differs from it only
/// in letter case, or in whether accents are composed. No such entry is `NotFound`, and several are `InvalidInput`.
pub fn find(path: &Path) -> io::Result<PathBuf> {
    if path.exists() {
        return Ok(path.to_owned());
    }
    let mut found = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) if !found.join(name).exists() => found = find_entry(&found, name)?,
            _ => found.push(component),
        }
    }
    // A link that leads nowhere is an entry of its folder, but no file.
    found.metadata()?;
    Ok(found)
}

fn find_entry(folder: &Path, name: &OsStr) -> io::Result<PathBuf> {
    let wanted = folded(name);
    let mut matches = Vec::new();
    for entry in Path::new(".").join(folder).read_dir()? {
        let entry = entry?.file_name();
        if folded(&entry) == wanted {
            matches.push(entry);
        }
    }
    // An entry that differs only in its accents' encoding is the very name that was written.
    if matches.iter().any(|entry| composed(entry) == composed(name)) {
        matches.retain(|entry| composed(entry) == composed(name));
    }
    matches.sort();
    match matches.as_slice() {
        [] => Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file or folder")),
        [only] => Ok(folder.join(only)),
        several => {
            let names: Vec<String> = several.iter().map(|entry| format!("`{}`", entry.display())).collect();
            let message = format!("`{}` could mean {}", name.display(), names.join(" or "));
            Err(io::Error::new(io::ErrorKind::InvalidInput, message))
        }
    }
}

/// A name with each accent joined to its letter, which macOS may store apart.
pub fn composed(name: &OsStr) -> String {
    name.to_string_lossy().nfc().collect()
}

/// A name as it is compared when neither case nor the encoding of accents matters.
pub fn folded(name: &OsStr) -> String {
    composed(name).to_lowercase()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_path_is_found_in_any_case_and_with_either_kind_of_accent() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("Art")).unwrap();
        fs::write(root.path().join("Art/Cafe\u{301}.PNG"), "the picture").unwrap();
        for written in ["Art/Caf\u{e9}.PNG", "art/CAF\u{c9}.png", "ART/../art/cafe\u{301}.png"] {
            let found = find(&root.path().join(written)).unwrap();
            assert_eq!(fs::read_to_string(found).unwrap(), "the picture");
        }
        assert_eq!(find(&root.path().join("art/cafe.png")).unwrap_err().kind(), io::ErrorKind::NotFound);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_name_that_could_mean_two_files_names_both() {
        let root = tempfile::tempdir().unwrap();
        for name in ["tree.png", "Tree.png"] {
            fs::write(root.path().join(name), name).unwrap();
        }
        assert_eq!(find(&root.path().join("Tree.png")).unwrap(), root.path().join("Tree.png"));
        let error = find(&root.path().join("TREE.png")).unwrap_err();
        assert_eq!(error.to_string(), "`TREE.png` could mean `Tree.png` or `tree.png`");
    }
}
