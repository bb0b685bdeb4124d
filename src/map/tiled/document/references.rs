//! Every file that a document names, whether or not it is needed to draw the map.

use super::{RawLayer, RawMap, RawObject, Template, Tileset};

pub trait References {
    /// Calls `visit` with each path as it is written. Some are empty.
    fn references(&self, visit: &mut dyn FnMut(&str));
}

impl<T: References> References for [T] {
    fn references(&self, visit: &mut dyn FnMut(&str)) {
        self.iter().for_each(|item| item.references(visit));
    }
}

impl References for String {
    fn references(&self, visit: &mut dyn FnMut(&str)) {
        visit(self);
    }
}

impl References for RawMap {
    fn references(&self, visit: &mut dyn FnMut(&str)) {
        self.properties.files.references(visit);
        self.tilesets.references(visit);
        self.layers.references(visit);
    }
}

impl References for Tileset {
    fn references(&self, visit: &mut dyn FnMut(&str)) {
        self.source.as_slice().references(visit);
        self.sheet.path.references(visit);
        self.properties.files.references(visit);
        for tile in self.tiles.values() {
            tile.image.path.references(visit);
            tile.properties.files.references(visit);
            tile.objectgroup.iter().for_each(|shapes| shapes.references(visit));
        }
        self.tileproperties.values().for_each(|properties| properties.files.references(visit));
        self.wangsets.references(visit);
        self.terrains.references(visit);
    }
}

impl References for super::RawTerrain {
    fn references(&self, visit: &mut dyn FnMut(&str)) {
        self.properties.files.references(visit);
        self.colors.references(visit);
    }
}

impl References for RawLayer {
    fn references(&self, visit: &mut dyn FnMut(&str)) {
        self.image.path.references(visit);
        self.properties.files.references(visit);
        self.objects.references(visit);
        self.layers.references(visit);
    }
}

impl References for RawObject {
    fn references(&self, visit: &mut dyn FnMut(&str)) {
        self.template.as_slice().references(visit);
        self.properties.files.references(visit);
    }
}

impl References for Template {
    fn references(&self, visit: &mut dyn FnMut(&str)) {
        self.tileset.as_slice().references(visit);
        self.object.references(visit);
    }
}
