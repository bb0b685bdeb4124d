//! The pieces that the engine assembles buildings from. Their measures are the engine's, so that they butt.

mod courses;
mod doors;
mod faces;
mod floors;
mod roofs;
mod styles;

use crate::entry::{Entry, Group};
use crate::paint::{Paint, paint};
use crate::raster::ENGINE_Z_PER_TILE;
use quadscroll::map::{STOREY, WALL_FACE as FACE};

// Heights, in the engine's z.
const DOOR_HEIGHT: f32 = 1.8;
const LINTEL_HEIGHT: f32 = 0.45;
const LOW_HEIGHT: f32 = 0.4;

/// The top of a wall, where it is cut through.
const CUT: Paint = paint(0x3b2e2c);

pub fn entries() -> Vec<Entry> {
    [faces::entries, doors::entries, floors::entries, roofs::entries].iter().flat_map(|each| each()).collect()
}

pub fn groups() -> Vec<Group> {
    doors::groups().chain([floors::stairs()]).collect()
}

/// A height in the engine's z, in a model's units.
const fn tiles(z: f32) -> f32 {
    z / ENGINE_Z_PER_TILE
}
