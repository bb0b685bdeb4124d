//! Daylight: a warm sun and a cool sky, each shadowed by depth maps.

use crate::model::{Model, heading, spaced, up};
use crate::paint::{Finish, Paint};
use crate::raster::{Camera, DepthMap};
use glam::{Vec3, vec3};

const SUN: Vec3 = vec3(0.53, 0.44, 0.23);
const OPEN_SKY: Vec3 = vec3(0.61, 0.65, 0.77);
const CREVICE: Vec3 = vec3(0.33, 0.33, 0.44);
/// Haze added to everything, which keeps darks from going dead and draws the hues together.
const HAZE: Vec3 = vec3(0.015, 0.018, 0.032);
const SKY_DIRECTIONS: usize = 28;
/// A sample asks only one in so many sky directions; the samples of a pixel ask them all.
const SKY_STEP: usize = 4;
const GOLDEN_ANGLE: f32 = 2.399_963;

/// The model as seen from all over the sky, for ambient occlusion.
pub struct Sky(Vec<(Vec3, DepthMap)>);

impl Sky {
    pub fn over(model: &Model) -> Self {
        let view = |(i, z): (usize, f32)| {
            let direction = heading(i as f32 * GOLDEN_ANGLE) * (1.0 - z * z).sqrt() + up(z);
            (direction, DepthMap::from_light(model, direction, 36.0))
        };
        Self(spaced(0.08, 0.98, SKY_DIRECTIONS).enumerate().map(view).collect())
    }

    fn openness(&self, point: Vec3, normal: Vec3, slack: f32, sample: usize) -> f32 {
        let (mut open, mut total) = (0.01, 0.02);
        for (direction, map) in self.0.iter().skip(sample % SKY_STEP).step_by(SKY_STEP) {
            let weight = normal.dot(*direction).max(0.0);
            total += weight;
            if weight > 0.0 && map.cover(point + normal * 0.025) < slack {
                open += weight;
            }
        }
        open / total
    }
}

/// What the sun sees of the model.
pub fn sunlight(model: &Model, camera: Camera) -> DepthMap {
    DepthMap::from_light(model, camera.toward_sun(), 90.0)
}

/// The light on a model at one facing.
pub struct Daylight<'a> {
    pub camera: Camera,
    sun: DepthMap,
    sky: &'a Sky,
    toward_sun: Vec3,
    glint: Vec3,
}

impl<'a> Daylight<'a> {
    pub fn new(model: &Model, sky: &'a Sky, camera: Camera) -> Self {
        let toward_sun = camera.toward_sun();
        let glint = (toward_sun + camera.toward_eye()).normalize();
        Self { camera, sun: sunlight(model, camera), sky, toward_sun, glint }
    }

    pub fn shade(&self, paint: &Paint, point: Vec3, normal: Vec3, sample: usize) -> Vec3 {
        let color = paint.color_at(point, normal);
        if paint.finish == Finish::Flame {
            return color;
        }
        // Light fades over some depth of foliage; otherwise a crown is all speckle.
        let depth = if paint.finish == Finish::Leaf { 0.3 } else { 0.03 };
        let unshadowed = (1.2 - self.sun.cover(point + normal * 0.015) / depth).clamp(0.0, 1.0);
        // Eased, so that walls which the high sun only grazes still look sunlit.
        let turned_away = (0.94 - normal.dot(self.toward_sun)).clamp(0.0, 1.0);
        let sun = unshadowed * (1.0 - turned_away.powf(1.5));
        let open = self.sky.openness(point, normal, depth * 0.6, sample);
        // The ground throws warm light back on the walls that the sun misses.
        let bounce = vec3(0.17, 0.13, 0.08) * normal.dot(self.camera.right).max(0.0) * (1.0 - sun);
        let grounded = 0.84 + 0.16 * (point.z * 3.0 + normal.z.max(0.0)).min(1.0);
        let sky = CREVICE.lerp(OPEN_SKY, (open * 1.15).min(1.0)) * (1.0 + 0.16 * normal.z.min(0.0));
        let shine =
            if paint.finish == Finish::Metal { normal.dot(self.glint).max(0.0).powi(14) } else { 0.0 };
        color * ((sky + bounce) * grounded + SUN * sun) + shine * sun * 0.4 + HAZE
    }
}
