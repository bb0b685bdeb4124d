//! The `tour` scene's flight: over the country by day, and through the starting town at night.

use glam::Vec2;

use crate::iso::{MapPos, Rotation};
use crate::view::{Sky, View};

/// Frames in one flight. A longer run flies on, and repeats the zooms, turns and hours.
pub const FRAMES: u32 = 1200;

const TILES_A_FRAME: Vec2 = Vec2::new(0.3, 0.08);
const FRAME_OVER_TOWN: f32 = 1050.0;
const FRAMES_PER_TURN: u32 = 280;

/// Each frame, and the zoom's base-2 logarithm or the hour then.
const OCTAVES: [(f32, f32); 9] = [
    (0.0, -1.0),
    (100.0, -1.0),
    (140.0, 0.0),
    (300.0, 0.0),
    (340.0, -1.0),
    (600.0, -1.0),
    (640.0, -2.0),
    (740.0, -2.0),
    (780.0, -1.0),
];
const HOURS: [(f32, f32); 3] = [(0.0, 9.0), (860.0, 16.5), (960.0, 22.0)];

/// Sets the view for a frame. `town` is where the flight is at night.
pub fn fly(view: &mut View, town: MapPos, frame: u32) {
    let in_flight = (frame % FRAMES) as f32;
    view.camera.center = town.offset(TILES_A_FRAME * (frame as f32 - FRAME_OVER_TOWN));
    view.camera.zoom = f64::from(between_keys(&OCTAVES, in_flight)).exp2();
    view.camera.rotation = Rotation::new((frame / FRAMES_PER_TURN) as i32);
    view.sky = Some(Sky::at(between_keys(&HOURS, in_flight)));
}

fn between_keys(keys: &[(f32, f32)], frame: f32) -> f32 {
    let span = keys.array_windows().find(|[_, to]| frame < to.0);
    span.map_or(keys[keys.len() - 1].1, |[from, to]| {
        from.1 + (to.1 - from.1) * (frame - from.0) / (to.0 - from.0)
    })
}
