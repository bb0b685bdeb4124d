//! Leaves, blades and fronds. They are shaded by the form they belong to, not one by one.

use crate::model::{Model, spaced, up};
use crate::paint::{Finish, Paint, noise, ramp};
use glam::{Vec3, vec3};

/// A curve that leaves `from` along `thrust` and sags by `droop` at its end.
pub fn arc(from: Vec3, thrust: Vec3, droop: f32) -> impl Fn(f32) -> Vec3 + Copy {
    move |t| from + thrust * t - up(droop * t * t)
}

impl Model {
    /// A pointed leaf that grows from `stem` by `along`.
    pub fn leaf(&mut self, stem: Vec3, along: Vec3, normal: Vec3, paint: Paint) {
        let side = along.cross(normal).normalize_or_zero() * along.length() * 0.32;
        let widest = stem + along * 0.45;
        self.face_lit_as(
            &[stem, widest + side, stem + along, widest - side],
            normal,
            paint.finish(Finish::Leaf),
        );
    }

    /// A ball of leaves around a dark core. `outward` is the way that this part of the whole plant faces.
    pub fn clump(&mut self, center: Vec3, radius: f32, outward: Vec3, leaf_size: f32, colors: &[u32]) {
        let radii = vec3(1.0, 1.0, 0.68) * radius;
        let tone = 0.41 + outward.z * 0.16 + self.jitter(0.09);
        self.egg(center, radii * 0.62, ramp(colors, tone - 0.25).finish(Finish::Leaf));
        for _ in 0..(44.0 * (radius / leaf_size).powi(2)) as usize {
            let ray = self.any_direction();
            let normal = (ray + outward * 0.55 + self.any_direction() * 0.38).normalize();
            let along = (self.any_direction() + ray * 0.9 - up(0.5)).reject_from(normal) + ray * 0.45;
            let paint = ramp(colors, tone + ray.z * 0.3 + self.jitter(0.17));
            let lobes = 1.0 + noise(center * 5.0 + ray * 2.4) * 0.3;
            let stem = center + ray * radii * lobes * self.range(0.68, 1.0);
            self.leaf(stem, along.normalize() * leaf_size * self.range(0.8, 1.25), normal, paint);
        }
    }

    /// A blade of grass along `curve`, lighter toward its tip.
    pub fn blade(&mut self, curve: impl Fn(f32) -> Vec3, width: f32, colors: &[u32]) {
        let lean = (curve(1.0) - curve(0.0)).with_z(0.0).normalize_or(Vec3::X);
        let tone = self.jitter(0.15);
        // Two crossed ribbons, so that it is as wide from every side.
        for side in [Vec3::X, Vec3::Y] {
            for start in spaced(0.0, 0.75, 4) {
                let edge = |t: f32, sign: f32| curve(t) + side * sign * width * 0.5 * (1.0 - t * t * 0.85);
                let end = start + 0.25;
                let corners = [edge(start, -1.0), edge(start, 1.0), edge(end, 1.0), edge(end, -1.0)];
                let paint = ramp(colors, 0.05 + start * 1.15 + tone).finish(Finish::Leaf);
                self.face_lit_as(&corners, lean * 0.5 + Vec3::Z, paint);
            }
        }
    }

    /// A fern or palm leaf: `pairs` of leaflets, up to `width` long, either side of `curve`.
    pub fn frond(&mut self, curve: impl Fn(f32) -> Vec3, width: f32, pairs: usize, colors: &[u32]) {
        let (step, tone) = (0.9 / pairs as f32, self.jitter(0.14));
        for t in spaced(0.12, 1.0 - step, pairs) {
            let (stem, next) = (curve(t), curve(t + step * 1.3));
            let along = (next - stem).normalize();
            let across = along.cross(Vec3::Z).normalize_or(Vec3::X);
            let length = width * (0.35 + 0.65 * (t * 2.9).sin());
            for side in [across, -across] {
                let tip = stem + (side + along * 0.6 - up(0.35)) * length;
                let paint = ramp(colors, 0.25 + t * 0.65 + tone + self.jitter(0.08)).finish(Finish::Leaf);
                self.face_lit_as(&[stem, next, tip], Vec3::Z + side * 0.55, paint);
            }
        }
    }

    /// A limb that forks `depth` more times.
    pub fn branch(&mut self, from: Vec3, thrust: Vec3, radius: f32, depth: u32, paint: Paint) {
        let length = thrust.length();
        let (bend, end) = (from + thrust * 0.5 + self.any_direction() * length * 0.12, from + thrust);
        self.limb(&[from, bend, end], [radius, radius * 0.66], paint);
        if depth > 0 {
            let fork = self.any_direction().reject_from(thrust).normalize() * length;
            let twig = fork.cross(thrust) / length;
            for (start, spread) in [(end, fork * 0.6), (end, fork * -0.6), (bend, twig * 1.2)] {
                let thrust =
                    (thrust + spread + up(length * 0.15)).normalize() * length * self.range(0.5, 0.75);
                self.branch(start, thrust, (radius * 0.58).max(0.014), depth - 1, paint);
            }
        }
    }
}
