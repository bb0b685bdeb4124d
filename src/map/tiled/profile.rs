//! What the tiles of a layer are usually like, going by their outlines.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::files::SourceFiles;
use super::grid::CellGrid;
use super::height::Height;
use super::layers::MapLayer;
use super::limits::{self, Budget};
use super::outline::Outline;
use super::picture::PosedImage;
use super::picture_shape::{self, MAX_FLOOR_THICKNESS};
use super::stairs::{self, StairHint};
use super::tilesets::{TileRef, Tilesets};
use super::{Context, Result, known_or, pose};

#[derive(Clone, Copy)]
pub struct LayerProfile {
    /// Whether enough of the tiles look like a floor.
    pub is_floor: bool,
    /// Whether most of them are see-through, as shadows are.
    pub is_faint: bool,
    /// How far their tops are above their cells, if they are taken for a floor.
    pub thickness: Height,
    /// How far right of their cells they are drawn.
    pub shift_px: f64,
}

/// Looks at the tiles of one map.
pub struct Profiler<'a> {
    pub grid: CellGrid,
    pub tilesets: &'a Tilesets,
    files: &'a mut SourceFiles,
    pixels: Budget,
    profiles: FxHashMap<usize, LayerProfile>,
}

/// One tile's top, and how often its layer uses the tile.
#[derive(Clone, Copy, Default)]
struct TileTop {
    z: f64,
    shift_px: f64,
    count: usize,
}

impl<'a> Profiler<'a> {
    pub fn new(grid: CellGrid, tilesets: &'a Tilesets, files: &'a mut SourceFiles) -> Self {
        Self { grid, tilesets, files, pixels: limits::SPRITES_PX.budget(), profiles: FxHashMap::default() }
    }

    /// The profile of the layer at `index`, which must have tiles.
    pub fn profile(&mut self, layers: &[MapLayer], index: usize) -> Result<LayerProfile> {
        if let Some(&known) = self.profiles.get(&index) {
            return Ok(known);
        }
        let profile = self.measure(&layers[index]).within("layer", &layers[index].name)?;
        self.profiles.insert(index, profile);
        Ok(profile)
    }

    /// Whether a layer has stairs in any of `cells`.
    pub fn has_stairs(&mut self, layer: &MapLayer, cells: impl Iterator<Item = IVec2>) -> Result<bool> {
        let mut known = FxHashMap::default();
        for tile in cells.filter_map(|cell| layer.tile_at(cell)) {
            let is_stairs = known_or(&mut known, tile, || {
                let picture = self.picture(tile, layer)?;
                let outline = self.outline(&picture)?;
                Ok(StairHint::of(&outline, stairs::is_named(tile, layer, self.tilesets)).is_some())
            });
            if is_stairs.copied().within("layer", &layer.name)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn measure(&mut self, layer: &MapLayer) -> Result<LayerProfile> {
        let mut counts = FxHashMap::default();
        for &(_, tile) in layer.tiles() {
            *counts.entry(tile).or_insert(0) += 1;
        }
        let mut tops = Vec::new();
        let (mut floors, mut capped, mut faint) = (0, 0, 0);
        for (tile, count) in counts {
            let picture = self.picture(tile, layer)?;
            let outline = self.outline(&picture)?;
            let cap = outline.cap();
            let floor_top = picture_shape::floor_top(&outline);
            floors += if floor_top.is_some_and(|top| top <= MAX_FLOOR_THICKNESS) { count } else { 0 };
            capped += if cap.is_some() { count } else { 0 };
            faint += if picture.is_faint()? { count } else { 0 };
            let highest = if outline.is_wide() { 0.0 } else { outline.rise().max(0.0) };
            let shift_px = cap.map_or(0.0, |cap| cap.shift_px);
            tops.push(TileTop { z: floor_top.unwrap_or(highest), shift_px, count });
        }
        let all = layer.tiles().len();
        let TileTop { z, shift_px, .. } = usual_top(tops);
        // A pixel or two is the art's own edge.
        let is_slight = |px: f64| px.abs() <= 2.0;
        let is_flat = is_slight(z * self.grid.tile_px.y) && z.abs() < Height::SLACK.z();
        let is_wall = z > MAX_FLOOR_THICKNESS && 4 * capped < 3 * all;
        Ok(LayerProfile {
            is_floor: 4 * floors >= all,
            is_faint: 2 * faint > all,
            thickness: if is_flat || is_wall { Height::ZERO } else { Height::of(z) },
            shift_px: if is_slight(shift_px) { 0.0 } else { shift_px },
        })
    }

    fn picture(&mut self, tile: TileRef, layer: &MapLayer) -> Result<PosedImage> {
        let image = self.tilesets.cutout(tile, self.files)?;
        let pose = pose::around_cell(self.tilesets.set(tile), tile.flips, image.size.as_dvec2(), self.grid);
        Ok(PosedImage::still(image, pose, layer.style.tint))
    }

    fn outline(&mut self, picture: &PosedImage) -> Result<Outline> {
        Outline::of(picture, self.grid.tile_px, &mut self.pixels)
    }
}

/// The lower quartile, so that walls among the floor do not count. Nor does water that is sunk under its cell.
fn usual_top(mut tops: Vec<TileTop>) -> TileTop {
    let is_dry = |top: &TileTop| top.z >= -Height::STRIDE.z();
    let total = |tops: &[TileTop]| tops.iter().map(|top| top.count).sum::<usize>();
    let dry = Vec::from_iter(tops.iter().copied().filter(is_dry));
    if 8 * total(&dry) > total(&tops) {
        tops = dry;
    }
    tops.sort_by(|first, second| {
        first.z.total_cmp(&second.z).then(first.shift_px.total_cmp(&second.shift_px))
    });
    let counted = total(&tops);
    let mut passed = 0;
    let usual = tops.into_iter().find(|top| {
        passed += top.count;
        4 * passed > counted
    });
    usual.unwrap_or_default()
}
