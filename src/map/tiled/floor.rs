//! What each tile of an imported map is like to walk on.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::{Result, limits};
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::{Bounds, Surface};

/// Collision shapes are kept as squares, with this many along a tile's side.
pub const SQUARES: i32 = 4;

pub const REGION: Rect = Rect { min: IVec2::ZERO, max: IVec2::splat(REGION_TILES) };
const TILE: Rect = Rect { min: IVec2::ZERO, max: IVec2::splat(SQUARES) };

/// Kept only for regions that hold something, however far apart those are.
#[derive(Clone)]
pub struct Floor {
    pub bounds: Bounds,
    regions: FxHashMap<RegionCoord, Vec<FloorTile>>,
    /// If nothing shows any ground, all of the map counts as such.
    has_ground: bool,
}

#[derive(Clone, Copy, Default)]
struct FloorTile {
    has_ground: bool,
    surface: Surface,
    /// A bit for each solid square, row by row.
    walls: u16,
}

impl Floor {
    pub fn new(bounds: Bounds) -> Self {
        Self { bounds, regions: FxHashMap::default(), has_ground: false }
    }

    /// Notes that a tile shows ground.
    pub fn lay(&mut self, tile: IVec2) -> Result<()> {
        self.has_ground = true;
        self.edit(tile, |spot| spot.has_ground = true)
    }

    /// Notes the ground under a picture that is wider than one cell.
    pub fn lay_under(&mut self, pixels: Rect, grid: Grid) -> Result<()> {
        if f64::from(pixels.size().x) < 1.5 * grid.tile_px.x {
            return Ok(());
        }
        let [min, max] = [pixels.min, pixels.max].map(|px| 2.0 * px.as_dvec2() / grid.tile_px);
        let diagonals = Rect { min: min.floor().as_ivec2() + 1, max: max.ceil().as_ivec2() };
        let mut middles = diagonals.points().filter(|point| (point.x + point.y) & 1 == 1);
        middles.try_for_each(|point| self.lay(IVec2::new(point.y + point.x - 1, point.y - point.x - 1) / 2))
    }

    pub fn set_surface(&mut self, tile: IVec2, surface: Surface) -> Result<()> {
        self.edit(tile, |spot| spot.surface = surface)
    }

    pub fn block(&mut self, tile: IVec2) -> Result<()> {
        self.edit(tile, |spot| spot.walls = u16::MAX)
    }

    pub fn block_square(&mut self, square: IVec2) -> Result<()> {
        self.edit(square.div_euclid(TILE.max), |spot| spot.walls |= bit(square.rem_euclid(TILE.max)))
    }

    pub fn surface(&self, tile: IVec2) -> Surface {
        let spot = self.spot(tile);
        if spot.walls == u16::MAX || (self.has_ground && !spot.has_ground) {
            Surface::Blocked
        } else {
            spot.surface
        }
    }

    /// Whether all of a tile can be walked on.
    pub fn is_open(&self, tile: IVec2) -> bool {
        self.spot(tile).walls == 0
            && self.surface(tile) != Surface::Blocked
            && self.bounds.contains(MapPos::center_of(tile))
    }

    /// Whether a tile's region holds something.
    pub fn holds(&self, tile: IVec2) -> bool {
        self.regions.contains_key(&RegionCoord::of_tile(tile))
    }

    /// The open tiles of the regions that hold something.
    pub fn open_tiles(&self) -> impl Iterator<Item = IVec2> {
        let tiles = self.regions.keys().flat_map(|coord| REGION.shifted(coord.first_tile()).points());
        tiles.filter(|&tile| self.is_open(tile))
    }

    /// A tile's solid squares as a few boxes: each one's middle within the tile, and its size in squares.
    pub fn walls(&self, tile: IVec2) -> impl Iterator<Item = (Vec2, IVec2)> {
        let mut left = if self.surface(tile) == Surface::Blocked { 0 } else { self.spot(tile).walls };
        std::iter::from_fn(move || {
            let first = std::num::NonZeroU16::new(left)?.trailing_zeros() as i32;
            let bits = |squares: Rect| squares.points().map(bit).sum::<u16>();
            let mut wall = Rect::of_point(IVec2::new(first % SQUARES, first / SQUARES));
            for step in IVec2::AXES {
                while let larger = (Rect { max: wall.max + step, ..wall })
                    && TILE.contains(larger.max - 1)
                    && bits(larger) & !left == 0
                {
                    wall = larger;
                }
            }
            left &= !bits(wall);
            Some(((wall.min + wall.max).as_vec2() / (2 * SQUARES) as f32, wall.size()))
        })
    }

    fn spot(&self, tile: IVec2) -> FloorTile {
        self.regions
            .get(&RegionCoord::of_tile(tile))
            .map_or_else(FloorTile::default, |spots| spots[RegionCoord::index_within(tile)])
    }

    fn edit(&mut self, tile: IVec2, change: impl FnOnce(&mut FloorTile)) -> Result<()> {
        let spots = self.regions.entry(RegionCoord::of_tile(tile));
        change(
            &mut spots.or_insert_with(|| vec![FloorTile::default(); REGION.area() as usize])
                [RegionCoord::index_within(tile)],
        );
        limits::REGIONS.check(self.regions.len() as u64)
    }
}

fn bit(square: IVec2) -> u16 {
    1 << (square.y * SQUARES + square.x)
}
