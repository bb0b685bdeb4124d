//! Which objects are kept in the wrapped texture, and which are drawn live in every frame.
//!
//! An object is live while it changes on the screen by a pixel or more.

use std::ops::Range;

use super::draw_data::DrawData;
use super::{View, Viewport};
use crate::world::Region;

/// An animation on the spot is taken to move by this many art pixels.
const ANIMATION_PX: f32 = 7.9;

/// Perspective changes a sprite's shape by a pixel or so for each this many of its length, as the camera moves.
const PX_PER_DISTORTION: f32 = 16.0;

/// All that decides it, apart from the object. The default is for a frame with no texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LiveRule {
    pub zoom: f32,
    has_wind: bool,
    has_perspective: bool,
}

/// By how many pixels a still sprite changes at zoom 1, from each cause.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Changes {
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
    pub fn is_live(self, changes: Changes) -> bool {
        let swaying_px = if self.has_wind { changes.swaying_px } else { 0.0 };
        let distorted_px = if self.has_perspective { changes.distorted_px } else { 0.0 };
        swaying_px.max(distorted_px).max(changes.animated_px) * self.zoom >= 1.0
    }

    /// Whether the movers of dormant regions are painted: too far off for their idling, or their shadows, to show.
    pub fn paints_dormant(self) -> bool {
        ANIMATION_PX * self.zoom < 1.0
    }

    /// The slots of a region that may be painted. All later ones are live.
    pub fn candidates(self, region: &Region) -> Range<usize> {
        if self.paints_dormant() && region.is_dormant { 0..region.objects().len() } else { region.stills() }
    }

    /// Whether an object is painted.
    #[inline(always)]
    pub fn paints(self, region: &Region, slot: usize, data: &DrawData) -> bool {
        if region.stills().contains(&slot) {
            !self.is_live(data.changes)
        } else {
            self.candidates(region).contains(&slot)
        }
    }
}

impl Changes {
    pub fn new(swaying_px: f32, is_animated: bool, longest_px: f32) -> Self {
        Self {
            swaying_px,
            animated_px: if is_animated { ANIMATION_PX } else { 0.0 },
            distorted_px: longest_px / PX_PER_DISTORTION,
        }
    }

    /// The greater of each.
    pub fn max(self, other: Self) -> Self {
        Self {
            swaying_px: self.swaying_px.max(other.swaying_px),
            animated_px: self.animated_px.max(other.animated_px),
            distorted_px: self.distorted_px.max(other.distorted_px),
        }
    }
}
