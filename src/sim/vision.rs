//! Vision circles: what each creature sees of the others.

use fearless_simd::{Simd, SimdBase, SimdMask, u32x8};
use glam::Vec2;

use super::grid::{Grid, LANES, first_lanes, set_lanes};
use super::{Shared, mind};
use crate::map::{Groups, Species};
use crate::world::Region;

/// A creature looks about it and decides once in this many ticks.
pub const LOOK_EVERY: usize = 6;

/// What is in a vision circle, as offsets from its owner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sight {
    /// The way from all that it fears, with the nearest counting most.
    pub escape: Option<Vec2>,
    /// The nearest thing that it chases.
    pub quarry: Option<Vec2>,
    /// The middle of those that it follows.
    pub company: Option<Vec2>,
}

/// Lets those creatures whose turn it is look and decide.
#[inline(always)]
pub fn look_around<S: Simd>(simd: S, shared: Shared, grid: &Grid, region: &mut Region) {
    let movers = region.movers();
    for slot in movers.clone().skip(shared.tick as usize % LOOK_EVERY).step_by(LOOK_EVERY) {
        if let Some(species) = shared.map.kinds[region.traits[slot].kind].species() {
            let sight = look(simd, grid, slot - movers.start, region.position[slot], species);
            mind::decide(shared, region, slot, species, sight);
        }
    }
}

#[inline(always)]
fn look<S: Simd>(simd: S, grid: &Grid, looker: usize, eye: Vec2, species: &Species) -> Sight {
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
            for body in
                set_lanes(seen).map(|lane| first + lane).filter(|&body| grid.mover[body] as usize != looker)
            {
                let (offset, groups) = (grid.position(body) - eye, Groups(grid.groups[body]));
                let distance_squared = offset.length_squared();
                if groups.meets(species.flees) {
                    *sight.escape.get_or_insert_default() -= offset / (distance_squared + 0.01);
                } else if !groups.meets(species.chases) {
                    (companions, company) = (companions + 1.0, company + offset);
                } else if distance_squared < nearest_quarry {
                    (nearest_quarry, sight.quarry) = (distance_squared, Some(offset));
                }
            }
            first += LANES;
        }
    }
    Sight { company: (companions > 0.0).then(|| company / companions), ..sight }
}
