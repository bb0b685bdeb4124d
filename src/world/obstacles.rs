//! Solid scenery and blocked tiles, as one kind of shape that a mover can look up by place.

use glam::{IVec2, Vec2};

use super::Region;
use crate::art::Footprint;
use crate::iso::{REGION_TILES, Rect, RegionCoord};
use crate::map::{Kinds, Surface};

const CELL_TILES: i32 = 2;
const CELLS: Rect = Rect { min: IVec2::ZERO, max: IVec2::splat(REGION_TILES / CELL_TILES) };

/// A box with rounded corners. A circle is one with no box, and a tile one with no rounding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    center: Vec2,
    half_size: Vec2,
    rounding: f32,
}

/// The obstacles in and around a region, listed by the cells that they are near.
#[derive(Debug, Default)]
pub(crate) struct Obstacles {
    shapes: Vec<Obstacle>,
    /// Where each cell's part of `members` starts, and then the end of the last.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Obstacle {
    fn new(center: Vec2, footprint: Footprint) -> Self {
        match footprint {
            Footprint::Circle(radius) => Self { center, half_size: Vec2::ZERO, rounding: radius },
            Footprint::Box(size) => Self { center, half_size: size / 2.0, rounding: 0.0 },
        }
    }

    /// How far `point` is outside (negative inside), and the unit direction that leads away.
    pub fn distance(&self, point: Vec2) -> (f32, Vec2) {
        let offset = point - self.center;
        let outside = offset - offset.clamp(-self.half_size, self.half_size);
        let length = outside.length();
        if length > 1e-6 {
            return (length - self.rounding, outside / length);
        }
        let beyond = offset.abs() - self.half_size;
        let nearest_side = if beyond.x > beyond.y { Vec2::X } else { Vec2::Y };
        (beyond.max_element() - self.rounding, nearest_side * offset.signum())
    }

    /// Whether `point` is within `reach` of it, with no square root.
    pub fn is_within(&self, point: Vec2, reach: f32) -> bool {
        let outside = ((point - self.center).abs() - self.half_size).max(Vec2::ZERO);
        outside.length_squared() < (reach + self.rounding).powi(2)
    }

    fn cells(&self) -> Rect {
        let reach = self.half_size + self.rounding + Obstacles::REACH;
        let cell = |point: Vec2| (point / CELL_TILES as f32).floor().as_ivec2();
        Rect { min: cell(self.center - reach), max: cell(self.center + reach) + 1 }.intersection(CELLS)
    }
}

impl Obstacles {
    /// [`Self::near`] misses nothing that is closer than this, in tiles.
    pub const REACH: f32 = 2.5;

    /// Collects what `regions` (the one at `coord` and its neighbours) put in a mover's way there.
    pub(super) fn gather<'a>(
        coord: RegionCoord,
        regions: impl Iterator<Item = &'a Region>,
        kinds: &Kinds,
    ) -> Self {
        let mut shapes = Vec::new();
        for region in regions {
            let shift = region.coord.first_tile() - coord.first_tile();
            let scenery = region.stills().filter_map(|slot| {
                let traits = region.traits[slot];
                let body = kinds[traits.kind].body?.turned(traits.facing.side());
                Some(Obstacle::new(region.position[slot] + shift.as_vec2(), body))
            });
            shapes.extend(
                scenery.chain(blocked_tiles(region, shift)).filter(|shape| !shape.cells().is_empty()),
            );
        }
        if shapes.is_empty() {
            return Self::default();
        }

        let mut starts = vec![0; CELLS.area() as usize + 1];
        for cell in shapes.iter().flat_map(|shape| shape.cells().points()) {
            starts[cell_index(cell)] += 1;
        }
        let total = starts.iter_mut().fold(0, |total, count| {
            *count += total;
            *count
        });
        let mut members = vec![0; total as usize];
        for (index, shape) in shapes.iter().enumerate() {
            for cell in shape.cells().points() {
                starts[cell_index(cell)] -= 1;
                members[starts[cell_index(cell)] as usize] = index as u32;
            }
        }
        Self { shapes, starts, members }
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The obstacles around a point of the region.
    pub fn near(&self, point: Vec2) -> impl Iterator<Item = &Obstacle> + Clone {
        let cell = cell_index((point / CELL_TILES as f32).as_ivec2().clamp(CELLS.min, CELLS.max - 1));
        let members = match self.starts.get(cell..cell + 2) {
            Some(&[start, end]) => &self.members[start as usize..end as usize],
            _ => &[],
        };
        members.iter().map(|&index| &self.shapes[index as usize])
    }
}

fn cell_index(cell: IVec2) -> usize {
    (cell.y * CELLS.max.x + cell.x) as usize
}

/// The blocked tiles that a body can touch, which leaves out the middle of a lake.
fn blocked_tiles(region: &Region, shift: IVec2) -> impl Iterator<Item = Obstacle> {
    let whole = Rect::sized(IVec2::ZERO, IVec2::splat(REGION_TILES));
    let in_reach = whole.shifted(-shift).grown(Obstacles::REACH.ceil() as i32).intersection(whole);
    let is_blocked = move |tile| whole.contains(tile) && region.surfaces.get(tile) == Surface::Blocked;
    let tiles = if region.surfaces.is_unset() { Rect::default() } else { in_reach };
    tiles
        .points()
        .filter(move |&tile| {
            is_blocked(tile)
                && !IVec2::AXES.iter().all(|&axis| is_blocked(tile + axis) && is_blocked(tile - axis))
        })
        .map(move |tile| Obstacle::new((tile + shift).as_vec2() + 0.5, Footprint::Box(Vec2::ONE)))
}
