//! Things that lie flat and are painted into the ground.

use crate::entry::{Build, Entry, Footprint, Footprint::*, Kind};
use crate::model::{Model, SIDES, circle, heading, spaced, up};
use crate::paint::{paint, ramp};
use crate::palette::*;
use glam::{Vec3, vec3};

pub fn entries() -> Vec<Entry> {
    let flat = |name, build: Build| Entry::new(name, Kind::Flat, build);
    let varied = [
        flat("lily_pads", lily_pads).variants(2),
        flat("pebbles", pebbles).variants(2),
        flat("leaves", leaves).variants(1),
    ];
    let single = [flat("bridge_deck", bridge_deck), flat("dig_spot", dig_spot), flat("dug_hole", dug_hole)];
    varied.into_iter().flatten().chain(single).collect()
}

fn lily_pads(m: &mut Model) -> Footprint {
    for (i, angle) in circle(m.by_variant([5, 4])).enumerate() {
        let center = heading(angle + m.jitter(0.3)) * m.range(0.2, 0.42) + up(0.01 + i as f32 * 0.003);
        let (notch, radius) = (m.any_angle(), m.range(0.12, 0.2));
        let rim = spaced(0.3, 6.0, 14).map(|angle| center + heading(notch + angle) * radius);
        m.face(&[center].into_iter().chain(rim).collect::<Vec<_>>(), ramp(LEAVES, m.range(0.45, 0.8)));
        if i == 0 {
            for petal in circle(8) {
                m.leaf(
                    center + up(0.02),
                    heading(petal) * 0.11 + up(0.07),
                    Vec3::Z,
                    m.by_variant([PINK, CREAM]),
                );
            }
            m.ball(center + up(0.06), 0.028, YELLOW);
        }
    }
    Circle(0.5)
}

fn pebbles(m: &mut Model) -> Footprint {
    for _ in 0..m.by_variant([7, 12]) {
        m.stone(m.in_disc(0.42) + up(0.01), vec3(1.0, 1.0, 0.65) * m.range(0.04, 0.1), m.varied(STONE, 0.15));
    }
    Circle(0.45)
}

fn leaves(m: &mut Model) -> Footprint {
    for _ in 0..46 {
        let at = m.in_disc(0.7) * m.range(0.5, 1.0) + up(m.range(0.0, 0.03));
        m.leaf(
            at,
            heading(m.any_angle()) * 0.14,
            Vec3::Z + m.in_disc(0.5),
            ramp(AUTUMN, m.range(0.0, 0.8)).times(0.9),
        );
    }
    Circle(0.7)
}

fn bridge_deck(m: &mut Model) -> Footprint {
    // The dark bed overlaps its neighbour's, so that no water shows in the joint.
    m.block(Vec3::ZERO, vec3(1.04, 2.9, 0.002), TIMBER.times(0.7));
    for x in spaced(-0.4, 0.4, 5) {
        m.block(
            vec3(x, m.jitter(0.02), 0.0),
            vec3(0.175, 2.96, 0.016),
            m.varied(paint(0xa88c66).mottled(0.07), 0.11),
        );
        for side in SIDES {
            m.disc(vec3(x, side * 1.25, 0.018), 0.02, IRON);
        }
    }
    Rectangle(1.0, 3.0)
}

fn clods(m: &mut Model, count: usize, [inner, outer]: [f32; 2]) {
    for _ in 0..count {
        let far = m.range(0.0, 1.0).powi(2);
        let at = heading(m.any_angle()) * (inner + (outer - inner) * far) + up(0.03 * (1.0 - far));
        m.stone(at, Vec3::splat(0.06 - far * 0.04), m.varied(EARTH.times(1.1), 0.14));
    }
}

fn dig_spot(m: &mut Model) -> Footprint {
    m.egg(Vec3::ZERO, vec3(0.27, 0.25, 0.1), EARTH.times(1.1));
    clods(m, 46, [0.17, 0.42]);
    Circle(0.35)
}

fn dug_hole(m: &mut Model) -> Footprint {
    m.disc(up(0.002), 0.3, EARTH.times(0.55));
    m.disc(up(0.006), 0.2, SOOT);
    clods(m, 90, [0.3, 0.5]);
    Circle(0.4)
}
