//! The eight shaded ellipses that quadscroll's scenes draw, in one atlas.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use image::{Rgba, RgbaImage};
use wgpu::{Extent3d, TextureDimension, TextureFormat};

/// The clear field that each ellipse is on.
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

/// The figures side by side; `soft` gives them translucent rims.
pub fn atlas(soft: bool) -> Image {
    let (width, height) = (CELL.x * COLORS.len() as u32, CELL.y);
    let pixels = RgbaImage::from_fn(width, height, |x, y| {
        let from_middle =
            ((UVec2::new(x % CELL.x, y).as_vec2() + 0.5 - CELL.as_vec2() / 2.0) / RADII).length();
        let alpha = if soft { (1.0 - from_middle) * 4.0 } else { f32::from(from_middle <= 1.0) };
        let shade = 1.0 - 0.5 * from_middle.min(1.0).powi(3);
        let [r, g, b] = COLORS[(x / CELL.x) as usize].map(|channel| (f32::from(channel) * shade) as u8);
        Rgba([r, g, b, (alpha * 255.0) as u8])
    });
    Image::new(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        pixels.into_raw(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// Where an object's figure is in the atlas, trimmed of its clear margin as a texture packer would.
pub fn rect(object: usize) -> Rect {
    let middle = Vec2::new((object % COLORS.len()) as f32 + 0.5, 0.5) * CELL.as_vec2();
    Rect::from_center_half_size(middle, RADII)
}
