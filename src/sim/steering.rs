//! Bends a creature's way around what stands in it.
//!
//! It takes the least turn that leaves a clear run ahead. As an obstacle nears, the least turn
//! grows, and momentum smooths the steps into a curve.

use fearless_simd::Simd;
use glam::Vec2;

use super::Shared;
use super::footing::Footing;
use crate::iso::{Facing, RegionCoord};
use crate::map::{Bounds, Species, Surface};
use crate::world::{EYE_HEIGHT, Region};

/// The cosine and sine of 15 degrees, the step between the turns that are tried.
const TURN: Vec2 = Vec2::new(0.965_925_8, 0.258_819_04);
const TURNS_EACH_WAY: usize = 12;

/// The gap that a creature likes between itself and an obstacle, in tiles. It fits in a doorway.
const ELBOW_ROOM: f32 = 0.11;

/// The farthest that a creature looks for a way ahead, in tiles.
const MAX_RANGE: f32 = 2.5;

/// The map's bounds, unless no creature in the region can look as far as their sides.
pub fn bounds_in_range(bounds: &Bounds, coord: RegionCoord) -> Option<&Bounds> {
    bounds.walls_near(coord, MAX_RANGE + 1.0).next().map(|_| bounds)
}

/// One creature's view of the ground ahead.
pub struct Lookout<'a, S> {
    simd: S,
    region: &'a Region,
    footing: Option<Footing<'a>>,
    /// The map's bounds, if any side of them is in range of the region.
    bounds: Option<&'a Bounds>,
    species: &'a Species,
    position: Vec2,
    z: f32,
    radius: f32,
}

impl<'a, S: Simd> Lookout<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        shared: Shared<'a>,
        region: &'a Region,
        bounds: Option<&'a Bounds>,
        slot: usize,
        species: &'a Species,
    ) -> Self {
        let (position, traits) = (region.position[slot], region.traits[slot]);
        let footing = Footing::of(region).filter(|footing| !footing.is_bare());
        let radius = shared.bodies.radius(traits.kind);
        Self { simd, region, footing, bounds, species, position, z: traits.z, radius }
    }

    /// How far ahead it looks at a speed, in tiles.
    pub fn range(&self, speed: f32) -> f32 {
        (0.6 + 0.5 * speed).min(MAX_RANGE).min(self.species.vision)
    }

    /// The direction nearest to `wanted` that is clear for `range`, or else the clearest. It favours
    /// the side that it is already `heading` to, so that it does not dither in front of an obstacle.
    #[inline(always)]
    pub fn clear_way(&self, wanted: Vec2, heading: Vec2, range: f32, keeps_to_road: bool) -> Vec2 {
        let on_road = keeps_to_road && self.is_road(Vec2::ZERO);
        let turn = if wanted.perp_dot(heading) >= 0.0 { TURN } else { TURN.with_y(-TURN.y) };
        let (mut ways, turns) = ([wanted; 2], [turn, turn.with_y(-turn.y)]);
        let mut clearest = (0.0, wanted);
        for attempt in 0..=2 * TURNS_EACH_WAY {
            let side = usize::from(attempt > 3 && attempt % 2 == 0);
            if attempt > 0 {
                ways[side] = ways[side].rotate(turns[side]);
            }
            let way = ways[side] * range;
            let clear_share = if on_road && !self.is_road(way) { 0.0 } else { self.clear_share(way) };
            if clear_share == 1.0 {
                return ways[side];
            } else if clear_share > clearest.0 {
                clearest = (clear_share, ways[side]);
            }
        }
        clearest.1
    }

    /// The way back, for a road user that has strayed and can see one.
    #[inline(always)]
    pub fn way_to_road(&self) -> Option<Vec2> {
        if !self.species.uses_roads || self.is_road(Vec2::ZERO) {
            return None;
        }
        let ways = [1.5, 3.0, 6.0]
            .into_iter()
            .flat_map(|tiles| (0..8).map(move |way| Facing::new(way).direction() * tiles));
        let eye = self.position.extend(self.z + EYE_HEIGHT);
        for way in ways.filter(|&way| self.is_road(way)).take(3) {
            match self.footing {
                Some(footing) if footing.obstacles.occluders.hide(self.simd, eye, eye + way.extend(0.0)) => {}
                _ => return Some(way),
            }
        }
        None
    }

    /// The clear way that climbs most, or descends most, for a road user who is off the road.
    #[inline(always)]
    pub fn way_by_stairs(&self, upward: bool) -> Option<Vec2> {
        let footing = self.footing.filter(|_| self.species.uses_roads && !self.is_road(Vec2::ZERO))?;
        let mut best = None;
        for eighths in 0..8 {
            let way = Facing::new(eighths).direction();
            let Ok(z) =
                footing.walk_wide(self.simd, self.position, self.z, way * 0.8, [self.radius - 0.01; 2])
            else {
                continue;
            };
            let gain = if upward { z - self.z } else { self.z - z };
            if gain > 0.2 && best.is_none_or(|(best_gain, _)| gain >= best_gain) {
                best = Some((gain, way));
            }
        }
        best.map(|(_, way)| way)
    }

    #[inline(always)]
    fn is_road(&self, offset: Vec2) -> bool {
        self.region.surfaces.get((self.position + offset).as_ivec2()) == Surface::Road
    }

    #[inline(always)]
    fn clear_share(&self, way: Vec2) -> f32 {
        if self.bounds.is_some_and(|bounds| !bounds.contains(self.region.coord.at(self.position + way))) {
            return 0.0;
        }
        let radii = [self.radius - 0.01, self.radius + ELBOW_ROOM];
        let Some(footing) = self.footing else { return 1.0 };
        footing.walk_wide(self.simd, self.position, self.z, way, radii).err().unwrap_or(1.0)
    }
}
