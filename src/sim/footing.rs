//! Where a body can stand. Moving, steering and finding paths all ask here.
//!
//! To a body, any solid is one of three things: a support, if its top is no more than a step up;
//! nothing, if it is overhead; and otherwise a wall. Stairs, storeys, bridges and cliffs need no
//! rules of their own.

use fearless_simd::{Simd, SimdBase, f32x16};
use glam::Vec2;

use crate::map::Relief;
use crate::world::{BODY_HEIGHT, Circles, Nature, Obstacle, Obstacles, Region, STEP_UP};

/// A walker will not choose to step down farther than this.
const LEDGE: f32 = 0.65;

/// Less than a stair's tread, and than the smallest body's width.
const STRIDE: f32 = 0.2;

/// How much a walk's radius may grow with each stride.
const GROWTH: f32 = 0.02;

/// The ground and the solids of one region.
#[derive(Clone, Copy)]
pub struct Footing<'a> {
    pub obstacles: &'a Obstacles,
    relief: &'a Relief,
    /// Whether closed doors count for nothing, as they do to someone who will open them.
    pub opens_doors: bool,
}

/// What a body meets at one spot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The highest support under it.
    pub floor: f32,
    /// How far it is into the wall that it is deepest in, and the way out.
    pub overlap: Option<(f32, Vec2)>,
}

impl<'a> Footing<'a> {
    pub fn new(obstacles: &'a Obstacles, relief: &'a Relief) -> Self {
        Self { obstacles, relief, opens_doors: false }
    }

    /// `None` until the region's obstacles have been gathered.
    pub fn of(region: &'a Region) -> Option<Self> {
        Some(Self::new(region.obstacles.as_ref()?, region.relief()))
    }

    /// Whether there is nothing here but level ground.
    pub fn is_bare(&self) -> bool {
        self.obstacles.is_empty() && self.relief.highest() == 0.0
    }

    /// What a body meets at a spot. The clearance map answers for most.
    #[inline(always)]
    pub fn contact(&self, at: Vec2, z: f32, radius: f32) -> Contact {
        let Some(near) = self.obstacles.clearance.around(at, z).filter(|near| radius < near.clearance) else {
            return self.search_contact(at, z, radius);
        };
        let mut contact = Contact { floor: z, overlap: None };
        if near.wall.is_within(at, radius) {
            let (distance, away) = near.wall.distance(at);
            contact.overlap = Some((radius - distance, away));
        }
        contact
    }

    /// [`Self::contact`], from every solid that the body touches.
    #[inline(always)]
    fn search_contact(&self, at: Vec2, z: f32, radius: f32) -> Contact {
        let ground = self.relief.z_at(at);
        let mut contact = Contact { floor: ground, overlap: None };
        self.obstacles.touching(at, radius, |obstacle: &Obstacle| {
            let top = obstacle.top_at(at);
            if top <= z + STEP_UP {
                // A cliff's rim holds up only a body that hangs over its edge; on a ramp it would jolt.
                let holds = match obstacle.nature {
                    Nature::Barrier => false,
                    Nature::Cliff => top > ground + STEP_UP,
                    _ => true,
                };
                contact.floor = if holds { contact.floor.max(top) } else { contact.floor };
            } else if obstacle.bottom < z + BODY_HEIGHT
                && !(self.opens_doors && obstacle.nature == Nature::Door)
            {
                let (distance, away) = obstacle.distance(at);
                if contact.overlap.is_none_or(|(deepest, _)| radius - distance > deepest) {
                    contact.overlap = Some((radius - distance, away));
                }
            }
        });
        contact
    }

    /// Tries a straight walk along `way`, with the body's radius growing from one of `radii` to the
    /// other. It gives the z at the end, or else the share of the way that was clear.
    #[inline(always)]
    pub fn walk(&self, from: Vec2, mut z: f32, way: Vec2, radii: [f32; 2]) -> Result<f32, f32> {
        let walk = Walk::new(from, way, radii);
        for stride in 0..walk.strides as u32 {
            z = self.step(walk, stride, z)?;
        }
        Ok(z)
    }

    /// [`Self::walk`], with its first sixteen strides looked up in the clearance map at once.
    #[inline(always)]
    pub fn walk_wide<S: Simd>(
        &self,
        simd: S,
        from: Vec2,
        mut z: f32,
        way: Vec2,
        radii: [f32; 2],
    ) -> Result<f32, f32> {
        let walk = Walk::new(from, way, radii);
        let strides = walk.strides as u32;
        let lanes = (1 << strides.min(16)) - 1;
        let probes = self.obstacles.clearance.probe(simd, walk.circles(simd), lanes, z);
        let first_in_doubt = probes.clear.trailing_ones();
        if probes.blocked >> first_in_doubt & 1 != 0 {
            return Err(first_in_doubt as f32 / walk.strides);
        }
        let probed_z = z;
        for stride in first_in_doubt..strides {
            if z != probed_z || probes.clear.unbounded_shr(stride) & 1 == 0 {
                z = self.step(walk, stride, z)?;
            }
        }
        Ok(z)
    }

    /// Takes one stride of a walk from `z`. It gives the new z, or else the share of the walk before it.
    #[inline(always)]
    fn step(&self, walk: Walk, stride: u32, z: f32) -> Result<f32, f32> {
        let at = walk.from + walk.way * ((stride + 1) as f32 / walk.strides);
        let radius = walk.radii[1].min(walk.radii[0] + GROWTH * stride as f32);
        let Contact { floor, mut overlap } = self.contact(at, z, radius);
        if overlap.is_some() && floor < z {
            // Having stepped down, it may fit.
            overlap = self.search_contact(at, floor, radius).overlap;
        }
        if overlap.is_some() || floor < z - LEDGE { Err(stride as f32 / walk.strides) } else { Ok(floor) }
    }
}

/// A straight walk, cut into equal strides.
#[derive(Clone, Copy)]
struct Walk {
    from: Vec2,
    way: Vec2,
    radii: [f32; 2],
    strides: f32,
}

impl Walk {
    #[inline(always)]
    fn new(from: Vec2, way: Vec2, radii: [f32; 2]) -> Self {
        Self { from, way, radii, strides: (way.length() / STRIDE).ceil() }
    }

    /// The body after each of the first sixteen strides.
    #[inline(always)]
    fn circles<S: Simd>(self, simd: S) -> Circles<S> {
        let stride = f32x16::from_fn(simd, |lane| lane as f32);
        let share = (stride + 1.0) / self.strides;
        Circles {
            x: share * self.way.x + self.from.x,
            y: share * self.way.y + self.from.y,
            radius: (stride * GROWTH + self.radii[0]).min(self.radii[1]),
        }
    }
}
