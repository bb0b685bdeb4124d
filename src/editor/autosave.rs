//! A copy of unsaved work, which outlives a crash.
//!
//! Each editor holds a lock on a note beside its copy, and the system lets go of that when the
//! process ends. So a copy whose note can be locked has been left behind.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::job::Job;
use crate::map::Kinds;
use crate::map::file::{self, Document};

/// Between copies. A map that is slow to write waits five times as long as that takes.
const SHORTEST_REST: Duration = Duration::from_secs(2);
const NOTE: &str = "note";

pub(super) struct Autosave {
    folder: PathBuf,
    slot: Option<Slot>,
    /// What the copy holds, or is being given.
    kept: Option<Document>,
    job: Option<Job<(io::Result<()>, Duration)>>,
    not_before: Instant,
}

/// A copy's path, and its locked note, which names the map's own file.
struct Slot {
    copy: PathBuf,
    note: File,
}

/// Work that an editor left unsaved.
pub struct Orphan {
    slot: Slot,
    /// The file that it belongs in, if it had one.
    pub home: Option<PathBuf>,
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
            let (time, mut slot, mut home) =
                (copy.metadata().ok()?.modified().ok()?, Slot::lock(copy).ok()?, String::new());
            slot.note.read_to_string(&mut home).ok()?;
            Some(Orphan { slot, home: (!home.is_empty()).then(|| home.into()), time })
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
    pub fn tend(&mut self, unsaved: Option<&Document>, home: Option<&Path>, kinds: &Kinds) -> io::Result<()> {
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
    pub fn keep_now(&mut self, document: &Document, home: Option<&Path>, kinds: &Kinds) -> io::Result<()> {
        _ = self.finish();
        self.start(document, home, kinds)?;
        self.finish()
    }

    pub fn discard(&mut self) {
        _ = self.finish();
        self.kept = None;
        self.slot.take().into_iter().for_each(Slot::remove);
    }

    fn start(&mut self, document: &Document, home: Option<&Path>, kinds: &Kinds) -> io::Result<()> {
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
        slot.note.set_len(0)?;
        slot.note.rewind()?;
        slot.note.write_all(home.and_then(Path::to_str).unwrap_or_default().as_bytes())?;
        let (copy, kinds, kept) =
            (slot.copy.clone(), kinds.clone(), self.kept.insert(document.clone()).clone());
        let start = Instant::now();
        self.job = Some(Job::start(move || (kept.write(&copy, &kinds), start.elapsed())));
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
        let note = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(copy.with_extension(NOTE))?;
        note.try_lock()?;
        Ok(Self { copy, note })
    }

    /// What cannot be removed is only offered again.
    fn remove(self) {
        _ = fs::remove_file(&self.copy);
        drop(self.note);
        _ = fs::remove_file(self.copy.with_extension(NOTE));
    }
}
