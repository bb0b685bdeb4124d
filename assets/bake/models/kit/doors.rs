//! Doorways, and the doors that hang in them.

use super::faces::{cap, wall_piece};
use super::styles::STYLES;
use super::{DOOR_HEIGHT, FACE, LOW_HEIGHT};
use crate::entry::{Entry, Footprint, Footprint::Rectangle, Group};
use crate::model::{Model, SIDES, up};
use crate::paint::{Paint, paint};
use crate::palette::*;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::FRAC_PI_2;

const COLORS: [Paint; 3] = [paint(0xb5443a), paint(0x4470b4), paint(0x4f8f58)];
const LEAF: Vec2 = vec2(0.06, 0.8);
const JAMB: f32 = 0.1;

pub fn entries() -> Vec<Entry> {
    let mut entries = vec![
        wall_piece("jamb", DOOR_HEIGHT, jamb).lowering_to("jamb_low"),
        wall_piece("jamb_low", LOW_HEIGHT, jamb),
    ];
    for (name, open) in [("door", false), ("door_leaf", true)] {
        let low = format!("{name}_low");
        let whole =
            wall_piece(name, DOOR_HEIGHT, move |m, height| door(m, m.by_variant(COLORS), height, open));
        entries.extend(whole.lowering_to(&low).variants(COLORS.len()));
        entries.push(wall_piece(&low, LOW_HEIGHT, move |m, height| door(m, WOOD, height, open)));
    }
    entries
}

pub fn groups() -> impl Iterator<Item = Group> {
    let doorways = STYLES.map(|style| Group {
        name: format!("{}_doorway", style.name),
        parts: vec![
            ("jamb".into(), [0.0, -0.45, 0.0]),
            ("jamb".into(), [0.0, 0.45, 0.0]),
            (format!("{}_lintel", style.name), [0.0, 0.0, DOOR_HEIGHT]),
        ],
    });
    let open = |number| Group {
        name: format!("door_open_{number}"),
        parts: vec![(format!("door_leaf_{number}"), [-0.45, 0.36, 0.0])],
    };
    doorways.into_iter().chain((1..=COLORS.len()).map(open))
}

fn jamb(m: &mut Model, height: f32) -> Footprint {
    // It does not stand on a whole pixel, so it is a little stout, to leave no chink.
    let size = vec2(FACE, JAMB) + 0.025;
    m.block(Vec3::ZERO, size.extend(height + 0.015), TIMBER.times(1.15));
    cap(m, size, height + 0.018);
    Rectangle(FACE, JAMB)
}

/// Boarded and strapped on both sides, with its hinges toward +y, or toward +x once it is open.
fn door(m: &mut Model, wood: Paint, height: f32, open: bool) -> Footprint {
    m.clipped(Vec3::NEG_ONE, vec3(1.0, 1.0, height - 0.003), |m| {
        m.placed(Vec3::ZERO, if open { -FRAC_PI_2 } else { 0.0 }, |m| {
            m.boarding(LEAF.y + 0.02, height, wood.mottled(0.06));
            for z in [0.22, 0.88] {
                m.block(vec3(0.0, 0.1, z), vec3(0.07, 0.6, 0.05), IRON);
            }
            for side in SIDES {
                m.ball(vec3(side * 0.045, -0.27, 0.66), 0.04, GOLD);
            }
            m.block(up(1.04), vec3(0.065, 0.36, 0.28), TIMBER);
            for y in [-0.075, 0.075] {
                m.block(vec3(0.0, y, 1.08), vec3(0.075, 0.12, 0.2), paint(0x8fb9cc));
            }
        });
    });
    let size = if open { vec2(LEAF.y, LEAF.x) } else { LEAF };
    cap(m, size, height);
    Rectangle(size.x, size.y)
}
