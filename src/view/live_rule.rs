//! Which objects are kept in the wrapped texture, and which are drawn live in every frame.
//!
//! An object is live while it changes on the screen by a pixel or more.

use std::ops::Range;

use super::draw_data::{DrawData, MAX_SWAY_PX};
use super::{View, Viewport};
use crate::world::{MotionBounds, Region};

/// At this zoom and below, a walker's idling and its shadow are lost in a pixel, as is any small animation.
pub(super) const FAR_ZOOM: f32 = 0.125;

/// An animation, or perspective as the camera moves, changes a sprite by a pixel or so for each this
/// many of its length.
const PX_PER_CHANGE: f32 = 16.0;

/// The view's settings that decide which objects are live. The default is for a frame with no texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LiveRule {
    pub zoom: f32,
    has_wind: bool,
    has_perspective: bool,
}

/// By how many pixels a still sprite changes at zoom 1, from each cause.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MotionPx {
    swaying_px: f32,
    animated_px: f32,
    distorted_px: f32,
}

impl Default for LiveRule {
    fn default() -> Self {
        Self { zoom: f32::MAX, has_wind: false, has_perspective: false }
    }
}

impl LiveRule {
    pub fn new(view: &View, viewport: &Viewport) -> Self {
        Self {
            zoom: viewport.camera.zoom as f32,
            has_wind: view.sky.is_some(),
            has_perspective: viewport.camera.perspective,
        }
    }

    /// Whether the two differ in more than their zooms.
    pub fn differs_in_kind(self, other: Self) -> bool {
        Self { zoom: other.zoom, ..self } != other
    }

    /// Whether a still object is live.
    #[inline(always)]
    pub fn is_live(self, motion: MotionPx) -> bool {
        let swaying_px = if self.has_wind { motion.swaying_px } else { 0.0 };
        let distorted_px = if self.has_perspective { motion.distorted_px } else { 0.0 };
        swaying_px.max(distorted_px).max(motion.animated_px) * self.zoom > 1.0
    }

    /// Whether the movers of dormant regions are painted: too far off for their idling, or their shadows, to show.
    pub fn paints_dormant(self) -> bool {
        self.zoom <= FAR_ZOOM
    }

    /// The slots of a region that may be painted. All later ones are live.
    pub fn candidates(self, region: &Region) -> Range<usize> {
        if self.paints_dormant() && region.is_dormant { 0..region.objects().len() } else { region.stills() }
    }

    /// Whether an object is painted.
    #[inline(always)]
    pub fn paints(self, region: &Region, slot: usize, data: &DrawData) -> bool {
        if region.stills().contains(&slot) {
            !self.is_live(data.motion)
        } else {
            self.candidates(region).contains(&slot)
        }
    }
}

impl From<MotionBounds> for MotionPx {
    fn from(MotionBounds { sway, animated_px, longest_px }: MotionBounds) -> Self {
        Self {
            swaying_px: sway * MAX_SWAY_PX,
            animated_px: if animated_px > 0.0 {
                (animated_px / PX_PER_CHANGE).max(1.0 / FAR_ZOOM)
            } else {
                0.0
            },
            distorted_px: longest_px / PX_PER_CHANGE,
        }
    }
}
