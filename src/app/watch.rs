//! Notices when files are saved, however the editor goes about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use winit::event_loop::EventLoopProxy;

use crate::files::ends_in;

/// A save can take several writes, so it counts only after this long without one.
const QUIET: Duration = Duration::from_millis(30);

pub struct Watch {
    watcher: RecommendedWatcher,
    sources: Vec<PathBuf>,
    last_change: Arc<Mutex<Option<Instant>>>,
}

impl Watch {
    /// Watches files, and everything in folders. `wake` is called from another thread at each change.
    pub fn new(sources: &[PathBuf], wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let named =
            sources.iter().flat_map(|source| links_within(source).into_iter().chain([source.clone()]));
        let sources: Vec<_> = named.filter_map(|path| path.canonicalize().ok()).collect();
        let last_change = Arc::new(Mutex::new(None));
        let (noted, wanted) = (Arc::clone(&last_change), sources.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_wanted = |path: &PathBuf| {
                wanted.iter().any(|source| path.strip_prefix(source).is_ok_and(is_ever_read))
            };
            if event.is_ok_and(|event| {
                !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(is_wanted)
            }) {
                *noted.lock().expect("no holder panics") = Some(Instant::now());
                wake();
            }
        })?;
        let mut watch = Self { watcher, sources, last_change };
        watch.arm()?;
        Ok(watch)
    }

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

    /// Whether a save has begun that [`Self::take_change`] has yet to report.
    pub fn is_pending(&self) -> bool {
        self.last_change.lock().expect("no holder panics").is_some()
    }

    /// True once after each save.
    pub fn take_change(&mut self) -> bool {
        let has_changed =
            self.last_change.lock().expect("no holder panics").take_if(|at| at.elapsed() >= QUIET).is_some();
        if has_changed {
            // A folder may have been replaced. If it is gone instead, reading it will say so.
            let _ = self.arm();
        }
        has_changed
    }

    /// Each source's parent is watched, since saving by renaming leaves the old file behind.
    fn arm(&mut self) -> notify::Result<()> {
        for source in &self.sources {
            self.watcher.watch(source.parent().unwrap_or(source), RecursiveMode::NonRecursive)?;
            if source.is_dir() {
                self.watcher.watch(source, RecursiveMode::Recursive)?;
            }
        }
        Ok(())
    }
}

/// A save to a link's target makes no event in the link's own folder.
fn links_within(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    entries.flat_map(|path| if path.is_symlink() { vec![path] } else { links_within(&path) }).collect()
}

/// Within a source: the source itself, a folder, or a file of ours. Editors' drafts and hidden files are not.
fn is_ever_read(within: &Path) -> bool {
    let is_hidden = within.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && (within.extension().is_none() || ["png", "toml", "wgsl"].iter().any(|ours| ends_in(within, ours)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_save_to_the_target_of_a_link_is_a_change() {
        let [folder, library] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let target = library.path().join("a.wgsl");
        std::fs::write(&target, "").unwrap();
        std::os::unix::fs::symlink(&target, folder.path().join("a.wgsl")).unwrap();
        let (sender, woken) = std::sync::mpsc::channel();
        let _watch = Watch::new(&[folder.path().into()], move || _ = sender.send(())).unwrap();
        std::fs::write(&target, "saved").unwrap();
        woken.recv_timeout(Duration::from_secs(20)).unwrap();
    }

    #[test]
    fn each_way_of_saving_is_one_change_and_reading_is_none() {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join("shaders");
        let (file, draft) = (folder.join("a.wgsl"), folder.join("a.wgsl~"));
        std::fs::create_dir(&folder).unwrap();
        let mut watch = Watch::new(std::slice::from_ref(&folder), || {}).unwrap();
        let saves: [&dyn Fn() -> std::io::Result<()>; 5] = [
            &|| std::fs::write(&file, "in place"),
            &|| std::fs::write(&draft, "by rename").and_then(|()| std::fs::rename(&draft, &file)),
            &|| std::fs::rename(&file, &draft).and_then(|()| std::fs::write(&file, "after a backup")),
            &|| std::fs::remove_dir_all(&folder).and_then(|()| std::fs::create_dir(&folder)),
            &|| std::fs::write(&file, "in the new folder"),
        ];
        for save in saves {
            save().unwrap();
            let deadline = Instant::now() + Duration::from_secs(20);
            while !watch.take_change() {
                assert!(Instant::now() < deadline);
                std::thread::sleep(QUIET / 10);
            }
        }
        std::fs::read(&file).unwrap();
        std::fs::write(folder.join(".a.wgsl.swp"), "").unwrap();
        std::thread::sleep(2 * QUIET);
        assert!(!watch.is_pending());
    }
}
