//! Joinery and farm gear.

use super::roofs::Roofing;
use super::scenery;
use crate::entry::{Entry, Footprint, Footprint::*};
use crate::model::{Model, SIDES, circle, heading, spaced, up};
use crate::paint::{Paint, ramp};
use crate::palette::*;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::{PI, TAU};

pub fn entries() -> Vec<Entry> {
    vec![
        scenery("fence", fence),
        scenery("bridge_rail", bridge_rail),
        scenery("barrel", barrel),
        scenery("crate", wooden_crate),
        scenery("haystack", haystack),
        scenery("cart", cart).with_height(0.85),
        scenery("bench", bench),
        scenery("signpost", signpost),
        scenery("inn_sign", inn_sign),
        scenery("boat", boat),
        scenery("chest", |m| chest(m, false)),
        scenery("chest_open", |m| chest(m, true)),
    ]
}

/// Rails that run the whole tile, and a hair more so that no gap opens between neighbours.
fn rails(m: &mut Model, heights: [f32; 2], wood: Paint) -> Footprint {
    for z in heights {
        m.bar(vec3(-0.51, 0.0, z), vec3(0.51, 0.0, z), [Vec3::Y * 0.05, up(0.075)], wood);
    }
    Rectangle(1.0, 0.12)
}

fn fence(m: &mut Model) -> Footprint {
    for x in [-0.25, 0.25] {
        m.beam(
            Vec3::X * x,
            vec3(x + m.jitter(0.02), 0.0, m.range(0.56, 0.62)),
            0.085,
            m.varied(WOOD.times(0.9), 0.08),
        );
    }
    rails(m, [0.22, 0.44], WOOD.times(1.12))
}

fn bridge_rail(m: &mut Model) -> Footprint {
    m.block(Vec3::ZERO, vec3(0.12, 0.12, 0.66), TIMBER.times(1.2));
    m.ball(up(0.69), 0.065, TIMBER.times(1.3));
    for side in SIDES {
        m.beam(up(0.08), vec3(side * 0.5, 0.0, 0.52), 0.045, TIMBER.times(1.1));
    }
    rails(m, [0.05, 0.54], TIMBER.times(1.2))
}

pub fn barrel(m: &mut Model) -> Footprint {
    let radius_at = |t: f32| 0.19 + (t * PI).sin() * 0.05;
    for angle in circle(12) {
        m.surface(
            [2, 6],
            |u, v| heading(angle + u * TAU / 12.0) * radius_at(v) + up(v * 0.58),
            m.varied(WOOD, 0.14),
        );
    }
    for t in [0.16, 0.76] {
        m.lathe(Vec3::ZERO, &[t, t + 0.09].map(|t| (radius_at(t) + 0.01, t * 0.58)), IRON);
    }
    m.disc(up(0.55), 0.195, PALE_WOOD.times(0.9));
    Circle(0.24)
}

/// Four boarded sides, edged with `edging`.
fn open_box(m: &mut Model, size: Vec2, height: f32, wood: Paint, edging: Paint) {
    m.each_wall(size, |m, _, width| {
        m.boarding(width, height, wood);
        let half = width / 2.0;
        let outline =
            [(-half, 0.03), (half, 0.03), (half, height), (-half, height)].map(|(y, z)| vec3(0.01, y, z));
        outline.windows(2).for_each(|pair| m.beam(pair[0], pair[1], 0.06, edging));
    });
}

fn wooden_crate(m: &mut Model) -> Footprint {
    open_box(m, Vec2::splat(0.46), 0.46, WOOD, PALE_WOOD);
    m.each_wall(Vec2::splat(0.46), |m, _, _| {
        m.beam(vec3(0.01, -0.22, 0.04), vec3(0.01, 0.22, 0.44), 0.055, PALE_WOOD)
    });
    m.pitched(vec3(-0.23, 0.0, 0.44), PI / 2.0, |m| m.boarding(0.46, 0.46, WOOD.times(1.1)));
    Rectangle(0.52, 0.52)
}

fn haystack(m: &mut Model) -> Footprint {
    m.roofing(
        |u, v| heading(u * TAU) * (0.02 + 0.58 * (v * 1.75).sin()) + up(1.25 - 1.2 * v * (0.45 + v * 0.55)),
        Roofing::Thatch,
    );
    m.rod(up(1.0), up(1.55), [0.03; 2], TIMBER);
    Circle(0.62)
}

fn cart(m: &mut Model) -> Footprint {
    m.placed(vec3(-0.15, 0.0, 0.4), 0.0, |m| {
        m.block(Vec3::ZERO, vec3(1.15, 0.72, 0.05), WOOD);
        open_box(m, vec2(1.15, 0.72), 0.28, WOOD, TIMBER.times(1.2));
        // Straw, level with the sides, for a load to stand on.
        m.block(Vec3::ZERO, vec3(1.1, 0.68, 0.27), ramp(STRAW, 0.4));
        for _ in 0..260 {
            let (at, half) = (vec3(m.jitter(0.47), m.jitter(0.27), 0.28), heading(m.jitter(0.8)) * 0.09);
            m.beam(at - half, at + half + up(0.015), 0.018, ramp(STRAW, m.range(0.3, 0.9)));
        }
    });
    for side in SIDES {
        m.beam(vec3(0.3, side * 0.3, 0.4), vec3(1.1, side * 0.26, 0.25), 0.055, WOOD);
        m.beam(vec3(0.38, side * 0.3, 0.4), vec3(0.42, side * 0.3, 0.0), 0.05, TIMBER);
        m.aimed(vec3(-0.25, side * 0.46, 0.36), Vec3::Y, |m| {
            m.lathe(up(-0.03), &[(0.29, 0.0), (0.36, 0.0), (0.36, 0.06), (0.29, 0.06), (0.29, 0.0)], TIMBER);
            m.ball(Vec3::ZERO, 0.07, IRON);
            circle(8).for_each(|angle| m.beam(Vec3::ZERO, heading(angle) * 0.3, 0.035, PALE_WOOD));
        });
    }
    Rectangle(1.5, 1.0)
}

fn bench(m: &mut Model) -> Footprint {
    for (base, size) in [
        (vec3(0.1, 0.0, 0.26), vec2(0.15, 0.04)),
        (vec3(-0.07, 0.0, 0.26), vec2(0.15, 0.04)),
        (vec3(-0.15, 0.0, 0.44), vec2(0.04, 0.15)),
    ] {
        m.block(base, vec3(size.x, 1.1, size.y), m.varied(WOOD.times(1.1), 0.08));
    }
    for y in SIDES.map(|side| side * 0.44) {
        m.block(vec3(0.12, y, 0.0), vec3(0.07, 0.07, 0.26), TIMBER);
        m.block(vec3(-0.19, y, 0.0), vec3(0.06, 0.07, 0.62), TIMBER);
    }
    Rectangle(0.4, 1.1)
}

fn signpost(m: &mut Model) -> Footprint {
    m.block(Vec3::ZERO, vec3(0.09, 0.09, 1.35), TIMBER.times(1.15));
    m.stone(vec3(0.06, 0.05, 0.02), Vec3::splat(0.11), ROCK);
    for (z, yaw) in [(1.15, 0.15), (0.88, -1.7)] {
        m.placed(up(z), yaw, |m| {
            let arrow = |x: f32| {
                [(-0.2, -0.09), (0.36, -0.09), (0.48, 0.0), (0.36, 0.09), (-0.2, 0.09)]
                    .map(|(y, z)| vec3(x, y, z))
            };
            m.prism(&arrow(0.04), &arrow(0.08), PALE_WOOD);
            for y in spaced(-0.1, 0.28, 4) {
                m.block(vec3(0.06, y, -0.02), vec3(0.05, 0.08, 0.04), TIMBER);
            }
        });
    }
    Circle(0.12)
}

/// A foaming tankard on a painted board.
fn inn_sign(m: &mut Model) -> Footprint {
    m.cushion(up(0.06), vec3(0.13, 0.13, 0.1), STONE);
    m.block(Vec3::ZERO, vec3(0.1, 0.1, 2.1), TIMBER);
    m.beam(vec3(-0.12, 0.0, 1.98), vec3(0.72, 0.0, 1.98), 0.07, TIMBER);
    m.lantern(up(2.12), 4.0);
    m.placed(vec3(0.4, 0.0, 1.36), 0.0, |m| {
        for side in SIDES {
            m.block(vec3(side * 0.2, 0.0, 0.5), vec3(0.03, 0.03, 0.1), IRON);
        }
        m.block(Vec3::ZERO, vec3(0.58, 0.05, 0.54), GOLD);
        m.block(up(0.04), vec3(0.5, 0.07, 0.46), TEAL.times(1.1));
        m.block(up(0.11), vec3(0.22, 0.08, 0.24), YELLOW.times(1.3));
        m.block(vec3(0.15, 0.0, 0.17), vec3(0.08, 0.08, 0.12), YELLOW);
        m.egg(up(0.37), vec3(0.14, 0.06, 0.07), CREAM.times(1.3));
    });
    Circle(0.13)
}

fn boat(m: &mut Model) -> Footprint {
    // `rise` runs from the keel to the gunwale.
    let hull = |u: f32, rise: f32, side: f32| {
        let beam = (u * PI).sin().max(0.0).powf(0.6) * 0.42;
        let sheer = 0.28 + (u - 0.45).powi(2) * 0.5;
        vec3((u - 0.5) * (1.6 + rise * 0.4), side * beam * rise.max(0.0).sqrt(), 0.01 + rise * rise * sheer)
    };
    for side in SIDES {
        for (strake, wood) in
            spaced(0.0, 0.8, 5).zip([WOOD.times(0.7), WOOD.times(0.8), WOOD, WOOD.times(0.85), TEAL])
        {
            m.surface([16, 2], |u, v| hull(u, strake + v * 0.2, side), wood);
        }
        m.limb(&spaced(0.0, 1.0, 15).map(|u| hull(u, 1.0, side)).collect::<Vec<_>>(), [0.03; 2], PALE_WOOD);
    }
    for u in [0.25, 0.5, 0.75] {
        m.bar(hull(u, 0.88, -1.0), hull(u, 0.88, 1.0), [Vec3::X * 0.16, up(0.03)], PALE_WOOD);
    }
    m.rod(vec3(-0.5, -0.15, 0.28), vec3(0.5, 0.4, 0.35), [0.022; 2], CREAM.times(0.85));
    m.beam(vec3(0.45, 0.37, 0.35), vec3(0.72, 0.52, 0.36), 0.07, CREAM.times(0.85));
    Rectangle(1.9, 0.85)
}

fn chest(m: &mut Model, open: bool) -> Footprint {
    let (size, height, wood) = (vec2(0.42, 0.64), 0.28, WOOD.times(0.8));
    open_box(m, size, height, wood, GOLD.times(0.9));
    m.block(vec3(0.24, 0.0, 0.15), vec3(0.05, 0.11, 0.13), GOLD);
    m.pitched(vec3(-0.22, 0.0, height + 0.02), if open { -1.85 } else { 0.0 }, |m| {
        let vault = |y: f32, out: f32| -> Vec<_> {
            spaced(0.0, PI, 9)
                .map(|angle| vec3(0.22 + angle.cos() * (0.23 + out), y, angle.sin() * (0.17 + out)))
                .collect()
        };
        m.prism(&vault(-0.33, 0.0), &vault(0.33, 0.0), wood);
        for y in [-0.25, 0.25] {
            m.prism(&vault(y - 0.035, 0.012), &vault(y + 0.035, 0.012), GOLD);
        }
    });
    if open {
        m.block(Vec3::ZERO, size.extend(0.18), RED.times(0.55));
        for _ in 0..14 {
            m.egg(
                m.in_disc(0.17) * vec3(0.9, 1.5, 0.0) + up(0.22),
                vec3(0.05, 0.05, 0.025),
                GOLD.glowing(0x8a6418),
            );
        }
    }
    Rectangle(0.48, 0.7)
}
