//! Cottages, townhouses, the inn and the barn: storeys stacked under a roof.

use super::roofs::{CLAY_TILES, GREEN_TILES, Roofing, SHAKES, SLATES};
use super::scenery;
use super::walls::{HEARTH_LIGHT, panel};
use crate::entry::{Entry, Footprint, Footprint::Rectangle};
use crate::model::{Model, SIDES, spaced, up};
use crate::paint::{Paint, paint};
use crate::palette::*;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::FRAC_PI_2;

pub fn entries() -> Vec<Entry> {
    let homes = [scenery("cottage", cottage).variants(3), scenery("townhouse", townhouse).variants(3)];
    homes.into_iter().flatten().chain([scenery("inn", inn), scenery("barn", barn)]).collect()
}

const GROUND_STOREY: f32 = 1.7;
const UPPER_STOREY: f32 = 1.3;
/// How much wider an upper storey is than the one below.
const JETTY: f32 = 0.3;

#[derive(Clone, Copy)]
enum Walling {
    Masonry(Paint),
    /// Timber framing filled with this plaster.
    Framed(Paint),
}

#[derive(Clone, Copy, PartialEq)]
enum Roof {
    Hipped,
    /// The eaves are over the door, with this many dormers above them.
    SideGables(usize),
    FrontGable,
}

#[derive(Clone, Copy)]
struct House {
    size: Vec2,
    ground: Walling,
    upper: Option<Walling>,
    roof: Roof,
    roofing: Roofing,
    /// The colour of the door and shutters.
    trim: Paint,
}

impl House {
    fn build(self, m: &mut Model) -> Footprint {
        m.each_wall(self.size, |m, side, width| self.ground_wall(m, side, width));
        let (mut size, mut eaves) = (self.size, GROUND_STOREY);
        if let Some(walling) = self.upper {
            size += JETTY;
            m.placed(up(eaves), 0.0, |m| m.each_wall(size, |m, _, width| self.upper_wall(m, walling, width)));
            eaves += UPPER_STOREY;
        }
        let turned = self.roof == Roof::FrontGable;
        let (yaw, size) = if turned { (FRAC_PI_2, vec2(size.y, size.x)) } else { (0.0, size) };
        m.placed(up(eaves), yaw, |m| self.roof(m, size));
        Rectangle(self.size.x, self.size.y)
    }

    fn ground_wall(self, m: &mut Model, side: usize, width: f32) {
        let bays = wall(m, self.ground, width, GROUND_STOREY);
        m.placed(Vec3::X * 0.05, 0.0, |m| m.masonry(panel([width + 0.1; 2], 0.38), STONE.times(0.9)));
        for (i, &y) in bays.iter().enumerate() {
            if side == 0 && i == bays.len() / 2 {
                m.placed(Vec3::X * 0.04, 0.0, |m| m.door(y, self.trim));
                m.wall_lantern(y + 0.55, 0.95);
            } else if side == 0 || bays.len() < 3 || i % 2 == side % 2 {
                m.window(vec3(0.0, y, 0.72), Some(self.trim));
            }
        }
        if side == 2 {
            m.light(vec3(0.4, bays[0], 0.9), HEARTH_LIGHT, 3.0);
        }
        if side % 2 == 1 {
            m.ivy(width / 2.0 - 0.3, m.range(1.0, 1.6));
        }
    }

    fn upper_wall(self, m: &mut Model, walling: Walling, width: f32) {
        let bays = wall(m, walling, width, UPPER_STOREY);
        let half = width / bays.len() as f32 / 2.0;
        for (i, &y) in bays.iter().enumerate() {
            if i.min(bays.len() - 1 - i) % 2 == 0 {
                m.window(vec3(0.0, y, 0.45), None);
                m.stud((y - half, 0.33), (y + half, 0.33), TIMBER);
            } else {
                for side in SIDES {
                    m.stud((y - half * side, 0.05), (y + half * side, UPPER_STOREY - 0.05), TIMBER);
                }
            }
        }
        for y in spaced(0.2 - width / 2.0, width / 2.0 - 0.2, bays.len() * 2 + 1) {
            m.block(vec3(-0.05, y, -0.1), vec3(0.24, 0.09, 0.1), TIMBER);
        }
    }

    fn roof(self, m: &mut Model, size: Vec2) {
        let rise = size.x * 0.5;
        m.chimney(vec3(-0.4, 0.75 - size.y / 2.0, rise * 0.35), rise * 0.65 + 0.3);
        if self.roof == Roof::Hipped {
            return m.hipped_thatch(size, rise * 1.1);
        }
        m.gabled_roof(size, rise, 0.24, self.roofing);
        let walling = self.upper.unwrap_or(self.ground);
        m.each_wall(size, |m, side, width| match (side % 2, self.roof) {
            (1, _) => gable(m, walling, width, rise),
            (_, Roof::SideGables(dormers)) if side == 0 => {
                for i in 0..dormers {
                    self.dormer(m, width * ((i as f32 + 0.5) / dormers as f32 - 0.5));
                }
            }
            _ => {}
        });
    }

    fn dormer(self, m: &mut Model, y: f32) {
        m.placed(vec3(-0.2, y, 0.2), 0.0, |m| {
            m.block(Vec3::X * -0.4, vec3(0.8, 0.72, 0.68), PLASTER);
            m.window(up(0.18), None);
            m.placed(up(0.68), 0.0, |m| m.surface([1, 1], panel([0.0, 0.72], 0.4), WOOD));
            m.placed(vec3(-0.5, 0.0, 0.6), FRAC_PI_2, |m| {
                m.gabled_roof(vec2(0.72, 1.0), 0.34, 0.12, self.roofing)
            });
        });
    }
}

/// Builds a bare wall, and returns the centres of its bays.
fn wall(m: &mut Model, walling: Walling, width: f32, height: f32) -> Vec<f32> {
    let (bays, half) = ((width / 1.05).round() as usize, width / 2.0);
    match walling {
        Walling::Masonry(stone) => m.masonry(panel([width + 0.03; 2], height), stone),
        Walling::Framed(plaster) => {
            m.surface([1, 1], panel([width; 2], height), plaster);
            for y in spaced(-half, half, bays + 1) {
                m.stud((y, 0.0), (y, height), TIMBER);
            }
            for z in [0.04, height - 0.04] {
                m.stud((-half, z), (half, z), TIMBER);
            }
        }
    }
    let outermost = half - half / bays as f32;
    spaced(-outermost, outermost, bays).collect()
}

fn gable(m: &mut Model, walling: Walling, width: f32, rise: f32) {
    let shell = panel([0.02, width], rise);
    match walling {
        Walling::Masonry(stone) => m.masonry(shell, stone),
        Walling::Framed(plaster) => {
            m.surface([1, 1], shell, plaster);
            let collar = rise * 0.6;
            m.stud((-width * 0.19, collar), (width * 0.19, collar), TIMBER);
            m.stud((0.0, collar), (0.0, rise), TIMBER);
            for side in SIDES {
                m.stud((side * 0.32, 0.0), (side * 0.32, collar), TIMBER);
                m.stud((side * 0.32, collar * 0.7), (side * width * 0.33, 0.0), TIMBER);
            }
        }
    }
    m.window(up(rise * 0.6 - 0.6), None);
}

const WARM_STONE: Walling = Walling::Masonry(paint(0xc4b396).mottled(0.1));
const WHITEWASH: Walling = Walling::Framed(PLASTER);

fn cottage(m: &mut Model) -> Footprint {
    let house = |size, ground, roof, roofing, trim| House { size, ground, upper: None, roof, roofing, trim };
    m.by_variant([
        house(vec2(2.6, 3.4), WHITEWASH, Roof::Hipped, Roofing::Thatch, TEAL),
        house(vec2(2.6, 3.3), WARM_STONE, Roof::SideGables(1), CLAY_TILES, GREEN),
        house(vec2(2.8, 2.9), WHITEWASH, Roof::FrontGable, Roofing::Thatch, RED.times(0.85)),
    ])
    .build(m)
}

fn townhouse(m: &mut Model) -> Footprint {
    let house = |size, ground, plaster: u32, roof, roofing, trim| {
        let upper = Some(Walling::Framed(paint(plaster).mottled(0.05)));
        House { size, ground, upper, roof, roofing, trim }
    };
    m.by_variant([
        house(vec2(3.1, 2.9), Walling::Masonry(STONE), 0xf2e2bf, Roof::FrontGable, CLAY_TILES, BLUE),
        house(vec2(2.7, 3.3), WARM_STONE, 0xf0cf8c, Roof::SideGables(1), SLATES, RED.times(0.85)),
        house(vec2(2.9, 2.9), WHITEWASH, 0xefc9b2, Roof::FrontGable, GREEN_TILES, ORANGE.times(0.85)),
    ])
    .build(m)
}

fn inn(m: &mut Model) -> Footprint {
    let size = vec2(3.7, 5.2);
    m.placed(Vec3::X * size.x / 2.0, 0.0, |m| {
        // The sign: a foaming tankard on a painted board.
        m.beam(vec3(0.0, -1.6, 2.3), vec3(1.05, -1.6, 2.3), 0.07, TIMBER);
        m.block(vec3(0.68, -1.6, 1.68), vec3(0.62, 0.05, 0.56), GOLD);
        m.block(vec3(0.68, -1.6, 1.72), vec3(0.54, 0.07, 0.48), TEAL.times(1.1));
        m.block(vec3(0.68, -1.6, 1.8), vec3(0.26, 0.08, 0.24), YELLOW.times(1.3));
        m.egg(vec3(0.68, -1.6, 2.06), vec3(0.16, 0.06, 0.07), CREAM.times(1.3));
        m.placed(vec3(0.25, 0.0, 1.45), FRAC_PI_2, |m| m.gabled_roof(vec2(1.1, 0.6), 0.4, 0.12, CLAY_TILES));
    });
    House {
        size,
        ground: WARM_STONE,
        upper: Some(WHITEWASH),
        roof: Roof::SideGables(2),
        roofing: CLAY_TILES,
        trim: GREEN,
    }
    .build(m)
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
