//! Plane geometry in map coordinates, which `f64` keeps exact enough at the world's far corner.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use crate::art::Footprint;
use crate::iso::{Facing, Rect};

/// A rectangle along the map's axes, grown by a radius: with either at zero, a circle or a plain box.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Its middle.
    pub center: DVec2,
    half: DVec2,
    radius: f64,
}

impl Shape {
    /// A circle.
    pub fn disc(center: DVec2, radius: f64) -> Self {
        Self { center, half: DVec2::ZERO, radius }
    }

    /// A rectangle.
    pub fn rectangle(center: DVec2, size: DVec2) -> Self {
        Self { center, half: size / 2.0, radius: 0.0 }
    }

    /// The ground that some tiles cover.
    pub fn of_tiles(tiles: Rect) -> Self {
        Self::rectangle((tiles.min + tiles.max).as_dvec2() / 2.0, tiles.size().as_dvec2())
    }

    /// The ground under a body.
    pub fn under(body: Footprint, at: DVec2, facing: Facing) -> Self {
        match body.turned(facing.side()) {
            Footprint::Circle(radius) => Self::disc(at, radius.into()),
            Footprint::Box(size) => Self::rectangle(at, size.as_dvec2()),
        }
    }

    /// The same shape with a margin all round.
    pub fn grown(self, margin: f64) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    /// Half the size of its bounding rectangle.
    pub fn reach(self) -> DVec2 {
        self.half + self.radius
    }

    /// The tiles that its bounding rectangle touches.
    pub fn tiles(self) -> Rect {
        let corner = |offset: DVec2| (self.center + offset).floor().as_ivec2();
        Rect { min: corner(-self.reach()), max: corner(self.reach()) + 1 }
    }

    /// How far outside it a point is; negative inside.
    pub fn distance(self, point: DVec2) -> f64 {
        self.gap(Self::disc(point, 0.0))
    }

    /// The space between two shapes; negative where they overlap.
    pub fn gap(self, other: Self) -> f64 {
        let apart = (self.center - other.center).abs() - self.half - other.half;
        apart.max(DVec2::ZERO).length() + apart.max_element().min(0.0) - self.radius - other.radius
    }

    /// Whether `other` is wholly inside. It errs toward no.
    pub fn holds(self, other: Self) -> bool {
        self.distance(other.center) + other.half.length() + other.radius < 0.0
    }
}

/// A point and one of the four sides, so that a layout is written once and turned.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Where its (0, 0) is.
    pub origin: DVec2,
    /// Where its x axis points.
    pub facing: Facing,
}

impl Frame {
    /// The four frames at a point: toward +x, +y, -x and -y.
    pub fn all_at(origin: DVec2) -> [Self; 4] {
        [0, 2, 4, 6].map(|eighths| Self { origin, facing: Facing::new(eighths) })
    }

    /// The point that is `ahead` along its x axis and `aside` along its y axis.
    pub fn at(self, ahead: f64, aside: f64) -> DVec2 {
        self.origin + self.axis().rotate(DVec2::new(ahead, aside))
    }

    /// The inverse of [`Self::at`].
    pub fn local(self, point: DVec2) -> DVec2 {
        DVec2::new(self.axis().dot(point - self.origin), self.axis().perp_dot(point - self.origin))
    }

    /// The same frame with its origin at [`Self::at`].
    pub fn moved(self, ahead: f64, aside: f64) -> Self {
        Self { origin: self.at(ahead, aside), ..self }
    }

    /// The same frame after quarter turns toward its y axis.
    pub fn turned(self, quarter_turns: i32) -> Self {
        Self { facing: Facing::new(i32::from(self.facing.eighths()) + 2 * quarter_turns), ..self }
    }

    /// A rectangle around its origin, with `size` along its own axes.
    pub fn rectangle(self, size: DVec2) -> Shape {
        Shape::rectangle(self.origin, self.axis().rotate(size).abs())
    }

    fn axis(self) -> DVec2 {
        self.facing.direction().as_dvec2()
    }
}

/// The nearest to a direction of the four sides that scenery can face.
pub fn side_toward(direction: DVec2) -> Facing {
    Facing::new(2 * (direction.to_angle() / FRAC_PI_2).round() as i32)
}
