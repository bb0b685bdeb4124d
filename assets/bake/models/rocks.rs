//! Rocks, dead wood and ruins.

use super::scenery;
use super::trees::roots;
use crate::entry::{Entry, Footprint, Footprint::*};
use crate::model::{Model, SIDES, circle, heading, spaced, up};
use crate::paint::{Finish, Paint, noise, paint};
use crate::palette::*;
use glam::{Vec3, vec3};
use std::f32::consts::TAU;

pub fn entries() -> Vec<Entry> {
    let families = [
        scenery("rock", rock).variants(3),
        scenery("boulder", boulder).variants(3),
        scenery("crag", crag).variants(2),
        scenery("snow_rock", snow_rock).variants(2),
        scenery("sandstone", sandstone).variants(2),
        scenery("crystal", crystal).variants(1),
        scenery("stump", stump).variants(1),
        scenery("log", log).variants(1),
        scenery("bones", bones).variants(1),
        scenery("standing_stone", standing_stone).variants(2),
        scenery("ruin", |m| if m.variant == 0 { broken_column(m) } else { broken_wall(m) }).variants(2),
    ];
    families.into_iter().flatten().collect()
}

const MOSSY_ROCK: Paint = ROCK.covered(MOSS, 0.62);
const OLD_STONE: Paint = paint(0xb8b2a2).mottled(0.14).covered(MOSS, 0.5);

fn rubble(m: &mut Model, count: usize, distance: f32, size: f32, paint: Paint) {
    for angle in circle(count) {
        let radii = vec3(1.0, 1.0, m.range(0.6, 1.0)) * size * m.range(0.5, 1.2);
        m.stone(heading(angle + m.jitter(0.7)) * distance + up(radii.z * 0.3), radii, m.varied(paint, 0.08));
    }
}

/// A big stone with smaller ones at its foot.
fn outcrop(m: &mut Model, radii: Vec3, paint: Paint) -> Footprint {
    m.stone(up(radii.z * 0.4), radii, paint);
    rubble(m, 2, radii.x * 0.7, radii.x * 0.5, paint);
    rubble(m, 4, radii.x * 1.05, radii.x * 0.2, paint);
    Circle(radii.x)
}

fn rock(m: &mut Model) -> Footprint {
    outcrop(m, m.by_variant([vec3(0.24, 0.2, 0.2), vec3(0.3, 0.24, 0.17), vec3(0.2, 0.2, 0.26)]), ROCK)
}

fn boulder(m: &mut Model) -> Footprint {
    let radii = m.by_variant([vec3(0.58, 0.52, 0.58), vec3(0.68, 0.55, 0.48), vec3(0.5, 0.5, 0.75)]);
    outcrop(m, radii, m.by_variant([MOSSY_ROCK, ROCK, ROCK.covered(MOSS, 0.52)]))
}

fn snow_rock(m: &mut Model) -> Footprint {
    let radii = m.by_variant([vec3(0.6, 0.52, 0.6), vec3(0.38, 0.34, 0.34)]);
    outcrop(m, radii, paint(0x80869a).weathered().covered(SNOW, 0.72))
}

/// A leaning pillar of rock with sheer faces and a flat, chamfered top.
fn pillar(m: &mut Model, base: Vec3, radius: f32, height: f32, paint: Paint) {
    let (turn, lean) = (m.any_angle(), m.in_disc(0.06) - base * 0.12);
    let outline: Vec<_> =
        circle(7).map(|angle| heading(turn + angle + m.jitter(0.25)) * radius * m.range(0.85, 1.1)).collect();
    let slope = m.in_disc(0.25);
    let rings = [(1.12, 0.0), (1.0, height * 0.5), (0.9, height - 0.12), (0.68, height)].map(|(scale, z)| {
        let corner = |&ray: &Vec3| {
            base + lean * z + ray * scale * m.range(0.94, 1.06) + up(z + ray.dot(slope) * z / height)
        };
        outline.iter().map(corner).collect::<Vec<_>>()
    });
    rings.windows(2).for_each(|pair| m.prism(&pair[0], &pair[1], paint));
}

fn crag(m: &mut Model) -> Footprint {
    let (height, paint) = (m.by_variant([2.2, 1.55]), ROCK.covered(MOSS, 0.48));
    pillar(m, Vec3::ZERO, 0.6, height, paint);
    for (angle, share) in circle(6).zip([0.72, 0.3, 0.5, 0.8, 0.25, 0.45]) {
        pillar(
            m,
            heading(angle + m.jitter(0.3)) * (0.85 - share * 0.5),
            m.range(0.36, 0.48),
            height * share,
            m.varied(paint, 0.08),
        );
    }
    rubble(m, 9, 1.08, 0.2, paint);
    for angle in circle(3) {
        m.clump(heading(angle + 0.5) * 1.05 + up(0.12), 0.2, Vec3::Z, 0.1, LEAVES);
    }
    Circle(1.1)
}

fn sandstone(m: &mut Model) -> Footprint {
    let radii: &[f32] = m.by_variant([
        &[0.72, 0.6, 0.53, 0.5, 0.5, 0.42, 0.4, 0.48, 0.5, 0.33],
        &[0.74, 0.62, 0.6, 0.46, 0.32],
    ]);
    let bands = [0xc07c50, 0xd9a06c, 0xb56e4a, 0xcf9060].map(|band| paint(band).mottled(0.16));
    for (i, &radius) in radii.iter().enumerate() {
        let bed = |u: f32, v: f32| {
            let (ray, level) = (heading(u * TAU), i as f32);
            let erosion = noise(ray * 1.7 + up(level * 0.3)) * 0.36
                + noise(ray * 4.5 + up(level * 0.5)).abs() * 0.22
                - 0.08;
            let (reach, rise) = ((v * 2.0).min(1.0).powf(0.3), 1.0 - (v * 2.0 - 0.8).max(0.0));
            heading(level * 0.6) * 0.07 + ray * radius * (1.0 + erosion) * reach + up((level + rise) * 0.19)
        };
        m.surface([48, 10], bed, bands[i % bands.len()]);
    }
    rubble(m, 7, 0.75, 0.19, bands[0]);
    Circle(0.7)
}

fn crystal(m: &mut Model) -> Footprint {
    rubble(m, 7, 0.27, 0.17, ROCK.times(0.75));
    for (i, angle) in circle(7).enumerate() {
        let (lean, length) = if i == 0 { (0.08, 1.05) } else { (m.range(0.35, 0.7), m.range(0.4, 0.7)) };
        m.aimed(heading(angle) * lean * 0.25, Vec3::Z + heading(angle) * lean, |m| {
            for (facet, side) in circle(6).enumerate() {
                let [a, b] = [side, side + TAU / 6.0].map(|angle| heading(angle) * (0.04 + length * 0.1));
                let gem = [paint(0x6cc8f5).glowing(0x3c9cf0), paint(0xa5e8ff).glowing(0x78d2ff)][facet % 2];
                let shoulder = up(length * 0.75);
                m.face(&[a * 0.7, b * 0.7, b + shoulder, a + shoulder], gem.finish(Finish::Metal));
                m.face(&[a + shoulder, b + shoulder, up(length)], gem.times(1.15).glowing(0xaeeaff));
            }
        });
    }
    m.light(up(0.7), vec3(0.35, 0.65, 1.0), 4.0);
    Circle(0.36)
}

/// A length of trunk along z, with ridged bark and growth rings at its ends.
fn sawn_trunk(m: &mut Model, radius: f32, length: f32) {
    let bark = BARK.covered(MOSS, 0.45);
    for ridge in circle(13).map(|angle| heading(angle) * radius * 0.88) {
        m.rod(ridge, ridge + up(length - m.range(0.0, 0.03)), [radius * 0.23; 2], m.varied(bark, 0.14));
    }
    for (i, share) in spaced(0.92, 0.2, 4).enumerate() {
        let proud = 0.003 * (i + 1) as f32;
        m.rod(up(-proud), up(length + proud), [radius * share; 2], PALE_WOOD.times([1.0, 0.85][i % 2]));
    }
}

fn stump(m: &mut Model) -> Footprint {
    sawn_trunk(m, 0.21, 0.42);
    roots(m, 0.19, BARK);
    Circle(0.27)
}

fn log(m: &mut Model) -> Footprint {
    m.aimed(vec3(-0.7, 0.0, 0.18), Vec3::X, |m| sawn_trunk(m, 0.19, 1.4));
    m.rod(vec3(0.2, 0.0, 0.25), vec3(0.35, 0.15, 0.52), [0.06, 0.04], BARK);
    Rectangle(1.4, 0.4)
}

fn bones(m: &mut Model) -> Footprint {
    m.limb(&[vec3(-0.5, 0.05, 0.03), vec3(-0.1, 0.0, 0.04), vec3(0.25, 0.0, 0.04)], [0.02, 0.035], CREAM);
    m.limb(&[vec3(0.4, 0.0, 0.1), vec3(0.6, 0.04, 0.05)], [0.1, 0.055], CREAM);
    for side in SIDES {
        for (x, size) in spaced(0.15, -0.3, 4).zip([1.0, 1.1, 0.9, 0.65]) {
            let rib = [(0.0, 0.03), (0.17, 0.08), (0.22, 0.22), (0.13, 0.36)];
            m.limb(&rib.map(|(y, z)| vec3(x, y * side * size, z * size)), [0.026, 0.015], CREAM);
        }
        let horn =
            [vec3(0.37, side * 0.07, 0.15), vec3(0.36, side * 0.22, 0.18), vec3(0.43, side * 0.27, 0.3)];
        m.limb(&horn, [0.034, 0.012], PALE_WOOD);
        m.ball(vec3(0.47, side * 0.055, 0.14), 0.03, SOOT);
    }
    Circle(0.35)
}

fn standing_stone(m: &mut Model) -> Footprint {
    let height = m.by_variant([1.75, 1.35]);
    let outline = [
        (0.2, 0.22),
        (0.08, 0.36),
        (-0.14, 0.33),
        (-0.2, 0.1),
        (-0.2, -0.22),
        (-0.06, -0.36),
        (0.13, -0.33),
        (0.2, -0.2),
    ];
    let ring = |scale: f32, z: f32| outline.map(|(x, y)| vec3(x * scale, y * scale, z * (1.0 + y * 0.2)));
    let stone = paint(0x969aa0).weathered().covered(MOSS, 0.55);
    m.prism(&ring(0.85, 0.0), &ring(1.0, height * 0.3), stone);
    m.prism(&ring(1.0, height * 0.3), &ring(0.92, height * 0.82), stone);
    m.prism(&ring(0.92, height * 0.82), &ring(0.55, height), stone);
    for side in SIDES {
        let spiral = |t: f32| {
            vec3(side * 0.19, (t * 10.0).cos() * t * 0.17, height * 0.56 + (t * 10.0).sin() * t * 0.24)
        };
        m.limb(
            &spaced(0.1, 1.0, 18).map(spiral).collect::<Vec<_>>(),
            [0.02; 2],
            paint(0x9fdcd8).glowing(0x3fb4c0),
        );
    }
    rubble(m, 5, 0.33, 0.11, MOSSY_ROCK);
    Circle(0.35)
}

fn broken_column(m: &mut Model) -> Footprint {
    m.block(Vec3::ZERO, vec3(0.72, 0.72, 0.17), OLD_STONE);
    m.lathe(
        up(0.17),
        &[(0.33, 0.0), (0.33, 0.07), (0.24, 0.14), (0.21, 0.14), (0.21, 1.1), (0.0, 1.1)],
        OLD_STONE,
    );
    for angle in circle(11) {
        let flute = heading(angle) * 0.19;
        m.rod(flute, flute + up(1.4 + angle.sin() * 0.17 + m.jitter(0.06)), [0.06; 2], OLD_STONE);
    }
    for t in spaced(0.0, 1.0, 6) {
        m.clump(heading(t * 4.0) * 0.25 + up(0.2 + t * 0.8), 0.14 - t * 0.05, Vec3::Z, 0.09, LEAVES);
    }
    rubble(m, 4, 0.52, 0.14, OLD_STONE);
    Circle(0.42)
}

fn broken_wall(m: &mut Model) -> Footprint {
    for (course, count) in [5, 4, 4, 3, 2, 2, 1].into_iter().enumerate() {
        for i in 0..count {
            let y = -0.8 + (i as f32 + (course % 2) as f32 * 0.45) * 0.4;
            let center = vec3(m.jitter(0.02), y, 0.1 + course as f32 * 0.2);
            m.cushion(center, vec3(0.2, 0.21, 0.11), m.varied(OLD_STONE, 0.12));
        }
    }
    for side in SIDES {
        m.clump(vec3(side * 0.2, side * 0.4, 0.15), 0.22, Vec3::Z, 0.1, LEAVES);
    }
    rubble(m, 5, 0.5, 0.12, OLD_STONE);
    Rectangle(0.45, 2.0)
}
