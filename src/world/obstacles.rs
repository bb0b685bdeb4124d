//! The solids in and around a region, listed by the cells that they touch.

use glam::{IVec2, Vec2};

use super::Region;
use super::clearance::ClearanceMap;
use super::obstacle::{Nature, Obstacle};
use super::occluders::Occluders;
use crate::art::{Footprint, Role};
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::{Map, Relief, Surface};

const CELL_TILES: f32 = 2.0;
pub(super) const TILES: Rect = Rect { min: IVec2::ZERO, max: IVec2::splat(REGION_TILES) };

/// How far beyond its region a mover can touch something, or look for a way ahead.
const TOUCH_REACH: i32 = 5;

/// The clearance map serves bodies that ask for this much room beyond their radius, as steering does.
const SPARE_CLEARANCE: f32 = 0.125;

/// How high above its ground a blocked tile still blocks. A bridge clears it.
const BARRIER_HEIGHT: f32 = 1.5;

/// A thing that is this many tiles across, and higher than a person, blocks sight. A tree's trunk is less.
const BULK_WIDTH: f32 = 1.0;
const BULK_HEIGHT: f32 = 1.5;

#[derive(Debug, Default)]
pub(crate) struct Obstacles {
    cells: Rect,
    /// Where each cell's part of `members` starts, and then the end of the last.
    starts: Vec<u32>,
    /// A solid stands here once for each cell that it touches.
    members: Vec<Obstacle>,
    pub clearance: ClearanceMap,
    pub occluders: Occluders,
}

/// How far beyond its region a mover can touch or see something, in tiles.
fn margin(map: &Map) -> i32 {
    TOUCH_REACH.max(map.kinds.farthest_vision().ceil() as i32)
}

impl Obstacles {
    /// The regions whose obstacles can hold a body that stands at `position`.
    pub(super) fn regions_reached(
        map: &Map,
        body: Footprint,
        position: MapPos,
    ) -> impl Iterator<Item = RegionCoord> {
        let reach = margin(map) + (body.size().max_element() / 2.0 + CELL_TILES).ceil() as i32;
        RegionCoord::under(Rect::of_point(position.tile()).grown(reach))
    }

    /// Collects what `regions` (the one at `coord` and its neighbours) put in a mover's way or sight there.
    pub(super) fn gather<'a>(
        coord: RegionCoord,
        regions: impl Iterator<Item = &'a Region>,
        map: &Map,
    ) -> Self {
        let margin = margin(map);
        let mut list = Self {
            cells: cells_touching(Vec2::splat(-margin as f32), Vec2::splat((REGION_TILES + margin) as f32)),
            ..Self::default()
        };
        let widest = map.kinds.iter().filter_map(|(_, kind)| Some(kind.body?.radius())).fold(0.0, f32::max);
        let in_reach = TILES.grown(margin + widest as i32 + 4);
        let mut shapes = Vec::new();
        let mut opaque = Vec::new();
        let mut relief = Relief::of(None);
        for region in regions {
            if region.coord == coord {
                relief = region.relief();
            }
            let shift = region.coord.first_tile() - coord.first_tile();
            let in_reach = in_reach.shifted(-shift);
            opaque.extend(ramps(region, shift, in_reach).flat_map(Obstacle::occluders));
            let stills = region.stills().filter(|&slot| in_reach.contains(region.position[slot].as_ivec2()));
            let all = stills
                .filter_map(|slot| scenery(region, slot, shift, map))
                .chain(cliffs(region, shift))
                .chain(blocked_tiles(region, shift));
            shapes.extend(
                all.map(|shape| (shape, list.cells_around(shape.center, shape.reach())))
                    .filter(|(_, cells)| !cells.is_empty()),
            );
        }
        let Some(&(filler, _)) = shapes.first() else {
            return Self { occluders: Occluders::new(opaque), ..Self::default() };
        };

        let mut starts = vec![0; list.cells.area() as usize + 1];
        for cell in shapes.iter().flat_map(|(_, cells)| cells.points()) {
            starts[list.index(cell)] += 1;
        }
        let total = starts.iter_mut().fold(0, |total, count| {
            *count += total;
            *count
        });
        list.members = vec![filler; total as usize];
        for &(shape, cells) in &shapes {
            for cell in cells.points() {
                let start = &mut starts[list.index(cell)];
                *start -= 1;
                list.members[*start as usize] = shape;
            }
        }

        let solids = shapes.iter().map(|&(shape, _)| shape);
        opaque.extend(solids.clone().flat_map(Obstacle::occluders));
        let movers = map.kinds.iter().filter(|(_, kind)| kind.moves());
        let widest_mover = movers.map(|(_, kind)| kind.radius()).fold(0.0, f32::max);
        Self {
            starts,
            clearance: ClearanceMap::new(solids, relief, widest_mover + SPARE_CLEARANCE),
            occluders: Occluders::new(opaque),
            ..list
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Calls `visit` for each solid within `radius` of `point`, for some more than once.
    #[inline(always)]
    pub fn touching(&self, point: Vec2, radius: f32, mut visit: impl FnMut(&Obstacle)) {
        for row in self.rows(self.cells_around(point, Vec2::splat(radius))) {
            row.iter().filter(|obstacle| obstacle.is_within(point, radius)).for_each(&mut visit);
        }
    }

    #[inline(always)]
    fn rows(&self, cells: Rect) -> impl Iterator<Item = &[Obstacle]> {
        let rows = if cells.is_empty() { 0..0 } else { cells.min.y..cells.max.y };
        rows.map(move |y| {
            let [start, end] =
                [cells.min, cells.max].map(|corner| self.starts[self.index(corner.with_y(y))] as usize);
            &self.members[start..end]
        })
    }

    #[inline(always)]
    fn cells_around(&self, center: Vec2, reach: Vec2) -> Rect {
        cells_touching(center - reach, center + reach).intersection(self.cells)
    }

    #[inline(always)]
    fn index(&self, cell: IVec2) -> usize {
        self.cells.index_of(cell)
    }
}

#[inline(always)]
fn cells_touching(least: Vec2, most: Vec2) -> Rect {
    let cell = |point: Vec2| (point / CELL_TILES).floor().as_ivec2();
    Rect { min: cell(least), max: cell(most) + 1 }
}

/// The solid of a region's still object, if it has one.
pub(super) fn scenery(region: &Region, slot: usize, shift: IVec2, map: &Map) -> Option<Obstacle> {
    let traits = region.traits[slot];
    let kind = &map.kinds[traits.kind];
    let (body, look) = (kind.body?.turned(traits.facing.side()), &map.art[kind.look]);
    let is_large = body.size().max_element() >= BULK_WIDTH && look.height > BULK_HEIGHT;
    let (nature, height) = match look.role {
        // Imported art says nothing true about heights.
        _ if look.layer.is_some() || look.height == 0.0 => (Nature::Barrier, BARRIER_HEIGHT),
        Role::Thing if is_large => (Nature::Bulk, look.height),
        Role::Thing => (Nature::Thing, look.height),
        Role::Wall if map.kinds.is_door(traits.kind) => (Nature::Door, look.height),
        Role::Wall | Role::Floor => (Nature::Masonry, look.height),
        Role::Roof => (Nature::Roof, look.height),
    };
    Some(Obstacle::new((region.position[slot] + shift.as_vec2()).extend(traits.z), body, height, nature))
}

pub(super) fn cliffs(region: &Region, shift: IVec2) -> impl Iterator<Item = Obstacle> {
    region.relief().cliffs().iter().map(move |cliff| Obstacle::of_cliff(cliff, shift.as_vec2()))
}

/// The ground under each ramp in an area, up to the ramp's middle. It stops no body, but a hill with no
/// cliff still blocks sight.
pub(super) fn ramps(region: &Region, shift: IVec2, area: Rect) -> impl Iterator<Item = Obstacle> {
    let relief = region.relief();
    let raised = relief.raised().iter().flat_map(move |tiles| tiles.intersection(area).points());
    raised.filter(|&tile| relief.get(tile).ramp.is_some()).map(move |tile| {
        let base = ((tile + shift).as_vec2() + 0.5).extend(0.0);
        Obstacle::new(base, Footprint::Box(Vec2::ONE), relief.get(tile).z_at(Vec2::ZERO), Nature::Cliff)
    })
}

/// The blocked tiles that a body can touch, which leaves out the middle of a lake.
fn blocked_tiles(region: &Region, shift: IVec2) -> impl Iterator<Item = Obstacle> {
    let in_reach = TILES.shifted(-shift).grown(TOUCH_REACH).intersection(TILES);
    let is_blocked = move |tile| TILES.contains(tile) && region.surfaces.get(tile) == Surface::Blocked;
    let is_surrounded =
        move |tile| IVec2::AXES.iter().all(|&axis| is_blocked(tile + axis) && is_blocked(tile - axis));
    let tiles = if region.surfaces.is_unset() { Rect::default() } else { in_reach };
    tiles.points().filter(move |&tile| is_blocked(tile) && !is_surrounded(tile)).map(move |tile| {
        let middle = tile.as_vec2() + 0.5;
        let base = (middle + shift.as_vec2()).extend(region.relief().z_at(middle));
        Obstacle::new(base, Footprint::Box(Vec2::ONE), BARRIER_HEIGHT, Nature::Barrier)
    })
}
