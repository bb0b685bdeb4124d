//! What stands on the floor of a house.

use super::fire::{FIRELIGHT, flames};
use super::fitting;
use super::props::barrel;
use super::walls::panel;
use crate::entry::{Entry, Footprint, Footprint::Rectangle};
use crate::model::{Model, SIDES, spaced, up};
use crate::paint::Finish;
use crate::palette::*;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::FRAC_PI_2;

pub fn entries() -> Vec<Entry> {
    let single = [
        fitting("table", |m| table(m, vec2(0.9, 0.9))),
        fitting("long_table", |m| table(m, vec2(0.9, 2.8))),
        fitting("chair", chair),
        fitting("shelf", shelf),
        fitting("wardrobe", wardrobe),
        fitting("hearth", hearth).animated(),
        fitting("counter", counter),
        fitting("keg", keg),
    ];
    fitting("bed", bed).variants(2).chain(single).collect()
}

/// A leg inside each corner of `size`; those at the back are `heights[0]` tall.
fn legs(m: &mut Model, size: Vec2, width: f32, heights: [f32; 2]) {
    for (x, height) in SIDES.into_iter().zip(heights) {
        for y in SIDES {
            m.block(
                (vec2(x, y) * (size - width) / 2.0).extend(0.0),
                vec3(width, width, height),
                TIMBER.times(1.2),
            );
        }
    }
}

/// Planks along y, whose top is at `z`.
fn table_top(m: &mut Model, size: Vec2, z: f32) {
    let count = (size.x / 0.22).round();
    m.block(up(z - 0.06), (size - 0.02).extend(0.05), TIMBER);
    for x in spaced(-0.5, 0.5, count as usize).map(|share| share * (size.x - size.x / count)) {
        m.block(
            vec3(x, 0.0, z - 0.06),
            vec3(size.x / count - 0.014, size.y, 0.06),
            m.varied(PALE_WOOD.times(0.95), 0.06),
        );
    }
}

fn table(m: &mut Model, size: Vec2) -> Footprint {
    legs(m, size - 0.12, 0.09, [0.45; 2]);
    m.block(up(0.36), (size - 0.16).extend(0.08), WOOD.times(0.8));
    table_top(m, size, 0.49);
    Rectangle(size.x, size.y)
}

fn chair(m: &mut Model) -> Footprint {
    legs(m, Vec2::splat(0.36), 0.055, [0.7, 0.26]);
    m.block(up(0.25), vec3(0.38, 0.38, 0.04), WOOD.times(1.1));
    m.cushion(vec3(0.02, 0.0, 0.3), vec3(0.15, 0.16, 0.03), RED.times(0.85));
    for z in [0.43, 0.58] {
        m.block(vec3(-0.15, 0.0, z), vec3(0.035, 0.32, 0.09), WOOD.times(1.1));
    }
    Rectangle(0.38, 0.38)
}

/// Its foot is at the front.
fn bed(m: &mut Model) -> Footprint {
    let (size, quilt) = (vec2(1.6, 0.86), m.by_variant([RED.times(0.88), BLUE]));
    legs(m, size, 0.08, [0.66, 0.44]);
    m.block(up(0.1), (size - 0.04).extend(0.12), WOOD);
    for (x, height) in [(-0.76, 0.48), (0.76, 0.27)] {
        m.placed(vec3(x, 0.0, 0.1), 0.0, |m| m.boarding(0.72, height, WOOD));
    }
    m.block(up(0.2), vec3(1.46, 0.7, 0.11), CREAM);
    m.cushion(vec3(-0.55, 0.0, 0.35), vec3(0.15, 0.28, 0.06), CREAM.times(1.05));
    let drape = |x: f32, v: f32| vec3(x, (v - 0.5) * 0.86, 0.36 - (v * 2.0 - 1.0).powi(8) * 0.17);
    for (column, row) in (0..6).flat_map(|column| (0..5).map(move |row| (column, row))) {
        let patch = if column == 0 { CREAM } else { quilt.times(1.0 + ((column + row) % 2) as f32 * 0.24) };
        m.surface([1, 4], |u, v| drape((column as f32 + u) * 0.18 - 0.35, (row as f32 + v) / 5.0), patch);
    }
    Rectangle(size.x, size.y)
}

fn shelf(m: &mut Model) -> Footprint {
    let (size, height) = (vec2(0.3, 0.9), 1.3);
    m.placed(Vec3::X * -0.125, 0.0, |m| m.boarding(size.y - 0.04, height, WOOD.times(0.9)));
    for side in SIDES {
        m.block(Vec3::Y * side * 0.425, vec3(size.x, 0.05, height), WOOD);
    }
    for z in spaced(0.04, height - 0.02, 4) {
        m.block(up(z), size.extend(0.045), WOOD.times(1.12));
    }
    for (z, y) in [0.085, 0.91].into_iter().flat_map(|z| spaced(-0.34, 0.3, 8).map(move |y| (z, y))) {
        let binding = m.any_of(&[RED, BLUE, GREEN, YELLOW, CREAM, PURPLE]).times(1.15);
        m.block(vec3(0.04, y, z), vec3(0.2, 0.08, m.range(0.2, 0.3)), binding);
    }
    for (y, glaze) in spaced(-0.26, 0.26, 3).zip([TEAL, CREAM, ORANGE]) {
        m.lathe(
            vec3(0.05, y, 0.5),
            &[(0.06, 0.0), (0.1, 0.1), (0.045, 0.2), (0.06, 0.24)],
            glaze.times(1.2).finish(Finish::Metal),
        );
    }
    Rectangle(size.x, size.y)
}

fn wardrobe(m: &mut Model) -> Footprint {
    let size = vec2(0.48, 0.9);
    m.block(Vec3::ZERO, (size - 0.07).extend(1.36), WOOD.times(0.85));
    for z in [0.0, 1.32] {
        m.block(up(z), size.extend(0.09), WOOD);
    }
    for side in SIDES {
        m.block(vec3(0.205, side * 0.195, 0.14), vec3(0.03, 0.36, 1.13), WOOD.times(1.1));
        for (z, height) in [(0.22, 0.34), (0.68, 0.5)] {
            m.block(vec3(0.212, side * 0.2, z), vec3(0.03, 0.22, height), TEAL);
        }
        m.ball(vec3(0.23, side * 0.055, 0.63), 0.028, GOLD);
    }
    Rectangle(size.x, size.y)
}

fn hearth(m: &mut Model) -> Footprint {
    let stack = |m: &mut Model, base: Vec3, size: Vec2, height: f32| {
        m.placed(base, 0.0, |m| {
            m.each_wall(size, |m, _, width| m.masonry(panel([width; 2], height), STONE));
            m.block(up(height - 0.01), size.extend(0.01), STONE.times(0.6));
        });
    };
    m.block(Vec3::ZERO, vec3(0.56, 0.96, 0.05), STONE.times(0.85));
    m.block(Vec3::X * -0.24, vec3(0.08, 0.7, 0.76), STONE.times(0.8));
    m.block(Vec3::X * -0.19, vec3(0.03, 0.62, 0.76), SOOT.glowing(0x571806));
    for side in SIDES {
        stack(m, vec3(-0.08, side * 0.38, 0.0), vec2(0.34, 0.14), 0.76);
        m.rod(
            vec3(0.12, side * 0.2, 0.09),
            vec3(-0.05, side * -0.15, 0.14),
            [0.045; 2],
            TIMBER.glowing(0x40180a),
        );
    }
    m.block(vec3(-0.05, 0.0, 0.76), vec3(0.46, 0.96, 0.1), TIMBER.times(1.25));
    stack(m, vec3(-0.12, 0.0, 0.86), vec2(0.26, 0.64), 0.86);
    flames(m, vec3(0.06, 0.0, 0.1), 0.17, 0.46);
    m.light(vec3(0.45, 0.0, 0.4), FIRELIGHT, 4.0);
    Rectangle(0.56, 0.96)
}

/// A tile long, so that several make a bar.
fn counter(m: &mut Model) -> Footprint {
    m.each_wall(vec2(0.44, 0.94), |m, _, width| m.boarding(width, 0.56, WOOD.times(0.9)));
    m.block(Vec3::ZERO, vec3(0.52, 1.0, 0.08), TIMBER);
    table_top(m, vec2(0.6, 1.0), 0.612);
    Rectangle(0.6, 1.0)
}

/// A barrel on its side in a cradle, with a tap.
fn keg(m: &mut Model) -> Footprint {
    for side in SIDES {
        m.block(Vec3::X * side * 0.18, vec3(0.08, 0.54, 0.22), TIMBER);
    }
    m.pitched(vec3(-0.34, 0.0, 0.4), FRAC_PI_2, |m| {
        m.scaled(1.15, |m| {
            barrel(m);
            m.disc(up(0.03), 0.195, PALE_WOOD.times(0.9));
        });
    });
    m.limb(&[vec3(0.3, 0.0, 0.31), vec3(0.37, 0.0, 0.31), vec3(0.37, 0.0, 0.24)], [0.025; 2], GOLD);
    Rectangle(0.72, 0.56)
}
