//! Vision circles: what each creature sees of the others.

use fearless_simd::{Simd, SimdBase, SimdMask, u32x8};
use glam::{Vec2, Vec3};

use super::grid::{Grid, LANES, first_lanes, set_lanes};
use super::hunting::Catch;
use super::{Shared, Spot, mind};
use crate::map::{Groups, Species};
use crate::world::{Region, World};

/// A creature looks about it and decides once in this many ticks.
pub const LOOK_EVERY: usize = 6;

/// What is in a vision circle, as offsets from its owner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sight {
    /// The way from all that it fears, with the nearest counting most.
    pub escape: Option<Vec2>,
    /// The nearest thing that it chases.
    pub quarry: Option<Vec2>,
    /// Whether that is within its grasp, and something that it catches.
    pub catches_quarry: bool,
    /// The middle of those that it follows.
    pub company: Option<Vec2>,
}

/// Eyes are this far above a body's base, and look at the same height on others.
const EYE_HEIGHT: f32 = 1.0;

/// A hunter catches what comes this close to its own circle, in tiles.
const GRASP: f32 = 0.08;

/// Whether no wall, floor or cliff hides one nearby spot from another, where some body is awake.
pub fn is_in_sight(world: &World, from: Spot, to: Spot) -> bool {
    let coord = from.position.region();
    let [from, to] = [from, to].map(|spot| coord.local(spot.position).extend(spot.z + EYE_HEIGHT));
    !world.regions.get(coord).is_some_and(|region| is_hidden(region, from, to))
}

#[inline(always)]
fn is_hidden(region: &Region, from: Vec3, to: Vec3) -> bool {
    region.obstacles.as_ref().is_some_and(|obstacles| obstacles.block_sight(from, to))
}

/// Lets those creatures whose turn it is look and decide.
#[inline(always)]
pub fn look_around<S: Simd>(
    simd: S,
    shared: Shared,
    grid: &Grid,
    region: &mut Region,
    catches: &mut Vec<Catch>,
) {
    for slot in region.movers().skip(shared.tick as usize % LOOK_EVERY).step_by(LOOK_EVERY) {
        if let Some(species) = shared.map.kinds[region.traits[slot].kind].species() {
            let sight = look(simd, shared, grid, region, slot, species);
            mind::decide(shared, region, slot, species, sight, catches);
        }
    }
}

#[inline(always)]
fn look<S: Simd>(
    simd: S,
    shared: Shared,
    grid: &Grid,
    region: &Region,
    slot: usize,
    species: &Species,
) -> Sight {
    let (eye, traits, looker) = (region.position[slot], region.traits[slot], slot - region.movers().start);
    let is_in_plain_sight = |body: usize| {
        let (mover, z) = grid.mover_and_z(body);
        let [from, to] = [eye.extend(traits.z + EYE_HEIGHT), grid.position(body).extend(z + EYE_HEIGHT)];
        mover != looker && !is_hidden(region, from, to)
    };
    let interests = species.flees | species.chases | species.follows;
    let mut sight = Sight::default();
    let (mut nearest_quarry, mut companions, mut company) = (f32::INFINITY, 0.0, Vec2::ZERO);
    for run in grid.around(eye, species.vision) {
        let mut first = run.start;
        while first < run.end {
            let within = grid.distances_squared(simd, eye, first).simd_le(species.vision * species.vision);
            let matters =
                (u32x8::from_slice(simd, &grid.groups[first..first + LANES]) & interests.0).simd_ne(0);
            let seen = (within & matters).to_bitmask() as u32 & first_lanes(run.end - first);
            for body in set_lanes(seen).map(|lane| first + lane).filter(|&body| is_in_plain_sight(body)) {
                let (offset, groups) = (grid.position(body) - eye, Groups(grid.groups[body]));
                let distance_squared = offset.length_squared();
                if groups.meets(species.flees) {
                    *sight.escape.get_or_insert_default() -= offset / (distance_squared + 0.01);
                } else if !groups.meets(species.chases) {
                    (companions, company) = (companions + 1.0, company + offset);
                } else if distance_squared < nearest_quarry {
                    (nearest_quarry, sight.quarry) = (distance_squared, Some(offset));
                    sight.catches_quarry = groups.meets(species.catches)
                        && distance_squared
                            < (shared.bodies.radius(traits.kind) + grid.radius[body] + GRASP).powi(2)
                        && (grid.mover_and_z(body).1 - traits.z).abs() < EYE_HEIGHT;
                }
            }
            first += LANES;
        }
    }
    Sight { company: (companions > 0.0).then(|| company / companions), ..sight }
}
