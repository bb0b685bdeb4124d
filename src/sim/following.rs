//! Moves the objects that are driven from outside along their tracks.

use glam::{Vec2, Vec3Swizzles};

use super::Shared;
use crate::iso::MapPos;
use crate::world::{ObjectId, Region, Tracks};

/// A late report moves a track at once, and its object gently. In a tick, that aims to make up this
/// share of its distance from the track,
const CATCH_UP: f32 = 0.08;
/// and makes this share of the change of velocity that it needs to.
const AGILITY: f32 = 0.3;

/// Working memory.
#[derive(Default)]
pub struct Following {
    /// For one region: each slot, its step and its z.
    moves: Vec<(usize, Vec2, f32)>,
    /// The objects that are too far from their tracks to walk there.
    pub jumps: Vec<(ObjectId, MapPos, f32)>,
}

impl Following {
    /// Works out a region's moves, before anything else has touched its velocities.
    #[inline(always)]
    pub fn plan(&mut self, shared: Shared, region: &Region) {
        self.moves.clear();
        for slot in if shared.tracks.is_empty() { 0..0 } else { region.movers() } {
            let Some(course) = shared.tracks.course(region.id[slot], shared.tick) else { continue };
            let (on_track, z) =
                (MapPos(course.position.xy()), (course.position.z + course.step.z).max(0.0) as f32);
            let astray = region.coord.local(on_track) - region.position[slot];
            let wanted = course.step.xy().as_vec2() + astray * CATCH_UP;
            let mut step = region.velocity[slot].lerp(wanted, AGILITY).clamp_length_max(1.0);
            if astray.length_squared() > (Tracks::JUMP * Tracks::JUMP) as f32 {
                self.jumps.push((region.id[slot], on_track, z));
                step = Vec2::ZERO;
            }
            self.moves.push((slot, if step.length_squared() < 1e-12 { Vec2::ZERO } else { step }, z));
        }
    }

    /// Overrules whatever else has moved them. It gives the highest z, if there were any.
    #[inline(always)]
    pub fn apply(&self, region: &mut Region) -> Option<f32> {
        let heights = self.moves.iter().map(|&(slot, step, z)| {
            (region.position[slot], region.velocity[slot]) = (region.last_position[slot] + step, step);
            region.traits[slot].z = z;
            z
        });
        heights.reduce(f32::max)
    }
}
