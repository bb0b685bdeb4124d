//! One region's own walls, roofs and hills, for sight lines of any length and from any region.
//!
//! Creatures look through [`super::occluders`] instead, which holds the same boxes.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Region;
use super::obstacle::{Aabb, Nature, Obstacle};
use super::obstacles::{TILES, cliffs, ramps, scenery};
use super::occluders::merged;
use crate::map::{Kind, Kinds, Map};

#[derive(Debug)]
pub(super) struct SightIndex {
    occluders: Vec<Aabb>,
    /// Kept whole, since none of them hides itself.
    bulks: Vec<Obstacle>,
    roofs: Vec<Obstacle>,
}

/// How many tiles beyond its region any solid can reach.
pub(super) fn widest_solid(kinds: &Kinds) -> i32 {
    let reach = |kind: &Kind| {
        let parts = kind.parts.iter().map(|&(part, at)| at.xy().length() + kinds[part].radius());
        parts.fold(kind.radius(), f32::max)
    };
    kinds.iter().map(|(_, kind)| reach(kind)).fold(0.0, f32::max) as i32 + 1
}

impl SightIndex {
    pub fn new(region: &Region, map: &Map) -> Self {
        let solids = region.stills().filter_map(|slot| scenery(region, slot, IVec2::ZERO, map));
        let (bulks, others): (Vec<_>, Vec<_>) = solids.partition(|solid| solid.nature == Nature::Bulk);
        let ground = cliffs(region, IVec2::ZERO).chain(ramps(region, IVec2::ZERO, TILES));
        let occluders = others.iter().copied().chain(ground).flat_map(Obstacle::occluders);
        Self {
            occluders: merged(occluders.collect()),
            roofs: others.into_iter().filter(|solid| solid.nature == Nature::Roof).collect(),
            bulks,
        }
    }

    /// Whether anything opaque lies between two points of the region.
    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let is_between = |aabb: Aabb| aabb.is_between(from, to);
        let hides =
            |bulk: &Obstacle| bulk.occluders().any(is_between) && !bulk.holds(from) && !bulk.holds(to);
        self.occluders.iter().copied().any(is_between) || self.bulks.iter().any(hides)
    }

    /// Whether a roof is over a point of the region.
    pub fn shelters(&self, point: Vec2, z: f32) -> bool {
        self.roofs.iter().any(|roof| roof.shelters(point, z))
    }
}
