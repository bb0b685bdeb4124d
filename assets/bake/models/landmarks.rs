//! Stonework that marks a place: tower, windmill, well, fountain and gate.

use super::foliage::arc;
use super::roofs::{CLAY_TILES, SHAKES, SLATES};
use super::scenery;
use super::walls::{drum, panel};
use crate::entry::{Entry, Footprint, Footprint::*, Group};
use crate::model::{Model, SIDES, circle, heading, spaced, up};
use crate::paint::{Finish, paint, ramp};
use crate::palette::*;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_8, PI, TAU};

/// From the middle of the arch to the middle of a pier.
const ARCH_REACH: f32 = 1.5;

pub fn entries() -> Vec<Entry> {
    vec![
        scenery("tower", tower),
        scenery("windmill", windmill),
        scenery("well", well),
        scenery("fountain", fountain).animated(),
        scenery("arch_left", |m| half_arch(m, 1.0)),
        scenery("arch_right", |m| half_arch(m, -1.0)),
    ]
}

pub fn arch() -> Group {
    let parts = [("arch_left", -ARCH_REACH), ("arch_right", ARCH_REACH)];
    Group { name: "arch".into(), parts: parts.map(|(name, y)| (name.into(), [0.0, y, 0.0])).into() }
}

/// A door with a lantern, and windows at each (angle, height), in a round wall of `radius_at` a height.
fn round_wall_openings(m: &mut Model, radius_at: impl Fn(f32) -> f32, windows: &[(f32, f32)]) {
    m.placed(Vec3::X * (radius_at(0.0) - 0.03), 0.0, |m| m.door(WOOD));
    m.placed(heading(0.55) * radius_at(1.2), 0.55, |m| m.wall_lantern(0.0, 1.05));
    m.placed(heading(3.6) * (radius_at(0.0) - 0.08), 3.6, |m| m.ivy(1.7));
    for &(angle, z) in windows {
        m.placed(heading(angle) * radius_at(z), angle, |m| m.window(up(z), None));
    }
}

fn tower(m: &mut Model) -> Footprint {
    m.masonry(drum((1.1, 3.7), (1.25, 0.0)), STONE);
    m.masonry(drum((1.35, 4.8), (1.35, 3.7)), STONE.times(1.1));
    for angle in circle(18) {
        m.placed(heading(angle) * 1.22 + up(3.58), angle, |m| {
            m.cushion(Vec3::ZERO, vec3(0.16, 0.09, 0.16), STONE)
        });
    }
    round_wall_openings(m, |z| 1.25 - z * 0.04, &[(0.0, 2.2), (1.6, 1.3), (3.1, 2.3), (4.7, 1.6)]);
    for angle in circle(8) {
        m.placed(heading(angle) * 1.35, angle, |m| m.window(up(3.98), None));
    }
    m.placed(up(4.78), 0.0, |m| m.spire(1.58, 2.0, SLATES));
    m.rod(up(6.9), up(7.5), [0.025; 2], IRON);
    m.pennant(up(7.35));
    Circle(1.28)
}

fn windmill(m: &mut Model) -> Footprint {
    let radius_at = |z: f32| 1.3 - z * 0.12;
    m.masonry(drum((radius_at(1.3), 1.3), (1.3, 0.0)), STONE);
    m.surface([32, 1], drum((radius_at(3.4), 3.4), (radius_at(1.3), 1.3)), PLASTER);
    for z in [1.3, 2.5, 3.3] {
        m.rod(up(z), up(z + 0.1), [radius_at(z) + 0.04; 2], TIMBER);
    }
    for out in circle(8).map(|angle| heading(angle + FRAC_PI_8)) {
        m.beam(out * radius_at(1.3) + up(1.3), out * radius_at(3.4) + up(3.4), 0.08, TIMBER);
    }
    round_wall_openings(m, radius_at, &[(FRAC_PI_2, 1.7), (PI, 1.7), (-FRAC_PI_2, 1.7)]);
    m.placed(up(3.35), 0.0, |m| m.spire(1.15, 1.3, CLAY_TILES));
    let hub = vec3(1.3, 0.0, 3.5);
    m.rod(up(3.5), hub + Vec3::X * 0.14, [0.13; 2], TIMBER);
    m.aimed(hub, Vec3::X, |m| circle(4).for_each(|angle| m.placed(Vec3::ZERO, angle + 0.6, sail)));
    Circle(1.32)
}

fn sail(m: &mut Model) {
    m.beam(Vec3::ZERO, Vec3::X * 2.15, 0.09, TIMBER);
    m.surface([4, 4], |u, v| vec3(0.5 + u * 1.6, 0.04 + v * 0.5, -0.02 - (v * PI).sin() * 0.03), CREAM);
    m.beam(vec3(0.5, 0.55, 0.0), vec3(2.1, 0.55, 0.0), 0.04, WOOD);
    for x in spaced(0.5, 2.1, 6) {
        m.beam(vec3(x, -0.12, 0.0), vec3(x, 0.58, 0.0), 0.035, WOOD);
    }
}

/// A low round wall with coping stones.
fn basin(m: &mut Model, radius: f32, height: f32) {
    m.masonry(drum((radius, height), (radius, 0.0)), STONE);
    m.lathe(Vec3::ZERO, &[(radius - 0.16, 0.0), (radius - 0.16, height)], STONE.times(0.7));
    for angle in circle((radius * 19.0) as usize) {
        let stone = m.varied(STONE.times(1.12), 0.08);
        m.placed(heading(angle) * (radius - 0.07) + up(height), angle, |m| {
            m.cushion(Vec3::ZERO, vec3(0.13, 0.165, 0.06), stone)
        });
    }
}

fn well(m: &mut Model) -> Footprint {
    basin(m, 0.52, 0.45);
    m.disc(up(0.2), 0.4, paint(0x2c5470));
    for side in SIDES {
        m.beam(vec3(0.0, side * 0.48, 0.4), vec3(0.0, side * 0.48, 1.65), 0.09, TIMBER);
    }
    m.rod(vec3(0.0, -0.62, 1.08), vec3(0.0, 0.62, 1.08), [0.045; 2], WOOD);
    m.rod(vec3(0.0, -0.12, 1.08), vec3(0.0, 0.12, 1.08), [0.08; 2], PALE_WOOD);
    m.rod(up(0.8), up(1.08), [0.016; 2], PALE_WOOD);
    m.rod(up(0.62), up(0.8), [0.08, 0.11], WOOD);
    m.placed(up(1.4), 0.0, |m| m.gabled_roof(vec2(0.7, 1.0), 0.3, 0.12, SHAKES));
    Circle(0.58)
}

fn fountain(m: &mut Model) -> Footprint {
    let (water, marble) = (&[0x3f92b8, 0x6cc0d8, 0xe4f8fc], STONE.times(1.18));
    let flow = m.pose.phase / TAU;
    basin(m, 1.25, 0.34);
    for radius in spaced(1.1, 0.2, 19) {
        let ripple = ((radius * 3.0 - flow) * TAU).sin();
        m.disc(up(0.27 - radius * 0.01), radius, ramp(water, 0.3 + ripple * 0.14).mottled(0.1));
    }
    let stem = [
        (0.32, 0.2),
        (0.28, 0.4),
        (0.14, 0.5),
        (0.12, 0.8),
        (0.45, 0.95),
        (0.55, 1.08),
        (0.47, 1.08),
        (0.45, 1.0),
    ];
    m.lathe(Vec3::ZERO, &stem, marble);
    m.disc(up(1.05), 0.47, ramp(water, 0.4).mottled(0.15));
    m.lathe(Vec3::ZERO, &[(0.12, 1.0), (0.07, 1.35), (0.21, 1.48), (0.0, 1.48)], marble);
    for angle in circle(6) {
        let out = heading(angle + 0.2);
        for jet in [
            arc(out * 0.53 + up(1.07), out * 0.36 + up(0.15), 0.95),
            arc(up(1.5), out * 0.38 + up(1.4), 1.85),
        ] {
            for t in spaced(0.0, 1.0, 24) {
                let pulse = ((t * 3.0 - flow) * TAU + angle * 2.0).sin();
                m.ball(jet(t), 0.02 + pulse * 0.009, ramp(water, 0.75 + pulse * 0.25).finish(Finish::Leaf));
            }
            for _ in 0..7 {
                let drop =
                    arc(jet(1.0), m.in_disc(0.17) + up(0.35), 0.35)((m.range(0.0, 1.0) + flow).fract());
                m.ball(drop, 0.022, ramp(water, 1.0).finish(Finish::Leaf));
            }
        }
    }
    Circle(1.3)
}

/// A pier, and the half of the span that leans from it toward `inward` y.
fn half_arch(m: &mut Model, inward: f32) -> Footprint {
    let (pier, height, spring) = (0.7, 2.5, 1.55);
    m.each_wall(Vec2::splat(pier), |m, _, width| m.masonry(panel([width; 2], height), STONE));
    m.block(up(height), vec3(0.88, 0.88, 0.12), STONE.times(1.1));
    m.lathe(up(height + 0.12), &[(0.3, 0.0), (0.1, 0.14)], STONE);
    m.lantern(up(height + 0.28), 4.5);
    let opening = ARCH_REACH - pier / 2.0;
    let on_ring = |angle: f32, out: f32, x: f32| {
        vec3(x, inward * (ARCH_REACH - angle.cos() * (opening + out)), spring + angle.sin() * (opening + out))
    };
    let step = FRAC_PI_2 / 7.0;
    for start in spaced(0.0, FRAC_PI_2 - step, 7) {
        let (depth, thick) = (m.range(0.24, 0.28), m.range(0.36, 0.42));
        let joint = |angle| {
            [(0.0, -depth), (0.0, depth), (thick, depth), (thick, -depth)]
                .map(|(out, x)| on_ring(angle, out, x))
        };
        m.prism(&joint(start + 0.014), &joint(start + step), m.varied(STONE.times(1.1), 0.12));
    }
    for yaw in [0.0, PI] {
        m.placed(heading(yaw) * 0.41 + up(2.25), yaw, |m| m.hanging(0.42, 1.0, RED));
    }
    Rectangle(pier, pier)
}
