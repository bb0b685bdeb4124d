//! Completes objects from their templates, tiles and classes.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::document::{self, Template};
use super::files::{self, SourceFiles};
use super::tilesets::{Numbering, TileRef, Tilesets};
use super::{Context, Result};

/// Tiled itself never nests templates, so a longer chain is a loop, however its paths are spelt.
const LONGEST_CHAIN: u32 = 8;

/// An object with nothing left to look up.
#[derive(Clone)]
pub struct MapObject {
    pub fields: document::RawObject,
    pub tile: Option<TileRef>,
}

pub struct Templates<'a> {
    files: &'a mut SourceFiles,
    pub tilesets: &'a mut Tilesets,
    known: FxHashMap<PathBuf, MapObject>,
}

impl<'a> Templates<'a> {
    pub fn new(files: &'a mut SourceFiles, tilesets: &'a mut Tilesets) -> Self {
        Self { files, tilesets, known: FxHashMap::default() }
    }

    /// Completes an object of the file `owner`.
    pub fn complete(
        &mut self,
        fields: document::RawObject,
        owner: &Path,
        ids: &Numbering,
    ) -> Result<MapObject> {
        let path = fields.template.as_ref().map(|reference| files::beside(owner, reference));
        let mut object = MapObject::new(fields, ids)?;
        if let Some(path) = path {
            object = object.over(self.load(&path, LONGEST_CHAIN).within("template", path.display())?);
        }
        object.inherit(self.tilesets);
        Ok(object)
    }

    fn load(&mut self, path: &Path, links_left: u32) -> Result<MapObject> {
        if let Some(known) = self.known.get(path) {
            return Ok(known.clone());
        }
        let Template { tileset, object } = self.files.document(path)?;
        let mut object =
            MapObject::new(object, &self.tilesets.add(Vec::from_iter(tileset), path, self.files)?)?;
        if let Some(next) = &object.fields.template {
            let links_left = links_left.checked_sub(1).ok_or("it includes itself; remove its `template`")?;
            let inner = self.load(&files::beside(path, next), links_left)?;
            object = object.over(inner);
        }
        self.known.insert(path.to_owned(), object.clone());
        Ok(object)
    }
}

impl MapObject {
    pub fn opacity(&self) -> f32 {
        self.fields.opacity.unwrap_or(1.0).clamp(0.0, 1.0)
    }

    fn new(fields: document::RawObject, ids: &Numbering) -> Result<Self> {
        Ok(Self { tile: ids.tile(fields.gid.unwrap_or(0))?, fields })
    }

    /// Takes its tile's class if it has none, and then properties in Tiled's order: its own, its tile's, its class's.
    fn inherit(&mut self, sets: &Tilesets) {
        let document::RawObject { class, properties, .. } = &mut self.fields;
        let class = class.get_or_insert_default();
        properties.imply(class);
        let Some(tile) = self.tile else { return *properties = sets.classes.apply(class, properties) };
        if class.is_empty() {
            sets.class(tile).clone_into(class);
        }
        let set_outright = properties.over(&sets.own_properties(tile));
        *properties = sets.classes.apply(class, &set_outright).over(&sets.properties(tile));
    }

    fn over(self, template: Self) -> Self {
        let (own, base) = (self.fields, template.fields);
        let given = |text: Option<String>| text.filter(|text| !text.is_empty());
        let fields = document::RawObject {
            name: given(own.name).or(base.name),
            class: given(own.class).or(base.class),
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            visible: own.visible.or(base.visible),
            opacity: own.opacity.or(base.opacity),
            ellipse: own.ellipse || base.ellipse,
            capsule: own.capsule || base.capsule,
            polygon: own.polygon.or(base.polygon),
            polyline: own.polyline.or(base.polyline),
            properties: own.properties.over(&base.properties),
            ..own
        };
        Self { fields, tile: self.tile.or(template.tile) }
    }
}
