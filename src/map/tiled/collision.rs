//! Finds what is solid, slippery or slow in a map's layers, and on which level.

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::document::Properties;
use super::files::SourceFiles;
use super::floor::Floor;
use super::grid::{self, CellGrid};
use super::height::Height;
use super::layers::MapLayer;
use super::limits::{self, Budget};
use super::locate::Location;
use super::role::LayerClass;
use super::shape::ObjectShape;
use super::squares::{self, SQUARES, Squares, TILE};
use super::submap::Submap;
use super::templates::MapObject;
use super::tilesets::{TileRef, Tilesets};
use super::{Context, Result, known_or, pose};
use crate::iso::{MapPos, Rect};
use crate::map::Surface;

const SURFACES: [(&str, Surface); 3] =
    [("ice", Surface::Ice), ("marsh", Surface::Marsh), ("road", Surface::Road)];

pub struct Collision<'a> {
    tilesets: &'a Tilesets,
    files: &'a mut SourceFiles,
    floor: &'a mut Floor,
    squares: Budget,
}

/// What a tile or an object does to walkers.
struct Effect {
    surface: Option<Surface>,
    blocks_tile: bool,
    /// From the first of the squares around its foot.
    solid_squares: Vec<IVec2>,
}

/// Which floors a layer's marks apply to.
#[derive(Clone, Copy)]
struct Reach {
    /// The height of the layer's own cells, at which its shapes are.
    height: Height,
    /// How far down they look for a floor.
    down: Height,
    /// Whether one that is buried applies to the floor above it.
    up: bool,
}

impl Reach {
    /// `is_per_level` says whether the map's levels have collision layers of their own.
    fn of(layer: &MapLayer, class: LayerClass, is_per_level: bool) -> Self {
        let down = match (class.has_offset, layer.style.visible && !layer.is_solid()) {
            (false, _) => Height::MAX,
            (true, true) => Height::HEADROOM,
            // A level's collision layer often marks the air around its floor, which is over the ground.
            (true, false) => Height::STRIDE,
        };
        Self { height: class.cell_height.max(Height::ZERO), down, up: !is_per_level }
    }

    /// For something that may show. That stands on its own floor, and so is never buried.
    fn showing(self, shows: bool) -> Self {
        Self { up: self.up && !shows, ..self }
    }
}

impl<'a> Collision<'a> {
    pub fn new(tilesets: &'a Tilesets, files: &'a mut SourceFiles, floor: &'a mut Floor) -> Self {
        Self { tilesets, files, floor, squares: limits::SOLID_SQUARES.budget() }
    }

    /// Adds a map's layers, hidden or not, given the locations of what each holds.
    pub fn add(&mut self, submap: &Submap, locations: &[Vec<Location>]) -> Result<()> {
        let is_buried = |layer: &MapLayer, class: LayerClass| layer.style.visible && class.is_buried();
        let is_per_level = submap.classified_layers().any(|(layer, class)| {
            layer.is_solid() && class.has_offset && class.is_lifted() && !is_buried(layer, class)
        });
        for ((layer, class), locations) in submap.classified_layers().zip(locations) {
            if !layer.floats() && !is_buried(layer, class) {
                let reach = Reach::of(layer, class, is_per_level);
                self.add_layer(submap, layer, locations, reach).within("layer", &layer.name)?;
            }
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        submap: &Submap,
        layer: &MapLayer,
        locations: &[Location],
        reach: Reach,
    ) -> Result<()> {
        let (grid, tilesets) = (submap.grid, self.tilesets);
        let mut effects = FxHashMap::default();
        for (&(cell, tile), &location) in layer.tiles().iter().zip(locations) {
            let effect = known_or(&mut effects, tile, || {
                let shift = DAffine2::from_translation(DVec2::X * -submap.ground.shift_px);
                let pose =
                    |image_px| shift * pose::around_cell(tilesets.set(tile), tile.flips, image_px, grid);
                let properties = tilesets.properties(tile).over(&layer.style.properties);
                self.of_tile(tile, &properties, layer.style.visible, grid, pose)
            })?;
            let position = submap.tile_position(layer, cell, location.cell);
            let first = squares::first_around(position);
            self.apply(effect, first, position, location, reach.showing(layer.style.visible))?;
        }
        layer
            .objects()
            .iter()
            .zip(locations)
            .try_for_each(|(object, &location)| self.add_object(object, location, reach, submap, layer))
    }

    fn add_object(
        &mut self,
        object: &MapObject,
        location: Location,
        reach: Reach,
        submap: &Submap,
        layer: &MapLayer,
    ) -> Result<()> {
        let (grid, tilesets) = (submap.grid, self.tilesets);
        let properties = object.fields.properties.over(&layer.style.properties);
        let Some(tile) = object.tile else {
            return self.add_shape(object, &properties, reach, submap, layer);
        };
        let shows = layer.style.visible && object.fields.visible != Some(false);
        if !shows && properties.is_solid() != Some(true) {
            return Ok(());
        }
        let image = tilesets.cutout(tile, self.files)?;
        let (pose, foot) = pose::around_foot(tilesets.set(tile), tile, &image, object, &layer.style, grid)?;
        let position = location.position(foot.as_dvec2(), grid);
        if !position.is_in_reach() {
            return Ok(());
        }
        // Its shapes stay where they are drawn, which is not on whole squares.
        let first = squares::first_around(position);
        let nudge = grid.canvas(MapPos(position.0 - 0.5 - first.as_dvec2() / f64::from(SQUARES)));
        let effect =
            self.of_tile(tile, &properties, shows, grid, |_| DAffine2::from_translation(nudge) * pose)?;
        self.apply(&effect, SQUARES * position.tile(), position, location, reach.showing(shows))
    }

    /// A shape lies on the lowest floor that it is drawn over, of those in reach of its layer.
    fn add_shape(
        &mut self,
        object: &MapObject,
        properties: &Properties,
        reach: Reach,
        submap: &Submap,
        layer: &MapLayer,
    ) -> Result<()> {
        let (blocks, surface) = (properties.is_solid() == Some(true), surface(properties));
        if !blocks && surface.is_none() {
            return Ok(());
        }
        let grid = submap.grid;
        let own = reach.height;
        let is_in_reach =
            |&top: &Height| own - Height::STRIDE <= top && (reach.up || top <= own + Height::STRIDE);
        let mut heights = Vec::from_iter(self.floor.heights().filter(is_in_reach));
        if heights.is_empty() {
            heights.push(self.floor.heights().rfind(|&top| top < own).unwrap_or_default());
        }
        let layout = DAffine2::from_translation(layer.style.offset_px) * grid.canvas_from_object();
        let on_ground = ObjectShape::of(&object.fields, layout).squares(grid, &mut self.squares)?;

        for square in on_ground {
            let mut along =
                heights.iter().map(|&top| (square + (top.z() * f64::from(SQUARES)).round() as i32, top));
            let Some((square, top)) = along
                .find(|&(square, top)| self.floor.levels(square).iter().any(|level| level.slab.top == top))
            else {
                continue;
            };
            match surface {
                Some(surface) if !blocks => self.floor.set_surface(squares::tile_of(square), surface),
                _ => self.floor.block(squares::tile_of(square), Squares::only(square), top),
            }?;
        }
        Ok(())
    }

    /// A solid tile blocks its cell or its wide footprint, unless it has collision shapes to say more exactly what is solid.
    /// `pose` counts from the middle of that cell.
    fn of_tile(
        &mut self,
        tile: TileRef,
        properties: &Properties,
        shows: bool,
        grid: CellGrid,
        pose: impl Fn(DVec2) -> DAffine2,
    ) -> Result<Effect> {
        let (solid, mut solid_squares) = (properties.is_solid(), Vec::new());
        let middle = DAffine2::from_translation(grid.canvas(MapPos::center_of(IVec2::ZERO)));
        for object in self.tilesets.collision_shapes(tile).iter().filter(|_| solid.unwrap_or(shows)) {
            let image_px = self.tilesets.cutout(tile, self.files)?.size.as_dvec2();
            let shape =
                ObjectShape::of(object, self.shape_layout(tile, image_px)).moved(middle * pose(image_px));
            solid_squares.extend(shape.squares(grid, &mut self.squares)?);
        }
        let blocks_tile = solid == Some(true) && solid_squares.is_empty();
        Ok(Effect { surface: surface(properties), blocks_tile, solid_squares })
    }

    /// From a tile's collision shapes to its pixels. A tileset may give them an isometric grid of their own.
    fn shape_layout(&self, tile: TileRef, image_px: DVec2) -> DAffine2 {
        let own = &self.tilesets.set(tile).grid;
        let cell_px = DVec2::new(own.width.into(), own.height.into());
        if own.orientation != "isometric" || cell_px.min_element() == 0.0 {
            return DAffine2::IDENTITY;
        }
        let top_corner = DVec2::new(cell_px.x / 2.0, image_px.y - cell_px.y);
        DAffine2::from_mat2_translation(grid::isometric_axes(cell_px), top_corner)
    }

    /// `cell` is the first square of its cell, and `position` the point that its picture and shapes count from.
    fn apply(
        &mut self,
        effect: &Effect,
        cell: IVec2,
        position: MapPos,
        location: Location,
        reach: Reach,
    ) -> Result<()> {
        let (shapes, height) = (squares::first_around(position), location.floor);
        if let Some(surface) = effect.surface {
            self.floor.set_surface(squares::tile_of(cell + SQUARES / 2), surface)?;
        }
        self.squares.spend(effect.solid_squares.len() as u64)?;
        if effect.blocks_tile {
            let footprint = location.solid.wide_footprint(position);
            self.squares.spend(footprint.map_or(0, Rect::area) / TILE.area())?;
            for (tile, squares) in Squares::within(footprint.unwrap_or(TILE.shifted(cell))) {
                for (square, part) in self.floor.parts(tile, squares) {
                    self.block(square, part, height, reach)?;
                }
            }
        }
        let mut squares = effect.solid_squares.iter().map(|&square| shapes + square);
        squares.try_for_each(|square| self.block(square, Squares::only(square), height, reach))
    }

    /// Blocks the floor that a mark at `height` applies to, if there is one, in the part of a tile that holds `square`.
    fn block(&mut self, square: IVec2, part: Squares, height: Height, reach: Reach) -> Result<()> {
        let is_under = |&top: &Height| height - reach.down < top && top <= height + Height::SLACK;
        let under = self.floor.tops(square).rfind(is_under);
        let mut open = self.floor.levels(square).into_iter().map(|level| level.slab.top);
        let top = if reach.up { open.find(|&top| top >= under.unwrap_or(height)) } else { under };
        top.map_or(Ok(()), |top| self.floor.block(squares::tile_of(square), part, top))
    }
}

fn surface(properties: &Properties) -> Option<Surface> {
    SURFACES.into_iter().find(|(name, _)| properties.flag(name) == Some(true)).map(|(_, surface)| surface)
}
