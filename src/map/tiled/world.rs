//! A `.world` file: several maps, each at its own place.

use std::path::{Path, PathBuf};

use glam::DVec2;
use regex_lite::Regex;
use serde::Deserialize;

use super::files::{self, SourceFiles};
use super::{Result, document, limits};
use crate::files::{is_hidden_name, lookup};

/// One map of a world.
pub struct Member {
    pub path: PathBuf,
    /// Where its pixel (0, 0) lies in the world.
    pub corner: DVec2,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WorldFile {
    maps: Vec<Listed>,
    patterns: Vec<Pattern>,
    properties: document::Properties,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Listed {
    file_name: String,
    x: f64,
    y: f64,
}

/// Takes in each file beside the world whose name holds two numbers, which give its place.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// The maps of the world at `path`, in drawing order. There is at least one.
pub fn members(path: &Path, files: &mut SourceFiles) -> Result<Vec<Member>> {
    files.note(path);
    let world: WorldFile = document::parse_json(&files::text(path)?, "world")?;
    files.note_references(path, &world.properties.files[..]);
    let listed =
        |map: &Listed| Member { path: files::beside(path, &map.file_name), corner: DVec2::new(map.x, map.y) };
    let mut members: Vec<_> = world.maps.iter().map(listed).collect();
    for pattern in &world.patterns {
        members.extend(pattern.members(path)?);
        limits::WORLD_MAPS.check(members.len() as u64)?;
    }
    limits::WORLD_MAPS.check(members.len() as u64)?;
    if members.is_empty() {
        return Err("the world has no maps; add one to it in Tiled".into());
    }
    Ok(members)
}

impl Pattern {
    fn members(&self, world: &Path) -> Result<Vec<Member>> {
        let refuse = |cause: &dyn std::fmt::Display| format!("pattern `{:.80}`: {cause}", self.regexp);
        let regex = Regex::new(&self.regexp).map_err(|cause| refuse(&cause))?;
        if regex.captures_len() != 3 {
            return Err(refuse(&"it must capture two numbers, for x and y"));
        }
        let folder = lookup::find(&files::beside(world, ".")).and_then(|folder| folder.read_dir());
        let mut names: Vec<_> = folder
            .map_err(|cause| refuse(&cause))?
            .flatten()
            .flat_map(|file| file.file_name().into_string())
            .collect();
        names.sort();
        let pitch = DVec2::new(self.multiplier_x.unwrap_or(1.0), self.multiplier_y.unwrap_or(1.0));
        let member = |name: &String| {
            let numbers = regex.captures(name).filter(|_| !is_hidden_name(name.as_ref()))?;
            let [x, y] = [1, 2].map(|group| numbers.get(group)?.as_str().parse().ok());
            let corner = DVec2::new(x?, y?) * pitch + DVec2::new(self.offset_x, self.offset_y);
            Some(Member { path: files::beside(world, name), corner })
        };
        Ok(names.iter().filter_map(member).collect())
    }
}
