//! Orthographic views, and the depth buffer that both the camera and the lights draw into.

use crate::model::{Model, heading, up};
use crate::paint::Finish;
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::{FRAC_PI_4, FRAC_PI_6, SQRT_2};

/// Pixels that a tile's side would span if it lay across the screen.
pub const PIXELS_PER_TILE: f32 = 32.0 * SQRT_2;
/// A true unit of height in the engine's z, which is 32 pixels.
pub const ENGINE_Z_PER_TILE: f32 = 1.224_745;

/// The game's camera in model space. Turning the camera, not the model, lets facings share work.
#[derive(Clone, Copy)]
pub struct Camera {
    pub right: Vec3,
    /// Horizontally toward the viewer.
    pub near: Vec3,
}

impl Camera {
    /// Sees the model with its front turned `facing` radians from map +x toward map +y.
    pub fn new(facing: f32) -> Self {
        Self { right: heading(-FRAC_PI_4 - facing), near: heading(FRAC_PI_4 - facing) }
    }

    pub fn toward_eye(self) -> Vec3 {
        self.near * FRAC_PI_6.cos() + up(FRAC_PI_6.sin())
    }

    pub fn toward_sun(self) -> Vec3 {
        (self.right * -0.55 + self.near * 0.27 + up(0.85)).normalize()
    }

    /// Maps model space to pixels right and down, and nearness in tiles.
    pub fn projection(self, zoom: f32) -> Mat3 {
        let down = self.near * FRAC_PI_6.sin() - up(FRAC_PI_6.cos());
        let scale = PIXELS_PER_TILE * zoom;
        Mat3::from_cols(self.right * scale, down * scale, self.toward_eye()).transpose()
    }

    /// The point of the ground that is seen at `pixel`.
    pub fn ground_at(self, pixel: Vec2) -> Vec3 {
        (self.right * pixel.x + self.near * pixel.y * 2.0) / PIXELS_PER_TILE
    }
}

/// A rectangle of whole pixels, measured from the model's origin.
#[derive(Clone, Copy)]
pub struct Window {
    pub corner: Vec2,
    pub width: usize,
    pub height: usize,
}

impl Window {
    pub fn around(points: impl Iterator<Item = Vec2>, margin: f32) -> Self {
        let (low, high) = points.fold((Vec2::ZERO, Vec2::ZERO), |(low, high), p| (low.min(p), high.max(p)));
        let corner = (low - margin).floor();
        let size = (high + margin).ceil() - corner;
        Self { corner, width: size.x as usize, height: size.y as usize }
    }

    pub fn magnified(self, zoom: usize) -> Self {
        Self { corner: self.corner * zoom as f32, width: self.width * zoom, height: self.height * zoom }
    }

    pub fn center_of(self, x: usize, y: usize) -> Vec2 {
        self.corner + Vec2::new(x as f32, y as f32) + 0.5
    }

    pub fn pixels(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y)))
    }
}

/// The nearest triangle at every pixel of a window.
pub struct DepthMap {
    pub projection: Mat3,
    pub window: Window,
    pub nearness: Vec<f32>,
    pub triangle: Vec<u32>,
}

/// How much of each corner of a projected triangle there is at `point`.
pub fn barycentric([a, b, c]: [Vec3; 3], point: Vec2) -> Vec3 {
    let (ab, ac, ap) = (b.xy() - a.xy(), c.xy() - a.xy(), point - a.xy());
    let weights = Vec2::new(ap.perp_dot(ac), ab.perp_dot(ap)) / ab.perp_dot(ac);
    Vec3::new(1.0 - weights.x - weights.y, weights.x, weights.y)
}

impl DepthMap {
    pub fn draw(model: &Model, projection: Mat3, window: Window, for_eye: bool) -> Self {
        let area = window.width * window.height;
        let mut map =
            Self { projection, window, nearness: vec![f32::MIN; area], triangle: vec![u32::MAX; area] };
        for (index, triangle) in model.triangles.iter().enumerate() {
            let shows = if for_eye { triangle.seen } else { triangle.paint.finish != Finish::Flame };
            if shows {
                map.fill(triangle.corners.map(|corner| projection * corner), index as u32);
            }
        }
        map
    }

    /// What a distant light in `direction` sees of the model.
    pub fn from_light(model: &Model, direction: Vec3, texels_per_tile: f32) -> Self {
        let (a, b) = direction.any_orthonormal_pair();
        let projection = Mat3::from_cols(a * texels_per_tile, b * texels_per_tile, direction).transpose();
        let window = Window::around(model.corners().map(|corner| (projection * corner).xy()), 1.0);
        Self::draw(model, projection, window, false)
    }

    /// How far in front of `point` the nearest surface is; negative if nothing hides it.
    pub fn cover(&self, point: Vec3) -> f32 {
        let projected = self.projection * point;
        let texel = projected.xy() - self.window.corner;
        let (x, y) = (texel.x as usize, texel.y as usize);
        let inside = texel.min_element() >= 0.0 && x < self.window.width && y < self.window.height;
        if inside { self.nearness[y * self.window.width + x] - projected.z } else { f32::MIN }
    }

    fn fill(&mut self, corners: [Vec3; 3], index: u32) {
        let [a, b, c] = corners.map(|corner| corner.xy() - self.window.corner);
        let (low, high) = (a.min(b).min(c) + 0.5, a.max(b).max(c) + 0.5);
        let nearness = Vec3::from(corners.map(|corner| corner.z));
        for y in low.y as usize..(high.y as usize).min(self.window.height) {
            for x in low.x as usize..(high.x as usize).min(self.window.width) {
                let weights = barycentric(corners, self.window.center_of(x, y));
                let (pixel, here) = (y * self.window.width + x, weights.dot(nearness));
                if weights.cmpge(Vec3::splat(-1e-4)).all() && here > self.nearness[pixel] {
                    (self.nearness[pixel], self.triangle[pixel]) = (here, index);
                }
            }
        }
    }
}
