//! Works out where the ground is in a map's art, and so what lies on it and what stands up.

use glam::{IVec2, Vec4};
use rustc_hash::FxHashMap;

use super::files::Files;
use super::grid::Grid;
use super::layers::{Content, Layer};
use super::picture::Picture;
use super::tilesets::Tilesets;
use super::{Context, Result, limits, pose};
use crate::art::Stance;
use crate::iso::Rect;

// All three are in tile heights.
/// Floors may be made of slabs or cubes. Anything thicker is a wall.
const THICKEST_FLOOR: f64 = 1.5;
/// How far a tile of the floor's own layer may rise above the rest, as tufts and slopes do, and still lie.
const FLOOR_ROUGHNESS: f64 = 0.75;
/// How far anything else may.
const FLATNESS: f64 = 0.125;

/// The ground that walkers walk on: the top of the lowest visible tile layer.
#[derive(Clone, Copy)]
pub struct Level<'map> {
    floor: Option<&'map Layer>,
    tile_height_px: f64,
    /// How far that layer's tiles rise above their cells.
    thickness: f64,
}

impl<'map> Level<'map> {
    pub fn find(layers: &'map [Layer], grid: Grid, sets: &Tilesets, files: &mut Files) -> Result<Self> {
        let floor =
            layers.iter().find(|layer| layer.style.visible && !layer.floats() && !layer.tiles().is_empty());
        let mut level = Self { floor, tile_height_px: grid.tile_px.y, thickness: 0.0 };
        if let Some(floor) = floor.filter(|floor| floor.style.properties.flag("ground") != Some(false)) {
            let usual = usual_rise(floor, grid, sets, files).within("layer", &floor.name)?;
            level.thickness = if usual <= THICKEST_FLOOR { usual.max(0.0) } else { 0.0 };
        }
        Ok(level)
    }

    /// From a layer's cells to the tiles of the ground that they stand on. The top of a floor of cubes
    /// appears a tile farther back than its cells, and so does a layer that is moved up to stand on it.
    pub fn step_back(self, layer: &Layer) -> IVec2 {
        let raised = -layer.style.offset_px.y / self.tile_height_px;
        let tiles = if self.is_floor(layer) { self.thickness } else { raised.clamp(0.0, self.thickness) };
        IVec2::splat(-tiles.round() as i32)
    }

    /// How a picture stands that covers these pixels, counted from the middle of its tile.
    pub fn stance(self, layer: &Layer, pixels: Rect) -> Stance {
        let flag = |name| layer.style.properties.flag(name);
        let slack = if self.is_floor(layer) { FLOOR_ROUGHNESS } else { FLATNESS };
        let rise = -f64::from(pixels.min.y) / self.tile_height_px - 0.5;
        let lies = matches!(layer.content, Content::Image { .. })
            || rise <= (self.thickness - self.thickness.round()).max(0.0) + slack;
        if flag("overhead") == Some(true) {
            Stance::Overhead
        } else if flag("ground").unwrap_or(lies) {
            Stance::Flat
        } else {
            Stance::Upright
        }
    }

    pub fn is_floor(self, layer: &Layer) -> bool {
        self.floor.is_some_and(|floor| std::ptr::eq(floor, layer))
    }
}

/// The lower quartile of how far tiles rise above their cells, so that walls among them do not count.
fn usual_rise(layer: &Layer, grid: Grid, sets: &Tilesets, files: &mut Files) -> Result<f64> {
    let mut counts = FxHashMap::default();
    layer.tiles().iter().for_each(|&(_, tile)| *counts.entry(tile).or_insert(0) += 1);
    let (mut tops, mut pixels) = (Vec::new(), limits::SPRITES_PX.budget());
    for (tile, count) in counts {
        let image = sets.cutout(tile, files)?;
        let pose = pose::in_cell(sets.set(tile), tile.flips, image.size.as_dvec2(), grid);
        let picture = Picture::still(image, pose, Vec4::ONE);
        let whole = picture.rect()?;
        pixels.spend(whole.area())?;
        let top = picture.top_row(whole).unwrap_or(0);
        tops.extend(std::iter::repeat_n(-top, count));
    }
    let quartile = tops.len() / 4;
    Ok(f64::from(*tops.select_nth_unstable(quartile).1) / grid.tile_px.y - 1.0)
}
