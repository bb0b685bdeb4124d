//! Cuts the tiles that a map uses out of its tilesets' images, and makes a look of each.

use std::collections::hash_map::Entry;
use std::path::PathBuf;

use glam::{IVec2, UVec2, Vec2, Vec4};
use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;

use super::Picture;
use super::layers::{Style, TileLayer, TileRef};
use crate::art::{Catalog, Footprint, Look, Sprite, Stance};

pub struct Tiles<'map> {
    map: &'map tiled::Map,
    grid_px: Vec2,
    images: FxHashMap<PathBuf, RgbaImage>,
}

impl<'map> Tiles<'map> {
    pub fn new(map: &'map tiled::Map, grid_px: UVec2) -> Self {
        Self { map, grid_px: grid_px.as_vec2(), images: FxHashMap::default() }
    }

    /// Adds a look for each tile of each visible layer, and gives those layers' cells.
    pub fn add_looks(mut self, layers: &[TileLayer], art: &mut Catalog) -> Result<Vec<Picture>, String> {
        let mut pictures = Vec::new();
        for (order, layer) in (0..).zip(layers.iter().filter(|layer| layer.style.visible)) {
            let mut looks = FxHashMap::default();
            let mut picture = Picture::new();
            for &(cell, tile) in &layer.cells {
                let look = match looks.entry(tile) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let look = self.look(tile, layer.style, order)?;
                        *new.insert(art.add(look).map_err(|error| error.to_string())?)
                    }
                };
                picture.push((cell, look));
            }
            pictures.push(picture);
        }
        Ok(pictures)
    }

    fn look(&mut self, tile: TileRef, style: Style, layer: u16) -> Result<Look, String> {
        let tileset = &self.map.tilesets()[tile.tileset];
        let mut image = self.cut(tileset, tile.id)?;
        let [diagonal, horizontal, vertical] = tile.flips;
        if diagonal {
            image = imageops::flip_horizontal(&imageops::rotate90(&image));
        }
        if horizontal {
            imageops::flip_horizontal_in_place(&mut image);
        }
        if vertical {
            imageops::flip_vertical_in_place(&mut image);
        }
        for pixel in image.pixels_mut() {
            pixel.0 = (Vec4::from(pixel.0.map(f32::from)) * style.tint).round().as_u8vec4().into();
        }

        // The tile's bottom-left corner lies on that of its cell's box, whose middle is the origin.
        let offset = IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2() + style.offset_px;
        let origin = Vec2::new(self.grid_px.x / 2.0, image.height() as f32 - self.grid_px.y / 2.0) - offset;
        let sprite = Sprite::new(&image, origin.round().as_ivec2());
        let height = (-sprite.rect().min.y as f32 / self.grid_px.y - 0.5).clamp(0.0, 1000.0);
        let stance = if height > 0.125 { Stance::Upright } else { Stance::Flat };
        let name = format!("{} #{}", tileset.name, tile.id);
        Ok(Look { stance, layer: Some(layer), ..Look::new(name, sprite, Footprint::Circle(0.5), height) })
    }

    fn cut(&mut self, tileset: &tiled::Tileset, id: u32) -> Result<RgbaImage, String> {
        let past_the_end =
            || format!("it uses tile {id} of the tileset `{}`, which has no such tile", tileset.name);
        let Some(sheet) = &tileset.image else {
            let own_image = tileset.get_tile(id).and_then(|tile| tile.image.clone());
            return self.image(&own_image.ok_or_else(past_the_end)?).cloned();
        };
        let sheet = self.image(sheet)?;
        let size = UVec2::new(tileset.tile_width, tileset.tile_height);
        let pitch = (size + tileset.spacing).max(UVec2::ONE);
        let grid = (UVec2::from(sheet.dimensions()) + tileset.spacing)
            .saturating_sub(UVec2::splat(tileset.margin))
            / pitch;
        if id >= grid.element_product() {
            return Err(past_the_end());
        }
        let corner = UVec2::new(id % grid.x, id / grid.x) * pitch + tileset.margin;
        Ok(imageops::crop_imm(sheet, corner.x, corner.y, size.x, size.y).to_image())
    }

    fn image(&mut self, image: &tiled::Image) -> Result<&RgbaImage, String> {
        let new = match self.images.entry(image.source.clone()) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(new) => new,
        };
        let unreadable = |error| format!("it needs the image {}: {error}", image.source.display());
        let mut pixels = image::open(&image.source).map_err(unreadable)?.into_rgba8();
        if let Some(key) = image.transparent_colour {
            let keyed = pixels.pixels_mut().filter(|pixel| pixel.0[..3] == [key.red, key.green, key.blue]);
            keyed.for_each(|pixel| pixel[3] = 0);
        }
        Ok(new.insert(pixels))
    }
}
