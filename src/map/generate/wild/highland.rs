//! Where plateaus rise, and the high bridges between them. Each lies wholly within one region.

use std::ops::{Range, RangeInclusive};

use glam::DVec2;

use super::plateau::{Blob, Plateau, STEP};
use crate::map::generate::biome::Biome;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::ground::Patch;
use crate::map::generate::road::{Road, TO_RAIL, WIDTH};
use crate::map::generate::shape::Frame;
use crate::map::generate::stage::{Room, Stage, Thing};
use crate::map::{Elevation, Material, Side};

/// A region whose middle is this near to home, in tiles, does all it can to have a high bridge.
const NEAR_HOME: f64 = 115.0;

/// The share of the other regions with a road that try to bridge it.
const BRIDGED_ROADS: f32 = 0.14;

/// The height of a high bridge in levels, and its length in tiles.
const BRIDGE_LEVELS: u8 = 5;
const SPAN: i32 = 9;

/// Tiles from the middle of a high bridge to its piers.
const TO_PIER: DVec2 = DVec2::new(2.5, 1.25);

/// No ground is higher.
const HIGHEST_LEVEL: u8 = 12;

/// The hills of one biome.
struct Hills {
    /// The chance of each of a region's tries.
    chance: f32,
    /// In tiles.
    radius: Range<f64>,
    /// The height of a cliff, in levels.
    rise: RangeInclusive<u8>,
    /// The chance of one more terrace on top.
    terraced: f32,
    /// The chance that a region has a bridged gorge.
    gorge: f32,
}

const TRIES: usize = 8;
const MESAS: Hills = Hills { chance: 0.75, radius: 8.0..21.0, rise: 3..=5, terraced: 0.65, gorge: 0.1 };
const KNOLLS: Hills = Hills { chance: 0.02, radius: 6.0..11.0, rise: 2..=3, terraced: 0.25, gorge: 0.0 };

fn hills(biome: Biome) -> Hills {
    match biome {
        Biome::Upland => MESAS,
        Biome::Desert | Biome::Snow => Hills { chance: 0.4, ..MESAS },
        Biome::Meadow | Biome::Forest => KNOLLS,
        Biome::Marsh => Hills { chance: 0.0, ..KNOLLS },
    }
}

/// Raises a region's plateaus, on ground that is still unclaimed.
pub fn raise(stage: &mut Stage, roads: &[Road], home: DVec2) {
    let middle = stage.bounds.center;
    let is_near_home = middle.distance(home) < NEAR_HOME;
    let mut is_bridged = false;
    if is_near_home || stage.rng.chance(BRIDGED_ROADS) {
        let mut stations = roads.iter().flat_map(|road| road.stations(4.0).map(|ahead| road.at(ahead)));
        is_bridged = stations.any(|station| try_bridge(stage, station.turned(1)));
    }
    if !is_bridged && stage.rng.chance(hills(stage.tract.at(middle).biome()).gorge) {
        let across = Frame { origin: middle + stage.rng.in_disc(8.0), facing: stage.rng.side() };
        try_bridge(stage, across);
    }
    for _ in 0..TRIES {
        let center = middle + stage.rng.offset(stage.bounds.reach() - 13.0);
        let hills = hills(stage.tract.at(center).biome());
        if stage.rng.chance(if is_near_home { hills.chance.max(0.15) } else { hills.chance }) {
            try_hill(stage, center, &hills);
        }
    }
}

/// A plateau, and perhaps one or two terraces on it.
fn try_hill(stage: &mut Stage, mut center: DVec2, hills: &Hills) {
    // Small enough that the region's edge cuts little from it.
    let mut radius = stage.rng.within(hills.radius.clone()).min(-stage.bounds.distance(center) - 5.5);
    for _ in 0..3 {
        let (first, rise) = (center.as_ivec2(), stage.rng.u8(hills.rise.clone()));
        let blob = Blob::new(center, radius, &mut stage.rng);
        if stage.heights.get(first).level + rise > HIGHEST_LEVEL {
            return;
        }
        let Some(plateau) = Plateau::plan(stage, first, rise, &Side::ALL, |point| blob.holds(point)) else {
            return;
        };
        plateau.raise(stage);
        if !stage.rng.chance(hills.terraced) {
            return;
        }
        center += stage.rng.direction() * 0.25 * radius;
        radius *= 0.55;
    }
}

/// Two plateaus with a gorge between them, and a bridge along `across`, if there is room for all.
fn try_bridge(stage: &mut Stage, across: Frame) -> bool {
    let across = Frame { origin: across.origin.floor() + 0.5, ..across };
    let deck = across.rectangle(DVec2::new(SPAN.into(), WIDTH));
    if !stage.bounds.holds(deck.grown(9.0)) || !stage.is_vacant(deck, Use::Body) {
        return false;
    }
    let ends = [across, across.turned(2)].map(|toward| toward.moved(f64::from(SPAN) / 2.0, 0.0));
    let [Some(near), Some(far)] = ends.map(|end| plan_bluff(stage, end)) else { return false };
    near.raise(stage);
    far.raise(stage);
    for (ahead, aside) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        stage.put("pier", across.at(ahead * TO_PIER.x, aside * TO_PIER.y), across.facing, Room::SNUG);
    }
    let top = f32::from(BRIDGE_LEVELS) * Elevation::LEVEL;
    for tile in -SPAN / 2..=SPAN / 2 {
        for (family, aside) in [("deck", 0.0), ("bridge_rail", -TO_RAIL), ("bridge_rail", TO_RAIL)] {
            let Some(piece) = stage.pick(family) else { continue };
            let lift = if family == "deck" { top - piece.height } else { top };
            stage.mount(Thing { lift, ..Thing::new(piece, across.at(tile.into(), aside), across.facing) });
        }
    }
    for end in ends {
        let landing = end.moved(1.5, 0.0).rectangle(DVec2::new(3.0, WIDTH - 0.6));
        stage.lay(Patch::plot(landing, Material::Dirt), Use::Way);
        for side in [-1.0, 1.0] {
            stage.put("lamp", end.at(0.6, side * (WIDTH / 2.0 + 0.3)), end.facing, Room::SNUG);
        }
    }
    // Wide enough that no crown grows through the deck.
    stage.claims.add(deck.grown(1.5), Use::Way);
    true
}

/// The plateau at one end of a bridge. It stays behind the brink, and its ramp out of the gorge.
fn plan_bluff(stage: &mut Stage, brink: Frame) -> Option<Plateau> {
    let radius = stage.rng.within(7.5..10.5);
    let blob = Blob::new(brink.at(0.9 * radius, 0.0), radius, &mut stage.rng);
    let first = brink.at(STEP.into(), 0.5);
    let downhill: Vec<_> =
        Side::ALL.into_iter().filter(|side| side.facing() != brink.turned(2).facing).collect();
    let outline = |point: DVec2| point == first || blob.holds(point) && brink.local(point).x >= STEP.into();
    Plateau::plan(stage, first.as_ivec2(), BRIDGE_LEVELS, &downhill, outline)
}
