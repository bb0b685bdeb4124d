//! Whole roofs to set on the walls, and the plinths that carry the shadow of the house beneath each.

use super::courses::Bond;
use super::floors::{BOARDS, FLAGS, pave};
use super::styles::{OCHRE, WARM_STONE, WEATHERBOARD, braces};
use super::{FACE, STOREY, tiles};
use crate::entry::{Entry, Footprint, Footprint::Rectangle, Kind, Role};
use crate::model::{Model, SIDES, spaced, up};
use crate::models::roofs::{CLAY_TILES, GREEN_TILES, Roofing, SLATES};
use crate::models::walls::panel;
use crate::paint::Paint;
use crate::palette::*;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::FRAC_PI_2;

/// The height of the beam that a roof sits on. It keeps the eaves above z = 0.
const PLATE: f32 = 0.19;
const OVERHANG: f32 = 0.22;
/// A roof's rise, as a share of its span.
const PITCH: f32 = 0.45;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Hipped,
    /// The eaves are over the door, with this many dormers above them.
    SideGables(usize),
    FrontGable,
}

/// A form, what covers it, and what fills its gables.
type Design = (Form, Roofing, Paint);

struct Building {
    size: Vec2,
    storeys: f32,
    floor: Bond,
    roofs: &'static [Design],
}

const BUILDINGS: &[Building] = &[
    Building {
        size: vec2(3.0, 4.0),
        storeys: 1.0,
        floor: BOARDS,
        roofs: &[
            (Form::Hipped, Roofing::Thatch, PLASTER),
            (Form::SideGables(1), CLAY_TILES, PLASTER),
            (Form::SideGables(0), Roofing::Thatch, WEATHERBOARD),
        ],
    },
    Building {
        size: vec2(4.0, 4.0),
        storeys: 2.0,
        floor: FLAGS,
        roofs: &[
            (Form::FrontGable, CLAY_TILES, PLASTER),
            (Form::SideGables(1), SLATES, PLASTER),
            (Form::FrontGable, GREEN_TILES, PLASTER),
        ],
    },
    Building {
        size: vec2(4.0, 5.0),
        storeys: 2.0,
        floor: BOARDS,
        roofs: &[
            (Form::SideGables(2), SLATES, PLASTER),
            (Form::SideGables(1), CLAY_TILES, OCHRE),
            (Form::SideGables(2), GREEN_TILES, PLASTER),
        ],
    },
    Building {
        size: vec2(5.0, 7.0),
        storeys: 2.0,
        floor: FLAGS,
        roofs: &[(Form::SideGables(3), CLAY_TILES, PLASTER)],
    },
];

pub fn entries() -> Vec<Entry> {
    let mut entries = vec![
        Entry::new("spire_4x4", Kind::Fitting, spire).serving_as(Role::Roof).symmetric(),
        Entry::new("roof_tile", Kind::Piece, roof_tile).serving_as(Role::Roof).symmetric(),
    ];
    for &Building { size, storeys, floor, roofs } in BUILDINGS {
        let name = |part: &str| format!("{part}_{}x{}", size.x, size.y);
        let roof = Entry::new(&name("roof"), Kind::Fitting, move |m| roof(m, size, roofs[m.variant]))
            .serving_as(Role::Roof);
        if roofs.len() > 1 {
            entries.extend(roof.variants(roofs.len()));
        } else {
            entries.push(roof);
        }
        let plinth = Entry::new(&name("plinth"), Kind::Paving, move |m| pave(m, floor, size, 0.0))
            .shadowed_by(move |m| bulk(m, size, storeys));
        entries.push(if size.x == size.y { plinth.symmetric() } else { plinth });
    }
    entries
}

/// The plain shape of a whole house.
fn bulk(m: &mut Model, size: Vec2, storeys: f32) -> Footprint {
    let eaves = tiles(STOREY) * storeys + PLATE;
    m.block(Vec3::ZERO, (size + FACE * 2.0).extend(eaves), PLASTER);
    let reach = size / 2.0 + OVERHANG;
    let end =
        |y: f32| [vec3(-reach.x, y, eaves), vec3(reach.x, y, eaves), vec3(0.0, y, eaves + size.x * PITCH)];
    m.prism(&end(-reach.y), &end(reach.y), PLASTER);
    Rectangle(size.x, size.y)
}

fn roof(m: &mut Model, footprint: Vec2, design: Design) -> Footprint {
    let (form, roofing, filling) = design;
    let (yaw, size) =
        if form == Form::FrontGable { (FRAC_PI_2, vec2(footprint.y, footprint.x)) } else { (0.0, footprint) };
    let (size, rise) = (size + FACE, size.x * PITCH);
    m.placed(Vec3::ZERO, yaw, |m| m.block(Vec3::ZERO, (size + FACE).extend(PLATE - 0.06), TIMBER));
    m.placed(up(PLATE - 0.06), yaw, |m| {
        for side in SIDES.into_iter().take(if size.y > 6.0 { 2 } else { 1 }) {
            m.chimney(vec3(-0.3, side * (size.y / 2.0 - 1.0), rise * 0.55), rise * 0.45 + 0.36);
        }
        if form == Form::Hipped {
            return m.placed(up(0.04), 0.0, |m| m.hipped_thatch(size - 0.08, rise * 1.15));
        }
        m.gabled_roof(size, rise + 0.04, OVERHANG, roofing);
        m.each_wall(size, |m, side, width| match (side % 2, form) {
            (1, _) => gable(m, filling, width, rise + 0.08),
            (_, Form::SideGables(dormers)) if side == 0 => {
                for i in 0..dormers {
                    let y = (width - 0.4) * ((i as f32 + 0.5) / dormers as f32 - 0.5);
                    m.placed(vec3(-0.26, y, 0.26), 0.0, |m| dormer(m, filling, roofing));
                }
            }
            _ => {}
        });
    });
    Rectangle(footprint.x, footprint.y)
}

fn gable(m: &mut Model, filling: Paint, width: f32, rise: f32) {
    m.surface([1, 1], panel([0.02, width], rise), filling);
    let (half, collar) = (width / 2.0, 0.86);
    let under_roof = |y: f32| (y, rise * (1.0 - y / half));
    let (reach, post) = (half * (1.0 - collar / rise), half * 0.55);
    braces(
        m,
        &[
            [(0.0, collar), (reach, collar)],
            [(0.0, collar), under_roof(0.0)],
            [(0.4, 0.0), (0.4, collar)],
            [(post, 0.0), under_roof(post)],
            [(0.4, collar * 0.85), (post, 0.0)],
        ],
    );
    if rise > 1.6 {
        braces(m, &[[(0.0, collar), under_roof(reach / 2.0)]]);
    }
    m.window(up(0.22), None);
}

fn dormer(m: &mut Model, filling: Paint, roofing: Roofing) {
    m.block(Vec3::X * -0.45, vec3(0.9, 0.72, 0.68), filling);
    m.window(up(0.18), None);
    m.placed(up(0.68), 0.0, |m| m.surface([1, 1], panel([0.0, 0.72], 0.4), WOOD));
    m.placed(vec3(-0.52, 0.0, 0.6), FRAC_PI_2, |m| m.gabled_roof(vec2(0.72, 1.04), 0.34, 0.12, roofing));
}

fn spire(m: &mut Model) -> Footprint {
    let (parapet, rise) = (0.62, 4.0);
    m.block(Vec3::ZERO, vec3(4.12, 4.12, 0.24), WARM_STONE.times(0.75));
    m.each_wall(Vec2::splat(4.28), |m, _, width| {
        m.placed(up(0.22), 0.0, |m| {
            m.masonry(panel([width + 0.03; 2], parapet - 0.22), WARM_STONE.times(1.08))
        });
        for y in spaced(-2.04, 2.04, 11) {
            m.cushion(vec3(-0.06, y, 0.13), vec3(0.09, 0.09, 0.13), WARM_STONE.times(1.1));
        }
        m.placed(vec3(-0.36, 0.0, parapet + 0.62), 0.0, |m| dormer(m, PLASTER, SLATES));
    });
    m.placed(up(parapet), 0.0, |m| {
        m.pyramid_roof(4.48, rise, 0.35, SLATES);
        m.rod(up(rise - 0.1), up(rise + 0.85), [0.04, 0.02], IRON);
        m.ball(up(rise + 0.1), 0.11, GOLD);
        m.pennant(up(rise + 0.68));
    });
    Rectangle(4.0, 4.0)
}

fn roof_tile(m: &mut Model) -> Footprint {
    m.block(Vec3::ZERO, vec3(1.0 + FACE, 1.0 + FACE, 0.06), TIMBER);
    m.placed(up(0.06), 0.0, |m| m.pyramid_roof(1.06, 0.3, 0.0, CLAY_TILES));
    Rectangle(1.0, 1.0)
}
