//! How the endless canvas lies in a texture that wraps on both axes.

use glam::{DVec2, I64Vec2, IVec2, UVec2, Vec2};

use super::{FlatRect, GroundQuad, Patch, Scale, Viewport};
use crate::iso::Rect;

/// The texture is this much larger than the screen, so that it serves through a notch of zooming out.
const HEADROOM: f64 = 1.19;

/// Texels that a resampled picture needs beyond its own, on both sides together.
const FILTER_TEXELS: f64 = 4.0;

const QUARTERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

/// Canvas texel t lives at t mod `size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wrap {
    pub size: IVec2,
    pub scale: Scale,
}

impl Wrap {
    /// A texel for each pixel, or as near to that as the GPU's limit allows. The size depends only on the window.
    pub fn sharpest(viewport: &Viewport, max_texture_px: u32) -> Self {
        let screen = viewport.flat_rect().size().as_dvec2();
        let wanted = (screen * HEADROOM + FILTER_TEXELS).ceil().as_uvec2();
        let size = wanted.min(UVec2::splat(max_texture_px.min(u16::MAX.into()))).as_ivec2();
        let exact = Self { size, scale: viewport.scale() };
        if exact.holds(viewport) {
            return exact;
        }
        let texels_per_px = ((size.as_dvec2() - FILTER_TEXELS - 1.0) / screen).min_element();
        Self { size, scale: Scale::of_zoom(viewport.camera.zoom * texels_per_px * 0.999) }
    }

    /// Whether all that the screen shows fits in the texture.
    pub fn holds(self, viewport: &Viewport) -> bool {
        let spare = if self.is_resampled(viewport) { FILTER_TEXELS } else { 0.0 };
        let texels = viewport.flat_rect().size().as_dvec2() * self.texels_per_px(viewport) + spare;
        texels.cmple(self.size.as_dvec2()).all()
    }

    /// Whether the screen's pixels are other than its texels.
    pub fn is_resampled(self, viewport: &Viewport) -> bool {
        self.scale != viewport.scale() || viewport.camera.perspective
    }

    /// Texels for each flat pixel.
    pub fn texels_per_px(self, viewport: &Viewport) -> f64 {
        viewport.scale().texels_in(self.scale)
    }

    /// The place among the texels of a point of the flat screen.
    pub fn texel_from_flat(self, viewport: &Viewport, px: DVec2) -> DVec2 {
        (px + viewport.corner()) * self.texels_per_px(viewport)
    }

    /// The part of the flat screen that shows `texels`.
    pub fn flat_rect(self, viewport: &Viewport, texels: Rect) -> FlatRect {
        let flat =
            |texel: IVec2| (texel.as_dvec2() / self.texels_per_px(viewport) - viewport.corner()).as_vec2();
        FlatRect { min: flat(texels.min), max: flat(texels.max) }
    }

    /// The texels that the screen needs.
    pub fn needed(self, viewport: &Viewport) -> Rect {
        let flat = viewport.flat_rect();
        let [min, max] = [flat.min, flat.max].map(|px| self.texel_from_flat(viewport, px.as_dvec2()));
        Rect::around(min, max).grown(self.is_resampled(viewport).into())
    }

    /// The texels that hold any part of `canvas`.
    pub fn texels_touching(self, canvas: Rect) -> Rect {
        canvas.scaled(self.scale.zoom())
    }

    /// The texels whose sample point, their middle, lies in `canvas`.
    pub fn texels_sampling(self, canvas: Rect) -> Rect {
        let step = I64Vec2::splat(self.scale.step().into());
        let first_from = |px: IVec2| ((px.as_i64vec2() << 16i32) + step / 2 - 1).div_euclid(step).as_ivec2();
        Rect { min: first_from(canvas.min), max: first_from(canvas.max) }
    }

    /// The canvas pixels that `texels` hold any part of.
    pub fn canvas(self, texels: Rect) -> Rect {
        texels.scaled(self.scale.texels_in(Scale::default()))
    }

    /// Cuts `texels` at the wrap point. Each piece comes with where it lies in the texture.
    pub fn pieces(self, texels: Rect) -> impl Iterator<Item = (Rect, Rect)> {
        let first_lap = texels.min - texels.min.rem_euclid(self.size);
        QUARTERS.into_iter().filter_map(move |quarter| {
            let lap = Rect::sized(first_lap + quarter * self.size, self.size);
            let piece = texels.intersection(lap);
            (!piece.is_empty()).then(|| (piece, piece.shifted(-lap.min)))
        })
    }

    /// [`Self::pieces`], as patches of ground.
    pub fn patches(self, texels: Rect) -> impl Iterator<Item = Patch> {
        let step = i64::from(self.scale.step());
        self.pieces(texels).map(move |(piece, place)| {
            let middle = piece.min.as_i64vec2() * step + step / 2;
            Patch {
                corner: place.min.as_u16vec2(),
                size: place.size().as_u16vec2(),
                canvas: (middle >> 16i32).as_ivec2(),
                fraction: middle.as_u16vec2(),
                ..Patch::default()
            }
        })
    }

    /// The four rectangles into which the wrap point cuts the screen.
    pub fn quads(self, viewport: &Viewport) -> [GroundQuad; 4] {
        let first_px = viewport.flat_rect().min.as_dvec2();
        let screen = viewport.flat_rect().size().as_dvec2();
        let size = self.size.as_dvec2();
        let texels_per_px = self.texels_per_px(viewport);
        let first_texel = self.texel_from_flat(viewport, first_px).rem_euclid(size);
        let wrap_point = ((size - first_texel) / texels_per_px).round().min(screen);
        QUARTERS.map(|quarter| {
            let past = quarter.as_dvec2();
            let corner = wrap_point * past;
            GroundQuad {
                corner: (first_px + corner).as_vec2(),
                size: Vec2::select(
                    quarter.cmpeq(IVec2::ZERO),
                    wrap_point.as_vec2(),
                    (screen - wrap_point).as_vec2(),
                ),
                texel: (first_texel + corner * texels_per_px - size * past).as_vec2(),
            }
        })
    }
}
