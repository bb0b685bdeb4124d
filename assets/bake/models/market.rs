//! Things of cloth: stalls, tents and banners.

use super::plants::gourd;
use super::scenery;
use crate::entry::{Entry, Footprint, Footprint::*};
use crate::model::{Model, SIDES, circle, heading, spaced, up};
use crate::paint::{Finish, Paint, paint};
use crate::palette::*;
use glam::{Vec3, vec2, vec3};
use std::f32::consts::{PI, TAU};

pub fn entries() -> Vec<Entry> {
    let families = [
        scenery("stall", stall).variants(4),
        scenery("tent", |m| if m.variant == 0 { ridge_tent(m) } else { pavilion(m) }).variants(2),
        scenery("banner", banner).swaying(0.25).variants(2),
    ];
    families.into_iter().flatten().collect()
}

impl Model {
    /// A swallow-tailed cloth with a gold device, hanging from the origin and facing +x.
    pub fn hanging(&mut self, width: f32, length: f32, cloth: Paint) {
        let shape = |u: f32, v: f32| {
            let tails = 0.8 + (u - 0.5).abs() * 0.4;
            vec3((u * 8.0 + v * 3.0).sin() * 0.025 * v, (u - 0.5) * width, -v * length * tails)
        };
        self.surface([12, 6], shape, cloth);
        self.limb(&SIDES.map(|side| Vec3::Y * side * (width / 2.0 + 0.05)), [0.025; 2], GOLD);
        let device = |x: f32| {
            [(0.0, 0.4), (0.28, 0.0), (0.0, -0.4), (-0.28, 0.0)]
                .map(|(y, z)| vec3(x, y * width, z * width - length * 0.38))
        };
        self.prism(&device(-0.02), &device(0.02), YELLOW);
    }

    /// Cloth over a shell, in `count` stripes of `color` and cream.
    fn striped(&mut self, shell: impl Fn(f32, f32) -> Vec3, count: usize, color: Paint) {
        for stripe in 0..count {
            let across = |u: f32| (stripe as f32 + u) / count as f32;
            let paint = [color, CREAM][stripe % 2];
            self.surface([2, 8], |u, v| shell(across(u), v), paint);
            self.surface(
                [6, 1],
                |u, v| shell(across(u), 1.0) - up(v * (0.08 + (u * PI).sin() * 0.08)),
                paint,
            );
        }
    }
}

fn stall(m: &mut Model) -> Footprint {
    for (x, y) in SIDES.into_iter().flat_map(|x| SIDES.map(|y| (x * 0.52, y * 0.93))) {
        m.beam(vec3(x, y, 0.0), vec3(x, y, 1.6), 0.07, TIMBER);
    }
    let color = m.by_variant([RED, BLUE, GREEN, paint(0xe0a030)]);
    for yaw in [0.0, PI] {
        let slope = |u: f32, v: f32| vec3(v * 0.6, (u - 0.5) * 2.05, 1.92 - v * 0.32 - (v * PI).sin() * 0.04);
        m.placed(Vec3::ZERO, yaw, |m| m.striped(slope, 9, color));
    }
    m.placed(Vec3::X * 0.25, 0.0, |m| {
        m.each_wall(vec2(0.6, 1.8), |m, _, width| m.boarding(width, 0.48, WOOD));
        m.block(up(0.48), vec3(0.74, 1.92, 0.05), PALE_WOOD);
        for (tray, y) in spaced(-0.6, 0.6, 3).enumerate() {
            m.placed(vec3(0.04, y, 0.53), 0.0, |m| goods(m, tray));
        }
    });
    m.cushion(vec3(-0.35, 0.55, 0.18), vec3(0.17, 0.2, 0.2), PALE_WOOD);
    m.block(vec3(-0.33, -0.5, 0.0), Vec3::splat(0.36), WOOD);
    m.beam(vec3(0.52, 0.93, 1.36), vec3(0.72, 1.0, 1.36), 0.03, IRON);
    m.lantern(vec3(0.7, 1.0, 1.02), 3.5);
    Rectangle(1.2, 2.0)
}

/// One of the three displays on a counter: fruit, cloth, vegetables, or bread and pots.
fn goods(m: &mut Model, tray: usize) {
    let spots = spaced(-0.18, 0.18, 3).flat_map(|x| spaced(-0.17, 0.17, 3).map(move |y| vec3(x, y, 0.1)));
    m.block(Vec3::ZERO, vec3(0.56, 0.52, 0.07), TIMBER);
    match (m.variant, tray) {
        (1, 0 | 2) => {
            for (y, cloth) in spaced(-0.17, 0.17, 3).zip(if tray == 0 {
                [PURPLE, CREAM, TEAL]
            } else {
                [RED, YELLOW, PINK]
            }) {
                m.rod(vec3(-0.26, y, 0.14), vec3(0.3, y, 0.14), [0.085; 2], cloth);
            }
        }
        (1, _) | (3, 2) => {
            for at in spots.step_by(2) {
                let glaze = m.any_of(&[TEAL, paint(0xc47348), BLUE]).finish(Finish::Metal);
                m.lathe(at, &[(0.05, -0.03), (0.095, 0.07), (0.035, 0.17), (0.055, 0.21)], glaze);
            }
        }
        (2, 1) => spots.step_by(2).for_each(|at| gourd(m, at - up(0.03), 0.12)),
        _ => {
            let (green, bread) = (paint(0x94c255), paint(0xd49a52));
            let color = m.by_variant([
                [RED, green, ORANGE],
                [RED; 3],
                [green, green, PURPLE],
                [bread, YELLOW, bread],
            ])[tray];
            for at in spots.chain(circle(4).map(|angle| heading(angle + 0.8) * 0.12 + up(0.2))) {
                // Brightened, to show in the shade of the awning.
                m.ball(at + m.in_disc(0.02), 0.082, m.varied(color.times(1.3), 0.12));
            }
        }
    }
}

fn ridge_tent(m: &mut Model) -> Footprint {
    let canvas = paint(0xe2cfa2).mottled(0.06);
    for side in SIDES {
        let slope = |u: f32, v: f32| {
            let slack = (u * TAU).sin().abs() * (v * PI).sin() * 0.05 + (u * PI).sin() * (1.0 - v) * 0.07;
            vec3((u - 0.5) * 1.9, side * v * 0.85, 1.25 * (1.0 - v) - slack)
        };
        m.surface([16, 8], slope, canvas);
        m.surface([16, 2], |u, v| slope(u, 0.76 + v * 0.1) + up(0.015), RED.times(0.85));
        m.face(&[slope(0.0, 0.0), slope(0.0, 1.0), Vec3::X * -0.95], canvas);
        m.face(
            &[slope(1.0, 0.0), slope(1.0, 1.0), vec3(1.02, side * 0.5, 0.0), vec3(1.02, side * 0.36, 0.45)],
            canvas,
        );
        m.rod(Vec3::X * side * 0.96, vec3(side * 0.96, 0.0, 1.42), [0.035; 2], WOOD);
        m.rod(vec3(side * 0.96, 0.0, 1.3), Vec3::X * side * 1.4, [0.013; 2], PALE_WOOD);
    }
    m.block(Vec3::ZERO, vec3(1.8, 1.5, 0.02), TIMBER.times(0.6));
    Rectangle(1.9, 1.7)
}

fn pavilion(m: &mut Model) -> Footprint {
    m.striped(|u, v| heading(u * TAU) * 1.05 * v * (0.7 + v * 0.3) + up(2.0 - v * 0.9), 16, TEAL);
    m.striped(|u, v| heading(0.36 + u * (TAU - 0.72)) * (0.9 + v * 0.1) + up(1.15 - v), 15, TEAL);
    m.disc(up(0.01), 0.95, TIMBER.times(0.6));
    m.rod(Vec3::ZERO, up(2.4), [0.03; 2], WOOD);
    m.face(&[up(2.4), up(2.18), vec3(0.4, 0.15, 2.26)], YELLOW);
    Circle(1.0)
}

fn banner(m: &mut Model) -> Footprint {
    m.cushion(up(0.06), vec3(0.14, 0.14, 0.1), STONE);
    m.rod(Vec3::ZERO, up(2.25), [0.04, 0.03], TIMBER);
    m.lathe(up(2.25), &[(0.02, 0.0), (0.06, 0.06), (0.0, 0.22)], GOLD);
    m.placed(vec3(0.07, 0.0, 2.1), 0.0, |m| m.hanging(0.56, 1.2, m.by_variant([RED, BLUE])));
    Circle(0.14)
}
