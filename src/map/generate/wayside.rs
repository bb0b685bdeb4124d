//! What a traveller meets on a country road.

use super::cast::Odds;
use super::chance::Dice;
use super::road::{Road, WIDTH};
use super::shape::Shape;
use super::stage::{Room, Stage};

const TRAVELLERS: Odds = &[("villager", 5.0), ("adventurer", 5.0), ("guard", 0.7), ("dog", 0.7)];
const VERGE: Odds = &[("lamp", 4.0), ("signpost", 1.5), ("bench", 0.7), ("cart", 0.5), ("rock", 1.5)];

/// Puts travellers on a road, and things beside it, about every `step` tiles.
pub fn furnish(stage: &mut Stage, road: &Road, step: f64) {
    for frame in road.stations(step).map(|ahead| road.at(ahead)) {
        if stage.bounds.distance(frame.origin) > 0.0 {
            continue;
        }
        if stage.rng.chance(0.45) {
            let (family, side) = (stage.rng.weighted(VERGE), if stage.rng.bool() { 1 } else { -1 });
            let verge = frame.turned(side).moved(-WIDTH / 2.0 - 1.1, 0.0);
            stage.put(family, verge.origin, verge.facing, Room::SNUG);
        }
        let party = stage.rng.weighted(&[(0, 5.0), (1, 3.0), (2, 1.5), (3, 0.7)]);
        stage.scatter(TRAVELLERS, party, Shape::disc(frame.origin, WIDTH / 2.0), Room::STANDING);
    }
}
