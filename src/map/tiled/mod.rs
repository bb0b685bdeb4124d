//! Opens isometric and staggered maps made with [Tiled](https://www.mapeditor.org). `docs/tiled.md` is
//! the manual.
//!
//! XML and JSON are read into one `document`, which `layers` flattens and decodes. Then `scenery` places
//! the pictures, `collision` finds what is solid, and `start` where the player begins.

mod animation;
mod collision;
mod document;
mod files;
mod floor;
mod grid;
mod layers;
mod level;
mod limits;
mod looks;
mod overlap;
mod picture;
mod pose;
mod scenery;
mod shape;
mod source;
mod start;
mod templates;
mod tilesets;

use std::collections::hash_map::Entry;
use std::fmt::Display;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{Backdrop, Bounds, Kinds, Map, MapError};
use crate::art::Catalog;
use collision::Collision;
use document::Color;
use files::Files;
use floor::Floor;
use grid::Grid;
use level::Level;
use looks::Looks;
use scenery::Scenery;
use source::Regions;
use tilesets::Tilesets;

/// A map, and where it came from.
pub struct Imported {
    /// The map.
    pub map: Map,
    /// Every file that was read for it: its own, and its tilesets, templates and images.
    pub files: Vec<PathBuf>,
}

/// Opens a map in Tiled's XML or JSON format, adding its art to `cast`: the looks of whoever is to live on it.
pub fn import(path: &Path, cast: Catalog) -> Result<Imported, MapError> {
    let (kinds, mut files) = (Kinds::for_art(&cast)?, Files::new());
    let map = build(path, Looks::new(cast, kinds), &mut files)
        .map_err(|cause| MapError::File { path: path.to_owned(), cause })?;
    Ok(Imported { map, files: files.paths.into_iter().collect() })
}

/// What is known of a map before anything is placed on it.
struct Site<'map> {
    path: &'map Path,
    grid: Grid,
    bounds: Bounds,
    level: Level<'map>,
    tilesets: &'map Tilesets,
    /// On the canvas.
    parallax_origin: DVec2,
}

fn build(path: &Path, mut looks: Looks, files: &mut Files) -> Result<Map> {
    let document: document::Map = files.document(path)?;
    let grid = Grid::new(&document)?;
    let parallax_origin = grid.corner + DVec2::new(document.parallaxoriginx, document.parallaxoriginy);
    let backdrop = match document.backgroundcolor {
        Some(Color([red, green, blue, _])) => Backdrop::Color([red, green, blue, u8::MAX]),
        None => Backdrop::NIGHT,
    };
    let (layers, tilesets) = layers::read(document, path, grid, files)?;
    let level = Level::find(&layers, grid, &tilesets, files)?;
    let bounds = grid.bounds(layers.iter().flat_map(|layer| {
        let step_back = level.step_back(layer);
        layer.tiles().iter().map(move |&(cell, _)| cell + step_back)
    }))?;
    let site = Site { path, grid, bounds, level, tilesets: &tilesets, parallax_origin };

    let mut floor = Floor::new(bounds);
    let mut scenery = Scenery::new(&site, files, &mut looks, &mut floor);
    for layer in layers.iter().filter(|layer| layer.style.visible) {
        scenery.add(layer).within("layer", &layer.name)?;
    }
    let Scenery { regions, floating, .. } = scenery;
    let mut collision = Collision::new(&site, files, &mut floor);
    for layer in layers.iter().filter(|layer| !layer.floats()) {
        collision.add(layer).within("layer", &layer.name)?;
    }
    Ok(Map {
        projection: grid.projection,
        start: start::find(&layers, grid, &floor)?,
        backdrop,
        floating,
        turns: false,
        source: Some(Arc::new(Regions::new(regions, floor, &mut looks)?)),
        ..Map::blank(looks.art, looks.kinds, bounds)
    })
}

/// The error says what is wrong and what to do. [`import`] adds which map.
type Result<T, E = String> = std::result::Result<T, E>;

trait Context {
    /// Says in which part of the map the fault lies.
    fn within(self, part: &str, name: impl Display) -> Self;
}

impl<T> Context for Result<T> {
    fn within(self, part: &str, name: impl Display) -> Self {
        self.map_err(|cause| format!("{part} `{name}`: {cause}"))
    }
}

/// The value for `key`, which is made only the first time.
fn known_or<K: Eq + Hash, V>(
    known: &mut FxHashMap<K, V>,
    key: K,
    make: impl FnOnce() -> Result<V>,
) -> Result<&V> {
    Ok(match known.entry(key) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(make()?),
    })
}
