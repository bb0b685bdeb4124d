//! A town's market square.

use glam::DVec2;

use crate::iso::Facing;
use crate::map::Material;
use crate::map::generate::cast::Odds;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::ground::Patch;
use crate::map::generate::network::Site;
use crate::map::generate::shape::{Frame, Shape};
use crate::map::generate::stage::{Room, Stage};

const GOODS: Odds = &[("crate", 4.0), ("barrel", 4.0), ("pumpkin", 1.0), ("cabbage", 0.7)];

/// What stands in each quarter of the square: tiles ahead and aside of the fountain, and quarter turns.
const FURNITURE: [(&str, f64, f64, i32); 13] = [
    ("lamp", 3.4, 1.0, 0),
    ("bench", 3.4, 0.0, 0),
    ("banner", 6.0, 2.2, 0),
    ("banner", 6.0, -2.2, 0),
    ("lamp", 9.5, 2.2, 0),
    ("lamp", 9.5, -2.2, 0),
    ("banner", 13.5, 2.2, 0),
    ("banner", 13.5, -2.2, 0),
    ("lamp", 13.3, 7.5, 0),
    ("lamp", 13.3, -7.5, 0),
    ("cart", 12.9, 10.0, 1),
    ("long_table", 4.6, -4.6, 0),
    ("sack", 12.9, 8.7, 0),
];

/// Tiles from the fountain to each row of stalls, and to each stall along a row.
const ROWS: [f64; 3] = [4.0, 7.6, 11.2];
const PITCHES: [f64; 3] = [4.6, 7.5, 10.4];

/// No stall is nearer than this to the fountain, in tiles.
const FOUNTAIN_COURT: f64 = 7.0;

/// The place in a town's square that is left open, in front of the fountain.
pub fn meeting_place(site: &Site) -> DVec2 {
    site.center + 3.4
}

/// Paves a town's square, and returns its shape.
pub fn pave(stage: &mut Stage, site: &Site) -> Shape {
    let square = Shape::rectangle(site.center, DVec2::splat(2.0 * site.size.square + 1.0));
    stage.lay(Patch::road(square, Material::Cobble), Use::Plot);
    stage.claims.add(Shape::disc(meeting_place(site), 1.4), Use::Body);
    square
}

/// Sets up the fountain and the market around it.
pub fn furnish(stage: &mut Stage, site: &Site) {
    stage.put("fountain", site.center, Facing::default(), Room::SNUG);
    for quarter in Frame::all_at(site.center) {
        for (family, ahead, aside, turns) in FURNITURE {
            stage.put(family, quarter.at(ahead, aside), quarter.turned(turns).facing, Room::SNUG);
        }
        // Stalls face +x or +y, so that the usual view sees their wares.
        let facing = Facing::new(i32::from(quarter.facing.eighths() % 4));
        for origin in ROWS.iter().flat_map(|&row| PITCHES.map(|pitch| quarter.at(row, pitch))) {
            if origin.distance(site.center) > FOUNTAIN_COURT {
                set_up_stall(stage, Frame { origin, facing });
            }
        }
    }
}

/// A stall with its goods, if there is room.
pub fn set_up_stall(stage: &mut Stage, frame: Frame) {
    if stage.put("stall", frame.origin, frame.facing, Room::SNUG) {
        for (ahead, aside) in [(0.2, 1.45), (-0.45, 1.45), (-1.05, -0.5)] {
            let goods = stage.rng.weighted(GOODS);
            if stage.rng.chance(0.75) {
                stage.put(goods, frame.at(ahead, aside), frame.facing, Room::SNUG);
            }
        }
    }
}
