//! Roofs, laid shingle by shingle or straw by straw.

use super::walls::{Patch, panel, patches};
use crate::model::{Model, SIDES, circle, heading, spaced, up};
use crate::paint::{Paint, noise, paint, ramp};
use crate::palette::*;
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::{PI, TAU};

#[derive(Clone, Copy)]
pub enum Roofing {
    Shingles(Paint),
    Thatch,
}

pub const CLAY_TILES: Roofing = Roofing::Shingles(paint(0xb3623f).mottled(0.06));
pub const SLATES: Roofing = Roofing::Shingles(paint(0x586f8e).mottled(0.06));
pub const GREEN_TILES: Roofing = Roofing::Shingles(paint(0x4f8078).mottled(0.06));
pub const SHAKES: Roofing = Roofing::Shingles(paint(0x94704e).mottled(0.08).covered(MOSS, 0.46));

impl Roofing {
    fn ridge(self) -> Paint {
        match self {
            Self::Shingles(paint) => paint.times(1.08),
            Self::Thatch => ramp(STRAW, 0.45).mottled(0.2),
        }
    }
}

impl Model {
    pub fn roofing(&mut self, shell: impl Fn(f32, f32) -> Vec3, roofing: Roofing) {
        match roofing {
            Roofing::Shingles(paint) => self.shingles(shell, paint),
            Roofing::Thatch => self.thatch(shell),
        }
    }

    fn shingles(&mut self, shell: impl Fn(f32, f32) -> Vec3, paint: Paint) {
        self.surface([24, 8], &shell, paint.times(0.55));
        for Patch { corners: [a, b, c, d], normal } in patches(self, &shell, Vec2::new(0.23, 0.21)) {
            let (down, gap) = ((d - a).normalize(), (c - d).normalize() * 0.008);
            let lip = normal * self.range(0.035, 0.055) + down * self.range(0.02, 0.06);
            let (left, right, round) = (d + lip + gap, c + lip - gap, (c - d) * 0.2 + down * 0.04);
            let outline = [
                a + gap,
                b - gap,
                right - down * 0.04,
                right - (c - d) * 0.2,
                left - down * 0.04 + round,
                left - down * 0.04,
            ];
            let weathered = self.varied(paint, 0.13).times(1.0 + noise(a * 1.3) * 0.16);
            self.face_lit_as(&outline.map(|corner| corner + normal * 0.012), normal, weathered);
            self.face_lit_as(&[left, right, c, d], down, weathered.times(0.72));
        }
    }

    fn thatch(&mut self, shell: impl Fn(f32, f32) -> Vec3) {
        self.surface([32, 8], &shell, ramp(STRAW, 0.15));
        for Patch { corners: [a, b, c, d], normal } in patches(self, &shell, Vec2::new(0.035, 0.33)) {
            let lip = normal * self.range(0.05, 0.085) + (d - a) * self.range(0.05, 0.4);
            let tone = 0.52 + noise(a * 1.6) * 0.24 + self.jitter(0.17);
            let (left, right) = (d + lip, c + lip);
            self.face_lit_as(&[a + normal * 0.02, b + normal * 0.02, right, left], normal, ramp(STRAW, tone));
            self.face_lit_as(
                &[left, right, c - normal * 0.06, d - normal * 0.06],
                d - a,
                ramp(STRAW, tone - 0.3),
            );
        }
    }

    /// Two slopes over a box of `size` whose top is at z = 0, with the ridge along y.
    pub fn gabled_roof(&mut self, size: Vec2, rise: f32, overhang: f32, roofing: Roofing) {
        let (reach, length) = (size.x / 2.0 + overhang, size.y + overhang * 1.7);
        let fall = rise * reach / (size.x / 2.0);
        // Flared eaves and a sagging ridge make it look lived under.
        let slope = move |u: f32, v: f32| {
            let sag = (u * PI).sin() * (1.0 - v) * 0.02 * length + (v * PI).sin() * 0.05 * fall;
            vec3(v * reach, (u - 0.5) * length, rise + 0.16 - fall * v - sag)
        };
        let ridge = roofing.ridge();
        for yaw in [0.0, PI] {
            self.placed(Vec3::ZERO, yaw, |m| {
                m.roofing(slope, roofing);
                for (u, v) in [0.0, 1.0].into_iter().flat_map(|u| spaced(0.0, 0.8, 5).map(move |v| (u, v))) {
                    let ends = [slope(u, v) - up(0.04), slope(u, v + 0.21) - up(0.04)];
                    match roofing {
                        Roofing::Shingles(_) => m.beam(ends[0], ends[1], 0.1, WOOD.times(0.8)),
                        Roofing::Thatch => m.limb(&ends, [0.12; 2], ridge),
                    }
                }
            });
        }
        let caps = (length / 0.25) as usize;
        for u in (0..caps).map(|i| i as f32 / caps as f32) {
            self.rod(
                slope(u, 0.0),
                slope(u + 1.05 / caps as f32, 0.0),
                [0.075, 0.095],
                self.varied(ridge, 0.08),
            );
        }
    }

    /// A plump thatch that slopes on all sides, over a box of `size` whose top is at z = 0.
    pub fn hipped_thatch(&mut self, size: Vec2, rise: f32) {
        let ridge = (size.y - size.x) / 2.0 + 0.45;
        let shell = |u: f32, v: f32| {
            let ray = heading(u * TAU);
            let rounded = ray / (ray.x.powi(8) + ray.y.powi(8)).powf(0.125);
            let (top, eave) = (vec3(0.04, ridge, 0.0), (size / 2.0 + 0.3).extend(0.0));
            rounded * top.lerp(eave, v) + up(rise * (1.0 - v * (0.8 + v * 0.2)))
        };
        self.thatch(shell);
        let ends = SIDES.map(|side| vec3(0.0, side * ridge, rise));
        self.limb(&ends, [0.15; 2], ramp(STRAW, 0.45).mottled(0.15));
        for y in spaced(-ridge, ridge - 0.04, 5) {
            self.rod(vec3(0.0, y, rise), vec3(0.0, y + 0.04, rise), [0.16; 2], TIMBER);
        }
    }

    /// Four slopes that meet in a point, over a square whose top is at z = 0. `flare` in 0..1 hollows them.
    pub fn pyramid_roof(&mut self, width: f32, rise: f32, flare: f32, tiles: Roofing) {
        let slope = move |u: f32, v: f32| {
            let reach = (0.01 + v * (0.99 - flare + v * flare)) * width;
            vec3(reach / 2.0, (u - 0.5) * reach, rise * (1.0 - v))
        };
        let hip: Vec<_> =
            spaced(0.0, 1.0, (width * 4.0) as usize).map(|v| slope(0.0, v) + up(0.03)).collect();
        for yaw in circle(4) {
            self.placed(Vec3::ZERO, yaw, |m| {
                m.roofing(slope, tiles);
                for ends in hip.windows(2) {
                    m.rod(ends[0], ends[1], [0.05, 0.065], m.varied(tiles.ridge(), 0.08));
                }
            });
        }
    }

    /// A pointed roof with a finial, over a round wall whose top is at z = 0.
    pub fn spire(&mut self, radius: f32, rise: f32, roofing: Roofing) {
        self.roofing(
            |u, v| heading(u * TAU) * radius * (0.02 + v * (0.68 + v * 0.3)) + up(rise * (1.0 - v)),
            roofing,
        );
        self.lathe(up(rise), &[(0.13, -0.18), (0.03, 0.08), (0.02, 0.25)], IRON);
        self.ball(up(rise + 0.25), 0.06, GOLD);
    }

    /// A small flag that flies from `hoist`.
    pub fn pennant(&mut self, hoist: Vec3) {
        let cloth =
            |u: f32, v: f32| vec3(u * 0.55 + (u * 7.0).sin() * 0.06, u * 0.3, (v - 0.5) * 0.28 * (1.0 - u));
        self.surface([10, 1], |u, v| hoist + cloth(u, v), RED);
    }

    pub fn chimney(&mut self, base: Vec3, height: f32) {
        self.placed(base, 0.0, |m| {
            m.each_wall(Vec2::splat(0.42), |m, _, width| m.masonry(panel([width; 2], height), STONE));
            m.block(up(height), vec3(0.56, 0.56, 0.08), STONE);
            m.lathe(up(height), &[(0.13, 0.0), (0.11, 0.28), (0.08, 0.28)], paint(0xb8683f));
            m.disc(up(height + 0.26), 0.1, SOOT);
        });
    }
}
