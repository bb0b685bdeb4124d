//! A model under construction: triangles, lights, a current transform and its own dice.
//!
//! Units are tiles on all three axes, z is up, and the front is +x.

use crate::paint::Paint;
use glam::{Affine3A, Quat, Vec3, vec3};
use std::cell::RefCell;
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [Vec3; 3],
    pub normals: [Vec3; 3],
    pub paint: Paint,
    /// False for surroundings, which only shade what is seen.
    pub seen: bool,
}

pub struct Light {
    pub at: Vec3,
    pub color: Vec3,
    pub radius: f32,
}

/// The moment of an animation that a model is built for.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// Radians through the cycle.
    pub phase: f32,
    pub walking: bool,
}

pub struct Model {
    pub triangles: Vec<Triangle>,
    pub lights: Vec<Light>,
    pub variant: usize,
    pub pose: Pose,
    transform: Affine3A,
    dice: RefCell<fastrand::Rng>,
}

/// The horizontal unit vector `angle` radians from +x toward +y.
pub fn heading(angle: f32) -> Vec3 {
    vec3(angle.cos(), angle.sin(), 0.0)
}

pub fn up(height: f32) -> Vec3 {
    Vec3::Z * height
}

/// `count` evenly spaced values from `first` to `last`.
pub fn spaced(first: f32, last: f32, count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |i| first + (last - first) * i as f32 / (count.max(2) - 1) as f32)
}

/// `count` evenly spaced angles of a full turn.
pub fn circle(count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |i| TAU * i as f32 / count as f32)
}

/// Left and right, as the sign of y.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

impl Model {
    /// The dice are seeded by `name`, so that every frame of an animation rolls the same.
    pub fn new(name: &str, variant: usize, pose: Pose) -> Self {
        let seed = name.bytes().fold(7_u64, |seed, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
        let dice = RefCell::new(fastrand::Rng::with_seed(seed));
        Self { triangles: Vec::new(), lights: Vec::new(), variant, pose, transform: Affine3A::IDENTITY, dice }
    }

    pub fn transformed(&mut self, transform: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer * transform;
        build(self);
        self.transform = outer;
    }

    /// Builds with the origin at `at`, turned by `yaw` about z.
    pub fn placed(&mut self, at: Vec3, yaw: f32, build: impl FnOnce(&mut Self)) {
        self.transformed(Affine3A::from_rotation_translation(Quat::from_rotation_z(yaw), at), build);
    }

    /// Builds with the origin at `at`, nose down by `pitch`.
    pub fn pitched(&mut self, at: Vec3, pitch: f32, build: impl FnOnce(&mut Self)) {
        self.transformed(Affine3A::from_rotation_translation(Quat::from_rotation_y(pitch), at), build);
    }

    /// Builds with the origin at `at` and z along `axis`.
    pub fn aimed(&mut self, at: Vec3, axis: Vec3, build: impl FnOnce(&mut Self)) {
        let rotation = Quat::from_rotation_arc(Vec3::Z, axis.normalize());
        self.transformed(Affine3A::from_rotation_translation(rotation, at), build);
    }

    pub fn scaled(&mut self, scale: f32, build: impl FnOnce(&mut Self)) {
        self.transformed(Affine3A::from_scale(Vec3::splat(scale)), build);
    }

    /// Builds surroundings: they cast shade, but are not in the picture.
    pub fn unseen(&mut self, build: impl FnOnce(&mut Self)) {
        let first = self.triangles.len();
        build(self);
        self.triangles[first..].iter_mut().for_each(|triangle| triangle.seen = false);
    }

    pub fn triangle(&mut self, corners: [Vec3; 3], normals: [Vec3; 3], paint: Paint) {
        let corners = corners.map(|corner| self.transform.transform_point3(corner));
        let normals = normals.map(|normal| self.transform.transform_vector3(normal).normalize_or(Vec3::Z));
        self.triangles.push(Triangle { corners, normals, paint, seen: true });
    }

    pub fn light(&mut self, at: Vec3, color: Vec3, radius: f32) {
        self.lights.push(Light { at: self.transform.transform_point3(at), color, radius });
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.triangles.iter().flat_map(|triangle| triangle.corners)
    }

    /// The option that belongs to this model's variant.
    pub fn by_variant<T: Copy, const N: usize>(&self, options: [T; N]) -> T {
        options[self.variant]
    }

    pub fn range(&self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.dice.borrow_mut().f32()
    }

    pub fn jitter(&self, reach: f32) -> f32 {
        self.range(-reach, reach)
    }

    pub fn any_angle(&self) -> f32 {
        self.range(0.0, TAU)
    }

    pub fn any_direction(&self) -> Vec3 {
        let z = self.jitter(1.0);
        heading(self.any_angle()) * (1.0 - z * z).sqrt() + up(z)
    }

    pub fn in_disc(&self, radius: f32) -> Vec3 {
        heading(self.any_angle()) * radius * self.range(0.0, 1.0).sqrt()
    }

    pub fn any_of<T: Copy>(&self, options: &[T]) -> T {
        options[self.dice.borrow_mut().u32(..options.len() as u32) as usize]
    }

    /// `paint`, a little lighter or darker and warmer or cooler, as no two stones are alike.
    pub fn varied(&self, mut paint: Paint, amount: f32) -> Paint {
        paint.color *= 1.0 + self.jitter(amount) + vec3(0.3, 0.0, -0.35) * self.jitter(amount);
        paint
    }
}
