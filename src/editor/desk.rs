//! An editor, and the file that its map belongs in.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use glam::UVec2;

use super::autosave::{Autosave, Home, Orphan};
use super::job::Job;
use super::{Editor, Kit};
use crate::iso::{Rect, WORLD_TILES};
use crate::map::file::Document;
use crate::map::generate::Generator;

/// Where a document comes from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A meadow of this many tiles.
    Blank(UVec2),
    /// A rectangle of the generated world.
    Generated {
        /// Which world.
        seed: u64,
        /// The tile in its middle; or where the player starts.
        center: Option<glam::IVec2>,
        /// In tiles.
        size: UVec2,
    },
    /// A `.qsmap` file.
    File(PathBuf),
}

/// It loads and saves in the background, and keeps an autosave of whatever is unsaved. Dropping it
/// brings that up to date.
pub struct Desk {
    /// The map in hand.
    pub editor: Editor,
    /// What earlier editors left unsaved, with the newest last.
    pub orphans: Vec<Orphan>,
    home: Option<Home>,
    /// The last state that it is no loss to leave; `None` if there has been none.
    safe: Option<Document>,
    job: Option<(Task, Job<Result<Document, String>>)>,
    /// How much of the map that is being loaded has been made, in percent.
    progress: Arc<AtomicU8>,
    autosave: Autosave,
}

enum Task {
    Load(Option<Home>),
    Recover(Orphan),
    Save(PathBuf),
}

impl Origin {
    /// Makes or reads the document.
    pub fn load(&self, kit: &Kit) -> Result<Document, String> {
        self.load_reporting(kit, &|_| {})
    }

    /// Like [`Self::load`], telling `progress` what percentage of a generated map has been made.
    pub fn load_reporting(&self, kit: &Kit, progress: &(dyn Fn(u8) + Sync)) -> Result<Document, String> {
        match *self {
            Self::Blank(size) => Document::blank(size).map_err(|error| error.to_string()),
            Self::Generated { seed, center, size } => {
                let (_, map) = Generator::with_map(seed, Arc::clone(&kit.art), kit.kinds.clone());
                let size = size.as_ivec2();
                let corner = (center.unwrap_or(map.start.tile()) - size / 2)
                    .min(WORLD_TILES - size)
                    .max(Default::default());
                Document::capture_reporting(&map, Rect::sized(corner, size), progress)
                    .map_err(|error| error.to_string())
            }
            Self::File(ref path) => Document::read(path, &kit.kinds).map_err(|error| error.to_string()),
        }
    }
}

impl Desk {
    /// Starts on a document that belongs in `path`, and keeps autosaves in `autosaves`.
    pub fn new(kit: Kit, document: Document, path: Option<PathBuf>, autosaves: PathBuf) -> Self {
        let autosave = Autosave::new(autosaves);
        Self {
            orphans: autosave.orphans(),
            safe: Some(document.clone()),
            editor: Editor::new(kit, document),
            job: None,
            progress: Arc::default(),
            home: path.map(Home::as_it_is),
            autosave,
        }
    }

    /// The map's file, if it has one yet.
    pub fn path(&self) -> Option<&Path> {
        self.home.as_ref().map(|home| home.path.as_path())
    }

    /// What to call the map.
    pub fn name(&self) -> String {
        self.path().and_then(Path::file_name).map_or("Untitled".into(), |name| name.display().to_string())
    }

    /// Whether leaving now would lose work.
    pub fn has_changes(&self) -> bool {
        self.safe.as_ref() != Some(self.editor.document())
    }

    /// Whether something else has written the map's file since it was opened or saved here.
    pub fn is_file_changed_elsewhere(&self) -> bool {
        self.home.as_ref().is_some_and(Home::has_changed)
    }

    /// Whether a map is on its way in, to replace this one.
    pub fn is_loading(&self) -> bool {
        matches!(self.job, Some((Task::Load(_) | Task::Recover(_), _)))
    }

    /// How much of the map on its way in has been made, in percent, once that is known.
    pub fn loading_progress(&self) -> Option<u8> {
        let is_being_made = matches!(self.job, Some((Task::Load(_), _)));
        Some(self.progress.load(Ordering::Relaxed)).filter(|&percent| is_being_made && percent > 0)
    }

    /// Whether a save is under way.
    pub fn is_saving(&self) -> bool {
        matches!(self.job, Some((Task::Save(_), _)))
    }

    /// Whether [`Self::tend`] has more to do, even if nothing is touched.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.autosave.is_behind(self.has_changes().then(|| self.editor.document()))
    }

    /// Starts to replace the map. If that fails, this one stays. It does nothing during other work.
    pub fn load(&mut self, origin: Origin) {
        let home = if let Origin::File(path) = &origin { Some(Home::as_it_is(path.clone())) } else { None };
        let progress = Arc::clone(&self.progress);
        let note = move |percent| _ = progress.fetch_max(percent, Ordering::Relaxed);
        self.start(Task::Load(home), move |kit| origin.load_reporting(&kit, &note));
    }

    /// Likewise, with the newest of the orphans.
    pub fn recover(&mut self) {
        if let Some(orphan) = self.orphans.pop_if(|_| self.job.is_none()) {
            let origin = Origin::File(orphan.path().into());
            self.start(Task::Recover(orphan), move |kit| origin.load(&kit));
        }
    }

    /// Starts to save the map as it is now. It does nothing during other work.
    pub fn save(&mut self, path: PathBuf) {
        let document = self.editor.document().clone();
        self.start(Task::Save(path.clone()), move |kit| match document.write(&path, &kit.kinds) {
            Ok(()) => Ok(document),
            Err(error) => Err(format!(
                "cannot save {}: {error}. Nothing has been lost; put that right and save again, or save elsewhere",
                path.display()
            )),
        });
    }

    /// Looks for orphans again.
    pub fn find_orphans(&mut self) {
        self.orphans.extend(self.autosave.orphans());
    }

    /// Gives up the unsaved changes, on the user's word.
    pub fn abandon_changes(&mut self) {
        self.safe = Some(self.editor.document().clone());
    }

    /// Follows up on the background's work, and gives its news or its failure.
    pub fn tend(&mut self) -> Option<Result<String, String>> {
        if let Some((_, job)) = &self.job {
            return if job.is_finished() { self.wait() } else { None };
        }
        let unsaved = self.has_changes().then(|| self.editor.document());
        if unsaved.is_none() {
            // Comparing is quick only between documents that share their chunks.
            self.safe = Some(self.editor.document().clone());
        }
        let kept = self.autosave.tend(unsaved, self.home.as_ref(), &self.editor.kit.kinds);
        kept.err().map(|error| Err(format!("cannot keep an autosave: {error}. Save your map soon")))
    }

    /// Waits for any load or save, and gives what [`Self::tend`] would.
    pub fn wait(&mut self) -> Option<Result<String, String>> {
        let (task, job) = self.job.take()?;
        let outcome = job.wait();
        self.progress.store(0, Ordering::Relaxed);
        Some(outcome.map(|document| self.conclude(task, document)))
    }

    fn start(&mut self, task: Task, work: impl FnOnce(Kit) -> Result<Document, String> + Send + 'static) {
        let kit = self.editor.kit.clone();
        self.job.get_or_insert_with(|| (task, Job::start(move || work(kit))));
    }

    fn conclude(&mut self, task: Task, document: Document) -> String {
        if !matches!(task, Task::Save(_)) {
            self.editor.replace(document.clone());
        }
        let verb;
        (verb, self.home, self.safe) = match task {
            Task::Save(path) => ("Saved", Some(Home::as_it_is(path)), Some(document)),
            Task::Load(home) => ("Opened", home, Some(document)),
            Task::Recover(mut orphan) => {
                let home = orphan.home.take();
                self.autosave.adopt(orphan, document);
                ("Recovered", home, None)
            }
        };
        format!("{verb} {}", self.name())
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        if self.is_saving() {
            self.wait();
        }
        if !self.has_changes() {
            self.autosave.discard();
        } else if let Err(error) =
            self.autosave.keep_now(self.editor.document(), self.home.as_ref(), &self.editor.kit.kinds)
        {
            eprintln!("error: cannot keep an autosave of {}: {error}", self.name());
        }
    }
}
