//! Opens isometric and staggered maps made with [Tiled](https://www.mapeditor.org). `docs/tiled.md` is
//! the manual.
//!
//! XML and JSON are read into one `document`, which `layers` flattens and decodes into a `submap`. `ground` finds the
//! floor layer, and each layer gets a `role`. From those, `locate` finds where in space each picture is, and lays the
//! `floor`. Then `scenery` places the pictures, `collision` finds what is solid, `platforms` makes the raised floors,
//! and `start` finds where the player begins.

mod animation;
mod cast;
mod collision;
mod document;
mod files;
mod floor;
mod grid;
mod ground;
mod height;
mod layers;
mod limits;
mod locate;
mod looks;
mod outline;
mod overlap;
mod picture;
mod picture_shape;
mod platforms;
mod pose;
mod profile;
mod project;
mod role;
mod scenery;
mod shape;
mod source;
mod squares;
mod stairs;
mod start;
mod submap;
mod templates;
mod tilesets;
mod world;

use std::collections::hash_map::Entry;
use std::fmt::Display;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{Backdrop, Bounds, Kinds, Map, MapError};
use crate::art::Catalog;
use crate::files::ends_in;
use collision::Collision;
use document::HexColor;
use files::SourceFiles;
use floor::Floor;
use layers::Budgets;
use locate::{Location, Locator};
use looks::Looks;
use project::Classes;
use scenery::SceneryBuilder;
use source::ImportedRegions;
use start::TopFloors;
use submap::Submap;
use tilesets::Tilesets;
use world::Member;

/// A map, and where it came from.
pub struct Imported {
    /// The map.
    pub map: Map,
    /// Every file that it names, whether or not that is drawn, read or present: its own, its project, a world's maps,
    /// tilesets, templates, images, and the values of `file` properties.
    pub files: Vec<PathBuf>,
}

/// Opens a map in Tiled's XML or JSON format, or a `.world` of maps, adding its art to `cast`: the looks of whoever
/// is to live on it. Built-in walkers among those are scaled to the map's grid.
pub fn import(path: &Path, cast: Catalog) -> Result<Imported, MapError> {
    let refuse = |cause| MapError::File { path: path.to_owned(), cause };
    let kinds = Kinds::for_art(&cast)?;
    let mut files = SourceFiles::new();
    let mut tilesets = Tilesets::new(Classes::for_map(path, &mut files).map_err(refuse)?);
    let submaps = read(path, &mut tilesets, &mut files).map_err(refuse)?;
    let scale = cast::asked_scale(&submaps[0].properties).map_err(refuse)?;
    let cast = cast::fit(cast, &kinds, submaps[0].grid, scale)?;
    let map = build(path, submaps, &tilesets, Looks::new(cast, kinds), &mut files).map_err(refuse)?;
    Ok(Imported { map, files: files.into_list() })
}

/// A map, and for each of its layers the locations of its tiles or objects.
struct LocatedMap {
    submap: Submap,
    locations: Vec<Vec<Location>>,
}

/// The map at `path`, or the maps of the world there. There is at least one.
fn read(path: &Path, tilesets: &mut Tilesets, files: &mut SourceFiles) -> Result<Vec<Submap>> {
    let members = match ends_in(path, "world") {
        true => world::members(path, files)?,
        false => vec![Member { path: path.to_owned(), corner: DVec2::ZERO }],
    };
    let mut budgets = Budgets::new();
    let mut submaps: Vec<Submap> = Vec::new();
    for member in &members {
        let submap =
            Submap::read(&member.path, tilesets, files, &mut budgets).within_map(&member.path, path)?;
        if let Some(first) = submaps.first().filter(|first| first.grid.tile_px != submap.grid.tile_px) {
            let DVec2 { x, y } = first.grid.tile_px;
            let cause = format!("its tiles are not {x}x{y} px, as the first map's are; open it alone");
            return Err(cause).within_map(&member.path, path);
        }
        submaps.push(submap);
    }
    // The maps share one ground, so that their main floors are at one height.
    let depth = submaps.iter().map(|submap| submap.ground.depth).max().unwrap_or_default();
    for submap in &mut submaps {
        submap.ground.depth = depth;
    }
    // The first map keeps its place, and the others lie around it.
    let origin = submaps[0].alignment_px() - (members[0].corner - submaps[0].grid.corner);
    for (submap, member) in submaps.iter_mut().zip(&members) {
        submap.place(origin + (member.corner - submap.grid.corner)).within_map(&member.path, path)?;
    }
    Ok(submaps)
}

fn build(
    path: &Path,
    submaps: Vec<Submap>,
    tilesets: &Tilesets,
    mut looks: Looks,
    files: &mut SourceFiles,
) -> Result<Map> {
    let grid = submaps[0].grid;
    let backdrop = match submaps.iter().find_map(|submap| submap.background) {
        Some(HexColor([red, green, blue, _])) => Backdrop::Color([red, green, blue, u8::MAX]),
        None => Backdrop::NIGHT,
    };
    let mut floor = Floor::default();
    let mut locator = Locator::new(tilesets, files, &mut floor);
    let locate = |submap: Submap| {
        Ok(LocatedMap { locations: locator.add(&submap).within_map(&submap.path, path)?, submap })
    };
    let submaps = submaps.into_iter().map(locate).collect::<Result<Vec<_>>>()?;
    let bounds = bounds(&submaps)?;

    let mut scenery = SceneryBuilder::new(grid, bounds, tilesets, files, &mut looks);
    for LocatedMap { submap, locations } in &submaps {
        for (index, layer) in submap.layers.iter().enumerate().filter(|(_, layer)| layer.style.visible) {
            scenery
                .add(submap, index, &locations[index])
                .within("layer", &layer.name)
                .within_map(&submap.path, path)?;
        }
    }
    let SceneryBuilder { mut plans, floating, .. } = scenery;
    let mut collision = Collision::new(tilesets, files, &mut floor);
    for LocatedMap { submap, locations } in &submaps {
        collision.add(submap, locations).within_map(&submap.path, path)?;
    }
    platforms::add(&floor, &mut looks, &mut plans)?;
    let floor = Arc::new(floor);
    let tops = TopFloors { floor: Arc::clone(&floor), bounds };
    let (start, start_height) = tops.start(&submaps);
    Ok(Map {
        projection: grid.projection,
        start,
        start_lift: start_height.z() as f32,
        levels: tops.levels(start_height),
        backdrop,
        floating,
        turns: false,
        source: Some(Arc::new(ImportedRegions::new(plans, floor, &mut looks)?)),
        ..Map::blank(looks.art, looks.kinds, bounds)
    })
}

/// The edge around every map's declared size, and every tile's location and its place in the order.
fn bounds(submaps: &[LocatedMap]) -> Result<Bounds> {
    let tiles = submaps.iter().flat_map(|LocatedMap { submap, locations }| {
        let placed = submap.layers.iter().zip(locations).flat_map(move |(layer, locations)| {
            let lowest = locate::lowest_cell(locations);
            let heights = layer
                .tiles()
                .iter()
                .zip(locations)
                .flat_map(move |(&(cell, _), location)| [(cell, location.cell), (cell, lowest)]);
            heights.map(move |(cell, height)| submap.tile_position(layer, cell, height).tile())
        });
        placed.chain(submap.corners())
    });
    submaps[0].submap.grid.bounds(tiles)
}

/// The error says what is wrong and what to do. [`import`] adds which map.
type Result<T, E = String> = std::result::Result<T, E>;

trait Context: Sized {
    /// Says in which part of the map the fault lies.
    fn within(self, part: &str, name: impl Display) -> Self;

    /// Says in which map of a world the fault lies. A map that was `opened` by itself is named already.
    fn within_map(self, map: &Path, opened: &Path) -> Self {
        if map == opened { self } else { self.within("map", map.display()) }
    }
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
