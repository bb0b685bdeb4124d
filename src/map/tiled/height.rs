//! Heights above the ground, as whole numbers, so that floors can be told apart exactly.

use std::ops::{Add, Neg, Sub};

/// In 64ths of the grid's height, which is the engine's unit of z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Height(pub i32);

impl Height {
    pub const ZERO: Self = Self(0);
    /// Floors that are no farther apart than this are one floor.
    pub const SLACK: Self = Self(8);
    /// The most that the engine lets a body step up.
    pub const STRIDE: Self = Self(22);
    /// The most between two floors that a walker crosses with no stairs, in two strides.
    pub const STEP: Self = Self(38);
    /// The room that a walker needs over a floor.
    pub const HEADROOM: Self = Self(96);
    /// The highest floor, which leaves room under the engine's highest z.
    pub const MAX: Self = Self(200 * 64);

    pub fn of(z: f64) -> Self {
        Self((64.0 * z.clamp(-1e6, 1e6)).round() as i32)
    }

    pub fn z(self) -> f64 {
        f64::from(self.0) / 64.0
    }

    /// Whether a difference in height is too small to tell two floors apart.
    pub fn is_slight(self) -> bool {
        self.distance(Self::ZERO) <= Self::SLACK
    }

    pub fn distance(self, other: Self) -> Self {
        Self((self.0 - other.0).abs())
    }
}

impl Add for Height {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Height {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Height {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
