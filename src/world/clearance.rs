//! A clearance map: for each small cell of a region, the nearest wall and the distance to any other solid.
//!
//! Most bodies stand on level ground with at most one solid in reach. For those, one cell answers
//! exactly what a search of the obstacles would. Anywhere else the cell says nothing.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, SimdBase, SimdFloat, SimdInt, SimdMask, f32x16, u32x16};
use glam::{IVec2, Vec2, Vec3};

use super::obstacle::{BODY_HEIGHT, Circles, Nature, Obstacle, STEP_UP};
use crate::art::Footprint;
use crate::iso::{REGION_TILES, Rect};
use crate::map::{Elevation, Relief};

const CELLS_PER_TILE: i32 = 2;

/// How far beyond its region the map goes, in tiles: as far as a creature looks for a way ahead.
const MARGIN: i32 = 3;

const CELLS: Rect = Rect {
    min: IVec2::splat(-MARGIN * CELLS_PER_TILE),
    max: IVec2::splat((REGION_TILES + MARGIN) * CELLS_PER_TILE),
};

const CELLS_A_SIDE: u32 = (CELLS.max.x - CELLS.min.x) as u32;

/// Adding 2^23 to a whole number leaves it in the low bits, for far less than a saturating cast.
const BIAS: f32 = 8_388_608.0;

/// Distances are stored in this share of a tile, rounded down.
const DISTANCE_UNIT: f32 = 1.0 / 128.0;

#[derive(Debug, Default)]
pub(crate) struct ClearanceMap {
    cells: Vec<Cell>,
    /// The solids that cells name. The first is out of everyone's reach, and stands for none.
    walls: Vec<Obstacle>,
}

/// The default cell has no wall and no clearance, and so promises nothing.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(4))]
struct Cell {
    /// Little-endian, so that [`ClearanceMap::probe`] can read a cell as one word.
    wall: [u8; 2],
    clearance: u8,
    ground_level: u8,
}

/// What is around a body that stands on level ground.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    /// The nearest solid that the body can neither step on, pass under nor open.
    pub wall: &'a Obstacle,
    /// No other solid that could stop or support the body is nearer than this, in tiles.
    pub clearance: f32,
}

/// What the map knows of sixteen bodies, as a bit for each. One that is in neither set needs a search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probes {
    /// It stands on the ground and overlaps a wall.
    pub blocked: u32,
    /// It stands on the ground and touches nothing.
    pub clear: u32,
}

impl ClearanceMap {
    /// Maps `solids` for bodies with radii up to `max_radius`.
    pub(super) fn new(solids: impl Iterator<Item = Obstacle>, relief: &Relief, max_radius: f32) -> Self {
        let max_clearance = (max_radius / DISTANCE_UNIT).ceil() as u8;
        let reach = f32::from(max_clearance) * DISTANCE_UNIT;
        let mut cells = open_ground(relief, max_clearance);
        let mut wall_distances = vec![max_clearance; cells.len()];
        let mut walls = vec![Obstacle::new(Vec3::splat(1e6), Footprint::Circle(0.0), 0.0, Nature::Thing)];
        for solid in solids {
            let wall = u16::try_from(walls.len()).ok();
            let mut is_named = false;
            let near = cells_around(solid.center, solid.reach() + reach);
            for y in near.min.y..near.max.y {
                for x in near.min.x..near.max.x {
                    let place = IVec2::new(x, y);
                    let index = CELLS.index_of(place);
                    let cell = &mut cells[index];
                    let ground = cell.ground();
                    let is_underfoot = solid.level_top().is_some_and(|top| top <= ground);
                    if cell.clearance == 0 || is_underfoot || solid.bottom >= ground + BODY_HEIGHT {
                        continue;
                    }
                    let mut distance = distance_to_cell(&solid, place);
                    let is_wall = solid.nature != Nature::Door
                        && solid.level_top().is_some_and(|top| top > ground + STEP_UP);
                    if let Some(wall) = wall.filter(|_| is_wall && distance < wall_distances[index]) {
                        // The wall that this one displaces now limits the clearance.
                        std::mem::swap(&mut distance, &mut wall_distances[index]);
                        cell.wall = wall.to_le_bytes();
                        is_named = true;
                    }
                    cell.clearance = cell.clearance.min(distance);
                }
            }
            if is_named {
                walls.push(solid);
            }
        }
        Self { cells, walls }
    }

    /// Reads the whole map in order, if `bodies` are about to ask for most of it. That streams it into
    /// the cache, where their scattered reads would each wait for memory.
    #[inline(always)]
    pub fn warm_for(&self, bodies: usize) {
        const CACHE_LINE: usize = 64;
        if 4 * bodies * CACHE_LINE > size_of_val(&self.cells[..]) {
            let cells = self.cells.iter().step_by(CACHE_LINE / size_of::<Cell>());
            let walls = self.walls.iter().map(|wall| wall.nature as u8);
            std::hint::black_box(cells.map(|cell| cell.clearance).chain(walls).fold(0, u8::wrapping_add));
        }
    }

    /// What is around a body at `point`, if its base `z` is on the ground there.
    #[inline(always)]
    pub fn around(&self, point: Vec2, z: f32) -> Option<Surroundings<'_>> {
        let place = (point * CELLS_PER_TILE as f32).floor() + (BIAS - CELLS.min.x as f32);
        let column = place.x.to_bits().wrapping_sub(BIAS.to_bits());
        let row = place.y.to_bits().wrapping_sub(BIAS.to_bits());
        if column.max(row) >= CELLS_A_SIDE {
            return None;
        }
        let cell = self.cells.get((row * CELLS_A_SIDE + column) as usize)?;
        let wall = self.walls.get(usize::from(u16::from_le_bytes(cell.wall)))?;
        let clearance = f32::from(cell.clearance) * DISTANCE_UNIT;
        (cell.ground() == z).then_some(Surroundings { wall, clearance })
    }

    /// Asks about the bodies in `lanes` of `circles`, which all have their bases at `z`.
    #[inline(always)]
    pub fn probe<S: Simd>(&self, simd: S, circles: Circles<S>, lanes: u32, z: f32) -> Probes {
        let Some(last) = self.cells.len().checked_sub(1) else { return Probes::default() };
        let column = cell_numbers(circles.x);
        let row = cell_numbers(circles.y);
        let is_on_map = column.max(row).simd_lt(CELLS_A_SIDE);
        let indices = (row * CELLS_A_SIDE + column).to_array();
        let mut cells = [0; 16];
        for (cell, index) in cells.iter_mut().zip(indices) {
            *cell = u32::from_le(bytemuck::cast(self.cells[last.min(index as usize)]));
        }
        let cells = u32x16::from_slice(simd, &cells);
        let walls = cells & 0xffff;
        let clearance = ((cells >> 16) & 0xff).to_float::<f32x16<S>>() * DISTANCE_UNIT;
        let ground = (cells >> 24).to_float::<f32x16<S>>() * Elevation::LEVEL;
        let on_ground = (is_on_map & ground.simd_eq(z)).to_bitmask() as u32 & lanes;

        // Neighbouring circles mostly name the same wall, so each wall is tested once against them all.
        let mut untested = walls.simd_ne(0).to_bitmask() as u32 & on_ground;
        let mut blocked = 0;
        while untested != 0 {
            let wall = walls[untested.trailing_zeros() as usize % 16];
            let naming_it = walls.simd_eq(wall).to_bitmask() as u32 & untested;
            blocked |= self.walls[wall as usize].touches(circles) & naming_it;
            untested &= !naming_it;
        }
        Probes {
            blocked,
            clear: circles.radius.simd_lt(clearance).to_bitmask() as u32 & on_ground & !blocked,
        }
    }
}

impl Cell {
    #[inline(always)]
    fn ground(self) -> f32 {
        f32::from(self.ground_level) * Elevation::LEVEL
    }
}

/// The columns or rows that hold some coordinates. One that is off the map is at least [`CELLS_A_SIDE`].
#[inline(always)]
fn cell_numbers<S: Simd>(coordinates: f32x16<S>) -> u32x16<S> {
    let biased = (coordinates * CELLS_PER_TILE as f32).floor() + (BIAS - CELLS.min.x as f32);
    biased.to_bits() - BIAS.to_bits()
}

/// The cells of a region with no solids. Those on ramps promise nothing.
fn open_ground(relief: &Relief, clearance: u8) -> Vec<Cell> {
    let mut cells = vec![Cell { clearance, ..Cell::default() }; CELLS.area() as usize];
    if relief.highest() > 0.0 {
        for (cell, place) in cells.iter_mut().zip(CELLS.points()) {
            match relief.get(place.div_euclid(IVec2::splat(CELLS_PER_TILE))) {
                Elevation { level, ramp: None } => cell.ground_level = level,
                _ => *cell = Cell::default(),
            }
        }
    }
    cells
}

fn cells_around(center: Vec2, reach: Vec2) -> Rect {
    let cell = |point: Vec2| (point * CELLS_PER_TILE as f32).floor().as_ivec2();
    Rect { min: cell(center - reach), max: cell(center + reach) + 1 }.intersection(CELLS)
}

/// The least distance from a solid to any point of a cell, in [`DISTANCE_UNIT`]s.
fn distance_to_cell(solid: &Obstacle, place: IVec2) -> u8 {
    const ROUNDING_ERROR: f32 = 1e-4;
    let side = 1.0 / CELLS_PER_TILE as f32;
    let distance = solid.distance_to_square((place.as_vec2() + 0.5) * side, side / 2.0);
    ((distance - ROUNDING_ERROR) / DISTANCE_UNIT) as u8
}
