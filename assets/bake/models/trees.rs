//! Trees.

use super::foliage::arc;
use super::scenery;
use crate::entry::{Entry, Footprint, Footprint::Circle};
use crate::model::{Model, circle, heading, spaced, up};
use crate::paint::{Finish, Paint, paint, ramp};
use crate::palette::*;
use glam::{Vec3, vec3};

pub fn entries() -> Vec<Entry> {
    let trees = [
        scenery("oak", oak).swaying(0.45).variants(3),
        scenery("birch", birch).swaying(0.7).variants(2),
        scenery("pine", |m| conifer(m, false)).swaying(0.35).variants(3),
        scenery("snow_pine", |m| conifer(m, true)).swaying(0.2).variants(2),
        scenery("willow", willow).swaying(0.7).variants(2),
        scenery("palm", palm).swaying(0.8).variants(2),
        scenery("dead_tree", dead_tree).swaying(0.1).variants(2),
        scenery("maple", maple).swaying(0.5).variants(2),
        scenery("blossom", blossom).swaying(0.5).variants(1),
    ];
    trees.into_iter().flatten().collect()
}

struct Broadleaf<'a> {
    trunk_radius: f32,
    bark: Paint,
    crown_height: f32,
    crown_radii: Vec3,
    clumps: usize,
    clump_radius: f32,
    colors: &'a [u32],
}

impl Broadleaf<'_> {
    /// Returns the centres of the clumps.
    fn grow(&self, m: &mut Model) -> Vec<Vec3> {
        let crown = up(self.crown_height);
        let fork = up(self.crown_height - self.crown_radii.z * 0.95);
        let crook = heading(m.any_angle()) * self.trunk_radius * 0.45;
        let spine = [Vec3::ZERO, fork * 0.45 + crook, fork - crook * 0.5, crown];
        m.limb(&spine, [self.trunk_radius, self.trunk_radius * 0.55], self.bark);
        roots(m, self.trunk_radius, self.bark);
        m.clump(crown, self.crown_radii.x * 0.62, -Vec3::Z, 0.2, self.colors);
        let clump = |(i, z): (usize, f32)| {
            let outward = heading(i as f32 * 2.4 + m.jitter(0.3)) * (1.0 - z * z).sqrt() + up(z);
            let center = crown + outward * self.crown_radii * m.range(0.85, 1.15);
            let elbow = fork.lerp(center, 0.55) - up(0.12);
            m.limb(&[fork * m.range(0.75, 1.0), elbow, center], [self.trunk_radius * 0.5, 0.025], self.bark);
            let radius = self.clump_radius * m.range(0.85, 1.2);
            m.clump(center, radius, outward, 0.145, self.colors);
            // Sprigs break up the roundness of the outline.
            for _ in 0..2 {
                let sprig = (outward + heading(m.any_angle())).normalize() * vec3(0.9, 0.9, 0.5) * radius;
                m.clump(center + sprig, radius * 0.45, outward, 0.13, self.colors);
            }
            center
        };
        spaced(-0.5, 0.97, self.clumps).enumerate().map(clump).collect()
    }
}

pub fn roots(m: &mut Model, trunk_radius: f32, bark: Paint) {
    for angle in circle(6) {
        let out = heading(angle + m.jitter(0.35)) * trunk_radius;
        let joints =
            [out * 0.35 + up(trunk_radius * 1.5), out + up(trunk_radius * 0.35), out * m.range(1.6, 2.2)];
        m.limb(&joints, [trunk_radius * 0.6, trunk_radius * 0.18], bark);
    }
}

fn oak(m: &mut Model) -> Footprint {
    let (crown_height, crown_radii, clumps) = m.by_variant([
        (2.2, vec3(1.05, 1.05, 1.0), 16),
        (2.35, vec3(0.9, 0.95, 1.2), 16),
        (1.8, vec3(0.82, 0.78, 0.8), 11),
    ]);
    let colors = m.by_variant([
        LEAVES,
        &[0x214a3c, 0x35703e, 0x5a9643, 0x97bf58],
        &[0x2f5638, 0x528238, 0x83ab3e, 0xc2d25c],
    ]);
    let trunk_radius = crown_radii.x * 0.2;
    Broadleaf { trunk_radius, bark: BARK, crown_height, crown_radii, clumps, clump_radius: 0.45, colors }
        .grow(m);
    Circle(trunk_radius + 0.08)
}

fn birch(m: &mut Model) -> Footprint {
    let (crown_height, crown_radii) =
        m.by_variant([(2.3, vec3(0.56, 0.56, 1.2)), (2.05, vec3(0.58, 0.55, 0.9))]);
    let bark = paint(0xefeadc).flecked();
    Broadleaf {
        trunk_radius: 0.095,
        bark,
        crown_height,
        crown_radii,
        clumps: 16,
        clump_radius: 0.28,
        colors: LIGHT_LEAVES,
    }
    .grow(m);

    Circle(0.16)
}

fn orchard_tree(m: &mut Model, crown_height: f32, crown_radii: Vec3, colors: &[u32]) -> Footprint {
    Broadleaf {
        trunk_radius: 0.15,
        bark: BARK,
        crown_height,
        crown_radii,
        clumps: 17,
        clump_radius: 0.38,
        colors,
    }
    .grow(m);
    Circle(0.23)
}

fn maple(m: &mut Model) -> Footprint {
    let colors = m.by_variant([AUTUMN, &[0x55283a, 0x983c32, 0xc86236, 0xeca050]]);
    orchard_tree(
        m,
        m.by_variant([2.1, 1.9]),
        m.by_variant([vec3(0.88, 0.88, 1.05), vec3(0.92, 0.9, 0.85)]),
        colors,
    )
}

fn blossom(m: &mut Model) -> Footprint {
    orchard_tree(m, 1.9, vec3(1.02, 1.0, 0.7), &[0x84507a, 0xc87e9e, 0xeab0be, 0xfbe2e0])
}

fn willow(m: &mut Model) -> Footprint {
    let colors = &[0x2d5544, 0x4f8248, 0x82ab56, 0xbdd27a];
    let (crown_height, crown_radii) =
        m.by_variant([(2.3, vec3(0.95, 0.95, 0.7)), (1.95, vec3(0.8, 0.85, 0.6))]);
    let tree = Broadleaf {
        trunk_radius: 0.21,
        bark: BARK,
        crown_height,
        crown_radii,
        clumps: 16,
        clump_radius: 0.33,
        colors,
    };
    for center in tree.grow(m) {
        let bearing = center.y.atan2(center.x);
        for _ in 0..13 {
            let out = heading(bearing + m.jitter(1.5));
            let (drop, tone) = (m.range(0.8, 1.45), m.range(0.35, 0.95));
            for t in spaced(0.0, 1.0, 16) {
                let stem = center + out * (0.15 + 0.35 * t.sqrt()) + up(0.25 - drop * t * t.sqrt());
                let normal = out + heading(bearing) + up(1.2 - t * 0.8);
                m.leaf(
                    stem,
                    m.in_disc(0.04) - up(0.14),
                    normal,
                    ramp(colors, tone - t * 0.1 + m.jitter(0.08)),
                );
            }
        }
    }
    Circle(0.28)
}

fn conifer(m: &mut Model, snowy: bool) -> Footprint {
    let (height, spread, tiers) = m.by_variant([(3.8, 1.12, 7), (3.1, 0.98, 6), (3.95, 0.95, 8)]);
    m.rod(Vec3::ZERO, up(height - 0.3), [0.14, 0.02], BARK);
    roots(m, 0.13, BARK);
    for level in spaced(0.0, 1.0, tiers) {
        let (z, reach) = (1.05 + (height - 1.3) * level, spread * (1.0 - level * 0.8));
        m.lathe(up(z), &[(reach * 0.6, -0.3), (0.0, 0.25)], ramp(NEEDLES, 0.1).finish(Finish::Leaf));
        let turn = m.any_angle();
        for angle in circle(6 + (reach * 6.0) as usize) {
            let out = heading(turn + angle + m.jitter(0.15));
            bough(m, up(z + 0.15 + m.jitter(0.06)), out * reach * m.range(0.75, 1.12), snowy);
        }
    }
    m.lathe(up(height), &[(0.08, -0.2), (0.0, 0.12)], if snowy { paint(SNOW) } else { ramp(NEEDLES, 0.75) });
    Circle(0.22)
}

fn bough(m: &mut Model, from: Vec3, thrust: Vec3, snowy: bool) {
    let (reach, out) = (thrust.length(), thrust.normalize());
    let curve = arc(from, thrust - up(0.25 + reach * 0.5), -reach * 0.2);
    let (across, tone) = (out.cross(Vec3::Z), m.jitter(0.1) - f32::from(snowy) * 0.28);
    for _ in 0..(25.0 + reach * 60.0) as usize {
        let (t, side) = (m.range(0.05, 0.9).sqrt(), m.jitter(1.0));
        let stem = curve(t) + (across * side - up(side.abs() * 0.5)) * (1.05 - t) * (0.15 + reach * 0.3);
        let along = (out + across * side * 0.9 - up(m.range(0.3, 0.9))).normalize() * 0.16;
        let normal = out * 1.2 + across * side * 0.4 + Vec3::Z;
        m.leaf(stem, along, normal, ramp(NEEDLES, t * t * 0.8 + 0.1 + tone + m.jitter(0.14)));
    }
    if snowy {
        for t in spaced(0.35, m.range(0.62, 0.88), 6) {
            let radii = vec3(1.0, 1.0, 0.5) * (1.25 - t) * (0.12 + reach * 0.17);
            m.egg(curve(t) + m.in_disc(0.06) + up(0.02), radii, paint(SNOW).finish(Finish::Leaf));
        }
    }
}

fn palm(m: &mut Model) -> Footprint {
    let (height, lean) = m.by_variant([(2.9, vec3(0.4, 0.1, 0.0)), (2.3, vec3(-0.1, 0.3, 0.0))]);
    let spine = |t: f32| up(height * t) + lean * t * t;
    for t in spaced(0.0, 0.94, 17) {
        let radius = 0.125 - t * 0.05;
        m.rod(spine(t), spine(t + 0.065), [radius * 0.82, radius * 1.08], m.varied(paint(0xa88458), 0.08));
    }
    for (count, rise, reach) in [(7, 0.35, 1.15), (6, 0.95, 1.1), (4, 1.3, 0.6)] {
        for angle in circle(count) {
            let thrust = heading(angle + rise * 3.0 + m.jitter(0.25)) * reach + up(rise + m.jitter(0.12));
            m.frond(arc(spine(1.0), thrust, 0.9), 0.33, 13, LEAVES);
        }
    }
    for angle in circle(4) {
        m.ball(spine(0.96) + heading(angle) * 0.13, 0.085, LEATHER);
    }
    Circle(0.17)
}

fn dead_tree(m: &mut Model) -> Footprint {
    let (bark, height) = (paint(0x837364).furrowed(), m.by_variant([1.35, 1.1]));
    roots(m, 0.17, bark);
    m.branch(Vec3::ZERO, up(height) + m.in_disc(0.15), 0.18, 4, bark);
    Circle(0.24)
}
