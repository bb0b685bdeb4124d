//! Walls and what is set in them. A wall is built in the plane x = 0, facing +x and running along y.
//!
//! Masonry and roofing are laid piece by piece on a "shell": a function of `u` (0..1, toward +y or
//! around) and `v` (0..1, downward).

use crate::model::{Model, SIDES, heading, spaced, up};
use crate::paint::{Finish, Paint, paint, ramp};
use crate::palette::*;
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

pub const HEARTH_LIGHT: Vec3 = vec3(1.0, 0.7, 0.35);

/// One stone or shingle's share of a shell: top left, top right, bottom right, bottom left.
pub struct Patch {
    pub corners: [Vec3; 4],
    pub normal: Vec3,
}

/// Divides a shell into staggered courses of pieces about `size` (wide, tall).
pub fn patches(m: &Model, shell: &impl Fn(f32, f32) -> Vec3, size: Vec2) -> Vec<Patch> {
    let rows = (shell(0.5, 0.0).distance(shell(0.5, 1.0)) / size.y).round().max(1.0);
    let mut patches = Vec::new();
    for row in 0..rows as usize {
        let (top, bottom) = (row as f32 / rows, (row + 1) as f32 / rows);
        let length: f32 =
            spaced(0.0, 0.95, 20).map(|u| shell(u, bottom).distance(shell(u + 0.05, bottom))).sum();
        let count = (length / size.x).round().max(1.0);
        let inner =
            (0..count as usize).map(|i| (i as f32 + 0.3 + (row % 2) as f32 * 0.45 + m.jitter(0.16)) / count);
        let joints: Vec<_> = [0.0].into_iter().chain(inner).chain([1.0]).collect();
        for pair in joints.windows(2) {
            let corners =
                [shell(pair[0], top), shell(pair[1], top), shell(pair[1], bottom), shell(pair[0], bottom)];
            let normal = (corners[3] - corners[1]).cross(corners[2] - corners[0]).normalize_or(Vec3::Z);
            patches.push(Patch { corners, normal });
        }
    }
    patches
}

/// The shell of a round wall or roof between two (radius, height) rings.
pub fn drum(top: (f32, f32), bottom: (f32, f32)) -> impl Fn(f32, f32) -> Vec3 + Copy {
    move |u, v| (heading(u * TAU) * top.0 + up(top.1)).lerp(heading(u * TAU) * bottom.0 + up(bottom.1), v)
}

/// The shell of a flat wall that is `widths` wide at its top and at its foot.
pub fn panel(widths: [f32; 2], height: f32) -> impl Fn(f32, f32) -> Vec3 + Copy {
    move |u, v| vec3(0.0, (u - 0.5) * (widths[0] + (widths[1] - widths[0]) * v), height * (1.0 - v))
}

impl Model {
    /// Calls `build` in the frame of each wall of a box, with its number (0 is the front) and its width.
    pub fn each_wall(&mut self, size: Vec2, build: impl Fn(&mut Self, usize, f32)) {
        for side in 0..4 {
            let angle = side as f32 * FRAC_PI_2;
            self.placed(heading(angle) * size[side % 2] / 2.0, angle, |m| build(m, side, size[1 - side % 2]));
        }
    }

    pub fn masonry(&mut self, shell: impl Fn(f32, f32) -> Vec3, stone: Paint) {
        self.surface([24, 2], &shell, stone.times(0.66));
        for Patch { corners, normal } in patches(self, &shell, Vec2::new(0.34, 0.19)) {
            let center = corners.iter().sum::<Vec3>() / 4.0;
            let inset = |by: f32| corners.map(|corner| corner.move_towards(center, by));
            let proud = normal * self.range(0.018, 0.036);
            self.prism(&inset(0.012), &inset(0.04).map(|corner| corner + proud), self.varied(stone, 0.13));
        }
    }

    /// Upright boards.
    pub fn boarding(&mut self, width: f32, height: f32, wood: Paint) {
        let count = (width / 0.17).round();
        self.block(Vec3::ZERO, vec3(0.01, width, height), wood.times(0.55));
        for y in spaced(-0.5, 0.5, count as usize).map(|share| share * (width - width / count)) {
            self.block(Vec3::Y * y, vec3(0.05, width / count - 0.022, height), self.varied(wood, 0.09));
        }
    }

    /// A timber lying on the wall between two (y, z) points.
    pub fn stud(&mut self, from: (f32, f32), to: (f32, f32), wood: Paint) {
        let depth = self.range(0.0, 0.012);
        self.beam(vec3(depth, from.0, from.1), vec3(depth, to.0, to.1), 0.095, self.varied(wood, 0.08));
    }

    /// A leaded window whose sill is at `sill`.
    pub fn window(&mut self, sill: Vec3, shutters: Option<Paint>) {
        let (width, height) = (0.42, 0.5);
        self.placed(sill + Vec3::X * 0.03, 0.0, |m| {
            m.block(up(-0.04), vec3(0.05, width + 0.1, height + 0.09), TIMBER);
            for (z, glass) in
                [(0.0, paint(0x8fb9cc).glowing(0xffd27a)), (0.5, paint(0x587fa6).glowing(0xffab48))]
            {
                m.block(up(z * height), vec3(0.06, width, height / 2.0), glass.finish(Finish::Metal));
            }
            m.block(Vec3::ZERO, vec3(0.075, 0.035, height), PALE_WOOD);
            m.block(up(height / 2.0 - 0.015), vec3(0.075, width, 0.035), PALE_WOOD);
            m.block(up(-0.07), vec3(0.18, width + 0.16, 0.05), WOOD);
            let Some(shutter) = shutters else { return };
            for side in SIDES {
                m.block(
                    vec3(0.02, side * (width / 2.0 + 0.12), 0.0),
                    vec3(0.07, 0.16, height + 0.02),
                    shutter,
                );
            }
            m.flower_box(vec3(0.1, 0.0, -0.2));
        });
    }

    pub fn flower_box(&mut self, base: Vec3) {
        self.block(base, vec3(0.16, 0.54, 0.12), WOOD);
        let bloom = self.any_of(&[RED, PINK, YELLOW]);
        for y in spaced(-0.22, 0.22, 6) {
            self.ball(base + vec3(0.03, y, 0.13), 0.065, ramp(LEAVES, self.range(0.3, 0.8)));
            self.ball(base + vec3(0.07, y, 0.18) + self.any_direction() * 0.035, 0.034, bloom.times(1.15));
        }
    }

    /// A round-headed door in a stone surround.
    pub fn door(&mut self, wood: Paint) {
        let (half, spring) = (0.3, 0.92);
        let head = |angle: f32, radius: f32| vec3(0.0, angle.cos() * radius, spring + angle.sin() * radius);
        self.placed(Vec3::X * 0.05, 0.0, |m| {
            m.boarding(half * 2.0, spring + 0.1, wood);
            m.rod(up(spring), vec3(0.02, 0.0, spring), [half; 2], wood);
            let jambs = SIDES
                .into_iter()
                .flat_map(|side| spaced(0.1, 0.78, 5).map(move |z| vec3(0.0, side * (half + 0.06), z)));
            for stone in spaced(0.0, PI, 8).map(|angle| head(angle, half + 0.06)).chain(jambs) {
                m.cushion(stone, vec3(0.07, 0.08, 0.09), m.varied(STONE.times(1.12), 0.1));
            }
            for z in [0.28, 0.82] {
                m.block(vec3(0.0, -0.08, z), vec3(0.07, 0.42, 0.04), IRON);
            }
            m.ball(vec3(0.05, 0.18, 0.57), 0.032, GOLD);
            m.cushion(vec3(0.1, 0.0, 0.02), vec3(0.17, 0.42, 0.06), STONE);
        });
    }

    /// A lantern standing on `base`, with its light.
    pub fn lantern(&mut self, base: Vec3, reach: f32) {
        self.lathe(base, &[(0.0, -0.03), (0.07, 0.0), (0.07, 0.02)], IRON);
        self.lathe(base, &[(0.06, 0.02), (0.09, 0.2)], LAMPLIGHT);
        self.lathe(base, &[(0.115, 0.2), (0.03, 0.28), (0.0, 0.34)], IRON);
        self.light(base + up(0.1), HEARTH_LIGHT, reach);
    }

    pub fn wall_lantern(&mut self, y: f32, z: f32) {
        self.beam(vec3(0.0, y, z + 0.34), vec3(0.3, y, z + 0.34), 0.035, IRON);
        self.lantern(vec3(0.27, y, z), 4.0);
    }

    /// Ivy climbing from the foot of the wall.
    pub fn ivy(&mut self, height: f32) {
        for _ in 0..(height * 130.0) as usize {
            let rise = self.range(0.0, 1.0).powf(1.4);
            let stem = vec3(
                self.range(0.06, 0.12),
                (rise * 7.0).sin() * 0.1 + self.jitter(0.34 - rise * 0.24),
                rise * height + 0.08,
            );
            let along = vec3(0.04, self.jitter(0.1), -0.09);
            self.leaf(stem, along, vec3(1.0, self.jitter(0.5), 0.7), ramp(LEAVES, self.range(0.25, 0.85)));
        }
    }
}
