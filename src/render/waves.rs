//! A small tiling texture of noise, from which the ground's shader makes moving water.

use glam::{IVec2, UVec2, UVec3, Vec2};
use wgpu::{Device, Queue, TextureView};

use super::resources::{self, TextureShape};

const SIDE: u32 = 256;

/// Ripples in red and green, and the broad shapes of the depths in blue.
pub(super) fn texture(device: &Device, queue: &Queue) -> TextureView {
    let image = image::RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let at = UVec2::new(x, y).as_vec2() / SIDE as f32;
        let octaves = |cells: IVec2, seed| {
            0.5 + 0.62 * noise(at, cells, seed) + 0.3 * noise(at, cells * 2 + 1, seed + 1)
        };
        let channels = [
            octaves(IVec2::new(13, 29), 0),
            octaves(IVec2::new(11, 23), 2),
            octaves(IVec2::new(7, 9), 4),
            1.0,
        ];
        image::Rgba(channels.map(|channel| (channel * 255.0) as u8))
    });
    let view = TextureShape::image(UVec2::splat(SIDE)).view(device, "waves");
    resources::upload(queue, &view, 0, UVec3::ZERO, UVec2::splat(SIDE), &image);
    view
}

/// Gradient noise that repeats at 1, which the noise crate's does not.
fn noise(at: Vec2, cells: IVec2, seed: u64) -> f32 {
    let scaled = at * cells.as_vec2();
    let within = scaled.fract_gl();
    let corner = |step: IVec2| {
        let cell = (scaled.as_ivec2() + step).rem_euclid(cells);
        let mut rng = fastrand::Rng::with_seed(bytemuck::cast::<_, u64>(cell) ^ seed << 16);
        (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0).dot(within - step.as_vec2())
    };
    let ease = within.smoothstep(Vec2::ZERO, Vec2::ONE);
    let rows = Vec2::new(corner(IVec2::ZERO), corner(IVec2::Y))
        .lerp(Vec2::new(corner(IVec2::X), corner(IVec2::ONE)), ease.x);
    rows.x + (rows.y - rows.x) * ease.y
}
