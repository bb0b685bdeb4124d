//! What lies between the settlements.

mod fauna;
mod flora;
mod landmark;
mod wayside;

use super::road::Road;
use super::stage::Stage;

/// Builds the roads through a region, then fills whatever ground is still unclaimed.
pub fn fill(stage: &mut Stage, roads: &[Road]) {
    for road in roads {
        road.build(stage);
    }
    for road in roads {
        wayside::furnish(stage, road);
    }
    landmark::build(stage);
    flora::grow(stage);
    fauna::release(stage);
}
