//! What lies between the settlements.

mod fauna;
mod flora;
mod highland;
mod landmark;
mod plateau;

use glam::DVec2;

use super::road::Road;
use super::stage::Stage;
use super::wayside;

/// Builds the roads through a region, then fills whatever ground is still unclaimed. `home` is the
/// middle of the town where the player starts.
pub fn fill(stage: &mut Stage, roads: &[Road], home: DVec2) {
    for road in roads {
        road.build(stage);
    }
    highland::raise(stage, roads, home);
    for road in roads {
        wayside::furnish(stage, road, 7.0);
    }
    landmark::build(stage);
    flora::grow(stage);
    fauna::release(stage);
}
