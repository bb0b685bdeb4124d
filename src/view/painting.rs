//! What the wrapped texture holds, and the scale that the next frame keeps it at.
//!
//! At rest it has a texel for each pixel. A zoom resamples it for as long as it will serve. A frame
//! that has most of the screen to paint, after a turn or a jump, paints coarsely. Either way it is
//! then carried over to the sharpest scale, and repainted there a part at a time.

use super::cells::CellSet;
use super::live_rule::LiveRule;
use super::scroll::Wrap;
use super::{CarriedPatch, Cutaway, Scale, View, Viewport};
use crate::iso::{Rect, Rotation};

/// A coarse texel is this many pixels on a side.
const COARSE_PX: f64 = 2.0;

/// A frame that must paint more than this share of the screen at once paints coarsely.
const MAX_SHARP_SHARE: f64 = 0.3;

/// In a window of any size, this many texels are painted sharply.
const ALWAYS_SHARP_TEXELS: f64 = 16_384.0;

/// While the zoom changes, the picture is enlarged up to this much before it is painted afresh.
const MAX_ENLARGEMENT: f64 = 1.42;

/// What has been carried over is given up for a coarse picture once it would be enlarged more than this.
const MAX_BLUR_PX: f64 = 2.3;

/// The zoom is at rest once it has held for this many frames: a trackpad's events skip some.
const FRAMES_TO_REST: u32 = 2;

/// The state of the wrapped texture after a frame.
#[derive(Clone, Copy)]
pub(super) struct Painting {
    pub wrap: Wrap,
    /// The part of the canvas that shows something.
    pub texels: Rect,
    /// Which objects were left out of the texture, to be drawn live.
    pub rule: LiveRule,
    pub cutaway: Cutaway,
    /// Whether the scale is the sharpest that the screen can have.
    pub is_sharp: bool,
    /// The coarsest scale that any part of it was painted at.
    pub coarsest: Scale,
    rotation: Rotation,
    screen_scale: Scale,
    frames_at_zoom: u32,
}

impl Painting {
    /// The state for a frame, and `last` if any of that can be kept.
    pub fn next(
        last: Option<Self>,
        view: &View,
        viewport: &Viewport,
        max_texture_px: u32,
    ) -> (Self, Option<Self>) {
        let sharpest = Wrap::sharpest(viewport, max_texture_px);
        let rule = LiveRule::new(view, viewport);
        let rotation = viewport.camera.rotation;
        // A first picture, or one with new shaders, is worth waiting for.
        let may_be_coarse = last.is_some() && !view.complete;
        let last = last.filter(|last| {
            let is_alike = last.rotation == rotation && !last.rule.differs_in_kind(rule);
            // A complete picture has no use for a resampled one.
            let is_usable = !view.complete || (last.wrap == sharpest && last.rule == rule);
            let is_smeared = sharpest.scale.zoom() > MAX_BLUR_PX * last.coarsest.zoom();
            is_alike && is_usable && !is_smeared && last.wrap.size == sharpest.size
        });
        let is_same_zoom = |last: &Self| last.screen_scale == viewport.scale();
        let frames_at_zoom =
            last.filter(is_same_zoom).map_or(0, |last| last.frames_at_zoom.saturating_add(1));

        let serves =
            |wrap: &Wrap| wrap.holds(viewport) && wrap.texels_per_px(viewport) * MAX_ENLARGEMENT >= 1.0;
        let mut wrap = sharpest;
        if frames_at_zoom < FRAMES_TO_REST {
            wrap = last.map(|last| last.wrap).filter(serves).unwrap_or(sharpest);
        }
        let needed = wrap.needed(viewport);
        let kept = last.map_or(0, |last| last.kept_in(wrap).intersection(needed).area());
        let affordable = (MAX_SHARP_SHARE * needed.area() as f64).max(ALWAYS_SHARP_TEXELS);
        if may_be_coarse && (needed.area() - kept) as f64 > affordable {
            wrap.scale = Scale::of_zoom(sharpest.scale.zoom() / COARSE_PX);
        }

        // Which objects are live changes only with the scale, and once more as the zoom comes to rest.
        let keeps_rule = |last: &Self| last.wrap == wrap && wrap != sharpest;
        let now = Self {
            wrap,
            texels: wrap.needed(viewport),
            rule: last.filter(keeps_rule).map_or(rule, |last| last.rule),
            cutaway: view.cutaway,
            is_sharp: wrap == sharpest,
            coarsest: last.map_or(wrap.scale, |last| last.coarsest.max(wrap.scale)),
            rotation,
            screen_scale: viewport.scale(),
            frames_at_zoom,
        };
        (now, last)
    }

    /// Whether a frame at `now` can keep this one's texels as they are.
    pub fn scrolls_into(&self, now: &Self) -> bool {
        self.wrap == now.wrap && self.rule == now.rule
    }

    /// The texels of `wrap` that this picture can fill.
    pub fn kept_in(&self, wrap: Wrap) -> Rect {
        if self.wrap == wrap {
            return self.texels;
        }
        // Filtering reads up to a texel to each side.
        self.texels.grown(-1).scaled(self.wrap.scale.texels_in(wrap.scale)).grown(-1)
    }

    /// The texels of `now` that some of this picture's are resampled into.
    pub fn carry_rect(&self, now: &Self, texels: Rect) -> Rect {
        texels.grown(1).scaled(self.wrap.scale.texels_in(now.wrap.scale))
    }

    /// Moves marks on this picture's texels to those of `now`.
    pub fn carry_cells(&self, now: &Self, cells: &mut CellSet) {
        cells.remap(now.texels, |cell| self.carry_rect(now, cell.intersection(self.texels)));
    }

    /// The patches that resample this picture into `texels` of `wrap`.
    pub fn carry(&self, wrap: Wrap, texels: Rect) -> impl Iterator<Item = CarriedPatch> {
        let old_per_new = wrap.scale.texels_in(self.wrap.scale);
        wrap.pieces(texels).map(move |(piece, place)| CarriedPatch {
            corner: place.min.as_u16vec2(),
            size: place.size().as_u16vec2(),
            source: (piece.min.as_dvec2() * old_per_new).rem_euclid(wrap.size.as_dvec2()).as_vec2(),
            source_size: (piece.size().as_dvec2() * old_per_new).as_vec2(),
        })
    }
}
