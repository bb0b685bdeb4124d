//! How the endless canvas lies in a texture that wraps on both axes.

use glam::{IVec2, UVec2, Vec2};

use super::{GroundQuad, Viewport};
use crate::iso::Rect;

/// Texels kept beyond the screen on each side, for filtering to read.
const MARGIN: i32 = 1;

/// Canvas texel t lives at t mod `size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wrap {
    pub size: IVec2,
    /// A texel is 2^level canvas pixels.
    pub level: u32,
}

impl Wrap {
    /// The size depends only on the window: at the nearest level, a pixel spans at most √2 texels.
    pub fn new(viewport: &Viewport, max_texture_px: u32) -> Self {
        let screen = viewport.flat_rect().size().as_dvec2();
        let widest = (screen * std::f64::consts::SQRT_2).ceil().as_uvec2();
        let size = (widest + 8).min(UVec2::splat(max_texture_px.min(u16::MAX.into()))).as_ivec2();
        let mut wrap = Self { size, level: viewport.level() };
        // A window near the GPU's limit gets coarser ground.
        while (screen * wrap.texels_per_px(viewport) + 6.0).cmpgt(size.as_dvec2()).any() {
            wrap.level += 1;
        }
        wrap
    }

    /// The texels that the screen needs.
    pub fn needed(self, viewport: &Viewport) -> Rect {
        self.texels_touching(viewport.canvas_rect()).grown(MARGIN)
    }

    /// The texels that hold any part of `canvas`.
    pub fn texels_touching(self, canvas: Rect) -> Rect {
        Rect { min: canvas.min >> self.level, max: -(-canvas.max >> self.level) }
    }

    /// The texels whose sample point, their middle, lies in `canvas`.
    pub fn texels_sampling(self, canvas: Rect) -> Rect {
        let first_from = |px: IVec2| -((((1 << self.level) >> 1) - px) >> self.level);
        Rect { min: first_from(canvas.min), max: first_from(canvas.max) }
    }

    /// The canvas pixels of `texels`.
    pub fn canvas(self, texels: Rect) -> Rect {
        Rect { min: texels.min << self.level, max: texels.max << self.level }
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

    /// The four rectangles into which the wrap point cuts the screen.
    pub fn quads(self, viewport: &Viewport) -> [GroundQuad; 4] {
        let first_px = viewport.flat_rect().min.as_dvec2();
        let (screen, size) = (viewport.flat_rect().size().as_dvec2(), self.size.as_dvec2());
        let texels_per_px = self.texels_per_px(viewport);
        let first_texel = viewport.canvas_from_flat(first_px).0 / f64::from(1 << self.level);
        let first_texel = first_texel.rem_euclid(size);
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

    fn texels_per_px(self, viewport: &Viewport) -> f64 {
        1.0 / (viewport.camera.zoom * f64::from(1 << self.level))
    }
}

const QUARTERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
