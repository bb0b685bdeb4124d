//! The classes of the Tiled project that a map belongs to. A map holds only the values that differ from theirs.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::document::{self, Class, ObjectTypes, Properties};
use super::files::{self, SourceFiles};
use super::{Context, Result};
use crate::files::{ends_in, lookup};

/// Each class's default properties, by its name.
#[derive(Default)]
pub struct Classes(FxHashMap<String, Properties>);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    folders: Vec<String>,
    property_types: Vec<Class>,
    /// Where classes were kept before Tiled 1.9.
    object_types_file: String,
    automapping_rules_file: String,
    properties: Properties,
}

impl Classes {
    /// Reads the nearest project that lies beside the map, or lies above it and lists a folder that holds it.
    pub fn for_map(map: &Path, files: &mut SourceFiles) -> Result<Self> {
        let mut classes = Self::default();
        // A map that cannot be found is reported when it is read.
        let Some(home) = folder_of(map) else { return Ok(classes) };
        for folder in home.ancestors() {
            let mut is_found = false;
            for path in projects_in(folder) {
                is_found |= classes.add(&path, &home, files).within("project", path.display())?;
            }
            if is_found {
                break;
            }
        }
        Ok(classes)
    }

    /// `own`, with the flag that the class's name stands for, over the class's defaults.
    pub fn apply(&self, class: &str, own: &Properties) -> Properties {
        let mut properties = self.0.get(class).map_or_else(|| own.clone(), |defaults| own.over(defaults));
        properties.imply(class);
        properties
    }

    /// Adds a project's classes if it holds the folder `home`, and says whether it does.
    fn add(&mut self, path: &Path, home: &Path, files: &mut SourceFiles) -> Result<bool> {
        let project: Project = document::parse_json(&files::text(path)?, "project")?;
        let holds_map = |folder: &String| {
            let folder = lookup::find(&files::beside(path, folder)).and_then(|folder| folder.canonicalize());
            folder.is_ok_and(|folder| home.starts_with(folder))
        };
        if path.parent() != Some(home) && !project.folders.iter().any(holds_map) {
            return Ok(false);
        }
        files.note(path);
        files.note_references(path, &[project.automapping_rules_file, project.object_types_file.clone()][..]);
        files.note_references(path, &project.properties.files[..]);
        // Tiled names this file in every old project, whether or not it was ever written.
        if let Ok(old) = lookup::find(&files::beside(path, &project.object_types_file))
            && old.is_file()
        {
            let ObjectTypes(classes) = files::document(&old).within("object types", old.display())?;
            self.extend(classes, &old, files);
        }
        self.extend(project.property_types, path, files);
        Ok(true)
    }

    fn extend(&mut self, classes: Vec<Class>, owner: &Path, files: &mut SourceFiles) {
        for Class { name, members } in classes {
            files.note_references(owner, &members.files[..]);
            self.0.insert(name, members);
        }
    }
}

fn folder_of(map: &Path) -> Option<PathBuf> {
    std::path::absolute(lookup::find(map).ok()?).ok()?.parent()?.canonicalize().ok()
}

/// A folder that cannot be listed has none.
fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    // macOS leaves a `._` file of its own beside each one that it copies.
    let is_shadow =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    let mut projects: Vec<_> =
        paths.filter(|path| ends_in(path, "tiled-project") && path.is_file() && !is_shadow(path)).collect();
    projects.sort();
    projects
}
