//! The classes of the Tiled project that a map belongs to. A map holds only the values that differ from theirs.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::document::{self, Class, ObjectTypes, Properties};
use super::files::{self, SourceFiles};
use super::{Context, Result};
use crate::files::{ends_in, is_hidden_name, lookup};

/// Each class's default properties, by its name.
#[derive(Default)]
pub struct Classes(FxHashMap<String, Properties>);

/// The part of a project that says which maps are its own.
#[derive(Deserialize)]
struct ProjectFolders {
    folders: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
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
            let mut projects = projects_in(folder);
            projects.retain(|project| folder == home || lists_folder(project, &home));
            for project in &projects {
                classes.add(project, files).within("project", project.display())?;
            }
            if !projects.is_empty() {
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

    fn add(&mut self, path: &Path, files: &mut SourceFiles) -> Result<()> {
        let project: Project = document::parse_json(&files::text(path)?, "project")?;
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
        Ok(())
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

/// Whether a project lists a folder that holds `home`. One whose list cannot be read is taken for somebody else's.
fn lists_folder(project: &Path, home: &Path) -> bool {
    let holds_home = |folder: &String| {
        let folder = lookup::find(&files::beside(project, folder)).and_then(|folder| folder.canonicalize());
        folder.is_ok_and(|folder| home.starts_with(folder))
    };
    let listed = files::text(project).and_then(|text| document::parse_json(&text, "project"));
    listed.is_ok_and(|ProjectFolders { folders }| folders.iter().any(holds_home))
}

/// A folder that cannot be listed has none.
fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let paths = entries.filter(|entry| !is_hidden_name(&entry.file_name())).map(|entry| entry.path());
    let mut projects = Vec::from_iter(paths.filter(|path| ends_in(path, "tiled-project") && path.is_file()));
    projects.sort();
    projects
}
