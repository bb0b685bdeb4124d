//! Saves as this system reports them, and made-up ones as the others do.

use std::fs;

use notify::event::{CreateKind, Flag, RenameMode};
use notify::{EventHandler, WatcherKind};
use tempfile::TempDir;

use super::*;

/// A watcher that notes what it is asked, and reports only the events that a test makes up.
struct Recording {
    handler: Box<dyn EventHandler>,
    calls: Vec<(PathBuf, Option<RecursiveMode>)>,
}

impl Watcher for Recording {
    fn new<F: EventHandler>(handler: F, _: Config) -> notify::Result<Self> {
        Ok(Self { handler: Box::new(handler), calls: Vec::new() })
    }

    fn watch(&mut self, path: &Path, mode: RecursiveMode) -> notify::Result<()> {
        self.calls.push((path.to_owned(), Some(mode)));
        Ok(())
    }

    fn unwatch(&mut self, path: &Path) -> notify::Result<()> {
        self.calls.push((path.to_owned(), None));
        Ok(())
    }

    fn kind() -> WatcherKind {
        WatcherKind::NullWatcher
    }
}

impl Watch<Recording> {
    /// Whether an event counts as a save.
    fn counts(&mut self, event: Event) -> bool {
        self.watcher.handler.handle_event(Ok(event));
        std::thread::sleep(QUIET);
        self.take_change()
    }

    fn take_calls(&mut self) -> Vec<(PathBuf, Option<RecursiveMode>)> {
        std::mem::take(&mut self.watcher.calls)
    }
}

const MODIFIED: EventKind = EventKind::Modify(ModifyKind::Any);
const RENAMED: EventKind = EventKind::Modify(ModifyKind::Name(RenameMode::Any));
const WHOLE: Option<RecursiveMode> = Some(RecursiveMode::Recursive);
const SHALLOW: Option<RecursiveMode> = Some(RecursiveMode::NonRecursive);

fn event(kind: EventKind, path: &Path) -> Event {
    Event::new(kind).add_path(path.to_owned())
}

/// A map with twenty images in `tiles`, and a folder of art that holds one more.
fn project() -> (TempDir, PathBuf, Vec<PathBuf>) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    for name in ["art/v1.2", "tiles"] {
        fs::create_dir_all(root.join(name)).unwrap();
    }
    let images = (0..20).map(|number| format!("tiles/{number}.png"));
    let names = images.chain(["map.tmx".into(), "art/v1.2/a.png".into()]);
    let mut sources = Vec::from_iter(names.map(|name| root.join(name)));
    sources.iter().for_each(|path| fs::write(path, "").unwrap());
    sources.push(root.join("art"));
    (folder, root, sources)
}

#[test]
fn each_folder_is_watched_once_and_not_again_at_a_save() {
    let (_folder, root, sources) = project();
    let mut watch = Watch::<Recording>::new(&sources, || {}).unwrap();
    let expected = [(root.clone(), SHALLOW), (root.join("art"), WHOLE), (root.join("tiles"), SHALLOW)];
    assert_eq!(watch.take_calls(), expected);
    for (kind, name) in [(MODIFIED, "tiles/3.png"), (RENAMED, "map.tmx"), (RENAMED, "art/photo.JPG")] {
        assert!(watch.counts(event(kind, &root.join(name))), "{name}");
        watch.set_sources(&sources).unwrap();
        assert_eq!(watch.take_calls(), []);
    }
    watch.set_sources(&sources[20..]).unwrap();
    assert_eq!(watch.take_calls(), [(root.join("tiles"), None)]);
}

#[test]
fn a_replaced_folder_is_watched_afresh_whether_or_not_an_event_says_so() {
    let (_folder, root, sources) = project();
    let mut watch = Watch::<Recording>::new(&sources, || {}).unwrap();
    watch.take_calls();
    assert!(watch.counts(event(EventKind::Create(CreateKind::Folder), &root.join("art"))));
    assert_eq!(watch.take_calls(), [(root.join("art"), None), (root.join("art"), WHOLE)]);

    // Windows drops the watch on a deleted folder without a word.
    fs::rename(root.join("tiles"), root.join("old tiles")).unwrap();
    fs::create_dir(root.join("tiles")).unwrap();
    watch.set_sources(&sources).unwrap();
    assert_eq!(watch.take_calls(), [(root.join("tiles"), None), (root.join("tiles"), SHALLOW)]);
}

#[test]
fn only_events_that_could_change_what_is_read_count() {
    let (_folder, root, sources) = project();
    let mut watch = Watch::<Recording>::new(&sources, || {}).unwrap();
    for name in ["art", "art/v1.2", "art/.a.png", "art/a.png~", "tiles", "tiles/other.png"] {
        assert!(!watch.counts(event(MODIFIED, &root.join(name))), "{name}");
    }
    assert!(watch.counts(Event::new(EventKind::Other).set_flag(Flag::Rescan)));
    watch.set_sources(&[root.join("art")]).unwrap();
    fs::rename(root.join("art/v1.2"), root.join("v1.2")).unwrap();
    assert!(watch.counts(event(RENAMED, &root.join("art/v1.2"))));
}

#[cfg(unix)]
#[test]
fn a_save_to_the_target_of_a_link_is_a_change() {
    let [folder, library] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let target = library.path().join("a.wgsl");
    fs::write(&target, "").unwrap();
    std::os::unix::fs::symlink(&target, folder.path().join("a.wgsl")).unwrap();
    let (sender, woken) = std::sync::mpsc::channel();
    let _watch: Watch = Watch::new(&[folder.path().into()], move || _ = sender.send(())).unwrap();
    fs::write(&target, "saved").unwrap();
    woken.recv_timeout(Duration::from_secs(20)).unwrap();
}

#[test]
fn each_way_of_saving_is_one_change_and_reading_is_none() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("shaders");
    let (file, draft) = (folder.join("a.wgsl"), folder.join("a.wgsl~"));
    fs::create_dir(&folder).unwrap();
    let mut watch: Watch = Watch::new(std::slice::from_ref(&folder), || {}).unwrap();
    let saves: [&dyn Fn() -> std::io::Result<()>; 5] = [
        &|| fs::write(&file, "in place"),
        &|| fs::write(&draft, "by rename").and_then(|()| fs::rename(&draft, &file)),
        &|| fs::rename(&file, &draft).and_then(|()| fs::write(&file, "after a backup")),
        &|| fs::remove_dir_all(&folder).and_then(|()| fs::create_dir(&folder)),
        &|| fs::write(&file, "in the new folder"),
    ];
    for save in saves {
        save().unwrap();
        let deadline = Instant::now() + Duration::from_secs(20);
        while !watch.take_change() {
            assert!(Instant::now() < deadline);
            std::thread::sleep(QUIET / 10);
        }
    }
    fs::read(&file).unwrap();
    fs::write(folder.join(".a.wgsl.swp"), "").unwrap();
    std::thread::sleep(2 * QUIET);
    assert!(!watch.is_pending());
}
