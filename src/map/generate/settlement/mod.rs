//! Villages and towns. Streets come first, lots are cut along them, and buildings go on the lots.

mod building;
mod farm;
mod garden;
mod lot;
mod market;
mod town;
mod village;

pub use market::meeting_place;

use super::cast::Cast;
use super::claims::Use;
use super::land::Land;
use super::network::Site;
use super::shape::Shape;
use super::stage::Stage;

/// Builds a whole settlement.
pub fn build<'a>(site: &Site, land: &Land, cast: &'a Cast) -> Stage<'a> {
    let mut stage = Stage::new(site.bounds(), land, cast, site.rng.clone());
    if site.is_town() {
        town::build(&mut stage, site, land);
    } else {
        village::build(&mut stage, site);
    }
    // The wild grows up to the houses, but not between them.
    stage.claims.add(Shape::disc(site.center, site.size.houses), Use::Plot);
    stage
}
