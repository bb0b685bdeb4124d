//! The eight shaded ellipses that quadscroll's scenes draw, in one atlas.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use crate::engine::texture;

/// The clear field that each ellipse is on in quadscroll.
pub const CELL: UVec2 = UVec2::new(32, 48);
const RADII: Vec2 = Vec2::new(14.0, 23.0);
const COLORS: [[u8; 3]; 8] = [
    [214, 69, 65],
    [236, 170, 64],
    [222, 214, 110],
    [112, 186, 98],
    [74, 176, 170],
    [84, 138, 220],
    [150, 112, 210],
    [226, 226, 232],
];

/// The figures at the mip level that quadscroll draws them from, trimmed of their clear margins.
#[derive(Clone, Copy)]
pub struct Figures {
    /// Pixels of the art for each texel.
    texel: f32,
    /// One figure's size in texels.
    size: UVec2,
}

impl Figures {
    pub fn for_zoom(zoom: f32) -> Self {
        let level = (-zoom.log2()).round().max(0.0);
        let texel = level.exp2();
        Self { texel, size: (2.0 * RADII / texel).ceil().as_uvec2() }
    }

    /// The figures side by side; `soft` gives them translucent rims.
    pub fn atlas(self, soft: bool) -> Image {
        texture(RgbaImage::from_fn(self.size.x * COLORS.len() as u32, self.size.y, |x, y| {
            let offset = UVec2::new(x % self.size.x, y).as_vec2() + 0.5 - self.size.as_vec2() / 2.0;
            let from_middle = (offset * self.texel / RADII).length();
            let alpha = if soft { (1.0 - from_middle) * 4.0 } else { f32::from(from_middle <= 1.0) };
            let shade = 1.0 - 0.5 * from_middle.min(1.0).powi(3);
            let [r, g, b] =
                COLORS[(x / self.size.x) as usize].map(|channel| (f32::from(channel) * shade) as u8);
            Rgba([r, g, b, (alpha * 255.0) as u8])
        }))
    }

    /// Where an object's figure is in the atlas.
    pub fn rect(self, object: usize) -> Rect {
        let corner = UVec2::X * self.size * (object % COLORS.len()) as u32;
        URect::from_corners(corner, corner + self.size).as_rect()
    }

    /// What brings a figure back to its size in the art.
    pub fn scale(self) -> Vec3 {
        Vec2::splat(self.texel).extend(1.0)
    }
}
