//! One Tiled map, read and put in its place on the canvas. A world has several.

use std::path::{Path, PathBuf};

use glam::{DVec2, IVec2};

use super::document::{self, HexColor, Properties};
use super::files::SourceFiles;
use super::grid::CellGrid;
use super::ground::GroundPlane;
use super::height::Height;
use super::layers::{self, Budgets, MapLayer};
use super::profile::Profiler;
use super::role::{self, LayerClass};
use super::tilesets::Tilesets;
use super::{Result, limits};
use crate::iso::MapPos;

/// Tiles are put on the map to this share of a tile, which 32-bit positions hold exactly.
const POSITIONS_PER_TILE: f64 = 16.0;

pub struct Submap {
    pub path: PathBuf,
    pub grid: CellGrid,
    pub layers: Vec<MapLayer>,
    pub ground: GroundPlane,
    /// The class of each layer, once the map is placed.
    pub classes: Vec<LayerClass>,
    pub properties: Properties,
    pub background: Option<HexColor>,
    /// The point of the canvas on which the view is centred when parallax layers lie where they were put.
    pub parallax_origin: DVec2,
    /// How far it has been moved.
    offset_px: DVec2,
}

impl Submap {
    pub fn read(
        path: &Path,
        tilesets: &mut Tilesets,
        files: &mut SourceFiles,
        budgets: &mut Budgets,
    ) -> Result<Self> {
        let map: document::RawMap = files.document(path)?;
        let grid = CellGrid::new(&map)?;
        let properties = tilesets.classes.apply(&map.class, &map.properties);
        let background = map.backgroundcolor;
        // The editor of Tiled 1.11 counts it backward, unlike its manual and its older versions.
        let parallax_origin = grid.corner - DVec2::new(map.parallaxoriginx, map.parallaxoriginy);
        let layers = layers::read(map, path, grid, tilesets, files, budgets)?;
        for layer in layers.iter().filter(|layer| !layer.tiles().is_empty()) {
            limits::pixel(layer.style.offset_px)
                .map_err(|cause| format!("layer `{}`: {cause}", layer.name))?;
        }
        Ok(Self {
            path: path.to_owned(),
            grid,
            ground: GroundPlane::find(&layers, Profiler::new(grid, tilesets, files))?,
            classes: Vec::new(),
            layers,
            properties,
            background,
            parallax_origin,
            offset_px: DVec2::ZERO,
        })
    }

    /// The shortest move, in whole pixels, that puts the tiles of its ground on those of the engine.
    pub fn alignment_px(&self) -> DVec2 {
        let offset = self.ground.offset_px(&self.layers, self.grid);
        (self.grid.canvas(MapPos(self.grid.map_pos(offset).0.round())) - offset).round()
    }

    /// Classifies its layers by their own offsets, and then moves them all by `px`.
    pub fn place(&mut self, px: DVec2) -> Result<()> {
        self.classes = role::classify(&self.layers, &self.ground, self.grid);
        self.offset_px = limits::pixel(px)?.as_dvec2();
        self.parallax_origin += self.offset_px;
        self.layers.iter_mut().for_each(|layer| layer.style.offset_px += self.offset_px);
        Ok(())
    }

    pub fn classified_layers(&self) -> impl Iterator<Item = (&MapLayer, LayerClass)> {
        self.layers.iter().zip(self.classes.iter().copied())
    }

    /// Where the middle of a layer's cell is on the map, if it lies at the height `at`.
    pub fn tile_position(&self, layer: &MapLayer, cell: IVec2, at: Height) -> MapPos {
        let offset = self.grid.map_pos(layer.style.offset_px + DVec2::X * self.ground.shift_px).0 + at.z();
        MapPos(MapPos::center_of(cell).0 + (offset * POSITIONS_PER_TILE).round() / POSITIONS_PER_TILE)
    }

    /// Tiles at the corners of its declared size.
    pub fn corners(&self) -> impl Iterator<Item = IVec2> {
        let step = self.grid.map_pos(self.offset_px).0.round().as_ivec2();
        self.grid.corners().map(move |tile| tile + step)
    }
}
