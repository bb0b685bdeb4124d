//! Draws one view of a model: supersampled, shaded, inked along its contours and resolved to pixels.

use crate::lighting::Daylight;
use crate::model::Model;
use crate::paint::Finish;
use crate::raster::{DepthMap, Window, barycentric};
use glam::{Vec3, vec3};

/// Samples along each side of a pixel.
const SAMPLES: usize = 3;
const INK: Vec3 = vec3(0.36, 0.32, 0.44);

#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub color: Vec3,
    pub glow: Vec3,
    /// Screen right, world up, toward the viewer.
    pub normal: Vec3,
    pub height: f32,
    pub coverage: f32,
}

/// The pixels of `window`, row by row. `ink` in 0..1 is the strength of the contours.
pub fn draw(model: &Model, daylight: &Daylight, window: Window, ink: f32) -> Vec<Pixel> {
    let projection = daylight.camera.projection(SAMPLES as f32);
    let view = DepthMap::draw(model, projection, window.magnified(SAMPLES), true);
    let resolve = |(x, y): (usize, usize)| {
        let (mut sum, mut hits) = (Pixel::default(), 0.0);
        for i in 0..SAMPLES * SAMPLES {
            let at = (x * SAMPLES + i % SAMPLES, y * SAMPLES + i / SAMPLES);
            let Some(sample) = sample(model, daylight, &view, at, i, ink) else { continue };
            sum.color += sample.color;
            sum.glow += sample.glow;
            sum.normal += sample.normal;
            sum.height += sample.height;
            hits += 1.0;
        }
        let share = 1.0 / f32::max(hits, 1.0);
        Pixel {
            color: sum.color * share,
            glow: sum.glow * share,
            normal: sum.normal.normalize_or(Vec3::Z),
            height: sum.height * share,
            coverage: hits / (SAMPLES * SAMPLES) as f32,
        }
    };
    window.pixels().map(resolve).collect()
}

fn sample(
    model: &Model,
    daylight: &Daylight,
    view: &DepthMap,
    (x, y): (usize, usize),
    index: usize,
    ink: f32,
) -> Option<Pixel> {
    let triangle = model.triangles.get(view.triangle[y * view.window.width + x] as usize)?;
    let weights = barycentric(triangle.corners.map(|c| view.projection * c), view.window.center_of(x, y));
    let blend = |[a, b, c]: [Vec3; 3]| a * weights.x + b * weights.y + c * weights.z;
    let point = blend(triangle.corners);
    if point.z < -0.005 {
        return None;
    }
    let (camera, paint) = (daylight.camera, &triangle.paint);
    let mut normal = blend(triangle.normals).normalize_or(Vec3::Z);
    if paint.finish != Finish::Leaf {
        let [a, b, c] = triangle.corners;
        let face = (b - a).cross(c - a);
        normal *= (face.dot(camera.toward_eye()) * face.dot(normal)).signum();
    }
    let ink = match paint.finish {
        Finish::Flame => 0.0,
        Finish::Leaf => ink * 0.3,
        Finish::Matte | Finish::Metal => ink,
    };
    Some(Pixel {
        color: daylight.shade(paint, point, normal, index) * Vec3::ONE.lerp(INK, ink * contour(view, x, y)),
        glow: paint.glow,
        normal: vec3(normal.dot(camera.right), normal.z, normal.dot(camera.near)),
        height: point.z,
        coverage: 1.0,
    })
}

/// 1 where the surface ends within a pixel, in front of something well behind it; less on the sunny side.
fn contour(view: &DepthMap, x: usize, y: usize) -> f32 {
    let Window { width, height, .. } = view.window;
    let here = view.nearness[y * width + x];
    let edge = |(dx, dy, strength): (isize, isize, f32)| {
        let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        if x < width && y < height && here - view.nearness[y * width + x] < 0.2 { 0.0 } else { strength }
    };
    [(-2, 0, 0.7), (2, 0, 1.0), (0, -2, 0.6), (0, 2, 1.0)].map(edge).into_iter().fold(0.0, f32::max)
}
