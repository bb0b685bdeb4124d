//! Puts a map's pictures into the world so that they appear in Tiled's order.
//!
//! What is flat and still goes into the ground texture, unless it is painted over something that
//! cannot. The rest become still objects, which the engine blends by layer and then by depth.

use glam::{DAffine2, DVec2, IVec2, Vec4};
use rustc_hash::FxHashMap;

use super::document::Image;
use super::files::Files;
use super::floor::Floor;
use super::layers::{Content, Layer};
use super::limits::{self, Budget};
use super::looks::{self, Looks, Sprites};
use super::overlap::Overlaps;
use super::picture::{self, Picture};
use super::tilesets::Cutout;
use super::{Result, Site, known_or, pose};
use crate::art::{LookId, Stance};
use crate::iso::{Facing, MapPos, Rect, RegionCoord};
use crate::map::{Decal, Floating, KindId, Placement, RegionPlan};

pub struct Scenery<'a> {
    pub regions: FxHashMap<RegionCoord, RegionPlan>,
    pub floating: Vec<Floating>,
    map: &'a Site<'a>,
    files: &'a mut Files,
    looks: &'a mut Looks,
    floor: &'a mut Floor,
    /// The engine's layer for the one being placed.
    order: u32,
    /// Where something is drawn over the ground texture.
    off_ground: Overlaps<()>,
    coverage: Budget,
}

/// A picture that is ready to be placed, any number of times.
struct Stamp {
    pieces: Vec<(LookId, KindId)>,
    rect: Rect,
    stance: Stance,
    is_animated: bool,
}

impl<'a> Scenery<'a> {
    pub fn new(map: &'a Site, files: &'a mut Files, looks: &'a mut Looks, floor: &'a mut Floor) -> Self {
        let (off_ground, coverage) = (Overlaps::new(map.grid.tile_px), limits::COVERAGE.budget());
        let (regions, floating) = Default::default();
        Self { regions, floating, map, files, looks, floor, order: 0, off_ground, coverage }
    }

    /// Adds the next visible layer.
    pub fn add(&mut self, layer: &Layer) -> Result<()> {
        match &layer.content {
            Content::Tiles(_) => self.add_tiles(layer),
            Content::Objects(_) => self.add_objects(layer),
            Content::Image { image, .. } => self.add_image(layer, image),
        }?;
        self.order += 1;
        Ok(())
    }

    fn add_tiles(&mut self, layer: &Layer) -> Result<()> {
        let Site { grid, tilesets, level, .. } = *self.map;
        let (step_back, mut stamps) = (level.step_back(layer), FxHashMap::default());
        for &(cell, tile) in layer.tiles() {
            let foot = MapPos::center_of(cell + step_back);
            let corner = grid.canvas(MapPos::center_of(cell)) + grid.to_bottom_left() + layer.style.offset_px;
            // On a grid of odd size, this differs by a pixel from row to row.
            let corner = limits::pixel(corner)? - limits::pixel(grid.canvas(foot))?;
            let parts = known_or(&mut stamps, (tile, corner), || {
                let image_px = tilesets.cutout(tile, self.files)?.size.as_dvec2();
                let pose = DAffine2::from_translation(corner.as_dvec2())
                    * pose::in_cell(tilesets.set(tile), tile.flips, image_px, grid);
                let picture = looks::tile_picture(tile, pose, layer.style.tint, tilesets, self.files)?;
                self.stamp_tile(layer, &picture)
            })?;
            parts.iter().try_for_each(|stamp| self.place(layer, stamp, foot, DVec2::ZERO))?;
        }
        Ok(())
    }

    /// A tall tile amid the floor is cut at its foot, below which it hides nobody. Whole, it would keep
    /// the floor in front of it out of the ground texture, and that the next row, to the map's edge.
    fn stamp_tile(&mut self, layer: &Layer, picture: &Picture) -> Result<Vec<Stamp>> {
        let (level, rect) = (self.map.level, picture.rect()?);
        let mut parts = vec![self.looks.draw(picture, rect, IVec2::ZERO)?];
        if level.is_floor(layer) && level.stance(layer, parts[0].rect) == Stance::Upright {
            let [above, below] =
                [Rect { max: rect.max.with_y(0), ..rect }, Rect { min: rect.min.with_y(0), ..rect }]
                    .map(|half| self.looks.draw(picture, half.intersection(rect), IVec2::ZERO));
            parts = vec![above?, below?];
        }
        parts.iter().map(|sprites| self.stamp(layer, sprites, self.order)).collect()
    }

    /// Objects' order is not that of their depths. So one that the engine would draw under an earlier
    /// one that it overlaps goes into the engine's next layer.
    fn add_objects(&mut self, layer: &Layer) -> Result<()> {
        let Site { grid, tilesets, .. } = *self.map;
        let (first_order, mut painted) = (self.order, Overlaps::<(u32, i32)>::new(grid.tile_px));
        let (mut drawn, mut stamps) = (FxHashMap::default(), FxHashMap::default());
        for object in layer.objects().iter().filter(|object| object.fields.visible != Some(false)) {
            let Some(tile) = object.tile else { continue };
            let image_px = tilesets.cutout(tile, self.files)?.size.as_dvec2();
            let at = pose::position(object, &layer.style, grid);
            let mut pose = pose::of_object(tilesets.set(tile), tile.flips, image_px, object, at, grid)?;
            let anchor = self.anchor_near(pose::foot(pose, image_px, grid))?;
            pose.translation -= anchor.as_dvec2();

            let opacity = object.fields.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
            let key = (tile, pose.to_cols_array().map(|part| (part as f32).to_bits()), opacity.to_bits());
            let sprites = known_or(&mut drawn, key, || {
                let tint = layer.style.tint * Vec4::ONE.with_w(opacity);
                let picture = looks::tile_picture(tile, pose, tint, tilesets, self.files)?;
                self.looks.draw(&picture, picture.rect()?, IVec2::ZERO)
            })?;
            let pixels = sprites.rect.shifted(anchor);
            let order =
                painted.under(pixels).map_or(first_order, |(order, y)| order + u32::from(anchor.y <= y));
            painted.mark(pixels, (order, anchor.y));
            self.order = self.order.max(order);
            let stamp = known_or(&mut stamps, (key, order), || self.stamp(layer, sprites, order))?;
            self.place(layer, stamp, grid.map_pos(anchor.as_dvec2()), DVec2::ZERO)?;
        }
        Ok(())
    }

    /// Each piece is anchored near itself, because culling margins follow the widest sprite.
    fn add_image(&mut self, layer: &Layer, image: &Image) -> Result<()> {
        let image = Cutout::whole(self.files.image(self.map.path, image)?);
        let repeat = image.size.as_dvec2() * DVec2::from(layer.repeats());
        let corner = limits::pixel(self.map.grid.corner + layer.style.offset_px)?;
        let picture = Picture::still(image, DAffine2::from_translation(corner.as_dvec2()), layer.style.tint);
        for piece in picture::pieces(picture.rect()?) {
            let middle = (piece.min + piece.max) / 2;
            let anchor = if layer.floats() { middle } else { self.anchor_near(middle.as_dvec2())? };
            let sprites = self.looks.draw(&picture, piece, anchor)?;
            let stamp = self.stamp(layer, &sprites, self.order)?;
            self.place(layer, &stamp, self.map.grid.map_pos(anchor.as_dvec2()), repeat)?;
        }
        Ok(())
    }

    /// The nearest pixel in a region that is drawn, which only those that touch the map are.
    fn anchor_near(&self, canvas: DVec2) -> Result<IVec2> {
        let (grid, tiles) = (self.map.grid, self.map.bounds.tiles());
        // Far enough in that rounding to a pixel cannot lead out again.
        let (least, most) = (MapPos::center_of(tiles.min), MapPos::center_of(tiles.max - 1));
        limits::pixel(canvas)?;
        limits::pixel(grid.canvas(MapPos(grid.map_pos(canvas).0.clamp(least.0, most.0))))
    }

    fn stamp(&mut self, layer: &Layer, sprites: &Sprites, order: u32) -> Result<Stamp> {
        let stance = self.map.level.stance(layer, sprites.rect);
        let pieces = self.looks.add(sprites, stance, order)?;
        Ok(Stamp { pieces, rect: sprites.rect, stance, is_animated: sprites.is_animated() })
    }

    fn place(&mut self, layer: &Layer, stamp: &Stamp, foot: MapPos, repeat: DVec2) -> Result<()> {
        let anchor = limits::pixel(self.map.grid.canvas(foot))?;
        let pixels = stamp.rect.shifted(anchor);
        let cells = (pixels.size().as_dvec2() / self.map.grid.tile_px).ceil();
        self.coverage.spend(cells.element_product() as u64)?;
        if layer.floats() {
            return self.float(layer, stamp, anchor, repeat);
        }
        self.floor.lay(foot.tile())?;
        if stamp.stance == Stance::Flat || self.map.level.is_floor(layer) {
            self.floor.lay_under(pixels, self.map.grid)?;
        }
        // A floating picture can turn up anywhere.
        let is_ground = stamp.stance == Stance::Flat
            && !stamp.is_animated
            && self.floating.is_empty()
            && self.off_ground.under(pixels).is_none();
        let coord = foot.region();
        let (plan, at, facing) =
            (self.regions.entry(coord).or_default(), coord.local(foot), Facing::default());
        if is_ground {
            plan.decals.extend(stamp.pieces.iter().map(|&(look, _)| Decal { look, at, facing }));
        } else {
            plan.objects.extend(stamp.pieces.iter().map(|&(_, kind)| Placement::new(kind, at, facing)));
            self.off_ground.mark(pixels, ());
        }
        Ok(())
    }

    fn float(&mut self, layer: &Layer, stamp: &Stamp, anchor: IVec2, repeat: DVec2) -> Result<()> {
        // It lies where it was put while the view is centred on the parallax origin.
        let anchor = anchor.as_dvec2() - (1.0 - layer.style.parallax) * self.map.parallax_origin;
        limits::pixel(anchor)?;
        let (parallax, repeat, drift) =
            (layer.style.parallax.as_vec2(), repeat.as_vec2(), Default::default());
        self.floating.extend(stamp.pieces.iter().map(|&(look, _)| Floating {
            look,
            anchor,
            parallax,
            repeat,
            scatter: 0.0,
            drift,
        }));
        Ok(())
    }
}
