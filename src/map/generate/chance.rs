//! Randomness that depends only on the seed and on where it is asked for.

use std::f64::consts::TAU;
use std::ops::Range;

use fastnoise_lite::{FastNoiseLite, FractalType};
use fastrand::Rng;
use glam::{DVec2, IVec2};

use crate::iso::Facing;

/// A source of independent random streams.
#[derive(Clone, Copy)]
pub struct Seed(pub u64);

impl Seed {
    /// A seed for one purpose, unrelated to those for others.
    pub fn named(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |seed, byte| seed.mixed(byte.into()))
    }

    /// The stream of one cell of a grid.
    pub fn at(self, cell: IVec2) -> Rng {
        Rng::with_seed(self.mixed(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32)).0)
    }

    /// SplitMix64's finaliser, so that neighbouring cells share nothing.
    fn mixed(self, value: u64) -> Self {
        let bits = (self.0 ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }
}

/// A smooth field from -1 to 1.
pub struct Noise(FastNoiseLite);

impl Noise {
    /// Its largest features repeat about every `wavelength` tiles, and each octave halves that.
    pub fn new(seed: Seed, wavelength: f32, octaves: i32) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed.0 as i32 >> 1);
        noise.set_frequency(Some(wavelength.recip()));
        noise.set_fractal_type((octaves > 1).then_some(FractalType::FBm));
        noise.set_fractal_octaves(Some(octaves));
        Self(noise)
    }

    /// The value at a point.
    pub fn at(&self, point: DVec2) -> f32 {
        self.0.get_noise_2d(point.x, point.y)
    }

    /// Two unrelated values at a point.
    pub fn vector_at(&self, point: DVec2) -> DVec2 {
        const FAR_AWAY: DVec2 = DVec2::new(7919.0, -5413.0);
        DVec2::new(self.at(point).into(), self.at(point + FAR_AWAY).into())
    }
}

/// The draws that laying out a world needs.
pub trait Dice {
    /// True with this probability.
    fn chance(&mut self, probability: f32) -> bool;

    /// A number in a range.
    fn within(&mut self, range: Range<f64>) -> f64;

    /// One of a table's entries, in proportion to the number beside it.
    fn weighted<T: Copy>(&mut self, table: &[(T, f32)]) -> T {
        let total: f32 = table.iter().map(|(_, weight)| weight).sum();
        let mut left = self.within(0.0..total.into()) as f32;
        let found = table.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        found.unwrap_or(&table[0]).0
    }

    /// A unit vector.
    fn direction(&mut self) -> DVec2 {
        DVec2::from_angle(self.within(0.0..TAU))
    }

    /// One of the four sides that scenery can face.
    fn side(&mut self) -> Facing {
        Facing::new(2 * self.within(0.0..4.0) as i32)
    }

    /// A point no farther than `radius` from zero.
    fn in_disc(&mut self, radius: f64) -> DVec2 {
        self.direction() * radius * self.within(0.0..1.0).sqrt()
    }

    /// A point no farther than `half` from zero on each axis.
    fn offset(&mut self, half: DVec2) -> DVec2 {
        DVec2::new(self.within(-1.0..1.0), self.within(-1.0..1.0)) * half
    }
}

impl Dice for Rng {
    fn chance(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    fn within(&mut self, range: Range<f64>) -> f64 {
        range.start + self.f64() * (range.end - range.start)
    }
}

/// 0 at `from`, 1 at `to`, and level beyond them.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
