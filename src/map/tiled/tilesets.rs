//! From the ids in a map to tiles, and from tiles to their pixels. An image is read only if it is needed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{U64Vec2, UVec2};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::document::{AnimationFrame, Properties, RawObject, RawTile, Tileset};
use super::files::{self, SourceFiles};
use super::project::Classes;
use super::{Context, Result};

/// The top four bits of an id are flags. The lowest of them is for hexagonal maps.
const ID_BITS: u32 = u32::MAX >> 4;

/// A tile as a cell or an object shows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileRef {
    tileset: usize,
    id: u32,
    pub flips: Flips,
}

/// These apply in the order given.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Flips {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

/// The tilesets of one map or template, by their first ids. A file that cannot be read is a fault only if it is used.
pub struct Numbering(BTreeMap<u32, Result<usize>>);

/// Part of an image.
#[derive(Clone)]
pub struct Cutout {
    pub image: Rc<RgbaImage>,
    pub corner: UVec2,
    pub size: UVec2,
}

pub struct Tilesets {
    pub classes: Classes,
    /// Each with the file that holds it, from which its paths count.
    sets: Vec<(Tileset, PathBuf)>,
    external: FxHashMap<PathBuf, usize>,
}

impl TileRef {
    /// Another tile of the same tileset.
    pub fn with_id(self, id: u32) -> Self {
        Self { id, ..self }
    }
}

impl Numbering {
    /// What an id stands for; nothing for an empty cell.
    pub fn tile(&self, gid: u32) -> Result<Option<TileRef>> {
        let (id, bit) = (gid & ID_BITS, |place: u32| gid >> place & 1 == 1);
        if id == 0 {
            return Ok(None);
        }
        let unknown = || format!("no tileset has the tile id {id}; add its tileset or erase it");
        let (first, tileset) = self.0.range(..=id).next_back().ok_or_else(unknown)?;
        let flips = Flips { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) };
        Ok(Some(TileRef { tileset: tileset.clone()?, id: id - first, flips }))
    }
}

impl Cutout {
    pub fn whole(image: Rc<RgbaImage>) -> Self {
        Self { corner: UVec2::ZERO, size: image.dimensions().into(), image }
    }
}

impl Tilesets {
    pub fn new(classes: Classes) -> Self {
        Self { classes, sets: Vec::new(), external: FxHashMap::default() }
    }

    /// Adds those that the file `owner` holds or refers to.
    pub fn add(&mut self, sets: Vec<Tileset>, owner: &Path, files: &mut SourceFiles) -> Result<Numbering> {
        let numbered = sets.into_iter().map(|set| {
            let first = set.firstgid;
            let index = match &set.source {
                Some(source) => {
                    let path = files::beside(owner, source);
                    self.load(&path, files).within("tileset", path.display())
                }
                None => Ok(self.push(set, owner)?),
            };
            Ok((first, index))
        });
        numbered.collect::<Result<_>>().map(Numbering)
    }

    fn load(&mut self, path: &Path, files: &mut SourceFiles) -> Result<usize> {
        if let Some(&known) = self.external.get(path) {
            return Ok(known);
        }
        let index = self.push(files.document(path)?, path)?;
        self.external.insert(path.to_owned(), index);
        Ok(index)
    }

    fn push(&mut self, mut set: Tileset, owner: &Path) -> Result<usize> {
        let Tileset { name, tilewidth, tileheight, .. } = &set;
        if set.sheet.is_given() && [tilewidth, tileheight].contains(&&0) {
            return Err(format!("the tiles of `{name}` are {tilewidth}x{tileheight} px; give them a size"));
        }
        for (id, properties) in std::mem::take(&mut set.tileproperties) {
            set.tiles.entry(id).or_default().properties = properties;
        }
        self.sets.push((set, owner.to_owned()));
        Ok(self.sets.len() - 1)
    }

    pub fn set(&self, tile: TileRef) -> &Tileset {
        &self.sets[tile.tileset].0
    }

    fn details(&self, tile: TileRef) -> Option<&RawTile> {
        self.set(tile).tiles.get(&tile.id)
    }

    /// A tile's class; empty if it has none.
    pub fn class(&self, tile: TileRef) -> &str {
        self.details(tile).map_or("", |details| &details.class)
    }

    /// The properties that are set on the tile itself.
    pub fn own_properties(&self, tile: TileRef) -> Properties {
        self.details(tile).map(|details| details.properties.clone()).unwrap_or_default()
    }

    /// A tile's own properties, over those of its class and its tileset.
    pub fn properties(&self, tile: TileRef) -> Properties {
        let set = self.set(tile);
        let shared = self.classes.apply(&set.class, &set.properties);
        self.classes.apply(self.class(tile), &self.own_properties(tile)).over(&shared)
    }

    /// The name of the file that holds only this tile's image; empty if it is on a sheet.
    pub fn image_name(&self, tile: TileRef) -> &str {
        self.details(tile).and_then(|details| details.image.path.rsplit(['/', '\\']).next()).unwrap_or("")
    }

    pub fn collision_shapes(&self, tile: TileRef) -> &[RawObject] {
        self.details(tile)
            .and_then(|details| details.objectgroup.as_ref())
            .map_or(&[], |group| &group.objects)
    }

    pub fn animation(&self, tile: TileRef) -> &[AnimationFrame] {
        self.details(tile).map_or(&[], |details| &details.animation)
    }

    /// A tile's pixels, before any flip.
    pub fn cutout(&self, tile: TileRef, files: &mut SourceFiles) -> Result<Cutout> {
        let (set, owner) = &self.sets[tile.tileset];
        let cutout = match self.details(tile).filter(|details| details.image.is_given()) {
            Some(own) => part_of_own_image(own, files.image(owner, &own.image)?),
            None if set.sheet.is_given() => part_of_sheet(set, tile.id, files.image(owner, &set.sheet)?),
            None => None,
        };
        cutout.ok_or_else(|| {
            let (id, name) = (tile.id, &set.name);
            let gid = if set.firstgid > 0 {
                format!(" (id {})", id.saturating_add(set.firstgid))
            } else {
                String::new()
            };
            format!("the tileset `{name}` has no tile {id}{gid}; check its images, or erase that tile")
        })
    }
}

fn part_of_own_image(tile: &RawTile, image: Rc<RgbaImage>) -> Option<Cutout> {
    let corner = UVec2::new(tile.x, tile.y);
    let rest = UVec2::from(image.dimensions()).saturating_sub(corner);
    let size = UVec2::new(tile.width.unwrap_or(rest.x), tile.height.unwrap_or(rest.y)).min(rest);
    (size.min_element() > 0).then_some(Cutout { image, corner, size })
}

/// The image's real size decides the columns, since old files give none and any may be out of date.
fn part_of_sheet(set: &Tileset, id: u32, image: Rc<RgbaImage>) -> Option<Cutout> {
    let size = UVec2::new(set.tilewidth, set.tileheight);
    let [id, margin, spacing] = [id, set.margin, set.spacing].map(u64::from);
    let pitch = size.as_u64vec2() + spacing;
    let room =
        (UVec2::from(image.dimensions()).as_u64vec2() + spacing).saturating_sub(U64Vec2::splat(margin));
    let grid = room / pitch;
    (id < grid.element_product()).then(|| {
        let corner = U64Vec2::new(id % grid.x, id / grid.x) * pitch + margin;
        Cutout { image, corner: corner.as_uvec2(), size }
    })
}
