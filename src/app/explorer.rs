//! A player in a world, with a camera that follows. It knows no window, so `render` uses it too.

use anyhow::{Context, Result};
use glam::{UVec2, Vec2};

use crate::iso::{Facing, MapPos};
use crate::map::Map;
use crate::sim::Simulation;
use crate::view::{Camera, View};
use crate::world::{Focus, Object, ObjectId, World};

/// Tiles a second.
const WALK_SPEED: f32 = 4.5;

/// Notches of the wheel that double the zoom.
const NOTCHES_PER_OCTAVE: f64 = 4.0;

/// The state of play.
pub struct Explorer {
    /// The world that is being explored.
    pub world: World,
    simulation: Simulation,
    player: ObjectId,
    camera: Camera,
    /// The base-2 logarithm of the zoom that the camera is easing toward.
    wanted_octave: f64,
    /// A camera that was put somewhere stays there until the player moves.
    follows_player: bool,
    relink: u32,
}

impl Explorer {
    /// Puts the player at the map's start.
    pub fn new(map: Map, camera: Camera, relink: u32) -> Result<Self> {
        let (start, kind) = (map.start, map.kinds.find("player").context("the art has no `player`")?);
        let mut world = World::new(map);
        let player = world.spawn(Object { facing: Facing::new(1), ..Object::new(kind, start) })?;
        let (wanted_octave, follows_player) = (camera.zoom.log2(), camera.center == start);
        Ok(Self {
            world,
            simulation: Simulation::default(),
            player,
            camera,
            wanted_octave,
            follows_player,
            relink,
        })
    }

    /// Where the player stands.
    pub fn player_position(&self) -> MapPos {
        self.world.get(self.player).map_or(self.camera.center, |player| player.position)
    }

    /// Runs one tick, with the player walking `on_screen` (x right, y down) or standing.
    pub fn tick(&mut self, on_screen: Vec2) {
        // Two keys together follow the tiles' edges, as roads and walls do.
        let in_view = Vec2::new(on_screen.y + on_screen.x, on_screen.y - on_screen.x).normalize_or_zero();
        let velocity = self.camera.rotation.inverse().turn(in_view) * WALK_SPEED;
        self.follows_player |= self.world.steer(self.player, velocity).is_ok() && velocity != Vec2::ZERO;
        self.world.set_focus(if self.follows_player {
            Focus::On(self.player)
        } else {
            Focus::At(self.camera.center)
        });
        self.simulation.tick(&mut self.world);
    }

    /// Zooms in by notches of the wheel, or out by negative ones.
    pub fn zoom_by(&mut self, notches: f64) {
        let (least, most) = Camera::ZOOMS.into_inner();
        self.wanted_octave =
            (self.wanted_octave + notches / NOTCHES_PER_OCTAVE).clamp(least.log2(), most.log2());
    }

    /// Moves the camera on by `seconds`, and gives what it sees `blend` of the way through the last tick.
    pub fn view(&mut self, size: UVec2, blend: f32, seconds: f32) -> View {
        let gap = self.wanted_octave - self.camera.zoom.log2();
        if gap != 0.0 {
            let gap_left = if gap.abs() < 0.004 { 0.0 } else { gap * f64::from(-16.0 * seconds).exp() };
            self.camera.zoom = (self.wanted_octave - gap_left).exp2();
        }
        if let Some(position) = self.world.position_at(self.player, blend).filter(|_| self.follows_player) {
            self.camera.center = position;
        }
        // The very first picture waits for its regions, so that the world does not pop in.
        let complete = std::mem::replace(&mut self.camera.size, size) == UVec2::ZERO;
        View { blend, relink: self.relink, complete, ..View::new(self.camera) }
    }
}
