//! The barn: red boards under a mossy roof.

use super::roofs::SHAKES;
use super::scenery;
use super::walls::panel;
use crate::entry::{Entry, Footprint, Footprint::Rectangle};
use crate::model::{Model, SIDES, spaced, up};
use crate::paint::{Paint, paint};
use crate::palette::*;
use glam::{Vec3, vec2, vec3};
use std::f32::consts::FRAC_PI_2;

pub fn entries() -> Vec<Entry> {
    vec![scenery("barn", barn)]
}

fn barn(m: &mut Model) -> Footprint {
    let (size, height, rise, red) = (vec2(3.8, 3.4), 1.9, 1.55, paint(0xb04a38).mottled(0.1));
    m.each_wall(size, |m, side, width| {
        m.boarding(width, height, red);
        m.placed(Vec3::X * 0.05, 0.0, |m| m.masonry(panel([width + 0.1; 2], 0.3), STONE));
        m.stud((width / 2.0, 0.0), (width / 2.0, height), CREAM);
        if side % 2 == 1 {
            return SIDES.into_iter().for_each(|side| m.window(vec3(0.02, side * 0.9, 0.8), None));
        }
        m.stud((-width / 2.0, height), (width / 2.0, height), CREAM);
        for y in spaced(0.1 - width / 2.0, width / 2.0 - 0.1, 19) {
            m.block(
                vec3(0.0, y, height),
                vec3(0.04, 0.165, rise * (1.0 - y.abs() * 2.0 / width)),
                m.varied(red, 0.1),
            );
        }
        m.block(up(height + 0.2), vec3(0.08, 0.72, 0.72), CREAM);
        m.block(up(height + 0.27), vec3(0.1, 0.58, 0.58), SOOT);
        m.egg(vec3(0.04, 0.0, height + 0.32), vec3(0.14, 0.28, 0.16), YELLOW.mottled(0.25).times(0.9));
        if side == 0 {
            m.placed(Vec3::X * 0.09, 0.0, |m| barn_doors(m, red.times(0.8)));
        }
    });
    m.placed(up(height), FRAC_PI_2, |m| m.gabled_roof(vec2(size.y, size.x), rise, 0.25, SHAKES));
    Rectangle(size.x, size.y)
}

fn barn_doors(m: &mut Model, wood: Paint) {
    let (half, top) = (0.85, 1.55);
    m.boarding(half * 2.0, top, wood);
    for edge in SIDES.map(|side| side * half) {
        let outline = [
            (0.0, 0.05),
            (edge, 0.05),
            (edge, top),
            (0.0, top),
            (0.0, 0.05),
            (edge, top),
            (0.0, top),
            (edge, 0.05),
        ];
        outline.windows(2).for_each(|pair| m.stud(pair[0], pair[1], CREAM));
    }
    m.wall_lantern(1.2, 1.15);
}
