//! From wishes and pushes to new positions that are clear of the map.

use glam::{IVec2, Vec2};

use super::Shared;
use super::footing::Footing;
use super::grid::Bodies;
use crate::iso::Facing;
use crate::map::{Kind, Motion, Relief};
use crate::world::{Region, TICK_RATE, TOP_SPEED};

/// No body moves farther in a tick, however it is pushed, so its middle never crosses a surface.
const LONGEST_STEP: f32 = TOP_SPEED / TICK_RATE;

/// The z that a body with nothing under it drops in a tick.
const FALL: f32 = 0.15;

/// Slower than this, in tiles a tick, a walker is shown standing.
const STANDING_SPEED: f32 = 0.15 / TICK_RATE;

/// An overlap with the map that is too slight to see, or to be worth another push.
const SLOP: f32 = 1.0 / 256.0;

/// Brings steered movers' velocities toward their wishes, as fast as the ground allows.
#[inline(always)]
pub fn accelerate(bodies: &Bodies, region: &mut Region) {
    let movers = region.movers();
    let states = region.position[movers.clone()].iter().zip(&region.traits[movers.clone()]);
    let velocities = region.velocity[movers.clone()].iter_mut().zip(&region.wish[movers]);
    for ((velocity, wish), (position, traits)) in velocities.zip(states) {
        if !bodies.attributes(traits.kind).drifts {
            let surface = region.surfaces.get(tile_of(*position));
            let wanted = velocity.lerp(*wish * surface.pace(), surface.grip());
            // Left to fade, a velocity would end among the subnormal numbers, which are very slow.
            *velocity = if wanted.length_squared() < 1e-12 { Vec2::ZERO } else { wanted };
        }
    }
}

/// The tile under a point of a region.
#[inline(always)]
fn tile_of(point: Vec2) -> IVec2 {
    // Adding this leaves a whole number of either sign in the low bits, for far less than a saturating cast.
    const BIAS: f32 = 12_582_912.0;
    bytemuck::cast::<_, IVec2>(point.floor() + BIAS) - BIAS.to_bits() as i32
}

/// Moves every mover by its velocity and its push. The old positions become the last ones.
#[inline(always)]
pub fn advance(bodies: &Bodies, region: &mut Region, pushes: Option<&[Vec2]>) {
    let movers = region.movers();
    std::mem::swap(&mut region.position, &mut region.last_position);
    let (old, velocity) = (&region.last_position[movers.clone()], &region.velocity[movers.clone()]);
    let new = &mut region.position[movers.clone()];
    let Some(pushes) = pushes else {
        let (old, velocity): (&[f32], &[f32]) = (bytemuck::cast_slice(old), bytemuck::cast_slice(velocity));
        for ((new, old), velocity) in
            bytemuck::cast_slice_mut::<_, f32>(new).iter_mut().zip(old).zip(velocity)
        {
            *new = old + velocity;
        }
        return;
    };
    for ((((new, old), velocity), push), traits) in
        new.iter_mut().zip(old).zip(velocity).zip(pushes).zip(&region.traits[movers])
    {
        let mut step = *velocity + *push;
        if step.length_squared() > LONGEST_STEP * LONGEST_STEP && bodies.radius(traits.kind) > 0.0 {
            step *= LONGEST_STEP / step.length();
        }
        *new = *old + step;
    }
}

/// Stops movers at the map's bounds, where drifters bounce.
#[inline(always)]
pub fn keep_within_bounds(shared: Shared, region: &mut Region) {
    let widest = if region.census.bodies > 0 { *Kind::BODY_RADII.end() } else { 0.0 } + SLOP;
    for (inward, least) in shared.map.bounds.walls_near(region.coord, widest + 1.0) {
        let inside = |position: Vec2| inward.dot(position) - least;
        let movers = region.movers();
        for first in movers.clone().step_by(8) {
            // Few are at the wall, so they are ruled out eight at a time, with no branch.
            let group = region.position[first..].first_chunk::<8>();
            if group.is_some_and(|group| group.iter().fold(true, |all, &at| all & (inside(at) >= widest))) {
                continue;
            }
            for slot in first..movers.end.min(first + 8) {
                let kind = region.traits[slot].kind;
                let overlap = shared.bodies.radius(kind) + SLOP - inside(region.position[slot]);
                if overlap > 0.0 {
                    region.position[slot] += inward * overlap;
                    rebound(&shared.map.kinds[kind], &mut region.velocity[slot], inward);
                }
            }
        }
    }
}

/// Slides bodies along walls, and keeps them on their floors. It gives the highest z of any.
/// On bare ground there is nothing to do, unless `any_raised` says that some body must fall.
#[inline(always)]
pub fn keep_footing(shared: Shared, region: &mut Region, any_raised: bool) -> f32 {
    let Some(obstacles) = &region.obstacles else { return 0.0 };
    let footing = Footing::new(obstacles, Relief::of(region.terrain.as_deref()));
    if footing.is_bare() && !any_raised {
        return 0.0;
    }
    let mut highest = 0.0f32;
    for slot in region.movers() {
        let (traits, from, position) =
            (&mut region.traits[slot], region.last_position[slot], &mut region.position[slot]);
        let radius = shared.bodies.radius(traits.kind);
        if radius == 0.0 {
            continue;
        }
        // Only the deepest overlap pushes: the next tile's corner would snag a slide along a wall.
        let mut contact = footing.contact(*position, traits.z, radius);
        for _ in 0..3 {
            let Some((depth, away)) = contact.overlap else { break };
            *position += away * depth.min(LONGEST_STEP);
            rebound(&shared.map.kinds[traits.kind], &mut region.velocity[slot], away);
            contact = footing.contact(*position, traits.z, radius);
            contact.overlap.take_if(|(depth, _)| *depth <= SLOP);
        }
        // Wedged in a gap too narrow for it, it stays where it was, unless that was worse.
        if let Some((depth, _)) = contact.overlap {
            let before = footing.contact(from, traits.z, radius);
            if before.overlap.is_none_or(|(depth_before, _)| depth_before < depth) {
                (*position, contact) = (from, before);
            }
        }
        traits.z = contact.floor.max(traits.z - FALL);
        highest = highest.max(traits.z);
    }
    highest
}

/// A drifter is reflected; anything else loses its speed into the surface.
#[inline(always)]
fn rebound(kind: &Kind, velocity: &mut Vec2, away: Vec2) {
    let bounce = if kind.motion == Motion::Drift { 2.0 } else { 1.0 };
    *velocity -= away * (bounce * velocity.dot(away).min(0.0));
}

/// Turns walkers the way they go, and moves their legs by the ground that they cover.
#[inline(always)]
pub fn animate(bodies: &Bodies, region: &mut Region) {
    let movers = region.movers();
    let directions: [Vec2; 8] = std::array::from_fn(|eighths| Facing::new(eighths as i32).direction());
    for (traits, &velocity) in region.traits[movers.clone()].iter_mut().zip(&region.velocity[movers]) {
        let Some(stride) = bodies.attributes(traits.kind).stride else { continue };
        let speed = velocity.length();
        if speed < STANDING_SPEED {
            traits.gait = 0;
            continue;
        }
        // A little past the halfway angle, so that a course along it does not flicker between two facings.
        if velocity.dot(directions[usize::from(traits.facing.eighths() % 8)]) < 0.88 * speed {
            traits.facing = Facing::toward(velocity);
        }
        // Past three cycles a second, legs are only a blur.
        let advance = (speed / stride * 256.0).clamp(1.0, 3.0 * 256.0 / TICK_RATE);
        traits.gait = traits.gait.wrapping_add((advance + 0.5) as u8).max(1);
    }
}
