//! The WGSL that a renderer draws with: the built-in files, with any of the user's laid over them.

mod outdated;
mod source;
mod tunable;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

pub use source::ShaderError;
pub(crate) use source::ShaderSource;
pub(crate) use tunable::TUNED_SLOTS;
pub use tunable::{Control, Tunable};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

/// The files that are no post effect. A file's place here fixes the slots of its tunable values.
const PASS_FILES: [&str; 10] =
    ["common", "depth", "paint", "scenery", "lights", "ground", "sprites", "splat", "machinery", "post"];

/// The files that are placed before a pass's own.
fn prelude(pass: &str) -> &'static [&'static str] {
    match pass {
        "sprites" => &["common", "depth"],
        "scenery" | "ground" | "splat" => &["common", "depth", "sprites"],
        _ => &["common"],
    }
}

const EFFECTS: &str = "post";

/// A set of shader files, and how to use them.
#[derive(Clone, Debug, PartialEq)]
pub struct Shaders {
    /// The post effect in use: one of [`Self::effects`].
    pub effect: Option<String>,
    /// Whether annotated constants are read from a buffer, so that they can change without compiling.
    pub is_tunable: bool,
    /// By name within the folder, without the extension.
    files: BTreeMap<String, File>,
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
struct File {
    path: PathBuf,
    text: String,
}

impl Default for Shaders {
    /// The built-in ones.
    fn default() -> Self {
        let effects = BUILT_IN.get_dir(EFFECTS).into_iter().flat_map(Dir::files);
        let files = BUILT_IN.files().chain(effects).filter_map(|file| {
            let name = file.path().to_str()?.strip_suffix(".wgsl")?.replace('\\', "/");
            Some((
                name,
                File { path: Path::new("built-in").join(file.path()), text: as_read(file.contents_utf8()?) },
            ))
        });
        Self {
            effect: None,
            is_tunable: false,
            files: files.filter(|(name, _)| name != "copy").collect(),
            folder: None,
        }
    }
}

impl Shaders {
    /// Reads `folder`. A file that is missing there is the built-in one, and each in `post/` is an effect.
    pub fn load(folder: &Path) -> Result<Self, ShaderError> {
        folder.read_dir().map_err(|error| ShaderError::of_file(folder, error))?;
        let effects = folder.join(EFFECTS).read_dir().into_iter().flatten().flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            Some(format!("{EFFECTS}/{}", name.strip_suffix(".wgsl")?))
        });
        let mut shaders = Self { folder: Some(folder.to_owned()), ..Self::default() };
        for name in PASS_FILES.map(String::from).into_iter().chain(effects) {
            let path = folder.join(format!("{name}.wgsl"));
            match std::fs::read_to_string(&path).map(|text| as_read(&text)) {
                Ok(text) if outdated::is_unedited(&name, &text) => {}
                Ok(text) if outdated::is_outdated(&name, &text) => {
                    return Err(ShaderError::of_file(&path, outdated::ADVICE));
                }
                Ok(text) => drop(shaders.files.insert(name, File { path, text })),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(ShaderError::of_file(&path, error)),
            }
        }
        Ok(shaders)
    }

    /// Refuses a `.wgsl` file in `folder` that no pass would read, since its name is probably mistyped.
    pub fn check_names(folder: &Path) -> Result<(), ShaderError> {
        let entries = folder.read_dir().map_err(|error| ShaderError::of_file(folder, error))?;
        let is_stray = |path: &PathBuf| {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".wgsl"));
            name.is_some_and(|name| !name.starts_with('.') && !PASS_FILES.contains(&name))
        };
        let cause = format!(
            "nothing reads it; the passes are {}, and effects go in {EFFECTS}/",
            PASS_FILES.join(", ")
        );
        let stray = entries.flatten().map(|entry| entry.path()).filter(is_stray).min();
        stray.map_or(Ok(()), |path| Err(ShaderError::of_file(&path, cause)))
    }

    /// Writes the built-in files to `folder`, unless that would overwrite one that has been edited.
    pub fn export(folder: &Path) -> Result<(), ShaderError> {
        let mut to_write = Vec::new();
        for (name, file) in Self::default().files {
            let path = folder.join(format!("{name}.wgsl"));
            match std::fs::read_to_string(&path).map(|text| as_read(&text)) {
                Ok(text) if text == file.text => {}
                Ok(text) if outdated::is_unedited(&name, &text) => to_write.push((path, file.text)),
                Err(_) if !path.exists() => to_write.push((path, file.text)),
                _ => {
                    let cause = "it has been edited, so nothing was written; move it away, or export to another folder";
                    return Err(ShaderError::of_file(&path, cause));
                }
            }
        }
        to_write.iter().try_for_each(|(path, text)| write(path, text))
    }

    /// The files in `folder` that are just as release 0.1.0 exported them. The built-in ones stand in
    /// for those, and [`Self::export`] replaces them.
    pub fn outdated_files(folder: &Path) -> Vec<PathBuf> {
        let if_outdated = |name: &str| {
            let path = folder.join(format!("{name}.wgsl"));
            outdated::is_unedited(name, &as_read(&std::fs::read_to_string(&path).ok()?)).then_some(path)
        };
        PASS_FILES.into_iter().filter_map(if_outdated).collect()
    }

    /// The names of the post effects.
    pub fn effects(&self) -> impl Iterator<Item = &str> {
        self.files.keys().filter_map(|name| name.strip_prefix(EFFECTS)?.strip_prefix('/'))
    }

    /// Whether there is an effect of this name.
    pub fn has_effect(&self, name: &str) -> bool {
        self.effects().any(|effect| effect == name)
    }

    /// Whether any file's text differs from the same file's in `other`.
    pub fn differs_from(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|shaders| shaders.files.iter().map(|(name, file)| (name, &file.text)));
        !own.eq(others)
    }

    /// The annotated constants of the passes, and of the effect in use.
    pub fn tunables(&self) -> Result<Vec<Tunable>, ShaderError> {
        let effect = self.effect.as_ref().map(|effect| format!("{EFFECTS}/{effect}"));
        let names = PASS_FILES.into_iter().chain(effect.as_deref());
        Ok(names.map(|name| self.tunables_in(name)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Writes changed values into the files of the folder that these were loaded from, as they are now.
    pub fn write_back(&self, tunables: &[Tunable]) -> Result<(), ShaderError> {
        let folder = self.folder.as_ref().ok_or_else(|| {
            ShaderError::of_file(
                Path::new("built-in"),
                "there is no folder to write to; start with --shaders DIR",
            )
        })?;
        for tunable in tunables.iter().filter(|tunable| tunable.is_changed()) {
            let path = folder.join(format!("{}.wgsl", tunable.file));
            let text = match std::fs::read_to_string(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => self.file(&tunable.file)?.text.clone(),
                read => read.map_err(|error| ShaderError::of_file(&path, error))?,
            };
            let gone = || ShaderError::of_file(&path, format!("it no longer declares {}", tunable.name));
            write(&path, &tunable.written_into(&text).ok_or_else(gone)?)?;
        }
        Ok(())
    }

    /// A pass's whole source.
    pub(crate) fn source(&self, pass: &str) -> Result<ShaderSource, ShaderError> {
        let effect =
            self.effect.as_ref().filter(|_| pass == "post").map(|effect| format!("{EFFECTS}/{effect}"));
        let names = Vec::from_iter(prelude(pass).iter().copied().chain([pass]).chain(effect.as_deref()));
        let tunables =
            names.iter().map(|name| self.tunables_in(name)).collect::<Result<Vec<_>, _>>()?.concat();
        let files = names.into_iter().map(|name| self.file(name).cloned()).collect::<Result<_, _>>()?;
        Ok(ShaderSource::new(files, effect.is_some(), if self.is_tunable { &tunables } else { &[] }))
    }

    fn file(&self, name: &str) -> Result<&File, ShaderError> {
        let missing = || {
            format!("there is no such effect; choose from {}", self.effects().collect::<Vec<_>>().join(", "))
        };
        self.files
            .get(name)
            .ok_or_else(|| ShaderError::of_file(Path::new(&format!("{name}.wgsl")), missing()))
    }

    fn tunables_in(&self, name: &str) -> Result<Vec<Tunable>, ShaderError> {
        tunable::find(
            name,
            self.file(name)?,
            PASS_FILES.iter().position(|pass| *pass == name).unwrap_or(PASS_FILES.len()),
        )
    }
}

/// Without the marks that some editors add, and with a last line break, so that files can be joined.
fn as_read(text: &str) -> String {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| [line, "\n"]).collect()
}

/// Replaces a file only when its successor is whole.
fn write(path: &Path, text: &str) -> Result<(), ShaderError> {
    let written = path
        .parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| crate::files::replace(path, text.as_bytes()));
    written.map_err(|error| ShaderError::of_file(path, format!("it cannot be written: {error}")))
}
