//! The `place` scene: the explorer itself, with its camera circling a point.

use std::f64::consts::{PI, TAU};
use std::path::Path;

use glam::{DVec2, UVec2};

use super::course::PAN_PX;
use super::{BenchError, Options};
use crate::play::{Explorer, Journal, Overrides, Place, Setting, Stride};
use crate::sim::{Spot, TickReport};
use crate::view::{Machinery, View};
use crate::world::TICK_RATE;

/// Frames in one circuit.
const CIRCUIT_FRAMES: f64 = 240.0;

/// An explorer whose player stands idle while the camera is dragged in a circle.
pub(super) struct Orbit {
    pub explorer: Explorer,
    center: Spot,
    size: UVec2,
    machinery: Option<Machinery>,
    turn_every: Option<u32>,
    frame: u32,
}

impl Orbit {
    /// Opens a map file, or else the generated world, and runs [`Options::ticks`].
    pub fn new(map: Option<&Path>, options: &Options) -> Result<Self, BenchError> {
        let setting = Setting {
            place: map.map_or(Place::Generated, |path| Place::File(path.to_owned())),
            seed: options.seed,
            art: options.art.clone(),
            creatures: options.creatures,
            ..Setting::default()
        };
        let mut explorer = Explorer::new(setting, Journal::default()).map_err(BenchError::Explorer)?;
        let overrides = Overrides {
            center: options.center,
            zoom: Some(options.zoom),
            rotation: Some(options.rotation),
            hour: options.hour,
            storey: options.storey,
            walls: options.walls,
            perspective: options.perspective,
            relink: Some(options.relink),
        };
        overrides.apply_to(&mut explorer);
        explorer.fast_forward(options.ticks, options.size);
        Ok(Self {
            center: explorer.rig.target,
            explorer,
            size: options.size,
            machinery: options.view,
            turn_every: options.turn_every,
            frame: 0,
        })
    }

    /// Moves the camera on by one frame, clockwise from the right of the centre.
    pub fn advance(&mut self) {
        let rig = &mut self.explorer.rig;
        self.frame += 1;
        if self.turn_every.is_some_and(|frames| self.frame.is_multiple_of(frames)) {
            rig.turn_by(1);
        }
        let radius_px = PAN_PX / (2.0 * (PI / CIRCUIT_FRAMES).sin());
        let angle = TAU * f64::from(self.frame) / CIRCUIT_FRAMES;
        rig.target = self.center;
        // Dragging moves the picture, so the camera goes the other way.
        rig.drag(-DVec2::from_angle(angle) * radius_px);
    }

    /// Runs the explorer's tick.
    pub fn tick(&mut self) -> TickReport {
        self.explorer.tick(Stride::default());
        self.explorer.last_tick
    }

    /// The explorer's view of the last tick.
    pub fn view(&mut self) -> View {
        let view = self.explorer.view(self.size, 1.0, 1.0 / TICK_RATE, None);
        View { machinery: self.machinery, ..view }
    }
}
