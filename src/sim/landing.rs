//! Finds room for a body that is put down, not walked in.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::Spot;
use super::footing::Footing;
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::Surface;
use crate::world::{Obstacles, Region, STEP_UP, World};

/// How far from the place asked for a free spot may be, in tiles.
const SEARCH_RADIUS: i32 = 48;

/// Asks about room anywhere, awake or not, without disturbing what is awake. It remembers the
/// scenery that it has seen, so make a new one after changing that.
#[derive(Default)]
pub struct Landing(FxHashMap<RegionCoord, Obstacles>);

impl Landing {
    /// Whether a body of `radius` has a floor and room at `spot`.
    pub fn is_free(&mut self, world: &mut World, Spot { position, z }: Spot, radius: f32) -> bool {
        if !world.map.bounds.contains(position) {
            return false;
        }
        let coord = position.region();
        let obstacles = self.0.entry(coord).or_insert_with(|| {
            world.load(coord.tiles().grown(REGION_TILES));
            world.gather_obstacles(coord)
        });
        let has_room = |region: &Region| {
            has_room(region, Footing::new(obstacles, region.relief()), coord.local(position), z, radius)
        };
        world.region_at(coord).as_deref().is_some_and(has_room)
    }

    /// The ground at `position`, if it is free.
    pub fn on_ground(&mut self, world: &mut World, position: MapPos, radius: f32) -> Option<Spot> {
        world.map.bounds.contains(position).then(|| world.load(Rect::of_point(position.tile())))?;
        let spot = Spot { position, z: world.ground_z(position) };
        self.is_free(world, spot, radius).then_some(spot)
    }

    /// The map's raised floor at `position`, or else the ground, if it is free.
    pub fn on_top_floor(&mut self, world: &mut World, position: MapPos, radius: f32) -> Option<Spot> {
        let Some(z) = world.map.levels.get(position.tile()) else {
            return self.on_ground(world, position, radius);
        };
        let spot = Spot { position, z };
        self.is_free(world, spot, radius).then_some(spot)
    }

    /// The free spot of ground, or of a map's raised floor, that is nearest to `place`.
    pub fn near(&mut self, world: &mut World, place: MapPos, radius: f32) -> Option<Spot> {
        let mut offsets: Vec<_> = Rect::of_point(IVec2::ZERO).grown(SEARCH_RADIUS).points().collect();
        offsets.sort_by_key(|offset| offset.length_squared());
        let around = offsets.into_iter().map(|offset| MapPos(place.0.floor() + offset.as_dvec2() + 0.5));
        std::iter::once(place).chain(around).find_map(|position| self.on_top_floor(world, position, radius))
    }
}

/// Whether a body can stand at a point of a region.
pub(super) fn has_room(region: &Region, footing: Footing, at: Vec2, z: f32, radius: f32) -> bool {
    let is_over_water =
        region.surfaces.get(at.as_ivec2()) == Surface::Blocked && z < region.relief().z_at(at) + 1.0;
    let contact = footing.contact(at, z, radius);
    !is_over_water
        && contact.overlap.is_none_or(|(depth, _)| depth < 0.02)
        && (contact.floor - z).abs() <= STEP_UP
}
