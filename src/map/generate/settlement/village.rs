//! The plan of a village: a well where four lanes meet, cottages along them, and farms beyond.

use super::building::{COTTAGE, INN, TOWNHOUSE};
use super::lot::Frontage;
use super::{farm, garden, market};
use crate::iso::Facing;
use crate::map::Material;
use crate::map::generate::cast::Odds;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::ground::Patch;
use crate::map::generate::network::Site;
use crate::map::generate::road::WIDTH;
use crate::map::generate::shape::{Frame, Shape};
use crate::map::generate::stage::{Room, Stage};

const FOLK: Odds = &[("villager", 12.0), ("adventurer", 3.0), ("chicken", 3.0), ("dog", 1.2), ("guard", 0.8)];
const ON_THE_GREEN: Odds = &[("bench", 2.0), ("cart", 1.0), ("signpost", 1.0)];

const LANE: Frontage = Frontage {
    buildings: &[(&COTTAGE, 10.0), (&TOWNHOUSE, 1.0), (&INN, 0.6)],
    setback: 2.8..4.2,
    spacing: 1.8..4.0,
};

/// Builds a village.
pub fn build(stage: &mut Stage, site: &Site) {
    for lane in &site.main_streets {
        lane.build(stage);
    }
    let green = Shape::disc(site.center, site.size.square + 1.5);
    build_green(stage, green);
    for lane in &site.main_streets {
        let built_up = stage.rng.within(0.55..0.95) * (site.size.houses - site.size.square);
        LANE.line(stage, lane, 0.5..built_up);
        for (index, ahead) in lane.stations(6.0).enumerate().skip(1).take(4) {
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            stage.put(
                "lamp",
                lane.at(ahead).at(0.0, side * (WIDTH / 2.0 + 0.6)),
                Facing::default(),
                Room::SNUG,
            );
        }
    }
    let holdings = stage.rng.usize(6..10);
    farm::surround(stage, site, holdings);
    garden::plant(stage, site, 14.0);
    stage.scatter(FOLK, 16, green, Room::STANDING);
    for lane in &site.main_streets {
        for ahead in lane.stations(5.0).take(5) {
            stage.scatter(FOLK, 2, Shape::disc(lane.at(ahead).origin, 2.5), Room::STANDING);
        }
    }
}

fn build_green(stage: &mut Stage, green: Shape) {
    stage.lay(Patch::road(green, Material::Dirt), Use::Plot);
    stage.patches.push(Patch::road(green.grown(-2.5), Material::Cobble));
    stage.put("well", green.center, Facing::default(), Room::SNUG);
    for (index, quarter) in Frame::all_at(green.center).into_iter().enumerate() {
        let corner = quarter.moved(-3.6, -3.4);
        if index < 2 {
            market::set_up_stall(stage, corner);
        } else {
            let family = stage.rng.weighted(ON_THE_GREEN);
            stage.put(family, corner.origin, corner.facing, Room::SNUG);
        }
        stage.put("lamp", quarter.at(1.9, 1.9), quarter.facing, Room::SNUG);
    }
}
