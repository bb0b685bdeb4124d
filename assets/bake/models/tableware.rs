//! Small things that stand on tables and carts.

use super::fire::{FIRELIGHT, flames};
use super::fitting;
use crate::entry::{Entry, Footprint, Footprint::*};
use crate::model::{Model, up};
use crate::paint::paint;
use crate::palette::*;
use glam::{Vec3, vec3};

pub fn entries() -> Vec<Entry> {
    vec![
        fitting("mug", mug),
        fitting("plate", plate),
        fitting("candle", candle).animated().symmetric(),
        fitting("book", book),
        fitting("sack", sack),
    ]
}

fn mug(m: &mut Model) -> Footprint {
    m.rod(Vec3::ZERO, up(0.14), [0.065, 0.058], STEEL);
    m.egg(up(0.145), vec3(0.06, 0.06, 0.03), CREAM.times(1.1));
    m.limb(&[vec3(0.0, 0.06, 0.11), vec3(0.0, 0.11, 0.08), vec3(0.0, 0.06, 0.03)], [0.016; 2], STEEL);
    Circle(0.08)
}

fn plate(m: &mut Model) -> Footprint {
    m.lathe(Vec3::ZERO, &[(0.0, 0.01), (0.11, 0.01), (0.16, 0.03)], CREAM);
    m.egg(vec3(-0.02, -0.02, 0.045), vec3(0.06, 0.09, 0.045), paint(0xc07c3c));
    m.ball(vec3(0.06, 0.05, 0.045), 0.038, RED);
    Circle(0.16)
}

fn candle(m: &mut Model) -> Footprint {
    m.lathe(Vec3::ZERO, &[(0.075, 0.0), (0.025, 0.03), (0.045, 0.06)], GOLD);
    m.rod(up(0.05), up(0.2), [0.028; 2], CREAM.glowing(0x806030));
    flames(m, up(0.2), 0.045, 0.12);
    m.light(up(0.28), FIRELIGHT, 1.8);
    Circle(0.08)
}

fn book(m: &mut Model) -> Footprint {
    m.block(up(0.01), vec3(0.25, 0.18, 0.05), CREAM);
    for z in [0.0, 0.055] {
        m.block(up(z), vec3(0.28, 0.2, 0.014), RED.times(0.75));
    }
    m.block(Vec3::Y * -0.095, vec3(0.28, 0.014, 0.06), RED.times(0.75));
    m.disc(up(0.07), 0.04, GOLD);
    Rectangle(0.28, 0.2)
}

fn sack(m: &mut Model) -> Footprint {
    let burlap = paint(0xd6c29a).mottled(0.1);
    let profile =
        [(0.13, 0.0), (0.18, 0.06), (0.185, 0.17), (0.14, 0.28), (0.045, 0.35), (0.09, 0.42), (0.0, 0.4)];
    m.lathe(Vec3::ZERO, &profile, burlap);
    m.rod(up(0.33), up(0.36), [0.062; 2], LEATHER);
    Circle(0.18)
}
