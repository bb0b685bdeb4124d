//! Finds a map's floor layer, and how far under it the lowest floor lies. That one becomes the engine's ground.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::Result;
use super::grid::CellGrid;
use super::height::Height;
use super::layers::{Content, MapLayer};
use super::profile::Profiler;
use super::tilesets::Tilesets;
use crate::map::Side;

/// Layers that are no more than this share of a cell's width apart lie over one another.
const MAX_SIDEWAYS_OFFSET: f64 = 0.125;

/// A sunken floor with no stairs is walked on if it has one open cell for this many of the floor above it.
/// Otherwise it is a pond, which is not worth raising the rest of the map for.
const MAX_CELLS_PER_SUNKEN_CELL: usize = 4;

/// The plane that walkers walk on where nothing is raised.
///
/// Depths count down from the *main floor*, at which the maps of a world meet. That is the floor layer, unless an
/// offset sinks the floor layer under a floor that has none.
#[derive(Default)]
pub struct GroundPlane {
    /// The index of the floor layer: the first one that shows a floor.
    pub layer: Option<usize>,
    /// How far the tops of that layer's tiles are above their cells.
    pub thickness: Height,
    /// How far right of their cells they are.
    pub shift_px: f64,
    /// The depth of the lowest floor, in this map or in its world.
    pub depth: Height,
    floor_layer_depth: Height,
    /// The indices of the sunken layers that are only pictures.
    unwalked: Vec<usize>,
}

/// The search for one map's ground. Layers are given by their indices.
struct GroundSearch<'a> {
    layers: &'a [MapLayer],
    profiler: Profiler<'a>,
}

impl GroundPlane {
    pub fn find<'a>(layers: &'a [MapLayer], profiler: Profiler<'a>) -> Result<Self> {
        let mut search = GroundSearch { layers, profiler };
        let Some(mut floor) = search.first_floor()? else { return Ok(Self::default()) };
        let mut ground = Self::default();
        if let Some((main, depth)) = search.main_floor_over(floor)? {
            match search.is_walked(floor, main, depth)? {
                true => ground.floor_layer_depth = depth,
                false => floor = main,
            }
        }
        ground.depth = ground.floor_layer_depth;
        for later in search.candidates_from(floor + 1) {
            let Some(depth) = search.depth_under(later, floor)? else { continue };
            match search.is_walked(later, floor, depth)? {
                true => ground.depth = ground.depth.max(ground.floor_layer_depth + depth),
                false => ground.unwalked.push(later),
            }
        }
        let profile = search.profiler.profile(layers, floor)?;
        Ok(Self { layer: Some(floor), thickness: profile.thickness, shift_px: profile.shift_px, ..ground })
    }

    /// How far the floor layer is above the lowest floor.
    pub fn floor_layer_height(&self) -> Height {
        if self.layer.is_some() { self.depth - self.floor_layer_depth } else { Height::ZERO }
    }

    /// From the middle of a cell with no offset to that of its tile of ground.
    pub fn offset_px(&self, layers: &[MapLayer], grid: CellGrid) -> DVec2 {
        let own = self.layer.map_or(DVec2::ZERO, |index| layers[index].style.offset_px);
        own + DVec2::new(self.shift_px, (self.floor_layer_height() - self.thickness).z() * grid.tile_px.y)
    }

    /// A layer that is moved sideways is not lifted, but displaced, and those that lie over it count from it.
    pub fn height_above_floor_layer(&self, layer: &MapLayer, layers: &[MapLayer], grid: CellGrid) -> Height {
        let Some(index) = self.layer else { return Height::ZERO };
        let mut floors = layers[index..].iter().filter(|floor| may_be_floor(floor));
        floors.find_map(|floor| lift_between(floor, layer, grid)).unwrap_or_default()
    }

    /// Whether the layer at `index` is sunken, and only a picture.
    pub fn is_unwalked(&self, index: usize) -> bool {
        self.unwalked.contains(&index)
    }
}

impl<'a> GroundSearch<'a> {
    fn candidates_from(&self, first: usize) -> impl Iterator<Item = usize> + use<'a> {
        let layers = self.layers;
        (first..layers.len()).filter(move |&index| may_be_floor(&layers[index]))
    }

    fn first_floor(&mut self) -> Result<Option<usize>> {
        let is_image = |layer: &MapLayer| layer.is_fixed() && matches!(layer.content, Content::Image { .. });
        let mut fallback = None;
        for index in self.candidates_from(0) {
            let layer = &self.layers[index];
            if layer.ground_flag() == Some(true) {
                return Ok(Some(index));
            }
            let profile = self.profiler.profile(self.layers, index)?;
            if profile.is_faint && (layer.is_solid() || self.is_outshone(index)?) {
                continue;
            }
            let is_on_image = self.layers[..index].iter().any(is_image);
            let are_things = is_on_image && profile.thickness > Height::ZERO && is_scattered(layer);
            if profile.is_floor && !are_things {
                return Ok(Some(index));
            }
            // Tiles that look like no floor are one all the same, unless they have an image to stand on.
            if !is_on_image {
                fallback.get_or_insert(index);
            }
        }
        Ok(fallback)
    }

    /// Whether a faint layer comes before a clear floor of about its size, and so is that floor's shadow.
    fn is_outshone(&mut self, faint: usize) -> Result<bool> {
        for later in self.candidates_from(faint + 1) {
            let is_large = 2 * self.layers[later].tiles().len() >= self.layers[faint].tiles().len();
            if is_large && self.is_clear_floor(later)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_clear_floor(&mut self, index: usize) -> Result<bool> {
        let profile = self.profiler.profile(self.layers, index)?;
        Ok(self.layers[index].ground_flag().unwrap_or(profile.is_floor && !profile.is_faint))
    }

    /// The first floor with no offset that a sunken `floor` lies under, and how deep.
    fn main_floor_over(&mut self, floor: usize) -> Result<Option<(usize, Height)>> {
        for later in self.candidates_from(floor + 1) {
            let layer = &self.layers[later];
            if !layer.has_offset()
                && let Some(depth) = self.depth_under(floor, later)?
                && self.is_clear_floor(later)?
                && !is_scattered(layer)
            {
                return Ok(Some((later, depth)));
            }
        }
        Ok(None)
    }

    /// How far the tops of `lower` are under those of `upper`, if it is a floor that an offset sinks.
    fn depth_under(&mut self, lower: usize, upper: usize) -> Result<Option<Height>> {
        let lift = lift_between(&self.layers[lower], &self.layers[upper], self.profiler.grid);
        let Some(lift) = lift.filter(|&lift| lift > Height::SLACK) else { return Ok(None) };
        let lower = self.profiler.profile(self.layers, lower)?;
        let upper = self.profiler.profile(self.layers, upper)?;
        Ok(Some(lift + upper.thickness - lower.thickness)
            .filter(|&depth| lower.is_floor && depth > Height::SLACK))
    }

    /// Whether a sunken floor is meant for walkers: it is marked so, much of it is open, or stairs lead into it.
    fn is_walked(&mut self, lower: usize, upper: usize, depth: Height) -> Result<bool> {
        let layers = self.layers;
        if layers[lower].ground_flag() == Some(true) {
            return Ok(true);
        }
        if self.profiler.profile(layers, lower)?.is_faint {
            return Ok(false);
        }
        let is_basement = lower < upper && depth >= Height::HEADROOM;
        let mut open = unblocked_cells(&layers[lower], layers, self.profiler.tilesets);
        open.retain(|&cell| is_basement || layers[upper].tile_at(cell).is_none());
        if MAX_CELLS_PER_SUNKEN_CELL * open.len() >= layers[upper].tiles().len() {
            return Ok(true);
        }
        for layer in layers.iter().filter(|layer| layer.is_fixed()) {
            let beside = open.iter().flat_map(|&cell| Side::ALL.map(|side| cell + side.step()));
            if self.profiler.has_stairs(layer, open.iter().copied().chain(beside))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn may_be_floor(layer: &MapLayer) -> bool {
    let shows_tiles = layer.is_fixed() && !layer.is_overhead() && !layer.tiles().is_empty();
    shows_tiles && layer.ground_flag().unwrap_or(layer.style.tint.w > 0.0 && !layer.is_named_like_sky())
}

/// The cells of a floor that neither its own tiles nor a collision layer make solid.
fn unblocked_cells(floor: &MapLayer, layers: &[MapLayer], tilesets: &Tilesets) -> Vec<IVec2> {
    let mut walls = Vec::from_iter(layers.iter().filter(|layer| layer.is_solid()));
    // A floor that has a collision layer of its own is not stopped by those of other levels.
    let is_own = |layer: &&MapLayer| layer.style.offset_px == floor.style.offset_px;
    if walls.iter().any(is_own) {
        walls.retain(is_own);
    }
    let mut is_solid = FxHashMap::default();
    let open = floor.tiles().iter().filter(|&&(cell, tile)| {
        !*is_solid.entry(tile).or_insert_with(|| tilesets.properties(tile).is_solid() == Some(true))
            && walls.iter().all(|layer| layer.tile_at(cell).is_none())
    });
    open.map(|&(cell, _)| cell).collect()
}

/// Whether most of a layer's tiles stand alone or in lines, as crates and walls do.
fn is_scattered(layer: &MapLayer) -> bool {
    const MAX_SAMPLES: usize = 4096;
    let has_tile = |cell| layer.tile_at(cell).is_some();
    let has_neighbours =
        |&cell: &IVec2| IVec2::AXES.iter().all(|&axis| has_tile(cell + axis) || has_tile(cell - axis));
    let samples =
        layer.tiles().iter().step_by(layer.tiles().len().div_ceil(MAX_SAMPLES)).map(|&(cell, _)| cell);
    2 * samples.clone().filter(has_neighbours).count() < samples.len()
}

/// How far `upper` is above `lower`, if it lies straight over or under it.
fn lift_between(lower: &MapLayer, upper: &MapLayer, grid: CellGrid) -> Option<Height> {
    let apart = (upper.style.offset_px - lower.style.offset_px) / grid.tile_px;
    let is_straight = apart.x.abs() <= MAX_SIDEWAYS_OFFSET && apart.y.abs() <= Height::MAX.z() / 2.0;
    is_straight.then(|| Height::of(-apart.y))
}
