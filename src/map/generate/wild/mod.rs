//! What lies between the settlements.

mod fauna;
mod flora;
mod landmark;

use super::road::Road;
use super::stage::Stage;
use super::wayside;

/// Builds the roads through a region, then fills whatever ground is still unclaimed.
pub fn fill(stage: &mut Stage, roads: &[Road]) {
    for road in roads {
        road.build(stage);
    }
    for road in roads {
        wayside::furnish(stage, road, 7.0);
    }
    landmark::build(stage);
    flora::grow(stage);
    fauna::release(stage);
}
