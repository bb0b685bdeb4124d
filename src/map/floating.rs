//! Pictures that belong to no region, because they do not scroll with the ground.

use glam::{DVec2, Vec2};

use crate::art::LookId;

/// A cloud, or a piece of a parallax layer. It is blended in the order of its look's layer.
///
/// With the middle of the screen at canvas point c, it lies at `anchor + (1 - parallax) * c`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floating {
    /// What it shows.
    pub look: LookId,
    /// In canvas pixels.
    pub anchor: DVec2,
    /// How fast it scrolls on each axis, against the ground.
    pub parallax: Vec2,
    /// The distance at which it repeats on each axis, in canvas pixels; 0 for never.
    pub repeat: Vec2,
    /// How far each copy may stray from that grid, as a share of `repeat` from 0 to 1.
    pub scatter: f32,
    /// Canvas pixels a second that it drifts by itself.
    pub drift: Vec2,
}
