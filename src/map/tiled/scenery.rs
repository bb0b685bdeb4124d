//! Puts a map's pictures into the world so that they appear in Tiled's order.
//!
//! What is flat and still on the ground goes into the ground texture, unless it is painted over something that
//! cannot. The rest become still objects. Each is placed at its solid, against which walkers are tested, and is
//! blended by layer and then by a point of its own that follows Tiled's order.

use glam::{DAffine2, DVec2, IVec2, Vec4};
use rustc_hash::FxHashMap;

use super::document::Image;
use super::files::SourceFiles;
use super::grid::CellGrid;
use super::height::Height;
use super::layers::{Content, MapLayer};
use super::limits::{self, Budget};
use super::locate::{self, Location};
use super::looks::{self, DrawnPieces, LookGeometry, Looks};
use super::overlap::Overlaps;
use super::picture::{self, PosedImage};
use super::picture_shape::Solid;
use super::role::{LayerClass, LayerRole};
use super::source::Plans;
use super::submap::Submap;
use super::tilesets::{Cutout, Tilesets};
use super::{Result, known_or, pose};
use crate::art::LookId;
use crate::iso::{Facing, MapPos, Rect};
use crate::map::{Bounds, Decal, Floating, KindId, Placement};

pub struct SceneryBuilder<'a> {
    pub plans: Plans,
    pub floating: Vec<Floating>,
    grid: CellGrid,
    bounds: Bounds,
    tilesets: &'a Tilesets,
    files: &'a mut SourceFiles,
    looks: &'a mut Looks,
    /// The engine's layer for the one being placed.
    order: u32,
    /// Where something is drawn over the ground texture.
    off_ground: Overlaps<()>,
    coverage: Budget,
}

/// A picture that is ready to be placed, any number of times.
struct PreparedPicture {
    pieces: Vec<(LookId, KindId)>,
    rect: Rect,
    geometry: LookGeometry,
    is_animated: bool,
}

impl<'a> SceneryBuilder<'a> {
    pub fn new(
        grid: CellGrid,
        bounds: Bounds,
        tilesets: &'a Tilesets,
        files: &'a mut SourceFiles,
        looks: &'a mut Looks,
    ) -> Self {
        let (off_ground, coverage) = (Overlaps::new(grid.tile_px), limits::COVERAGE.budget());
        let (plans, floating) = Default::default();
        Self { plans, floating, grid, bounds, tilesets, files, looks, order: 0, off_ground, coverage }
    }

    /// Adds a map's layer, which must be the next visible one.
    pub fn add(&mut self, submap: &Submap, index: usize, locations: &[Location]) -> Result<()> {
        let (layer, class) = (&submap.layers[index], submap.classes[index]);
        match &layer.content {
            Content::Tiles(_) => self.add_tiles(submap, layer, locations, class.role == LayerRole::Floor),
            Content::Objects(_) => self.add_objects(submap, layer, locations),
            Content::Image { image, .. } => self.add_image(submap, layer, class, image),
        }?;
        self.order += 1;
        Ok(())
    }

    fn add_tiles(
        &mut self,
        submap: &Submap,
        layer: &MapLayer,
        locations: &[Location],
        is_floor: bool,
    ) -> Result<()> {
        let (grid, tilesets) = (self.grid, self.tilesets);
        let lowest = locate::lowest_cell(locations);
        let mut known = FxHashMap::default();
        for (&(cell, tile), &location) in layer.tiles().iter().zip(locations) {
            let in_order = submap.tile_position(layer, cell, lowest);
            let (position, geometry) =
                self.geometry(location, submap.tile_position(layer, cell, location.cell), in_order);
            let corner = grid.canvas(MapPos::center_of(cell)) + grid.to_bottom_left() + layer.style.offset_px;
            // On a grid of odd size, this differs by a pixel from row to row.
            let corner = limits::pixel(corner)? - self.anchor(position, geometry.base)?;
            let parts = known_or(&mut known, (tile, corner, geometry), || {
                let image_px = tilesets.cutout(tile, self.files)?.size.as_dvec2();
                let pose = DAffine2::from_translation(corner.as_dvec2())
                    * pose::in_cell(tilesets.set(tile), tile.flips, image_px, grid);
                let picture = looks::tile_picture(tile, pose, layer.style.tint, tilesets, self.files)?;
                self.prepare_tile(&picture, geometry, is_floor)
            })?;
            parts
                .iter()
                .try_for_each(|prepared| self.place(submap, layer, prepared, position, DVec2::ZERO))?;
        }
        Ok(())
    }

    /// A tall tile amid the floor is cut at its foot, below which it hides nobody. Whole, it would keep
    /// the floor in front of it out of the ground texture, and that the next row, to the map's edge.
    fn prepare_tile(
        &mut self,
        picture: &PosedImage,
        geometry: LookGeometry,
        is_floor: bool,
    ) -> Result<Vec<PreparedPicture>> {
        let rect = picture.rect()?;
        let mut parts = vec![(rect, geometry)];
        if is_floor && geometry.stands_in_one_cell() {
            let above = Rect { max: rect.max.with_y(0), ..rect };
            let below = Rect { min: rect.min.with_y(0), ..rect };
            parts = vec![(above, geometry), (below, LookGeometry { solid: Solid::Flat, ..geometry })];
        }
        let prepared = |(part, geometry): (Rect, LookGeometry)| {
            let sprites = self.looks.draw(picture, part.intersection(rect), IVec2::ZERO)?;
            self.prepare(&sprites, geometry, self.order)
        };
        parts.into_iter().map(prepared).collect()
    }

    /// Objects' order is not that of their feet. So one that the engine would draw under an earlier
    /// one that it overlaps goes into the engine's next layer.
    fn add_objects(&mut self, submap: &Submap, layer: &MapLayer, locations: &[Location]) -> Result<()> {
        let (grid, tilesets) = (submap.grid, self.tilesets);
        let (first_order, mut painted) = (self.order, Overlaps::<(u32, i32)>::new(grid.tile_px));
        let (mut drawn, mut known) = (FxHashMap::default(), FxHashMap::default());
        for (object, &location) in layer.objects().iter().zip(locations) {
            let Some(tile) = object.tile.filter(|_| object.fields.visible != Some(false)) else { continue };
            let image = tilesets.cutout(tile, self.files)?;
            let (mut pose, foot) =
                pose::around_foot(tilesets.set(tile), tile, &image, object, &layer.style, grid)?;
            let (position, geometry, in_order) = self.object_geometry(location, foot)?;
            let anchor = self.anchor(position, geometry.base)?;
            pose.translation += (foot - anchor).as_dvec2();

            let opacity = object.opacity();
            let key = (tile, pose::key(pose), opacity.to_bits());
            let sprites = known_or(&mut drawn, key, || {
                let tint = layer.style.tint * Vec4::ONE.with_w(opacity);
                let picture = looks::tile_picture(tile, pose, tint, tilesets, self.files)?;
                self.looks.draw(&picture, picture.rect()?, IVec2::ZERO)
            })?;
            let pixels = sprites.rect.shifted(anchor);
            let order =
                painted.under(pixels).map_or(first_order, |(order, y)| order + u32::from(in_order <= y));
            painted.mark(pixels, (order, in_order));
            self.order = self.order.max(order);
            let prepared =
                known_or(&mut known, (key, geometry, order), || self.prepare(sprites, geometry, order))?;
            self.place(submap, layer, prepared, position, DVec2::ZERO)?;
        }
        Ok(())
    }

    /// Each piece is anchored near itself, because culling margins follow the widest sprite.
    fn add_image(
        &mut self,
        submap: &Submap,
        layer: &MapLayer,
        class: LayerClass,
        image: &Image,
    ) -> Result<()> {
        let image = Cutout::whole(self.files.image(&submap.path, image)?);
        let repeat = image.size.as_dvec2() * DVec2::from(layer.repeats());
        let corner = limits::pixel(submap.grid.corner + layer.style.offset_px)?;
        let picture =
            PosedImage::still(image, DAffine2::from_translation(corner.as_dvec2()), layer.style.tint);
        let solid = match (class.role, class.lies) {
            (LayerRole::Overhead, _) => Solid::Overhead,
            (_, Some(false)) => Solid::Post,
            _ => Solid::Flat,
        };
        for piece in picture::pieces(picture.rect()?) {
            let middle = (piece.min + piece.max) / 2;
            let anchor = if layer.floats() { middle } else { self.anchor_near(middle)? };
            let sprites = self.looks.draw(&picture, piece, anchor)?;
            let prepared = self.prepare(&sprites, LookGeometry::on_ground(solid), self.order)?;
            self.place(submap, layer, &prepared, self.grid.map_pos(anchor.as_dvec2()), repeat)?;
        }
        Ok(())
    }

    /// Where a picture's object goes and how it stands there, given the middle of its cell and its place in the order.
    fn geometry(&self, location: Location, cell: MapPos, in_order: MapPos) -> (MapPos, LookGeometry) {
        let (position, solid) = match location.solid {
            // The ground texture orders by position alone.
            Solid::Flat if location.base == Height::ZERO => {
                return (in_order, LookGeometry::on_ground(Solid::Flat));
            }
            Solid::Overhead => return (in_order, LookGeometry::on_ground(Solid::Overhead)),
            Solid::Box { middle, .. } => {
                let middle = MapPos(cell.0 + middle.as_dvec2() / Solid::UNITS);
                if self.bounds.touches(middle.region()) {
                    (middle, location.solid)
                } else {
                    (cell, Solid::Post)
                }
            }
            Solid::Flat | Solid::Post => (cell, location.solid),
        };
        let order_offset = ((in_order.0 - position.0) * LookGeometry::UNITS).round().as_ivec2();
        (position, LookGeometry { solid, base: location.base, is_floor: location.is_floor, order_offset })
    }

    /// [`Self::geometry`] for an object, and the row of the canvas by which it is ordered.
    fn object_geometry(&self, location: Location, foot: IVec2) -> Result<(MapPos, LookGeometry, i32)> {
        let on_ground = self.grid.map_pos(foot.as_dvec2());
        let cell = location.position(foot.as_dvec2(), self.grid);
        let is_drawn = |point: MapPos| point.is_in_reach() && self.bounds.touches(point.region());
        if !is_drawn(on_ground) || !is_drawn(cell) {
            let anchor = self.anchor_near(foot)?;
            let solid =
                if matches!(location.solid, Solid::Box { .. }) { Solid::Post } else { location.solid };
            return Ok((self.grid.map_pos(anchor.as_dvec2()), LookGeometry::on_ground(solid), anchor.y));
        }
        // On a whole pixel, so that equal objects share a sprite and rounding cannot move one.
        let (position, geometry) = self.geometry(location, cell, on_ground);
        let lift = DVec2::splat(geometry.base.z());
        let anchor = limits::pixel(self.grid.canvas(MapPos(position.0 - lift - on_ground.0)))?;
        let offset = self.grid.map_pos(anchor.as_dvec2()).0 + lift;
        let order_offset = (-offset * LookGeometry::UNITS).round().as_ivec2();
        Ok((MapPos(on_ground.0 + offset), LookGeometry { order_offset, ..geometry }, foot.y))
    }

    /// The pixel at which the engine draws a point.
    fn anchor(&self, position: MapPos, base: Height) -> Result<IVec2> {
        limits::pixel(self.grid.canvas(MapPos(position.0 - base.z())))
    }

    /// The nearest pixel in a region that is drawn, which only those that touch the map are.
    fn anchor_near(&self, canvas: IVec2) -> Result<IVec2> {
        let tiles = self.bounds.tiles();
        // Far enough in that rounding to a pixel cannot lead out again.
        let (least, most) = (MapPos::center_of(tiles.min), MapPos::center_of(tiles.max - 1));
        self.anchor(MapPos(self.grid.map_pos(canvas.as_dvec2()).0.clamp(least.0, most.0)), Height::ZERO)
    }

    fn prepare(
        &mut self,
        sprites: &DrawnPieces,
        geometry: LookGeometry,
        order: u32,
    ) -> Result<PreparedPicture> {
        let pieces = self.looks.add(sprites, geometry, order)?;
        Ok(PreparedPicture { pieces, rect: sprites.rect, geometry, is_animated: sprites.is_animated() })
    }

    fn place(
        &mut self,
        submap: &Submap,
        layer: &MapLayer,
        prepared: &PreparedPicture,
        position: MapPos,
        repeat: DVec2,
    ) -> Result<()> {
        let LookGeometry { solid, base, order_offset, .. } = prepared.geometry;
        let anchor = self.anchor(position, base)?;
        let pixels = prepared.rect.shifted(anchor);
        let cells = (pixels.size().as_dvec2() / self.grid.tile_px).ceil();
        self.coverage.spend(cells.element_product() as u64)?;
        if layer.floats() {
            return self.float(submap, layer, prepared, anchor, repeat);
        }
        // A floating picture can turn up anywhere.
        let is_ground = (solid, base, order_offset) == (Solid::Flat, Height::ZERO, IVec2::ZERO)
            && !prepared.is_animated
            && self.floating.is_empty()
            && self.off_ground.under(pixels).is_none();
        let coord = position.region();
        let plan = self.plans.entry(coord).or_default();
        let (at, facing) = (coord.local(position), Facing::default());
        if is_ground {
            plan.decals.extend(prepared.pieces.iter().map(|&(look, _)| Decal { look, at, facing }));
        } else {
            let z = base.z() as f32;
            plan.objects.extend(
                prepared.pieces.iter().map(|&(_, kind)| Placement { z, ..Placement::new(kind, at, facing) }),
            );
            self.off_ground.mark(pixels, ());
        }
        Ok(())
    }

    fn float(
        &mut self,
        submap: &Submap,
        layer: &MapLayer,
        prepared: &PreparedPicture,
        anchor: IVec2,
        repeat: DVec2,
    ) -> Result<()> {
        // It lies where it was put while the view is centred on the parallax origin.
        let anchor = anchor.as_dvec2() - (1.0 - layer.style.parallax) * submap.parallax_origin;
        limits::pixel(anchor)?;
        let (parallax, repeat, drift) =
            (layer.style.parallax.as_vec2(), repeat.as_vec2(), Default::default());
        self.floating.extend(prepared.pieces.iter().map(|&(look, _)| Floating {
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
