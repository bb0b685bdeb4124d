//! The plan of a market town: a square, a ring of streets, four gates, and a crowd.

use glam::DVec2;

use super::building::{COTTAGE, INN, TOWER, TOWNHOUSE, TURRET};
use super::lot::{Frontage, try_lot};
use super::{farm, garden, market};
use crate::map::Material;
use crate::map::generate::cast::Odds;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::land::Land;
use crate::map::generate::network::Site;
use crate::map::generate::road::{Course, Road, WIDTH};
use crate::map::generate::shape::{Frame, Shape};
use crate::map::generate::stage::{Room, Stage};
use crate::map::generate::wayside;

/// The paved width of a street, in tiles.
const STREET_WIDTH: f64 = 5.0;

/// Tiles from the fountain to the ring of streets.
const RING: f64 = 28.0;

/// The side streets of each quarter: tiles ahead and aside of the fountain, quarter turns, and length.
const SIDE_STREETS: [(f64, f64, i32, f64); 3] =
    [(RING, 0.0, 1, RING), (RING, 0.0, -1, RING), (14.0, 14.0, 0, RING - 14.0)];

const CROWD: Odds =
    &[("villager", 58.0), ("adventurer", 36.0), ("guard", 3.0), ("dog", 1.5), ("chicken", 1.5)];
const SQUARE_CROWD: usize = 430;

/// The crowd that is shared among the streets, however many the river leaves room for.
const STREET_CROWD: usize = 780;

const KERBSIDE: Odds = &[("bench", 2.0), ("torch", 3.0), ("banner", 1.5), ("barrel", 1.0), ("crate", 1.0)];

const TERRACE: Frontage = Frontage {
    buildings: &[(&TOWNHOUSE, 7.0), (&COTTAGE, 2.0), (&INN, 0.3)],
    setback: 2.5..2.9,
    spacing: 0.6..1.0,
};

/// The paved part of a road.
struct Street {
    road: Road,
    length: f64,
}

/// Builds a town.
pub fn build(stage: &mut Stage, site: &Site, land: &Land) {
    let to_gate = site.size.houses - site.size.square;
    let main_streets = site.main_streets.iter().map(|road| Street { road: road.clone(), length: to_gate });
    let streets: Vec<_> = main_streets.chain(side_streets(site, land)).collect();
    for Street { road, .. } in &streets {
        road.build(stage);
    }
    for Street { road, length } in &streets {
        road.pave(stage, *length, Material::Cobble, STREET_WIDTH);
    }
    let square = market::pave(stage, site);
    for street in &site.main_streets {
        (0..12).any(|farther| try_gate(stage, street.at(to_gate + f64::from(farther))));
    }
    raise_tower(stage, &streets);
    surround_square(stage, site);
    market::furnish(stage, site);
    garden::reserve_greens(stage, site, 45);
    for Street { road, length } in &streets {
        TERRACE.line(stage, road, 0.0..length - 1.0);
    }
    for street in &streets {
        furnish_street(stage, street);
    }
    for road in &site.main_streets {
        wayside::furnish(stage, road, 2.0);
    }
    farm::surround(stage, site, 20);
    for quarter in Frame::all_at(site.center) {
        garden::plant_wood(stage, Shape::disc(quarter.at(41.0, 24.0), 11.0), site.biome);
    }
    garden::plant(stage, site, 3.0);
    stage.scatter(CROWD, SQUARE_CROWD, square, Room::STANDING);
    fill_streets(stage, &streets);
}

/// The streets besides the main ones.
fn side_streets(site: &Site, land: &Land) -> impl Iterator<Item = Street> {
    let plans = Frame::all_at(site.center).into_iter().flat_map(|quarter| {
        SIDE_STREETS.map(|(ahead, aside, turns, length)| (quarter.moved(ahead, aside).turned(turns), length))
    });
    plans.filter_map(move |(from, length)| {
        // Water that cannot be bridged leaves only the longer end of the street.
        let ends = [from, from.moved(length, 0.0).turned(2)];
        let lengths = (0..).map(|cuts| length - 2.0 * f64::from(cuts)).take_while(|&length| length > 5.0);
        let mut courses = lengths.flat_map(|length| ends.map(|end| Course::straight(end, length)));
        courses
            .find_map(|course| Road::along(course, land))
            .map(|road| Street { length: road.length(), road })
    })
}

/// An arch between two towers, with its guards.
fn try_gate(stage: &mut Stage, gate: Frame) -> bool {
    if !stage.is_vacant(gate.rectangle(DVec2::new(3.0, 10.0)), Use::Body) {
        return false;
    }
    if let Some(arch) = stage.pick("arch") {
        stage.set(arch, gate.origin, gate.facing);
    }
    for side in [-1.0, 1.0] {
        // The arch's posts are parts of it, and so have no body here.
        stage.claims.add(gate.moved(0.0, side * WIDTH / 2.0).rectangle(DVec2::splat(1.0)), Use::Body);
        try_lot(stage, &TURRET, |width| gate.moved(width / 2.0, side * (2.7 + width / 2.0)));
        stage.put("guard", gate.at(1.2, side * 1.1), gate.facing, Room::STANDING);
        stage.put("guard", gate.at(-1.2, side * 1.1), gate.turned(2).facing, Room::STANDING);
        stage.put("banner", gate.at(2.6, side * 2.1), gate.facing, Room::SNUG);
    }
    true
}

/// The tower, as far back in the usual view as there is room, where it hides the least.
fn raise_tower(stage: &mut Stage, streets: &[Street]) {
    let middles = streets.iter().flat_map(|Street { road, length }| {
        road.stations(1.0).take_while(move |ahead| ahead < length).map(|ahead| road.at(ahead))
    });
    let mut fronts: Vec<_> = middles
        .flat_map(|middle| [-1, 1].map(|side| middle.turned(side).moved(-STREET_WIDTH / 2.0, 0.0)))
        .collect();
    fronts.sort_by(|a, b| a.origin.element_sum().total_cmp(&b.origin.element_sum()));
    fronts.into_iter().find_map(|front| try_lot(stage, &TOWER, |_| front));
}

/// Houses that face the fountain, with an inn on each of the sides whose fronts the usual view sees.
fn surround_square(stage: &mut Stage, site: &Site) {
    let half = site.size.square + 0.5;
    for (index, quarter) in Frame::all_at(site.center).into_iter().enumerate() {
        let edge = quarter.moved(-half, 0.0);
        if index < 2 {
            try_lot(stage, &INN, |width| edge.moved(0.0, -2.5 - width / 2.0));
        }
        let mut aside = -half;
        while aside < half {
            let lot = try_lot(stage, &TOWNHOUSE, |width| edge.moved(0.0, aside + width / 2.0));
            aside += lot.map_or(0.0, |lot| lot.size.y) + 1.0;
        }
    }
}

fn furnish_street(stage: &mut Stage, Street { road, length }: &Street) {
    for (index, ahead) in road.stations(2.4).take_while(|ahead| ahead < length).enumerate() {
        for side in [-1, 1] {
            let kerb = road.at(ahead).turned(side).moved(-WIDTH / 2.0 - 0.4, 0.0);
            let family = if (index % 2 == 0) == (side > 0) { "lamp" } else { stage.rng.weighted(KERBSIDE) };
            if family == "lamp" || stage.rng.bool() {
                stage.put(family, kerb.origin, kerb.facing, Room::SNUG);
            }
        }
    }
}

fn fill_streets(stage: &mut Stage, streets: &[Street]) {
    let total: f64 = streets.iter().map(|street| street.length).sum();
    for Street { road, length } in streets {
        let paving = road.at(length / 2.0).rectangle(DVec2::new(*length, STREET_WIDTH));
        stage.scatter(CROWD, (STREET_CROWD as f64 * length / total) as usize, paving, Room::STANDING);
    }
}
