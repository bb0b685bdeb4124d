//! Bounding circles against each other.
//!
//! Each pair is tested once, a vector at a time and with no square root, into a list of hits that
//! is written without branching. Only the hits are then resolved.

use fearless_simd::{Simd, SimdBase, SimdMask, f32x8};
use glam::Vec2;

use super::grid::{Grid, LANES, first_lanes, set_lanes};
use crate::headroom::Headroom;
use crate::world::BODY_HEIGHT;

/// Hits are resolved in batches of this many, so that a dense crowd needs no more memory.
const BATCH: usize = 256;

/// One body, and which of the [`LANES`] bodies from `first` on it overlaps.
#[derive(Clone, Copy, Default)]
struct Hit {
    body: u32,
    first: u32,
    lanes: u32,
}

#[derive(Default)]
pub struct Collisions {
    /// For each of the region's movers, and then a spare one that takes the neighbours' share.
    pushes: Vec<Vec2>,
}

impl Collisions {
    /// Works out the pushes that part overlapping bodies, and counts the region's sides of contacts.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, grid: &Grid, movers: usize) -> usize {
        self.pushes.clear();
        self.pushes.keep_room_for(movers + 1);
        self.pushes.resize(movers + 1, Vec2::ZERO);
        let (mut hits, mut hit_count, mut sides) = ([Hit::default(); BATCH], 0, 0);
        for body in grid.colliding.clone() {
            let (position, radius) = (grid.position(body), grid.radius[body]);
            for run in grid.later_neighbours(body) {
                // Testing an empty run is cheaper than a branch that cannot be predicted.
                let mut first = run.start;
                loop {
                    let reach = f32x8::from_slice(simd, &grid.radius[first..first + LANES]) + radius;
                    let touching = grid.distances_squared(simd, position, first).simd_lt(reach * reach);
                    let lanes = touching.to_bitmask() as u32 & first_lanes(run.end - first);
                    hits[hit_count % BATCH] = Hit { body: body as u32, first: first as u32, lanes };
                    hit_count += usize::from(lanes != 0);
                    if hit_count == BATCH {
                        sides += self.resolve(grid, &hits);
                        hit_count = 0;
                    }
                    first += LANES;
                    if first >= run.end {
                        break;
                    }
                }
            }
        }
        sides + self.resolve(grid, &hits[..hit_count])
    }

    /// How far the last [`Self::find`] pushes each mover.
    pub fn pushes(&self) -> &[Vec2] {
        &self.pushes[..self.pushes.len() - 1]
    }

    #[inline(always)]
    fn resolve(&mut self, grid: &Grid, hits: &[Hit]) -> usize {
        let (movers, mut sides) = (self.pushes.len() - 1, 0);
        for hit in hits {
            for lane in set_lanes(hit.lanes) {
                let (a, b) = (hit.body as usize, hit.first as usize + lane);
                let ((mover_a, z_a), (mover_b, z_b)) = (grid.mover_and_z(a), grid.mover_and_z(b));
                if (z_a - z_b).abs() >= BODY_HEIGHT {
                    continue;
                }
                let mut apart = grid.position(a) - grid.position(b);
                if apart.length_squared() < 1e-12 {
                    // Bodies on the very same spot have no way apart, so each pair is given its own.
                    apart = Vec2::new(1.0, (a % 7) as f32 - (b % 5) as f32) * 1e-4;
                }
                let push = apart * (0.5 * (grid.radius[a] + grid.radius[b]) / apart.length() - 0.5);
                self.pushes[mover_a] += push;
                self.pushes[mover_b] -= push;
                sides += usize::from(mover_a < movers) + usize::from(mover_b < movers);
            }
        }
        sides
    }
}
