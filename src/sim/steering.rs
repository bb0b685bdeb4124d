//! Bends a creature's way around what stands in it.
//!
//! It takes the least turn that leaves a clear run ahead. As an obstacle nears, the least turn
//! grows, and momentum smooths the steps into a curve.

use glam::Vec2;

use super::Shared;
use crate::iso::Facing;
use crate::map::{Bounds, Species, Surface};
use crate::world::{Obstacle, Obstacles, Region};

/// The cosine and sine of 15 degrees, the step between the turns that are tried.
const TURN: Vec2 = Vec2::new(0.965_925_8, 0.258_819_04);
const TURNS_EACH_WAY: usize = 12;

/// The gap that a creature likes between itself and an obstacle, in tiles.
const ELBOW_ROOM: f32 = 0.15;

/// One creature's view of the ground ahead.
pub struct Lookout<'a> {
    region: &'a Region,
    bounds: Bounds,
    position: Vec2,
    clearance: f32,
    range: f32,
    uses_roads: bool,
}

impl<'a> Lookout<'a> {
    #[inline(always)]
    pub fn new(shared: Shared, region: &'a Region, slot: usize, species: &Species) -> Self {
        let clearance = shared.bodies.radius(region.traits[slot].kind) + ELBOW_ROOM;
        let range = species.vision.min(Obstacles::REACH - clearance);
        let (bounds, position) = (shared.map.bounds, region.position[slot]);
        Self { region, bounds, position, clearance, range, uses_roads: species.uses_roads }
    }

    /// The clear direction nearest to `wanted`. It tries the side that it is already `heading` to
    /// first, so that it does not dither in front of an obstacle.
    #[inline(always)]
    pub fn clear_way(&self, wanted: Vec2, heading: Vec2, keeps_to_road: bool) -> Vec2 {
        let on_road = keeps_to_road && self.is_road(Vec2::ZERO);
        let is_good = |way: Vec2| (!on_road || self.is_road(way * self.range)) && self.is_clear(way);
        if is_good(wanted) {
            return wanted;
        }
        let turn = if wanted.perp_dot(heading) >= 0.0 { TURN } else { TURN.with_y(-TURN.y) };
        let (mut usual, mut other) = (wanted, wanted);
        for step in 0..TURNS_EACH_WAY + 2 {
            usual = usual.rotate(turn);
            if is_good(usual) {
                return usual;
            }
            if step >= 2 {
                other = other.rotate(turn.with_y(-turn.y));
                if is_good(other) {
                    return other;
                }
            }
        }
        wanted
    }

    /// The way back, for a road user that has strayed and can see one.
    #[inline(always)]
    pub fn way_to_road(&self) -> Option<Vec2> {
        if !self.uses_roads || self.is_road(Vec2::ZERO) {
            return None;
        }
        let ways = [1.5, 3.0, 6.0]
            .into_iter()
            .flat_map(|tiles| (0..8).map(move |way| Facing::new(way).direction() * tiles));
        ways.into_iter().find(|&way| self.is_road(way))
    }

    fn is_road(&self, offset: Vec2) -> bool {
        self.region.surfaces.get((self.position + offset).as_ivec2()) == Surface::Road
    }

    #[inline(always)]
    fn is_clear(&self, direction: Vec2) -> bool {
        let ahead = self.region.coord.at(self.position + direction * self.range);
        let mut obstacles = self.region.obstacles.iter().flat_map(|obstacles| obstacles.near(self.position));
        self.bounds.contains(ahead) && !obstacles.any(|obstacle| self.runs_into(obstacle, direction))
    }

    /// Newton's method on the distance to a convex shape, which never steps past the first touch.
    fn runs_into(&self, obstacle: &Obstacle, direction: Vec2) -> bool {
        let mut travelled = 0.0;
        for _ in 0..6 {
            let (distance, away) = obstacle.distance(self.position + direction * travelled);
            let (gap, closing) = (distance - self.clearance, -direction.dot(away));
            if closing <= 0.0 {
                return false;
            } else if gap < 0.01 {
                return true;
            }
            travelled += gap / closing;
            if travelled > self.range {
                return false;
            }
        }
        true
    }
}
