//! What happens to a scene between frames.

use glam::DVec2;

use super::{Options, tour};
use crate::iso::{Rotation, ScreenPos};
use crate::view::{Camera, View, Viewport};
use crate::world::{Focus, ObjectId, World};

/// How far a panning camera moves in a frame.
pub(super) const PAN_PX: f64 = 8.0;

/// How fast a clump's creatures press inward, in tiles a second.
const PRESS: f32 = 2.0;

/// A world, and the camera's way through it.
pub struct Stage {
    /// Ready to tick.
    pub world: World,
    /// For the next frame.
    pub view: View,
    course: Course,
    frame: u32,
    turn_every: Option<u32>,
}

pub(super) enum Course {
    Still,
    Pan,
    Tour,
    /// These are all steered to the map's start.
    Gather(Vec<ObjectId>),
}

impl Stage {
    pub(super) fn new(world: World, course: Course, options: &Options) -> Self {
        let &Options { zoom, rotation, size, relink, turn_every, .. } = options;
        let camera = Camera { zoom, rotation, ..Camera::new(world.map().start, size) };
        Self { world, view: View { relink, ..View::new(camera) }, course, frame: 0, turn_every }
    }

    /// Moves the camera on by one frame.
    pub fn advance(&mut self) {
        let (start, projection) = (self.world.map().start, self.world.map().projection);
        let camera = &mut self.view.camera;
        self.frame += 1;
        if self.turn_every.is_some_and(|frames| self.frame.is_multiple_of(frames)) {
            camera.rotation = Rotation::new(camera.rotation.quarter_turns() + 1);
        }
        match &self.course {
            Course::Still => return,
            Course::Pan => {
                let ahead = ScreenPos((camera.size / 2).as_dvec2() + DVec2::X * PAN_PX);
                camera.center = Viewport::new(*camera, projection).map_from_screen(ahead);
            }
            Course::Tour => tour::fly(&mut self.view, start, self.frame),
            Course::Gather(creatures) => {
                for &id in creatures {
                    let way = self.world.get(id).map(|creature| creature.position.to(start));
                    let velocity = way.unwrap_or_default().normalize_or_zero() * PRESS;
                    self.world.steer(id, velocity).expect("none is ever removed");
                }
                return;
            }
        }
        self.world.set_focus(Focus::At(self.view.camera.center));
    }
}
