//! Finds what is solid, slippery or slow in a map's layers.

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::document::Properties;
use super::files::Files;
use super::floor::{Floor, SQUARES};
use super::layers::Layer;
use super::limits::{self, Budget};
use super::shape::Shape;
use super::templates::Object;
use super::tilesets::TileRef;
use super::{Result, Site, grid, known_or, pose};
use crate::iso::MapPos;
use crate::map::Surface;

const SURFACES: [(&str, Surface); 3] =
    [("ice", Surface::Ice), ("marsh", Surface::Marsh), ("road", Surface::Road)];

pub struct Collision<'a> {
    map: &'a Site<'a>,
    files: &'a mut Files,
    floor: &'a mut Floor,
    squares: Budget,
}

/// What a tile or an object does to walkers.
struct Effect {
    surface: Option<Surface>,
    blocks_tile: bool,
    solid_squares: Vec<IVec2>,
}

impl<'a> Collision<'a> {
    pub fn new(map: &'a Site, files: &'a mut Files, floor: &'a mut Floor) -> Self {
        Self { map, files, floor, squares: limits::SOLID_SQUARES.budget() }
    }

    /// Adds a layer, hidden or not.
    pub fn add(&mut self, layer: &Layer) -> Result<()> {
        let Site { grid, tilesets, level, .. } = *self.map;
        let (step_back, mut effects) = (level.step_back(layer), FxHashMap::default());
        let corner =
            DAffine2::from_translation(grid.canvas(MapPos::center_of(IVec2::ZERO)) + grid.to_bottom_left());
        for &(cell, tile) in layer.tiles() {
            let effect = known_or(&mut effects, tile, || {
                let pose = |image_px| corner * pose::in_cell(tilesets.set(tile), tile.flips, image_px, grid);
                self.of_tile(
                    tile,
                    &tilesets.properties(tile).over(&layer.style.properties),
                    layer.style.visible,
                    pose,
                )
            })?;
            self.apply(effect, cell + step_back, SQUARES * (cell + step_back))?;
        }
        layer.objects().iter().try_for_each(|object| self.add_object(object, layer))
    }

    fn add_object(&mut self, object: &Object, layer: &Layer) -> Result<()> {
        let Site { grid, tilesets, .. } = *self.map;
        let mut own = object.fields.properties.clone();
        own.imply(object.fields.class.as_deref().unwrap_or_default());
        let Some(tile) = object.tile else { return self.add_shape(object, &own, layer) };
        let properties = own.over(tilesets.properties(tile)).over(&layer.style.properties);
        let shows = layer.style.visible && object.fields.visible != Some(false);
        if !shows && is_solid(&properties) != Some(true) {
            return Ok(());
        }
        let image_px = tilesets.cutout(tile, self.files)?.size.as_dvec2();
        let at = pose::position(object, &layer.style, grid);
        let pose = pose::of_object(tilesets.set(tile), tile.flips, image_px, object, at, grid)?;
        let foot = limits::pixel(pose::foot(pose, image_px, grid))?;
        let effect = self.of_tile(tile, &properties, shows, |_| pose)?;
        self.apply(&effect, grid.map_pos(foot.as_dvec2()).tile(), IVec2::ZERO)
    }

    fn add_shape(&mut self, object: &Object, own: &Properties, layer: &Layer) -> Result<()> {
        let (grid, properties) = (self.map.grid, own.over(&layer.style.properties));
        let (blocks, surface) = (is_solid(&properties) == Some(true), surface(&properties));
        if !blocks && surface.is_none() {
            return Ok(());
        }
        let layout = DAffine2::from_translation(layer.style.offset_px) * grid.canvas_from_object();
        let squares = Shape::of(&object.fields, layout).squares(grid, &mut self.squares)?;
        squares.into_iter().try_for_each(|square| match surface {
            Some(surface) if !blocks => {
                self.floor.set_surface(square.div_euclid(IVec2::splat(SQUARES)), surface)
            }
            _ => self.floor.block_square(square),
        })
    }

    /// A solid tile blocks its cell, unless it has collision shapes to say more exactly what is solid.
    fn of_tile(
        &mut self,
        tile: TileRef,
        properties: &Properties,
        shows: bool,
        pose: impl Fn(DVec2) -> DAffine2,
    ) -> Result<Effect> {
        let Site { grid, tilesets, .. } = *self.map;
        let (solid, mut solid_squares) = (is_solid(properties), Vec::new());
        for object in tilesets.collision_shapes(tile).iter().filter(|_| solid.unwrap_or(shows)) {
            let image_px = tilesets.cutout(tile, self.files)?.size.as_dvec2();
            let shape = Shape::of(object, self.shape_layout(tile, image_px)).moved(pose(image_px));
            solid_squares.extend(shape.squares(grid, &mut self.squares)?);
        }
        let blocks_tile = solid == Some(true) && solid_squares.is_empty();
        Ok(Effect { surface: surface(properties), blocks_tile, solid_squares })
    }

    /// From a tile's collision shapes to its pixels. A tileset may give them an isometric grid of their own.
    fn shape_layout(&self, tile: TileRef, image_px: DVec2) -> DAffine2 {
        let own = &self.map.tilesets.set(tile).grid;
        let cell_px = DVec2::new(own.width.into(), own.height.into());
        if own.orientation != "isometric" || cell_px.min_element() == 0.0 {
            return DAffine2::IDENTITY;
        }
        let top_corner = DVec2::new(cell_px.x / 2.0, image_px.y - cell_px.y);
        DAffine2::from_mat2_translation(grid::isometric_axes(cell_px), top_corner)
    }

    fn apply(&mut self, effect: &Effect, tile: IVec2, first_square: IVec2) -> Result<()> {
        if let Some(surface) = effect.surface {
            self.floor.set_surface(tile, surface)?;
        }
        if effect.blocks_tile {
            self.floor.block(tile)?;
        }
        self.squares.spend(effect.solid_squares.len() as u64)?;
        effect.solid_squares.iter().try_for_each(|&square| self.floor.block_square(first_square + square))
    }
}

fn is_solid(properties: &Properties) -> Option<bool> {
    properties.flag("solid").max(properties.flag("collides"))
}

fn surface(properties: &Properties) -> Option<Surface> {
    SURFACES.into_iter().find(|(name, _)| properties.flag(name) == Some(true)).map(|(_, surface)| surface)
}
