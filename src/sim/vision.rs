//! Vision circles: what each creature sees of the others.

use fearless_simd::{Simd, SimdBase, SimdMask, f32x16, u32x16};
use glam::Vec2;

use super::grid::{Grid, LANES, SCAN_LANES, first_lanes};
use super::hunting::Catch;
use super::{Shared, Spot, mind, steering};
use crate::map::{Groups, Species};
use crate::world::{EYE_HEIGHT, Obstacles, Region, World};

/// A creature looks about it and decides once in this many ticks.
pub const LOOK_EVERY: usize = 6;

/// What is in a vision circle, as offsets from its owner. Only the most pressing thing is filled in:
/// a threat, else a quarry, else company.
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

/// A hunter catches what comes this close to its own circle, in tiles.
const GRASP: f32 = 0.08;

/// Whether someone at one spot sees someone at another, as a creature would: no wall, floor, roof,
/// hill or large solid lies between their eyes. A barn does not hide a spot within itself.
///
/// The answer is the same either way round, and wherever the world is awake. Nothing is in sight
/// from farther than [`crate::world::MAX_QUERY_RADIUS`].
pub fn is_in_sight(world: &World, from: Spot, to: Spot) -> bool {
    world.is_line_clear([from, to].map(|spot| (spot.position, spot.z + EYE_HEIGHT)))
}

/// Working memory for looking.
#[derive(Default)]
pub struct Vision {
    /// Bodies of the grid. The last search's results come first.
    found: Vec<u32>,
}

/// One creature's vision circle.
#[derive(Clone, Copy)]
struct Circle<'a> {
    grid: &'a Grid,
    region: &'a Region,
    slot: usize,
    radius: f32,
}

impl Vision {
    /// Lets those creatures whose turn it is look and decide.
    #[inline(always)]
    pub fn look_around<S: Simd>(
        &mut self,
        simd: S,
        shared: Shared,
        grid: &Grid,
        region: &mut Region,
        catches: &mut Vec<Catch>,
    ) {
        self.found.resize(grid.capacity(), 0);
        let bounds = steering::bounds_in_range(&shared.map.bounds, region.coord);
        for slot in region.movers().skip(shared.tick as usize % LOOK_EVERY).step_by(LOOK_EVERY) {
            if let Some(species) = shared.map.kinds[region.traits[slot].kind].species() {
                let circle = Circle { grid, region, slot, radius: species.vision };
                let sight = self.look(simd, shared, circle, species);
                mind::decide(simd, shared, region, bounds, slot, species, sight, catches);
            }
        }
    }

    #[inline(always)]
    fn look<S: Simd>(&mut self, simd: S, shared: Shared, circle: Circle, species: &Species) -> Sight {
        let Circle { grid, region, slot, .. } = circle;
        let eye = region.position[slot];
        let offset_of = |body: &u32| grid.position(*body as usize) - eye;

        let threats = self.search(simd, shared, circle, species.flees);
        if !threats.is_empty() {
            let mut escape = Vec2::ZERO;
            for offset in threats.iter().map(offset_of) {
                escape -= offset / (offset.length_squared() + 0.01);
            }
            return Sight { escape: Some(escape), ..Sight::default() };
        }

        let prey = self.search(simd, shared, circle, species.chases);
        // Floats that are not negative are ordered as their bits are, and integers compare without a branch.
        let by_distance =
            |body: &u32| u64::from(offset_of(body).length_squared().to_bits()) << 32 | u64::from(*body);
        if let Some(nearest) = prey.iter().map(by_distance).min() {
            let body = nearest as u32 as usize;
            let offset = grid.position(body) - eye;
            let traits = region.traits[slot];
            let grasp = shared.bodies.radius(traits.kind) + grid.radius[body] + GRASP;
            let catches_quarry = Groups(grid.groups[body]).meets(species.catches)
                && offset.length_squared() < grasp * grasp
                && (grid.mover_and_z(body).1 - traits.z).abs() < EYE_HEIGHT;
            return Sight { quarry: Some(offset), catches_quarry, ..Sight::default() };
        }

        let companions = self.search(simd, shared, circle, species.follows);
        let total: Vec2 = companions.iter().map(offset_of).sum();
        Sight {
            company: (!companions.is_empty()).then(|| total / companions.len() as f32),
            ..Sight::default()
        }
    }

    /// The other bodies of `groups` that are in a circle and in plain sight.
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, shared: Shared, circle: Circle, groups: Groups) -> &[u32] {
        if groups == Groups::NONE {
            return &[];
        }
        let Circle { grid, region, slot, radius } = circle;
        let mut count = self.scan(simd, circle, groups);
        if groups.meets(shared.bodies.groups(region.traits[slot].kind)) {
            let looker = slot - region.movers().start;
            count = self.retain(count, |body| grid.mover_and_z(body).0 != looker);
        }
        if let Some(obstacles) = &region.obstacles
            && count > 0
            && obstacles.occluders.any_near(region.position[slot], radius)
        {
            count = self.retain_visible(simd, circle, obstacles, count);
        }
        &self.found[..count]
    }

    /// Finds the bodies of `groups` in a circle, with no branch on any one of them, and counts them.
    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, circle: Circle, groups: Groups) -> usize {
        let Circle { grid, region, slot, radius } = circle;
        let eye = region.position[slot];
        let lane_numbers = u32x16::from_fn(simd, |lane| lane as u32);
        let mut count = 0;
        for run in grid.around(eye, radius) {
            let mut first = run.start;
            loop {
                let lanes = first..first + SCAN_LANES;
                let bodies = lane_numbers + first as u32;
                let dx = f32x16::from_slice(simd, &grid.x[lanes.clone()]) - eye.x;
                let dy = f32x16::from_slice(simd, &grid.y[lanes.clone()]) - eye.y;
                let within = (dx * dx + dy * dy).simd_le(radius * radius);
                let matters = (u32x16::from_slice(simd, &grid.groups[lanes]) & groups.0).simd_ne(0);
                let wanted = within & matters & bodies.simd_lt(run.end as u32);
                bodies.compress(wanted).store_slice(&mut self.found[count..count + SCAN_LANES]);
                count += wanted.to_bitmask().count_ones() as usize;
                first += SCAN_LANES;
                if first >= run.end {
                    break;
                }
            }
        }
        count
    }

    /// Keeps those of the first `count` bodies found that pass a test, and counts them.
    #[inline(always)]
    fn retain(&mut self, count: usize, keeps: impl Fn(usize) -> bool) -> usize {
        let mut kept = 0;
        for index in 0..count {
            let body = self.found[index];
            self.found[kept] = body;
            kept += usize::from(keeps(body as usize));
        }
        kept
    }

    /// Keeps those of the first `count` bodies found that nothing hides, and counts them.
    #[inline(always)]
    fn retain_visible<S: Simd>(
        &mut self,
        simd: S,
        circle: Circle,
        obstacles: &Obstacles,
        count: usize,
    ) -> usize {
        let Circle { grid, region, slot, .. } = circle;
        let eye = region.position[slot].extend(region.traits[slot].z + EYE_HEIGHT);
        let mut kept = 0;
        for first in (0..count).step_by(LANES) {
            let mut bodies = [0; LANES];
            let mut targets = [[0.0; LANES]; 3];
            for lane in 0..LANES {
                // Spare lanes repeat the last body.
                bodies[lane] = self.found[(first + lane).min(count - 1)];
                let body = bodies[lane] as usize;
                targets[0][lane] = grid.x[body];
                targets[1][lane] = grid.y[body];
                targets[2][lane] = grid.mover_and_z(body).1 + EYE_HEIGHT;
            }
            let visible = !obstacles.occluders.hidden(simd, eye, &targets) & first_lanes(count - first);
            for (lane, body) in bodies.into_iter().enumerate() {
                self.found[kept] = body;
                kept += (visible >> lane & 1) as usize;
            }
        }
        kept
    }
}
