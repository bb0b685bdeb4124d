//! A copy of unsaved work, which outlives a crash.
//!
//! Each editor locks a file beside its copy, and the system lets go of that when the process ends.
//! So a copy whose lock can be taken has been left behind. A note beside it names the map's own file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use super::job::Job;
use crate::map::Kinds;
use crate::map::file::{self, Document};

/// Between copies. A map that is slow to write waits five times as long as that takes.
const SHORTEST_REST: Duration = Duration::from_secs(2);
const NOTE: &str = "note";
const LOCK: &str = "lock";

pub(super) struct Autosave {
    folder: PathBuf,
    slot: Option<Slot>,
    /// What the copy holds, or is being given.
    kept: Option<Document>,
    job: Option<Job<(io::Result<()>, Duration)>>,
    not_before: Instant,
}

/// A copy's path, and the lock that says it is in use.
struct Slot {
    copy: PathBuf,
    lock: File,
}

/// The file that a map belongs in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Home {
    /// From the root.
    pub path: PathBuf,
    /// When it had last been changed, as it was opened or saved; `None` if it did not exist.
    stamp: Option<SystemTime>,
}

impl Home {
    pub(super) fn as_it_is(path: PathBuf) -> Self {
        let stamp = path.metadata().and_then(|file| file.modified()).ok();
        Self { path: std::path::absolute(&path).unwrap_or(path), stamp }
    }

    pub(super) fn has_changed(&self) -> bool {
        Self::as_it_is(self.path.clone()).stamp.is_some_and(|stamp| Some(stamp) != self.stamp)
    }
}

/// Work that an editor left unsaved.
pub struct Orphan {
    slot: Slot,
    /// The file that it belongs in, if it had one.
    pub home: Option<Home>,
    /// When it was last copied.
    pub time: SystemTime,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, slot: None, kept: None, job: None, not_before: Instant::now() }
    }

    /// The newest is last.
    pub fn orphans(&self) -> Vec<Orphan> {
        let files = self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let adopt = |copy: PathBuf| {
            let (time, slot) = (copy.metadata().ok()?.modified().ok()?, Slot::lock(copy).ok()?);
            let note = fs::read(slot.copy.with_extension(NOTE)).unwrap_or_default();
            Some(Orphan { home: serde_json::from_slice(&note).ok(), slot, time })
        };
        let mut orphans: Vec<_> =
            files.filter(|path| file::is_named_like_one(path)).filter_map(adopt).collect();
        orphans.sort_by_key(|orphan| orphan.time);
        orphans
    }

    /// Makes a recovered copy this editor's own.
    pub fn adopt(&mut self, orphan: Orphan, document: Document) {
        self.discard();
        (self.slot, self.kept) = (Some(orphan.slot), Some(document));
    }

    /// Whether it has yet to catch up with `unsaved`.
    pub fn is_behind(&self, unsaved: Option<&Document>) -> bool {
        self.job.is_some() || self.kept.as_ref() != unsaved
    }

    /// Brings the copy nearer to `unsaved`, without waiting.
    pub fn tend(&mut self, unsaved: Option<&Document>, home: Option<&Home>, kinds: &Kinds) -> io::Result<()> {
        if self.job.as_ref().is_some_and(|job| !job.is_finished()) {
            return Ok(());
        }
        self.finish()?;
        match unsaved {
            None => self.discard(),
            Some(document) if Instant::now() >= self.not_before => self.start(document, home, kinds)?,
            Some(_) => {}
        }
        Ok(())
    }

    /// Makes the copy hold `document` before it returns.
    pub fn keep_now(&mut self, document: &Document, home: Option<&Home>, kinds: &Kinds) -> io::Result<()> {
        _ = self.finish();
        self.start(document, home, kinds)?;
        self.finish()
    }

    pub fn discard(&mut self) {
        _ = self.finish();
        self.kept = None;
        self.slot.take().into_iter().for_each(Slot::remove);
    }

    fn start(&mut self, document: &Document, home: Option<&Home>, kinds: &Kinds) -> io::Result<()> {
        if self.kept.as_ref() == Some(document) {
            return Ok(());
        }
        self.not_before = Instant::now() + SHORTEST_REST;
        let slot = match &mut self.slot {
            Some(slot) => slot,
            missing => {
                fs::create_dir_all(&self.folder)?;
                let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
                let name = format!("{since_1970}-{}.{}", std::process::id(), file::EXTENSION);
                missing.insert(Slot::lock(self.folder.join(name))?)
            }
        };
        // A path that is not Unicode is left out, and the work comes back untitled.
        let note = serde_json::to_vec(&home).unwrap_or_default();
        let (copy, kinds, kept) =
            (slot.copy.clone(), kinds.clone(), self.kept.insert(document.clone()).clone());
        let start = Instant::now();
        let write = move || {
            crate::files::replace(&copy.with_extension(NOTE), &note)?;
            kept.write(&copy, &kinds)
        };
        self.job = Some(Job::start(move || (write(), start.elapsed())));
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        let Some((written, took)) = self.job.take().map(Job::wait) else { return Ok(()) };
        self.not_before = self.not_before.max(Instant::now() + 5 * took);
        written.inspect_err(|_| self.kept = None)
    }
}

impl Orphan {
    /// Where the work is.
    pub fn path(&self) -> &Path {
        &self.slot.copy
    }

    /// Deletes the work.
    pub fn discard(self) {
        self.slot.remove();
    }
}

impl Slot {
    fn lock(copy: PathBuf) -> io::Result<Self> {
        let lock =
            File::options().write(true).create(true).truncate(false).open(copy.with_extension(LOCK))?;
        lock.try_lock()?;
        Ok(Self { copy, lock })
    }

    /// What cannot be removed is only offered again.
    fn remove(self) {
        _ = fs::remove_file(&self.copy);
        _ = fs::remove_file(self.copy.with_extension(NOTE));
        drop(self.lock);
        _ = fs::remove_file(self.copy.with_extension(LOCK));
    }
}
