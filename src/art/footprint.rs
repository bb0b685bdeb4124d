//! The ground that a thing stands on.

use glam::Vec2;

use crate::iso::Rotation;

/// A shape on the map, centred on its object, in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footprint {
    /// A circle of this radius.
    Circle(f32),
    /// A rectangle of this size along x and y, before the object is turned.
    Box(Vec2),
}

impl Footprint {
    /// The longest side that a footprint may have, which keeps it within the neighbouring regions.
    pub const MAX_SIDE: f32 = 120.0;

    /// The shape after quarter turns.
    pub fn turned(self, rotation: Rotation) -> Self {
        match self {
            Self::Circle(_) => self,
            Self::Box(size) => Self::Box(rotation.turn(size).abs()),
        }
    }

    /// The size of its bounding rectangle.
    pub fn size(self) -> Vec2 {
        match self {
            Self::Circle(radius) => Vec2::splat(2.0 * radius),
            Self::Box(size) => size,
        }
    }

    /// The radius of its bounding circle.
    pub fn radius(self) -> f32 {
        match self {
            Self::Circle(radius) => radius,
            Self::Box(size) => size.length() / 2.0,
        }
    }

    /// Whether it has some extent, and no side past [`Self::MAX_SIDE`].
    pub fn is_valid(self) -> bool {
        let size = self.size();
        size.cmpge(Vec2::ZERO).all() && size.cmple(Vec2::splat(Self::MAX_SIDE)).all() && size != Vec2::ZERO
    }

    /// Depth gained for each unit across the screen, going from the leftmost corner to the rightmost.
    pub fn diagonal_slope(self) -> f32 {
        let size = self.size();
        (size.x - size.y) / (size.x + size.y)
    }
}
