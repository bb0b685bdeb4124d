//! What the user chooses to look at.

use std::ops::RangeInclusive;

use glam::UVec2;

use crate::iso::{MapPos, Rotation};

/// A point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the ground in the middle of the picture.
    pub center: MapPos,
    /// Screen pixels for each pixel of the art, within [`Self::ZOOMS`].
    pub zoom: f64,
    /// How the map is turned.
    pub rotation: Rotation,
    /// Whether the bottom of the picture is slightly larger than the top.
    pub perspective: bool,
    /// The picture's size in pixels.
    pub size: UVec2,
}

impl Camera {
    /// The zooms that can be drawn.
    pub const ZOOMS: RangeInclusive<f64> = 0.0625..=4.0;

    /// An unturned camera at zoom 1.
    pub fn new(center: MapPos, size: UVec2) -> Self {
        Self { center, zoom: 1.0, rotation: Rotation::default(), perspective: false, size }
    }

    /// Puts a point at height `z` in the middle of the picture, for the rotation that it has now.
    pub fn look_at(&mut self, position: MapPos, z: f32) {
        // A raised point is drawn where the ground behind it is.
        self.center = position.offset(self.rotation.inverse().turn(glam::Vec2::splat(-z)));
    }
}
