//! Things that give light out of doors.

use super::scenery;
use crate::entry::{Entry, Footprint, Footprint::Circle};
use crate::model::{Model, circle, heading, up};
use crate::paint::{Finish, Paint, ramp};
use crate::palette::*;
use glam::{Vec3, vec3};
use std::f32::consts::{PI, TAU};

pub fn entries() -> Vec<Entry> {
    vec![scenery("lamp", lamp), scenery("torch", torch).animated(), scenery("campfire", campfire).animated()]
}

pub const FIRELIGHT: Vec3 = vec3(1.0, 0.58, 0.25);

fn burning(heat: f32) -> Paint {
    let paint = ramp(&[0xe04a20, 0xff9326, 0xffd24a, 0xfff4b8], heat);
    let mut flame = paint.finish(Finish::Flame);
    flame.glow = paint.color;
    flame
}

/// Licking tongues, hottest at the root, and a few sparks.
pub fn flames(m: &mut Model, base: Vec3, radius: f32, height: f32) {
    const BANDS: usize = 5;
    for (i, angle) in circle(6).enumerate() {
        let beat = m.pose.phase + m.any_angle();
        let (root, share) =
            if i == 0 { (Vec3::ZERO, 1.0) } else { (heading(angle * 1.2) * radius * 0.6, 0.62) };
        let tongue = |u: f32, t: f32| {
            let girth = radius * 0.7 * share * ((0.2 + t * 0.8) * PI).sin() * (1.0 - t * 0.55);
            let waver = heading(t * 5.0 - beat) * radius * 0.3 * t;
            base + root * (1.0 - t * 0.3)
                + waver
                + heading(u * TAU) * girth
                + up(t * height * share * (1.0 + beat.sin() * 0.14))
        };
        for band in (0..BANDS).map(|band| band as f32 / BANDS as f32) {
            m.surface([8, 2], |u, v| tongue(u, band + v / BANDS as f32), burning(0.95 - band));
        }
        let rise = (beat / TAU).fract();
        m.ball(base + root + up(height * (0.7 + rise * 0.7)), radius * 0.09 * (1.2 - rise), burning(0.6));
    }
}

fn lamp(m: &mut Model) -> Footprint {
    m.cushion(up(0.07), vec3(0.13, 0.13, 0.11), STONE);
    m.lathe(
        Vec3::ZERO,
        &[(0.07, 0.1), (0.06, 0.45), (0.035, 0.52), (0.03, 1.4), (0.06, 1.44), (0.03, 1.5)],
        IRON,
    );
    m.placed(up(1.5), 0.0, |m| m.scaled(1.4, |m| m.lantern(Vec3::ZERO, 5.0)));
    Circle(0.13)
}

fn torch(m: &mut Model) -> Footprint {
    m.rod(Vec3::ZERO, up(1.05), [0.045, 0.035], WOOD.times(0.8));
    m.rod(up(0.98), up(1.14), [0.045, 0.09], IRON);
    flames(m, up(1.13), 0.11, 0.38);
    m.light(up(1.3), FIRELIGHT, 4.5);
    Circle(0.1)
}

fn campfire(m: &mut Model) -> Footprint {
    m.disc(up(0.01), 0.36, SOOT.glowing(0x571806));
    for angle in circle(11) {
        m.stone(heading(angle) * 0.39 + up(0.04), vec3(0.11, 0.11, 0.1), m.varied(ROCK, 0.14));
    }
    for out in circle(5).map(heading) {
        m.rod(out * 0.32 + up(0.04), out * 0.05 + up(0.24), [0.05, 0.04], TIMBER.glowing(0x40180a));
    }
    flames(m, up(0.1), 0.22, 0.68);
    m.light(up(0.5), FIRELIGHT, 6.0);
    Circle(0.45)
}
