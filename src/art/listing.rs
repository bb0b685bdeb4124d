//! Sorts the files in a folder of art by what their names say that they are.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::manifest::MANIFEST;
use super::picture::{Picture, Sheets};
use super::{ArtError, MATERIALS, Unused};
use crate::files::lookup::{composed, folded};
use crate::files::{self, ends_in, is_named_like_a_picture};

/// A folder with more in it than this is not a folder of art, and would take long to search.
const MAX_FILES: usize = 300_000;

#[derive(Default)]
pub(super) struct Listing {
    /// Every picture and manifest.
    pub files: Vec<PathBuf>,
    /// The least deep is first.
    pub manifests: Vec<PathBuf>,
    /// By the name of their look.
    pub sheets: BTreeMap<String, Sheets>,
    /// By their names in [`MATERIALS`].
    pub materials: BTreeMap<&'static str, Picture>,
    pub unused: Vec<Unused>,
}

/// A sheet that lies over a look's colours.
#[derive(Clone, Copy)]
enum Layer {
    Normal,
    Glow,
    Shadow,
}

impl Listing {
    pub fn of(folder: &Path) -> Result<Self, ArtError> {
        folder.read_dir().map_err(|cause| {
            ArtError::file(folder, format!("this folder of art cannot be read ({cause}); check its path"))
        })?;
        let mut listing = Self::default();
        let mut paths = listing.search(folder)?;
        // Of two files for one purpose, the first is used.
        paths.sort_by_key(|path| (path.iter().count(), !ends_in(path, "png")));

        let mut layers = Vec::new();
        for path in paths {
            if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)) {
                listing.files.push(path.clone());
                listing.manifests.push(path);
                continue;
            } else if !is_named_like_a_picture(&path) {
                listing.skip(&path, format!("it is neither {MANIFEST} nor a picture in {}", formats()));
                continue;
            }
            listing.files.push(path.clone());
            let name = composed(path.file_stem().unwrap_or_default());
            if is_in_ground_folder(&path, folder) {
                listing.add_material(&name, path);
            } else if let Some((sheet, layer)) = Layer::split_off(&name) {
                layers.push((sheet.to_owned(), layer, path));
            } else {
                let sheets = listing.sheets.entry(name).or_default();
                listing.unused.extend(fill(&mut sheets.color, path));
            }
        }
        for (sheet, layer, path) in layers {
            listing.add_layer(&sheet, layer, path);
        }
        Ok(listing)
    }

    /// The name of the sheets that `written` means: itself, or else the only one that differs in case.
    pub fn find_sheets(&self, written: &str) -> Option<&str> {
        if let Some((name, _)) = self.sheets.get_key_value(written) {
            return Some(name);
        }
        let wanted = folded(written.as_ref());
        let mut alike = self.sheets.keys().filter(|name| folded(name.as_ref()) == wanted);
        alike.next().filter(|_| alike.next().is_none()).map(String::as_str)
    }

    pub fn skip(&mut self, path: &Path, reason: String) {
        self.unused.push(Unused::file(path, reason));
    }

    /// Every regular file. Whatever else is found, apart from folders, is noted as unused.
    fn search(&mut self, folder: &Path) -> Result<Vec<PathBuf>, ArtError> {
        let mut paths = Vec::new();
        for (count, entry) in files::walk(folder, usize::MAX).enumerate() {
            if count == MAX_FILES {
                let cause = format!("it holds over {MAX_FILES} files; give a folder that has only art in it");
                return Err(ArtError::file(folder, cause));
            }
            match entry {
                Ok(entry) if entry.file_type().is_file() => paths.push(entry.into_path()),
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.skip(entry.path(), "it is not a regular file".into()),
                Err(error) => {
                    let reason = match error.io_error() {
                        Some(cause) => format!("it cannot be read ({cause})"),
                        None => "it is a link to a folder that holds it".into(),
                    };
                    self.skip(error.path().unwrap_or(folder), reason);
                }
            }
        }
        Ok(paths)
    }

    fn add_material(&mut self, name: &str, path: PathBuf) {
        let Some(material) = MATERIALS.into_iter().find(|material| material.eq_ignore_ascii_case(name))
        else {
            return self.skip(&path, format!("the ground's textures are {}", MATERIALS.join(", ")));
        };
        match self.materials.entry(material) {
            Entry::Vacant(slot) => drop(slot.insert(Picture::on_disk(path))),
            Entry::Occupied(first) => self.unused.push(namesake(&path, first.get())),
        }
    }

    fn add_layer(&mut self, sheet: &str, layer: Layer, path: PathBuf) {
        let name = self.find_sheets(sheet).unwrap_or(sheet).to_owned();
        match self.sheets.get(&name).and_then(|sheets| sheets.color.as_ref()) {
            Some(color) if color.path.parent() != path.parent() => {
                self.skip(&path, format!("it is not beside its sheet, {}", color.path.display()))
            }
            None if Picture::built_in(&name).is_none() => {
                self.skip(&path, format!("there is no sheet called `{name}` for it to lie over"))
            }
            _ => {
                let sheets = self.sheets.entry(name).or_default();
                let slot = match layer {
                    Layer::Normal => &mut sheets.normal,
                    Layer::Glow => &mut sheets.glow,
                    Layer::Shadow => &mut sheets.shadow,
                };
                self.unused.extend(fill(slot, path));
            }
        }
    }
}

impl Layer {
    /// `oak` and the normals, for `oak.normal`.
    fn split_off(name: &str) -> Option<(&str, Self)> {
        let (sheet, suffix) = name.rsplit_once('.')?;
        let layer = match suffix.to_ascii_lowercase().as_str() {
            "normal" => Self::Normal,
            "glow" => Self::Glow,
            "shadow" => Self::Shadow,
            _ => return None,
        };
        Some((sheet, layer))
    }
}

/// Puts a picture in an empty slot, or says why it is not used.
fn fill(slot: &mut Option<Picture>, path: PathBuf) -> Option<Unused> {
    if let Some(first) = slot {
        return Some(namesake(&path, first));
    }
    *slot = Some(Picture::on_disk(path));
    None
}

fn namesake(path: &Path, first: &Picture) -> Unused {
    Unused::file(path, format!("{} has the same name; rename one of them", first.path.display()))
}

fn is_in_ground_folder(path: &Path, art: &Path) -> bool {
    let is_ground = |name: &OsStr| name.eq_ignore_ascii_case("ground");
    path.strip_prefix(art).ok().and_then(Path::parent).is_some_and(|folders| folders.iter().any(is_ground))
}

/// The formats that can be decoded, in words.
fn formats() -> String {
    let readable = image::ImageFormat::all().filter(|format| format.reading_enabled());
    let mut names = Vec::from_iter(readable.map(|format| format.extensions_str()[0].to_uppercase()));
    names.sort();
    format!("a format that can be read ({})", names.join(", "))
}
