//! One solid: scenery, a wall, a floor, a cliff or a blocked tile, all as the same shape.

use std::f32::consts::FRAC_1_SQRT_2;

use fearless_simd::{Simd, SimdBase, SimdMask, f32x16};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::art::Footprint;
use crate::map::Cliff;

/// The most that a body steps up, in z.
pub(crate) const STEP_UP: f32 = 0.35;

/// What is higher than this above a body's base passes over it. It is less than a person, who ducks
/// at the end of a stairwell.
pub(crate) const BODY_HEIGHT: f32 = 1.25;

/// Eyes are this far above a body's base, and look at the same height on others.
pub(crate) const EYE_HEIGHT: f32 = 1.0;

/// The corners of three boxes that stand in for a circle of radius 1. To a line of sight they are a
/// twelve-sided figure, which falls short of the circle by at most 3.4%.
const ROUND_CORNERS: [Vec2; 3] =
    [Vec2::new(0.965_925_8, 0.258_819_04), Vec2::splat(FRAC_1_SQRT_2), Vec2::new(0.258_819_04, 0.965_925_8)];

/// An upright box with rounded corners. A cylinder is one with no box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub center: Vec2,
    half_size: Vec2,
    rounding: f32,
    pub bottom: f32,
    top: f32,
    /// The slope of its top, beside a ramp.
    gradient: Vec2,
    pub nature: Nature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nature {
    /// It can be seen past.
    Thing,
    /// A thing that is too large to be seen past, such as a barn or a crag.
    Bulk,
    /// A wall or a floor.
    Masonry,
    /// A wall that a walker can open.
    Door,
    Roof,
    /// The edge of raised ground.
    Cliff,
    /// A blocked tile, which can be seen past and never stood on.
    Barrier,
}

/// Sixteen circles, one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Circles<S: Simd> {
    pub x: f32x16<S>,
    pub y: f32x16<S>,
    pub radius: f32x16<S>,
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Obstacle {
    pub fn new(base: Vec3, footprint: Footprint, height: f32, nature: Nature) -> Self {
        let (half_size, rounding) = match footprint {
            Footprint::Circle(radius) => (Vec2::ZERO, radius),
            Footprint::Box(size) => (size / 2.0, 0.0),
        };
        Self {
            center: base.xy(),
            half_size,
            rounding,
            bottom: base.z,
            top: base.z + height,
            gradient: Vec2::ZERO,
            nature,
        }
    }

    /// The rim of the ground behind a cliff. No body gets farther in than that.
    pub fn of_cliff(&Cliff { ends, tops, side, .. }: &Cliff, shift: Vec2) -> Self {
        let (along, inward) = (ends[1] - ends[0], side.step().as_vec2() * -0.25);
        let middle = ends[0] + (along + inward) / 2.0 + shift;
        let rim = Footprint::Box((along + inward).abs());
        let level = Self::new(middle.extend(0.0), rim, tops[0].midpoint(tops[1]), Nature::Cliff);
        Self { gradient: along * ((tops[1] - tops[0]) / along.length_squared()), ..level }
    }

    /// Half the size of the rectangle around it.
    pub fn reach(&self) -> Vec2 {
        self.half_size + self.rounding
    }

    #[inline(always)]
    pub fn top_at(&self, point: Vec2) -> f32 {
        self.top + self.gradient.dot(point - self.center)
    }

    /// The z of its top, unless that slopes.
    pub fn level_top(&self) -> Option<f32> {
        (self.gradient == Vec2::ZERO).then_some(self.top)
    }

    /// How far it is from a square; 0 or less if they overlap.
    pub fn distance_to_square(&self, center: Vec2, half_side: f32) -> f32 {
        ((center - self.center).abs() - self.half_size - half_side).max(Vec2::ZERO).length() - self.rounding
    }

    /// How far `point` is outside (negative inside), and the unit direction that leads away.
    #[inline(always)]
    pub fn distance(&self, point: Vec2) -> (f32, Vec2) {
        let offset = point - self.center;
        let outside = offset - offset.clamp(-self.half_size, self.half_size);
        let length = outside.length();
        if length > 1e-6 {
            return (length - self.rounding, outside / length);
        }
        let beyond = offset.abs() - self.half_size;
        let nearest_side = if beyond.x > beyond.y { Vec2::X } else { Vec2::Y };
        (beyond.max_element() - self.rounding, nearest_side * offset.signum())
    }

    /// Whether `point` is within `reach` of it, with no square root.
    #[inline(always)]
    pub fn is_within(&self, point: Vec2, reach: f32) -> bool {
        let outside = ((point - self.center).abs() - self.half_size).max(Vec2::ZERO);
        outside.length_squared() < (reach + self.rounding).powi(2)
    }

    /// [`Self::is_within`] for sixteen circles, as a bit for each.
    #[inline(always)]
    pub fn touches<S: Simd>(&self, circles: Circles<S>) -> u32 {
        let outside_x = ((circles.x - self.center.x).abs() - self.half_size.x).max(0.0);
        let outside_y = ((circles.y - self.center.y).abs() - self.half_size.y).max(0.0);
        let reach = circles.radius + self.rounding;
        (outside_x * outside_x + outside_y * outside_y).simd_lt(reach * reach).to_bitmask() as u32
    }

    /// Whether a point is inside it.
    pub(super) fn holds(&self, point: Vec3) -> bool {
        self.is_within(point.xy(), 1e-3) && (self.bottom..=self.top).contains(&point.z)
    }

    /// Whether it is a roof, and over a point.
    pub fn shelters(&self, point: Vec2, z: f32) -> bool {
        self.nature == Nature::Roof && self.bottom > z && self.is_within(point, 1e-3)
    }

    /// The boxes in which it blocks sight, if it does. They are a hair larger than it, so that no line
    /// slips between two that butt.
    pub fn occluders(self) -> impl Iterator<Item = Aabb> {
        let count = match self.nature {
            Nature::Thing | Nature::Barrier => 0,
            _ if self.rounding == 0.0 => 1,
            _ => ROUND_CORNERS.len(),
        };
        ROUND_CORNERS[..count].iter().map(move |&corner| {
            let reach = self.half_size + corner * self.rounding;
            Aabb {
                min: (self.center - reach).extend(self.bottom) - 1e-3,
                max: (self.center + reach).extend(self.top) + 1e-3,
            }
        })
    }
}

impl Aabb {
    /// Whether a straight line passes through it.
    pub fn is_between(self, from: Vec3, to: Vec3) -> bool {
        // The nudge keeps a line along an axis from making a NaN.
        let [near, far] = [self.min, self.max].map(|corner| (corner - from) / (to - from + 1e-20));
        near.min(far).max_element().max(0.0) <= near.max(far).min_element().min(1.0)
    }
}
