//! Notices when files are saved, however the editor goes about it.
//!
//! Each folder is given to the system once, and again only if it has been replaced. For every folder
//! added, macOS restarts its stream of events and loses those in between, and Windows opens a handle.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use file_id::FileId;
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use winit::event_loop::EventLoopProxy;

use crate::files::{self, ends_in};

/// A save can take several writes, so it counts only after this long without one.
const QUIET: Duration = Duration::from_millis(30);

pub struct Watch<W = RecommendedWatcher> {
    watcher: W,
    /// As they were given.
    sources: Vec<PathBuf>,
    watched: BTreeMap<PathBuf, Folder>,
    state: Arc<Mutex<WatchState>>,
}

/// How a folder is watched, and which folder had that path at the time.
#[derive(Clone, Copy, PartialEq)]
struct Folder {
    mode: RecursiveMode,
    id: FileId,
}

/// What the watcher's thread and the window's both use.
#[derive(Default)]
struct WatchState {
    /// The sources, and whatever the links in them lead to, with no links in their paths.
    targets: BTreeSet<PathBuf>,
    /// The folders within those, and the links to folders.
    subfolders: BTreeSet<PathBuf>,
    /// Targets, and folders above them, that have been made, removed or renamed. Linux forgets those.
    replaced: BTreeSet<PathBuf>,
    last_change: Option<Instant>,
}

impl Watch {
    /// One that wakes a window.
    pub fn waking(sources: &[PathBuf], waker: &EventLoopProxy<()>) -> notify::Result<Self> {
        let waker = waker.clone();
        // Waking fails only when the window has closed.
        Self::new(sources, move || _ = waker.send_event(()))
    }

    /// A folder, if there is one, with a watch that wakes a window.
    pub fn folder(
        folder: Option<PathBuf>,
        waker: &EventLoopProxy<()>,
    ) -> notify::Result<Option<(PathBuf, Self)>> {
        let watch = folder.as_ref().map(|folder| Self::waking(std::slice::from_ref(folder), waker));
        Ok(folder.zip(watch.transpose()?))
    }
}

impl<W: Watcher> Watch<W> {
    /// Watches files, and everything in folders. `wake` is called from another thread at each change.
    fn new(sources: &[PathBuf], wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let state = Arc::new(Mutex::new(WatchState::default()));
        let noted = Arc::clone(&state);
        let handle = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| lock(&noted).note(&event)) {
                wake();
            }
        };
        // The links' targets are watched in their own right.
        let watcher = W::new(handle, Config::default().with_follow_symlinks(false))?;
        let mut watch = Self { watcher, sources: Vec::new(), watched: BTreeMap::new(), state };
        watch.set_sources(sources)?;
        Ok(watch)
    }

    /// Goes on with other sources. A folder that is still needed is left as it is.
    pub fn set_sources(&mut self, sources: &[PathBuf]) -> notify::Result<()> {
        self.sources = sources.to_vec();
        self.refresh()
    }

    /// Whether a save has begun that [`Self::take_change`] has yet to report.
    pub fn is_pending(&self) -> bool {
        lock(&self.state).last_change.is_some()
    }

    /// True once after each save.
    pub fn take_change(&mut self) -> bool {
        let has_changed = lock(&self.state).last_change.take_if(|at| at.elapsed() >= QUIET).is_some();
        if has_changed {
            // A folder that cannot be watched cannot be read either, and reading it will say so.
            _ = self.refresh();
        }
        has_changed
    }

    /// Makes the watched folders those that the sources need now.
    fn refresh(&mut self) -> notify::Result<()> {
        let (targets, subfolders) = search(&self.sources);
        let needed = folders_for(&targets);
        let replaced = {
            let mut state = lock(&self.state);
            state.targets = targets;
            state.subfolders = subfolders;
            std::mem::take(&mut state.replaced)
        };
        let is_stale = |path: &PathBuf, folder: &mut Folder| {
            needed.get(path) != Some(folder) || path.ancestors().any(|above| replaced.contains(above))
        };
        let stale = Vec::from_iter(self.watched.extract_if(.., is_stale));
        let missing = Vec::from_iter(needed.into_iter().filter(|(path, _)| !self.watched.contains_key(path)));
        if stale.is_empty() && missing.is_empty() {
            return Ok(());
        }

        let mut batch = self.watcher.paths_mut();
        for (path, _) in stale {
            // The system may have dropped it already.
            _ = batch.remove(&path);
        }
        let mut outcome = Ok(());
        for (path, folder) in missing {
            match batch.add(&path, folder.mode) {
                Ok(()) => _ = self.watched.insert(path, folder),
                Err(error) => outcome = Err(error),
            }
        }
        batch.commit().and(outcome)
    }
}

impl WatchState {
    /// Takes in an event, and says whether it is a change to a source.
    fn note(&mut self, event: &Event) -> bool {
        if matches!(event.kind, EventKind::Access(_)) {
            return false;
        }
        let replaces = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        // After an overflow, anything may have changed.
        let mut is_change = event.need_rescan();
        for path in &event.paths {
            if replaces && self.targets.iter().any(|target| target.starts_with(path)) {
                self.replaced.insert(path.clone());
                is_change = true;
            } else if path.is_dir() || self.subfolders.contains(path) {
                // Windows says that a folder is modified whenever any file in it is, even a hidden one.
                is_change |= replaces && self.is_shown_in_a_target(path);
            } else {
                is_change |=
                    self.targets.contains(path) || is_ever_read(path) && self.is_shown_in_a_target(path);
            }
        }
        if is_change {
            self.last_change = Some(Instant::now());
        }
        is_change
    }

    /// Whether a path is within one of the targets, and is not hidden there.
    fn is_shown_in_a_target(&self, path: &Path) -> bool {
        let mut within = self.targets.iter().filter_map(|target| path.strip_prefix(target).ok());
        within.any(|within| !within.iter().any(files::is_hidden_name))
    }
}

fn lock(state: &Mutex<WatchState>) -> MutexGuard<'_, WatchState> {
    state.lock().expect("no holder panics")
}

/// Whether a file is of a sort that is read from a folder. Editors' drafts and backups are not.
fn is_ever_read(path: &Path) -> bool {
    files::is_named_like_a_picture(path) || ends_in(path, "toml") || ends_in(path, "wgsl")
}

/// [`WatchState::targets`] and [`WatchState::subfolders`]. A save to a link's target makes no event in the link's folder.
fn search(sources: &[PathBuf]) -> (BTreeSet<PathBuf>, BTreeSet<PathBuf>) {
    let mut targets = BTreeSet::new();
    let mut subfolders = BTreeSet::new();
    for source in sources {
        targets.extend(real_path(source));
        for entry in files::walk(source, usize::MAX).flatten() {
            if entry.path_is_symlink() {
                targets.extend(real_path(entry.path()));
            }
            if entry.file_type().is_dir() {
                let parent = entry.path().parent().and_then(real_path);
                subfolders.extend(parent.map(|parent| parent.join(entry.file_name())));
            }
        }
    }
    (targets, subfolders)
}

/// A path as events spell it, even if nothing is there yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().or_else(|_| files::destination(path)).ok()
}

/// The fewest folders that cover the targets. Each one's parent is needed, since a save may replace the target.
fn folders_for(targets: &BTreeSet<PathBuf>) -> BTreeMap<PathBuf, Folder> {
    let parents = targets.iter().filter_map(|target| target.parent());
    let whole = BTreeSet::from_iter(targets.iter().map(PathBuf::as_path).filter(|target| target.is_dir()));
    let is_covered = |path: &Path| path.ancestors().skip(1).any(|above| whole.contains(above));
    let needed = parents.chain(whole.iter().copied()).filter(|path| !is_covered(path));
    let folder = |path: &Path| {
        let mode = if whole.contains(path) { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        Some((path.to_owned(), Folder { mode, id: file_id::get_file_id(path).ok()? }))
    };
    BTreeSet::from_iter(needed).into_iter().filter_map(folder).collect()
}
