//! Notices when files are saved, however the editor goes about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// A save can take several writes, so it counts only after this long without one.
const QUIET: Duration = Duration::from_millis(50);

pub struct Watch {
    _watcher: RecommendedWatcher,
    last_change: Arc<Mutex<Option<Instant>>>,
}

impl Watch {
    /// Watches files, and everything in folders. `wake` is called from another thread at each change.
    pub fn new(sources: &[PathBuf], wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let sources: Vec<_> = sources.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let last_change = Arc::new(Mutex::new(None));
        let (noted, wanted) = (Arc::clone(&last_change), sources.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_wanted = |path: &PathBuf| wanted.iter().any(|source| path.starts_with(source));
            if event.is_ok_and(|event| {
                !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(is_wanted)
            }) {
                *noted.lock().expect("no holder panics") = Some(Instant::now());
                wake();
            }
        })?;
        for source in &sources {
            // A file's folder, since an editor that saves by renaming leaves the old file behind.
            match source.parent().filter(|_| source.is_file()) {
                Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive)?,
                None => watcher.watch(Path::new(source), RecursiveMode::Recursive)?,
            }
        }
        Ok(Self { _watcher: watcher, last_change })
    }

    /// Whether a save has begun that [`Self::take_change`] has yet to report.
    pub fn is_pending(&self) -> bool {
        self.last_change.lock().expect("no holder panics").is_some()
    }

    /// True once after each save.
    pub fn take_change(&self) -> bool {
        self.last_change.lock().expect("no holder panics").take_if(|at| at.elapsed() >= QUIET).is_some()
    }
}
