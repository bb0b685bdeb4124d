//! Moves the objects that are driven from outside along their tracks.

use glam::{Vec2, Vec3Swizzles};

use super::Shared;
use crate::iso::MapPos;
use crate::world::{ObjectId, Region, Tracks};

/// The share of its distance from its track that an object makes up in a tick. A late report
/// moves the track at once, and the object gently.
const CATCH_UP: f32 = 0.12;

/// An object that is too far from its track to walk there.
pub type Jump = (ObjectId, MapPos, f32);

/// Overrules whatever else has moved them in this tick, and says whether there were any.
#[inline(always)]
pub fn follow_tracks(
    shared: Shared,
    region: &mut Region,
    highest_base: &mut f32,
    jumps: &mut Vec<Jump>,
) -> bool {
    let mut any = false;
    for slot in if shared.tracks.is_empty() { 0..0 } else { region.movers() } {
        let Some(course) = shared.tracks.course(region.id[slot], shared.tick) else { continue };
        let (on_track, z) =
            (MapPos(course.position.xy()), (course.position.z + course.step.z).max(0.0) as f32);
        let astray = region.coord.local(on_track) - region.last_position[slot];
        let mut step = (course.step.xy().as_vec2() + astray * CATCH_UP).clamp_length_max(1.0);
        if astray.length_squared() > (Tracks::JUMP * Tracks::JUMP) as f32 {
            jumps.push((region.id[slot], on_track, z));
            step = Vec2::ZERO;
        }
        (region.position[slot], region.velocity[slot]) = (region.last_position[slot] + step, step);
        (region.traits[slot].z, *highest_base, any) = (z, highest_base.max(z), true);
    }
    any
}
