//! What walls are made of and hung with. Each is a tile wide and a storey high, in the plane x = 0.

use super::courses::Bond;
use super::{STOREY, tiles};
use crate::model::{Model, SIDES, spaced, up};
use crate::models::walls::{HEARTH_LIGHT, panel};
use crate::paint::{Paint, paint};
use crate::palette::*;
use glam::{Vec3, vec2, vec3};

const TOP: f32 = tiles(STOREY);
const SILL: f32 = 0.8;
/// The height of the rail that runs along under the windows.
const RAIL: f32 = 0.62;

pub const WARM_STONE: Paint = paint(0xc2b59a).mottled(0.08);
pub const OCHRE: Paint = paint(0xf0c983).mottled(0.05);
pub const WEATHERBOARD: Paint = paint(0xc0935e).mottled(0.06);
const FRAME: Paint = paint(0x7a5438).mottled(0.1);
const PANELLING: Paint = paint(0xb98654).mottled(0.05);

#[derive(Clone, Copy)]
pub enum Walling {
    Stone,
    /// Timber framing filled with this plaster.
    Framed(Paint),
    Planks,
    Plaster,
    Panels,
    Stripes,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub name: &'static str,
    pub walling: Walling,
    /// The colour of shutters or curtains.
    trim: Paint,
}

pub const STYLES: [Style; 7] = [
    Style { name: "stone", walling: Walling::Stone, trim: BLUE },
    Style { name: "timber", walling: Walling::Framed(PLASTER), trim: paint(0xb8403a) },
    Style { name: "ochre", walling: Walling::Framed(OCHRE), trim: TEAL },
    Style { name: "plank", walling: Walling::Planks, trim: GREEN },
    Style { name: "plaster", walling: Walling::Plaster, trim: BLUE },
    Style { name: "panel", walling: Walling::Panels, trim: paint(0xb8403a) },
    Style { name: "striped", walling: Walling::Stripes, trim: paint(0xe0b050) },
];

impl Style {
    pub fn is_outside(self) -> bool {
        matches!(self.walling, Walling::Stone | Walling::Framed(_) | Walling::Planks)
    }

    /// What shows at the back and ends of a face.
    pub fn core(self) -> Paint {
        let paint = if let Walling::Stone = self.walling { WARM_STONE } else { FRAME };
        paint.mottled(0.0)
    }

    /// What every face of this style has in common, and so all that reaches its edges.
    pub fn bare(self, m: &mut Model) {
        match self.walling {
            Walling::Stone => {
                let bond = Bond {
                    unit: vec2(0.33, 0.2),
                    paint: WARM_STONE,
                    variety: 0.14,
                    relief: 0.028,
                    bevel: 0.02,
                };
                bond.lay(m, vec2(1.0, TOP), upright);
                rails(m, &[(0.0, 0.06), (TOP - 0.06, 0.06)], WARM_STONE.times(1.08));
            }
            Walling::Framed(plaster) => {
                sheet(m, plaster);
                edge_posts(m, 0.09, FRAME);
                rails(m, &[(0.0, 0.07), (RAIL - 0.035, 0.07), (TOP - 0.09, 0.09)], FRAME);
                for y in [-0.25, 0.25] {
                    m.block(vec3(0.02, y, TOP - 0.09), vec3(0.1, 0.08, 0.08), FRAME.times(1.25));
                }
            }
            Walling::Planks => {
                let bond = Bond {
                    unit: vec2(1.0, 0.165),
                    paint: WEATHERBOARD,
                    variety: 0.16,
                    relief: 0.026,
                    bevel: 0.012,
                };
                bond.lay(m, vec2(1.0, TOP), upright);
                rails(m, &[(0.0, 0.1), (TOP - 0.1, 0.1)], TIMBER.times(1.1));
            }
            Walling::Plaster => {
                sheet(m, paint(0xf8e6c2).mottled(0.025));
                edge_posts(m, 0.07, WOOD.times(0.85));
                rails(m, &[(0.0, 0.12), (TOP - 0.12, 0.12)], WOOD.times(0.85));
            }
            Walling::Panels => {
                sheet(m, PANELLING);
                edge_posts(m, 0.09, PANELLING.times(0.8));
                for (y, (z, height)) in
                    [-0.23, 0.23].into_iter().flat_map(|y| [(y, (0.2, 0.34)), (y, (0.76, 0.88))])
                {
                    m.block(vec3(0.0, y, z), vec3(0.035, 0.32, height), PANELLING.times(1.16));
                }
                rails(m, &[(0.0, 0.12), (RAIL, 0.06), (TOP - 0.12, 0.12)], PANELLING.times(0.8));
            }
            Walling::Stripes => {
                sheet(m, paint(0xe9e4c8));
                for y in spaced(-0.375, 0.375, 4) {
                    m.block(Vec3::Y * y, vec3(0.004, 0.125, TOP), paint(0x8fb4a2));
                }
                m.block(Vec3::ZERO, vec3(0.02, 1.2, RAIL), paint(0x54847c));
                rails(m, &[(0.0, 0.1), (RAIL - 0.03, 0.06), (TOP - 0.09, 0.09)], CREAM.times(0.95));
            }
        }
    }

    /// What sets one blank face apart from the next.
    pub fn ornament(self, m: &mut Model) {
        match (self.walling, m.variant) {
            (Walling::Framed(_), 0) => braces(m, &[[(0.0, 0.0), (0.0, TOP)]]),
            (Walling::Framed(_), 1) => {
                braces(m, &[[(-0.46, RAIL), (0.46, TOP - 0.1)], [(0.0, 0.0), (0.0, RAIL)]])
            }
            (Walling::Framed(_), _) => {
                let knees = [[(0.0, 1.1), (0.46, TOP - 0.1)], [(0.0, RAIL), (0.46, 0.05)]];
                braces(m, &[[(0.0, 0.0), (0.0, TOP)], knees[0], knees[1]]);
            }
            (Walling::Planks, 1) => braces(m, &[[(0.0, 0.0), (0.0, TOP)]]),
            (Walling::Stone | Walling::Planks, 2) => m.placed(Vec3::X * -0.03, 0.0, |m| m.ivy(1.25)),
            _ => {}
        }
    }

    pub fn window(self, m: &mut Model) {
        let shutters = (self.is_outside() && m.variant == 0).then_some(self.trim);
        m.placed(up(SILL), 0.0, |m| m.scaled(1.12, |m| m.window(Vec3::ZERO, shutters)));
        if !self.is_outside() {
            m.triangles.iter_mut().for_each(|triangle| triangle.paint.glow = Vec3::ZERO);
            return curtains(m, self.trim);
        }
        m.light(vec3(0.4, 0.0, 1.0), HEARTH_LIGHT, 2.6);
        match self.walling {
            Walling::Stone => m.cushion(up(1.5), vec3(0.055, 0.36, 0.075), WARM_STONE.times(1.14)),
            _ => m.block(up(1.42), vec3(0.1, 0.66, 0.05), FRAME),
        }
        if shutters.is_none() {
            m.flower_box(vec3(0.1, 0.0, SILL - 0.22));
            if let Walling::Framed(_) = self.walling {
                braces(m, &[[(-0.46, 0.05), (0.46, RAIL)]]);
            }
        }
    }

    /// The beam or stone over a door whose head is at `z`.
    pub fn door_head(self, m: &mut Model, z: f32) {
        if let Walling::Stone = self.walling {
            for y in spaced(-0.4, 0.4, 5) {
                let half = if y.abs() < 0.1 { 0.14 } else { 0.11 };
                m.cushion(
                    vec3(0.0, y, z + half - 0.02),
                    vec3(0.075, 0.098, half),
                    m.varied(WARM_STONE.times(1.2), 0.06),
                );
            }
        } else {
            m.block(up(z), vec3(0.1, 1.0, 0.12), TIMBER.times(1.15));
        }
    }
}

/// Stands a pattern, whose origin is in its middle, on the wall.
fn upright(point: Vec3) -> Vec3 {
    vec3(point.z, point.x, point.y + TOP / 2.0)
}

fn sheet(m: &mut Model, paint: Paint) {
    m.surface([1, 1], panel([1.2; 2], TOP), paint);
}

/// Half of each belongs to the next face.
fn edge_posts(m: &mut Model, width: f32, wood: Paint) {
    for side in SIDES {
        m.block(Vec3::Y * side * 0.5, vec3(0.058, width, TOP), wood.mottled(0.0));
    }
}

/// Level timbers at each (foot, height), which run on into the next face.
fn rails(m: &mut Model, rails: &[(f32, f32)], wood: Paint) {
    for &(z, height) in rails {
        m.block(up(z), vec3(0.0625, 1.2, height), wood.mottled(0.04));
    }
}

/// Timbers between (y, z) points, and their mirror images.
pub fn braces(m: &mut Model, timbers: &[[(f32, f32); 2]]) {
    for (&ends, side) in timbers.iter().flat_map(|ends| SIDES.map(|side| (ends, side))) {
        let [from, to] = ends.map(|(y, z)| vec3(0.0, y * side, z));
        let across = (to - from).normalize().cross(Vec3::X);
        m.bar(from, to, [Vec3::X * m.range(0.03, 0.04), across * 0.068], m.varied(FRAME, 0.08));
    }
}

fn curtains(m: &mut Model, cloth: Paint) {
    m.rod(vec3(0.08, -0.42, 1.48), vec3(0.08, 0.42, 1.48), [0.02; 2], TIMBER);
    for side in SIDES {
        let drape = |u: f32, v: f32| {
            let gathered = 0.11 + 0.16 * (1.0 - v * 1.5).max(0.0).sqrt();
            vec3(0.085 + (u * 16.0).sin() * 0.014, side * (0.39 - u * gathered), 1.47 - v * 0.76)
        };
        m.surface([12, 9], drape, cloth);
    }
}
