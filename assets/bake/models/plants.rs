//! Bushes, herbs and crops.

use super::foliage::arc;
use super::scenery;
use crate::entry::{Build, Entry, Footprint, Footprint::Circle, Kind};
use crate::model::{Model, circle, heading, up};
use crate::paint::{Finish, paint, ramp};
use crate::palette::*;
use glam::{Vec3, vec3};

pub fn entries() -> Vec<Entry> {
    let tuft = |name, build: Build| Entry::new(name, Kind::Tuft, build);
    let plants = [
        scenery("bush", bush).swaying(0.3).variants(3),
        scenery("berry_bush", berry_bush).swaying(0.3).variants(1),
        scenery("fern", fern).swaying(0.5).variants(2),
        tuft("grass", grass).swaying(1.0).variants(3),
        tuft("flowers", flowers).swaying(0.9).variants(4),
        tuft("reeds", reeds).swaying(1.0).variants(2),
        scenery("mushrooms", mushrooms).variants(2),
        scenery("cactus", cactus).variants(3),
        scenery("dry_bush", dry_bush).swaying(0.3).variants(2),
        scenery("wheat", wheat).swaying(0.9).variants(2),
        scenery("cabbage", cabbage).variants(1),
        scenery("pumpkin", pumpkin).variants(1),
    ];
    plants.into_iter().flatten().collect()
}

fn shrub(m: &mut Model, radius: f32, colors: &[u32]) -> Footprint {
    m.clump(up(radius * 0.95), radius * 0.62, Vec3::Z, 0.12, colors);
    for angle in circle(5) {
        let out = heading(angle + m.jitter(0.4));
        m.clump(
            (out * 0.62 + up(m.range(0.35, 0.6))) * radius,
            radius * m.range(0.45, 0.6),
            out,
            0.12,
            colors,
        );
    }
    Circle(radius * 0.7)
}

fn bush(m: &mut Model) -> Footprint {
    shrub(m, m.by_variant([0.5, 0.38, 0.58]), m.by_variant([LEAVES, LIGHT_LEAVES, LEAVES]))
}

fn berry_bush(m: &mut Model) -> Footprint {
    for _ in 0..46 {
        let ray = m.any_direction();
        m.ball(ray.with_z(ray.z.abs()) * 0.54 + up(0.16), 0.04, paint(0xe63e48).finish(Finish::Metal));
    }
    shrub(m, 0.46, LEAVES)
}

fn fern(m: &mut Model) -> Footprint {
    let (size, colors) = m.by_variant([(0.62, LEAVES), (0.5, LIGHT_LEAVES)]);
    for (count, reach, rise) in [(7, 1.0, 1.15), (4, 0.55, 1.6)] {
        for angle in circle(count) {
            let thrust = (heading(angle + m.jitter(0.3)) * reach + up(rise)) * size;
            m.frond(arc(Vec3::ZERO, thrust, size * 0.75), 0.14, 8, colors);
        }
    }
    Circle(0.2)
}

/// Blades fanning out of a disc. Returns their tips.
fn tussock(m: &mut Model, blades: usize, radius: f32, height: f32, colors: &[u32]) -> Vec<Vec3> {
    let blade = |_| {
        let root = m.in_disc(radius);
        let thrust = root * 0.4 + m.in_disc(0.14) + up(height * m.range(0.7, 1.35));
        let curve = arc(root, thrust, height * 0.2);
        m.blade(curve, 0.042, colors);
        curve(1.0)
    };
    (0..blades).map(blade).collect()
}

const GRASS: &[u32] = &[0x27502f, 0x47803a, 0x8ab44c, 0xd4df84];

fn grass(m: &mut Model) -> Footprint {
    let (blades, radius, height) = m.by_variant([(22, 0.13, 0.34), (38, 0.24, 0.3), (24, 0.14, 0.5)]);
    tussock(m, blades, radius, height, GRASS);
    Circle(0.15)
}

fn flowers(m: &mut Model) -> Footprint {
    let (petal, heart) =
        m.by_variant([(0xfffaf0, YELLOW), (0xe8453a, SOOT), (0xffd540, ORANGE), (0x9a82ec, CREAM)]);
    tussock(m, 22, 0.22, 0.22, GRASS);
    for tip in tussock(m, 8, 0.24, 0.34, GRASS) {
        let normal = Vec3::Z + m.in_disc(0.4);
        for angle in circle(6) {
            m.leaf(tip, heading(angle) * 0.09 + up(0.025), normal, paint(petal));
        }
        m.ball(tip + up(0.015), 0.02, heart);
    }
    Circle(0.2)
}

fn reeds(m: &mut Model) -> Footprint {
    let (colors, height) = (&[0x35583a, 0x5b8240, 0x8fa852, 0xc4c574], m.by_variant([0.75, 0.6]));
    tussock(m, 28, 0.22, height, colors);
    for tip in tussock(m, 5, 0.2, height * 1.25, colors) {
        m.limb(&[tip - up(0.14), tip - up(0.02)], [0.03, 0.028], paint(0x7d4c2c));
    }
    Circle(0.22)
}

fn mushrooms(m: &mut Model) -> Footprint {
    let cap = m.by_variant([RED, paint(0xc98f4e)]);
    for (angle, size) in circle(4).zip([0.14, 0.08, 0.105, 0.065]) {
        m.placed(heading(angle + m.jitter(0.4)) * 0.16, 0.0, |m| {
            m.scaled(size, |m| {
                m.rod(Vec3::ZERO, up(1.5), [0.4, 0.28], CREAM);
                m.lathe(up(1.4), &[(0.0, 0.0), (1.0, 0.0), (0.85, 0.4), (0.45, 0.7), (0.0, 0.78)], cap);
                for spot in circle(m.by_variant([5, 0])) {
                    m.ball(heading(spot) * 0.6 + up(1.92), 0.16, CREAM);
                }
            });
        });
    }
    Circle(0.18)
}

fn cactus(m: &mut Model) -> Footprint {
    let ribbed = |m: &mut Model, joints: &[Vec3], radius: f32| {
        for angle in circle(7) {
            let rib: Vec<_> = joints.iter().map(|&joint| joint + heading(angle) * radius * 0.6).collect();
            m.limb(&rib, [radius * 0.48; 2], m.varied(paint(0x5c9658).mottled(0.1), 0.07));
        }
        m.limb(joints, [radius * 0.85; 2], paint(0x6ba55e));
    };
    let (height, radius, arms) = m.by_variant([(1.65, 0.15, 2), (1.15, 0.13, 3), (0.3, 0.2, 0)]);
    ribbed(m, &[Vec3::ZERO, up(height)], radius);
    for angle in circle(arms) {
        let (out, start) = (heading(angle + 0.3), up(height * m.range(0.3, 0.55)));
        ribbed(
            m,
            &[
                start,
                start + out * 0.27 + up(0.04),
                start + out * 0.36 + up(0.17),
                start + out * 0.37 + up(height * 0.32),
            ],
            0.09,
        );
    }
    if arms == 0 {
        ribbed(m, &[vec3(0.2, 0.18, 0.0), vec3(0.24, 0.2, 0.12)], 0.12);
        for angle in circle(3) {
            m.ball(up(height + 0.17) + heading(angle) * 0.06, 0.05, PINK);
        }
    }
    Circle(radius + 0.06)
}

fn dry_bush(m: &mut Model) -> Footprint {
    let (size, wood) = m.by_variant([(0.26, paint(0xc09c68)), (0.2, paint(0xaf9a6c))]);
    for angle in circle(6) {
        m.branch(Vec3::ZERO, (heading(angle) * m.range(0.4, 0.9) + up(0.8)) * size, 0.022, 2, wood);
    }
    tussock(m, 26, 0.2, 0.3, STRAW);
    Circle(0.2)
}

fn wheat(m: &mut Model) -> Footprint {
    const RIPE: &[u32] = &[0x9c7630, 0xbf963c, 0xd4b050, 0xe2ca74];
    for tip in tussock(m, 70, 0.34, m.by_variant([0.56, 0.5]), RIPE) {
        let ear = ramp(RIPE, m.range(0.3, 1.0));
        for facing in [Vec3::X, Vec3::Y] {
            m.leaf(tip - up(0.06), up(0.15) + m.in_disc(0.06), facing * 0.2 + Vec3::Z, ear);
        }
    }
    Circle(0.35)
}

fn cabbage(m: &mut Model) -> Footprint {
    let colors = &[0x3d7a55, 0x6cab6c, 0xbadb92];
    m.ball(up(0.14), 0.125, ramp(colors, 0.95));
    for (count, reach, rise, tone) in [(7, 0.3, 0.1, 0.3), (6, 0.2, 0.2, 0.6)] {
        for angle in circle(count) {
            let out = heading(angle + tone * 2.0);
            m.leaf(
                out * 0.03 + up(0.03),
                out * reach + up(rise),
                Vec3::Z - out * 0.3,
                ramp(colors, tone + m.jitter(0.15)),
            );
        }
    }
    Circle(0.2)
}

pub fn gourd(m: &mut Model, at: Vec3, radius: f32) {
    for angle in circle(8) {
        m.egg(
            at + (heading(angle) * 0.5 + up(0.7)) * radius,
            vec3(0.52, 0.52, 0.72) * radius,
            m.varied(ORANGE, 0.05),
        );
    }
    m.rod(at + up(radius), at + vec3(0.15, 0.0, 1.75) * radius, [0.03, 0.02], GREEN.times(0.8));
}

fn pumpkin(m: &mut Model) -> Footprint {
    gourd(m, Vec3::ZERO, 0.2);
    gourd(m, vec3(0.2, -0.24, 0.0), 0.11);
    for angle in circle(7) {
        let out = heading(angle + m.jitter(0.4));
        m.leaf(out * 0.17 + up(0.04), out * 0.22 + up(0.04), Vec3::Z, ramp(LEAVES, m.range(0.3, 0.7)));
    }
    Circle(0.22)
}
