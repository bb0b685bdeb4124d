//! Turns posed and tinted images into sprites.

use glam::{DAffine2, IVec2, U8Vec4, UVec2, Vec4};
use image::{Rgba, RgbaImage};

use super::tilesets::Cutout;
use super::{Result, limits, pose};
use crate::art::Sprite;
use crate::iso::Rect;

/// Larger pictures are cut up, so that any GPU can hold them and they pack well.
const PIECE_PX: i32 = 512;

/// Settles a pixel whose middle falls exactly between two of the image's, against rounding noise.
const NUDGE_PX: f64 = 1.0 / 4096.0;

/// Pixels with less alpha, such as a shadow's, are no part of a picture's outline.
const MIN_OUTLINE_ALPHA: u8 = 128;

/// A picture that is nowhere more opaque than this is faint.
const MAX_FAINT_OPACITY: f32 = 0.61;

/// An image as it appears on the canvas.
pub struct PosedImage {
    /// One, or the steps of an animation. Each is stretched to `image_px`.
    pub frames: Vec<Cutout>,
    pub ticks_per_frame: u16,
    pub image_px: UVec2,
    /// From the image's pixels to those of the canvas, counted from an anchor.
    pub pose: DAffine2,
    pub tint: Vec4,
}

impl PosedImage {
    pub fn still(image: Cutout, pose: DAffine2, tint: Vec4) -> Self {
        Self { image_px: image.size, frames: vec![image], ticks_per_frame: 1, pose, tint }
    }

    /// The pixels that it may cover.
    pub fn rect(&self) -> Result<Rect> {
        let [min, max] = pose::extent(self.pose, self.image_px.as_dvec2());
        Ok(Rect { min: limits::pixel(min)?, max: limits::pixel(max)? })
    }

    /// A sprite of one part of [`Self::rect`] for each frame, with its origin at `origin`.
    pub fn sprites(&self, part: Rect, origin: IVec2) -> Vec<Sprite> {
        self.frames.iter().map(|frame| Sprite::new(&self.draw(frame, part), origin - part.min)).collect()
    }

    /// Gives whether a pixel is within the first frame's outline. Faint pixels count only if there are no others.
    pub fn silhouette(&self) -> Result<impl Fn(IVec2) -> bool> {
        let has_firm_pixels = self.has_alpha(|alpha| alpha >= MIN_OUTLINE_ALPHA)?;
        let min_alpha = if has_firm_pixels { MIN_OUTLINE_ALPHA } else { 1 };
        let color = self.sampler(&self.frames[0]);
        Ok(move |pixel| color(pixel).w >= min_alpha)
    }

    /// Whether the first frame, as it is tinted, is see-through all over.
    pub fn is_faint(&self) -> Result<bool> {
        let is_clear = |alpha: u8| f32::from(alpha) / 255.0 * self.tint.w > MAX_FAINT_OPACITY;
        Ok(!is_clear(u8::MAX) || !self.has_alpha(is_clear)?)
    }

    fn has_alpha(&self, test: impl Fn(u8) -> bool) -> Result<bool> {
        let color = self.sampler(&self.frames[0]);
        Ok(self.rect()?.points().any(|pixel| test(color(pixel).w)))
    }

    fn draw(&self, frame: &Cutout, part: Rect) -> RgbaImage {
        let (size, color) = (part.size().as_uvec2(), self.sampler(frame));
        RgbaImage::from_fn(size.x, size.y, |x, y| {
            let color = color(part.min + UVec2::new(x, y).as_ivec2());
            Rgba((color.as_vec4() * self.tint + 0.5).as_u8vec4().into())
        })
    }

    /// Takes the nearest pixel, as Tiled does.
    fn sampler(&self, frame: &Cutout) -> impl Fn(IVec2) -> U8Vec4 {
        let frame_px = frame.size.as_dvec2();
        let unpose = DAffine2::from_scale(frame_px / self.image_px.as_dvec2()) * self.pose.inverse();
        move |pixel| {
            let source = unpose.transform_point2(pixel.as_dvec2() + 0.5 - NUDGE_PX);
            if !(source.min_element() >= 0.0 && source.cmplt(frame_px).all()) {
                return U8Vec4::ZERO;
            }
            U8Vec4::from(frame.image[(frame.corner + source.as_uvec2()).into()].0)
        }
    }
}

/// Cuts a rectangle into parts that are small enough for a sprite.
pub fn pieces(rect: Rect) -> impl Iterator<Item = Rect> {
    let count = (rect.size() + PIECE_PX - 1) / PIECE_PX;
    let piece =
        move |place| Rect::sized(rect.min + place * PIECE_PX, IVec2::splat(PIECE_PX)).intersection(rect);
    Rect::sized(IVec2::ZERO, count).points().map(piece)
}
