//! The simple solids that models are built from. Winding never matters: every face has two sides.

use crate::model::{Model, circle, heading, spaced, up};
use crate::paint::Paint;
use glam::{Vec3, vec3};
use std::f32::consts::{PI, TAU};

/// Enough segments that a circle of this radius looks round.
fn segments(radius: f32) -> usize {
    (5.0 + radius * 45.0).min(28.0) as usize
}

/// The unit sphere, with `u` around it and `v` from top to bottom.
pub fn sphere(u: f32, v: f32) -> Vec3 {
    heading(u * TAU) * (v * PI).sin() + up((v * PI).cos())
}

impl Model {
    /// A flat convex polygon.
    pub fn face(&mut self, corners: &[Vec3], paint: Paint) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        self.face_lit_as(corners, normal, paint);
    }

    /// A polygon that is shaded as if it faced `normal`.
    pub fn face_lit_as(&mut self, corners: &[Vec3], normal: Vec3, paint: Paint) {
        for pair in corners[1..].windows(2) {
            self.triangle([corners[0], pair[0], pair[1]], [normal; 3], paint);
        }
    }

    /// The solid between two polygons with the same number of corners.
    pub fn prism(&mut self, near: &[Vec3], far: &[Vec3], paint: Paint) {
        self.face(near, paint);
        self.face(far, paint);
        for i in 0..near.len() {
            let next = (i + 1) % near.len();
            self.face(&[near[i], near[next], far[next], far[i]], paint);
        }
    }

    /// A box standing on `base`.
    pub fn block(&mut self, base: Vec3, size: Vec3, paint: Paint) {
        self.bar(base, base + up(size.z), [Vec3::X * size.x, Vec3::Y * size.y], paint);
    }

    /// A box from `from` to `to`, whose cross-section has the two `edges`.
    pub fn bar(&mut self, from: Vec3, to: Vec3, edges: [Vec3; 2], paint: Paint) {
        let [a, b] = edges.map(|edge| edge / 2.0);
        let section = [a + b, a - b, -a - b, b - a];
        self.prism(&section.map(|corner| from + corner), &section.map(|corner| to + corner), paint);
    }

    /// A squared timber.
    pub fn beam(&mut self, from: Vec3, to: Vec3, width: f32, paint: Paint) {
        let along = (to - from).normalize();
        let across = along.cross(Vec3::Z).normalize_or(Vec3::X);
        self.bar(from, to, [across * width, across.cross(along) * width], paint);
    }

    /// A smooth surface over `u` and `v` in 0..1.
    pub fn surface(&mut self, [columns, rows]: [usize; 2], shape: impl Fn(f32, f32) -> Vec3, paint: Paint) {
        let vertex = |u: f32, v: f32| {
            // Poles have no tangents, so the normal is measured just inside the edge.
            let inner = v.clamp(0.01, 0.99);
            let across = shape(u + 0.004, inner) - shape(u - 0.004, inner);
            let down = shape(u, inner + 0.004) - shape(u, inner - 0.004);
            (shape(u, v), (down * 100.0).cross(across * 100.0))
        };
        let grid: Vec<Vec<_>> = spaced(0.0, 1.0, rows + 1)
            .map(|v| spaced(0.0, 1.0, columns + 1).map(|u| vertex(u, v)).collect())
            .collect();
        for pair in grid.windows(2) {
            for (a, b) in pair[0].windows(2).zip(pair[1].windows(2)) {
                for half in [[a[0], a[1], b[1]], [a[0], b[1], b[0]]] {
                    self.triangle(half.map(|vertex| vertex.0), half.map(|vertex| vertex.1), paint);
                }
            }
        }
    }

    pub fn egg(&mut self, center: Vec3, radii: Vec3, paint: Paint) {
        let around = segments(radii.max_element());
        self.surface([around, around / 2 + 1], |u, v| center + sphere(u, v) * radii, paint);
    }

    pub fn ball(&mut self, center: Vec3, radius: f32, paint: Paint) {
        self.egg(center, Vec3::splat(radius), paint);
    }

    /// A turned shape: `profile` lists (radius, height) above `base`.
    pub fn lathe(&mut self, base: Vec3, profile: &[(f32, f32)], paint: Paint) {
        let around = segments(profile.iter().fold(0.0, |widest, ring| ring.0.max(widest)));
        for pair in profile.windows(2) {
            let ring = |i: usize, u: f32| base + heading(u * TAU) * pair[i].0 + up(pair[i].1);
            self.surface([around, 1], |u, v| ring(0, u).lerp(ring(1, u), v), paint);
        }
    }

    pub fn disc(&mut self, center: Vec3, radius: f32, paint: Paint) {
        let rim: Vec<_> = circle(segments(radius)).map(|angle| center + heading(angle) * radius).collect();
        self.face(&rim, paint);
    }

    /// A tapered cylinder with flat ends.
    pub fn rod(&mut self, from: Vec3, to: Vec3, [first, last]: [f32; 2], paint: Paint) {
        let length = from.distance(to);
        let profile = [(0.0, 0.0), (first, 0.0), (last, length), (0.0, length)];
        self.aimed(from, to - from, |m| m.lathe(Vec3::ZERO, &profile, paint));
    }

    /// A tapered tube through `joints`, rounded at each.
    pub fn limb(&mut self, joints: &[Vec3], [first, last]: [f32; 2], paint: Paint) {
        let radii: Vec<_> = spaced(first, last, joints.len()).collect();
        for (i, &joint) in joints.iter().enumerate() {
            self.ball(joint, radii[i], paint);
            if i > 0 {
                self.rod(joints[i - 1], joint, [radii[i - 1], radii[i]], paint);
            }
        }
    }

    /// An ellipsoid with random facets struck off it.
    pub fn stone(&mut self, center: Vec3, radii: Vec3, paint: Paint) {
        let mut cuts = vec![(Vec3::Z + self.in_disc(0.25), 0.74)];
        for (count, rise) in [(6, 0.1), (5, 0.9), (4, -0.8)] {
            let turn = self.any_angle();
            cuts.extend(circle(count).map(|angle| {
                let normal = heading(turn + angle + self.jitter(0.35)) + up(rise + self.jitter(0.25));
                (normal.normalize(), self.range(0.68, 0.92))
            }));
        }
        let shape = |u, v| {
            let ray = sphere(u, v);
            let reach = cuts.iter().map(|(normal, offset)| offset / ray.dot(*normal).max(0.01));
            center + ray * radii * reach.fold(1.25, f32::min)
        };
        let around = (6.0 + radii.max_element() * 90.0).min(64.0) as usize;
        self.surface([around, around / 2 + 1], shape, paint);
    }

    /// A flat-topped, round-shouldered lump, such as a cobble or a sack.
    pub fn cushion(&mut self, center: Vec3, radii: Vec3, paint: Paint) {
        let squared = |p: Vec3| p / vec3(p.x.powi(4), p.y.powi(4), p.z.powi(4)).element_sum().powf(0.25);
        self.surface([12, 8], |u, v| center + squared(sphere(u, v)) * radii, paint);
    }
}
