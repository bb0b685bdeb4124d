//! Works out where the ground is in a map's art, and how far above it each layer is lifted.

use glam::{DVec2, IVec2, Vec4};
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::SourceFiles;
use super::grid::CellGrid;
use super::height::Height;
use super::layers::{Content, MapLayer};
use super::limits::Budget;
use super::outline::Outline;
use super::picture::PosedImage;
use super::picture_shape::{self, THICKEST_FLOOR};
use super::tilesets::Tilesets;
use super::{Context, Result, limits, pose};

/// Layers that are no more than this share of a cell's width apart lie over one another.
const PLUMB: f64 = 0.125;

/// The plane that walkers walk on where nothing is raised.
#[derive(Clone, Copy, Default)]
pub struct GroundPlane {
    /// The index of the floor layer: the first one that shows a floor.
    pub layer: Option<usize>,
    /// How far the tops of that layer's tiles are above their cells.
    pub thickness: Height,
    /// How far right of their cells they are.
    pub shift_px: f64,
    /// How far that layer is above the lowest floor.
    lift: Height,
}

/// What the tiles of one layer are usually like.
struct LayerProfile {
    /// Whether enough of them look like a floor.
    is_floor: bool,
    /// Whether enough of them have level tops, however high.
    is_capped: bool,
    top: f64,
    shift_px: f64,
}

impl GroundPlane {
    pub fn find(
        layers: &[MapLayer],
        grid: CellGrid,
        sets: &Tilesets,
        files: &mut SourceFiles,
    ) -> Result<Self> {
        let mut pixels = limits::SPRITES_PX.budget();
        let mut census = |layer: &MapLayer| {
            LayerProfile::of(layer, grid, sets, files, &mut pixels).within("layer", &layer.name)
        };
        let is_image = |layer: &MapLayer| layer.is_fixed() && matches!(layer.content, Content::Image { .. });
        let (mut first, mut found) = (None, None);
        for (index, layer) in layers.iter().enumerate().filter(|(_, layer)| may_be_floor(layer)) {
            let tiles = census(layer)?;
            let is_on_image = layers[..index].iter().any(is_image);
            let are_things = is_on_image && tiles.top > 0.0 && is_scattered(layer);
            if tiles.is_floor && !are_things || layer.style.properties.flag("ground") == Some(true) {
                found = Some((index, tiles));
                break;
            }
            // Tiles that look like no floor are one all the same, unless they have an image to stand on.
            if !is_on_image {
                first.get_or_insert((index, tiles));
            }
        }
        let Some((index, tiles)) = found.or(first) else { return Ok(Self::default()) };
        let top = if tiles.top <= THICKEST_FLOOR || tiles.is_capped { tiles.top } else { 0.0 };
        let mut ground = Self {
            layer: Some(index),
            thickness: Height::of(top),
            shift_px: tiles.shift_px,
            lift: Height::ZERO,
        };

        // A later layer may be a sunken floor.
        for layer in layers[index + 1..].iter().filter(|layer| may_be_floor(layer)) {
            let depth = -lift_between(&layers[index], layer, grid).unwrap_or_default();
            if depth > ground.lift.max(Height::SLACK)
                && fills_holes(layer, &layers[index])
                && census(layer)?.is_floor
            {
                ground.lift = depth;
            }
        }
        Ok(ground)
    }

    /// From the middle of a cell with no offset to that of its tile of ground.
    pub fn offset_px(self, layers: &[MapLayer], grid: CellGrid) -> DVec2 {
        let own = self.layer.map_or(DVec2::ZERO, |index| layers[index].style.offset_px);
        own + DVec2::new(self.shift_px, (self.lift - self.thickness).z() * grid.tile_px.y)
    }

    /// How far a layer is lifted above the lowest floor. One that is moved sideways is not lifted, but displaced,
    /// and those that lie over it count from it.
    pub fn lift(self, layer: &MapLayer, layers: &[MapLayer], grid: CellGrid) -> Height {
        let Some(index) = self.layer else { return Height::ZERO };
        let mut floors = layers[index..].iter().filter(|floor| may_be_floor(floor));
        let lift = floors.find_map(|floor| lift_between(floor, layer, grid)).unwrap_or_default();
        (self.lift + lift).min(Height::MAX)
    }

    /// Whether a layer with this lift lies in the plane of the floor layer.
    pub fn is_level_with(self, lift: Height) -> bool {
        lift.distance(self.lift) <= Height::SLACK
    }
}

fn may_be_floor(layer: &MapLayer) -> bool {
    let flag = |name| layer.style.properties.flag(name);
    layer.is_fixed()
        && !layer.tiles().is_empty()
        && flag("ground") != Some(false)
        && flag("overhead") != Some(true)
}

fn cells(layer: &MapLayer) -> FxHashSet<IVec2> {
    layer.tiles().iter().map(|&(cell, _)| cell).collect()
}

/// Whether most of a layer's tiles stand alone or in lines, as crates and walls do.
fn is_scattered(layer: &MapLayer) -> bool {
    let cells = cells(layer);
    let has_neighbours = |&&cell: &&IVec2| {
        IVec2::AXES.iter().all(|&axis| cells.contains(&(cell + axis)) || cells.contains(&(cell - axis)))
    };
    2 * cells.iter().filter(has_neighbours).count() < cells.len()
}

/// Whether most of a layer's tiles are in cells that `floor` leaves empty.
fn fills_holes(layer: &MapLayer, floor: &MapLayer) -> bool {
    2 * cells(layer).difference(&cells(floor)).count() > layer.tiles().len()
}

/// How far `upper` is above `lower`, if it lies straight over or under it.
fn lift_between(lower: &MapLayer, upper: &MapLayer, grid: CellGrid) -> Option<Height> {
    let apart = (upper.style.offset_px - lower.style.offset_px) / grid.tile_px;
    (apart.x.abs() <= PLUMB && apart.y.abs() <= Height::MAX.z() / 2.0).then(|| Height::of(-apart.y))
}

impl LayerProfile {
    /// The layer must have tiles.
    fn of(
        layer: &MapLayer,
        grid: CellGrid,
        sets: &Tilesets,
        files: &mut SourceFiles,
        pixels: &mut Budget,
    ) -> Result<Self> {
        let mut counts = FxHashMap::default();
        layer.tiles().iter().for_each(|&(_, tile)| *counts.entry(tile).or_insert(0) += 1);
        let (mut tops, mut floors, mut caps) = (Vec::new(), 0, 0);
        for (tile, count) in counts {
            let image = sets.cutout(tile, files)?;
            let pose = pose::around_cell(sets.set(tile), tile.flips, image.size.as_dvec2(), grid);
            let picture = PosedImage::still(image, pose, Vec4::ONE);
            let rect = picture.rect()?;
            pixels.spend(rect.area())?;
            let outline = Outline::of(&picture, rect, grid.tile_px);
            let cap = outline.cap();
            let top = picture_shape::floor_top(&outline);
            floors += if top.is_some_and(|top| top <= THICKEST_FLOOR) { count } else { 0 };
            caps += if cap.is_some() { count } else { 0 };
            let fallback = if outline.is_wide() { 0.0 } else { outline.rise().max(0.0) };
            tops.push((top.unwrap_or(fallback), cap.map_or(0.0, |cap| cap.shift_px), count));
        }
        // The lower quartile, so that walls among the floor do not count. Nor does water that is sunk under its cell.
        let all = layer.tiles().len();
        let is_sunk = |top: f64| top < -Height::STRIDE.z();
        let dry: usize = tops.iter().filter(|&&(top, ..)| !is_sunk(top)).map(|&(.., count)| count).sum();
        let counted = if 8 * dry > all { dry } else { all };
        tops.retain(|&(top, ..)| counted == all || !is_sunk(top));
        tops.sort_by(|first, second| first.0.total_cmp(&second.0).then(first.1.total_cmp(&second.1)));
        let mut passed = 0;
        let usual = tops.into_iter().find(|&(.., count)| {
            passed += count;
            4 * passed > counted
        });
        let (top, shift_px, _) = usual.unwrap_or_default();
        // A pixel or two is the art's own edge.
        let is_slight = |px: f64| px.abs() <= 2.0;
        Ok(Self {
            is_floor: 4 * floors >= all,
            is_capped: 4 * caps >= 3 * all,
            top: if is_slight(top * grid.tile_px.y) && top.abs() < 0.125 { 0.0 } else { top },
            shift_px: if is_slight(shift_px) { 0.0 } else { shift_px },
        })
    }
}
