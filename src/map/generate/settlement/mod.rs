//! Villages and towns. Streets come first, lots are cut along them, and buildings go on the lots.

mod blueprint;
mod building;
mod farm;
mod garden;
mod house;
mod houses;
mod lot;
mod market;
mod town;
mod village;

use std::sync::Arc;

pub use market::meeting_place;

use super::cast::Cast;
use super::claims::Use;
use super::land::Land;
use super::network::Site;
use super::shape::Shape;
use super::stage::Stage;

/// The tiles that a farmstead takes from the end of a street.
const FARMSTEAD_TILES: f64 = 9.0;

/// Builds a whole settlement. `exits` says from which of its main streets a road carries on.
pub fn build(mut site: Site, exits: [bool; 4], land: &Land, cast: &Arc<Cast>) -> Stage {
    let mut stage = Stage::new(site.bounds(), land, cast, site.rng.clone());
    // A street that would stop in the middle of nowhere leads to a farmstead instead.
    for (street, leads_on) in site.main_streets.iter_mut().zip(exits) {
        if !leads_on && let Some(lane) = street.shortened(FARMSTEAD_TILES, land) {
            farm::build_farmstead(&mut stage, lane.at(lane.length()));
            *street = lane;
        }
    }
    if site.is_town() {
        town::build(&mut stage, &site, land);
    } else {
        village::build(&mut stage, &site);
    }
    // The wild grows up to the houses, but not between them.
    stage.claims.add(Shape::disc(site.center, site.size.houses), Use::Plot);
    stage
}
