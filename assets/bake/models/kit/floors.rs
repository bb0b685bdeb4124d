//! What is walked on: floors, rugs, stairs, and the deck and piers of a high bridge.

use super::courses::Bond;
use super::{STOREY, tiles};
use crate::entry::{Entry, Footprint, Footprint::Rectangle, Group, Kind, Role};
use crate::model::{Model, SIDES, spaced, up};
use crate::models::walls::panel;
use crate::paint::paint;
use crate::palette::*;
use glam::{Vec2, Vec3, vec2, vec3};

pub const BOARDS: Bond = Bond {
    unit: vec2(1.3, 0.2),
    paint: paint(0xb08a5c).mottled(0.04),
    variety: 0.1,
    relief: 0.005,
    bevel: 0.002,
};
pub const FLAGS: Bond = Bond {
    unit: vec2(0.5, 0.5),
    paint: paint(0xa59a88).mottled(0.05),
    variety: 0.08,
    relief: 0.01,
    bevel: 0.015,
};

// In the engine's z.
const SLAB: f32 = 0.125;
const DECK: f32 = 0.25;

const STEPS: usize = 8;
const TREAD: Vec2 = vec2(0.25, 0.86);

pub fn entries() -> Vec<Entry> {
    let floor = |entry: Entry, height| entry.serving_as(Role::Floor).with_height(height);
    let mut entries = vec![
        floor(Entry::new("floorboards", Kind::Piece, floorboards), SLAB),
        floor(Entry::new("deck", Kind::Piece, deck), DECK),
        Entry::new("pier", Kind::Piece, pier).with_height(STOREY),
        Entry::new("boards", Kind::Paving, |m| pave(m, BOARDS, Vec2::ONE, 0.0)),
        Entry::new("flagstones", Kind::Paving, |m| pave(m, FLAGS, Vec2::ONE, 0.0)),
    ];
    entries.extend(Entry::new("rug", Kind::Flat, rug).variants(2));
    entries.extend((1..=STEPS).map(|number| {
        let height = STOREY * number as f32 / STEPS as f32;
        Entry::new(&format!("step_{number}"), Kind::Piece, move |m| step(m, tiles(height)))
            .with_height(height)
    }));
    entries
}

pub fn stairs() -> Group {
    let part = |number| (format!("step_{number}"), [1.125 - TREAD.x * number as f32, 0.0, 0.0]);
    Group { name: "stairs".into(), parts: (1..=STEPS).map(part).collect() }
}

/// A floor whose joints are at `z`, with its courses along y.
pub fn pave(m: &mut Model, bond: Bond, size: Vec2, z: f32) -> Footprint {
    let reach = (size / 2.0).extend(z + 1.0);
    m.clipped(-reach, reach, |m| bond.lay(m, vec2(size.y, size.x), |at| vec3(at.y, at.x, z + at.z)));
    Rectangle(size.x, size.y)
}

fn floorboards(m: &mut Model) -> Footprint {
    let top = tiles(SLAB) - BOARDS.relief;
    // The sides are set in, or each tile's would tint the edge of its top and rule the floor in squares.
    m.block(Vec3::ZERO, vec3(0.99, 0.99, top - 0.001), BOARDS.paint.times(0.85));
    pave(m, BOARDS, Vec2::ONE, top)
}

fn deck(m: &mut Model) -> Footprint {
    let underside = tiles(DECK) - 0.05;
    for y in spaced(-1.41, 1.41, 4) {
        m.block(Vec3::Y * y, vec3(1.0, 0.14, underside), TIMBER.mottled(0.0).times(1.1));
    }
    m.block(up(0.03), vec3(0.14, 3.0, underside - 0.03), TIMBER.times(1.35));
    m.block(up(underside), vec3(1.0, 2.94, 0.035), TIMBER);
    for x in spaced(-0.4, 0.4, 5) {
        m.block(
            vec3(x, 0.0, underside),
            vec3(0.178, 3.0, 0.05),
            m.varied(paint(0xa88c66).mottled(0.07), 0.11),
        );
        for side in SIDES {
            m.disc(vec3(x, side * 1.38, underside + 0.052), 0.02, IRON);
        }
    }
    Rectangle(1.0, 3.0)
}

fn pier(m: &mut Model) -> Footprint {
    let shaft = tiles(STOREY) - 0.12;
    m.each_wall(Vec2::splat(0.33), |m, _, width| m.masonry(panel([width + 0.03; 2], shaft), STONE));
    for z in [0.0, shaft] {
        m.block(up(z), vec3(0.4, 0.4, 0.12), STONE.times(1.08));
    }
    Rectangle(0.4, 0.4)
}

fn step(m: &mut Model, height: f32) -> Footprint {
    let under = height - 0.045;
    m.block(Vec3::ZERO, vec3(TREAD.x, TREAD.y - 0.03, under), WOOD.times(0.78));
    for side in SIDES {
        m.block(
            Vec3::Y * side * (TREAD.y / 2.0 - 0.01),
            vec3(TREAD.x - 0.03, 0.02, under),
            m.varied(WOOD, 0.06),
        );
    }
    m.block(
        vec3(0.01, 0.0, under),
        (TREAD + vec2(0.02, 0.0)).extend(0.045),
        m.varied(BOARDS.paint.times(1.1), 0.04),
    );
    Rectangle(TREAD.x, TREAD.y)
}

fn rug(m: &mut Model) -> Footprint {
    let size = vec2(1.6, 2.2);
    let [field, border, thread] = m
        .by_variant([[0xa03c38, 0x35486e, 0xdcb468], [0x3c6f78, 0xb9783c, 0xe2d6b4]])
        .map(|hex| paint(hex).mottled(0.06));
    for (layer, (inset, wool)) in
        [(0.0, field), (0.1, border), (0.36, thread), (0.44, field)].into_iter().enumerate()
    {
        m.block(Vec3::ZERO, (size - vec2(0.0, 0.16) - inset).extend(0.002 + layer as f32 * 0.001), wool);
    }
    let mut lozenge = |center: Vec3, reach: Vec2, wool| {
        m.face(&[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| center + (way * reach).extend(0.0)), wool);
    };
    for (layer, wool) in [thread, border, field, thread].into_iter().enumerate() {
        lozenge(up(0.007 + layer as f32 * 0.001), vec2(0.48, 0.7) * (1.0 - layer as f32 * 0.22), wool);
    }
    for side in SIDES {
        for y in spaced(-0.9, 0.9, 9) {
            lozenge(vec3(side * 0.685, y, 0.007), Vec2::splat(0.05), thread);
        }
        for x in spaced(-0.76, 0.76, 17) {
            lozenge(vec3(x, side * 1.03, 0.001), vec2(0.04, 0.08), CREAM.times(0.9));
        }
    }
    Rectangle(size.x, size.y)
}
