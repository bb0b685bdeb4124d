//! The one way that files are written.
//!
//! The new contents go into a draft beside the file, and the draft is renamed over it once they are on the
//! disk. So after a crash or a full disk the file is either whole or untouched.

#![cfg_attr(not(feature = "app"), allow(dead_code))]

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use image::codecs::png::PngEncoder;
use image::{ImageResult, RgbaImage};
use tempfile::NamedTempFile;

/// A longer chain of links is taken for a loop, as Linux takes it.
const MAX_LINKS: usize = 40;

/// How long a virus scanner or an indexer is given to let go of a file.
const PATIENCE: Duration = Duration::from_secs(3);

/// Gives a file new contents, or makes it. Whatever happens, it holds the old contents or the new, whole.
///
/// A symbolic link is followed, even to a file that does not exist yet, and a file keeps its permissions.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    write(path, |file| file.write_all(contents))
}

/// Like [`replace`], for a picture.
pub fn write_png(path: &Path, picture: &RgbaImage) -> ImageResult<()> {
    write(path, |file| picture.write_with_encoder(PngEncoder::new(file)))
}

/// Like [`replace`], with the contents that `fill` writes.
pub fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let target = destination(path)?;
    let (file, mut draft) = draft_for(&target)?.into_parts();
    let mut buffered = BufWriter::new(file);
    fill(&mut buffered)?;
    buffered.flush()?;
    sync(buffered.get_ref())?;
    // Some network shares cannot rename a file that is open.
    drop(buffered);
    rename(&draft, &target)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Makes a new folder with all the files that `fill` writes into the folder that it is given, or makes nothing.
pub fn write_folder<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let target = destination(path)?;
    let mut draft = tempfile::tempdir_in(folder_of(&target))?;
    fill(draft.path())?;
    rename(draft.path(), &target)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Fails if [`write`] would fail before it had written anything. It changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    draft_for(&destination(path)?).map(drop)
}

/// Renames a file or folder for good, waiting for any program that holds it for a moment.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_held(PATIENCE, || fs::rename(from, to))?;
    // Until its folder is on the disk, a power cut could undo the renaming. Not every system can open one.
    _ = File::open(folder_of(to)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The path, from the root and with no links in it, that a write to `path` goes to. Only its folder need exist.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Some(name) = path.file_name() else { return path.canonicalize() };
        let folder = folder_of(&path).canonicalize().map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
            _ => error,
        })?;
        let resolved = folder.join(name);
        if !resolved.is_symlink() || is_open_descriptor(&resolved) {
            return Ok(resolved);
        }
        path = folder.join(resolved.read_link()?);
    }
    Err(io::Error::new(ErrorKind::InvalidInput, "it is a loop of links"))
}

/// Whether a path is a pipe, a device, or a file that the process already has open, as `/dev/stdout` is.
/// None of those can be replaced.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
        || destination(path).is_ok_and(|target| is_open_descriptor(&target))
}

fn is_open_descriptor(resolved: &Path) -> bool {
    resolved.starts_with("/dev/fd") || resolved.starts_with("/proc") && folder_of(resolved).ends_with("fd")
}

/// An empty, hidden file beside `target`, with the permissions that `target` is to have.
fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let old = target.metadata().ok();
    let refusal = match &old {
        Some(old) if old.is_dir() => Some("it is a folder"),
        Some(old) if !old.is_file() => Some("it is not a file"),
        Some(old) if old.permissions().readonly() => Some("it is read-only"),
        _ => None,
    };
    if let Some(refusal) = refusal {
        return Err(io::Error::new(ErrorKind::PermissionDenied, refusal));
    }
    // Made like any other file, since tempfile's own would be readable by its owner alone.
    let draft = tempfile::Builder::new().make_in(folder_of(target), |path| File::create_new(path));
    // The full error names the draft, which would mean nothing to the user.
    let draft = draft.map_err(|error| error.kind())?;
    if let Some(old) = old {
        copy_access(&old, draft.as_file())?;
    }
    Ok(draft)
}

fn copy_access(old: &Metadata, draft: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a group's members may give one to it.
        _ = fchown(draft, None, Some(old.gid()));
        _ = fchown(draft, Some(old.uid()), None);
    }
    // A file system that has no modes shows the same one for every file, and refuses to set it.
    if draft.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    draft.set_permissions(old.permissions()).or_else(pardon_unsupported)
}

fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    // Rust asks macOS for a flush that SMB shares lack. A plain one still tells of a full disk there.
    #[cfg(unix)]
    let synced = synced.or_else(|error| {
        pardon_unsupported(error)?;
        Ok(rustix::fs::fsync(file)?)
    });
    synced.or_else(pardon_unsupported)
}

/// Succeeds if an error says only that the file system lacks the call.
fn pardon_unsupported(error: io::Error) -> io::Result<()> {
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(|code| code.raw_os_error());
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    let is_unsupported = matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code));
    if is_unsupported { Ok(()) } else { Err(error) }
}

fn retry_while_held(patience: Duration, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let deadline = Instant::now() + patience;
    loop {
        match attempt() {
            Err(error) if is_held(&error) && Instant::now() < deadline => {
                std::thread::sleep(Duration::from_millis(20))
            }
            outcome => return outcome,
        }
    }
}

/// Whether an error may mean that another program has the file open, on Windows or on one of its shares.
fn is_held(error: &io::Error) -> bool {
    // ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    let is_sharing_violation = cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33));
    is_sharing_violation || matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_waits_for_a_scanner_but_not_for_ever_nor_for_any_other_failure() {
        let attempts = |kind: ErrorKind, failures: u32, patience| {
            let mut count = 0;
            let outcome = retry_while_held(patience, || {
                count += 1;
                if count <= failures { Err(kind.into()) } else { Ok(()) }
            });
            (outcome.is_ok(), count)
        };
        let long = Duration::from_secs(60);
        assert_eq!(attempts(ErrorKind::PermissionDenied, 3, long), (true, 4));
        assert_eq!(attempts(ErrorKind::NotFound, 3, long), (false, 1));
        assert!(!attempts(ErrorKind::PermissionDenied, u32::MAX, Duration::from_millis(50)).0);
    }

    #[cfg(unix)]
    #[test]
    fn a_sync_that_the_file_system_lacks_is_no_failure_but_a_full_disk_is() {
        use rustix::io::Errno;
        for code in [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY, Errno::INVAL] {
            assert!(pardon_unsupported(code.into()).is_ok(), "{code}");
        }
        for code in [Errno::NOSPC, Errno::DQUOT, Errno::IO] {
            assert!(pardon_unsupported(code.into()).is_err(), "{code}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_cannot_be_synced_is_taken_as_it_is() {
        let unsyncable = File::options().write(true).open("/dev/null").unwrap();
        assert!(unsyncable.sync_data().is_err());
        sync(&unsyncable).unwrap();
    }

    #[test]
    fn a_folder_appears_whole_or_not_at_all() {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join("new");
        let fill = |draft: &Path| replace(&draft.join("a"), b"first");
        let failed = write_folder(&folder, |draft| fill(draft).and(Err(ErrorKind::StorageFull.into())));
        assert!(failed.is_err() && outer.path().read_dir().unwrap().count() == 0);
        write_folder(&folder, fill).unwrap();
        assert_eq!(fs::read(folder.join("a")).unwrap(), b"first");
    }
}
